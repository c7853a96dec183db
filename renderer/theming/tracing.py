"""Finds which slot paints what: each is given a colour of its own, and the page says where those turn up."""

from collections.abc import Iterable
from dataclasses import dataclass

from packs.colour.maths import Swatch, swatch
from renderer.css.colours import Paint, read_colour, spelt
from renderer.messages import Part, Picture, Place, Tint, Traced, TracedText
from renderer.theming.survey import Layer

_STEP = 5  # Between dyes, in 8-bit values: room for the rounding of a trip through another colour space.
_ROW = 48


@dataclass(frozen=True)
class Fill:
    layer: Layer | None
    """None for a colour that no slot gives."""
    flat: bool
    """It is no stop of a gradient."""
    count: int
    largest: float
    """The share of the viewport that its largest box covers."""


@dataclass(frozen=True)
class Text:
    mark: int
    part: Part
    ink: Layer | None
    grounds: tuple[Layer | None, ...]
    pictured: bool
    """It lies on a picture."""
    ornament: bool
    """It is an icon or very large, or lies on a drawing or a blur whose colour is not known."""
    count: int
    characters: int
    room: float
    """The share of the viewport that its opaque ground covers."""
    opacity: float
    doubtful: bool
    """Its pixels may not be what its ink and grounds say."""
    picture: Picture | None
    """It is no text but an SVG picture of one colour."""


@dataclass(frozen=True)
class Trace:
    fills: list[Fill]
    texts: list[Text]
    blends: list[tuple[Layer | None, ...]]
    """The stops of each gradient."""
    canvas: tuple[Layer | None, ...]
    """The topmost opaque box that covers most of the viewport."""


class Tracer:
    def __init__(self, paints: Iterable[Paint]) -> None:
        self._paints = {_dye(number): paint for number, paint in zip(range(_ROW**2), paints, strict=False)}

    @property
    def css(self) -> str:
        colours = {it: swatch(f"#{bytes(dye).hex()}{_alpha(it)}") for dye, it in self._paints.items()}
        dyes = (f"--fu-{it.name}:{spelt(colour, it.form)}" for it, colour in colours.items())
        return f":root{{{';'.join(dyes)}}}"

    def read(self, traced: Traced) -> Trace:
        return Trace(
            fills=[
                Fill(self._layer(it["colour"], it["place"]), it["flat"], it["count"], it["largest"])
                for it in traced["fills"]
            ],
            texts=[self._text(it) for it in traced["texts"]],
            blends=[tuple(map(self._layer, stops)) for stops in traced["blends"]],
            canvas=self._layers(traced["canvas"]),
        )

    def _text(self, text: TracedText) -> Text:
        ink, grounds = self._layer(text["ink"]), self._layers(text["grounds"])
        if picture := text["picture"]:  # No dye reaches into it.
            ink = Layer(paint=Paint("fill" if picture["large"] else "text", swatch(text["ink"]).hex), alpha=1)
        return Text(
            mark=text["mark"],
            part=text["part"],
            ink=ink,
            grounds=grounds,
            pictured=text["pictured"],
            ornament=text["ornament"],
            count=text["count"],
            characters=text["characters"],
            room=text["room"],
            opacity=text["opacity"],
            doubtful=text["doubtful"] or (text["characters"] > 0 and (text["pictured"] or not all((ink, *grounds)))),
            picture=picture,
        )

    def _layers(self, tints: Iterable[Tint]) -> tuple[Layer | None, ...]:
        return tuple(self._layer(**tint) for tint in tints)

    def _layer(self, colour: str, place: Place | None = None, weight: float = 1) -> Layer | None:
        read = read_colour(colour)
        paint = self._paints.get(_nearest(read[0])) if read else None
        if not (read and paint):
            return None
        share = read[0].alpha / (int(_alpha(paint), 16) / 255 or 1)
        return Layer(paint=paint, alpha=round(min(share, 1) * weight, 2), place=place)


def _alpha(paint: Paint) -> str:
    """A dye is as clear as the baked colour that it stands for, so that what lies behind is seen. In hex."""
    return (paint.source[7:] if paint.role else "") or "ff"


def _dye(number: int) -> tuple[int, ...]:
    """Blue is a check on the other two, so that a mix of two dyes is seldom taken for a third."""
    row, column = divmod(number, _ROW)
    return tuple(_STEP * (1 + value) for value in (row, column, (7 * row + column**2 + 11) % 47))


def _nearest(colour: Swatch) -> tuple[int, ...]:
    return tuple(round(channel * 255 / _STEP) * _STEP for channel in colour.rgb)
