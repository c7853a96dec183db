"""Simulated clients, and the scores of an estimate against their known tastes."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from learner.log import Answer, Round
from learner.model.choice import WRONG_CLICKS
from learner.model.space import NAMES, ORDERED, TOPS, TYPOGRAPHY, Array, as_array, gaps

Rule = Literal["nearest", "noisy", "worst_flaw", "between_levels"]
RULES: frozendict[Rule, str] = frozendict(
    {
        "nearest": "picks the card at the least weighted distance",
        "noisy": "sees each card's distance through Gumbel noise of 0.15, where a typical knob's range is 1",
        "worst_flaw": "judges a card by its worst varied knob alone",
        "between_levels": "has ideals anywhere between the levels, and squares each distance",
    }
)
WEIGHT_SIGMA, IGNORED, NOISE = 0.5, 0.15, 0.15


@dataclass(frozen=True)
class Client:
    ideal: Array
    weights: Array
    random: np.random.Generator
    error: float = WRONG_CLICKS
    """The chance of clicking another card than the one meant."""
    rule: Rule = "nearest"

    @classmethod
    def draw(cls, seed: int | list[int], error: float = WRONG_CLICKS, rule: Rule = "nearest") -> Self:
        """A uniform ideal and log-normal weights, some of them zero. One seed is one taste at any error rate."""
        random = np.random.default_rng(seed)
        ideal = random.integers(TOPS + 1).astype(float)
        weights = random.lognormal(0, WEIGHT_SIGMA, len(NAMES))
        ignored = random.random(len(NAMES)) < IGNORED
        if rule == "between_levels":
            ideal[list(ORDERED)] = random.uniform(0, TOPS[list(ORDERED)])
        return cls(ideal, weights if ignored.all() else weights * ~ignored, random, error, rule)

    def answer(self, round: Round, *, worst: bool = False) -> Answer:
        order = self.ranking(as_array(round.cards))
        pick = self.click(order)
        return Answer(pick=pick, worst=self.click([card for card in order[::-1] if card != pick]) if worst else None)

    def ranking(self, cards: Array) -> list[int]:
        """Best first, with ties broken at random."""
        away = gaps(cards, self.ideal)
        if self.rule == "worst_flaw":
            distance = (away * self.weights)[:, np.ptp(cards, axis=0) > 0].max(axis=1)
        else:
            distance = away ** (2 if self.rule == "between_levels" else 1) @ self.weights
        noise = self.random.gumbel(size=len(cards)) * (NOISE if self.rule == "noisy" else 1e-9)
        return list(map(int, np.argsort(distance - noise)))

    def click(self, order: list[int]) -> int:
        """The first of these cards, or by mistake one of the others."""
        return order[self.random.integers(1, len(order)) if self.random.random() < self.error else 0]

    def regret(self, vector: ArrayLike) -> float:
        """The weighted mean distance to the ideal, each knob scaled to 0..1."""
        return float(gaps(vector, self.ideal) @ self.weights / self.weights.sum())

    def is_near(self, vector: ArrayLike) -> bool:
        """Whether every knob that matters is within one level, and the type system exact."""
        allowed = np.arange(len(NAMES)) != TYPOGRAPHY
        return bool((np.abs(self.ideal - np.asarray(vector)) <= allowed)[self.weights > 0].all())
