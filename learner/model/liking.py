"""From a posterior over ideals and weights to like and dislike, and back.

A design's merit is the sum over knobs of weight times `TOLERANCE` less the gap to the ideal. It is liked if that is
above 0, give or take `DOUBT`.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import ndtr

from learner.model.choice import WEIGHTS
from learner.model.posterior import Evidence, Posterior
from learner.model.space import LEVELS, NAMES, Array, gap

TOLERANCE = 0.3  # A design of chance is about 0.45 away, and one in five is nearer than this.
DELIVERY_TOLERANCE = 0.15  # One wrong knob in seven can sink delivered work, so a rejection need not mean more.
DOUBT = 0.5
WRONG_VERDICTS = 0.02


def like_chances(posterior: Posterior, cards: Array) -> Array:
    _, mean, variance = merit(posterior, cards)
    return np.asarray(ndtr(mean.sum(axis=0) / np.sqrt(DOUBT**2 + variance.sum(axis=0))))


def verdict_evidence(posterior: Posterior, card: Array, *, liked: bool, weight: float) -> Iterator[Evidence]:
    """What a verdict on a whole design says of each knob, given the belief about the others.

    So a rejection is blamed on the knobs that are least sure to have been right.
    """
    by_state, mean, variance = (part[:, 0] for part in merit(posterior, card[None], DELIVERY_TOLERANCE))
    for knob in np.flatnonzero(~np.isnan(card)).tolist():
        margin = (by_state[knob] + mean.sum() - mean[knob]) / np.sqrt(DOUBT**2 + variance.sum() - variance[knob])
        chance = WRONG_VERDICTS + (1 - 2 * WRONG_VERDICTS) * ndtr(margin if liked else -margin)
        yield Evidence((knob,), np.log(chance), weight)


def merit(posterior: Posterior, cards: Array, tolerance: float = TOLERANCE) -> tuple[Array, Array, Array]:
    """Each knob's part as [knob, card, state], with its mean and variance as [knob, card]. An unset knob has none."""
    gaps = np.array([gap(knob, cards[:, knob, None], LEVELS) for knob in range(len(NAMES))])
    belief = posterior.belief.reshape(len(NAMES), -1, 1)
    by_state = (np.nan_to_num(tolerance - gaps)[..., None] * WEIGHTS).reshape(len(NAMES), len(cards), belief.shape[1])
    mean = (by_state @ belief)[..., 0]
    return by_state, mean, (by_state**2 @ belief)[..., 0] - mean**2
