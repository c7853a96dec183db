"""Operators and end users of one product: where their tastes differ, and the pack that is fairest to both."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

import numpy as np
from pydantic import Field

from core.errors import InputError
from learner.inference.profile import Profile, best_level
from learner.log import Audience, Value
from learner.model.space import LEVELS, NAMES, Array, near
from packs.catalogue.nearest import distance
from packs.knobs import KNOBS, Vector
from packs.pack import Pack

AUDIENCES: tuple[Audience, ...] = get_args(Audience)
CLEAR = 0.7  # The chance at which two audiences are said to agree, or to differ.
SHORTLIST = 3

type Profiles = Mapping[Audience, Sequence[Profile]]


class KnobComparison(Value):
    estimates: dict[Audience, float]
    chance_apart: float = Field(description="That an operator and an end user are over one level, or a system, apart.")
    verdict: Literal["agree", "differ", "unclear", "no_preference"] = Field(
        description="`no_preference` if one of the audiences does not mind, so that the other can have its way."
    )


class Compromise(Value):
    id: str
    name: str
    position: Vector
    distances: dict[Audience, float] = Field(description="The mean over the audience, weighted by what each minds.")
    worse_served: Audience


class Comparison(Value):
    people: dict[Audience, int]
    knobs: dict[str, KnobComparison]
    recommended: Compromise | None = Field(
        description="The pack that is least bad for the worse-served audience. Null if none is within all the limits."
    )
    alternatives: tuple[Compromise, ...]


def compare(profiles: Profiles, packs: Sequence[Pack]) -> Comparison:
    """Each audience counts the same, however many people it has."""
    if missing := [audience for audience in AUDIENCES if not profiles.get(audience)]:
        raise InputError(
            f"None of these elicitations has both the audience {missing[0]} and an answer: add one that has.",
            field="elicitations",
        )
    fairest = sorted(
        (_compromise(pack, profiles) for pack in packs), key=lambda it: (sorted(it.distances.values())[::-1], it.id)
    )
    return Comparison(
        people={audience: len(profiles[audience]) for audience in AUDIENCES},
        knobs={name: _on_knob(name, profiles) for name in NAMES},
        recommended=next(iter(fairest), None),
        alternatives=fairest[1:SHORTLIST],
    )


def _compromise(pack: Pack, profiles: Profiles) -> Compromise:
    def away(profile: Profile) -> float:
        return min(distance(ideal.knobs, pack.position, ideal.weights) for ideal in profile.ideals)

    distances = {it: round(float(np.mean([away(profile) for profile in profiles[it]])), 4) for it in AUDIENCES}
    worse = max(AUDIENCES, key=distances.__getitem__)
    return Compromise(id=pack.id, name=pack.name, position=pack.position, distances=distances, worse_served=worse)


def _on_knob(name: str, profiles: Profiles) -> KnobComparison:
    knob, shares = NAMES.index(name), {it: _shares(name, profiles[it]) for it in AUDIENCES}
    operators, end_users = shares.values()
    apart = float(operators @ ~near(knob, LEVELS[:, None], LEVELS) @ end_users)
    unminded = any(all(profile.knobs[name].status == "no_preference" for profile in profiles[it]) for it in AUDIENCES)
    verdict = "differ" if apart >= CLEAR else "agree" if apart <= 1 - CLEAR else "unclear"
    return KnobComparison(
        estimates={
            it: profiles[it][0].knobs[name].estimate if len(profiles[it]) == 1 else best_level(knob, shares[it])
            for it in AUDIENCES
        },
        chance_apart=round(apart, 3),
        verdict="no_preference" if unminded else verdict,
    )


def _shares(name: str, profiles: Sequence[Profile]) -> Array:
    """The chance of each level over these people. Whoever minds the knob more counts for more."""
    knobs = [profile.knobs[name] for profile in profiles]
    shares = sum(knob.weight * np.array([knob.distribution[level] for level in KNOBS[name].levels]) for knob in knobs)
    padded = np.pad(shares, (0, len(LEVELS) - len(KNOBS[name].levels))) + 1e-12
    return np.asarray(padded / padded.sum())
