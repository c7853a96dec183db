"""Hard limits on the knobs: ranges that a design must be in, and ranges that it must stay out of."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, model_validator

from core.errors import InputError
from packs.knobs import DECIMALS, KNOBS, Knob, Vector, knob_named

type Range = tuple[float, float]

MARGIN = 0.5  # A level that rounds into an unacceptable range looks like it, so it is refused too.
_SIDES = ("must", "unacceptable")
# Ranges that are nearer than this have no level between them that either would decide otherwise.
_UNSEEN_GAP = frozendict(must=1.5 * 10**-DECIMALS, unacceptable=2 * MARGIN)


class Limits(BaseModel):
    """Ranges by knob, such as `{"must": {"chroma": [0, 1]}, "unacceptable": {"radius": "pill"}}`.

    A range is one level, `[low, high]` or `"low..high"`, and a knob may have a list of them. Typography has no
    order, so there a list names systems.
    """

    model_config = ConfigDict(frozen=True)

    must: dict[str, tuple[Range, ...]] = {}
    unacceptable: dict[str, tuple[Range, ...]] = {}

    @classmethod
    def of(cls, given: Mapping[str, object]) -> Limits:
        """Read limits as users give them. Raises `InputError` where the constructor raises pydantic's error."""
        return cls.model_construct(None, **_read(given))._leaving_something()

    @model_validator(mode="before")
    @classmethod
    def _read_ranges(cls, given: Any) -> Any:
        return _read(given) if isinstance(given, Mapping) else given

    @model_validator(mode="after")
    def _validated(self) -> Self:
        return self._leaving_something()

    def _leaving_something(self) -> Self:
        for name in self.must | self.unacceptable:
            if not self.levels(name, 10**-DECIMALS):
                must = f"it must be {_spell(self.must[name])}, and " if name in self.must else ""
                raise InputError(
                    f"These limits leave no level of {name}: {must}{_spell(self.unacceptable[name])} is "
                    "unacceptable. Widen the must-have range or narrow the unacceptable one.",
                    field=f"limits.{name}",
                )
        return self

    def __bool__(self) -> bool:
        return bool(self.must or self.unacceptable)

    def allows(self, vector: Vector) -> bool:
        return all(self.allows_level(name, level) for name, level in vector.levels().items())

    def allows_level(self, name: str, level: float) -> bool:
        if name in self.must and not any(low <= level <= high for low, high in self.must[name]):
            return False
        return not any(low - MARGIN <= level <= high + MARGIN for low, high in self.unacceptable.get(name, ()))

    def levels(self, name: str, step: float = 1) -> tuple[float, ...]:
        """The allowed levels of a knob at this spacing, with the ends of its must-have ranges."""
        knob = KNOBS[name]
        step = step if knob.ordered else 1
        grid = {round(index * step, DECIMALS) for index in range(round(knob.top / step) + 1)}
        ends = {end for span in self.must.get(name, ()) for end in span}
        return tuple(sorted(float(level) for level in grid | ends if self.allows_level(name, level)))

    def nearest_level(self, name: str, level: float) -> float:
        if self.allows_level(name, level):
            return level
        return min(self.levels(name) or self.levels(name, 10**-DECIMALS), key=lambda other: abs(other - level))


def _read(given: Mapping[str, object]) -> dict[str, Any]:
    sides: dict[str, Any] = {}
    for side, by_knob in given.items():
        if side not in _SIDES or not isinstance(by_knob, Mapping):
            raise InputError(
                f"Cannot read the limits under {side!r}: give ranges by knob under must or unacceptable, as in "
                '{"must": {"chroma": [0, 1]}, "unacceptable": {"radius": "pill"}}.',
                field=f"limits.{side}",
                allowed=_SIDES,
            )
        knobs = [(knob_named(name), value) for name, value in by_knob.items()]
        sides[side] = {
            knob.name: _merged(_ranges(knob, value), _UNSEEN_GAP[side])
            for knob, value in knobs
            if value not in (None, [], ())
        }
    return sides


def _ranges(knob: Knob, given: object) -> tuple[Range, ...]:
    if not isinstance(given, list | tuple):
        return (_range(knob, given),)
    one_range = knob.ordered and len(given) == 2 and all(len(_ends(end)) == 1 for end in given)
    return (_range(knob, given),) if one_range else tuple(_range(knob, each) for each in given)


def _merged(ranges: Iterable[Range], gap: float) -> tuple[Range, ...]:
    merged: list[Range] = []
    for low, high in sorted(ranges):
        if merged and low - merged[-1][1] < gap:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def _ends(given: object) -> list[object]:
    return list(given if isinstance(given, list | tuple) else str(given).split(".."))


def _range(knob: Knob, given: object) -> Range:
    ends = [knob.level(end) for end in _ends(given)]
    if len(ends) not in (1, 2) or ends[0] > ends[-1]:
        raise InputError(
            f"{given!r} is no range of {knob.name}: give one level, or the low level and then the high one.",
            field=f"limits.{knob.name}",
        )
    return ends[0], ends[-1]


def _spell(ranges: tuple[Range, ...]) -> str:
    return " or ".join(f"{low:g}" if low == high else f"{low:g} to {high:g}" for low, high in ranges)
