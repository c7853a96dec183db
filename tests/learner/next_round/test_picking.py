from collections import Counter

import numpy as np
import pytest

from learner import session
from learner.history import History
from learner.log import Screen, Setup
from learner.model.prior import default_prior, for_industry
from learner.model.space import NAMES, as_array, gaps
from learner.next_round.picking import FRAGMENTS_FROM, MAX_ROUNDS, MIN_ROUNDS, Picking
from learner.simulation.clients import Client
from packs.knobs import KNOBS
from packs.limits import Limits
from tests.learner.runs import FRAGMENTS, SCREENS, play, profile, say, start


@pytest.fixture(scope="module")
def runs():
    clients = [Client.draw(seed) for seed in range(40)]
    return [(it, play(start(seed=seed, screens=SCREENS + FRAGMENTS), it)) for seed, it in enumerate(clients)]


def rounds_of(history):
    return [turn.round for turn in history.turns]


def stimuli_of(*histories):
    return [(round.screen, card) for history in histories for round in rounds_of(history) for card in round.cards]


def test_it_learns_a_taste_in_about_ten_picks(runs):
    assert np.mean([client.regret(as_array([profile(history).vector])[0]) for client, history in runs]) < 0.09
    lengths = [len(history.turns) for _, history in runs]
    assert min(lengths) >= MIN_ROUNDS and max(lengths) <= MAX_ROUNDS and 8 <= np.median(lengths) <= 12


def test_a_round_varies_at_most_two_knobs_and_names_them(runs):
    for round in (round for _, history in runs for round in rounds_of(history)):
        differing = [name for name in KNOBS if len({getattr(card, name) for card in round.cards}) > 1]
        assert list(round.vary) == differing and 1 <= len(differing) <= 2
        assert len(set(round.cards)) == 4


def test_the_other_knobs_are_held_at_the_posterior_mean():
    history = say(start(), 0, 1, 2, 3)
    held = [knob for knob, name in enumerate(NAMES) if name not in history.round.vary]
    assert as_array(history.round.cards)[0, held] == pytest.approx(Picking(history).posterior.mean[held], abs=0.006)


def test_fragments_come_late_and_for_one_knob(runs):
    fragments = [round for _, history in runs for round in rounds_of(history) if round.screen.startswith("fragment")]
    assert fragments
    assert all(
        round.number >= FRAGMENTS_FROM and round.screen == f"fragment-{'+'.join(round.vary)}" for round in fragments
    )


def test_a_resolved_stop_leaves_no_knob_unresolved(runs):
    resolved = [history for _, history in runs if history.stop == "resolved"]
    assert len(resolved) > 20
    assert all(knob.status != "unresolved" for history in resolved for knob in profile(history).knobs.values())


def test_nothing_is_resolved_before_the_first_answer():
    assert {knob.status for knob in profile(start()).knobs.values()} == {"unresolved"}


def test_positions_are_shuffled():
    assert len({start(seed=seed).round.cards for seed in range(30)}) > 10


@pytest.mark.parametrize("adaptive", [True, False])
def test_no_stimulus_is_shown_twice_even_on_one_screen_with_one_knob(adaptive):
    setup = Setup(screens=[Screen(id="only", knobs=("radius",))], adaptive=adaptive)
    first = play(session.advance(History.new(setup)), Client.draw(1))
    second = play(session.advance(History.new(setup, earlier=(first,))), Client.draw(1))
    stimuli = stimuli_of(first, second)
    assert len(first.turns) >= MIN_ROUNDS and len(set(stimuli)) == len(stimuli)


def test_a_knob_is_varied_only_on_a_screen_that_shows_it():
    screens = {"a": ("radius", "chroma"), "b": ("density", "radius", "typography")}
    history = play(start(screens=[Screen(id=id, knobs=knobs) for id, knobs in screens.items()]), Client.draw(2, 0))
    assert all(set(round.vary) <= set(screens[round.screen]) for round in rounds_of(history))
    assert (history.stop, profile(history).knobs["shadow"].status) == ("stalled", "unresolved")


@pytest.mark.parametrize("adaptive", [True, False])
@pytest.mark.parametrize("format", ["pick", "best_worst"])
def test_limits_hold_for_every_card_and_the_result(format, adaptive):
    limits = Limits.of(
        {"must": {"chroma": [0.2, 0.8], "border": 1}, "unacceptable": {"radius": [1, 3], "typography": [0, 3]}}
    )
    for seed in range(3):
        history = play(start(format=format, adaptive=adaptive, limits=limits), Client.draw(seed))
        assert all(limits.allows(card) for _, card in stimuli_of(history))
        assert limits.allows(profile(history).vector)


def test_limits_that_leave_one_design_finish_at_once_until_they_are_lifted():
    history = start(limits=Limits.of({"must": dict.fromkeys(KNOBS, 1)}))
    assert (history.stop, set(profile(history).vector.levels().values())) == ("exhausted", {1})
    assert session.limit(history, Limits()).round.number == 1


