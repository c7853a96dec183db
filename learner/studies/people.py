"""Stored elicitations as the people whom an analysis counts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from itertools import takewhile

from learner.history import History
from learner.inference.profile import Profile
from learner.log import Judged, Log, Reopened, Replied
from learner.next_round.picking import MIN_ROUNDS
from learner.session import method_of
from learner.studies.questionnaire import Questionnaire, Reply

IDLE = timedelta(hours=1)  # Whoever has been silent for longer has left.


@dataclass(frozen=True)
class Sitting:
    """One elicitation, up to its result: a later top-up or verdict on delivered work is no part of a study."""

    history: History
    replies: tuple[Reply, ...]
    active: bool
    """The person may still be answering, so they have not dropped out."""
    recommended: str | None = None
    """The pack that the person's result page puts first, where a result is stored."""

    @property
    def completed(self) -> bool:
        """It stopped by itself. Ratings never do, so there "done" counts."""
        stop = self.history.stop
        return bool(stop) and (stop != "done" or self.history.setup.format == "rating")

    @property
    def rounds(self) -> int:
        return len(self.history.answered)

    @property
    def seconds(self) -> float:
        return sum(turn.seconds for turn in self.history.answered)

    @property
    def started(self) -> datetime:
        return self.history.events[0].at

    @cached_property
    def profile(self) -> Profile:
        return method_of(self.history).profile()

    def profile_at(self, rounds: int) -> Profile:
        return method_of(replace(self.history, turns=self.history.turns[:rounds])).profile()

    def on(self, topic: str) -> list[Reply]:
        return [reply for reply in self.replies if reply.question.topic == topic]


@dataclass(frozen=True)
class Person:
    label: str
    arm: str
    sittings: tuple[Sitting, ...]

    @property
    def results(self) -> list[Sitting]:
        return [sitting for sitting in self.sittings if has_result(sitting.history)]

    @property
    def sitting(self) -> Sitting:
        """The one that counts: their first with a result, or else their latest try."""
        return next(iter(self.results), self.sittings[-1])


def has_result(history: History) -> bool:
    """Also where the person chose to finish, once they had answered enough to mean something."""
    return bool(history.stop) and len(history.answered) >= MIN_ROUNDS


def sitting_of(log: Log, now: datetime, recommended: str | None = None) -> Sitting:
    events = takewhile(lambda event: not isinstance(event, Replied | Reopened | Judged), log.events)
    history = History.new(log.setup, log.id).after(*events)
    replies = Questionnaire.of(replace(history, events=log.events)).replies
    return Sitting(history, replies, active=not history.stop and now - history.now < IDLE, recommended=recommended)


def people_of(logs: Iterable[Log], now: datetime, recommended: Mapping[str, str] = frozendict()) -> list[Person]:
    """From logs in the order of their start. One without a respondent is a person of its own."""
    grouped: dict[tuple[str | None, str], list[Sitting]] = {}
    for log in logs:
        respondent, sitting = log.setup.respondent, sitting_of(log, now, recommended.get(log.id))
        grouped.setdefault((respondent, "" if respondent else log.id), []).append(sitting)
    people = []
    for (respondent, _), sittings in grouped.items():
        place = sittings[0].history.setup.study
        people.append(Person(place.person if place else respondent or "", place.arm if place else "", tuple(sittings)))
    return people


def results_of(people: Iterable[Person]) -> list[Sitting]:
    return [person.sitting for person in people if person.results]
