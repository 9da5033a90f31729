"""The posterior against a Gaussian process, scipy's densities and scikit-learn's estimators."""

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, DotProduct
from sklearn.linear_model import LinearRegression, Ridge

from model.core.points import Points
from model.core.sample import Sample, extent_of
from model.demos.bayesian_regression import BayesianRegression

MODEL = BayesianRegression()
KINDS = ("linear", "polynomial", "gaussian")


def loaded(x, y):
    points = Points(np.c_[x, y])
    return MODEL.defaults.loaded(Sample(points, extent_of(points.xy)))


@pytest.fixture
def motorcycle(public_data):
    return np.loadtxt(public_data / "mass_mcycle.csv", delimiter=",", skiprows=1).T


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [1, 3, 80])
def test_prediction_and_evidence_equal_a_gaussian_process(kind, count):
    settings = MODEL.defaults.changed(model=kind, points=count, sigma=0.2, tau=1.7, degree=15)
    result, points, at = MODEL.solve(settings), settings.current().points, np.linspace(0, 1, 20)
    kernel = ConstantKernel(1.7**2, "fixed") * DotProduct(0, "fixed")
    process = GaussianProcessRegressor(kernel, alpha=0.2**2)
    process.fit(settings.basis(points.x).T, points.y)
    mean, spread = process.predict(settings.basis(at).T, return_std=True)
    np.testing.assert_allclose(result.predictive(at), [mean, np.hypot(spread, 0.2)], atol=1e-8)
    assert result.readouts["log_evidence"] == pytest.approx(process.log_marginal_likelihood_value_)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_map_is_ridge_and_maximum_likelihood_is_least_squares(kind, seed):
    sigma, tau = np.exp(np.random.default_rng(seed).uniform(-3, 0.5, 2))
    settings = MODEL.defaults.changed(model=kind, points=50, sigma=sigma, tau=tau, seed=seed)
    result, points = MODEL.solve(settings), settings.current().points
    design = settings.basis(points.x).T
    ridge = Ridge(sigma**2 / tau**2, fit_intercept=False).fit(design, points.y).coef_
    plain = LinearRegression(fit_intercept=False).fit(design, points.y).coef_
    for name, weights in {
        "map": ridge,
        "ridge": ridge,
        "ml": plain,
        "least_squares": plain,
    }.items():
        assert result.estimates[name] == pytest.approx(weights, abs=1e-8)
    assert result.readouts["lambda"] == pytest.approx(sigma**2 / tau**2)


def test_the_estimates_are_the_peaks_of_the_densities():
    readouts, (x, y) = MODEL.solve(MODEL.defaults).readouts, MODEL.defaults.current().points.xy.T

    def likelihood(w):
        return stats.norm.logpdf(y, w[0] + w[1] * x, 0.3).sum()

    for name, prior in (("ml", 0), ("map", 1)):
        peak = optimize.minimize(
            lambda w, prior=prior: -likelihood(w) - prior * stats.norm.logpdf(w).sum(), [0, 0]
        ).x
        assert [readouts[f"{name}_w0"], readouts[f"{name}_w1"]] == pytest.approx(peak, abs=1e-5)
    assert readouts["guess_log_likelihood"] == pytest.approx(likelihood([0.5, -1.5]))
    assert readouts["guess_rss"] == pytest.approx(np.sum((y - 0.5 + 1.5 * x) ** 2))


def test_samples_follow_the_posterior():
    fixed = MODEL.defaults.changed(dataset="empty").with_points(Points([[0.2, 1], [0.9, -1]]))
    samples = np.vstack([MODEL.solve(fixed.changed(seed=seed)).samples for seed in range(200)])
    design = np.array([[1, 0.2], [1, 0.9]])
    precision = design.T @ design / 0.09 + np.eye(2)
    mean = np.linalg.solve(precision, design.T @ [1, -1] / 0.09)
    white, error = (samples - mean) @ np.linalg.cholesky(precision), len(samples) ** -0.5
    assert white.mean(axis=0) == pytest.approx(0, abs=4 * error)
    assert np.cov(white.T) == pytest.approx(np.eye(2), abs=4 * np.sqrt(2) * error)


def test_with_no_points_the_posterior_is_the_prior():
    result = MODEL.solve(MODEL.defaults.changed(points=0, tau=2))
    assert result.posterior.root == pytest.approx(2 * np.eye(2))
    readouts = result.readouts
    assert (readouts["map_w1"], readouts["ml_w1"]) == (0, None)
    assert readouts["log_evidence"] == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("y", [[5], [4, 5, 6], [5] * 9])
def test_one_distinct_x_leaves_the_likelihood_without_a_peak(y):
    result = MODEL.solve(loaded([2020] * len(y), y).changed(model="linear"))
    assert result.readouts["ml_w1"] is result.readouts["least_squares_w1"] is None
    assert result.predictive(np.array([2020.0]))[0] == pytest.approx(5)


def test_a_line_in_years_and_millions_is_given_in_those_units():
    chance = np.random.default_rng(0)
    x = chance.integers(1990, 2020, 100_000)
    y = 5e6 + 2e4 * (x - 2000) + chance.normal(0, 1e5, len(x))
    readouts, line = MODEL.solve(loaded(x, y)).readouts, stats.linregress(x, y)
    assert [readouts["ml_w0"], readouts["ml_w1"]] == pytest.approx([line.intercept, line.slope])
    assert readouts["noise_sd"] == pytest.approx(1e5, rel=0.015)  # σ comes in steps of 2%


@pytest.mark.parametrize("kind", [None, *KINDS])
def test_the_band_suits_the_motorcycle_data_at_once(motorcycle, kind):
    x, y = motorcycle
    settings = loaded(x, y).changed(model=kind) if kind else loaded(x, y)
    mean, spread = MODEL.solve(settings).predictive(x)
    assert 0.9 < np.mean(np.abs(y - mean) < 2 * spread) < 1
    assert kind or np.mean((y - mean) ** 2) < y.var() / 4


def test_a_chosen_sigma_is_kept_and_an_estimated_one_leaves_with_its_file(motorcycle):
    settings = loaded(*motorcycle)
    assert settings.changed(model="linear", sigma=0.05).sigma == 0.05
    assert settings.changed(dataset="line").sigma == MODEL.defaults.sigma != settings.sigma
    assert MODEL.defaults.changed(sigma=0.05).changed(dataset="sine").sigma == 0.05
