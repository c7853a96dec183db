import numpy as np
import pytest

from learner.rating.model import Ratings, learn, most_uncertain
from learner.rating.pooling import learn_among

POOL, UNRATED = np.random.default_rng(1).uniform(-1, 1, (2, 300, 5))
SLOPE = np.array([1, -2, 0.5, 0, 1])
TASTES = {
    "slope": lambda z: z @ SLOPE > 0,
    "demanding slope": lambda z: z @ SLOPE > 1.2,
    "peak": lambda z: np.square(z - 0.3).sum(axis=1) < 1.4,
    "two strips": lambda z: (np.abs(z[:, 3]) > 0.5) & (z[:, 1] > -0.4),
    "two corners": lambda z: np.abs(z[:, 0] - z[:, 2] + z[:, 4]) > 1,
}


def accuracy(taste, likes):
    right = (taste.chances(UNRATED) > 0.5) == likes(UNRATED)
    return (right[likes(UNRATED)].mean() + right[~likes(UNRATED)].mean()) / 2


@pytest.mark.parametrize("likes", TASTES.values(), ids=TASTES)
def test_one_model_learns_each_shape_of_taste(likes):
    asked = []
    for _ in range(80):
        taste = learn(Ratings.of(POOL[asked], likes(POOL[asked])))
        rest = np.delete(np.arange(len(POOL)), asked)
        asked.append(rest[most_uncertain(taste.chances(POOL[rest]))])
    assert accuracy(taste, likes) > 0.87


def test_wrong_clicks_are_disbelieved():
    likes = TASTES["slope"]
    said = likes(POOL[:150]) ^ (np.arange(150) % 7 == 0)
    assert accuracy(learn(Ratings.of(POOL[:150], said)), likes) > 0.93


@pytest.mark.parametrize("weights", [(3, 1), (1, 0.25), (1, 0)])
def test_the_weightier_of_two_opposite_ratings_wins(weights):
    assert learn(Ratings.of(POOL[[0, 0]], [True, False], weights)).chances(POOL[:1]) > 0.6


@pytest.mark.parametrize("liked", [True, False])
@pytest.mark.parametrize("points", [POOL[:60], POOL[[0] * 60], POOL[:60, :1]], ids=["spread", "repeats", "one feature"])
def test_someone_who_always_says_the_same_is_expected_to_again(points, liked):
    chances = learn(Ratings.of(points, [liked] * 60)).chances(points)
    assert (np.abs(chances - liked) < 0.1).all()


def test_an_alike_context_is_drawn_on_and_an_opposite_one_is_not():
    likes = TASTES["slope"]
    own = Ratings.of(POOL[:12], likes(POOL[:12]))
    alike, opposite = (Ratings.of(POOL[100:160], likes(sign * POOL[100:160])) for sign in (1, -1))
    alone = accuracy(learn(own), likes)
    assert accuracy(learn_among(own, [opposite]), likes) == alone
    assert accuracy(learn_among(own, [opposite, alike]), likes) > max(alone, 0.9)
