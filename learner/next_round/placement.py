"""Where a round can be shown: on which screen, and with which cards that the person has not seen there."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from learner.history import History
from learner.log import Round, Screen
from learner.model.choice import CARDS
from learner.model.space import NAMES, Array, as_array, as_vector
from learner.next_round.card_search import Palette
from packs.knobs import DECIMALS

STEPS = (1, 0.5, 0.25, 0.1)  # Whole levels are the easiest to tell apart. Finer ones serve where too few are left.
SAME = 0.05  # Cards that are closer than this on every knob look the same.


class Placement:
    """The setting of the next round. Knobs that it does not vary are at `held`, or as near as the limits allow."""

    def __init__(self, history: History, held: Array) -> None:
        self._history = history
        self.number = len(history.turns) + 1
        levels = zip(NAMES, held.round(DECIMALS).tolist(), strict=True)
        self.held = np.array([history.limits.nearest_level(name, level) for name, level in levels])
        self._levels: dict[tuple[int, float], Array] = {}

    @cached_property
    def screens(self) -> list[Screen]:
        """Least seen first. The order does not depend on the latest answer, so prefetch warms only one page."""
        setup, seen = self._history.setup, self._history.seen
        shuffled = [setup.screens[at] for at in np.random.default_rng(setup.seed).permutation(len(setup.screens))]
        return sorted(shuffled, key=lambda screen: len(seen.get(screen.id, ())))

    @cached_property
    def askable(self) -> list[int]:
        """The knobs that some whole screen shows and that the limits leave room on."""
        visible = {name for screen in self.screens if not screen.fragment for name in screen.knobs}
        return [knob for knob, name in enumerate(NAMES) if name in visible and len(self.levels(knob)) > 1]

    def levels(self, knob: int, step: float = 1) -> Array:
        """The allowed levels at this spacing, or at a finer one where that leaves fewer than two."""
        if (knob, step) not in self._levels:
            choices = (self._history.limits.levels(NAMES[knob], finer) for finer in STEPS if finer <= step)
            self._levels[knob, step] = np.array(next((it for it in choices if len(it) > 1), [self.held[knob]]))
        return self._levels[knob, step]

    def palette(self, knobs: Sequence[int], *, fragment: bool = False) -> Palette | None:
        """The unseen cards that vary these one or two knobs, on a screen that shows them. None if four are not left."""
        names = {NAMES[knob] for knob in knobs}
        screens = [it for it in self.screens if it.fragment == fragment and names.issubset(it.knobs)]
        first, second, *_ = dict.fromkeys([*knobs, 0, 1])
        for step in STEPS:
            across = self.levels(first, step)
            down = self.levels(second, step) if len(knobs) > 1 else self.held[[second]]
            points = np.column_stack([across.repeat(len(down)), np.tile(down, len(across))])
            for screen in screens:
                unseen = self._unseen(screen, (first, second), points)
                if len(unseen) >= CARDS:
                    return Palette(screen.id, (first, second), unseen)
        return None

    def round(self, palette: Palette, points: Array, *, restart: bool = False) -> Round:
        """The round of these cards, in shuffled positions."""
        cards = self._cards(palette.knobs, points)
        varied = np.ptp(cards, axis=0) > 0
        at_rest = np.where(varied, cards, self.held)
        if not self.repeats(palette.screen, at_rest).any():
            cards = at_rest
        order = np.random.default_rng([self._history.setup.seed, self.number]).permutation(len(cards))
        return Round(
            number=self.number,
            screen=palette.screen,
            vary=tuple(name for name, varies in zip(NAMES, varied, strict=True) if varies),
            cards=tuple(map(as_vector, cards[order])),
            restart=restart,
        )

    def _cards(self, knobs: tuple[int, int], points: Array) -> Array:
        cards = np.tile(self.held, (len(points), 1))
        cards[:, knobs] = points
        return cards

    def _unseen(self, screen: Screen, knobs: tuple[int, int], points: Array) -> Array:
        if screen.id not in self._history.seen:
            return points
        return np.asarray(points[~self.repeats(screen.id, self._cards(knobs, points))])

    def repeats(self, screen: str, cards: Array) -> np.ndarray:
        seen = as_array(self._history.seen.get(screen, ())).reshape(-1, len(NAMES))
        return np.asarray(np.abs(cards[:, None] - seen).max(axis=2).min(axis=1, initial=SAME) < SAME)
