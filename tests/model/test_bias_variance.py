"""The decomposition against exact values, a measured test error and scikit-learn's fits."""

import tracemalloc
from functools import reduce
from itertools import pairwise
from operator import add

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor

from model.core import decomposition
from model.core.curves import CURVES
from model.core.decomposition import sweep, throw
from model.core.regression import BASES
from model.demos.bias_variance import BiasVariance

MODEL = BiasVariance()
FAMILIES = ("gaussian", "polynomial", "knn")
EXACT = [(2.6, 0.2368, 0.0035), (-0.31, 0.0059, 0.0283), (-2.4, 0.0001, 0.0483)]


def solved(**values):
    return MODEL.solve(MODEL.defaults.changed(**values))


def panel_rule(panels):
    """Gauss's rule on equal panels of [0, 1]: exact for all that steps only between them."""
    nodes, weights = np.polynomial.legendre.leggauss(40)
    x = (np.arange(panels)[:, None] + (nodes + 1) / 2) / panels
    return x.ravel(), np.tile(weights, panels) / (2 * panels)


def standard_errors(result):
    """Of bias² and of the variance, from the covariance C of the fits over the nodes."""
    nodes, weights = result.tally.nodes.x, result.tally.nodes.weights
    at = np.array([result.settings.complexity])
    fits = np.vstack([batch.predict(at, nodes[None])[:, 0] for batch in result.tally.fits])
    misses = (fits - np.sin(2 * np.pi * nodes)) * np.sqrt(weights)
    bias, covariance, count = misses.mean(axis=0), np.cov(misses.T), len(fits)
    variance = np.sqrt(2 * np.sum(covariance**2) / count)
    return np.sqrt((4 * bias @ covariance @ bias + variance**2) / count), variance


@pytest.mark.parametrize(("log_lambda", "bias2", "variance"), EXACT)
@pytest.mark.parametrize("datasets", [100, 5000])
def test_the_terms_match_their_exact_values(log_lambda, bias2, variance, datasets):
    result = solved(log_lambda=log_lambda, datasets=datasets)
    readouts, (bias2_error, variance_error) = result.readouts, standard_errors(result)
    exact = [readouts["bias2_exact"], readouts["variance_exact"]]
    assert exact == pytest.approx([bias2, variance], abs=5e-5)
    moved = exact[1] / datasets
    assert readouts["bias2"] == pytest.approx(exact[0] + moved, abs=3.5 * bias2_error)
    assert readouts["variance"] == pytest.approx(exact[1] - moved, abs=3.5 * variance_error)
    noise_error = 0.09 * np.sqrt(2 / (25 * datasets))
    assert readouts["noise"] == pytest.approx(0.09, abs=3.5 * noise_error)


@pytest.mark.parametrize("datasets", [100, 5000])
def test_the_best_penalty(datasets):
    readouts = solved(datasets=datasets).readouts
    assert readouts["best_log_lambda"] == pytest.approx(-0.29, abs=0.05)
    assert readouts["best_log_lambda_exact"] == pytest.approx(-0.29, abs=0.05)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("curve", ["sine", "step"])
def test_the_terms_add_up_to_the_measured_test_error(family, curve):
    result = solved(model=family, curve=curve, datasets=1000)
    tally, exact = result.tally, result.exact
    total = tally.terms.bias2 + tally.terms.variance + tally.noise
    error = (tally.tests - tally.totals).std(axis=0) / np.sqrt(1000)
    assert (np.abs(tally.test_error - total) < 3.5 * error).all()
    assert (tally.test_error != total).all()
    limit = exact.bias2 + exact.variance + 0.09
    assert (np.abs(tally.test_error - limit) < 3.5 * tally.test_error_se).all()


@pytest.mark.parametrize("name", ["test_error", "total"])
def test_a_standard_error_is_how_much_the_estimate_varies(name):
    runs = [solved(model="polynomial", datasets=30, seed=seed).readouts for seed in range(100)]
    errors, claimed = ([run[key] for run in runs] for key in (name, f"{name}_se"))
    assert np.std(errors, ddof=1) == pytest.approx(np.mean(claimed), rel=3.5 / np.sqrt(200))


@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize(("points", "k"), [(2, 1), (5, 1), (25, 4), (99, 1), (100, 2)])
def test_the_bias_of_k_neighbours_counts_every_step(curve, points, k):
    x, truth, (at, weights) = np.linspace(0, 1, points), CURVES[curve], panel_rule(2 * points - 2)
    fit = KNeighborsRegressor(k).fit(x[:, None], truth(x)).predict(at[:, None])
    result = solved(model="knn", curve=curve, points=points, k=k, noise=0, datasets=2)
    found = result.readouts["bias2"], result.readouts["bias2_exact"], result.tally.totals[0, k - 1]
    assert found == pytest.approx([(fit - truth(at)) ** 2 @ weights] * 3, rel=1e-9)


