"""Priors as weights on a fixed sample of scores, each of which falls in one cell of the ordered knobs' levels."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri
from scipy.stats import qmc

from learner.model.prior import Prior
from learner.model.space import ORDERED, TOPS, Array

SHAPE = tuple(int(TOPS[knob]) + 1 for knob in ORDERED)
SAMPLES = 2**15  # Five to a cell.


def sample(prior: Prior) -> tuple[Array, NDArray[np.intp]]:
    """Scores, [sample, knob], and the levels that they stand for."""
    scores = prior.mean + _standard() @ np.linalg.cholesky(prior.covariance).T
    return scores, np.minimum(ndtr(scores) * SHAPE, np.subtract(SHAPE, 1)).astype(np.intp)


def moments(scores: Array, weights: Array) -> tuple[Array, Array]:
    """The weighted mean and covariance."""
    return np.average(scores, axis=0, weights=weights), np.cov(scores.T, aweights=weights, ddof=0)


@cache
def _standard() -> Array:
    """Quasi-random, so that a fit is repeatable and has next to no sampling noise."""
    return np.asarray(ndtri(qmc.Sobol(len(ORDERED), seed=0).random(SAMPLES).clip(1e-9, 1 - 1e-9)))
