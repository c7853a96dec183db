"""The separate regions of knob space that a taste likes, and where each puts the ideal on every knob."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from learner.model.choice import WEIGHTS
from learner.model.posterior import Evidence
from learner.model.space import EXISTS, LEVELS, NAMES, TOPS, TYPOGRAPHY, Array, gap, gaps
from learner.rating.cards import Rated, features, ratings_of, scattered
from learner.rating.model import Taste, learn
from packs.limits import Limits

SURVEYED = 800
SURE = 0.75  # The chance of a like at the best card of a further region.
VALLEY = 0.5  # The most chance of a like halfway between two regions.
LIKES = 3  # A further region has had this many. Fewer may be wrong clicks.
DRAWS = 1500
SMOOTHING = 0.03  # The share of draws taken to be anywhere, since no shape fits a person exactly.

_KNOB_OF, _LEVEL_OF = np.nonzero(EXISTS)
_WEIGHT_EDGES = (WEIGHTS[1:] + WEIGHTS[:-1]) / 2


@dataclass(frozen=True)
class Region:
    share: float
    """Of all that is liked."""
    evidence: tuple[Evidence, ...]


def regions_of(taste: Taste, limits: Limits) -> list[Region]:
    """Largest first. There is always one: where nothing is liked, it is around what is disliked least."""
    if not len(taste.ratings.liked):
        return [Region(1, ())]
    cards = scattered([np.array(limits.levels(it) or limits.levels(it, 0.01)) for it in NAMES], SURVEYED, 0)
    chances = taste.chances(features(cards))
    order = np.argsort(-chances.round(9), kind="stable")[: max((chances > 0.5).sum(), SURVEYED // 50)]
    groups = sorted(_groups(taste, cards[order], chances[order]), key=len, reverse=True)
    centres = np.array([_centre(group) for group in groups])
    return [
        Region(len(group) / sum(map(len, groups)), _evidence(taste, centres, at)) for at, group in enumerate(groups)
    ]


@lru_cache(maxsize=64)
def evidence_from(rated: tuple[Rated, ...]) -> tuple[Evidence, ...]:
    """What ratings say to the 4-up formats, which know of one ideal only: that of the largest region."""
    return regions_of(learn(ratings_of(rated)), Limits())[0].evidence if rated else ()


def _groups(taste: Taste, cards: Array, chances: Array) -> list[Array]:
    """Split liked cards, given best first. Halfway between two cards of one region is a card that is liked too."""
    likes = taste.ratings.points[taste.ratings.liked]
    leaders, ways = [0], [_halfway(taste, cards[0], cards)]
    while (apart := np.flatnonzero((np.max(ways, axis=0) < VALLEY) & (chances > SURE))).size:
        leaders.append(int(apart[0]))
        ways.append(np.maximum(_halfway(taste, cards[apart[0]], cards), np.arange(len(cards)) == apart[0]))
    group_of = np.argmax(ways, axis=0)
    nearest = np.abs(likes[:, None] - features(cards)).sum(axis=2).argmin(axis=1)
    support = np.bincount(group_of[nearest], minlength=len(leaders))
    kept = [at for at in np.unique(group_of) if support[at] >= LIKES] or [group_of[0]]
    return [cards[group_of == at] for at in kept]


def _halfway(taste: Taste, leader: Array, cards: Array) -> Array:
    """The chance of a like between the leader and each card. Type systems have no between, so both are tried."""
    middles = np.tile((leader + cards) / 2, (2, 1))
    middles[:, TYPOGRAPHY] = np.append(cards[:, TYPOGRAPHY], leader[TYPOGRAPHY].repeat(len(cards)))
    return np.asarray(taste.chances(features(middles)).reshape(2, -1).mean(axis=0))


def _centre(cards: Array) -> Array:
    centre = cards.mean(axis=0)
    centre[TYPOGRAPHY] = np.bincount(cards[:, TYPOGRAPHY].astype(int)).argmax()
    return np.asarray(centre)


def _evidence(taste: Taste, centres: Array, at: int) -> tuple[Evidence, ...]:
    """Turn each knob in turn from the region's centre, and compare where liking peaks with where it did before."""
    cards = np.tile(centres[at], (len(_KNOB_OF), 1))
    cards[np.arange(len(cards)), _KNOB_OF] = _LEVEL_OF
    away = np.square(gaps(cards[:, None], centres))[..., np.arange(len(NAMES)) != TYPOGRAPHY].sum(axis=2)
    inside = away[:, at] <= away.min(axis=1)
    inside[[np.flatnonzero(knob == _KNOB_OF)[round(level)] for knob, level in enumerate(centres[at])]] = True
    after = _states(taste.draws(features(cards), DRAWS), inside)
    before = _states(taste.unrated().draws(features(cards), DRAWS), np.ones_like(inside))
    return tuple(Evidence((knob,), np.log(ratio).ravel()) for knob, ratio in enumerate(after / before))


def _states(draws: Array, inside: np.ndarray) -> Array:
    """[knob, level, weight]: how often a draw peaks at that level, and falls away from it that steeply."""
    peaks, slopes = [], []
    for knob in range(len(NAMES)):
        own = knob == _KNOB_OF
        peak = np.where(inside[own], draws[:, own], -np.inf).argmax(axis=1)
        fall = np.take_along_axis(draws[:, own], peak[:, None], axis=1) - draws[:, own]
        peaks.append(_shares(peak, len(LEVELS)))
        slopes.append(np.abs(fall).sum(axis=1) / gap(knob, peak[:, None], LEVELS[: TOPS[knob] + 1]).sum(axis=1))
    classes = np.digitize(slopes / np.mean(slopes, axis=0), _WEIGHT_EDGES)
    return np.array([np.outer(peak, _shares(own, len(WEIGHTS))) for peak, own in zip(peaks, classes, strict=True)])


def _shares(drawn: Sequence[int] | np.ndarray, kinds: int) -> Array:
    return np.asarray(np.bincount(drawn, minlength=kinds) / len(drawn) + SMOOTHING / kinds)