def test_the_bias_of_a_smooth_fit_to_a_step_is_exact():
    x, truth, (at, weights) = np.linspace(0, 1, 100), CURVES["step"], panel_rule(20)
    fit = Ridge(np.exp(-7), fit_intercept=False).fit(BASES(x).T, truth(x)).predict(BASES(at).T)
    readouts = solved(curve="step", points=100, log_lambda=-7, datasets=1).readouts
    assert readouts["bias2_exact"] == pytest.approx((fit - truth(at)) ** 2 @ weights, rel=1e-9)


def test_the_narrow_miss_at_a_step_is_seen_at_random_x():
    """1-NN is wrong by 1.4 up to the middle of the gap that holds ½: 1/(2N) away on average."""
    readouts = solved(
        model="knn", k=1, curve="step", points=100, spacing="random", noise=0, datasets=3000
    ).readouts
    assert readouts["total"] == pytest.approx(1.4**2 / 202, abs=3.5 * readouts["total_se"])


def test_k_neighbours_at_fixed_x_have_variance_noise_over_k():
    assert solved(model="knn").exact.variance == pytest.approx(0.09 / np.arange(1, 26))


@pytest.mark.parametrize("spacing", ["even", "random"])
@pytest.mark.parametrize(
    ("values", "reference", "features"),
    [
        *(
            ({"log_lambda": v}, Ridge(np.exp(v), fit_intercept=False), lambda x: BASES(x).T)
            for v in (-6.93, -0.31, 4.9)
        ),
        ({"model": "polynomial", "degree": 4}, LinearRegression(), lambda x: np.vander(x, 5)),
        ({"model": "knn", "k": 3}, KNeighborsRegressor(3), lambda x: x[:, None]),
    ],
)
def test_readouts_equal_those_of_separate_fits(values, reference, features, spacing):
    result = solved(datasets=12, spacing=spacing, x0=0.31, **values)
    experiment = result.settings.experiment
    nodes, weights = experiment.nodes.x, experiment.nodes.weights
    if values.get("model") == "knn" and spacing == "even":
        nodes, weights = panel_rule(48)
    fits, tests, probed = [], [], []
    for index in range(12):
        ((x,), (y,)), ((new_x,), (new_y,)) = (
            rows(index, index + 1) for rows in (experiment.training, experiment.fresh)
        )
        reference.fit(features(x), y)
        fits.append(reference.predict(features(nodes)))
        tests.append(np.mean((reference.predict(features(new_x)) - new_y) ** 2))
        probed.append(reference.predict(features(np.array([0.31])))[0])
    expected = {
        "bias2": (np.mean(fits, axis=0) - np.sin(2 * np.pi * nodes)) ** 2 @ weights,
        "variance": np.var(fits, axis=0) @ weights,
        "test_error": np.mean(tests),
        "test_error_se": np.std(tests, ddof=1) / np.sqrt(12),
        "bias_at_x0": np.mean(probed) - np.sin(0.62 * np.pi),
        "spread_at_x0": np.std(probed),
    }
    assert {name: result.readouts[name] for name in expected} == pytest.approx(expected, abs=1e-8)
    np.testing.assert_allclose(result.latest_fits(nodes), fits, atol=1e-8)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("spacing", ["even", "random"])
def test_the_result_does_not_depend_on_the_cuts(family, spacing):
    experiment = MODEL.defaults.changed(model=family, spacing=spacing).experiment
    stages = list(sweep(experiment, 230))
    assert [stage.value.count for stage in stages] == [100, 200, 230]
    other = reduce(add, (throw(experiment, *cut) for cut in pairwise([0, 1, 37, 163, 230])))
    for measure in (lambda t: t.terms.bias2, lambda t: t.terms.variance, lambda t: t.test_error):
        assert measure(stages[-1].value) == pytest.approx(measure(other), rel=1e-6)
    assert stages[-1].value.noise == pytest.approx(other.noise)


@pytest.mark.parametrize("family", FAMILIES)
def test_moving_the_complexity_or_the_probe_throws_nothing_again(family, monkeypatch):
    before = solved(model=family, datasets=300)
    monkeypatch.setattr(decomposition, "fit_family", None)
    after = solved(model=family, datasets=300, log_lambda=1.234, degree=1, k=20, x0=0.8)
    assert after.tally is before.tally
    assert after.readouts["bias2"] > 2 * before.readouts["bias2"]


def test_random_x_sends_a_high_degree_off_the_scale():
    readouts = solved(model="polynomial", degree=15, spacing="random").readouts
    assert 1e3 < readouts["variance"] < np.inf
    assert readouts["variance_exact"] is None


def test_degenerate_settings_have_defined_answers():
    one = solved(datasets=1).readouts
    assert (one["variance"], one["test_error_se"]) == (pytest.approx(0, abs=1e-15), None)
    assert solved(model="knn", k=100).readouts == solved(model="knn", k=25).readouts
    clean = solved(model="polynomial", curve="line", noise=0).readouts
    assert (clean["total"], clean["best_degree"]) == (pytest.approx(0, abs=1e-20), 1)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_heaviest_run_stays_far_below_a_gigabyte(family):
    settings = MODEL.defaults.changed(model=family, points=100, spacing="random", datasets=5000)
    tracemalloc.start()
    stages = iter(MODEL.run(settings))
    for _ in range(8):
        stage = next(stages)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak + kept / stage.progress < 250e6
