"""A prior from an outside predictor: which stimuli to have scored, and what their scores say."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from core.errors import InputError
from learner.model.prior import Prior, default_prior
from learner.model.space import ORDERED, TOPS, TYPOGRAPHY, Array, as_array, as_vector
from learner.population.grid import moments, sample
from packs.knobs import Vector

FEWEST = 60  # There are 33 terms to fit.
# Log-odds of being someone's ideal, for each standard deviation of score. A predictor knows what is pretty on
# average and not how much people differ, so this is kept low enough for two picks to overturn it.
SHARPNESS = 1.0
_RIDGES = np.geomspace(0.1, 1e5, 25)


@dataclass(frozen=True)
class Stimulus:
    screen: str
    knobs: Vector


def stimuli_to_score(screens: Sequence[str], count: int, seed: int = 0) -> list[Stimulus]:
    """Each screen, and each level of each knob, about equally often and in random combination."""
    random = np.random.default_rng(seed)
    levels = np.column_stack([random.permutation(np.arange(count) % (top + 1)) for top in TOPS])
    return list(dict.fromkeys(Stimulus(screens[at % len(screens)], as_vector(row)) for at, row in enumerate(levels)))


def prior_from_scores(scored: Sequence[tuple[Stimulus, float]]) -> tuple[Prior, float]:
    """The default prior, tilted towards what scores well. Also the share of the scores' variance that knobs predict."""
    if len(scored) < FEWEST:
        raise InputError(f"A fit needs scores for at least {FEWEST} pictures, and there are {len(scored)}.")
    screens = np.unique([it.screen for it, _ in scored], return_inverse=True)[1]
    given = np.array([score for _, score in scored])
    scores = _within(screens, given[:, None] / (np.abs(given).max() or 1))[:, 0]
    if scores.std() < 1e-12:
        raise InputError("The scores do not differ between pictures of one screen, so they say nothing of the knobs.")
    levels = as_array(it.knobs for it, _ in scored).astype(np.intp)
    systems = np.eye(TOPS[TYPOGRAPHY] + 1)
    terms = np.hstack([systems[levels[:, TYPOGRAPHY]], _terms(levels[:, ORDERED])])
    slopes, explained = _ridge(_within(screens, terms), scores / scores.std(), len(scored) - int(screens.max()) - 1)
    by_system, by_term = np.split(SHARPNESS * slopes, [len(systems)])
    points, cells = sample(default_prior())
    mean, covariance = moments(points, softmax(_terms(cells) @ by_term))
    prior = Prior(
        name="scores", mean=mean.tolist(), covariance=covariance.tolist(), typography=softmax(by_system).tolist()
    )
    return prior, explained


def _terms(levels: NDArray[np.intp]) -> Array:
    """For the ordered knobs: each one's slope and bend, and the product of each pair."""
    centred = 2 * levels / TOPS[list(ORDERED)] - 1
    products = [centred[:, one] * centred[:, other] for one, other in combinations(range(len(ORDERED)), 2)]
    return np.column_stack([centred, centred**2, *products])


def _within(screens: NDArray[np.intp], values: Array) -> Array:
    """Less each screen's mean: that one screen is prettier than another says nothing of the knobs."""
    sums = np.zeros((screens.max() + 1, values.shape[1]))
    np.add.at(sums, screens, values)
    return np.asarray(values - (sums / np.bincount(screens)[:, None])[screens])


def _ridge(terms: Array, scores: Array, freedom: int) -> tuple[Array, float]:
    """The penalty is chosen by generalised cross-validation, so that scores which are noise move nothing."""
    left, sizes, right = np.linalg.svd(terms, full_matrices=False)
    along, kept = left.T @ scores, sizes**2 / (sizes**2 + _RIDGES[:, None])
    missed = scores @ scores - (kept * (2 - kept)) @ along**2
    errors = missed / (scores @ scores) / np.maximum(1 - kept.sum(axis=1) / freedom, 1e-6) ** 2
    slopes = right.T @ (along * sizes / (sizes**2 + _RIDGES[errors.argmin()]))
    return slopes, float(np.clip(1 - errors.min(), 0, 1))
