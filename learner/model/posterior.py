"""The posterior over a person's ideal level and weight on every knob.

All evidence, and the prior, is a product of terms on one or two knobs. That is a pairwise Markov field on seven
nodes, which belief propagation (Yedidia, Freeman and Weiss, 2003) solves in about a millisecond. Unlike a particle
filter it has no sampling noise and no history, so the posterior is a pure function of the evidence.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import NormalDist

import numpy as np

from learner.model.choice import WEIGHT_PRIOR, WEIGHTS
from learner.model.prior import Prior, score_of
from learner.model.space import EXISTS, LEVELS, NAMES, ORDERED, TOPS, TYPOGRAPHY, Array
from packs.limits import Limits

STATES = len(LEVELS) * len(WEIGHTS)
TOLERANCE, MAX_SWEEPS = 1e-4, 60
DAMPING = 0.25  # Contradictory answers around a loop of knobs would otherwise make the messages swing.
FLOOR = 0.002  # The least prior chance of a level, so that no prior is beyond the reach of answers.
OUTSIDE_LIMITS = 0.1  # The odds of an ideal past a limit, under a prior that trusts limits.


@dataclass(frozen=True)
class Evidence:
    """A log-likelihood over the states of one knob, [state], or of two, [state, state]."""

    knobs: tuple[int, ...]
    log_likelihood: Array
    weight: float = 1.0
    """How many answers this counts for."""


@dataclass(frozen=True)
class Posterior:
    limits: Limits
    aims: Array
    """[knob, level]: where the estimate should be for someone whose ideal is that level."""
    belief: Array
    """[knob, level, weight]"""
    _links: Array
    _cavities: Array

    @cached_property
    def values(self) -> Array:
        """[knob, level]: the best that the limits allow for someone whose ideal is that level."""
        return _allowed_values(self.limits)

    @cached_property
    def levels(self) -> Array:
        """[knob, level]: the chance that this is the ideal."""
        return np.asarray(self.belief.sum(axis=2))

    @cached_property
    def stakes(self) -> Array:
        """[knob, level]: chance times weight. Missing an ideal costs in proportion to this."""
        return np.asarray(self.belief @ WEIGHTS)

    @cached_property
    def mean(self) -> Array:
        """The posterior mean, with typography at its likeliest level. It can fall in a gap of the limits."""
        mean = (self.levels * self.values).sum(axis=1)
        mean[TYPOGRAPHY] = self.values[TYPOGRAPHY, self.levels[TYPOGRAPHY].round(6).argmax()]
        return np.asarray(mean)

    def joint(self, one: int, other: int) -> Array:
        """[state, state]: the belief about two knobs together."""
        joint = self._cavities[one, other][:, None] * self._links[one, other] * self._cavities[other, one]
        return np.asarray(joint / joint.sum())


def infer(prior: Prior, evidence: Iterable[Evidence], limits: Limits) -> Posterior:
    nodes, links = (table.copy() for table in _prior_field(prior))
    for item in evidence:
        term = item.weight * item.log_likelihood
        if len(item.knobs) == 1:
            nodes[item.knobs] += term
        else:
            links[item.knobs] += term
            links[item.knobs[::-1]] += term.T
    allowed = _allowed_values(limits)
    aims, odds = (_allowed_values(Limits()), OUTSIDE_LIMITS) if prior.trusts_limits else (allowed, 1)
    # A type system that is ruled out says nothing of which other one is liked.
    penalty = np.where(np.arange(len(NAMES)) == TYPOGRAPHY, -np.inf, np.log(odds))
    nodes += np.repeat(np.where(allowed != LEVELS, penalty[:, None], 0), len(WEIGHTS), axis=1)
    return Posterior(limits, aims, *_propagate(nodes, links))


def _propagate(log_nodes: Array, log_links: Array) -> tuple[Array, Array, Array]:
    nodes = np.exp(log_nodes - log_nodes.max(axis=1, keepdims=True))
    links = np.exp(np.maximum(log_links - log_links.max(axis=(2, 3), keepdims=True), -60))
    messages = np.full(links.shape[:3], 1 / STATES)  # [from, to, state of `to`]
    for _ in range(MAX_SWEEPS):
        belief = nodes * messages.prod(axis=0)
        belief /= belief.sum(axis=1, keepdims=True)
        cavities = belief[:, None] / messages.transpose(1, 0, 2)  # [knob, the neighbour left out, state]
        sent = (cavities[:, :, None] @ links)[:, :, 0]
        change = sent / sent.sum(axis=2, keepdims=True) - messages
        messages += (1 - DAMPING) * change
        if np.abs(change).max() < TOLERANCE:
            break
    return belief.reshape(len(NAMES), len(LEVELS), len(WEIGHTS)), links, cavities


def _allowed_values(limits: Limits) -> Array:
    values = np.tile(LEVELS, (len(NAMES), 1))
    for name in limits.must | limits.unacceptable:
        values[NAMES.index(name)] = [limits.nearest_level(name, level) for level in LEVELS]
    return values


@lru_cache(maxsize=32)
def _prior_field(prior: Prior) -> tuple[Array, Array]:
    """The prior as log terms on knobs and pairs: a Gaussian copula over the levels."""
    covariance = np.array(prior.covariance)
    spread = np.sqrt(covariance.diagonal())
    shares, scores = np.zeros(EXISTS.shape), np.zeros(EXISTS.shape)
    shares[TYPOGRAPHY] = prior.typography
    for knob, mean, sd, doubt in zip(ORDERED, prior.mean, spread, prior.doubt, strict=True):
        edges = np.array([NormalDist(mean, sd).cdf(score_of(knob, n - 0.5)) for n in range(TOPS[knob] + 2)])
        edges += doubt * (np.linspace(0, 1, len(edges)) - edges)
        middles = np.clip((edges[:-1] + edges[1:]) / 2, FLOOR, 1 - FLOOR)
        shares[knob, EXISTS[knob]] = np.diff(edges)
        scores[knob, EXISTS[knob]] = [NormalDist().inv_cdf(middle) for middle in middles]
    shares = np.maximum(shares, FLOOR)

    coupling = np.zeros((len(NAMES), len(NAMES)))
    # The ridge keeps a fitted, nearly singular correlation from forbidding any combination outright.
    correlation = 0.95 * covariance / np.outer(spread, spread) + 0.05 * np.eye(len(spread))
    coupling[np.ix_(ORDERED, ORDERED)] = -np.linalg.inv(correlation)
    own = (coupling.diagonal() + 1)[:, None] * scores**2 / 2
    np.fill_diagonal(coupling, 0)
    by_state = np.repeat(scores, len(WEIGHTS), axis=1)
    links = np.einsum("ij,is,jt->ijst", coupling, by_state, by_state)

    def nodes() -> Array:
        return np.reshape(np.where(EXISTS, own, -np.inf)[..., None] + np.log(WEIGHT_PRIOR), (len(NAMES), STATES))

    own += np.log(shares)
    for _ in range(12):  # Cutting scores into levels bends the marginals; proportional fitting puts them back.
        own += 0.5 * np.log(shares / np.maximum(_propagate(nodes(), links)[0].sum(axis=2), 1e-12)) * EXISTS
    return nodes(), links
