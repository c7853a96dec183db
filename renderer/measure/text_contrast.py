"""The contrast of each text in a frame, and which texts a theme has made unreadable."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from packs.colour.maths import Swatch, at_luminance, is_colour, over, swatch, wcag
from renderer.messages import ShownText

LEGIBLE = 3  # WCAG's least ratio for any text, which is that for large text.
_LOSS = 0.75  # Text that keeps this much of its ratio was at the edge before.
_LUMA = np.array([3, 10, 1], np.uint16)  # Only to rank pixels.
_EXTREMES = (0.004, 0.95)  # The luminance of a mended text.

type TextKey = tuple[str, int]
"""Its words, and how many texts before it have the same."""


@dataclass(frozen=True)
class Reading:
    number: int
    """By which the page knows the text."""
    ratio: float
    ink: Swatch | None
    ground: Swatch

    def inks(self) -> list[str]:
        """The darkest and the lightest colour of its hue, with the better for its ground first."""
        chroma, hue = (self.ink.chroma, self.ink.hue) if self.ink else (0, 0)
        inks = (at_luminance(luminance, chroma, hue) for luminance in _EXTREMES)
        return sorted(inks, key=lambda ink: -wcag(swatch(ink), self.ground))


def is_lost(ratio: float, drawn_ratio: float) -> bool:
    return drawn_ratio >= LEGIBLE and ratio < min(LEGIBLE, drawn_ratio * _LOSS)


def readings_of(texts: Iterable[ShownText], pixels: NDArray[np.uint8], scale: float) -> Mapping[TextKey, Reading]:
    """`pixels` are rows of red, green and blue."""
    found, seen = {}, Counter[str]()
    for text in texts:
        key = text["text"], seen[text["text"]]
        seen[text["text"]] += 1
        left, top, right, bottom = (max(round(side * scale), 0) for side in text["box"])
        box = pixels[top:bottom, left:right]
        if not text["covered"] and min(box.shape[:2]) > 2:
            found[key] = _reading(text, box.reshape(-1, 3))
    return found


def _reading(text: ShownText, box: NDArray[np.uint8]) -> Reading:
    ranks = (box @ _LUMA).argsort(kind="stable")
    # Letters cover less than half of their line, so the middle pixel is ground.
    darkest, ground, lightest = (swatch(f"#{box[ranks[at]].tobytes().hex()}") for at in (0, len(ranks) // 2, -1))
    ratio = max(wcag(darkest, ground), wcag(lightest, ground))
    ink = swatch(text["ink"]) if is_colour(text["ink"]) else None
    if ink:
        # Thin letters hardly reach their colour, so the pixels only tell whether something has been painted over them.
        ratio = min(wcag(over(ink, ground, text["opacity"]), ground), ratio**2)
    return Reading(text["number"], ratio, ink, ground)
