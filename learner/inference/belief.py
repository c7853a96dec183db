"""All that a person has said, in any format and context, as one posterior over their ideals and weights."""

from collections.abc import Sequence
from datetime import datetime

from learner.contexts import Sittings, borrowed, by_context, chance_alike
from learner.history import History
from learner.inference.evidence import evidence_of
from learner.model.ageing import DELIVERY_WEIGHT, weight_at
from learner.model.liking import verdict_evidence
from learner.model.posterior import Evidence, Posterior, infer
from learner.model.prior import Prior
from learner.model.space import as_array
from learner.rating.cards import Rated, rated_in
from learner.rating.regions import evidence_from
from packs.limits import Limits


def posterior_of(history: History, rated: Sequence[Evidence] | None = None) -> Posterior:
    """`rated` stands for the ratings of every context, where the caller has read them already."""
    prior, now = history.setup.prior, history.now

    def said(sittings: Sittings) -> list[Evidence]:
        return [*_picked(sittings, prior, now), *(evidence_from(rated_in(sittings, now)) if rated is None else ())]

    own, others = by_context(history)
    evidence = [*said(own), *(rated or ())]
    return infer(prior, [*evidence, *borrowed(prior, evidence, map(said, others))], history.limits)


def rated_by_context(history: History) -> list[tuple[Rated, ...]]:
    """The ratings in this context, and then those in each other one that the picks made here do not contradict."""
    prior, (own, others) = history.setup.prior, by_context(history)
    here, *elsewhere = (rated_in(sittings, history.now) for sittings in (own, *others))
    picked = _picked(own, prior, history.now)
    return [here, *(it for it in elsewhere if not picked or chance_alike(prior, picked, evidence_from(it)) > 0.5)]


def _picked(sittings: Sittings, prior: Prior, now: datetime) -> list[Evidence]:
    """The answers to 4-ups, and the verdicts on the work that they led to."""
    fourups = [sitting for sitting in sittings if sitting.setup.format != "rating"]
    evidence = [item for sitting in fourups for item in evidence_of(sitting, now)]
    for verdict in (verdict for sitting in fourups for verdict in sitting.verdicts):
        weight, (card,) = weight_at(verdict.at, now), as_array([verdict.knobs])
        # A click at a time. Taken at once, a surprising rejection would be blamed in full on every knob.
        for _ in range(DELIVERY_WEIGHT):
            evidence += verdict_evidence(infer(prior, evidence, Limits()), card, liked=verdict.approved, weight=weight)
    return evidence
