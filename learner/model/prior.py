"""What is believed of a person before their first answer."""

import re
from statistics import NormalDist

import numpy as np
from pydantic import BaseModel, ConfigDict

from learner.model.space import NAMES, ORDERED, TOPS, TYPOGRAPHY

FACTOR = ("chroma", "shadow", "border", "density")
# No people have been measured, so the factor is kept mild: it is cheap if tastes turn out to be independent.
FACTOR_CORRELATION = 0.15

REGULATED = frozenset(
    {"health", "healthcare", "medical", "law", "legal", "insurance", "mortgage", "mortgages", "accounting"}
)
REGULATED_CHROMA_MEAN, REGULATED_CHROMA_SPREAD = -1.2, 0.7  # Grey to muted.
# An industry is a guess at a person. With less doubt, chroma counts as known before it has been asked about.
REGULATED_DOUBT = 0.6
FITTED_DOUBT = 0.2


class Prior(BaseModel):
    """A normal distribution over scores of the six ordered knobs, in the order of `KNOBS`, and shares of type systems.

    A score is the normal quantile of a level (see `score_of`), so mean 0 and variance 1 make all levels equally likely.
    """

    model_config = ConfigDict(frozen=True)

    name: str
    mean: tuple[float, ...]
    covariance: tuple[tuple[float, ...], ...]
    typography: tuple[float, ...]
    # Stored priors that lack these two fields were made with their defaults, so the defaults must stay.
    doubt: tuple[float, ...] = (0,) * len(ORDERED)
    """On each ordered knob, the chance that the distribution does not apply to this person, and any level may."""
    trusts_limits: bool = True
    """Whether a limit is evidence of where the ideal is. If not, it only bounds the cards and the result."""


def score_of(knob: int, level: float) -> float:
    """The score of a level. Level `n` owns the scores from that of `n - 0.5` to that of `n + 0.5`."""
    return NormalDist().inv_cdf(min(max((level + 0.5) / (TOPS[knob] + 1), 1e-12), 1 - 1e-12))


def default_prior() -> Prior:
    """Every level equally likely, with one factor that moves chroma, shadow, border and density together."""
    loaded = np.array([NAMES[knob] in FACTOR for knob in ORDERED])
    covariance = FACTOR_CORRELATION * np.outer(loaded, loaded)
    np.fill_diagonal(covariance, 1)
    systems = int(TOPS[TYPOGRAPHY]) + 1
    return Prior(
        name="default",
        mean=(0,) * len(ORDERED),
        covariance=covariance.tolist(),
        typography=(1 / systems,) * systems,
        trusts_limits=False,
    )


def flat_prior() -> Prior:
    """Every vector equally likely, so that a posterior says only what the answers say."""
    independent = tuple(map(tuple, np.eye(len(ORDERED)).tolist()))
    return default_prior().model_copy(update={"name": "flat", "covariance": independent})


def is_regulated(industry: str | None) -> bool:
    return not REGULATED.isdisjoint(re.findall("[a-z]+", (industry or "").lower()))


def for_industry(prior: Prior, industry: str | None) -> Prior:
    """A population's prior as it applies to one person in it. Chroma is moved low where the industry is regulated."""
    prior = prior.model_copy(update={"doubt": (FITTED_DOUBT,) * len(ORDERED), "trusts_limits": False})
    if not is_regulated(industry):
        return prior
    chroma = ORDERED.index(NAMES.index("chroma"))
    mean, covariance, doubt = np.array(prior.mean), np.array(prior.covariance), np.array(prior.doubt)
    scale = np.ones(len(mean))
    mean[chroma], scale[chroma] = REGULATED_CHROMA_MEAN, REGULATED_CHROMA_SPREAD / covariance[chroma, chroma] ** 0.5
    doubt[chroma] = REGULATED_DOUBT
    moved = {"mean": mean.tolist(), "covariance": (covariance * np.outer(scale, scale)).tolist()}
    return Prior(**dict(prior) | moved | {"name": f"{prior.name}, regulated", "doubt": doubt.tolist()})
