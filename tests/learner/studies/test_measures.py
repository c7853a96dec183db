import numpy as np
import pytest
from scipy import stats

from learner.studies.designs.correlation import effective_dimension
from learner.studies.designs.stability import kappa
from learner.studies.measures import difference, jackknife, mean, median, share


def ends(measure):
    return pytest.approx((measure.low, measure.high), abs=1e-4)


def test_intervals_agree_with_scipy():
    values = np.random.default_rng(0).normal(size=25)
    assert tuple(stats.binomtest(7, 20).proportion_ci(method="wilson")) == ends(share("", [True] * 7 + [False] * 13))
    student = tuple(stats.ttest_1samp(values, 0).confidence_interval())
    assert student == ends(mean("", values))
    assert student == ends(jackknife("", np.mean, values))
    assert tuple(stats.quantile_test(values).confidence_interval()) == ends(median("", values))


def test_a_difference_of_shares_holds_its_truth_95_times_in_100():
    draws = np.random.default_rng(0).random((400, 2, 40)) < [[0.7], [0.4]]
    gaps = [difference("", share("", one.tolist()), share("", other.tolist())) for one, other in draws]
    assert np.mean([it.low <= 0.3 <= it.high for it in gaps]) == pytest.approx(0.95, abs=0.03)


def test_chance_is_taken_out_of_dimension_and_agreement():
    groups = np.random.default_rng(0).integers(4, size=(100, 30, 2, 7)).astype(float)
    assert np.median([effective_dimension(rows[:, 0]) for rows in groups]) == pytest.approx(7, abs=0.3)
    assert effective_dimension(np.repeat(groups[0, :, 0, :1], 7, axis=1)) == pytest.approx(1)
    assert np.mean([kappa(0, rows) for rows in groups]) == pytest.approx(0, abs=0.04)
    assert kappa(0, groups[0][:, [0, 0]]) == 1
