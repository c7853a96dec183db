"""Simulated populations: for each study one that must pass and one that must fail."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.special import expit, ndtr

from learner.log import Question
from learner.model.choice import WRONG_CLICKS
from learner.model.space import NAMES, ORDERED, TOPS, TYPOGRAPHY, Array, as_array
from learner.simulation.clients import Client
from learner.studies.study import Kind

_LEAN = np.array([0.6, -0.4, -0.8, -0.6, 0.5, -0.7])  # Any direction would do: none is known.
ACCEPTED_REGRET, ACCEPTANCE_SLOPE = 0.28, 25


@dataclass(frozen=True)
class Tastes:
    """How ideals are spread, and how people answer rounds."""

    correlation: float = 0.0
    """Between the scores of any two ordered knobs."""
    alike: float = 0.0
    """At 0 all levels are equally common. Towards 1, everyone has the same ideal."""
    error: float = WRONG_CLICKS
    nones: float = 0.0
    """The chance of answering a round with "none"."""
    drift: float = 0.0
    """The chance that a knob's ideal is drawn anew before a retest."""
    quits_best_worst: float = 0.0
    """The chance of leaving at each round of that format."""

    def client(self, seed: list[int], wave: int = 0) -> Client:
        ideal, random = self._ideal(np.random.default_rng([*seed, 0, 1])), np.random.default_rng([*seed, wave, 2])
        if wave:
            ideal = np.where(random.random(len(NAMES)) < self.drift, self._ideal(random), ideal)
        return replace(Client.draw(seed, self.error), ideal=ideal, random=random)

    def _ideal(self, random: np.random.Generator) -> Array:
        shared, own = random.normal(), random.normal(size=len(ORDERED))
        spread = self.correlation**0.5 * shared + (1 - self.correlation) ** 0.5 * own
        scores = self.alike * _LEAN + (1 - self.alike) * spread
        system = 0 if random.random() < self.alike else random.integers(TOPS[TYPOGRAPHY] + 1)
        levels = np.minimum(ndtr(scores) * (TOPS[list(ORDERED)] + 1) // 1, TOPS[list(ORDERED)])
        return np.insert(levels, TYPOGRAPHY, system)


@dataclass(frozen=True)
class Population:
    name: str
    tastes: Tastes = Tastes()
    spots: float = 0.3
    minds: float = 0.3
    """With `spots`, the chance of telling a one-level change, and of minding one."""
    chooses: Literal["by taste", "by chance", "the second"] = "by taste"
    """Among the three nearest packs."""
    accepts: float | None = None
    """The chance of accepting any pack. Unset, it falls with the pack's regret."""
    sure_on_screens: float = 0.7
    sure_on_fragments: float = 0.6

    def reply(self, client: Client, question: Question) -> str:
        random, cards = client.random, as_array(card.knobs for card in question.cards)
        roles = [card.role for card in question.cards]
        match question.topic:
            case "spot":
                return str(roles.index("changed") if random.random() < self.spots else random.integers(len(cards)))
            case "mind":
                return "yes" if random.random() < self.minds else "no"
            case "satisfaction":
                return str(int(np.clip(5.5 - 10 * client.regret(cards[0]) + random.normal(0, 0.6), 1, 5)))
            case "neighbours" if self.chooses == "by taste":
                return str(client.click(client.ranking(cards)))
            case "neighbours":
                return str(random.integers(len(cards)) if self.chooses == "by chance" else roles.index("second"))
            case "accept":
                chance = self.accepts or expit(ACCEPTANCE_SLOPE * (ACCEPTED_REGRET - client.regret(cards[0])))
                return "yes" if random.random() < chance else "no"
        sure = random.binomial(2, self.sure_on_screens if question.topic == "screen" else self.sure_on_fragments)
        side = "ab"[client.ranking(cards)[0]]
        return ("unsure", side, f"{side}_sure")[sure]


CONTRASTS: Mapping[Kind, tuple[Population, Population]] = frozendict(
    {
        "tolerance": (
            Population("tell 30% of changes and mind 30%"),
            Population("tell 80% of changes and mind 80%", spots=0.8, minds=0.8),
        ),
        "stability": (
            Population("keep their taste, 5% wrong clicks", Tastes(error=0.05)),
            Population("draw 80% of it anew", Tastes(error=0.05, drift=0.8)),
        ),
        "correlation": (
            Population("have knobs that correlate at 0.8", Tastes(correlation=0.8)),
            Population("have independent knobs"),
        ),
        "size": (
            Population("make 5% wrong clicks", Tastes(error=0.05)),
            Population("like no card in 30% of rounds", Tastes(nones=0.3)),
        ),
        "format": (
            Population("give a worst card as readily as a best"),
            Population("leave 10% of best-worst rounds", Tastes(quits_best_worst=0.1)),
        ),
        "neighbours": (Population("choose by their taste"), Population("cannot tell packs apart", chooses="by chance")),
        "holdout": (Population("accept what is near their ideal"), Population("accept 60% of anything", accepts=0.6)),
        "fragments": (
            Population("are a little surer on screens"),
            Population("are much surer on fragments", sure_on_screens=0.4, sure_on_fragments=0.8),
        ),
    }
)
