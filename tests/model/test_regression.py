"""The regression models against scikit-learn, exact arithmetic and published weights."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from scipy.integrate import quad
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor

from model.core.curves import CURVES, draw
from model.core.points import Points
from model.core.regression_neighbors import NeighborFits
from model.core.sample import Sample, extent_of
from model.demos.regression import Regression

MODEL = Regression()
KINDS = ("knn", "linear", "polynomial", "gaussian")


def on(x, y, test=None, **values):
    points = Points(np.c_[x, y])
    settings = MODEL.defaults.loaded(Sample(points, extent_of(points.xy), test=test))
    return MODEL.solve(settings.changed(compare="none", **values))


def curve(result):
    return result.fits[result.settings.model]


def gaussians(x):
    return np.c_[np.ones(len(x)), np.exp(-((x[:, None] - np.arange(24) / 23) ** 2) * 23**2 / 2)]


def exact_polynomial(x, y, degree):
    """The normal equations in rational numbers: the weights and the mean squared residual."""
    powers = np.array([[Fraction(value) ** j for j in range(degree + 1)] for value in x.tolist()])
    y = np.array([Fraction(value) for value in y.tolist()])
    rows = np.c_[powers.T @ powers, powers.T @ y]
    for j in range(degree + 1):
        pivot = rows[j] / rows[j, j]
        rows = rows - np.outer(rows[:, j], pivot)
        rows[j] = pivot
    return rows[:, -1].astype(float), float(((y - powers @ rows[:, -1]) ** 2).mean())


@pytest.mark.parametrize("published", [(0.82, -1.27), (0.31, 7.99, -25.43, 17.37)])
def test_weights_are_those_of_prml_table_1_1(public_data, published):
    x, y = np.loadtxt(public_data / "curvefitting.txt")
    readouts = on(x, y, model="polynomial", degree=len(published) - 1).readouts
    assert [readouts[f"w{j}"] for j in range(len(published))] == pytest.approx(published, abs=0.005)


@pytest.mark.parametrize("seed", range(6))
def test_all_models_equal_scikit_learns(seed):
    chance = np.random.default_rng(seed)
    count, k, log_lambda = chance.integers(12, 300), chance.integers(1, 12), chance.uniform(-8, 4)
    settings = MODEL.defaults.changed(points=count, k=k, log_lambda=log_lambda, degree=5, seed=seed)
    points, at = settings.current().points, chance.random(500)
    references = {
        "knn": (KNeighborsRegressor(k), lambda x: x[:, None]),
        "linear": (LinearRegression(), lambda x: x[:, None]),
        "polynomial": (LinearRegression(), lambda x: np.vander(2 * x - 1, 6)[:, :-1]),
        "gaussian": (Ridge(np.exp(log_lambda), fit_intercept=False), gaussians),
    }
    for kind, (reference, features) in references.items():
        result = MODEL.solve(settings.changed(model=kind))
        reference.fit(features(points.x), points.y)
        assert curve(result)(at) == pytest.approx(reference.predict(features(at)), abs=1e-8)
        for name, (x, y) in (("train_mse", points.xy.T), ("test_mse", result.test.xy.T)):
            expected = np.mean((y - reference.predict(features(x))) ** 2)
            assert result.readouts[name] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(30))
def test_a_tied_distance_goes_to_the_earlier_point(seed):
    chance = np.random.default_rng(seed)
    count, step = chance.integers(1, 60), chance.choice([1, 0.1, 1e6])
    x, y = step * chance.integers(0, chance.integers(1, 15), count), chance.normal(size=count)
    few = step * np.arange(-3, 34) / 2
    order = [sorted(range(count), key=lambda i, q=q: (abs(q - x[i]), i)) for q in few]
    fits = NeighborFits(x[None], y[None])
    for k in (1, 2, chance.integers(1, count + 1), count, count + 5):
        expected = y[np.array(order)[:, :k]].mean(axis=1)
        for copies in (1, 1 + 600 // count):  # many queries take the path for large tables
            found = fits.predict(np.array([k]), np.tile(few, copies)[None])
            np.testing.assert_allclose(found.ravel(), np.tile(expected, copies), atol=1e-12)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("dataset", CURVES)
def test_epe_by_quadrature_agrees_with_a_simulation(kind, dataset):
    result = MODEL.solve(MODEL.defaults.changed(model=kind, dataset=dataset))
    chance, readouts = np.random.default_rng(5), result.readouts
    x = chance.random(40_000)
    errors = (chance.normal(CURVES[dataset](x), 0.3) - curve(result)(x)) ** 2
    assert readouts["epe"] == pytest.approx(errors.mean(), abs=4 * errors.std() / 200)
    assert readouts["test_mse"] == pytest.approx(readouts["epe"], abs=4 * readouts["test_mse_se"])
    assert readouts["epe"] > readouts["noise"] == pytest.approx(0.09)


@pytest.mark.parametrize("kind", KINDS)
def test_epe_agrees_with_adaptive_quadrature(kind):
    settings = MODEL.defaults.changed(model=kind, points=20, k=1, degree=15, spacing="even")
    result = MODEL.solve(settings)
    excess, _ = quad(
        lambda x: (curve(result)(np.array([x]))[0] - np.sin(2 * np.pi * x)) ** 2,
        0,
        1,
        points=(np.arange(19) + 0.5) / 19,
    )
    assert result.readouts["epe"] == pytest.approx(excess + 0.09, rel=1e-6)


@pytest.mark.parametrize(
    ("x", "degree"),
    [
        (np.arange(1990.0, 2020), 15),
        (np.arange(20) ** 2 * 1e6, 15),
        (np.repeat(np.arange(2000.0, 2008), [1, 5, 2, 1, 3, 1, 1, 4]), 5),
        (np.r_[np.arange(20.0), 50_000, 50_000], 12),
    ],
    ids=["years", "millions", "repeated", "far outlier"],
)
def test_polynomials_equal_exact_arithmetic(x, degree):
    y = np.random.default_rng(0).integers(-50, 50, len(x)).astype(float)
    weights, error = exact_polynomial(x, y, degree)
    readouts = on(x, y, model="polynomial", degree=degree).readouts
    assert readouts["train_mse"] == pytest.approx(error, rel=1e-8)
    assert [readouts[f"w{j}"] for j in range(degree + 1)] == pytest.approx(weights, rel=1e-6, abs=0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("shift", "scale"), [(1990, 30), (5e6, 1e6), (0, 1e-90), (0, 1e90)])
def test_a_change_of_units_changes_no_fit(kind, shift, scale):
    x, y = draw("sine", 60, 0.3, "random", 0, "test").xy.T
    plain = on(x, y, model=kind, degree=15)
    moved = on(shift + scale * x, shift + scale * y, model=kind, degree=15)
    at = np.linspace(0.05, 0.95, 50)
    back = (curve(moved)(shift + scale * at) - shift) / scale
    assert back == pytest.approx(curve(plain)(at), abs=1e-8)
    assert moved.readouts["train_mse"] / scale**2 == pytest.approx(plain.readouts["train_mse"])
    assert all(value is None or np.isfinite(value) for value in moved.readouts.values())


def test_with_fewer_points_than_weights_the_lowest_degree_is_taken():
    readouts = on([0, 1, 2, 2], [1, 2, 4, 6], model="polynomial", degree=15).readouts
    assert [readouts[f"w{j}"] for j in range(16)] == pytest.approx([1, 0, 1] + [0] * 13, abs=1e-12)
    assert readouts["train_mse"] == pytest.approx(0.5)


@pytest.mark.parametrize("kind", KINDS)
def test_one_point_and_none(kind):
    assert curve(on([2020], [7], model=kind))(np.array([1900.0, 2020])) == pytest.approx(7)
    readouts = MODEL.solve(MODEL.defaults.changed(model=kind, points=0)).readouts
    assert (readouts["n"], readouts["train_mse"], readouts["epe"]) == (0, None, None)


@pytest.mark.parametrize("kind", KINDS)
def test_test_points_far_from_the_data_give_a_finite_error(kind):
    x, y = draw("sine", 30, 0.3, "random", 0, "test").xy.T
    result = on(x * 1e-50, y, Points([[1e100, 0], [-1e100, 1e100]]), model=kind, degree=15)
    assert 1e199 < result.readouts["test_mse"] < np.inf
    assert np.isfinite(result.readouts["test_mse_se"])


@pytest.mark.parametrize("kind", KINDS)
def test_the_largest_table_takes_little_memory(kind):
    chance = np.random.default_rng(0)
    x = chance.random(100_000)
    y = 3 * x + chance.standard_normal(len(x))
    tracemalloc.start()
    readouts = on(1990 + 30 * x, y, model=kind, k=1000, degree=15).readouts
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert readouts["train_mse"] == pytest.approx(1, abs=4 * np.sqrt(2 / len(x)))
    assert peak < 60e6


def test_the_motorcycle_data_gets_a_sensible_fit(public_data):
    x, y = np.loadtxt(public_data / "mass_mcycle.csv", delimiter=",", skiprows=1).T
    for kind in ("knn", "gaussian"):
        result = on(x, y, model=kind)
        assert result.readouts["train_mse"] < y.var() / 4
        assert curve(result)(np.array([8.0, 21, 50])) == pytest.approx([0, -115, 0], abs=15)
        assert result.readouts["epe"] is result.readouts["noise"] is None


def test_the_probe_parts_the_two_approximations():
    settings = MODEL.defaults.changed(points=11, spacing="even", k=3, x0=0.3)
    readouts, points = MODEL.solve(settings).readouts, settings.current().points
    assert readouts["truth_at_x0"] == pytest.approx(np.sin(0.6 * np.pi))
    assert readouts["truth_in_window"] == pytest.approx(np.sin(2 * np.pi * points.x[2:5]).mean())
    assert readouts["prediction"] == pytest.approx(points.y[2:5].mean())


def test_only_a_generator_that_applies_replaces_the_points():
    own = on([1, 2], [3, 4]).settings
    assert own.changed(seed=5, points=9, noise=1).sample == own.sample
    assert own.changed(dataset="sine").current() == MODEL.defaults.current()
    edited = MODEL.defaults.with_points(Points([[0.5, 0]]))
    assert len(edited.changed(k=3, model="gaussian").current().points) == 1
    assert len(edited.changed(seed=5).current().points) == 40
