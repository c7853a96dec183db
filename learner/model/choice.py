"""How a person is taken to choose: mostly the card nearest their ideal, and sometimes a wrong click.

On each knob a person has an ideal level and a weight. The two together are that knob's *state*, numbered
`level * len(WEIGHTS) + weight`. Knobs that all cards share cancel, so a round speaks of at most two knobs' states.
"""

from collections.abc import Sequence
from itertools import permutations

import numpy as np
from numpy.typing import ArrayLike

from learner.model.space import LEVELS, Array, gap

CARDS = 4
WRONG_CLICKS = 0.15

# No interest, then three equally likely slices of a log-normal with sigma 0.5. A typical knob weighs 1.
WEIGHTS = np.array([0.0, 0.58, 1.0, 1.73])
WEIGHT_PRIOR = np.array([0.15, 0.85 / 3, 0.85 / 3, 0.85 / 3])

# Log-odds for a whole knob's range at weight 1. Higher suits exact choosers and lower suits noisy ones, but from 14
# to 24 the regret of either moves by under 0.01.
SHARPNESS = 18.0

BEST_WORST = tuple(permutations(range(CARDS), 2))
"""The outcomes of a best-worst round, as (best, worst)."""
_BEST, _WORST = (np.array(cards) for cards in zip(*BEST_WORST, strict=True))
_OTHERS = 1 - np.eye(CARDS, dtype=np.float32)


def appeal(knob: int, levels: ArrayLike) -> Array:
    """The odds that one knob lends a card at each of these levels, as [level, state]."""
    away = gap(knob, np.asarray(levels)[:, None], LEVELS)
    # Centring on half the range keeps products and their inverses inside float32.
    log_odds = SHARPNESS * (0.5 - np.minimum(away, 1))[..., None] * WEIGHTS
    return np.asarray(np.exp(log_odds, dtype=np.float32).reshape(len(away), -1))


def with_wrong_clicks(chance: Array, whole: Array | float = 1.0, cards: int = CARDS) -> Array:
    """The chance of a click on a card, from the chance that it was meant. Both are shares of `whole`."""
    stray = WRONG_CLICKS / (cards - 1)
    return chance * (1 - WRONG_CLICKS - stray) + whole * stray


def chances(appeals: Array, *, worst: bool = False) -> Array:
    """The chance of each outcome, [..., outcome, state], from the cards' appeal, [..., card, state].

    An outcome is a card or, with `worst`, an entry of `BEST_WORST`: the best, and then the worst of the rest.
    """
    best = with_wrong_clicks(appeals / appeals.sum(axis=-2, keepdims=True))
    if not worst:
        return best
    repulsion = 1 / appeals
    of_rest = repulsion[..., _WORST, :] / (_OTHERS @ repulsion)[..., _BEST, :]
    return best[..., _BEST, :] * with_wrong_clicks(of_rest, cards=CARDS - 1)


def pair_appeal(knobs: Sequence[int], points: Array) -> Array:
    """[point, state of the pair]"""
    first, second = (appeal(knob, levels) for knob, levels in zip(knobs, points.T, strict=True))
    return (first[:, :, None] * second[:, None, :]).reshape(len(points), -1)
