"""One person in several contexts: a shared profile, and an offset from it for each context that is alike."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from scipy.special import expit, logit

from learner.history import History
from learner.model.choice import WEIGHT_PRIOR, WEIGHTS
from learner.model.posterior import Evidence, infer
from learner.model.prior import Prior
from learner.model.space import EXISTS, LEVELS, NAMES, TYPOGRAPHY, Array
from packs.limits import Limits

ALIKE = 0.8  # The chance, before any answer, that another context shares the profile at all.
OTHERS = 4  # How many other contexts are drawn on, latest first. Each costs a fit.
DRIFT = np.array([2.0 if name == "density" else 1.0 for name in NAMES])
"""How much each knob varies between contexts. A console and a portal differ in density above all."""
OFFSET_LEVELS = 0.4  # The spread of a context's ideal around the shared one, at a drift of 1.
DEPARTS = 0.05  # The chance that a context goes its own way on one knob, or on how much that knob matters.

type Sittings = tuple[History, ...]


def by_context(history: History) -> tuple[Sittings, list[Sittings]]:
    """The elicitations in this one's context, and those in each other one, latest context first.

    One that names no context stands alone, so that a retest is not told the earlier result. One that is finished takes
    the others as they were then, so that its result does not move with them.
    """
    if history.setup.context is None:
        return (history,), []
    groups: dict[str, Sittings] = {}
    earlier = [it.until(history.now) for it in history.earlier] if history.stop else history.earlier
    for sitting in (history, *reversed(earlier)):
        name = (sitting.setup.context or "").casefold()
        groups[name] = (sitting, *groups.get(name, ()))
    own, *others = groups.values()
    return own, others[:OTHERS]


def borrowed(prior: Prior, own: Sequence[Evidence], others: Iterable[Sequence[Evidence]]) -> list[Evidence]:
    """What the other contexts say of this one. Each counts by the chance that it is alike, given `own`."""
    said = [_of_shared(prior, other) ** chance_alike(prior, own, other) for other in others if other]
    terms = np.log(_through_offset(np.prod(said, axis=0))) if said else ()
    return [Evidence((knob,), term) for knob, term in enumerate(terms)]


def chance_alike(prior: Prior, own: Sequence[Evidence], other: Sequence[Evidence]) -> float:
    """That two contexts are offsets from one profile, and not unrelated."""
    expected = _through_offset(_of_shared(prior, other))
    with_own, without = ((_beliefs(prior, evidence) * expected).sum(axis=1) for evidence in (own, ()))
    return float(expit(logit(ALIKE) + np.log(with_own / without).sum()))


def _of_shared(prior: Prior, evidence: Sequence[Evidence]) -> Array:
    """[knob, state]: how likely one context's evidence is under each shared profile."""
    before = _beliefs(prior, ())
    return _through_offset(np.divide(_beliefs(prior, evidence), before, np.zeros_like(before), where=before > 0))


def _beliefs(prior: Prior, evidence: Sequence[Evidence]) -> Array:
    return infer(prior, evidence, Limits()).belief.reshape(len(NAMES), -1)


def _through_offset(likelihood: Array) -> Array:
    return np.asarray((_offsets() @ likelihood[..., None])[..., 0])


@cache
def _offsets() -> Array:
    """[knob, shared state, state in a context]"""
    near = np.exp(-(((LEVELS[:, None] - LEVELS) / (OFFSET_LEVELS * DRIFT[:, None, None])) ** 2) / 2)
    near[TYPOGRAPHY] = np.eye(len(LEVELS))
    near *= EXISTS[:, None]
    anywhere = (EXISTS / EXISTS.sum(axis=1, keepdims=True))[:, None]
    levels = (1 - DEPARTS) * near / near.sum(axis=2, keepdims=True) + DEPARTS * anywhere
    weights = (1 - DEPARTS) * np.eye(len(WEIGHTS)) + DEPARTS * WEIGHT_PRIOR
    return np.array([np.kron(knob, weights) for knob in levels])
