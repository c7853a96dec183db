"""Simulated clients in whole elicitations: liked regions, reranking, a second context, and a taste that has changed."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

import numpy as np

from learner import session
from learner.history import History
from learner.log import Answer, Format, Setup
from learner.model.space import NAMES, ORDERED, TOPS, Array, as_array, as_vector
from learner.rating.cards import scattered
from learner.scoring import score
from learner.simulation.clients import Client
from learner.simulation.ratings.features import CHECKPOINTS, Figures
from learner.simulation.trial import SCREENS

POOL, POOLS = 64, 10
RATINGS = 48
LIKED_SHARE = 0.25  # A simulated rater likes this share of all designs: those nearest their ideal.
SHORT = 5  # Rounds in the second context.
FORMATS: tuple[Format, ...] = ("pick", "best_worst", "rating")

_LEVELS = [np.arange(top + 1.0) for top in TOPS]
_DENSITY = NAMES.index("density")


def regions_trial(seed: list[int]) -> Figures:
    """Ratings by a client with one ideal, and by one with two that are opposite on three knobs that weigh double."""
    client = Client.draw(seed, error=0)
    figures: Figures = {}
    apart = client.random.choice(ORDERED, 3, replace=False)
    ideals, weights = np.tile(client.ideal, (2, 1)), client.weights.copy()
    high = client.random.integers(2, size=len(apart))
    ideals[:, apart], weights[apart] = TOPS[apart] * [high, 1 - high], 2
    twins = [replace(client, ideal=ideal, weights=weights) for ideal in ideals]
    for name, tastes in {"one": [client], "two": twins}.items():
        history, likes = _start(seed, "rating"), _likes(tastes)
        for number in range(1, CHECKPOINTS[-1] + 1):
            assert history.round
            history = session.answer(history, number, _rating(likes(as_array(history.round.cards)[0])))
        found = session.method_of(history).profile().ideals
        cards = as_array(ideal.knobs for ideal in found)
        figures[name,] = {
            "two regions reported": len(found) == 2,
            "regret of the first": min(taste.regret(cards[0]) for taste in tastes),
        }
    return figures


def reranking_trial(seed: list[int]) -> Figures:
    """True utility, which is 1 less the regret, over pools of chance."""
    figures: Figures = {}
    pools = scattered(_LEVELS, POOLS * POOL, [*seed, POOL]).reshape(POOLS, POOL, -1)
    for format in FORMATS:
        client = Client.draw(seed)
        history = play(_start(seed, format), client, RATINGS)
        scores = np.array(score(history, [as_vector(card) for pool in pools for card in pool]).scores)
        utility = np.array([[1 - client.regret(card) for card in pool] for pool in pools])
        top = utility[np.arange(POOLS), scores.reshape(POOLS, POOL).argmax(axis=1)].mean()
        figures[format,] = {
            "top pick": top,
            "random pick": utility.mean(),
            "best in pool": utility.max(axis=1).mean(),
            "gain": top - utility.mean(),
        }
    return figures


def second_context_trial(seed: list[int]) -> Figures:
    """Picks in a second context, with and without the finished first one."""
    client = Client.draw(seed)
    figures: Figures = {}
    first = play(_start(seed, context="console"), client)
    for relation, knobs in {"density differs": [_DENSITY], "all differ": list(range(len(NAMES)))}.items():
        for name, earlier in {"known": (first,), "unknown": ()}.items():
            there = _changed(Client.draw(seed), knobs)
            second = play(_start([seed[-1] + 1], context="portal", earlier=earlier), there, SHORT)
            finished = play(second, there)
            figures[relation, name] = {
                f"regret at {SHORT}": _regret(second, there),
                "regret at the stop": _regret(finished, there),
                "rounds": len(finished.answered),
            }
    return figures


def top_up_trial(seed: list[int]) -> Figures:
    """Regret a year after a pick elicitation, by whether two knobs' ideals have moved since."""
    client = Client.draw(seed)
    figures: Figures = {}
    first = play(_start(seed), client)
    moved = client.random.choice(ORDERED, 2, replace=False).tolist()
    for taste, knobs in {"changed": moved, "unchanged": []}.items():

        def later(knobs: list[int] = knobs) -> Client:
            return _changed(Client.draw(seed), knobs)

        approved = session.judge(aged(first, 365), as_vector(later().ideal), approved=True)
        figures[taste,] = {
            "old profile": _regret(first, later()),
            "top-up, no fading": _regret(play(session.top_up(first), later()), later()),
            "top-up": _regret(play(session.top_up(aged(first, 365)), later()), later()),
            "ideal work approved": _regret(approved, later()),
        }
    return figures


def play(history: History, client: Client, rounds: int | None = None) -> History:
    """Answer in any format until it stops, or for this many rounds."""
    likes = _likes([client])
    while history.round and len(history.answered) != rounds:
        if history.setup.format == "rating":
            answer = _rating(likes(as_array(history.round.cards)[0]) != (client.random.random() < client.error))
        else:
            answer = client.answer(history.round, worst=history.setup.format == "best_worst")
        history = session.answer(history, history.round.number, answer)
    return history


def aged(history: History, days: int) -> History:
    """The same elicitation, had it taken place this long ago."""
    events = (event.model_copy(update={"at": event.at - timedelta(days)}) for event in history.events)
    return History.new(history.setup, history.id, history.earlier).after(*events)


def _start(
    seed: list[int], format: Format = "pick", context: str | None = None, earlier: tuple[History, ...] = ()
) -> History:
    setup = Setup(format=format, seed=seed[-1], context=context, screens=SCREENS)
    return session.advance(History.new(setup, earlier=earlier))


def _likes(tastes: list[Client]) -> Callable[[Array], bool]:
    def away(card: Array) -> float:
        return min(taste.regret(card) for taste in tastes)

    bar = float(np.quantile([away(card) for card in scattered(_LEVELS, 200, 0)], LIKED_SHARE))
    return lambda card: away(card) <= bar


def _rating(liked: bool) -> Answer:
    return Answer(pick="like" if liked else "dislike")


def _changed(client: Client, knobs: list[int]) -> Client:
    """With the ideal half the range away on these knobs, and other wrong clicks."""
    ideal: Array = client.ideal.copy()
    ideal[knobs] = (ideal[knobs] + (TOPS[knobs] + 1) // 2) % (TOPS[knobs] + 1)
    return replace(client, ideal=ideal, random=client.random.spawn(1)[0])


def _regret(history: History, client: Client) -> float:
    return client.regret(as_array([session.method_of(history).profile().vector])[0])
