"""When a participant's result is kept from them, and which steps would spoil their sitting."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from core.errors import ConflictError
from learner.history import History
from learner.log import Judged, Limited, Log, Reopened, Undone
from learner.next_round.picking import MIN_ROUNDS
from learner.studies.designs.stability import retest_due, retest_of
from learner.studies.people import has_result, people_of, sitting_of
from learner.studies.questionnaire import Questionnaire

BLIND = "This is kept from you until your part in the study is over, since it could sway your answers."


@dataclass(frozen=True)
class Standing:
    blind: bool = False
    """The result could still sway the person's answers, their replies or their retest."""
    retest_at: datetime | None = None
    """When their second sitting opens, until they have taken it."""


def standing_of(history: History, sittings: Iterable[Log]) -> Standing:
    """`sittings` are all of this person's, oldest first. They are read only where a retest is to follow."""
    if not history.setup.study:
        return Standing()
    counted = sitting_of(history.log, history.now).history
    due = retest_due(counted)
    if due and not any(map(retest_of, people_of(sittings, history.now))):
        return Standing(blind=True, retest_at=due)
    return Standing(blind=not has_result(counted) or bool(Questionnaire.of(history).open))


def fewest_rounds(history: History) -> int:
    """How many rounds need an answer before the person may say "done"."""
    return MIN_ROUNDS if history.setup.study and not history.top_up else 0


def is_settled(history: History) -> bool:
    """Whether it stands at the result that a study counts. Questions show that result, so there is no way back."""
    return bool(history.setup.study) and has_result(history) and not history.top_up


def check_finish(history: History) -> None:
    """Raises where "done" has ended a sitting that the study could not count."""
    if history.stop == "done" and len(history.answered) < fewest_rounds(history):
        raise ConflictError(
            f"A study counts a sitting from {MIN_ROUNDS} answered rounds, and this one has {len(history.answered)}: "
            "answer on before you finish."
        )


def check_own_step(before: History, after: History, standing: Standing) -> None:
    """Raises unless the participant may take this step themselves. `standing` is theirs before it."""
    added = {type(event) for event in after.events[len(before.events) :]}
    if standing.blind and added & {Reopened, Judged}:
        raise ConflictError("A top-up or a verdict on delivered work must wait until your part in the study is over.")
    if is_settled(before) and added & {Undone, Limited}:
        raise ConflictError(
            "This sitting has reached the result that the study counts, so its answers and limits stand."
        )
