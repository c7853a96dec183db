"""Setting a study up, letting people in, and asking them its questions."""

import zlib
from collections.abc import Sequence
from datetime import datetime

import numpy as np

from core.errors import ConflictError, InputError
from learner.history import History
from learner.log import Asked, Enrolment, Finished, Log, Setup
from learner.model.posterior import infer
from learner.model.prior import flat_prior
from learner.model.space import as_vector
from learner.studies.design import Debrief
from learner.studies.designs import DESIGNS
from learner.studies.designs.stability import retest_due, retest_of
from learner.studies.people import Person, has_result, people_of
from learner.studies.questionnaire import Questionnaire, open_question
from learner.studies.study import Study
from packs.catalogue.nearest import nearest
from packs.pack import Pack

MAX_SITTINGS = 10  # Joining needs no key, so what one person can store has an end.
_ARM_SETUPS: frozendict[str, dict[str, object]] = frozendict(
    best_worst={"format": "best_worst"},
    non_adaptive={"adaptive": False},
)


def planned(study: Study, packs: Sequence[Pack]) -> Study:
    """The study with what its kind needs filled in. Raises InputError if it could never reach a verdict."""
    setup, needed = study.setup, DESIGNS[study.kind].people
    if study.max_people < needed:
        raise InputError(f"A {study.kind} study needs {needed} people: raise max_people.", field="max_people")
    if study.kind == "fragments" and not any(screen.fragment for screen in setup.screens):
        raise InputError("A fragments study needs fragments among its bundles: add some, or name no bundles.")
    usual = nearest(packs, as_vector(infer(setup.prior, (), setup.limits).mean), limits=setup.limits).matches
    if len(usual) < {"neighbours": 3, "holdout": 2}.get(study.kind, 0):
        raise InputError(f"These limits leave too few packs for a {study.kind} study: widen them.", field="limits")
    match study.kind:
        case "correlation":  # A prior with a correlation would put it into the estimates.
            return study.model_copy(update={"setup": setup.model_copy(update={"prior": flat_prior()})})
        case "holdout":
            return study.model_copy(update={"default": study.default or usual[0].position})
    return study


def respondent_of(study: Study, label: str) -> str:
    """Anyone with the link can claim a label, so it must not reach the operator's own respondent of that name."""
    return f"study:{study.id}:{label}"


def setup_for(study: Study, label: str, number: int, returning: Person | None = None) -> Setup:
    """For whoever joins after `number` people. Arms are drawn in shuffled blocks, which keeps them the same size."""
    arms = DESIGNS[study.kind].arms
    block, place = divmod(number, len(arms))
    drawn = arms[np.random.default_rng([study.setup.seed, block]).permutation(len(arms))[place]]
    arm, tries = (returning.arm, len(returning.sittings)) if returning else (drawn, 0)
    wait = study.retest_days if study.kind == "stability" and not (returning and returning.results) else None
    who = zlib.crc32(label.encode()) if returning else number  # All who come back between two joins have one number.
    own = {
        "seed": int(np.random.default_rng([study.setup.seed, who, tries + 1]).integers(2**32)),
        "mint": False,
        "respondent": respondent_of(study, label),
        "study": Enrolment(
            study=study.id, kind=study.kind, person=label, arm=arm, default=study.default, retest_days=wait
        ),
    }
    return study.setup.model_copy(update=own | _ARM_SETUPS.get(arm, {}))


def check_return(person: Person, now: datetime) -> None:
    """Raises unless this person may start again: they have no result yet, or their retest is due."""
    due = retest_due(person.sitting.history)
    if retest_of(person) if due else person.results:
        raise ConflictError("You have already taken part in this study. Thank you.")
    if len(person.sittings) >= MAX_SITTINGS:
        raise ConflictError(f"You have started this study {MAX_SITTINGS} times, which is the most that it takes.")
    if due and now < due:
        raise ConflictError(f"It is too early for your second sitting: come back after {due:%d %B %Y, %H:%M} UTC.")


def resumed(logs: Sequence[Log], now: datetime) -> str | None:
    """The id of the sitting that the person goes on with, or None for a new one. Raises if they may have neither."""
    if not logs:
        return None
    latest = History.of(logs[-1])
    if not open_question(latest):
        check_return(people_of(logs, now)[0], now)
    return latest.id if open_question(latest) or (latest.round and not latest.top_up) else None


def debriefed(history: History, packs: Sequence[Pack]) -> History:
    """Adds the study's questions to an elicitation that has just reached a result. Once replied to, they stand."""
    place = history.setup.study
    if not place or not isinstance(history.events[-1], Finished) or history.top_up:
        return history
    if (sheet := Questionnaire.of(history)).replies:
        return history
    questions = DESIGNS[place.kind].questions(Debrief(history, packs)) if has_result(history) else []
    return history.after(Asked(questions=questions)) if questions or sheet.questions else history
