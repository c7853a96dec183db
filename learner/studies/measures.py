"""Estimates with 95% intervals. What the data cannot give is NaN, which is null in JSON."""

from collections.abc import Callable, Iterable
from math import hypot, nan
from typing import Literal

import numpy as np
from scipy.special import ndtri, stdtrit

from learner.log import Value
from learner.model.space import Array

QUANTILE = 0.975
JACKKNIFE_GROUPS = 50  # With more people than this, they are left out in groups.


class Measure(Value):
    label: str
    people: int = 0
    estimate: float = nan
    low: float = nan
    high: float = nan

    def within(self, least: float, most: float) -> Measure:
        ends = {name: float(np.clip(getattr(self, name), least, most)) for name in ("estimate", "low", "high")}
        return self.model_copy(update=ends)


class Panel(Value):
    """Measures on one scale: a table, and the plot beside it."""

    title: str
    unit: Literal["share", "number"] = "number"
    measures: tuple[Measure, ...]
    bar: float | None = None
    """What they are judged against."""
    by_round: bool = False


def share(label: str, outcomes: Iterable[bool]) -> Measure:
    """Of independent outcomes, with Wilson's score interval."""
    hits = list(outcomes)
    if not (count := len(hits)):
        return Measure(label=label)
    rate, pull = sum(hits) / count, ndtri(QUANTILE) ** 2 / count
    middle, half = rate + pull / 2, (pull * rate * (1 - rate) + pull**2 / 4) ** 0.5
    low, high = (middle - half) / (1 + pull), (middle + half) / (1 + pull)
    return Measure(label=label, people=count, estimate=rate, low=min(low, rate), high=max(high, rate)).within(0, 1)


def mean(label: str, values: Iterable[float]) -> Measure:
    """Of one value for each person, with Student's interval."""
    sample = np.fromiter(values, float)
    if len(sample) < 2:
        return Measure(label=label, people=len(sample), estimate=sample[0] if len(sample) else nan)
    return _around(label, len(sample), sample.mean(), sample.std(ddof=1) / len(sample) ** 0.5, len(sample) - 1)


def median(label: str, values: Iterable[float]) -> Measure:
    """With the order statistics that hold it, whatever the distribution."""
    sample = np.sort(np.fromiter(values, float))
    if not (count := len(sample)):
        return Measure(label=label)
    rank = int((count + 1 - ndtri(QUANTILE) * count**0.5) / 2)
    low, high = (sample[rank - 1], sample[-rank]) if rank > 0 else (nan, nan)
    return Measure(label=label, people=count, estimate=np.median(sample), low=low, high=high)


def difference(label: str, one: Measure, other: Measure) -> Measure:
    """Between two separate groups, with the interval recovered from theirs. For shares this is Newcombe's method."""
    gap = one.estimate - other.estimate
    return Measure(
        label=label,
        people=one.people + other.people,
        estimate=gap,
        low=gap - hypot(one.estimate - one.low, other.high - other.estimate),
        high=gap + hypot(one.high - one.estimate, other.estimate - other.low),
    )


def jackknife(label: str, statistic: Callable[[Array], float], rows: Array, *, fewest: int = 4) -> Measure:
    """Any statistic of one row for each person."""
    if len(rows) < fewest:
        return Measure(label=label, people=len(rows))
    groups = min(len(rows), JACKKNIFE_GROUPS)
    without = np.array([statistic(rows[np.arange(len(rows)) % groups != group]) for group in range(groups)])
    return _around(label, len(rows), statistic(rows), ((groups - 1) * without.var()) ** 0.5, groups - 1)


def _around(label: str, people: int, estimate: float, error: float, freedom: int) -> Measure:
    half = stdtrit(freedom, QUANTILE) * error
    return Measure(label=label, people=people, estimate=estimate, low=estimate - half, high=estimate + half)
