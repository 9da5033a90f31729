"""The check values of the dimension demos. A simulation may miss by four standard errors."""

import sys

import numpy as np
import pytest
from scipy import integrate, special
from scipy.spatial.distance import cdist
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor

from model.chance import stream
from model.core import trials
from model.demos.cube_edge import CubeEdge
from model.demos.distance_concentration import DistanceConcentration
from model.demos.gaussian_shell import GaussianShell
from model.demos.grid_cost import GridCost
from model.demos.knn_vs_linear import MOST, KnnVsLinear, truth, truth_at_origin
from model.demos.nearest_distance import NearestDistance
from model.demos.sparsity import Sparsity
from model.settings import fields

MODELS = [
    CubeEdge,
    NearestDistance,
    GridCost,
    Sparsity,
    KnnVsLinear,
    DistanceConcentration,
    GaussianShell,
]


def read(model, **settings):
    return model().solve(model.defaults.changed(**settings)).readouts


def assert_near(readouts, name, expected, rounding=0.0):
    """`rounding` is half the last digit of a quoted value."""
    assert abs(readouts[name] - expected) <= 4 * readouts[f"{name}_se"] + rounding, name


def assert_agrees(readouts, name, rounding=0.0):
    assert_near(readouts, f"{name}_simulated", readouts[name], rounding)


@pytest.mark.parametrize(("share", "edge"), [(0.01, 0.631), (0.1, 0.794)])
def test_the_lectures_edges(share, edge):
    readouts = read(CubeEdge, share=share)
    assert readouts["edge"] == pytest.approx(edge, abs=5e-4)
    assert_agrees(readouts, "edge")
    assert 0 < readouts["edge_simulated_se"] < 0.01


def test_the_lectures_nearest_point():
    readouts = read(NearestDistance)
    assert readouts["median"] == pytest.approx(0.518, abs=5e-4)
    assert readouts["boundary_share"] == pytest.approx(0.998, abs=5e-4)
    assert_agrees(readouts, "median")
    for p in (2, 3, 5, 10):
        assert_agrees(read(NearestDistance, dimension=p), "boundary_share")
    assert read(NearestDistance, dimension=31)["boundary_share_simulated"] is None


def test_a_lone_point_has_only_the_boundary_near_it():
    readouts = read(NearestDistance, points=1, dimension=1)
    assert readouts["median"] == pytest.approx(0.5)
    assert readouts["boundary_share"] == pytest.approx(1)
    assert readouts["boundary_share_simulated"] == 1


def test_the_lectures_grid():
    readouts = read(GridCost)
    assert readouts["log10_evaluations"] == 20
    assert 10 ** readouts["log10_years"] == pytest.approx(3169, abs=0.5)
    assert read(GridCost, dimension=1000, step=0.001)["log10_evaluations"] == 3000


def test_the_grid_wins_only_in_few_dimensions():
    for d, wins in ((1, True), (3, True), (6, False), (1000, False)):
        readouts = read(GridCost, dimension=d)
        assert (readouts["grid_error"] < readouts["monte_carlo_error"]) == wins


def test_the_lectures_sparsity():
    assert read(Sparsity)["log10_points_needed"] == 20
    for p in (2, 3, 4):
        assert_agrees(read(Sparsity, dimension=p), "filled_cells")
    top = read(Sparsity, dimension=1000)
    assert top["log10_points_needed"] == 2000
    assert top["log10_filled_share"] == pytest.approx(-998)
    assert top["log10_filled_share_simulated"] == -998


def test_the_slice_holds_the_points_in_the_first_ones_layer():
    settings = Sparsity.defaults.changed(points=4000, bins=2, repetitions=10)
    for p in (1, 2, 3, 6, 1000):
        _, here = Sparsity().solve(settings.changed(dimension=p)).slice
        expected = 3999 * 0.5 ** max(p - 2, 0)
        assert here[0]
        assert abs(here.sum() - 1 - expected) <= 4 * np.sqrt(expected * (1 - expected / 3999))


