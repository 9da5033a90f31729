import itertools
import math

import numpy as np
import pytest
from scipy import stats

from model.core.thresholds import REJECT, Problem, threshold_rule
from model.demos.decision_rule import TRIED, DecisionRule

XS = np.linspace(-25, 30, 55_001)


def solve(**values):
    return DecisionRule().solve(DecisionRule.defaults.changed(**values))


def costs_by_scipy(problem):
    """The expected loss of each answer, times p(x): (answers, XS)."""
    densities = [stats.norm.pdf(XS), stats.norm.pdf(XS, problem.mean, problem.sigma)]
    return problem.losses.T @ (np.array([[1 - problem.prior], [problem.prior]]) * densities)


def random_problems(count):
    random = np.random.default_rng(0)
    for index in range(count):
        values = random.uniform([0, 0.2, 0.02, 0.1, 0.1, 0.02], [5, 4, 0.98, 5, 5, 1]).tolist()
        yield Problem(*values[: 5 + index % 2])


@pytest.mark.parametrize(("cost", "threshold", "risk"), [(1, 1, 0.1587), (5, 0.1953, 0.3002)])
def test_the_textbook_case(cost, threshold, risk):
    readouts = solve(miss_cost=cost, threshold=threshold).readouts
    assert readouts["best_threshold"] == pytest.approx(threshold, abs=5e-5)
    assert readouts["second_threshold"] is None
    assert readouts["bayes_risk"] == pytest.approx(risk, abs=5e-5)
    assert readouts["risk"] == pytest.approx(risk, abs=5e-5)


def test_the_risk_of_a_threshold_equals_scipys():
    readouts = solve(threshold=0.4, prior=0.3, miss_cost=4, false_alarm_cost=2, sigma=1.5).readouts
    miss, alarm = stats.norm.cdf(0.4, 2, 1.5), stats.norm.sf(0.4)
    assert (readouts["miss_rate"], readouts["false_alarm_rate"]) == pytest.approx((miss, alarm))
    assert readouts["risk"] == pytest.approx(0.3 * 4 * miss + 0.7 * 2 * alarm)


def test_the_bayes_risk_is_the_integral_of_the_least_cost_and_no_threshold_beats_it():
    for problem in random_problems(60):
        risk = problem.risk(problem.bayes_rule())
        assert risk == pytest.approx(
            np.trapezoid(costs_by_scipy(problem).min(axis=0), XS), abs=2e-6
        )
        doubt = 0.5 if problem.reject_cost else 0
        assert risk <= problem.risk(threshold_rule(XS[::50], doubt)).min() + 1e-12


def test_posteriors_follow_bayes_theorem():
    x = np.linspace(-3, 5, 30)
    red, blue = 0.3 * stats.norm.pdf(x, 1, 2), 0.7 * stats.norm.pdf(x)
    problem = Problem(1, 2, 0.3, 1, 1)
    assert problem.joint(x, 1) == pytest.approx(red)
    assert problem.posterior(x) == pytest.approx(red / (red + blue))


@pytest.mark.parametrize(("sigma", "side"), [(2, 1), (0.5, -1)])
def test_unequal_variances_give_two_thresholds(sigma, side):
    readouts = solve(mean=0, sigma=sigma).readouts
    crossing = math.sqrt(2 * math.log(sigma) / (1 - sigma**-2))
    assert readouts["best_threshold"] == pytest.approx(side * crossing)
    assert readouts["second_threshold"] == pytest.approx(-side * crossing)


@pytest.mark.parametrize("sigma", [1 - 1e-15, 1 + 1e-15, 1 + 1e-9])
def test_nearly_equal_variances_lose_no_digits(sigma):
    readouts = solve(sigma=sigma).readouts
    assert readouts["best_threshold"] == pytest.approx(1)
    assert readouts["bayes_risk"] == pytest.approx(stats.norm.cdf(-1))


