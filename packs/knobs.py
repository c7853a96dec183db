"""The seven knobs, and vectors of their levels."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, model_validator

from core.errors import InputError

DECIMALS = 2  # A finer level moves no pixel, and would only split the cache.


@dataclass(frozen=True)
class Knob:
    name: str
    levels: tuple[str, ...]
    moves: str
    ordered: bool = True

    @property
    def top(self) -> int:
        return len(self.levels) - 1

    def level(self, value: object) -> float:
        """Read a level given as a number or a name."""
        text = str(value).strip().lower()
        if text in self.levels:
            return float(self.levels.index(text))
        try:
            number = float(text)
        except ValueError:
            number = -1.0
        if 0 <= number <= self.top and (self.ordered or number.is_integer()):
            return abs(round(number, DECIMALS))
        numbers = f"a {'' if self.ordered else 'whole '}number from 0 to {self.top}"
        raise InputError(
            f"{self.name} has no level {value!r:.80}: give {numbers}, or one of {', '.join(self.levels)}.",
            field=self.name,
            allowed=(f"0..{self.top}", *self.levels),
        )


KNOBS: Mapping[str, Knob] = frozendict(
    {
        knob.name: knob
        for knob in (
            Knob(
                "contrast",
                ("soft", "gentle", "balanced", "strong", "stark"),
                "Lightness gaps between text, surfaces and canvas.",
            ),
            Knob("radius", ("square", "slight", "medium", "round", "pill"), "Corners, square to very round."),
            Knob("shadow", ("flat", "subtle", "raised", "deep"), "Elevation, flat to deep."),
            Knob("border", ("faint", "light", "firm", "heavy"), "Weight and strength of outlines and dividers."),
            Knob(
                "typography",
                ("neutral", "geometric", "humanist", "editorial", "technical", "rounded"),
                "Heading and body families with their tracking.",
                ordered=False,
            ),
            Knob("density", ("spacious", "comfortable", "compact"), "Spacing and control height."),
            Knob(
                "chroma",
                ("grey", "muted", "moderate", "rich", "vivid"),
                "Colourfulness of accents, charts and tinted neutrals, and of primary unless a brand is held.",
            ),
        )
    }
)


def knob_named(name: object) -> Knob:
    try:
        return KNOBS[str(name).strip().lower()]
    except KeyError:
        raise InputError(
            f"There is no knob {name!r:.80}: the knobs are {', '.join(KNOBS)}.", field=str(name)[:80], allowed=KNOBS
        ) from None


class Vector(BaseModel):
    """Levels for some or all of the knobs. An unset knob leaves the base alone."""

    model_config = ConfigDict(frozen=True)

    contrast: float | None = None
    radius: float | None = None
    shadow: float | None = None
    border: float | None = None
    typography: float | None = None
    density: float | None = None
    chroma: float | None = None

    @classmethod
    def of(cls, given: Mapping[str, object]) -> Self:
        """Read levels as users give them. Raises `InputError` where the constructor raises pydantic's error."""
        return cls(**_read(given))

    @model_validator(mode="before")
    @classmethod
    def _read_levels(cls, given: Any) -> Any:
        return _read(given) if isinstance(given, Mapping) else given

    def levels(self) -> dict[str, float]:
        """The knobs that are set."""
        return {name: level for name, level in self if level is not None}

    def over(self, other: Vector) -> Self:
        """This vector, with its unset knobs taken from `other`."""
        return self.of(other.levels() | self.levels())


def _read(given: Mapping[str, object]) -> dict[str, float]:
    knobs = [(knob_named(name), value) for name, value in given.items()]
    return {knob.name: knob.level(value) for knob, value in knobs if value is not None}
