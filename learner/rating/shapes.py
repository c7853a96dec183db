"""The shapes that a taste may have, each a Gaussian-process prior over features that run from about -1 to 1."""

from dataclasses import dataclass
from itertools import combinations
from math import log
from typing import Protocol

import numpy as np

from learner.space import Array

MEAN_SQUARE = 1 / 3  # Of a feature that is uniform on -1..1.
PAIRS_TRIED = 2
PATCH_WIDTH = 0.6  # Of a bump, where a feature's range is 2: room for two regions and the gap between them.
PATCH_SHARE = 0.25  # Of the prior, spread over all pairs of features.


class Shape(Protocol):
    @property
    def log_prior(self) -> float: ...

    def mean(self, points: Array) -> Array: ...

    def kernel(self, one: Array, other: Array) -> Array:
        """[point, point], or a stack of them for stacks of points."""


@dataclass(frozen=True)
class Quadratic:
    """A polynomial in all the features. The variances are those of its terms of each kind, taken together."""

    log_prior: float
    bias: float
    squares: float = 0
    products: float = 0
    concave: float = 0
    """How far the prior leans to one peak, with less liking on every side of it."""

    def mean(self, points: Array) -> Array:
        return np.asarray(-self.concave * _squares(points).sum(axis=-1))

    def kernel(self, one: Array, other: Array) -> Array:
        width = one.shape[-1]
        linear = _inner(one, other) / (MEAN_SQUARE * width)
        kernel = self.bias + linear
        if self.squares:
            kernel += self.squares * _inner(_squares(one), _squares(other))
        if self.products:
            kernel += self.products * width / 2 * (linear**2 - _inner(one**2, other**2) / (MEAN_SQUARE * width) ** 2)
        return kernel


@dataclass(frozen=True)
class Patches:
    """Any smooth pattern on two features, with no interest in the rest."""

    log_prior: float
    pair: tuple[int, int]

    def mean(self, points: Array) -> Array:
        return np.zeros(points.shape[:-1])

    def kernel(self, one: Array, other: Array) -> Array:
        first, second = (
            np.exp(-((one[..., :, None, at] - other[..., None, :, at]) ** 2) / (2 * PATCH_WIDTH**2)) for at in self.pair
        )
        return np.asarray(0.2 + ADD * (first + second) + (1 - 2 * ADD) * first * second)


ADD = 0.35
SLOPE = Quadratic(log(0.3), bias=0.05)
PEAK = Quadratic(log(0.3), bias=0.5, squares=0.15, concave=0.7)
SADDLE = Quadratic(log(0.15), bias=1, squares=0.5, products=1.5, concave=0.3)


def patches_for(points: Array, signs: Array, weights: Array) -> list[Patches]:
    """The pairs of features on which a quadratic regression explains the labels best. The others have no chance."""
    pairs = np.array(list(combinations(range(points.shape[1]), 2)))
    if not len(pairs):
        return []
    terms = np.stack([np.ones_like(points), 1.7 * points, 3.3 * (points**2 - MEAN_SQUARE)], axis=1).T
    design = (terms[pairs[:, 0], :, None] * terms[pairs[:, 1], None]).reshape(len(pairs), 9, len(signs))
    gram = (design * weights) @ design.mT + 8 * np.eye(9)
    moments = (design @ (weights * signs))[..., None]
    explained = (moments * np.linalg.solve(gram, moments)).sum(axis=(1, 2))
    best = pairs[np.argsort(-explained.round(6), kind="stable")[:PAIRS_TRIED]]
    return [Patches(log(PATCH_SHARE / len(pairs)), (first, second)) for first, second in best.tolist()]


def _squares(points: Array) -> Array:
    """Centred, and scaled so that their sum has variance 1."""
    return np.asarray((points**2 - MEAN_SQUARE) / np.sqrt(4 / 45 * points.shape[-1]))


def _inner(one: Array, other: Array) -> Array:
    return np.asarray(one @ other.mT)
