"""Elicitations run without a store or a server."""

from learner import session
from learner.history import History
from learner.log import Answer, Screen, Setup
from packs.knobs import KNOBS

SCREENS = tuple(Screen(id=f"screen-{number}") for number in range(12))
FRAGMENTS = tuple(Screen(id=f"fragment-{name}", knobs=(name,), fragment=True) for name in KNOBS)


def start(earlier=(), **setup):
    return session.advance(History.new(Setup(**{"screens": SCREENS, **setup}), earlier=earlier))


def say(history, *picks):
    for pick in picks:
        history = session.answer(history, history.round.number, Answer(pick=pick))
    return history


def play(history, client):
    """Answer until it stops."""
    while history.round:
        answer = client.answer(history.round, worst=history.setup.format == "best_worst")
        history = session.answer(history, history.round.number, answer)
    return history


def rate(history, likes, rounds):
    """Like or dislike this many cards, or until it stops."""
    for _ in range(rounds):
        if history.round:
            history = say(history, "like" if likes(history.round.cards[0]) else "dislike")
    return history


def profile(history):
    return session.method_of(history).profile()
