"""What one render may cost. Each limit is a setting, which a refusal names."""

import re
from dataclasses import dataclass

from core.errors import BundleFailedError
from corpus.bundle import Bundle
from renderer.css.blocks import nesting
from renderer.job import Frame

_STYLE = re.compile(r"<style\b[^<>]*>([^<]*)", re.IGNORECASE)
_SCRIPT = re.compile(r"<script\b(?:[^<]+|<(?!/script))*+", re.IGNORECASE)


@dataclass(frozen=True)
class Limits:
    deadline: float
    max_pixels: int
    max_page_height: int
    max_css_nesting: int

    def check_styles(self, bundle: Bundle) -> None:
        """Before the browser sees them, since selectors that nest deeply take it exponential time."""
        sheets = {name: data.decode(errors="replace") for name, data in bundle.files.items() if name.endswith(".css")}
        sheets["A <style>"] = "".join(_STYLE.findall(_SCRIPT.sub("", bundle.html)))
        for name, css in sheets.items():
            if (depth := nesting(css)) > self.max_css_nesting:
                raise BundleFailedError(
                    f"{name} of the bundle nests {depth} brackets deep, and the limit is {self.max_css_nesting}: "
                    "flatten it, or raise FOURUP_MAX_CSS_NESTING."
                )

    def check_page(self, height: int, frame: Frame) -> None:
        if height > self.max_page_height:
            limit, setting = f"{self.max_page_height} px", "FOURUP_MAX_PAGE_HEIGHT"
        elif height * frame.width * frame.scale**2 > self.max_pixels:
            limit, setting = f"{self.max_pixels:,} pixels in all, at its width and scale", "FOURUP_MAX_PIXELS"
        else:
            return
        raise BundleFailedError(
            f"The page is {height} px tall, and a full page may have {limit}: ask for less, or raise {setting}."
        )
