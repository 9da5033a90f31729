import numpy as np
import pytest
from scipy import stats

from model.core.beta import Beta
from model.demos.coin import Coin

THETAS = np.linspace(0, 1, 20_001)


def solve(heads, tails, a, b):
    return Coin().solve(Coin.defaults.changed(heads=heads, tails=tails, prior_a=a, prior_b=b))


def estimates(*values):
    readouts = solve(*values).readouts
    return readouts["ml"], readouts["map"], readouts["predictive"]


def test_three_heads():
    assert estimates(3, 0, 2, 2) == pytest.approx((1, 0.8, 5 / 7))


def test_the_answers_equal_bayes_theorem_worked_on_a_grid():
    random = np.random.default_rng(0)
    for _ in range(12):
        (heads, tails), (a, b) = random.integers(1, 40, 2).tolist(), random.uniform(1, 9, 2)
        likelihood = stats.binom.pmf(heads, heads + tails, THETAS)
        posterior = likelihood * stats.beta.pdf(THETAS, a, b)
        posterior /= np.trapezoid(posterior, THETAS)
        peaks = THETAS[[likelihood.argmax(), posterior.argmax()]]
        expected = (*peaks, np.trapezoid(THETAS * posterior, THETAS))
        assert estimates(heads, tails, a, b) == pytest.approx(expected, abs=1e-4)
        result = solve(heads, tails, a, b)
        assert np.allclose(result.posterior.density(THETAS), posterior, atol=1e-5)
        ends = result.readouts["credible_low"], result.readouts["credible_high"]
        assert ends == pytest.approx(stats.beta(a + heads, b + tails).interval(0.95))


@pytest.mark.parametrize(
    "values", [(3, 0, 2, 2), (0, 0, 0.5, 0.5), (0, 7, 0.5, 3), (600, 400, 2, 2)]
)
def test_the_simulated_coins_follow_the_posterior(values):
    result = solve(*values)
    posterior, readouts = stats.beta(result.posterior.a, result.posterior.b), result.readouts
    assert stats.kstest(result.survivors, posterior.cdf).pvalue > 0.001
    gap = abs(readouts["predictive_simulated"] - readouts["predictive"])
    assert gap < 2 / np.sqrt(len(result.survivors))  # four standard errors at most
    for end in ("credible_low", "credible_high"):
        assert readouts[f"{end}_simulated"] == pytest.approx(readouts[end], abs=0.015)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ((0, 0, 2, 2), (None, 0.5, 0.5)),
        ((0, 0, 1, 1), (None, None, 0.5)),
        ((0, 0, 0.5, 0.5), (None, None, 0.5)),
        ((0, 0, 1, 0.5), (None, 1, 2 / 3)),
        ((0, 0, 0.5, 1), (None, 0, 1 / 3)),
        ((1, 0, 0.5, 0.5), (1, 1, 0.75)),
        ((0, 4, 1, 1), (0, 0, 1 / 6)),
    ],
)
def test_degenerate_cases(values, expected):
    assert estimates(*values) == pytest.approx(expected)


def test_tosses_that_the_prior_rules_out_have_no_simulation():
    readouts = solve(10_000, 0, 0.1, 200).readouts
    assert readouts["predictive_simulated"] is None
    assert readouts["predictive"] == pytest.approx(10_000.1 / 10_200.1)


def test_densities_at_the_ends():
    assert Beta(1, 3).density([0, 1]) == pytest.approx([3, 0])
    assert Beta(0.5, 2).density(0) == np.inf


def test_random_tosses_follow_the_true_coin():
    settings = Coin.defaults.changed(heads=0, theta=0.3)
    for _ in range(1000):
        settings = settings.tossed()
    assert settings.heads + settings.tails == 1000
    assert stats.binomtest(settings.heads, 1000, 0.3).pvalue > 0.001
