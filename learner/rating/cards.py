"""Knob vectors, and what was said of them, as the rating model takes them."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np

from learner.contexts import DRIFT, Sittings
from learner.model.ageing import DELIVERY_WEIGHT, weight_at
from learner.model.space import ORDERED, TOPS, TYPOGRAPHY, Array, as_array
from learner.rating.model import Ratings
from packs.knobs import Vector

MOST_RATINGS = 250  # Of one context, the weightiest and latest. A fit takes time by the cube of their number.

_SYSTEMS = np.arange(TOPS[TYPOGRAPHY] + 1)
FEATURE_DRIFT = np.append(DRIFT[list(ORDERED)], DRIFT[TYPOGRAPHY].repeat(len(_SYSTEMS)))


class Rated(NamedTuple):
    card: Vector
    """The knobs that could be seen."""
    liked: bool
    weight: float


def features(cards: Array) -> Array:
    """A column for each ordered knob and for each type system. An unset knob is 0 in its columns."""
    ordered = (2 * cards[:, ORDERED] + 1) / (TOPS[list(ORDERED)] + 1) - 1
    chosen = 1 - np.abs(cards[:, TYPOGRAPHY, None] - _SYSTEMS).clip(max=1)
    return np.asarray(np.nan_to_num(np.hstack([ordered, chosen - 1 / len(_SYSTEMS)])))


def levels_of(points: Array) -> Array:
    """The cards that have these features. An unset ordered knob comes back at its middle."""
    cards, systems = np.empty((len(points), len(TOPS))), points[:, len(ORDERED) :]
    cards[:, ORDERED] = ((points[:, : len(ORDERED)] + 1) * (TOPS[list(ORDERED)] + 1) - 1) / 2
    cards[:, TYPOGRAPHY] = np.where(systems.any(axis=1), systems.argmax(axis=1), np.nan)
    return cards


def rated_in(sittings: Sittings, now: datetime) -> tuple[Rated, ...]:
    """The likes and dislikes in these elicitations, and the verdicts on the work that they led to."""
    rated = []
    for sitting in (sitting for sitting in sittings if sitting.setup.format == "rating"):
        for turn in sitting.answered:
            hidden = {name: None for name, _ in turn.round.cards[0] if name not in turn.round.vary}
            card = turn.round.cards[0].model_copy(update=hidden)
            rated.append(Rated(card, turn.answer.pick == "like", weight_at(turn.at, now)))
        rated += [Rated(it.knobs, it.approved, DELIVERY_WEIGHT * weight_at(it.at, now)) for it in sitting.verdicts]
    return tuple(sorted(rated, key=lambda it: it.weight)[-MOST_RATINGS:])


def ratings_of(rated: Sequence[Rated]) -> Ratings:
    return Ratings.of(features(cards_of(rated)), [it.liked for it in rated], [it.weight for it in rated])


def cards_of(rated: Sequence[Rated]) -> Array:
    return as_array(it.card for it in rated).reshape(-1, len(TOPS))


def scattered(levels: Sequence[Array], count: int, seed: int | list[int]) -> Array:
    """Cards of chance, from these levels of each knob."""
    random = np.random.default_rng(seed)
    return np.column_stack([random.choice(own, count) for own in levels]).astype(float)
