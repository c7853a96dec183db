"""The steps of an elicitation. Each takes a history and gives it back with new events, or unchanged for a repeat.

They are pure, apart from the events' times. So any process can take the next step, and prefetch can take it early.
"""

from typing import Protocol

from core.errors import ConflictError, InputError
from learner.history import History
from learner.inference.profile import Profile
from learner.log import Answer, Answered, Finished, Judged, Limited, Reason, Reopened, Round, Shown, Undone
from learner.model.ageing import weight_at
from learner.model.space import Array
from learner.next_round.picking import Picking
from learner.next_round.rating import Rating
from packs.knobs import Vector
from packs.limits import Limits

MAX_EVENTS = 2000  # Whoever has the id can append. The longest honest run, with many undos, takes a few hundred.
MAX_LIMIT_CHANGES = 40  # Each may work out a new result, and a brief is revised a handful of times.
MAX_RANGES = 12  # For one knob, which has seven levels at most. Every card is checked against each.
MAX_VERDICTS = 50  # Each costs three passes of inference, and one person is delivered a handful of designs.


class Method(Protocol):
    """What a format makes of one history."""

    most_rounds: int
    top_up_rounds: int

    def next(self) -> Round | Reason:
        """The round to show now, or why to stop."""

    def round(self) -> Round | None:
        """The next round, whether or not it is worth asking. None if there is none left to show."""

    def check(self, answer: Answer) -> None:
        """Raise InputError unless the format takes this answer."""

    def likely_answers(self) -> list[tuple[Answer, float]]:
        """The answers to the open round that lead on, with their chances, likeliest first."""

    def scores(self, cards: Array) -> Array:
        """The chance that each card is liked."""

    def profile(self) -> Profile: ...


def method_of(history: History) -> Method:
    return Rating(history) if history.setup.format == "rating" else Picking(history)


def advance(history: History) -> History:
    """Show the next round, or finish. This is also the first step."""
    step = _next(history)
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


def undoable(history: History) -> int | None:
    """The id of the answer that an undo would withdraw."""
    is_closed = not history.turns or (history.top_up and len(history.turns) < history.top_up.start)
    return None if is_closed else history.answer_ids[-1]


def undo(history: History, number: int | None = None, answer_id: int | None = None) -> History:
    """Withdraw the latest answer and show its round again. With its id or its round's number, a repeat counts once."""
    if answer_id is not None and answer_id not in history.answer_ids[-1:]:
        is_answer = 0 <= answer_id < len(history.events) and isinstance(history.events[answer_id], Answered)
        if is_answer and answer_id not in history.answer_ids:
            return history
        raise ConflictError(f"That is not the latest answer, so it cannot be undone. {_where(history)}")
    if number == len(history.turns) + 1 and _latest_step(history) is Undone:
        return history
    if not history.turns:
        raise ConflictError(f"There is no answer to undo. {_where(history)}")
    last = history.turns[-1].round
    if number not in (None, last.number):
        raise ConflictError(f"Only the latest answer can be undone, which is to round {last.number}.")
    if history.top_up and last.number < history.top_up.start:
        raise ConflictError(f"Answers from before the top-up cannot be undone. {_where(history)}")
    _check_room(history)
    undone = history.after(Undone(number=last.number))
    return undone.after(Shown(round=last)) if _allowed(last, history.limits) else advance(undone)


def limit(history: History, limits: Limits) -> History:
    """Replace the limits. An open round that breaks them is replaced too, under the same number."""
    if limits == history.limits:
        return history
    _check_room(history)
    _check_limits(history, limits)
    limited = history.after(Limited(limits=limits))
    broken = history.round and not _allowed(history.round, limits)
    return advance(limited) if broken or history.stop == "exhausted" else limited


def top_up(history: History, rounds: int | None = None) -> History:
    """Reopen a finished elicitation for a few more rounds."""
    method = method_of(history)
    rounds = method.top_up_rounds if rounds is None else rounds
    if not 1 <= rounds <= method.most_rounds:
        raise InputError(f"A top-up in this format has 1 to {method.most_rounds} rounds, not {rounds}.", field="rounds")
    if history.round:
        if history.top_up == range(history.round.number, history.round.number + rounds):
            return history
        raise ConflictError(f"Only a finished elicitation can be topped up. {_where(history)}")
    _check_room(history)
    return advance(history.after(Reopened(rounds=rounds)))


def judge(history: History, knobs: Vector, *, approved: bool) -> History:
    """Record a verdict on delivered work. The same one again within a day counts once."""
    verdict = Judged(knobs=knobs, approved=approved)
    earlier = next((it for it in history.verdicts if it.knobs == knobs), None)
    if earlier and earlier.approved == approved and weight_at(earlier.at, verdict.at) == 1:
        return history
    if not earlier and len(history.verdicts) >= MAX_VERDICTS:
        raise InputError(f"An elicitation holds verdicts on at most {MAX_VERDICTS} designs: start another.")
    _check_room(history)
    return history.after(verdict)


def tightened(limits: Limits, more: Limits) -> Limits:
    """Both sets of limits. Unacceptable ranges add up, and a knob's new must-have range replaces its old one."""
    unacceptable = {
        name: (*limits.unacceptable.get(name, ()), *more.unacceptable.get(name, ()))
        for name in limits.unacceptable | more.unacceptable
    }
    return Limits.of({"must": limits.must | more.must, "unacceptable": unacceptable})


def _next(history: History) -> Round | Reason:
    if not history.top_up:
        return method_of(history).next()
    return (method_of(history).round() or "exhausted") if len(history.turns) + 1 in history.top_up else "topped_up"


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
            f"This elicitation has reached {MAX_EVENTS:,} events, so it takes answers and nothing else. "
            "Finish it, or start another."
        )


def _check_limits(history: History, limits: Limits) -> None:
    """Only what is new is bounded, so a log that already holds more still opens."""
    if sum(isinstance(event, Limited) for event in history.events) >= MAX_LIMIT_CHANGES:
        message = f"An elicitation takes at most {MAX_LIMIT_CHANGES} changes of limits: start another with these."
        raise InputError(message, field="limits")
    for new, old in ((limits.must, history.limits.must), (limits.unacceptable, history.limits.unacceptable)):
        for name, ranges in new.items():
            if len(ranges) > MAX_RANGES and ranges != old.get(name):
                message = f"{name} has {len(ranges)} separate ranges, and a knob takes {MAX_RANGES}: join some."
                raise InputError(message, field=f"limits.{name}")


def _why_closed(history: History, number: int) -> str:
    return "has already been answered" if number <= len(history.turns) else "is not open"


def _where(history: History) -> str:
    state = f"Round {history.round.number} is open" if history.round else "The elicitation is finished"
    return f"{state}: fetch the elicitation to carry on from there."
