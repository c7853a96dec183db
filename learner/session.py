"""The steps of an elicitation. Each takes a history and gives it back with new events, or unchanged for a repeat.

They are pure, apart from the events' times. So any process can take the next step, and prefetch can take it early.
"""

from typing import Protocol

from learner.errors import ConflictError
from learner.history import History
from learner.log import Answer, Answered, Finished, Limited, Reason, Round, Shown, Undone
from learner.picking import Picking
from learner.profile import Profile
from packs.errors import InputError
from packs.limits import Limits

MAX_EVENTS = 2000  # Whoever has the id can append. The longest honest run, with many undos, takes a few hundred.


class Method(Protocol):
    """What a format makes of one history."""

    def next(self) -> Round | Reason:
        """The round to show now, or why to stop."""

    def check(self, answer: Answer) -> None:
        """Raise InputError unless the format takes this answer."""

    def likely_answers(self) -> list[tuple[Answer, float]]:
        """The answers to the open round that lead on, with their chances, likeliest first."""

    def profile(self) -> Profile: ...


def method_of(history: History) -> Method:
    return Picking(history)


def advance(history: History) -> History:
    """Show the next round, or finish. This is also the first step."""
    step = method_of(history).next()
    return history.after(Shown(round=step) if isinstance(step, Round) else Finished(reason=step))


def answer(history: History, number: int, given: Answer) -> History:
    done = given == Answer(pick="done")
    if not done:
        method_of(history).check(given)
    last = history.turns[-1] if history.turns else None
    if last and (last.round.number, last.answer) == (number, given):
        return history
    if done and history.stop and number > len(history.turns):
        return history
    if not history.round or history.round.number != number:
        raise ConflictError(f"Round {number} {_why_closed(history, number)}. {_where(history)}")
    answered = history.after(Answered(number=number, answer=given))
    if done:
        return answered.after(Finished(reason="done"))
    before = _followed(history, given)
    return answered.after(Shown(round=before)) if before else advance(answered)


def undo(history: History, number: int | None = None) -> History:
    """Withdraw the latest answer and show its round again. With that round's `number`, a repeat counts once."""
    if number == len(history.turns) + 1 and _latest_step(history) is Undone:
        return history
    if not history.turns:
        raise ConflictError(f"There is no answer to undo. {_where(history)}")
    last = history.turns[-1].round
    if number not in (None, last.number):
        raise ConflictError(f"Only the latest answer can be undone, which is to round {last.number}.")
    _check_room(history)
    undone = history.after(Undone(number=last.number))
    return undone.after(Shown(round=last)) if _allowed(last, history.limits) else advance(undone)


def limit(history: History, limits: Limits) -> History:
    """Replace the limits. An open round that breaks them is replaced too, under the same number."""
    if limits == history.limits:
        return history
    _check_room(history)
    limited = history.after(Limited(limits=limits))
    broken = history.round and not _allowed(history.round, limits)
    return advance(limited) if broken or history.stop == "exhausted" else limited


def tightened(limits: Limits, more: Limits) -> Limits:
    """Both sets of limits. Unacceptable ranges add up, and a knob's new must-have range replaces its old one."""
    unacceptable = {
        name: (*limits.unacceptable.get(name, ()), *more.unacceptable.get(name, ()))
        for name in limits.unacceptable | more.unacceptable
    }
    return Limits.of({"must": limits.must | more.must, "unacceptable": unacceptable})


def _followed(history: History, given: Answer) -> Round | None:
    """The round that this same answer led to before it was undone, so that undoing by mistake changes nothing."""
    if not any(isinstance(event, Undone) for event in history.events):
        return None
    past = History.new(history.setup)
    route = [(turn.round, turn.answer) for turn in history.turns] + [(history.round, given)]
    for event in history.events:
        past = past.after(event)
        same = len(past.turns) == len(route) and [(turn.round, turn.answer) for turn in past.turns] == route
        if same and past.round and past.limits == history.limits:
            return past.round
    return None


def _latest_step(history: History) -> type | None:
    return next((type(event) for event in reversed(history.events) if isinstance(event, Answered | Undone)), None)


def _allowed(round: Round, limits: Limits) -> bool:
    return all(map(limits.allows, round.cards))


def _check_room(history: History) -> None:
    if len(history.events) >= MAX_EVENTS:
        raise InputError(
            f"This elicitation has reached {MAX_EVENTS:,} events, so it takes answers but no more undos or limits. "
            "Finish it, or start another."
        )


def _why_closed(history: History, number: int) -> str:
    return "has already been answered" if number <= len(history.turns) else "is not open"


def _where(history: History) -> str:
    state = f"Round {history.round.number} is open" if history.round else "The elicitation is finished"
    return f"{state}: fetch the elicitation to carry on from there."