def test_none_is_weaker_evidence_than_a_pick():
    def shift(pick):
        return np.abs(Picking(say(start(), pick)).posterior.levels - Picking(start()).posterior.levels).sum()

    assert 0 < shift("none") < shift(0) / 3


def test_three_nones_in_a_row_restart_far_away():
    history = say(start(), 0, 1, "none", "none")
    assert not history.round.restart and not say(history, 0, "none").round.restart
    restarted = say(history, "none").round
    assert restarted.restart
    assert gaps(as_array(history.round.cards)[:, None], as_array(restarted.cards)).mean() > 0.45


def test_the_rounds_after_a_restart_stay_near_it():
    rejected = say(start(), "none", "none", "none")
    after = say(rejected, 0)
    held = [knob for knob, name in enumerate(NAMES) if name not in rejected.round.vary + after.round.vary]
    region, now = as_array([rejected.round.cards[0], after.round.cards[0]])
    assert gaps(now, region)[held].mean() < gaps(Picking(after).posterior.mean, region)[held].mean() - 0.05


@pytest.mark.parametrize("nones", [3, MAX_ROUNDS])
def test_rejecting_everything_resolves_nothing(nones):
    assert {knob.status for knob in profile(say(start(), *["none"] * nones)).knobs.values()} == {"unresolved"}


def test_it_always_stops_at_the_ceiling():
    assert say(start(), *["none"] * MAX_ROUNDS).stop == "ceiling"


def test_the_fixed_design_ignores_answers_and_is_balanced():
    one, other = (say(start(adaptive=False), *[pick] * 14) for pick in (0, "none"))
    assert rounds_of(one) == rounds_of(other)
    assert Counter(name for round in rounds_of(one) for name in round.vary) == dict.fromkeys(KNOBS, 4)
    for name, knob in KNOBS.items():
        shown = Counter(getattr(card, name) for round in rounds_of(one) if name in round.vary for card in round.cards)
        assert len(shown) == len(knob.levels) and max(shown.values()) - min(shown.values()) <= 1


def test_a_regulated_field_starts_at_low_chroma_and_three_contrary_picks_overturn_it():
    screens = [Screen(id=screen.id, knobs=("chroma", "radius")) for screen in SCREENS]
    history = start(screens=screens, prior=for_industry(default_prior(), "Health insurance"))
    assert profile(history).knobs["chroma"].estimate <= 1
    for _ in range(3):
        history = say(history, int(as_array(history.round.cards)[:, NAMES.index("chroma")].argmax()))
    assert profile(history).knobs["chroma"].estimate >= 3


def wanting(name, level, seed):
    """A client who never clicks wrongly, and cares about this knob."""
    client, knob = Client.draw([level, seed], error=0), NAMES.index(name)
    client.ideal[knob], client.weights[knob] = level, client.weights[knob] or 1
    return client


def test_a_client_in_law_who_wants_vivid_colour_gets_it():
    prior = for_industry(default_prior(), "law")
    ends = [profile(play(start(seed=seed, prior=prior), wanting("chroma", 4, seed))) for seed in range(20)]
    assert np.mean([end.knobs["chroma"].estimate for end in ends]) >= 3.7


def test_an_ideal_past_a_limit_gives_the_nearest_allowed_level_and_still_matters():
    limits = Limits.of({"unacceptable": {"radius": "square"}})
    for seed in range(8):
        radius = profile(play(start(seed=seed, limits=limits), wanting("radius", 0, seed))).knobs["radius"]
        assert (radius.level, radius.status) == ("slight", "resolved")


def test_a_limit_that_comes_after_the_answers_does_not_change_what_matters():
    history = play(start(), wanting("radius", 0, 0))
    limited = session.limit(history, Limits.of({"unacceptable": {"radius": "square"}}))
    assert profile(limited).knobs["radius"].estimate == 1
    assert profile(limited).weights == profile(history).weights


def test_the_default_prior_moves_the_factor_together():
    history = start(screens=[Screen(id=screen.id, knobs=("chroma",)) for screen in SCREENS])
    before = Picking(history).posterior.mean
    for _ in range(2):
        history = say(history, int(as_array(history.round.cards)[:, NAMES.index("chroma")].argmax()))
    moved = dict(zip(NAMES, Picking(history).posterior.mean - before, strict=True))
    assert min(moved["shadow"], moved["border"], moved["density"]) > 0.05 > abs(moved["radius"])


@pytest.mark.parametrize(("format", "count"), [("pick", 5), ("best_worst", 13)])
def test_likely_answers_cover_every_answer_likeliest_first(format, count):
    answers, chances = zip(*Picking(start(format=format)).likely_answers(), strict=True)
    assert len(set(answers)) == count and sum(chances) == pytest.approx(1, abs=1e-4)
    assert list(chances) == sorted(chances, reverse=True)
