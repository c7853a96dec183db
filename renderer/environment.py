"""What a picture depends on besides its job: the browser, the fonts and the code that themes, captures and encodes."""

import hashlib
import os
import platform
import shutil
import subprocess
from collections.abc import Iterable
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel, ConfigDict

import corpus.sites
import packs
from core.errors import BrowserMissingError
from packs.fonts import FONT_DIR

WAY_OUT = "Run scripts/setup, install the chromium-headless-shell package, or set FOURUP_CHROMIUM to a Chromium."

_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_FONT_HEAD = 512  # Bytes. A font begins with a checksum of each of its tables.


class Environment(BaseModel):
    model_config = ConfigDict(frozen=True)

    browser: str
    fonts: str
    renderer: str

    @cached_property
    def id(self) -> str:
        return _digest(part.encode() for part in (self.browser, self.fonts, self.renderer))


def find_chromium(given: str | Path | None = None) -> Path:
    """The headless shell goes first, since it opens and shoots a page more than twice as fast as a full browser."""
    if given is not None:
        if found := shutil.which(given):
            return Path(found)
        raise BrowserMissingError(f"FOURUP_CHROMIUM is {str(given)!r}, which is not a program. {WAY_OUT}")
    for path in (*map(shutil.which, _SHELLS), *_downloads(), *map(shutil.which, _BROWSERS)):
        if path:
            return Path(path)
    raise BrowserMissingError(f"No Chromium was found. {WAY_OUT}")


def environment(chromium: str | Path | None = None) -> Environment:
    return Environment(browser=_version(find_chromium(chromium)), fonts=_fonts(), renderer=_code())


def _downloads() -> list[Path]:
    """Those of `playwright install`, newest first."""
    homes = [os.environ.get("PLAYWRIGHT_BROWSERS_PATH"), "~/.cache/ms-playwright", "~/Library/Caches/ms-playwright"]
    folders = (Path(home).expanduser() for home in homes if home)
    return sorted(it for home in folders for it in home.glob("chromium_headless_shell-*/*/*headless?shell"))[::-1]


def _version(chromium: Path) -> str:
    try:
        said = subprocess.run([chromium, "--version"], capture_output=True, text=True, timeout=30, check=True).stdout
    except (OSError, subprocess.SubprocessError) as error:
        raise BrowserMissingError(f"{chromium} does not start ({error}). {WAY_OUT}") from None
    return f"{said.strip()} {chromium.name} {platform.system()} {platform.machine()}"


@cache
def _fonts() -> str:
    def head(path: Path) -> bytes:
        with path.open("rb") as file:
            return file.read(_FONT_HEAD)

    return _digest(map(head, sorted(FONT_DIR.rglob("*.[ot]tf"))))


@cache
def _code() -> str:
    folders = (Path(__file__).parent, Path(packs.__file__).parent, Path(corpus.sites.__file__).parent)
    files = (path for folder in folders for path in sorted(folder.rglob("*")))
    code = (path.read_bytes() for path in files if path.suffix in (".py", ".js", ".css", ".xml"))
    return _digest((*code, *(version(encoder).encode() for encoder in ("pillow", "zlib-ng"))))


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]
