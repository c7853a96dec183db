"""What is reported of a person: for each knob an estimate, an interval and a status."""

from typing import Literal

import numpy as np
from pydantic import Field

from learner.log import Value
from learner.model.posterior import Posterior
from learner.model.space import LEVELS, NAMES, TOPS, TYPOGRAPHY, Array, near
from packs.knobs import DECIMALS, KNOBS, Vector

Status = Literal["resolved", "unresolved", "no_preference"]

CREDIBILITY = 0.9
SURE = 0.85  # The chance of being within one level at which a knob is resolved.
NO_INTEREST = 0.45  # Expected weight, where a typical knob weighs 1: below even a faint interest.
# At 1 the estimate is the median, which has the least regret but jumps from level to level. A little above, it
# is nearly as good and moves between two levels that are about equally likely.
LOSS_POWER = 1.2

_GRID = np.linspace(0, LEVELS[-1], 20 * int(LEVELS[-1]) + 1).round(DECIMALS)
_EDGES = np.append(LEVELS - 0.5, LEVELS[-1] + 0.5)


class KnobProfile(Value):
    estimate: float
    level: str = Field(description="The name of the level nearest to the estimate.")
    interval: tuple[float, float] = Field(
        description="A 90% credible interval. For typography, the first and last of the plausible systems."
    )
    status: Status
    weight: float = Field(description="How much the knob matters to the person. A typical knob weighs 1.")
    distribution: dict[str, float] = Field(description="The chance that each level, or type system, is the ideal.")


class LikedRegion(Value):
    knobs: Vector = Field(description="The estimate of the best design in the region.")
    weights: dict[str, float]
    share: float = Field(description="Of all the designs that the person likes.")


class Profile(Value):
    knobs: dict[str, KnobProfile]
    regions: tuple[LikedRegion, ...] = Field(
        (), description="From ratings: each separate liked region, largest first. `knobs` describes the first."
    )

    @property
    def ideals(self) -> tuple[LikedRegion, ...]:
        """The regions, or for a profile without any, the estimate as the only one."""
        return self.regions or (LikedRegion(knobs=self.vector, weights=self.weights, share=1),)

    @property
    def vector(self) -> Vector:
        return Vector.of({name: knob.estimate for name, knob in self.knobs.items()})

    @property
    def weights(self) -> dict[str, float]:
        return {name: knob.weight for name, knob in self.knobs.items()}


def profile_of(posterior: Posterior) -> Profile:
    knobs = {}
    for knob, name in enumerate(NAMES):
        estimate = estimate_of(posterior, knob)
        low, high = interval_of(posterior, knob)
        shares = np.bincount(posterior.values[knob].round().astype(int), posterior.levels[knob], len(LEVELS))
        knobs[name] = KnobProfile(
            estimate=estimate,
            level=KNOBS[name].levels[round(estimate)],
            interval=(min(low, estimate), max(high, estimate)),
            status=status_of(posterior, knob),
            weight=round(float(posterior.stakes[knob].sum()), DECIMALS),
            distribution=dict(zip(KNOBS[name].levels, shares.round(4).tolist(), strict=False)),
        )
    return Profile(knobs=knobs)


def estimate_of(posterior: Posterior, knob: int) -> float:
    return posterior.limits.nearest_level(NAMES[knob], best_level(knob, posterior.stakes[knob], posterior.aims[knob]))


def best_level(knob: int, stakes: Array, aims: Array = LEVELS) -> float:
    """The level with the least expected loss. A miss counts by how much the person would mind it."""
    if knob == TYPOGRAPHY:
        return float(LEVELS[stakes.round(6).argmax()])
    return float(_GRID[(np.abs(_GRID[:, None] - aims) ** LOSS_POWER @ stakes).argmin()])


def interval_of(posterior: Posterior, knob: int) -> tuple[float, float]:
    if knob == TYPOGRAPHY:
        systems = plausible(posterior.levels[knob])
        return float(systems.min()), float(systems.max())
    # A level stands for the ideals within half a level of it.
    tail = (1 - CREDIBILITY) / 2
    ends = np.interp([tail, 1 - tail], np.append(0, posterior.levels[knob].cumsum()), _EDGES).clip(0, int(TOPS[knob]))
    low, high = (posterior.limits.nearest_level(NAMES[knob], end) for end in ends.round(DECIMALS).tolist())
    return low, high


def plausible(shares: Array) -> Array:
    """The likeliest levels, as many as bring their chance nearest to `CREDIBILITY`."""
    order = np.argsort(-shares.round(6), kind="stable")
    return LEVELS[order[: np.abs(shares[order].cumsum() - CREDIBILITY).argmin() + 1]]


def status_of(posterior: Posterior, knob: int) -> Status:
    stakes = posterior.stakes[knob]
    if stakes.sum() < NO_INTEREST:
        return "no_preference"
    within = stakes @ near(knob, posterior.values[knob], estimate_of(posterior, knob)) / stakes.sum()
    # The middle of three levels is within one of them all, so that alone would resolve density before any answer.
    narrowed = TOPS[knob] > 2 or interval_of(posterior, knob) != (0, int(TOPS[knob]))
    return "resolved" if within >= SURE and narrowed else "unresolved"
