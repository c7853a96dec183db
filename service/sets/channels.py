"""Each knob's channel in the computed styles, and how far it differs between two renders."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from packs.colour.maths import swatch, wcag
from renderer.measure.measurements import Measurements, Style, painted

TINTED = 0.07  # OKLCH chroma above which a line has a colour of its own, and is not the border knob's.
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


def _tones(first: Style, second: Style) -> Iterator[tuple[_Tone, _Tone]]:
    """The surface and the text of an element in both renders, on one ground: the ground answers for itself."""
    surface, other = (painted(style.fill or first.under, first.under) for style in (first, second))
    yield _tone(surface), _tone(other)
    if first.ink and second.ink:
        yield _tone(painted(first.ink, surface)), _tone(painted(second.ink, surface))


def _lightness(first: Style, second: Style) -> float:
    return max(abs(a.lightness - b.lightness) for a, b in _tones(first, second))


def _chroma(first: Style, second: Style) -> float:
    def lost(a: _Tone, b: _Tone) -> float:
        duller = min(a, b, key=lambda tone: tone.chroma)
        # sRGB narrows towards black and white, so a colour that changes lightness may have to give up chroma.
        forced = duller.at_edge and abs(a.lightness - b.lightness) > 0.005
        return 0 if forced else abs(a.chroma - b.chroma)

    return max(lost(a, b) for a, b in _tones(first, second))


def _lines(first: Style, second: Style) -> float:
    def strength(colour: str, ground: str) -> float:
        return abs(_tone(painted(colour, ground)).lightness - _tone(ground).lightness)

    def as_text(colour: str, ground: str) -> bool:
        return wcag(swatch(colour[:7]), swatch(ground)) >= 4.5

    def moved(a: str, b: str) -> float:
        if max(swatch(a).chroma, swatch(b).chroma) >= TINTED or (as_text(a, first.under) and as_text(b, second.under)):
            # An outline in a brand colour, which at low chroma is only dark. Dividers are see-through ink.
            return abs(swatch(a).alpha - swatch(b).alpha)
        # Where its surface moves, a line can keep its colour or its gap, but not both.
        own, other = (painted(style.fill or style.under, style.under) for style in (first, second))
        grounds = ((first.under, first.under), (first.under, second.under), (own, other))
        return min(abs(strength(a, before) - strength(b, after)) for before, after in grounds)

    if {width for width, _ in first.lines} != {width for width, _ in second.lines}:
        return 1
    pairs = zip(first.lines, second.lines, strict=False)
    return max((moved(a, b) for (_, a), (_, b) in pairs), default=0)


def _shadow(first: Style, second: Style) -> float:
    if [geometry for geometry, _ in first.shadow] != [geometry for geometry, _ in second.shadow]:
        return 1
    layers = zip(first.shadow, second.shadow, strict=True)
    return max((abs(swatch(a).alpha - swatch(b).alpha) for (_, a), (_, b) in layers), default=0)


CHANNELS: Mapping[str, Channel] = frozendict(
    contrast=Channel("lightness of text and surfaces", 0.02, _lightness),
    radius=Channel("corner radii", 0, lambda a, b: a.radius != b.radius),
    shadow=Channel("geometry and opacity of shadows", 0.01, _shadow),
    border=Channel("width and strength of lines", 0.02, _lines),
    typography=Channel("family, size and tracking", 0, lambda a, b: bool(a.font and b.font and a.font != b.font)),
    density=Channel("padding and gaps", 0, lambda a, b: a.spacing != b.spacing),
    chroma=Channel("OKLCH chroma of text and surfaces", 0.02, _chroma),
)


def paired(cards: list[Measurements]) -> list[tuple[Style, Style]]:
    """The styles that one element has on two of the cards, for every element and pair of cards, without repeats."""
    by_key = [{key: style for style in measurements.styles for key in style.keys} for measurements in cards]
    pairs = {
        (id(style), id(second[key])): (style, second[key])
        for first, second in combinations(by_key, 2)
        for key, style in first.items()
        if key in second
    }
    return _without_borrowed_lines(list(pairs.values()))


def _without_borrowed_lines(pairs: list[tuple[Style, Style]]) -> list[tuple[Style, Style]]:
    """A line in the colour of some text or surface, such as the gap around an avatar, moves with it. Undo that."""
    moves = {(x[:7], y[:7]) for a, b in pairs for x, y in ((a.ink, b.ink), (a.fill, b.fill)) if x and y}

    def undone(first: Style, second: Style) -> Style:
        if first.lines == second.lines or len(first.lines) != len(second.lines):
            return second
        lines = tuple(
            (width, a[:7] + b[7:] if (a[:7], b[:7]) in moves else b)
            for (_, a), (width, b) in zip(first.lines, second.lines, strict=True)
        )
        return second.model_copy(update={"lines": lines})

    return [(first, undone(first, second)) for first, second in pairs]


def drift_of(knob: str, pairs: list[tuple[Style, Style]]) -> tuple[float, str | None]:
    """The largest difference in a knob's channel, and the element that has it. An unlike width or font counts as 1."""
    drift, where = max(((float(CHANNELS[knob].drift(a, b)), a.where) for a, b in pairs), default=(0.0, ""))
    return round(drift, 4), where if drift else None
