import pytest

from learner.inference.progress import learned_of, progress_of
from learner.log import Screen
from learner.simulation.clients import Client
from tests.learner.runs import play, profile, say, start


def standing(history):
    learned = learned_of(history, profile(history))
    return learned, progress_of(history, learned)


@pytest.mark.parametrize(
    ("format", "answers"),
    [("pick", []), ("pick", ["none"] * 15), ("rating", ["dislike"] * 6), ("rating", ["like"] * 6)],
)
def test_answers_that_prefer_nothing_teach_nothing(format, answers):
    assert standing(say(start(format=format), *answers)) == ("nothing", 0)


def test_a_few_answers_teach_some_and_a_whole_run_enough():
    assert standing(say(start(), 0, 1, "none")) == ("some", 0.18)
    assert standing(play(start(), Client.draw(1, error=0))) == ("enough", 1)


def test_a_knob_that_no_screen_shows_is_not_waited_for():
    screens = [Screen(id=f"screen-{number}", knobs=("radius", "chroma")) for number in range(4)]
    assert standing(play(start(screens=screens), Client.draw(1, error=0))) == ("enough", 1)


def test_ratings_of_one_kind_soon_stop_counting():
    history = say(start(format="rating"), "like", *["dislike"] * 7)
    assert standing(history) == standing(say(history, "dislike", "dislike")) == ("some", 0.13)
    assert standing(say(history, "like")) == ("some", 0.15)


def test_a_linked_context_counts_as_something():
    console = say(start(context="console"), 0, 1)
    assert standing(start(context="portal", earlier=(console,))) == ("some", 0)
