"""A taste learned from likes and dislikes of plain feature vectors. It knows nothing of knobs.

It is a Bayesian average of Gaussian-process classifiers: each shape of taste, for a careful and for a careless rater.
So the answers decide whether there is one liked region or several, and how many clicks to disbelieve.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit, logsumexp, ndtr

from learner.model.choice import WRONG_CLICKS
from learner.model.space import Array
from learner.rating.propagation import first_sites, propagate
from learner.rating.shapes import MEAN_SQUARE, Shape, shapes_for

RATERS = ((0.003, 0.02), (WRONG_CLICKS, 0.1))
"""The chance of a wrong click, and the softness of the line between like and dislike, where liking varies by 1."""
HEATS = ((2, 7.0), (6, 4.0))
"""Sweeps, and the lead in log-probability at which a classifier is then dropped. Most of the time goes on sweeps."""
OFFSET = 0.3  # The spread of a context's offset from the shared taste, where liking varies by 1.
HUNCH_DOUBT = 0.4  # The variance of how far a hunch holds, around 1. So ratings can cancel a wrong one as a whole.

type Hunch = Callable[[Array], Array]


@dataclass(frozen=True)
class Ratings:
    points: Array
    """[rating, feature], each from about -1 to 1."""
    liked: np.ndarray
    weights: Array
    """How many clicks each counts for."""
    contexts: np.ndarray
    """0 is the context that is asked about."""

    @classmethod
    def of(cls, points: Array, liked: ArrayLike, weights: ArrayLike = 1.0) -> Self:
        return cls(points, np.asarray(liked, bool), np.full(len(points), weights, float), np.zeros(len(points), int))

    def last(self, count: int) -> Ratings:
        kept = slice(max(len(self.liked) - count, 0), None)
        return Ratings(self.points[kept], self.liked[kept], self.weights[kept], self.contexts[kept])

    def beside(self, other: Ratings) -> Ratings:
        """These ratings, and those of one more context."""
        return Ratings(
            np.concatenate([self.points, other.points]),
            np.concatenate([self.liked, other.liked]),
            np.concatenate([self.weights, other.weights]),
            np.concatenate([self.contexts, other.contexts + self.contexts.max(initial=0) + 1]),
        )


@dataclass(frozen=True)
class _Member:
    share: float
    shape: Shape
    softness: float
    inverse: Array
    loadings: Array


@dataclass(frozen=True)
class Taste:
    ratings: Ratings
    log_evidence: float
    _members: Sequence[_Member]
    _hunch: Hunch
    _expected: Array
    """The hunch at the rated points."""

    def chances(self, points: Array) -> Array:
        """The chance that each point is liked, wrong clicks aside."""
        chances = np.zeros(len(points))
        for member in self._members:
            mean, covariance = self._liking(member, points[:, None])
            chances += member.share * ndtr(mean[:, 0] / np.sqrt(covariance[:, 0, 0] + member.softness**2))
        return chances.clip(0, 1)

    def unrated(self) -> Taste:
        """What was expected before any rating."""
        return learn(self.ratings.last(0), hunch=self._hunch)

    def draws(self, points: Array, count: int) -> Array:
        """[draw, point]: about `count` posterior draws of the liking, above 0 for a like. The same on every call."""
        noise, draws = np.random.default_rng(0).standard_normal((count, len(points))), []
        for member in self._members:
            (mean,), (covariance,) = self._liking(member, points[None])
            root = np.linalg.cholesky(covariance + 1e-5 * np.eye(len(points)))
            draws.append(mean + noise[: round(member.share * count)] @ root.T)
        return np.concatenate(draws)

    def _liking(self, member: _Member, groups: Array) -> tuple[Array, Array]:
        """The mean and covariance within each group of points, from [group, point, feature]."""
        points = groups.reshape(-1, groups.shape[-1])
        expected = self._hunch(points)
        rows = member.shape.kernel(points, self.ratings.points) + HUNCH_DOUBT * np.outer(expected, self._expected)
        mean = member.shape.mean(points) + expected + rows @ member.loadings
        hunches = expected.reshape(*groups.shape[:2], 1)
        before = member.shape.kernel(groups, groups) + HUNCH_DOUBT * hunches * hunches.mT
        stacked = (*groups.shape[:2], len(member.loadings))
        explained = (rows @ member.inverse).reshape(stacked) @ rows.reshape(stacked).mT
        return mean.reshape(groups.shape[:2]), before - explained


def most_uncertain(chances: Array) -> int:
    return int(np.abs(chances - 0.5).round(9).argmin())


def no_hunch(points: Array) -> Array:
    return np.zeros(len(points))


def learn(ratings: Ratings, *, hunch: Hunch = no_hunch, drift: ArrayLike = 1.0) -> Taste:
    """`hunch` is the liking expected beforehand. `drift` is how much each feature's effect varies between contexts."""
    points, signs = ratings.points, np.where(ratings.liked, 1.0, -1.0)
    shapes = shapes_for(points, signs, ratings.weights)
    expected = hunch(points)
    offsets = _offsets(ratings, drift) + HUNCH_DOUBT * np.outer(expected, expected)
    kernels = np.array([shape.kernel(points, points) + offsets for shape in shapes])
    means = np.array([shape.mean(points) + expected for shape in shapes])
    shape_of = np.arange(len(shapes)).repeat(len(RATERS))
    wrong, softness = np.tile(RATERS, (len(shapes), 1)).T[..., None]
    # A label that counts twice has its odds squared, and one that has faded away is a coin toss.
    flips = expit(logit(wrong) * ratings.weights).clip(1e-9)
    log_priors = np.array([shape.log_prior for shape in shapes])[shape_of] - np.log(len(RATERS))

    running, sites = np.arange(len(shape_of)), first_sites(signs, flips)
    for sweeps, lead in HEATS:
        at = shape_of[running]
        solved = propagate(kernels[at], means[at], signs, flips[running], softness[running], sites, sweeps)
        standing = solved.log_evidence + log_priors[running]
        kept = standing > standing.max() - lead
        running, sites = running[kept], solved.sites.only(kept)
    total = float(logsumexp(standing[kept]))
    finalists = zip(running, np.exp(standing[kept] - total), solved.inverse[kept], solved.loadings[kept], strict=True)
    members = [_Member(share, shapes[shape_of[at]], softness[at, 0], *rest) for at, share, *rest in finalists]
    return Taste(ratings, total, members, hunch, expected)


def _offsets(ratings: Ratings, drift: ArrayLike) -> Array:
    """The kernel of each other context's own slope. Added to a peak, a slope moves it."""
    scaled = ratings.points * np.asarray(drift)
    same = (ratings.contexts[:, None] == ratings.contexts) & (ratings.contexts > 0)
    return np.asarray(same * OFFSET**2 * (0.2 + scaled @ scaled.T / (MEAN_SQUARE * scaled.shape[1])))
