"""What each answer to a 4-up says about the person."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

import numpy as np

from learner.history import History, Turn
from learner.log import Answer, Round
from learner.model.ageing import weight_at
from learner.model.choice import BEST_WORST, WEIGHTS, chances, pair_appeal
from learner.model.posterior import Evidence, Posterior
from learner.model.space import LEVELS, NAMES, TYPOGRAPHY, Array, as_array, gap, gaps

NONE_RUN = 3
# "None" is at most about 1.5 times as likely from someone whose ideal is on no card: a pick can be 17 times.
NONE_STRENGTH = 0.35
NONE_HELD_SHARE = 0.5  # A held knob may be what is disliked, but the person was not looking at it.
RESTART_KEEPS = 0.25  # Of the weight of the answers that led into the rejected region.
RESTART_PULL = 2.5  # Log-odds for the distant region, over a knob's whole range. One pick can undo it.


def evidence_of(history: History, now: datetime) -> list[Evidence]:
    evidence: list[Evidence] = []
    turns = history.answered
    for count, turn in enumerate(turns, 1):
        evidence += [replace(item, weight=weight_at(turn.at, now)) for item in said_by(turn.round, turn.answer)]
        if restart_region(history, turns[:count]) is not None:
            evidence = [replace(item, weight=item.weight * RESTART_KEEPS) for item in evidence]
    return evidence


@lru_cache(maxsize=1024)
def said_by(round: Round, answer: Answer) -> tuple[Evidence, ...]:
    if not isinstance(answer.pick, int):
        return tuple(_against(round))
    knobs, outcomes = outcomes_of(round, worst=answer.worst is not None)
    outcome = answer.pick if answer.worst is None else BEST_WORST.index((answer.pick, answer.worst))
    return (Evidence(knobs, np.log(outcomes[outcome])),)


def outcomes_of(round: Round, *, worst: bool) -> tuple[tuple[int, int], Array]:
    """Two knobs that include the varied ones, and the chance of each outcome as [outcome, state, state]."""
    first, second, *_ = dict.fromkeys([*map(NAMES.index, round.vary), 0, 1])
    outcomes = chances(pair_appeal((first, second), as_array(round.cards)[:, [first, second]]), worst=worst)
    return (first, second), outcomes.reshape(len(outcomes), len(LEVELS) * len(WEIGHTS), -1)


def restart_region(history: History, turns: Sequence[Turn]) -> Array | None:
    """Where to start again, if these turns end in a full run of "none": the allowed vector farthest from the run."""
    run = next((count for count, turn in enumerate(reversed(turns)) if turn.answer.pick != "none"), len(turns))
    if not run or run % NONE_RUN:
        return None
    rejected = as_array(card for turn in turns[-NONE_RUN:] for card in turn.round.cards)
    random = np.random.default_rng([history.setup.seed, len(turns), NONE_RUN])
    region = []
    for knob, name in enumerate(NAMES):
        levels = random.permutation(history.limits.levels(name) or history.limits.levels(name, 0.01))
        region.append(levels[gap(knob, levels[:, None], rejected[:, knob]).mean(axis=1).round(2).argmax()])
    return np.array(region)


def held_levels(history: History, posterior: Posterior) -> Array:
    """The posterior mean, drawn toward the region of the latest restart.

    That region is a guess and not something the person said, so it moves the cards and never the profile.
    """
    turns = history.answered
    for count in range(len(turns), 0, -1):
        if (region := restart_region(history, turns[:count])) is not None:
            away = gaps(LEVELS[:, None], region).T
            away[TYPOGRAPHY] /= 2
            belief = posterior.belief * np.exp(-RESTART_PULL * away)[..., None]
            return replace(posterior, belief=belief / belief.sum(axis=(1, 2), keepdims=True)).mean
    return posterior.mean


def _against(round: Round) -> Iterator[Evidence]:
    cards = as_array(round.cards)
    for knob, name in enumerate(NAMES):
        closeness = np.exp(-4 * gap(knob, cards[:, knob, None], LEVELS).min(axis=0))
        strength = NONE_STRENGTH * (1 if name in round.vary else NONE_HELD_SHARE)
        # Centred, so that "none" says where the ideal is not, and nothing about whether the knob matters.
        yield Evidence((knob,), -strength * np.outer(closeness - closeness.mean(), WEIGHTS > 0).ravel())
