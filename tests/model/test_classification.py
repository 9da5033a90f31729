import json

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from model.core.datasets import ClassificationSettings
from model.core.grid import Grid
from model.core.linear import LinearClassifier
from model.core.mixture import Mixture
from model.core.points import Points
from model.core.validation import folds_of
from model.demos.choose_k import ChooseK
from model.demos.classifiers import Classifiers


def readouts(**values):
    return Classifiers().solve(ClassificationSettings(**values)).readouts


@pytest.fixture
def on_the_books_data(cli, public_data):
    def compute(demo, k):
        files = [public_data / f"esl_mixture_{name}.csv" for name in ("points", "means")]
        _, output, _ = cli(
            "compute", demo, "--data", files[0], "--means", files[1], "--set", f"k={k}"
        )
        return json.loads(output)["readouts"]

    return compute


@pytest.mark.parametrize(
    ("k", "train", "left_out", "true"),
    [
        (1, 0, 0.240, 0.292),
        (2, 0.115, 0.250, 0.305),
        (5, 0.130, 0.165, 0.227),
        (7, 0.145, 0.175, 0.222),
        (15, 0.155, 0.190, 0.250),
        (31, 0.180, 0.195, 0.257),
    ],
)
def test_the_books_mixture(on_the_books_data, k, train, left_out, true):
    found = on_the_books_data("classifiers", k)
    exact = {
        "knn_train_error": train,
        "knn_loo_error": left_out,
        "linear_train_error": 0.27,
        "bayes_train_error": 0.15,
    }
    near = {"knn_true_error": true, "linear_true_error": 0.284, "bayes_error": 0.208}
    assert {name: found[name] for name in exact} == exact
    assert {name: found[name] for name in near} == pytest.approx(near, abs=0.002)
    assert (found["n"], found["classes"], found["effective_parameters"]) == (200, 2, 200 / k)
    curves = on_the_books_data("choose-k", k)
    assert (curves["best_k_train"], curves["best_k_true"], curves["loo_error"]) == (1, 7, left_out)


def test_the_posterior_equals_the_books_lattice(public_data):
    means, lattice = (
        np.loadtxt(public_data / f"esl_mixture_{name}.csv", delimiter=",", skiprows=1)
        for name in ("means", "lattice")
    )
    posterior = Mixture(Points(means[:, :2], means[:, 2]), 0.2).posterior(lattice[:, :2], 2)
    assert posterior[1] == pytest.approx(lattice[:, 2], abs=1e-6)


@pytest.mark.parametrize("reach", [3, 300])
def test_the_posterior_map_equals_scipy_even_far_away(reach):
    truth = ClassificationSettings(classes=3, variance=0.05).current().truth
    grid = Grid((-reach, reach, -reach, reach), 20, 17)
    logs = np.array(
        [stats.multivariate_normal(mean, 0.05).logpdf(grid.points()) for mean in truth.means.xy]
    )
    joint = np.exp(logs - logs.max(axis=0)).reshape(3, 10, -1).sum(axis=1)
    assert truth.posterior_map(grid, 3).reshape(3, -1) == pytest.approx(
        joint / joint.sum(axis=0), abs=1e-8
    )


@pytest.mark.parametrize("variance", [0.05, 0.2, 2.0])
def test_the_bayes_error_of_two_gaussians(variance):
    half_distance = np.hypot(0.35, 0.35)
    found = readouts(dataset="gaussians", variance=variance)["bayes_error"]
    assert found == pytest.approx(stats.norm.cdf(-half_distance / variance**0.5), abs=5e-4)


