"""The baseline for ratings: logistic regression with an L2 penalty."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

from learner.model.space import Array
from learner.rating.model import Ratings

NEWTON_STEPS = 8


@dataclass(frozen=True)
class Linear:
    coefficients: Array

    @classmethod
    def learn(cls, ratings: Ratings) -> Self:
        design = _with_intercept(ratings.points)
        coefficients, penalty = np.zeros(design.shape[1]), np.eye(design.shape[1])
        for _ in range(NEWTON_STEPS):
            chances = expit(design @ coefficients)
            curvature = (design.T * chances * (1 - chances)) @ design + penalty
            coefficients += np.linalg.solve(curvature, design.T @ (ratings.liked - chances) - coefficients)
        return cls(coefficients)

    def chances(self, points: Array) -> Array:
        return np.asarray(expit(_with_intercept(points) @ self.coefficients))


def _with_intercept(points: Array) -> Array:
    return np.column_stack([points, np.ones(len(points))])
