import numpy as np
import pytest

from learner.inference.profile import profile_of
from learner.model.choice import BEST_WORST, WEIGHTS, WRONG_CLICKS, chances
from learner.model.posterior import STATES, Evidence, infer
from learner.model.prior import default_prior
from learner.model.space import EXISTS, NAMES, TOPS
from learner.simulation.clients import Client
from packs.limits import Limits
from tests.learner.runs import profile, say, start


def test_the_default_prior_makes_every_level_equally_likely():
    assert infer(default_prior(), (), Limits()).levels == pytest.approx(EXISTS / (TOPS[:, None] + 1), abs=0.005)


def test_propagation_agrees_with_enumeration_around_a_loop():
    """Contrast, radius and typography are independent under the prior, so three terms are the whole model."""
    knobs = [NAMES.index(name) for name in ("contrast", "radius", "typography")]
    terms = np.random.default_rng(0).normal(0, 0.8, (3, STATES, STATES))
    evidence = [Evidence((knobs[at], knobs[at - 2]), term) for at, term in enumerate(terms)]
    prior = infer(default_prior(), (), Limits()).belief.reshape(-1, STATES)[knobs]
    exact = np.einsum("a,b,c,ab,bc,ca->a", *prior, *np.exp(terms))
    found = infer(default_prior(), evidence, Limits()).belief[knobs[0]].ravel()
    assert found == pytest.approx(exact / exact.sum(), abs=0.005)


def test_a_clear_favourite_is_missed_at_the_rate_of_wrong_clicks():
    assert chances(np.array([[1e9], [1], [1], [1]]))[0, 0] == pytest.approx(1 - WRONG_CLICKS)


def test_best_worst_is_the_best_and_then_the_worst_of_the_rest():
    appeals = np.array([[30.0], [9], [3], [1]])
    both = chances(appeals, worst=True)[:, 0]
    assert both.reshape(4, 3).sum(axis=1) == pytest.approx(chances(appeals)[:, 0])
    assert BEST_WORST[both.argmax()] == (0, 3)


def test_one_wrong_click_is_recovered_from():
    client, history = Client.draw(5, 0), start()
    history = say(history, (client.answer(history.round).pick + 1) % 4)
    while history.round:
        history = say(history, client.answer(history.round).pick)
    assert client.is_near(list(profile(history).vector.levels().values()))


def test_a_knob_without_weight_is_no_preference():
    indifferent = np.tile(np.where(WEIGHTS == 0, 0.0, -3), STATES // len(WEIGHTS))
    knobs = profile_of(infer(default_prior(), [Evidence((0,), indifferent)], Limits())).knobs
    assert (knobs["contrast"].status, knobs["radius"].status) == ("no_preference", "unresolved")


def test_an_interval_holds_its_estimate_and_a_distribution_adds_up():
    for knob in profile(say(start(), 0, 3, 1, 2, "none", 1)).knobs.values():
        assert knob.interval[0] <= knob.estimate <= knob.interval[1]
        assert sum(knob.distribution.values()) == pytest.approx(1, abs=0.001)
