import pytest

from core.errors import ConflictError, InputError
from learner import session
from learner.history import History
from learner.log import Answer, Limited, Log
from packs.limits import Limits
from tests.learner.runs import profile, say, start


def test_repeating_the_latest_answer_changes_nothing():
    history = say(start(), 1, 2)
    assert session.answer(history, 2, Answer(pick=2)) is history


@pytest.mark.parametrize(("number", "pick"), [(2, 3), (1, 1), (4, 0), (2, "done")])
def test_a_stale_or_conflicting_answer_is_refused(number, pick):
    with pytest.raises(ConflictError, match="Round 3 is open"):
        session.answer(say(start(), 1, 2), number, Answer(pick=pick))


@pytest.mark.parametrize(
    ("format", "answer", "field"),
    [
        ("pick", Answer(pick=4), "pick"),
        ("pick", Answer(pick=-1), "pick"),
        ("pick", Answer(pick=0, worst=1), "worst"),
        ("best_worst", Answer(pick=0), "worst"),
        ("best_worst", Answer(pick=2, worst=2), "worst"),
        ("best_worst", Answer(pick="none", worst=2), "worst"),
    ],
)
def test_an_answer_must_fit_the_format(format, answer, field):
    with pytest.raises(InputError) as refusal:
        session.answer(start(format=format), 1, answer)
    assert refusal.value.field == field


def test_done_is_accepted_before_any_pick_and_can_be_undone():
    first = start()
    finished = say(first, "done")
    assert (finished.stop, finished.round, finished.answered) == ("done", None, ())
    assert session.answer(finished, 1, Answer(pick="done")) is finished
    assert session.undo(finished).round == first.round


def test_undo_restores_the_round_and_the_profile_and_keeps_the_log():
    before = say(start(), 0, 1)
    after = say(before, 2)
    undone = session.undo(after)
    assert (undone.round, profile(undone)) == (before.round, profile(before))
    assert undone.events[: len(after.events)] == after.events


def test_answering_as_before_an_undo_leads_where_it_led():
    history = say(start(), 0, 1, 2)
    assert say(session.undo(session.undo(history)), 1, 2).round == history.round


def test_a_numbered_undo_counts_once():
    undone = session.undo(say(start(), 0, 1), 2)
    assert session.undo(undone, 2) is undone
    with pytest.raises(ConflictError, match="latest answer"):
        session.undo(undone, 5)


def test_an_undo_by_id_withdraws_that_answer_or_none():
    history = say(start(), 0, 1)
    first, second = history.answer_ids
    undone = session.undo(history, answer_id=session.undoable(history))
    for later in (undone, say(undone, 3)):
        assert session.undo(later, answer_id=second) is later
    for wrong in (first, 0, -1, 99):
        with pytest.raises(ConflictError, match="not the latest"):
            session.undo(history, answer_id=wrong)
    assert undone.answer_ids == [first]


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(ConflictError, match="no answer"):
        session.undo(start())


def test_limits_set_midway_replace_the_open_round_and_hold_after_undo():
    history = say(start(), 0)
    knob = history.turns[0].round.vary[0], history.round.vary[0]
    limits = Limits.of({"must": dict.fromkeys(knob, 0)})
    limited = session.limit(history, limits)
    assert limited.round.number == 2
    assert all(map(limits.allows, (*limited.round.cards, *session.undo(limited).round.cards)))


def test_added_limits_keep_the_earlier_ones():
    first = Limits.of({"must": {"chroma": [0, 1]}, "unacceptable": {"radius": 0}})
    both = session.tightened(first, Limits.of({"unacceptable": {"radius": "pill"}}))
    assert (both.levels("chroma"), both.levels("radius")) == ((0, 1), (1, 2, 3))
    with pytest.raises(InputError, match="no level of chroma"):
        session.tightened(first, Limits.of({"unacceptable": {"chroma": [0, 2]}}))


def test_a_history_is_rebuilt_from_its_log():
    history = session.limit(session.undo(say(start(), 0, "none", 3)), Limits.of({"must": {"density": [0, 1]}}))
    again = History.of(Log.model_validate_json(history.log.model_dump_json()))
    assert again == history
    assert say(again, 1).round == say(history, 1).round


def test_changes_of_limits_are_bounded_and_a_log_with_more_goes_on():
    history, changes = say(start(), "done"), [Limits.of({"must": {"radius": level}}) for level in (0, 1)]
    for count in range(session.MAX_LIMIT_CHANGES):
        history = session.limit(history, changes[count % 2])
    assert session.limit(history, history.limits) is history
    with pytest.raises(InputError, match="at most 40 changes of limits"):
        session.limit(history, Limits())
    longer = History.of(history.after(Limited(limits=Limits())).log)
    assert len(say(session.undo(longer), 0).answered) == 1


def test_a_knobs_ranges_are_bounded_unless_they_were_stored():
    def ranges(count):
        return Limits.of({"must": {"radius": [[step / 4, step / 4] for step in range(count)]}})

    assert session.limit(start(), ranges(12)).limits == ranges(12)
    with pytest.raises(InputError, match="radius has 13 separate ranges"):
        session.limit(start(), ranges(13))
    stored = start().after(Limited(limits=ranges(13)))
    more = session.tightened(stored.limits, Limits.of({"must": {"chroma": 1}}))
    assert session.limit(stored, more).limits == more
