"""The search for the four cards whose answer is expected to tell the most.

Information is counted on the result, not on the whole posterior: a knob counts by its weight, and telling two
levels apart counts by how far apart they are. That is the similarity-sensitive entropy of Leinster and Cobbold
(2012), which is Shannon's where no two levels are alike.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from learner.model.choice import CARDS, WEIGHTS, WRONG_CLICKS, appeal, chances, pair_appeal, with_wrong_clicks
from learner.model.posterior import STATES, Posterior
from learner.model.space import LEVELS, Array, gap

LIKENESS_DECAY = 3.0  # Levels a whole range apart are exp(-3) alike.

type Indices = NDArray[np.intp]

_STAKE = np.kron(np.eye(len(LEVELS)), WEIGHTS[:, None])  # [state, level]
_STAKES = np.hstack([np.repeat(_STAKE, STATES, axis=0), np.tile(_STAKE, (STATES, 1))]).astype(np.float32)
"""[state of a pair, level of the first knob and then of the second]"""
_STAKE_ROWS = np.ascontiguousarray(_STAKES.T)


@dataclass(frozen=True)
class Palette:
    """The cards that one round could be made of."""

    screen: str
    knobs: tuple[int, int]
    points: Array
    """[point, 2]: levels of the two knobs. A one-knob round holds the second at one level."""


@dataclass(frozen=True)
class Question:
    palette: Palette
    points: Array
    """[card, 2]"""
    information: float
    """What the search maximises, in bits."""


def likeness(posterior: Posterior) -> Array:
    """[knob, level, level]"""
    away = np.array([gap(knob, levels[:, None], levels) for knob, levels in enumerate(posterior.values)])
    return np.exp(-LIKENESS_DECAY * away, dtype=np.float32)


def best_splits(posterior: Posterior, levels: Mapping[int, Array]) -> dict[int, tuple[float, Array]]:
    """For each knob, how much the best comparison of two levels tells, and those levels. A guide to where to search."""
    splits = {}
    for (knob, own), alike in zip(levels.items(), likeness(posterior)[list(levels)], strict=True):
        pairs, shares = _comparisons(knob, tuple(own.tolist()))
        after = _entropy((shares * posterior.belief[knob].ravel()) @ _STAKE, alike).sum(axis=1)
        best = after.round(6).argmin()
        splits[knob] = float(_entropy(posterior.stakes[knob], alike) - after[best]), pairs[best]
    return splits


@lru_cache(maxsize=256)
def _comparisons(knob: int, levels: tuple[float, ...]) -> tuple[Array, Array]:
    """Every two levels, and the chance that each of them wins, as [pair, side, state]."""
    pairs = np.array(list(combinations(levels, 2)))
    appeals = appeal(knob, pairs.ravel()).reshape(len(pairs), 2, -1)
    flipped = WRONG_CLICKS * 2 / 3  # Two of the three wrong cards have the other level.
    return pairs, flipped + (1 - 2 * flipped) * appeals / appeals.sum(axis=1, keepdims=True)


def nearest_points(palette: Palette, wanted: Array) -> Indices:
    """A different point of the palette for each wanted one."""
    taken: list[int] = []
    for away in np.abs(wanted[:, None] - palette.points).sum(axis=2):
        away[taken] = np.inf
        taken.append(int(away.argmin()))
    return np.array(taken)


def best_questions(
    posterior: Posterior, palettes: Sequence[Palette], splits: Mapping[int, Array], *, worst: bool
) -> list[Question]:
    """The best set found in each palette, the most informative first.

    A set starts as the two knobs' splits crossed, and is improved by exchanging one card at a time.
    """
    sets = np.array([_crossed(palette, splits) for palette in palettes])
    most = max(len(palette.points) for palette in palettes)
    appeals = np.ones((len(palettes), most, STATES**2), dtype=np.float32)
    for row, palette in zip(appeals, palettes, strict=True):
        row[: len(palette.points)] = pair_appeal(palette.knobs, palette.points)
    knobs = np.array([palette.knobs for palette in palettes])
    search = _Search(
        appeals,
        np.arange(most) >= np.array([len(palette.points) for palette in palettes])[:, None],
        np.array([posterior.joint(*palette.knobs).ravel() for palette in palettes], dtype=np.float32),
        _side_by_side(likeness(posterior)[knobs]),
    )
    for card in range(CARDS):  # A second sweep lowers no regret.
        search.exchange(sets, card)
    information = search.information(sets, worst=worst)
    if worst:  # Twelve outcomes cost too much to search everywhere, so only the leader is tuned for them.
        leader = int(information.argmax())
        for card in range(CARDS):
            search.exchange_best_worst(sets, leader, card)
        information = search.information(sets, worst=worst)
    return [
        Question(palettes[at], palettes[at].points[sets[at]], float(information[at]))
        for at in np.argsort(-information.round(4), kind="stable")
    ]


def _crossed(palette: Palette, splits: Mapping[int, Array]) -> Indices:
    first, second = (splits.get(knob, (0, 0)) for knob in palette.knobs)
    return nearest_points(palette, np.array(list(product(first, second))))


@dataclass(frozen=True)
class _Search:
    """Axis 0 of everything is the set under improvement."""

    appeals: Array
    padding: NDArray[np.bool_]
    belief: Array
    alike: Array

    def exchange(self, sets: Indices, card: int) -> None:
        rows = np.arange(len(sets))[:, None]
        kept = np.delete(sets, card, axis=1)
        others = self.appeals[rows, kept]
        share = self.appeals + others.sum(axis=1, keepdims=True)
        np.divide(self.belief[:, None], share, out=share)
        # One matrix product gives the three kept cards for every newcomer, and the newcomer takes what is left.
        meant = share @ (others[:, :, None] * _STAKE_ROWS).reshape(len(sets), -1, STATES**2).transpose(0, 2, 1)
        meant = meant.reshape(*meant.shape[:2], CARDS - 1, -1)
        whole = (self.belief @ _STAKES)[:, None, None]
        meant = np.concatenate([meant, np.maximum(whole - meant.sum(axis=2, keepdims=True), 0)], axis=2)
        after = _pair_entropy(with_wrong_clicks(meant, whole).reshape(len(sets), -1, meant.shape[-1]), self.alike)
        after = np.where(self.padding, np.inf, after.reshape(meant.shape[:3]).sum(axis=2))
        after[rows, kept] = np.inf
        sets[:, card] = after.round(4).argmin(axis=1)

    def exchange_best_worst(self, sets: Indices, at: int, card: int) -> None:
        newcomers = np.setdiff1d(np.flatnonzero(~self.padding[at]), np.delete(sets[at], card))
        trials = np.tile(sets[at], (len(newcomers), 1))
        trials[:, card] = newcomers
        stakes = chances(self.appeals[at, trials], worst=True) @ (self.belief[at, :, None] * _STAKES)
        sets[at] = trials[_pair_entropy(stakes, self.alike[at]).sum(axis=1).round(4).argmin()]

    def information(self, sets: Indices, *, worst: bool) -> Array:
        outcomes = chances(self.appeals[np.arange(len(sets))[:, None], sets], worst=worst)
        after = (outcomes * self.belief[:, None]) @ _STAKES
        before = _pair_entropy(after.sum(axis=1, keepdims=True), self.alike)[:, 0]
        return np.asarray(before - _pair_entropy(after, self.alike).sum(axis=1))


def _entropy(mass: Array, alike: Array) -> Array:
    """Entropy in bits over the last axis, times the total mass."""
    total = mass.sum(axis=-1, keepdims=True)
    return np.asarray(-(mass * np.log2((mass @ alike + 1e-20) / total)).sum(axis=-1))


def _pair_entropy(mass: Array, alike: Array) -> Array:
    """The sum of two knobs' `_entropy`. The last axis holds the levels of one and then of the other."""
    return np.asarray(-(mass * np.log2((mass @ alike + 1e-20) / (mass @ _SAME_KNOB))).sum(axis=-1))


def _side_by_side(blocks: Array) -> Array:
    """[set, 2, level, level] as one block-diagonal matrix for each set."""
    size = 2 * len(LEVELS)
    return np.asarray(np.einsum("sixy,ij->sixjy", blocks, np.eye(2, dtype=np.float32)).reshape(-1, size, size))


_SAME_KNOB = np.kron(np.eye(2), np.ones((len(LEVELS), len(LEVELS)))).astype(np.float32)
