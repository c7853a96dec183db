"""The shapes that a taste may have, each a Gaussian-process prior over features that run from about -1 to 1.

Liking is scaled to vary by about 1 under each. The variances within a shape are round guesses at how that is divided.
"""

from dataclasses import dataclass
from itertools import combinations
from math import log
from typing import Protocol

import numpy as np
from scipy.special import comb

from learner.model.space import Array

MEAN_SQUARE = 1 / 3  # Of a feature that is uniform on -1..1.
PAIRS_TRIED = 2
PATCH_WIDTH = 0.6  # Of a bump, where a feature's range is 2: room for two regions and the gap between them.
TWIN_DEPTH = 1.5  # Of the fold between two peaks: enough to outweigh the lean to one.
# Shares of the prior. Each is spread over all pairs, or all diagonals, which is the price of picking the best.
PATCH_SHARE, TWIN_SHARE = 0.25, 0.15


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
        return np.asarray(kernel)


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
        return np.asarray(0.2 + 0.35 * (first + second) + 0.3 * first * second)


@dataclass(frozen=True)
class Twin:
    """Two peaks, at the ends of a diagonal through any number of features."""

    log_prior: float
    direction: Array
    """Scaled so that a point's place along it has variance 1."""

    def mean(self, points: Array) -> Array:
        return PEAK.mean(points) + TWIN_DEPTH * _fold(points @ self.direction)

    def kernel(self, one: Array, other: Array) -> Array:
        along = (one @ self.direction)[..., :, None] - (other @ self.direction)[..., None, :]
        return np.asarray(0.4 * PEAK.kernel(one, other) + 0.3 * np.exp(-(along**2) / 2))


SLOPE = Quadratic(log(0.25), bias=0.05)
PEAK = Quadratic(log(0.25), bias=0.5, squares=0.15, concave=0.7)
SADDLE = Quadratic(log(0.1), bias=1, squares=0.5, products=1.5, concave=0.3)


def shapes_for(points: Array, signs: Array, weights: Array) -> list[Shape]:
    """The shapes worth fitting. Quick regressions on the labels pick among the many pairs and diagonals."""
    if points.shape[1] < 2 or not len(signs):
        return [SLOPE, PEAK, SADDLE]
    return [SLOPE, PEAK, SADDLE, *_patches(points, signs, weights), _twin(points, signs, weights)]


def _patches(points: Array, signs: Array, weights: Array) -> list[Patches]:
    """The pairs of features on which a quadratic regression explains the labels best."""
    pairs = np.array(list(combinations(range(points.shape[1]), 2)))
    squares = _squares(points) * np.sqrt(points.shape[1])
    terms = np.stack([np.ones_like(points), points / np.sqrt(MEAN_SQUARE), squares], axis=1).T
    design = (terms[pairs[:, 0], :, None] * terms[pairs[:, 1], None]).reshape(len(pairs), 9, len(signs))
    # The ridge of 8 spreads a variance equal to that of the noise over the terms.
    gram = (design * weights) @ design.mT + 8 * np.eye(9)
    moments = (design @ (weights * signs))[..., None]
    explained = (moments * np.linalg.solve(gram, moments)).sum(axis=(1, 2))
    best = pairs[np.argsort(-explained.round(6), kind="stable")[:PAIRS_TRIED]]
    return [Patches(log(PATCH_SHARE / len(pairs)), (first, second)) for first, second in best.tolist()]


def _twin(points: Array, signs: Array, weights: Array) -> Twin:
    """The diagonal along which a fold best explains what one peak cannot."""
    width = points.shape[1]
    inverse = np.linalg.inv(PEAK.kernel(points, points) + np.diag(2 / (weights + 1e-9)))
    unexplained = inverse @ signs
    products = (points.T * unexplained) @ points
    axis = np.linalg.eigh(products - np.diag(products.diagonal())).eigenvectors[:, -1]
    # Its strongest two features, its strongest three, and so on. There are more ways to choose more of them.
    counts = np.arange(2, width + 1)
    directions = np.sign(axis) * (np.argsort(np.argsort(-np.abs(axis))) < counts[:, None])
    directions /= np.sqrt(MEAN_SQUARE * counts)[:, None]
    log_priors = np.log(TWIN_SHARE / len(counts) / comb(width, counts) / 2.0 ** (counts - 1))
    folds = _fold(directions @ points.T)
    gains = np.maximum(folds @ unexplained, 0) ** 2 / (((folds @ inverse) * folds).sum(axis=1) + 1)
    best = (2 * gains + log_priors).argmax()
    return Twin(float(log_priors[best]), directions[best])


def _fold(along: Array) -> Array:
    return np.asarray(np.abs(along) - np.sqrt(2 / np.pi))


def _squares(points: Array) -> Array:
    """Centred, and scaled so that their sum has variance 1."""
    return np.asarray((points**2 - MEAN_SQUARE) / np.sqrt(4 / 45 * points.shape[-1]))


def _inner(one: Array, other: Array) -> Array:
    return np.asarray(one @ other.mT)
