"""A population's mean and correlation, by empirical Bayes.

There are two levels of shrinkage. Each person is drawn towards the population, by as much as their answers leave
open. The population is drawn towards a starting prior, which counts as `START_WEIGHT` people.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from learner.history import History
from learner.inference.belief import posterior_of
from learner.log import Log
from learner.model.prior import Prior, flat_prior
from learner.model.space import ORDERED, TYPOGRAPHY, Array
from learner.population.grid import SHAPE, moments, sample
from packs.limits import Limits

START_WEIGHT = 12  # About twice the number of knobs, so that a few people cannot make a correlation.
FEWEST_ANSWERS = 3
MAX_STEPS, TOLERANCE = 100, 2e-3


def likelihoods(logs: Iterable[Log]) -> list[Array]:
    """For each person, [knob, level]: how well each ideal explains their answers.

    The prior that they started from is left out, or each fit would count the one before it again. A respondent
    counts once in each context, by their latest elicitation.
    """
    latest: dict[object, Array] = {}
    flat = flat_prior()
    for log in logs:
        history, setup = History.of(log), log.setup
        if len(history.answered) >= FEWEST_ANSWERS:
            bare = replace(history, setup=setup.model_copy(update={"prior": flat}), limits=Limits())
            person = (setup.respondent, (setup.context or "").casefold()) if setup.respondent else log.id
            latest[person] = posterior_of(bare).levels
    return list(latest.values())


def fit(people: Sequence[Array], start: Prior, name: str) -> Prior:
    """By expectation-maximisation, under a normal-inverse-Wishart and a Dirichlet prior centred on `start`."""
    prior = start.model_copy(update={"name": name})
    if not people:
        return prior
    said = np.array(people)
    halves = _over_cells(said, ORDERED[:3], SHAPE[:3]), _over_cells(said, ORDERED[3:], SHAPE[3:])
    trust = len(people) / (len(people) + START_WEIGHT)
    for _ in range(MAX_STEPS):
        mean, covariance = _expected(prior, *halves)
        shift = mean - start.mean
        systems = said[:, TYPOGRAPHY] * prior.typography
        systems /= systems.sum(axis=1, keepdims=True)
        before, prior = (
            prior,
            Prior(
                name=name,
                mean=(start.mean + trust * shift).tolist(),
                covariance=(
                    trust * covariance + (1 - trust) * (start.covariance + trust * np.outer(shift, shift))
                ).tolist(),
                typography=(trust * systems.mean(axis=0) + (1 - trust) * np.array(start.typography)).tolist(),
            ),
        )
        if np.abs(_flat(prior) - _flat(before)).max() < TOLERANCE:
            break
    return prior


def _over_cells(said: Array, knobs: Sequence[int], shape: Sequence[int]) -> Array:
    """[person, cell of three knobs]. Two such halves stand for all 6,000 cells, in 160 numbers a person."""
    levels = (said[:, knob, :count] for knob, count in zip(knobs, shape, strict=True))
    return np.asarray(np.einsum("pa,pb,pc->pabc", *levels).reshape(len(said), -1))


def _expected(prior: Prior, first: Array, second: Array) -> tuple[Array, Array]:
    """The mean and covariance of all people's posteriors together."""
    scores, levels = sample(prior)
    cells = np.ravel_multi_index(tuple(levels.T), SHAPE)
    before = np.bincount(cells, minlength=np.prod(SHAPE)).reshape(first.shape[1], -1)
    evidence = ((first @ before) * second).sum(axis=1, keepdims=True)
    return moments(scores, (first.T @ (second / evidence)).ravel()[cells])


def _flat(prior: Prior) -> Array:
    return np.concatenate([prior.mean, np.ravel(prior.covariance), prior.typography])
