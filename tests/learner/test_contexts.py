from dataclasses import replace

import numpy as np
import pytest

from learner.model.space import as_array, as_vector
from learner.scoring import score
from learner.simulation.clients import Client
from learner.simulation.ratings.knobs import play
from tests.learner.runs import profile, say, start

LOW, HIGH = np.array([0.0, 0, 0, 0, 1, 0, 0]), np.array([4.0, 4, 3, 3, 3, 2, 4])
ROUNDS = {"pick": 12, "rating": 40}


def client(ideal):
    return Client(ideal, np.ones(7), np.random.default_rng(0), error=0)


def sitting(format, context, ideal, *earlier):
    return play(
        start(format=format, context=context, earlier=earlier, seed=len(earlier)), client(ideal), ROUNDS[format]
    )


def prefers_high(history):
    return score(history, [as_vector(LOW), as_vector(HIGH)]).ranking == [1, 0]


@pytest.mark.parametrize("first", ROUNDS)
@pytest.mark.parametrize("second", ROUNDS)
def test_a_new_context_starts_from_the_profile_and_can_come_to_disagree(first, second):
    console = sitting(first, "console", HIGH)
    fresh = start(format=second, context="portal", earlier=(console,))
    assert prefers_high(fresh) and client(HIGH).regret(as_array([profile(fresh).vector])[0]) < 0.3
    portal = sitting(second, "portal", LOW, console)
    assert not prefers_high(portal) and client(LOW).regret(as_array([profile(portal).vector])[0]) < 0.25
    assert prefers_high(start(format=second, context="Console", earlier=(console, portal)))


def test_density_carries_over_least():
    middle = np.array([2.0, 2, 1, 1, 3, 1, 2])
    console = sitting("pick", "console", middle)
    before, after = profile(console).knobs, profile(start(context="portal", earlier=(console,))).knobs
    kept = {name: after[name].distribution[knob.level] / knob.distribution[knob.level] for name, knob in before.items()}
    assert min(kept, key=kept.get) == "density"


def test_a_retest_without_a_context_is_not_told_the_earlier_result():
    retest = start(earlier=(sitting("pick", None, HIGH),))
    assert profile(retest) == profile(replace(retest, earlier=()))


def test_a_finished_result_does_not_move_when_another_context_goes_on():
    console = start(context="console")
    portal = sitting("pick", "portal", LOW, console)
    portal = say(portal, "done") if portal.round else portal
    later = play(console, client(LOW), ROUNDS["pick"])
    assert profile(replace(portal, earlier=(later,))) == profile(portal)
