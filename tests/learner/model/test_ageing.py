import numpy as np
import pytest

from core.errors import ConflictError, InputError
from learner import session
from learner.history import History
from learner.log import Log
from learner.scoring import score
from learner.simulation.clients import Client
from learner.simulation.ratings.knobs import aged, play
from packs.catalogue.nearest import distance, nearest
from packs.catalogue.store import Catalogue
from packs.knobs import Vector
from tests.learner.runs import profile, rate, say, start

DESIGN = Vector(contrast=4, radius=4, shadow=0, border=3, typography=3, density=0, chroma=1)


def chance(history, card=DESIGN):
    return score(history, [card]).scores[0]


@pytest.mark.parametrize(("format", "rounds"), [("pick", 5), ("best_worst", 5), ("rating", 20)])
def test_a_top_up_asks_a_few_new_rounds_and_finishes_again(format, rounds):
    finished = say(play(start(format=format), Client.draw(1), 4), "done")
    reopened = session.top_up(finished)
    assert reopened.round.number == 6 and session.top_up(reopened) == reopened
    with pytest.raises(ConflictError, match="before the top-up"):
        session.undo(reopened)
    topped = play(reopened, Client.draw(1))
    assert (topped.stop, len(topped.answered)) == ("topped_up", 4 + rounds)
    assert play(session.undo(topped), Client.draw(1)).stop == "topped_up"
    assert History.of(Log.model_validate_json(topped.log.model_dump_json())) == topped


def test_the_fixed_design_can_be_topped_up_past_the_ceiling():
    finished = play(start(adaptive=False), Client.draw(1))
    assert play(session.top_up(finished, 15), Client.draw(1)).stop == "topped_up"


def test_a_top_up_needs_a_finished_elicitation_and_a_sane_length():
    with pytest.raises(ConflictError, match="Only a finished"):
        session.top_up(start())
    with pytest.raises(InputError, match="1 to 15"):
        session.top_up(say(start(), "done"), 16)


def test_old_picks_fade_once_it_is_taken_up_again_and_not_by_reading():
    finished = play(start(), Client.draw(1))
    assert profile(aged(finished, 700)) == profile(finished)
    widths = [
        sum(high - low for low, high in (knob.interval for knob in profile(session.top_up(it)).knobs.values()))
        for it in (finished, aged(finished, 180), aged(finished, 700))
    ]
    assert widths[0] < widths[1] < widths[2]


def test_a_top_up_overturns_old_ratings():
    finished = say(rate(start(format="rating"), lambda card: card.chroma >= 3, 30), "done")
    topped = rate(session.top_up(aged(finished, 730)), lambda card: card.chroma <= 1, 20)
    assert profile(finished).vector.chroma >= 3 and profile(topped).vector.chroma <= 1


@pytest.mark.parametrize(("approved", "click"), [(True, "dislike"), (False, "like")])
def test_a_verdict_on_delivered_work_outweighs_a_rating_of_the_same_design(approved, click):
    history = start(format="rating")
    (card,) = history.round.cards
    judged = session.judge(say(history, click), card, approved=approved)
    assert chance(judged, card) == pytest.approx(float(approved), abs=0.25)


@pytest.mark.parametrize(("approved", "click"), [(True, 0), (False, "none")])
def test_a_verdict_moves_a_design_further_than_a_click_on_a_4_up(approved, click):
    history = start()
    card, sign = history.round.cards[0], 1 if approved else -1
    judged, clicked = session.judge(history, card, approved=approved), say(history, click)
    assert sign * chance(judged, card) > sign * chance(clicked, card) > sign * chance(history, card)


def test_rejecting_the_nearest_pack_lowers_its_score_and_does_not_reverse_the_picks():
    moves = []
    for seed in range(4):
        finished = play(start(), Client.draw(seed))
        before = profile(finished)
        work = nearest(Catalogue().packs(), before.vector, before.weights).matches[0].position
        rejected = session.judge(finished, work, approved=False)
        assert chance(rejected, work) < chance(finished, work)
        moves.append(distance(before.vector, profile(rejected).vector, before.weights))
    assert np.mean(moves) < 0.12


def test_a_repeated_verdict_counts_once_and_a_changed_one_replaces_it():
    finished = say(start(), 0, 1, "done")
    approved = session.judge(finished, DESIGN, approved=True)
    assert session.judge(approved, DESIGN, approved=True) == approved and approved.stop == "done"
    rejected = session.judge(approved, DESIGN, approved=False)
    assert profile(rejected) == profile(session.judge(finished, DESIGN, approved=False))
