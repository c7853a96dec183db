"""What each kind of study consists of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from learner.history import History
from learner.inference.profile import Profile
from learner.log import Exhibit, Question
from learner.session import method_of
from learner.studies.measures import Panel
from learner.studies.people import Person
from learner.studies.study import Study
from packs.catalogue.nearest import Match, nearest
from packs.knobs import Vector
from packs.pack import Pack


class Debrief:
    """A participant's finished elicitation, for questions to be made from."""

    def __init__(self, history: History, packs: Sequence[Pack]) -> None:
        self.history, self._packs = history, packs
        self.random = np.random.default_rng([history.setup.seed, len(history.events)])

    @cached_property
    def profile(self) -> Profile:
        return method_of(self.history).profile()

    @cached_property
    def matches(self) -> tuple[Match, ...]:
        return nearest(self._packs, self.profile.vector, self.profile.weights, self.history.limits).matches

    def screens(self, knob: str | None = None, *, fragment: bool = False) -> list[str]:
        """Those that show the knob, in random order. Without a knob, those that show the most come first."""
        found = [it for it in self.history.setup.screens if it.fragment == fragment and knob in (None, *it.knobs)]
        shuffled = [found[at] for at in self.random.permutation(len(found))]
        return [it.id for it in sorted(shuffled, key=lambda it: 0 if knob else -len(it.knobs))]

    def cards(self, screen: str, *roles: tuple[str, Vector]) -> tuple[Exhibit, ...]:
        """In random positions."""
        shuffled = (roles[at] for at in self.random.permutation(len(roles)))
        return tuple(Exhibit(screen=screen, knobs=knobs, role=role) for role, knobs in shuffled)

    def changed(self, knob: str, levels: Sequence[float]) -> Vector | None:
        """The result with one knob at one of these levels, if the limits allow any."""
        allowed = [level for level in levels if self.history.limits.allows_level(knob, level)]
        return Vector.of({knob: self.random.choice(allowed)}).over(self.profile.vector) if allowed else None


@dataclass(frozen=True)
class Analysis:
    panels: Sequence[Panel]
    """The first measure of the first is the study's estimate."""
    passed: bool
    reading: str
    """What the verdict means for the method."""
    people: int | tuple[int, ...]
    """How many count. With arms, in each."""

    @property
    def by_arm(self) -> tuple[int, ...]:
        return (self.people,) if isinstance(self.people, int) else self.people


@dataclass(frozen=True)
class Design:
    rule: str
    """When it passes."""
    people: int
    """The planned size. There is no verdict before it is reached."""
    analyse: Callable[[Sequence[Person], Study], Analysis]
    questions: Callable[[Debrief], list[Question]] = lambda debrief: []
    arms: tuple[str, ...] = ("",)