@pytest.mark.parametrize("classes", [2, 5])
def test_true_errors_agree_with_fresh_points(classes):
    result = Classifiers().solve(ClassificationSettings(classes=classes, means_seed=3))
    fresh = result.sample.truth.draw(100_000 // classes, 99, "check")
    for fit in (result.knn, result.linear):
        assert fit.true_error == pytest.approx(
            np.mean(fit.rule.predict(fresh.xy) != fresh.labels), abs=0.006
        )


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_least_squares_equals_scikit_learn(classes):
    points = ClassificationSettings(classes=classes, points_per_class=8).current().points
    indicators, rule = np.eye(classes)[points.labels], LinearClassifier(points, classes)
    assert (
        pytest.approx(LinearRegression().fit(points.xy, indicators).predict(points.xy))
        == rule.outputs(points.xy).T
    )
    left_out = cross_val_predict(LinearRegression(), points.xy, indicators, cv=LeaveOneOut())
    assert np.array_equal(rule.left_out_answers(), left_out.argmax(axis=1))
    rescaled = Points(points.xy * [1e7, 1e-5] + [2e9, 1], points.labels)
    assert LinearClassifier(rescaled, classes).outputs(rescaled.xy) == pytest.approx(
        rule.outputs(points.xy)
    )


def test_each_data_set_makes_its_point():
    gaussians, xor = readouts(dataset="gaussians"), readouts(dataset="xor")
    assert gaussians["linear_true_error"] < gaussians["knn_true_error"]
    assert xor["linear_true_error"] > 0.3 > 0.1 > xor["knn_true_error"]
    row = Classifiers().solve(ClassificationSettings(dataset="row"))
    assert np.mean(row.linear.at_points == 1) < 0.2  # the middle class is masked


def test_the_curves_equal_scikit_learn_and_the_first_demo():
    settings = ClassificationSettings(classes=3, points_per_class=31, metric="manhattan")
    points, curves = settings.current().points, ChooseK().solve(settings).curves
    folds = PredefinedSplit(folds_of(len(points), settings.seed))
    for k in (1, 4, 15, 80):
        held_out = cross_val_predict(
            KNeighborsClassifier(k, p=1), points.xy, points.labels, cv=folds
        )
        assert curves["cv"][k - 1] == pytest.approx(np.mean(held_out != points.labels))
    for k in (1, 4, 15, 92, 93, 151):
        single = Classifiers().solve(settings.changed(k=k)).readouts
        for kind in ("train", "loo", "true"):
            assert curves[kind][k - 1] == pytest.approx(single[f"knn_{kind}_error"], abs=1e-12)


def test_what_draws_afresh_and_what_does_not():
    start = ClassificationSettings()
    sample = start.current()
    edited = start.with_points(sample.points.added((0, 0), 1))
    assert edited.current().truth == sample.truth
    assert edited.changed(k=3, metric="chebyshev").current() == edited.current()
    again = edited.changed(seed=1).current()
    assert (len(again.points), again.truth, again.extent) == (200, sample.truth, sample.extent)
    assert again.points != sample.points
    assert edited.changed(means_seed=1).current().truth != sample.truth
    from_file = start.loaded(edited.current()).changed(variance=0.5, seed=4).current()
    assert (from_file.points, from_file.truth.variance) == (edited.current().points, 0.5)


@pytest.mark.parametrize("xy", [[], [[0, 0]], [[1, 1], [1, 1]], [[0, 0], [1, 1], [2, 2]]])
def test_very_few_points(xy):
    settings = ClassificationSettings(dataset="empty").with_points(
        Points(xy, np.arange(len(xy)) % 2)
    )
    found = Classifiers().solve(settings).readouts
    assert (found["n"], found["bayes_error"]) == (len(xy), None)
    assert found["knn_train_error"] == (len(xy) // 2 / len(xy) if xy else None)
    assert ChooseK().solve(settings).readouts["loo_error"] == found["knn_loo_error"]


@pytest.mark.parametrize("classes", [2, 5])
def test_the_part_where_linear_outputs_are_probabilities(classes):
    rule = Classifiers().solve(ClassificationSettings(classes=classes)).linear.rule
    x, y = rule.probable_part(np.array([[-6.0, -6], [6, -6], [6, 6], [-6, 6]])).T
    outputs = rule.output_map(Grid((-6, 6, -6, 6), 600, 600))
    counted = 144 * ((outputs >= 0) & (outputs <= 1)).all(axis=0).mean()
    assert (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2 == pytest.approx(counted, rel=0.003)


@pytest.mark.parametrize("seed", range(30))
def test_the_linear_and_bayes_maps_equal_the_answers_at_their_pixels(seed):
    rng = np.random.default_rng(seed)
    classes, reach = 2 + seed % 4, rng.choice([0.5, 4, 200])
    settings = ClassificationSettings(
        classes=classes, points_per_class=int(rng.choice([1, 30])), seed=seed, means_seed=seed
    )
    sample, grid = settings.current(), Grid((-reach, reach, -reach, reach), 301, 140)
    rule = LinearClassifier(sample.points, classes)
    assert np.array_equal(rule.answer_map(grid).ravel(), rule.predict(grid.points()))
    losses = rng.random((classes, classes)) + 1 - np.eye(classes)
    risks = losses.T @ sample.truth.posterior(grid.points(), classes)
    answers = sample.truth.answer_map(grid, classes, tuple(map(tuple, losses)))
    assert np.array_equal(answers.ravel(), risks.argmin(axis=0))


@pytest.mark.parametrize(
    "xy", [[[-1, 0], [1, 0]], [[1, 0], [-1, 0]], [[0, 1], [0, -1]], [[0, 0]] * 2]
)
def test_a_pixel_on_the_linear_boundary_goes_to_the_first_class(xy):
    rule, grid = LinearClassifier(Points(xy, [0, 1]), 2), Grid((-4.5, 4.5, -4.5, 4.5), 9, 9)
    assert np.array_equal(rule.answer_map(grid).ravel(), rule.predict(grid.points()))
    assert rule.answer_map(grid)[4, 4] == 0
