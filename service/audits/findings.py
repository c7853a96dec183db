"""What an audit measures, and the verdict that follows from it."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict, computed_field

from packs.tokens import Mode
from renderer.measure.legibility import Legibility
from renderer.measure.measurements import Clipped

FORMAT = 1
READABLE = 3.0  # WCAG 2.2 asks this of the largest text, so below it any text fails.

Verdict = Literal["unusable", "limited", "good"]


def scene_name(viewport: str, mode: Mode) -> str:
    return f"{viewport} {mode}"


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Effect(_Value):
    """What a knob does between its two ends."""

    visible: bool
    strength: float
    """The distance between the two pictures."""
    leaks: tuple[str, ...]
    """What else changed with it."""


class Findings(_Value):
    viewport: str = "1440x900"
    mode: Mode = "light"
    """The one that was asked for, or else the one that the bundle is drawn in."""
    as_drawn: bool = True
    """No mode was asked for."""
    knobs: Mapping[str, Effect] = {}
    both_modes: bool | None = None
    """Whether dark mode looks different from light."""
    tokenised: float | None = None
    """The share of painted boxes and texts that take their colour from a token."""
    literals: tuple[str, ...] = ()
    webgl: bool = False
    webgl_share: float = 0
    """How much of the picture it covers, from 0 to 1."""
    canvas: bool = False
    blocked: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    blank: bool = False
    clipped: tuple[Clipped, ...] = ()
    """As drawn, or at either end of any knob. Text that its author shortens with an ellipsis is left out."""
    lowest_contrast: Legibility | None = None
    """As drawn, or themed in either mode."""
    repeats: bool | None = None
    """Whether a newly loaded page gives the same pixels as one that has been through other themes."""
    failure: str | None = None
    """Why it could not be rendered."""


class Audit(Findings):
    format: int = FORMAT
    id: str
    digest: str
    environment: str
    other_scenes: Mapping[str, tuple[str, ...]] = {}
    """The visible knobs that earlier audits found at other viewports or in the other mode."""

    def scenes(self) -> dict[str, tuple[str, ...]]:
        return {**self.other_scenes, scene_name(self.viewport, self.mode): tuple(self.visible_knobs)}

    @computed_field  # type: ignore[prop-decorator]
    @property
    def visible_knobs(self) -> list[str]:
        return [knob for knob, effect in self.knobs.items() if effect.visible]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verdict(self) -> Verdict:
        return "unusable" if self._faults() else "limited" if self._limits() else "good"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def reasons(self) -> list[str]:
        return self._faults() + self._limits() or ["All seven knobs are visible and controlled, and it repeats."]

    def _faults(self) -> list[str]:
        if self.failure:
            return [self.failure]
        if self.blank:
            return ["The picture is blank."]
        return [
            *([] if self.visible_knobs else ["No knob makes a visible difference."]),
            *([] if self.repeats else ["Two renders of it differ."]),
        ]

    def _limits(self) -> list[str]:
        limits = []
        if self.visible_knobs and (unseen := [knob for knob in self.knobs if knob not in self.visible_knobs]):
            limits.append(f"No visible difference from {', '.join(unseen)}.")
        limits += [f"Varying {knob}: {' '.join(effect.leaks)}" for knob, effect in self.knobs.items() if effect.leaks]
        if self.both_modes is False:
            limits.append("Light and dark mode look the same.")
        if self.webgl:
            share = f" on {self.webgl_share:.0%} of the picture" if self.webgl_share else ""
            limits.append(f"It draws with WebGL{share}, which no knob reaches.")
        if self.errors:
            limits.append(f"Its script fails: {_first(self.errors)}")
        if self.blocked:
            limits.append(f"It lacks what it asks the network for: {_first(self.blocked)}")
        if self.clipped:
            limits.append(f"Text is cut off: {_first(tuple(repr(piece.text) for piece in self.clipped))}")
        if (faintest := self.lowest_contrast) and faintest.ratio < READABLE:
            limits.append(f"Text is hard to read: {faintest.text!r} has a contrast of {faintest.ratio:g}:1.")
        return limits


def _first(items: tuple[str, ...]) -> str:
    return items[0].partition("\n")[0][:120] + (f" (and {len(items) - 1} more)" if items[1:] else "")
