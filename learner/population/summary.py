"""A fit in words."""

from itertools import combinations

import numpy as np

from learner.model.posterior import infer
from learner.model.space import NAMES, ORDERED
from learner.population.stored import Fit
from packs.knobs import KNOBS
from packs.limits import Limits

NOTABLE = 0.2


def summary(fit: Fit) -> str:
    lines = [f"Fitted to {fit.people} people and {fit.pictures} scored pictures."]
    if fit.explained is not None:
        lines.append(f"The knobs predict {fit.explained:.0%} of the variance of the scores within a screen.")
    for knob, shares in zip(KNOBS.values(), infer(fit.prior, (), Limits()).levels, strict=True):
        levels = (f"{level} {share:.0%}" for level, share in zip(knob.levels, shares, strict=False))
        lines.append(f"  {knob.name:<11} {', '.join(levels)}")
    spread = np.sqrt(np.diagonal(fit.prior.covariance))
    correlation = fit.prior.covariance / np.outer(spread, spread)
    pairs = [
        f"{NAMES[ORDERED[one]]} and {NAMES[ORDERED[other]]} {correlation[one, other]:+.2f}"
        for one, other in combinations(range(len(ORDERED)), 2)
        if abs(correlation[one, other]) >= NOTABLE
    ]
    return "\n".join([*lines, f"Correlations beyond {NOTABLE:g}: {', '.join(pairs) or 'none'}."])
