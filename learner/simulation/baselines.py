"""Simpler ways to choose the next question, to measure ours against."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from learner.history import History
from learner.inference.profile import best_level
from learner.log import Round
from learner.model.choice import CARDS, WEIGHT_PRIOR, WEIGHTS, with_wrong_clicks
from learner.model.posterior import Posterior
from learner.model.space import LEVELS, NAMES, TOPS, Array, as_vector, gap
from learner.simulation.clients import Client

MIDDLE = (TOPS // 2).astype(float)
"""The fixed pack."""
DRAWS = 3  # Of weights, for each of the 36,000 ideals.
PARTICLE_SHARPNESS = 8.0  # Softer than the model, for so few draws. From 4 to 14 the regret is the same.


def most_entropy_round(history: History, posterior: Posterior) -> Round:
    """The knob whose level is least known, at its four likeliest levels."""
    knob = int((posterior.levels * np.log(posterior.levels + 1e-12)).sum(axis=1).round(6).argmin())
    cards = np.tile(posterior.mean, (CARDS, 1))
    likeliest = LEVELS[np.argsort(-posterior.levels[knob], kind="stable")[:CARDS]]
    cards[:, knob] = likeliest if TOPS[knob] + 1 >= CARDS else np.linspace(0, TOPS[knob], CARDS)
    return Round(number=len(history.turns) + 1, screen="", vary=(NAMES[knob],), cards=tuple(map(as_vector, cards)))


def random_set_estimates(client: Client, rounds: int) -> Array:
    """[round, knob]: the estimate from no answer on, when each round shows four random vectors.

    These vary all seven knobs at once, which the pairwise posterior cannot hold, so particles stand in for it.
    """
    stakes = _particles()
    belief = np.full(stakes.shape[1], 1 / stakes.shape[1], dtype=np.float32)
    estimates = [MIDDLE]
    for _ in range(rounds):
        cards = client.random.integers(TOPS + 1, size=(CARDS, len(NAMES))).astype(float)
        away = np.hstack([gap(knob, levels[:, None], LEVELS) for knob, levels in enumerate(cards.T)])
        appeal = np.exp((-PARTICLE_SHARPNESS * (away - away.mean(axis=0))).astype(np.float32) @ stakes)
        belief *= with_wrong_clicks(appeal[client.click(client.ranking(cards))] / appeal.sum(axis=0))
        belief /= belief.sum()
        by_knob = (stakes @ belief).reshape(len(NAMES), len(LEVELS))
        estimates.append(np.array([best_level(knob, own) for knob, own in enumerate(by_knob)]))
    return np.array(estimates)


@cache
def _particles() -> NDArray[np.float32]:
    """[knob and level, particle]: the particle's weight on the knob at its ideal level, and zero at the others."""
    ideals = np.tile(np.indices(tuple(TOPS + 1)).reshape(len(NAMES), -1), DRAWS)
    weights = np.random.default_rng(0).choice(WEIGHTS, ideals.shape, p=WEIGHT_PRIOR)
    return np.asarray(np.concatenate((ideals[:, None] == LEVELS[:, None]) * weights[:, None]), dtype=np.float32)