def test_the_lectures_shell():
    readouts = read(GaussianShell)
    assert (readouts["mode"], readouts["mean_radius"]) == pytest.approx((2.179, 2.208), abs=5e-4)
    for p in (1, 2, 20):
        assert_agrees(read(GaussianShell, dimension=p), "rind_share")
    assert_agrees(read(GaussianShell, dimension=1000, rind=0.001), "rind_share")


@pytest.mark.parametrize("p", [1, 2, 20, 1000])
@pytest.mark.parametrize(
    ("model", "name"),
    [
        (CubeEdge, "edge"),
        (NearestDistance, "median"),
        (GridCost, "monte_carlo_error"),
        (GaussianShell, "mean_radius"),
        (GaussianShell, "width"),
    ],
)
def test_formula_and_simulation_agree_across_the_range(model, name, p):
    readouts = read(model, dimension=p)
    assert_agrees(readouts, name)
    assert 0 < readouts[f"{name}_simulated_se"] < 0.3 * readouts[name]


def exact_bump_moment(p, power):
    """E (1 − f(neighbour))^power, from P(R > r) = (1 − volume(r) / 2^p)^N.

    The ball leaves the cube at r = 1, where f is 0.0003 already.
    """

    def beyond(r):
        return (1 - (np.sqrt(np.pi) * r / 2) ** p / special.gamma(p / 2 + 1)) ** 1000

    def slope(r):
        return power * (1 - np.exp(-8 * r * r)) ** (power - 1) * 16 * r * np.exp(-8 * r * r)

    return integrate.quad(lambda r: slope(r) * beyond(r), 0, 1)[0]


def test_the_bump():
    five, ten = (read(KnnVsLinear, dimension=p) for p in (5, 10))
    assert_near(five, "knn_mse", 0.353, 5e-4)
    assert_near(five, "knn_bias2", 0.327, 5e-4)
    assert_near(ten, "knn_mse", 0.988, 5e-4)
    for p in (2, 3, 5, 7):
        readouts, bias = read(KnnVsLinear, dimension=p), exact_bump_moment(p, 1)
        assert_near(readouts, "knn_bias2", bias**2)
        assert_near(readouts, "knn_variance", exact_bump_moment(p, 2) - bias**2)
        assert readouts["knn_mse"] == pytest.approx(
            readouts["knn_bias2"] + readouts["knn_variance"]
        )
        assert readouts["linear_mse"] > readouts["knn_mse"]  # the line loses


def test_a_tiny_variance_is_not_lost():
    readouts = read(KnnVsLinear, dimension=50)
    assert readouts["knn_mse"] == pytest.approx(1)
    for name in ("knn_variance", "knn_mse_se", "linear_variance", "linear_mse_anywhere"):
        assert 0 < readouts[name] < 1e-20


def test_the_cubic_is_nearly_all_variance():
    readouts = read(KnnVsLinear, target="cubic")
    assert_near(readouts, "knn_mse", 0.23, 5e-3)
    assert readouts["knn_variance"] > 0.9 * readouts["knn_mse"]
    assert_near(readouts, "linear_bias2", 0.25)  # the mean of f is 1, and f(0) is 1/2


@pytest.mark.parametrize(("target", "first", "last"), [("linear", 2.0, 2.09), ("cubic", 1.6, 1.82)])
def test_the_ratio_of_errors(target, first, last):
    settings = {"target": target, "points": 500, "noise": 1, "repetitions": 4000}
    for p, expected in ((1, first), (10, last)):
        readouts = read(KnnVsLinear, dimension=p, **settings)
        assert_near(readouts, "epe_ratio", expected, 5e-3)
        assert readouts["epe_ratio_se"] < 0.03
        if target == "linear":  # σ²/N for each slope and for the intercept
            assert_near(readouts, "linear_mse_anywhere", (p + 1) / (500 - p))


def test_least_squares_is_left_out_where_it_has_no_finite_error():
    few = {"points": 12, "repetitions": 10, "noise": 1}
    assert read(KnnVsLinear, dimension=9, **few)["linear_mse"] > 0
    beyond = read(KnnVsLinear, dimension=10, **few)
    assert (beyond["linear_mse"], beyond["epe_ratio"]) == (None, None)
    assert beyond["knn_mse"] > 0


