"""Do tastes have fewer dimensions than there are knobs? If so, a prior can save rounds."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

import numpy as np

from learner.model.space import NAMES, ORDERED, TYPOGRAPHY, Array, as_array
from learner.studies.design import Analysis, Design
from learner.studies.measures import Panel, jackknife
from learner.studies.people import Person, results_of
from learner.studies.study import Study

FEWEST = 10  # Six type systems can explain anything about fewer people.


def analyse(people: Sequence[Person], study: Study) -> Analysis:
    rows = as_array(sitting.profile.vector for sitting in results_of(people)).reshape(-1, len(NAMES))
    dimension = jackknife("Effective dimension", effective_dimension, rows, fewest=FEWEST).within(1, len(NAMES))
    pairs = [
        jackknife(f"{NAMES[one]} and {NAMES[other]}", partial(_correlation, one, other), rows).within(-1, 1)
        for one, other in combinations(ORDERED, 2)
    ]
    passed = dimension.high < len(NAMES)
    return Analysis(
        [
            Panel(title="Dimensions of taste", measures=(dimension,), bar=len(NAMES)),
            Panel(title="Correlation between knobs", measures=pairs, bar=0),
        ],
        passed,
        "Knobs move together, so a fitted prior can save rounds."
        if passed
        else "The knobs look independent, so each has to be asked about.",
        len(rows),
    )


def effective_dimension(rows: Array) -> float:
    """The participation ratio of the correlation matrix's eigenvalues, which is k² over the sum of squared entries.

    Chance is taken out of each square: without that, 30 people with independent knobs would score about 5.
    """
    among = sum(_beyond_chance(_correlation(*pair, rows) ** 2, len(rows), 1) for pair in combinations(ORDERED, 2))
    shared = among + sum(_explained_by_typography(knob, rows) for knob in ORDERED)
    return float(len(NAMES) ** 2 / max(len(NAMES) + 2 * shared, 1))


def _correlation(one: int, other: int, rows: Array) -> float:
    first, second = (rows[:, knob] - rows[:, knob].mean() for knob in (one, other))
    scale = np.linalg.norm(first) * np.linalg.norm(second)
    return float(first @ second / scale) if scale > 1e-9 else 0.0


def _explained_by_typography(knob: int, rows: Array) -> float:
    """Type systems have no order, so the correlation ratio stands in for the correlation."""
    centred = rows[:, knob] - rows[:, knob].mean()
    _, system, counts = np.unique(rows[:, TYPOGRAPHY], return_inverse=True, return_counts=True)
    if (total := centred @ centred) < 1e-9:
        return 0.0
    return _beyond_chance((np.bincount(system, centred) ** 2 / counts).sum() / total, len(rows), len(counts) - 1)


def _beyond_chance(explained: float, people: int, predictors: int) -> float:
    """Adjusted R²."""
    return 1 - (1 - explained) * (people - 1) / (people - 1 - predictors)


DESIGN = Design(f"Passes if the effective dimension of people's results is clearly below {len(NAMES)}.", 30, analyse)
