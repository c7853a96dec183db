"""A brand colour as a fill in each mode, with the label that can be read on it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from packs.colour.maths import GREY, Swatch, at_luminance, distance, over, swatch
from packs.colour.pairs import BOUNDARY, BRAND_LABEL
from packs.colour.palette import ROLES, clear_of_olive, hardest_surface
from packs.tokens import Mode

WHITE, BLACK = swatch("#ffffff"), swatch("#000000")

_RINGED = ("background", "card", "popover", "sidebar")
_HALVINGS = 10  # Finds a tone to within a quarter of an 8-bit step.
_SEEN = 2  # The ratio to a dark card from which a fill shows as its own colour. Below 3:1 it also gets an edge.
_LIFTED = 0.176  # Luminance at which a fill has 3:1 on a dark card, and still carries a white label.
_INK = 0.83  # Luminance that a black brand takes in the dark mode, where ink is nearly white.


@dataclass(frozen=True)
class Fill:
    colour: Swatch
    label: Swatch


@lru_cache(maxsize=1024)
def fill_of(brand: Swatch, mode: Mode) -> Fill:
    """The brand itself, unless no label passes on it, or it would be lost on a dark page. No knob has a say."""
    fill = _labelled(swatch(brand.hex[:7]))
    card = ROLES["card"].luminance(0, "dark")
    if mode == "light" or (fill.colour.luminance + 0.05) / (card + 0.05) >= _SEEN:
        return fill
    if brand.chroma < GREY * 1.5:  # Black, or one of the slates and charcoals that stand for it.
        return _labelled(swatch(at_luminance(_INK, brand.chroma / 2, brand.hue)))
    # Chroma grows with lightness, as it does under a brighter light. Held as it is, it would turn navy into slate.
    gain = math.cbrt(_LIFTED / brand.luminance) ** 0.7
    return _labelled(swatch(at_luminance(_LIFTED, min(brand.chroma * gain, max(brand.chroma, 0.19)), brand.hue)))


def brand_colours(brand: Swatch, colours: Mapping[str, str], mode: Mode) -> dict[str, str]:
    """The tokens that a brand settles among these colours: its fills, their labels and the focus rings."""
    fill, canvas = fill_of(brand, mode), over(swatch(colours["background"]), WHITE)
    grounds = [hardest_surface(*_RINGED, mode=mode), *(over(swatch(colours[name]), canvas) for name in _RINGED)]
    ring = nearest_shade(
        fill.colour,
        WHITE if mode == "dark" else BLACK,
        lambda shade: all(BOUNDARY.allows(shade, ground) for ground in grounds),
    )
    own = {"primary": fill.colour, "primary-foreground": fill.label, "ring": ring}
    return {f"{part}{name}": colour.hex for part in ("", "sidebar-") for name, colour in own.items()}


def nearest_shade(colour: Swatch, towards: Swatch, passes: Callable[[Swatch], bool]) -> Swatch:
    """The colour, or the first that passes on its way to black or white. That end, where none does."""

    def at(share: float) -> Swatch:
        tone = math.cbrt(colour.luminance) * (1 - share) + towards.luminance * share
        darkened = max(math.cbrt(colour.luminance) - tone, 0)
        hue = colour.hue + (clear_of_olive(colour.hue) - colour.hue) * min(darkened * 4, 1)
        return swatch(at_luminance(tone**3, colour.chroma, hue))

    return colour if passes(colour) else _first(at, passes)


def _labelled(brand: Swatch) -> Fill:
    """No label does better than white or black, by either measure."""
    for label in (WHITE, BLACK):
        if BRAND_LABEL.allows(label, brand):
            return Fill(brand, label)
    moved = (
        Fill(_carrying(brand, label, brand.hue + turn), label) for label in (WHITE, BLACK) for turn in (0, -2, 2, -4, 4)
    )
    return min(moved, key=lambda fill: distance(fill.colour, brand))


def _carrying(brand: Swatch, label: Swatch, hue: float) -> Swatch:
    reach = 0.2 if label is BLACK else -0.2  # Of luminance; twice the band in which neither label passes.
    return _first(
        lambda share: swatch(at_luminance(brand.luminance + share * reach, brand.chroma, hue)),
        lambda fill: BRAND_LABEL.allows(label, fill),
    )


def _first(at: Callable[[float], Swatch], passes: Callable[[Swatch], bool]) -> Swatch:
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (low, middle) if passes(at(middle)) else (middle, high)
    return at(high)
