"""The colours that stand in for a token where the token itself could not be seen or read.

shadcn uses `primary` as a fill, as text and as a line, and `input` as an outline and as a fill. One value cannot do
all of that. Shades follow from a theme's own colours and are never stored, so every pack and theme file has them.
"""

import math
from collections.abc import Mapping
from functools import lru_cache

from packs.colour.brand import BLACK, WHITE, nearest_shade
from packs.colour.maths import Swatch, at_luminance, is_colour, over, swatch, wcag
from packs.colour.pairs import BOUNDARY, DARK_SHADE_PAIRS, SHADE_PAIRS, Colours, Pair
from packs.colour.palette import hardest_surface
from packs.colour.recolouring import MID_LUMINANCE
from packs.tokens import SHADES, Mode

NO_EDGE = "#00000000"

_SOURCES = tuple(sorted({"input", *(name for pair in SHADE_PAIRS for name in pair.tokens)} - set(SHADES)))
_QUIET = 2  # A ratio to the card below which `input` was chosen as a fill, and serves as one.
_FIELD_DEPTH = frozendict(light=-0.06, dark=0.11)  # Of tone, from `muted`. At half strength it is near shadcn's own.
_HOVER_STEP = 0.06  # Of tone.


def shades_of(tokens: Mapping[str, str]) -> Mapping[str, str]:
    """A value for each name in `SHADES`, or none where a colour that they follow from is missing."""
    sources = tuple(tokens.get(name, "") for name in _SOURCES)
    return _shades(sources) if all(map(is_colour, sources)) else {}


def shade_pairs(mode: Mode) -> tuple[Pair, ...]:
    return (*SHADE_PAIRS, *(DARK_SHADE_PAIRS if mode == "dark" else ()))


@lru_cache(maxsize=1024)
def _shades(sources: tuple[str, ...]) -> Mapping[str, str]:
    colours = dict(zip(_SOURCES, map(swatch, sources), strict=True))
    canvas = over(colours["background"], WHITE)
    card = over(colours["card"], canvas)
    mode: Mode = "dark" if canvas.luminance < MID_LUMINANCE else "light"
    ink, paper = (WHITE, BLACK) if mode == "dark" else (BLACK, WHITE)

    def fitted(name: str, start: Swatch, towards: Swatch) -> Swatch:
        pairs = [pair for pair in shade_pairs(mode) if name in pair.tokens]
        return nearest_shade(start, towards, lambda it: all(pair.holds(colours | {name: it}) for pair in pairs))

    primary, outline = over(colours["primary"], card), over(colours["input"], card)
    # Against the hardest surface of any level, so that an edge does not come and go between the cards of a set.
    line = nearest_shade(primary, ink, lambda it: BOUNDARY.allows(it, hardest_surface("card", "background", mode=mode)))
    line = fitted("primary-as-line", line, ink)
    shades = {
        "primary-as-text": fitted("primary-as-text", primary, ink),
        "primary-as-line": line,
        "primary-edge": swatch(NO_EDGE) if line == primary else line,
        "primary-on-hover": _hovered(primary, colours),
        "destructive-as-text": fitted("destructive-as-text", over(colours["destructive"], card), ink),
    }
    # Fills take their tone from the surfaces, since the tone of `input` is the border knob's.
    muted = over(colours["muted"], card)
    field = colours["input"] if wcag(outline, card) < _QUIET else _stepped(muted, _FIELD_DEPTH[mode])
    shades["input-as-fill"] = fitted("input-as-fill", field, paper)
    shades["input-as-track"] = fitted("input-as-track", muted, ink)
    return frozendict({name: shades[name].hex for name in SHADES})


def _hovered(primary: Swatch, colours: Colours) -> Swatch:
    """A step towards the label where that still passes, and else a step away from it."""
    [pair] = (pair for pair in SHADE_PAIRS if pair.surface == "primary-on-hover")
    step = math.copysign(_HOVER_STEP, colours[pair.ink].luminance - primary.luminance)
    # On a screen, all tones below a quarter look black.
    nearer = _stepped(primary, max(step, 0.25 + step - math.cbrt(primary.luminance)) if step > 0 else step)
    return nearer if pair.holds({**colours, pair.surface: nearer}) else _stepped(primary, -step)


def _stepped(colour: Swatch, step: float) -> Swatch:
    return swatch(at_luminance((math.cbrt(colour.luminance) + step) ** 3, colour.chroma, colour.hue))
