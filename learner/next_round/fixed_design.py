"""The fixed, balanced design of the control arm. No answer changes it."""

from functools import cache
from itertools import permutations

import numpy as np

from learner.model.choice import CARDS
from learner.model.space import Array
from learner.next_round.card_search import Palette, nearest_points
from learner.next_round.placement import Placement

_PAIRINGS = [order for order in permutations(range(CARDS)) if order not in ((0, 1, 2, 3), (3, 2, 1, 0))]


def fixed_question(placement: Placement) -> tuple[Palette, Array] | None:
    """Each knob is varied equally often, beside a new partner each time, and takes its levels in rotation."""
    schedule = _schedule(tuple(placement.askable))
    for skipped in range(len(schedule)):
        at = placement.number - 1 + skipped
        knobs = schedule[at % len(schedule)]
        if palette := placement.palette(knobs) or placement.palette(knobs[:1]):
            columns = []
            for knob in palette.knobs:
                levels = placement.levels(knob)
                turn = sum(knob in schedule[before % len(schedule)] for before in range(at))
                columns.append(np.sort(levels[(CARDS * turn + np.arange(CARDS)) % len(levels)]))
            pairing = list(_PAIRINGS[7 * (at + 1) % len(_PAIRINGS)])
            wanted = np.column_stack([columns[0], columns[1][pairing]])
            return palette, palette.points[nearest_points(palette, wanted)]
    return None


@cache
def _schedule(knobs: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Every pair once. The next is always the one whose knobs have been varied least, and longest ago."""
    left = [pair for pair in permutations(knobs, 2) if pair[0] < pair[1]]
    order: list[tuple[int, ...]] = []
    while left:
        uses = {knob: sum(knob in pair for pair in order) for knob in knobs}
        recent = set(order[-1]) if order else set()
        order.append(min(left, key=lambda pair: (sum(uses[knob] for knob in pair), len(recent & set(pair)))))
        left = [pair for pair in left if pair != order[-1]]
    return order or [(knob,) for knob in knobs]
