"""The state that an elicitation's events add up to."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, reduce
from typing import Self

from learner.log import Answer, Answered, Event, Finished, Limited, Log, Reason, Round, Setup, Shown, Undone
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
    earlier: tuple["History", ...] = ()
    """The same respondent's earlier elicitations, oldest first."""
    events: tuple[Event, ...] = ()
    turns: tuple[Turn, ...] = ()
    """The answers that stand, "done" included."""
    showing: Shown | None = None
    stop: Reason | None = None

    @classmethod
    def new(cls, setup: Setup, id: str = "", earlier: tuple["History", ...] = ()) -> Self:
        return cls(setup, setup.limits, id, earlier)

    @classmethod
    def of(cls, log: Log, earlier: tuple["History", ...] = ()) -> "History":
        return cls.new(log.setup, log.id, earlier).after(*log.events)

    @property
    def log(self) -> Log:
        return Log(id=self.id, setup=self.setup, events=self.events)

    @property
    def round(self) -> Round | None:
        """The round that waits for an answer."""
        return self.showing.round if self.showing else None

    @property
    def shown(self) -> int:
        """How many rounds have been sent, replaced ones included. It tells two rounds of one number apart."""
        return sum(isinstance(event, Shown) for event in self.events)

    @property
    def answered(self) -> tuple[Turn, ...]:
        """The turns that say something of the cards."""
        return tuple(turn for turn in self.turns if turn.answer.pick != "done")

    @cached_property
    def seen(self) -> dict[str, list[Vector]]:
        """By screen, every card that the person has been sent: also in withdrawn rounds and earlier elicitations."""
        seen: dict[str, list[Vector]] = defaultdict(list)
        for history in (*self.earlier, self):
            for event in history.events:
                if isinstance(event, Shown):
                    seen[event.round.screen].extend(event.round.cards)
        return dict(seen)

    def after(self, *events: Event) -> "History":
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
        case Finished():
            return replace(history, showing=None, stop=event.reason)
