"""The state that an elicitation's events add up to."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property, reduce
from typing import Self

from learner.log import (
    Answer,
    Answered,
    Event,
    Finished,
    Judged,
    Limited,
    Log,
    Reason,
    Reopened,
    Round,
    Setup,
    Shown,
    Undone,
)
from packs.knobs import Vector
from packs.limits import Limits


@dataclass(frozen=True)
class Turn:
    """A round with its answer."""

    round: Round
    answer: Answer
    at: datetime
    seconds: float
    """From the round being sent to the answer arriving."""


@dataclass(frozen=True)
class History:
    setup: Setup
    limits: Limits
    id: str = ""
    earlier: tuple[History, ...] = ()
    """The same respondent's earlier elicitations, oldest first."""
    events: tuple[Event, ...] = ()
    turns: tuple[Turn, ...] = ()
    """The answers that stand, "done" included."""
    showing: Shown | None = None
    stop: Reason | None = None
    top_up: range | None = None
    """The numbers of the rounds in the latest top-up."""
    verdicts: tuple[Judged, ...] = ()
    """Those on delivered work that stand, oldest first."""

    @classmethod
    def new(cls, setup: Setup, id: str = "", earlier: tuple[History, ...] = ()) -> Self:
        return cls(setup, setup.limits, id, earlier)

    @classmethod
    def of(cls, log: Log, earlier: tuple[History, ...] = ()) -> History:
        return cls.new(log.setup, log.id, earlier).after(*log.events)

    @property
    def log(self) -> Log:
        return Log(id=self.id, setup=self.setup, events=self.events)

    @property
    def round(self) -> Round | None:
        """The round that waits for an answer."""
        return self.showing.round if self.showing else None

    @property
    def now(self) -> datetime:
        """The time that evidence is aged to: that of the latest event, so that reading changes nothing."""
        return self.events[-1].at if self.events else datetime.now(UTC)

    @property
    def shown(self) -> int:
        """How many rounds have been sent, replaced ones included. It tells two rounds of one number apart."""
        return sum(isinstance(event, Shown) for event in self.events)

    @property
    def answered(self) -> tuple[Turn, ...]:
        """The turns that say something of the cards."""
        return tuple(turn for turn in self.turns if turn.answer.pick != "done")

    @property
    def answer_ids(self) -> list[int]:
        """Of the answers that stand. An answer's id is its place among the events, so no other ever has it."""
        standing = []
        for place, event in enumerate(self.events):
            if isinstance(event, Answered):
                standing.append(place)
            elif isinstance(event, Undone):
                standing.pop()
        return standing

    @cached_property
    def seen(self) -> dict[str, list[Vector]]:
        """By screen, every card that the person has been sent: also in withdrawn rounds and earlier elicitations."""
        seen: dict[str, list[Vector]] = defaultdict(list)
        for history in (*self.earlier, self):
            for event in history.events:
                if isinstance(event, Shown):
                    seen[event.round.screen].extend(event.round.cards)
        return dict(seen)

    def until(self, time: datetime) -> History:
        if self.now <= time:
            return self
        return History.new(self.setup, self.id, self.earlier).after(*(it for it in self.events if it.at <= time))

    def after(self, *events: Event) -> History:
        return replace(reduce(_apply, events, self), events=(*self.events, *events))


def _apply(history: History, event: Event) -> History:
    match event:
        case Shown():
            return replace(history, showing=event, stop=None)
        case Answered():
            assert history.showing
            seconds = (event.at - history.showing.at).total_seconds()
            turn = Turn(history.showing.round, event.answer, event.at, seconds)
            return replace(history, turns=(*history.turns, turn), showing=None)
        case Undone():
            return replace(history, turns=history.turns[:-1], showing=None, stop=None)
        case Limited():
            return replace(history, limits=event.limits)
        case Reopened():
            first = len(history.turns) + 1
            return replace(history, stop=None, top_up=range(first, first + event.rounds))
        case Judged():
            return replace(history, verdicts=(*(it for it in history.verdicts if it.knobs != event.knobs), event))
        case Finished():
            return replace(history, showing=None, stop=event.reason)
        case _:
            return history