def test_an_exact_line_has_no_ratio():
    for p in (1, 50):
        readouts = read(KnnVsLinear, target="linear", dimension=p, points=53, repetitions=100)
        assert (readouts["linear_mse"], readouts["epe_ratio"]) == (0, None)


@pytest.mark.parametrize("target", ["bump", "linear", "cubic"])
def test_another_truth_or_noise_is_answered_whole_and_as_if_trained_anew(target):
    usual = KnnVsLinear.defaults.changed(seed=3, points=40, repetitions=300, dimension=4)
    KnnVsLinear().solve(usual)
    first = next(iter(KnnVsLinear().run(usual.changed(target=target, noise=0.4))))
    assert first.progress == 1
    x = stream(3, "inputs").uniform(-1, 1, (300, MOST, 40))[:, :4]
    scatter, origin = stream(3, "noise").standard_normal((300, 40)), np.zeros((1, 4))
    y = truth(target, x[:, 0], np.square(x).sum(axis=1)) + 0.4 * scatter
    for method, rule in (("knn", KNeighborsRegressor(1)), ("linear", LinearRegression())):
        answers = [rule.fit(a.T, b).predict(origin) for a, b in zip(x, y, strict=True)]
        expected = np.mean(np.square(np.array(answers) - truth_at_origin(target)))
        assert first.value.readouts[f"{method}_mse"] == pytest.approx(expected)


def test_distances_concentrate_and_the_tree_stops_helping():
    line, plane, top = (read(DistanceConcentration, dimension=p) for p in (1, 2, 1000))
    assert_near(line, "nearest", 1 / 2000)
    assert_near(line, "farthest", 0.75)
    assert plane["inspected_share"] < 0.02
    assert top["inspected_share"] == 1
    # For a fixed q, (x − q)² has mean 1/6 and variance 1/30 on average. So distances are nearly
    # Gaussian about √(p/6), and the extremes of 1,000 Gaussians lie 3.24 deviations out.
    reach = 3.24 * np.sqrt(1 / 30) / (2 * np.sqrt(1 / 6))
    assert top["contrast"] == pytest.approx(2 * reach / (np.sqrt(1000 / 6) - reach), rel=0.03)


@pytest.mark.parametrize("p", [1, 2, 6, 7, 8, 12, 1000])
def test_the_first_search_is_measured_as_it_is_drawn(p):
    result = DistanceConcentration().solve(DistanceConcentration.defaults)
    search = result.search
    distances = cdist(search.query[None, :p], search.sample.coordinates[:p].T)
    found = [result.trials[name][p - 1, 0] for name in ("nearest", "farthest", "inspected")]
    expected = [distances.min(), distances.max(), search.inspected(p).mean()]
    assert found == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("model", MODELS)
def test_the_answer_does_not_depend_on_how_the_run_is_cut(model, monkeypatch):
    small = {"points": 61, "budget": 61, "repetitions": 23, "noise": 0.5, "seed": 7}
    known = fields(model.defaults)
    settings = model.defaults.changed(dimension=3, **{k: v for k, v in small.items() if k in known})
    cache, answers, lengths = sys.modules[model.__module__]._trials, [], set()
    for block in (3_000_000, 70_000):
        monkeypatch.setattr(trials, "BLOCK", block)
        cache.cache_clear()
        next(iter(model().run(settings.changed(dimension=5))))  # and a gesture breaks in
        stages = list(model().run(settings))
        answers.append(stages[-1].value.readouts)
        lengths.add(len(stages))
    assert len(lengths) == 2
    assert answers[0] == answers[1]


@pytest.mark.parametrize("model", MODELS)
def test_moving_the_dimension_draws_nothing_anew(model):
    first = model().solve(model.defaults)
    for p in (1, 2, 3, 7, 31, 50):
        (stage,) = model().run(model.defaults.changed(dimension=p))
        assert stage.value.trials is first.trials
