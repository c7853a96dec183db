"""A study run on a simulated population, by the same steps as with people."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache

import numpy as np
from scipy.special import bdtrc

from learner import session
from learner.history import History
from learner.log import Answer, Answered, Event, Format, Log, Setup
from learner.model.prior import Prior
from learner.simulation.studies.populations import Population, Tastes
from learner.simulation.trial import SCREENS
from learner.studies import enrolment
from learner.studies.designs import DESIGNS, size
from learner.studies.measures import Measure, Panel, share
from learner.studies.people import Person, people_of, sitting_of
from learner.studies.questionnaire import Questionnaire, reply
from learner.studies.study import Kind, Study
from packs.pack import Pack

BEGINNING = datetime(2020, 1, 1, tzinfo=UTC)
THOUGHT = 15  # Mean seconds over a round.
POWER_CLIENTS = 60


def rehearse(kind: Kind, population: Population, packs: Sequence[Pack], seed: int = 0) -> tuple[Study, list[Person]]:
    """With the study's planned number of people."""
    name = f"{kind}: simulated, {population.name}"
    study = Study(id=kind, kind=kind, name=name, setup=Setup(screens=SCREENS, seed=seed), simulated=True)
    study = enrolment.planned(study, packs)
    return study, [_take_part(study, population, number, packs) for number in range(DESIGNS[kind].people)]


def play(setup: Setup, tastes: Tastes, seed: Sequence[int], wave: int = 0) -> History:
    """One client's elicitation, until it stops or they leave. `seed` says which client."""
    # What cannot apply is taken out, so that more populations share an elicitation.
    quits = tastes.quits_best_worst * (setup.format == "best_worst")
    tastes = replace(tastes, drift=tastes.drift * bool(wave), quits_best_worst=quits)
    events = _events(setup.format, setup.adaptive, setup.prior, setup.seed, tastes, tuple(seed), wave)
    return History.new(setup, "-".join(map(str, (*seed, wave)))).after(*events)


@cache
def size_power(clients: int = POWER_CLIENTS) -> tuple[Panel, Panel]:
    """What the size study would find if people were like simulated clients, at each error rate."""
    people, wide, fails = DESIGNS["size"].people, [], []
    for error in size.ERRORS:
        runs = (play(Setup(screens=SCREENS, seed=it), Tastes(error=error), [0, it]) for it in range(clients))
        found = share(f"wrong clicks {error:.0%}", (bool(size.wide_knobs(sitting_of(it.log, it.now))) for it in runs))
        estimate, low, high = bdtrc(int(size.MOST_WIDE * people), people, [found.estimate, found.low, found.high])
        wide.append(found)
        fails.append(Measure(label=found.label, people=clients, estimate=estimate, low=low, high=high))
    return (
        Panel(title="Simulated clients with a wide knob", unit="share", measures=wide, bar=size.MOST_WIDE),
        Panel(title=f"Simulated power: the chance of a fail with {people} such clients", unit="share", measures=fails),
    )


def _take_part(study: Study, population: Population, number: int, packs: Sequence[Pack]) -> Person:
    seed, logs, person = [study.setup.seed, number], [], None
    for wave in range(2 if study.kind == "stability" else 1):
        setup = enrolment.setup_for(study, str(number + 1), number, person)
        history = enrolment.debriefed(play(setup, population.tastes, seed, wave), packs)
        client = replace(population.tastes.client(seed, wave), random=np.random.default_rng([*seed, wave, 3]))
        while question := (sheet := Questionnaire.of(history)).open:
            history = reply(history, sheet.open_id, population.reply(client, question))
        at, events = BEGINNING + timedelta(days=wave * (study.retest_days + 1)), []
        for event in history.events:
            at += timedelta(seconds=client.random.gamma(4, THOUGHT / 4) * isinstance(event, Answered))
            events.append(event.model_copy(update={"at": at}))
        logs.append(Log(id=history.id, setup=setup, events=events))
        (person,) = people_of(logs, datetime.now(UTC))
    assert person
    return person


@lru_cache(maxsize=1024)
def _events(
    format: Format, adaptive: bool, prior: Prior, order: int, tastes: Tastes, seed: tuple[int, ...], wave: int
) -> tuple[Event, ...]:
    """Most studies differ only in what they ask afterwards, so they share their elicitations."""
    client, worst = tastes.client(list(seed), wave), format == "best_worst"
    setup = Setup(format=format, adaptive=adaptive, prior=prior, seed=order, screens=SCREENS)
    history = session.advance(History.new(setup))
    while history.round and client.random.random() >= tastes.quits_best_worst:
        none = client.random.random() < tastes.nones
        answer = Answer(pick="none") if none else client.answer(history.round, worst=worst)
        history = session.answer(history, history.round.number, answer)
    return history.events
