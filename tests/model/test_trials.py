import numpy as np
import pytest
from scipy import stats

from model.core import trials
from model.core.trials import Estimate, mean, quantile, ratio, repeat


def test_the_mean_has_the_usual_standard_error():
    values = np.random.default_rng(0).exponential(size=(3, 40))
    assert mean(values).value == pytest.approx(values.mean(axis=1))
    assert mean(values).error == pytest.approx(stats.sem(values, axis=1))


@pytest.mark.parametrize("share", [0.001, 0.1, 0.5, 0.99, 1])
@pytest.mark.parametrize("count", [2, 11, 500])
def test_the_quantile_is_numpys(share, count):
    values = np.random.default_rng(count).normal(size=(4, count))
    found = quantile(values, share)
    assert found.value == pytest.approx(np.quantile(values, share, axis=1, method="weibull"))
    assert (found.error >= 0).all()


@pytest.mark.parametrize(
    "estimate",
    [
        lambda a, _b: quantile(a, 0.5),
        lambda a, _b: quantile(a, 0.05),
        lambda a, b: ratio(a + b, b),
        lambda a, _b: mean(a).root(),
    ],
    ids=["median", "tail", "ratio", "root"],
)
def test_a_standard_error_is_the_scatter_of_its_estimate(estimate):
    found = estimate(*np.random.default_rng(1).exponential(size=(2, 1500, 400)))
    # The scatter of 1,500 estimates is itself known to 2%.
    assert found.error.mean() == pytest.approx(found.value.std(), rel=0.08)


def test_an_estimate_that_does_not_exist_reads_as_none():
    assert Estimate(np.array(np.nan), np.array(np.nan)).readouts("a") == {"a": None, "a_se": None}


def test_stages_grow_and_leave_earlier_ones_as_they_were():
    chance = np.random.default_rng(0)
    stages = list(repeat(lambda count: {"x": chance.random((count, 3))}, 10, trials.BLOCK // 4))
    assert [stage.progress for stage in stages] == [0.2, 0.6, 1]
    whole = np.random.default_rng(0).random((10, 3)).T
    for stage, done in zip(stages, (2, 6, 10), strict=True):
        assert np.array_equal(stage.value["x"], whole[:, :done])
