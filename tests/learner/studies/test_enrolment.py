from collections import Counter
from datetime import timedelta

import pytest

from core.errors import ConflictError
from learner import session
from learner.history import History
from learner.log import Setup
from learner.studies import enrolment
from learner.studies.blinding import standing_of
from learner.studies.people import people_of
from learner.studies.questionnaire import Questionnaire, open_question, reply
from learner.studies.report import judge
from learner.studies.study import Study
from packs.catalogue.store import Catalogue
from packs.limits import Limits
from tests.learner.runs import FRAGMENTS, SCREENS, profile, say

PACKS = Catalogue().packs()


def study_of(kind, **setup):
    return enrolment.planned(
        Study(id="s", kind=kind, name="", setup=Setup(screens=SCREENS + FRAGMENTS, **setup)), PACKS
    )


def finish(study, returning=None):
    history = session.advance(History.new(enrolment.setup_for(study, "ann", 0, returning)))
    return enrolment.debriefed(say(history, 0, 1, 2, 3, 0, "done"), PACKS)


def test_arms_are_balanced_in_a_random_order():
    study = study_of("format")
    setups = [enrolment.setup_for(study, "", number) for number in range(30)]
    arms = [(it.format, it.adaptive) for it in setups]
    assert Counter(arms) == {("pick", True): 10, ("best_worst", True): 10, ("pick", False): 10}
    assert len(set(arms[::3])) > 1 and len({it.seed for it in setups}) == 30


def test_tolerance_changes_one_knob_by_one_level_within_the_limits():
    history = finish(study_of("tolerance", limits=Limits.of({"must": {"chroma": [0, 1], "radius": 2}})))
    questions, result = Questionnaire.of(history).questions, profile(history).vector.levels()
    assert {it.knob for it in questions} == {"contrast", "shadow", "border", "density", "chroma"}
    for question in questions:
        (changed,) = (card.knobs for card in question.cards if card.role == "changed")
        moves = {name: abs(level - result[name]) for name, level in changed.levels().items() if level != result[name]}
        assert moves == pytest.approx({question.knob: 1}) and history.limits.allows(changed)


def test_questions_on_an_undone_result_are_withdrawn():
    history = finish(study_of("holdout"))
    undone = session.undo(session.undo(history))
    again = enrolment.debriefed(say(undone, 1, "done"), PACKS)
    with pytest.raises(ConflictError, match="not open"):
        reply(again, 1, "yes")
    assert not open_question(reply(again, 2, "yes"))
    assert not open_question(enrolment.debriefed(say(undone, "done"), PACKS)), "Four answers are no result."


def test_a_retest_opens_after_two_weeks_and_only_then_shows_the_result():
    study = study_of("stability")
    first = finish(study)
    (person,) = people_of([first.log], first.now)
    with pytest.raises(ConflictError, match="too early"):
        enrolment.check_return(person, first.now + timedelta(days=13.9))
    enrolment.check_return(person, first.now + timedelta(days=14))
    assert standing_of(first, [first.log]).blind and not standing_of(finish(study, person), []).blind


def test_the_head_count_is_of_all_arms_and_a_verdict_needs_each_arms_share():
    study = study_of("holdout")
    history = reply(finish(study), 1, "yes")
    (person,) = people_of([history.log], history.now)
    one, lopsided = (judge(study, [person] * count)[0] for count in (1, 80))
    assert (one.people, one.reading) == (1, "A verdict needs 79 more.")
    assert (lopsided.people, lopsided.verdict, lopsided.reading) == (80, "too few people", "A verdict needs 40 more.")
