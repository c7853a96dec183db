"""Expectation propagation for Gaussian-process classifiers with flipped labels, many at once.

See Rasmussen and Williams, Gaussian Processes for Machine Learning, section 3.6. Here all sites move together, and
the likelihood of a label `y` is `flip + (1 - 2 flip) Phi(y f / softness)`. The first axis is always the classifier.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from learner.model.space import Array

STEP = 0.7  # Of the way to the new sites. A whole step makes parallel updates swing.
LEAST_PRECISION = 1e-4  # A label that looks flipped asks for a negative one, which could leave no valid posterior.


@dataclass(frozen=True)
class Sites:
    """The Gaussian terms that stand in for the labels, as [classifier, label]."""

    precision: Array
    shift: Array

    def only(self, kept: np.ndarray) -> Sites:
        return Sites(self.precision[kept], self.shift[kept])


@dataclass(frozen=True)
class Solution:
    sites: Sites
    inverse: Array
    """Of the kernel plus the sites' variances."""
    loadings: Array
    """The posterior mean at a point is its kernel row times these."""
    log_evidence: Array


def first_sites(signs: Array, flips: Array) -> Sites:
    """Regression on the labels, which is near enough to start from."""
    trust = 1 - 2 * flips
    return Sites(trust + LEAST_PRECISION, trust * signs)


def propagate(
    kernels: Array, means: Array, signs: Array, flips: Array, softness: Array, sites: Sites, sweeps: int
) -> Solution:
    """Refine the sites. `means` is the prior mean at each label, and `signs` is 1 for a like and -1 for a dislike."""
    precision, shift = sites.precision, sites.shift
    identity = np.eye(len(signs))
    for sweep in range(sweeps + 1):
        covariance = kernels + identity / precision[:, None]
        inverse = np.linalg.inv(covariance)
        targets = shift / precision
        loadings = (inverse @ targets[..., None])[..., 0]
        # The cavity: what all the other labels say about this one.
        own = inverse.diagonal(axis1=1, axis2=2)
        variance, mean = np.maximum(1 / own - 1 / precision, 1e-9), targets - loadings / own
        spread = np.sqrt(variance + softness**2)
        margin = signs * (mean + means) / spread
        chance = flips + (1 - 2 * flips) * ndtr(margin)
        if sweep == sweeps:
            break
        slope = (1 - 2 * flips) * np.exp(-(margin**2) / 2) / np.sqrt(2 * np.pi) / chance
        curvature = slope * (slope + margin) / spread**2
        wanted = np.maximum(curvature / (1 - variance * curvature), LEAST_PRECISION)
        pull = signs * slope / spread
        precision = precision + STEP * (wanted - precision)
        shift = shift + STEP * (pull * (1 + variance * wanted) + mean * wanted - shift)
    by_label = np.log(chance) + (loadings**2 / own - np.log(own) - loadings * targets) / 2
    return Solution(
        Sites(precision, shift), inverse, loadings, by_label.sum(axis=1) - np.linalg.slogdet(covariance)[1] / 2
    )
