import json

import numpy as np
import pytest
from msgspec import structs
from scipy import stats
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from model.core.confusion import zero_one
from model.core.points import Points
from model.core.sample import Sample
from model.demos.classifiers import Classifiers
from model.demos.loss_matrix import LossMatrix

UNEQUAL = ((0.0, 1.3, 2.9), (4.7, 0.1, 1.1), (0.7, 3.1, 0.0))  # no two sums of few votes tie


def solve(**values):
    return LossMatrix().solve(LossMatrix.defaults.changed(**values))


def random_points(count, seed):
    random = np.random.default_rng(seed)
    labels = random.integers(3, size=count)
    return Points(random.normal(size=(count, 2)) + labels[:, None], labels)


def on_table(points, test=None, classes=3):
    sample = Sample(points, (-4.0, 6.0, -4.0, 6.0), classes, test=test)
    return LossMatrix.defaults.loaded(sample)


@pytest.mark.parametrize(
    "values", [{}, {"k": 2}, {"classes": 4}, {"dataset": "row", "metric": "chebyshev"}]
)
def test_zero_one_loss_gives_the_very_numbers_of_classifiers(values):
    theirs = Classifiers().solve(Classifiers.defaults.changed(**values)).readouts
    ours = solve(**values).readouts
    assert ours["bayes_risk"] == ours["bayes_wrong"] == ours["plain_risk"] == theirs["bayes_error"]
    assert ours["knn_risk"] == ours["knn_wrong"] == theirs["knn_true_error"]


def test_without_a_truth_too():
    points = Points(random_points(60, 0).xy.round(), random_points(60, 0).labels)  # many ties
    for test, name in ((None, "knn_loo_error"), (random_points(40, 1), "knn_test_error")):
        settings = on_table(points, test)
        ours = LossMatrix().solve(settings).readouts
        assert ours["knn_risk"] == Classifiers().solve(settings).readouts[name]
        assert ours["bayes_risk"] is ours["knn_risk_simulated"] is None


@pytest.mark.parametrize(("losses", "risk"), [("[[0,1],[1,0]]", 0.208), ("[[0,1],[5,0]]", 0.342)])
def test_the_bayes_risk_of_the_esl_mixture(cli, public_data, losses, risk):
    files = ["--data", public_data / "esl_mixture_points.csv"]
    files += ["--means", public_data / "esl_mixture_means.csv"]
    status, output, _ = cli("compute", "loss-matrix", *files, "--set", f"losses={losses}")
    assert status == 0
    assert json.loads(output)["readouts"]["bayes_risk"] == pytest.approx(risk, abs=0.002)


@pytest.mark.parametrize("cost", [0.2, 5, 20])
def test_two_gaussians_have_a_closed_form(cost):
    apart = np.hypot(0.7, 0.7) / np.sqrt(0.2)
    threshold = apart / 2 - np.log(cost) / apart
    risk = (stats.norm.sf(threshold) + cost * stats.norm.cdf(threshold - apart)) / 2
    readouts = solve(dataset="gaussians", losses=((0, 1), (cost, 0))).readouts
    assert readouts["bayes_risk"] == pytest.approx(risk, abs=0.002)


def test_knn_equals_scikit_learns_probabilities_times_the_losses():
    points, test = random_points(70, 2), random_points(90, 3)
    oracle = KNeighborsClassifier(5).fit(points.xy, points.labels)
    left_out = cross_val_predict(
        oracle, points.xy, points.labels, cv=LeaveOneOut(), method="predict_proba"
    )
    for judged, shares in ((points, left_out), (test, oracle.predict_proba(test.xy))):
        settings = on_table(points, test if judged is test else None).changed(k=5, losses=UNEQUAL)
        result, answers = LossMatrix().solve(settings), (shares @ UNEQUAL).argmin(axis=1)
        assert result.knn.shares == pytest.approx(
            confusion_matrix(judged.labels, answers, normalize="all")
        )
        risk = np.array(UNEQUAL)[judged.labels, answers].mean()
        assert result.readouts["knn_risk"] == pytest.approx(risk)


def test_nothing_beats_the_bayes_rule_and_the_simulation_agrees():
    random = np.random.default_rng(4)
    for classes in (2, 3, 4, 5) * 3:
        losses = tuple(map(tuple, random.uniform(0, 5, (classes, classes)).tolist()))
        result = solve(classes=classes, losses=losses)
        readouts = result.readouts
        assert readouts["bayes_risk"] <= min(readouts["knn_risk"], readouts["plain_risk"]) + 1e-12
        assert result.bayes.shares.sum(axis=1) == pytest.approx(1 / classes, abs=0.003)
        for rule in ("bayes", "knn"):
            gap = abs(readouts[f"{rule}_risk_simulated"] - readouts[f"{rule}_risk"])
            assert gap < 2 * readouts[f"{rule}_risk_margin"] < 0.2


def test_with_no_losses_the_first_class_wins_the_tie():
    readouts = solve(losses=((0, 0), (0, 0))).readouts
    assert readouts["bayes_risk"] == readouts["knn_risk"] == 0
    assert readouts["bayes_1_as_2"] == readouts["knn_2_as_2"] == 0


@pytest.mark.parametrize("count", [0, 1])
def test_too_few_points_have_no_risk(count):
    assert LossMatrix().solve(on_table(random_points(count, 5))).readouts["knn_risk"] is None


def test_the_matrix_follows_the_number_of_classes():
    settings = LossMatrix.defaults.with_loss(1, 0, 5)
    grown = ((0, 1, 1), (5, 0, 1), (1, 1, 0))
    assert settings.changed(classes=3).losses == grown
    assert structs.replace(settings, classes=3).matrix == grown  # as another tab changes it
    assert structs.replace(settings, losses=((0, 2, 9), (), (7,))).matrix == ((0, 2), (1, 0))
    assert on_table(Points([[0, 0]]), classes=1).losses == zero_one(1) == ((0,),)


@pytest.mark.parametrize(
    "pairs",
    [
        ["losses=[[0,1,1],[1,0,1],[1,1,0]]"],
        ["losses=[[0,1],[1]]"],
        ["losses=[]"],
        ["losses=[[0,-1],[1,0]]"],
        ["classes=3", "losses=[[0,1],[1,0]]"],
    ],
)
def test_a_matrix_that_does_not_fit_is_refused(cli, pairs):
    status, output, errors = cli("compute", "loss-matrix", *(f"--set={pair}" for pair in pairs))
    assert (status, output) == (2, "")
    assert "losses" in errors
    assert errors.count("\n") == 1


@pytest.mark.parametrize("losses", [None, UNEQUAL])
def test_three_classes_can_be_set_with_or_without_a_matrix(cli, losses):
    given = ["--set", f"losses={json.dumps(losses)}"] if losses else []
    status, output, _ = cli("compute", "loss-matrix", *given, "--set", "classes=3")
    assert status == 0
    assert np.array_equal(json.loads(output)["settings"]["losses"], losses or 1 - np.eye(3))
