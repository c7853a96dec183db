"""Finds which slot paints what: each is given a colour of its own, and the page says where those turn up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from packs.colour import Swatch, swatch
from renderer.css.colours import Paint, read_colour, spelt
from renderer.survey import Layer

_STEP = 5  # Between dyes, in 8-bit values: room for the rounding of a trip through another colour space.
_ROW = 48


@dataclass(frozen=True)
class Fill:
    layer: Layer | None
    """None for a colour that no slot gives."""
    count: int
    largest: float
    """The share of the viewport that its largest box covers."""


@dataclass(frozen=True)
class Text:
    mark: int
    ink: Layer | None
    grounds: tuple[Layer | None, ...]
    count: int
    characters: int
    room: float
    """The share of the viewport that its opaque ground covers."""


class Tracer:
    def __init__(self, paints: Iterable[Paint]) -> None:
        self._paints = {_dye(number): paint for number, paint in zip(range(_ROW**2), paints, strict=False)}

    @property
    def css(self) -> str:
        dyes = (f"--fu-{it.name}:{spelt(swatch(f'#{bytes(dye).hex()}'), it.form)}" for dye, it in self._paints.items())
        return f":root{{{';'.join(dyes)}}}"

    def fills(self, traced: Mapping[str, Any]) -> list[Fill]:
        return [Fill(self._layer(it["colour"]), it["count"], it["largest"]) for it in traced["fills"]]

    def texts(self, traced: Mapping[str, Any]) -> list[Text]:
        return [
            Text(**it | {"ink": self._layer(it["ink"]), "grounds": tuple(map(self._layer, it["grounds"]))})
            for it in traced["texts"]
        ]

    def _layer(self, computed: str) -> Layer | None:
        read = read_colour(computed)
        paint = self._paints.get(_nearest(read[0])) if read else None
        return Layer(paint=paint, alpha=round(read[0].alpha, 3)) if read and paint else None


def _dye(number: int) -> tuple[int, ...]:
    """Blue is a check on the other two, so that a mix of two dyes is seldom taken for a third."""
    row, column = divmod(number, _ROW)
    return tuple(_STEP * (1 + value) for value in (row, column, (7 * row + column**2 + 11) % 47))


def _nearest(colour: Swatch) -> tuple[int, ...]:
    return tuple(round(channel * 255 / _STEP) * _STEP for channel in colour.rgb)
