"""Is the nearest pack the one that people want? They choose among their three nearest, unlabelled."""

from collections.abc import Sequence
from itertools import cycle, islice
from statistics import fmean

import numpy as np

from learner.log import Question
from learner.model.space import NAMES, Array, as_array, gaps
from learner.studies.design import Analysis, Debrief, Design
from learner.studies.measures import Panel, mean
from learner.studies.people import Person, Sitting, results_of
from learner.studies.study import Study

RANKS = ("nearest", "second", "third")
CHANCE = 1 / len(RANKS)
SCREENS = 3


def questions(debrief: Debrief) -> list[Question]:
    """All three are drawn in one brand colour: the distance knows no hue, so hue must not decide."""
    if len(debrief.matches) < len(RANKS):
        return []
    packs = [(rank, match.position) for rank, match in zip(RANKS, debrief.matches, strict=True)]
    return [
        Question(topic="neighbours", prompt="Which of these do you like best?", cards=debrief.cards(screen, *packs))
        for screen in islice(cycle(debrief.screens()), SCREENS)
    ]


def analyse(people: Sequence[Person], study: Study) -> Analysis:
    sittings = [it for it in results_of(people) if it.replies]
    chosen = [
        mean(rank, (fmean(reply.role == rank for reply in it.replies) for it in sittings)).within(0, 1)
        for rank in RANKS
    ]
    first, *others = chosen
    pulls = np.reshape([_pull(it) for it in sittings], (-1, len(NAMES)))
    passed = first.low > CHANCE and all(it.estimate < first.estimate for it in others)
    if passed:
        reading = "People choose the pack that the distance puts first."
    elif first.high < CHANCE or any(it.low > CHANCE for it in others):
        reading = "People favour a neighbour: the distance is weighted wrongly."
    else:
        reading = "People choose at chance: the catalogue is too dense."
    by_knob = [mean(name, pull) for name, pull in zip(NAMES, pulls.T, strict=True)]
    return Analysis(
        [
            Panel(title="Pack chosen", unit="share", measures=chosen, bar=CHANCE),
            Panel(title="Closeness gained over the nearest pack: above 0 needs more weight", measures=by_knob, bar=0),
        ],
        passed,
        reading,
        len(sittings),
    )


def _pull(sitting: Sitting) -> Array:
    """By knob, how much closer to the person's estimate their choices are than their nearest pack is."""
    packs = {card.role: card.knobs for card in sitting.replies[0].question.cards}
    first, *chosen = as_array(packs[role] for role in (RANKS[0], *(reply.role for reply in sitting.replies)))
    estimate = as_array([sitting.profile.vector])[0]
    return np.asarray(gaps(first, estimate) - gaps(chosen, estimate).mean(axis=0))


DESIGN = Design(
    "Passes if the nearest of three packs is chosen most, and clearly more than a third of the time.",
    80,
    analyse,
    questions,
)