def test_chows_rule_declines_where_no_posterior_reaches_one_less_the_cost():
    half = math.log(0.8 / 0.2) / 2
    readouts = solve(reject=True, reject_cost=0.2, threshold=1, doubt=half).readouts
    assert (readouts["reject_from"], readouts["reject_to"]) == pytest.approx((1 - half, 1 + half))
    assert readouts["risk"] == pytest.approx(readouts["bayes_risk"])
    assert readouts["reject_rate"] == pytest.approx(readouts["bayes_reject_rate"])
    costly = solve(reject=True, reject_cost=0.5).readouts
    assert costly["bayes_reject_rate"] == pytest.approx(0, abs=1e-12)
    assert costly["bayes_risk"] == pytest.approx(solve().readouts["bayes_risk"])


@pytest.mark.parametrize(
    ("values", "answers", "band"),
    [
        ({"sigma": 2}, (1, REJECT, 1), slice(0, 2)),
        ({"sigma": 0.5, "mean": 1, "prior": 0.3}, (0, REJECT, 0), slice(0, 2)),
        ({"sigma": 2, "mean": 4}, (1, REJECT, 0, REJECT, 1), slice(2, 4)),
        ({"sigma": 0.5}, (0, REJECT, 1, REJECT, 0), slice(0, 2)),
    ],
)
def test_both_ends_of_a_declined_band_are_given(values, answers, band):
    result = solve(reject=True, **values)
    turns = XS[1:][np.diff(costs_by_scipy(result.problem).argmin(axis=0)) != 0]
    assert result.bayes.answers == answers
    ends = [result.readouts["reject_from"], result.readouts["reject_to"]]
    assert ends == pytest.approx(turns[band], abs=1e-3)


@pytest.mark.parametrize(
    "values", [{}, {"prior": 0.2, "miss_cost": 3}, {"sigma": 2, "reject": True}]
)
def test_every_formula_agrees_with_its_simulation(values):
    result = solve(draws=100_000, **values)
    readouts = result.readouts
    simulated = [name for name in readouts if name.endswith("_simulated")]
    assert len(simulated) == 5
    for name in simulated:
        assert readouts[name] == pytest.approx(readouts[name.removesuffix("_simulated")], abs=0.012)
    exact = result.problem.risk(threshold_rule(TRIED, result.settings.band))
    assert result.tried == pytest.approx(exact, abs=0.012)


@pytest.mark.parametrize(
    ("values", "answer", "risk"),
    [
        ({"prior": 0}, 0, 0),
        ({"prior": 1}, 1, 0),
        ({"miss_cost": 0}, 0, 0),
        ({"false_alarm_cost": 0, "sigma": 0.2, "mean": 5}, 1, 0),
        ({"miss_cost": 0, "false_alarm_cost": 0}, 0, 0),
        ({"mean": 0}, 0, 0.5),
        ({"mean": 0, "prior": 0.7}, 1, 0.3),
        ({"reject": True, "reject_cost": 0, "sigma": 0.2}, REJECT, 0),
    ],
)
def test_degenerate_problems_have_one_answer_everywhere(values, answer, risk):
    result = solve(**values)
    assert result.bayes.answers == (answer,)
    assert result.readouts["bayes_risk"] == pytest.approx(risk)


def test_every_corner_of_the_settings_gives_finite_numbers():
    corners = {
        "prior": (0, 1e-300, 1),
        "miss_cost": (0, 1e-300, 100),
        "false_alarm_cost": (0, 100),
        "mean": (0, 1e-160, 5),
        "sigma": (0.2, 1, 4),
        "reject": (False, True),
    }
    for values in itertools.product(*corners.values()):
        readouts = solve(draws=10, **dict(zip(corners, values, strict=True))).readouts
        assert all(value is None or math.isfinite(value) for value in readouts.values()), values
        assert readouts["bayes_risk"] <= readouts["risk"] + 1e-12
