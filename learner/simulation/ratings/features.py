"""Simulated raters of plain 16-dimension vectors: how fast a taste is learned, alone and among contexts.

Each trial gives balanced accuracy on unrated points, by row and column of its table.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from learner.model.choice import WRONG_CLICKS
from learner.model.space import Array
from learner.rating.model import Ratings, Taste, learn, most_uncertain
from learner.rating.pooling import learn_among
from learner.simulation.ratings.linear import Linear

DIMENSIONS, STARTERS, CANDIDATES, HELD_OUT = 16, 6, 380, 2000
CHECKPOINTS = (12, 24, 48, 72, 96)
"""Ratings after the starting examples."""
BLOCK = 24  # Ratings in one context before the switch.
UNLIKENESS = 0.3  # The spread of the difference between alike contexts' slopes, where a slope's is 1.
OURS = "fourup"

Sampling = Literal["random", "uncertain", "mixed"]
SAMPLINGS: tuple[Sampling, ...] = ("random", "uncertain", "mixed")
type Likes = Callable[[Array], np.ndarray]
type Figures = dict[tuple[str, ...], dict[str, float]]


@dataclass(frozen=True)
class Rater:
    pool: Array
    says: np.ndarray
    """Of each point of the pool, wrong clicks included. So every learner meets the same ones."""
    held_out: Array
    likes: np.ndarray

    @classmethod
    def draw(cls, random: np.random.Generator, likes: Likes, error: float = 0) -> Self:
        pool, held_out = (random.uniform(-1, 1, (count, DIMENSIONS)) for count in (STARTERS + CANDIDATES, HELD_OUT))
        return cls(pool, likes(pool) ^ (random.random(len(pool)) < error), held_out, likes(held_out))

    def ratings(self, asked: Sequence[int]) -> Ratings:
        return Ratings.of(self.pool[list(asked)], self.says[list(asked)])

    def unasked(self, asked: Sequence[int]) -> np.ndarray:
        return np.delete(np.arange(len(self.pool)), list(asked))

    def accuracy(self, model: Taste | Linear) -> float:
        right = (model.chances(self.held_out) > 0.5) == self.likes
        return float(right[self.likes].mean() + right[~self.likes].mean()) / 2


def tastes_trial(seed: list[int]) -> Figures:
    random = np.random.default_rng(seed)
    linear = _linear(random.standard_normal(DIMENSIONS))
    raters = {
        "linear": Rater.draw(random, linear),
        "noisy": Rater.draw(random, linear, WRONG_CLICKS),
        "two regions": Rater.draw(random, lambda z: (np.abs(z[:, 0]) > 0.55) & (np.abs(z[:, 1]) < 0.65)),
    }
    figures: Figures = {}
    for taste, rater in raters.items():
        figures[taste, OURS] = dict(_curve(rater, learn, "uncertain", random))
        for sampling in SAMPLINGS:
            figures[taste, f"linear, {sampling}"] = dict(_curve(rater, Linear.learn, sampling, random))
    return figures


def contexts_trial(seed: list[int]) -> Figures:
    random = np.random.default_rng(seed)
    slope, offset = random.standard_normal((2, DIMENSIONS))
    first = Rater.draw(random, _linear(slope))
    figures: Figures = {}
    for relation, other in {"opposite": -slope, "alike": slope + UNLIKENESS * offset}.items():
        raters = (first, Rater.draw(random, _linear(other)))
        figures[relation,] = {name: _switching(raters, memory) for name, memory in _MEMORIES.items()}
    return figures


def _linear(slope: Array) -> Likes:
    return lambda points: points @ slope > 0


def _curve(
    rater: Rater, fit: Callable[[Ratings], Taste | Linear], sampling: Sampling, random: np.random.Generator
) -> Iterator[tuple[str, float]]:
    asked = list(range(STARTERS))
    for count in range(CHECKPOINTS[-1] + 1):
        model, rest = fit(rater.ratings(asked)), rater.unasked(asked)
        if count in CHECKPOINTS:
            yield str(count), rater.accuracy(model)
        chances = model.chances(rater.pool[rest])
        uncertain, chance = most_uncertain(chances), int(random.integers(len(rest)))
        mixed = (uncertain, int(chances.argmax()), chance)[count % 3]
        asked.append(rest[{"uncertain": uncertain, "random": chance, "mixed": mixed}[sampling]])


def _pooled(own: Ratings, other: Ratings, _: Ratings) -> Taste:
    return learn(Ratings.of(np.vstack([own.points, other.points]), np.append(own.liked, other.liked)))


_MEMORIES: frozendict[str, Callable[[Ratings, Ratings, Ratings], Taste]] = frozendict(
    {
        OURS: lambda own, other, block: learn_among(own, [other]),
        "model per context": lambda own, other, block: learn(own),
        "pooled": _pooled,
        "reset at each switch": lambda own, other, block: learn(block),
    }
)


def _switching(raters: tuple[Rater, Rater], memory: Callable[[Ratings, Ratings, Ratings], Taste]) -> float:
    """Blocks in the order A, B, A, B, and then the accuracy back in A, before any new rating there."""
    asked: tuple[list[int], list[int]] = ([], [])

    def taste(here: int, block: Ratings) -> Taste:
        return memory(raters[here].ratings(asked[here]), raters[1 - here].ratings(asked[1 - here]), block)

    for here in (0, 1, 0, 1):
        rater, start = raters[here], len(asked[here])
        for _ in range(BLOCK):
            rest, block = rater.unasked(asked[here]), rater.ratings(asked[here][start:])
            asked[here].append(rest[most_uncertain(taste(here, block).chances(rater.pool[rest]))])
    return raters[0].accuracy(taste(0, raters[1].ratings(asked[1][-BLOCK:])))
