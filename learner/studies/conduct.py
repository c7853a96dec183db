"""How elicitations went, whatever was being studied."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

import numpy as np

from learner.inference.evidence import NONE_RUN
from learner.log import Shown
from learner.model.choice import CARDS
from learner.model.space import Array
from learner.next_round.picking import MAX_ROUNDS
from learner.studies.measures import Measure, Panel, jackknife, mean, median, share
from learner.studies.people import Person, Sitting, results_of
from packs.catalogue.nearest import nearest
from packs.pack import Pack

TOP_PACKS = 5


def conduct(people: Sequence[Person], packs: Sequence[Pack]) -> list[Panel]:
    """Rounds, answers and positions are those of 4-ups, in every sitting."""
    sittings = [it for person in people for it in person.sittings if it.history.setup.format != "rating"]
    answering = [it for it in sittings if it.rounds]
    landed = [pack for sitting in results_of(people) if (pack := pack_of(sitting, packs))]
    return [
        Panel(title="Drop-off: left at this round", unit="share", measures=_drop_off(sittings), by_round=True),
        Panel(title="Median seconds on a round", measures=_times(sittings), by_round=True),
        Panel(title="“None”, and repeated stimuli", unit="share", measures=[*_nones(answering), _repeats(people)]),
        Panel(title="Position of the picked card", unit="share", measures=_positions(answering), bar=1 / CARDS),
        Panel(title="Landing on the same pack", unit="share", measures=_landings(landed)),
    ]


def pack_of(sitting: Sitting, packs: Sequence[Pack]) -> str | None:
    if sitting.recommended:
        return sitting.recommended
    matches = nearest(packs, sitting.profile.vector, sitting.profile.weights, sitting.history.limits, count=1).matches
    return matches[0].id if matches else None


def _drop_off(sittings: Sequence[Sitting]) -> list[Measure]:
    """Of those who were shown a round, the share who walked away or said "done" there."""
    measures = []
    for number in range(1, MAX_ROUNDS + 1):
        went_on = sum(it.rounds >= number for it in sittings)
        left = sum(it.rounds == number - 1 and not (it.completed or it.active) for it in sittings)
        if went_on + left:
            measures.append(share(str(number), [True] * left + [False] * went_on))
    return measures


def _times(sittings: Sequence[Sitting]) -> list[Measure]:
    seconds = [[turn.seconds for turn in it.history.answered] for it in sittings]
    rounds = range(max(map(len, seconds), default=0))
    return [median(str(at + 1), (own[at] for own in seconds if at < len(own))) for at in rounds]


def _nones(sittings: Sequence[Sitting]) -> list[Measure]:
    said = [[turn.answer.pick == "none" for turn in it.history.answered] for it in sittings]
    longest = [max((len(list(run)) for none, run in groupby(own) if none), default=0) for own in said]
    return [
        mean("Answers that are “none”", map(fmean, said)).within(0, 1),
        *(share(f"Sittings with a run of {run}", (it >= run for it in longest)) for run in range(1, NONE_RUN + 1)),
    ]


def _repeats(people: Sequence[Person]) -> Measure:
    """A round that undo brings back is the same round, and no repeat."""

    def repeated(person: Person) -> bool:
        events = ((it.history.id, event) for it in person.sittings for event in it.history.events)
        rounds = {(id, event.round) for id, event in events if isinstance(event, Shown)}
        cards = [(round.screen, card) for _, round in rounds for card in round.cards]
        return len(set(cards)) < len(cards)

    return share("People shown a stimulus twice", map(repeated, people))


def _positions(sittings: Sequence[Sitting]) -> list[Measure]:
    picks = [[turn.answer.pick for turn in it.history.answered if turn.answer.pick != "none"] for it in sittings]
    return [
        mean(f"Card {position + 1}", (own.count(position) / len(own) for own in picks if own)).within(0, 1)
        for position in range(CARDS)
    ]


def _landings(packs: Sequence[str]) -> list[Measure]:
    def same(rows: Array) -> float:
        counts = np.unique(rows, return_counts=True)[1]
        return float(counts @ (counts - 1) / (len(rows) * (len(rows) - 1)))

    pairs = jackknife("Two people share a pack", same, np.unique(packs, return_inverse=True)[1].astype(float))
    commonest = Counter(packs).most_common(TOP_PACKS)
    return [pairs.within(0, 1), *(share(pack, (it == pack for it in packs)) for pack, _ in commonest)]
