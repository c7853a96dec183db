"""The questions that follow a participant's last round, and the replies to them."""

from dataclasses import dataclass
from typing import Self

from core.errors import ConflictError, InputError
from learner.history import History
from learner.log import Asked, Question, Replied


@dataclass(frozen=True)
class Reply:
    question: Question
    value: str

    @property
    def role(self) -> str:
        """That of the chosen card, where the reply is a card."""
        return self.question.cards[int(self.value)].role


@dataclass(frozen=True)
class Questionnaire:
    questions: tuple[Question, ...] = ()
    replies: tuple[Reply, ...] = ()
    withdrawn: int = 0
    """How many questions were about results that have been undone. Ids count on from there."""

    @classmethod
    def of(cls, history: History) -> Self:
        asked = [event.questions for event in history.events if isinstance(event, Asked)] or [()]
        values = [event.value for event in history.events if isinstance(event, Replied)]
        return cls(asked[-1], tuple(map(Reply, asked[-1], values, strict=False)), sum(map(len, asked[:-1])))

    @property
    def open(self) -> Question | None:
        return next(iter(self.questions[len(self.replies) :]), None)

    @property
    def open_id(self) -> int:
        return self.withdrawn + len(self.replies) + 1


def open_question(history: History) -> Question | None:
    return Questionnaire.of(history).open if history.stop else None


def reply(history: History, id: int, value: str) -> History:
    """Reply to the open question. Repeating the latest reply counts once."""
    sheet = Questionnaire.of(history)
    if sheet.replies and (id, value) == (sheet.open_id - 1, sheet.replies[-1].value):
        return history
    if not (question := open_question(history)) or id != sheet.open_id:
        raise ConflictError(f"Question {id} is not open: fetch the elicitation to carry on from there.")
    allowed = list(question.options or map(str, range(len(question.cards))))
    if value not in allowed:
        message = f"{value!r:.40} is no reply to this question: give one of {', '.join(allowed)}."
        raise InputError(message, field="value", allowed=allowed)
    return history.after(Replied(value=value))
