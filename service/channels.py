"""Each knob's channel in the computed styles, and how far it differs between two renders."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from packs.colour import swatch
from renderer.facts import Facts, Style, painted

GAMUT_EDGE = 3  # 8-bit steps from 0 or 255 within which a colour cannot be made more colourful.


@dataclass(frozen=True)
class Channel:
    measure: str
    tolerance: float
    drift: Callable[[Style, Style], float]


@dataclass(frozen=True)
class _Tone:
    lightness: float
    """The cube root of relative luminance, which is OKLab's L for a grey."""
    chroma: float
    at_edge: bool


@lru_cache(maxsize=4096)
def _tone(opaque: str) -> _Tone:
    colour, codes = swatch(opaque), bytes.fromhex(opaque[1:])
    at_edge = min(codes) <= GAMUT_EDGE or max(codes) >= 255 - GAMUT_EDGE
    return _Tone(colour.luminance ** (1 / 3), colour.chroma, at_edge)


def _surface(style: Style) -> str:
    return painted(style.fill, style.under) if style.fill else style.under


def _tones(first: Style, second: Style) -> Iterator[tuple[_Tone, _Tone]]:
    """The surface and the text of an element in both renders."""
    if first.fill or second.fill:
        yield _tone(_surface(first)), _tone(_surface(second))
    if first.ink and second.ink:
        yield _tone(painted(first.ink, _surface(first))), _tone(painted(second.ink, _surface(second)))


def _lightness(first: Style, second: Style) -> float:
    return max((abs(a.lightness - b.lightness) for a, b in _tones(first, second)), default=0)


def _chroma(first: Style, second: Style) -> float:
    def lost(a: _Tone, b: _Tone) -> float:
        duller = min(a, b, key=lambda tone: tone.chroma)
        # sRGB narrows towards black and white, so a colour that changes lightness may have to give up chroma.
        forced = duller.at_edge and abs(a.lightness - b.lightness) > 0.005
        return 0 if forced else abs(a.chroma - b.chroma)

    return max((lost(a, b) for a, b in _tones(first, second)), default=0)


def _lines(first: Style, second: Style) -> float:
    def strength(style: Style, colour: str) -> float:
        return abs(_tone(painted(colour, style.under)).lightness - _tone(style.under).lightness)

    if {width for width, _ in first.lines} != {width for width, _ in second.lines}:
        return 1
    pairs = zip(first.lines, second.lines, strict=False)
    # A line in a colour of its own, such as a brand outline, follows the text and not the border knob.
    neutral = ((a, b) for (_, a), (_, b) in pairs if max(_tone(a[:7]).chroma, _tone(b[:7]).chroma) < 0.04)
    return max((abs(strength(first, a) - strength(second, b)) for a, b in neutral), default=0)


def _shadow(first: Style, second: Style) -> float:
    if [geometry for geometry, _ in first.shadow] != [geometry for geometry, _ in second.shadow]:
        return 1
    layers = zip(first.shadow, second.shadow, strict=True)
    return max((abs(swatch(a).alpha - swatch(b).alpha) for (_, a), (_, b) in layers), default=0)


CHANNELS: Mapping[str, Channel] = {
    "contrast": Channel("lightness of text and surfaces", 0.02, _lightness),
    "radius": Channel("corner radii", 0, lambda a, b: a.radius != b.radius),
    "shadow": Channel("geometry and opacity of shadows", 0.01, _shadow),
    "border": Channel("width of lines, and their lightness gap to the surface", 0.05, _lines),
    "typography": Channel("family, size and tracking", 0, lambda a, b: bool(a.font and b.font and a.font != b.font)),
    "density": Channel("padding and gaps", 0, lambda a, b: a.spacing != b.spacing),
    "chroma": Channel("OKLCH chroma of text and surfaces", 0.02, _chroma),
}


def paired(cards: list[Facts]) -> list[tuple[Style, Style]]:
    """The styles that one element has on two of the cards, for every element and pair of cards, without repeats."""
    by_key = [{key: style for style in facts.styles for key in style.keys} for facts in cards]
    pairs = {
        (id(style), id(second[key])): (style, second[key])
        for first, second in combinations(by_key, 2)
        for key, style in first.items()
        if key in second
    }
    return list(pairs.values())


def drift_of(knob: str, pairs: list[tuple[Style, Style]]) -> tuple[float, str | None]:
    """The largest difference in a knob's channel, and the element that has it. An unlike width or font counts as 1."""
    drift, where = max(((float(CHANNELS[knob].drift(a, b)), a.where) for a, b in pairs), default=(0.0, ""))
    return round(drift, 4), where if drift else None
