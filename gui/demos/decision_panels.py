"""The four panels of the `decision-rule` demo."""

from functools import partial

import numpy as np

from gui.spec.figure import Area, Axis, Band, Curves, Dots, Guide, Layer, Panel, graph
from gui.spec.text import symbols, tr
from gui.spec.theme import CLASS_ROLES, DOTTED, SOLID, Role
from model.arrays import Floats
from model.core.grid import Grid
from model.core.thresholds import REJECT, Problem, threshold_rule
from model.demos.decision_rule import LEFT, RIGHT, TRIED, Result

_X = Axis(symbols("x"), LEFT, RIGHT)
_NAMES = (tr("blue"), tr("red"))
_ANSWER_ROLES = (*CLASS_ROLES[:2], Role.MUTED)
_FAR = 1e6  # stands for the ends of the line
_SWEEP = np.linspace(-16, 21, 741)
TOP = 0.41  # of the densities: one class alone just fits
KNOBS = {"threshold": 0.88, "doubt": 0.66}  # their heights, as shares of a panel


def _threshold(result: Result, *, named: bool = False) -> list[Layer]:
    t = result.settings.threshold
    text = symbols("t = {t:.2f}", t=t) if named else None
    return [Guide("threshold", Role.HANDLE, x=t, handle=True, text=text, along=KNOBS["threshold"])]


def _bayes_edges(result: Result) -> list[Layer]:
    x = np.repeat(result.bayes.edges, 3)
    y = np.tile([-_FAR, _FAR, np.nan], len(result.bayes.edges))
    # Wider than the threshold's line, which should end up on it.
    return [
        Curves("bayes", Role.TRUTH, (x, y), weight=1.7, off_scale=False, label=tr("Bayes rule"))
    ]


def densities(result: Result) -> Panel:
    problem, t, band = result.problem, result.settings.threshold, result.settings.band

    def under(labels: list[int], low: float, high: float, grid: Grid) -> tuple[Floats, int, Floats]:
        start, end = np.clip([low, high], grid.rect[0], grid.rect[1])
        x = np.linspace(start, end, 150)
        return x, 0, np.max([problem.joint(x, label) for label in labels], axis=0)

    missed, alarms = partial(under, [1], -_FAR, t - band), partial(under, [0], t + band, _FAR)
    layers: list[Layer] = [
        Band("misses", Role.CLASS_2, missed, label=tr("missed red"), opacity=0.5),
        Band("false alarms", Role.CLASS_1, alarms, label=tr("false alarm"), opacity=0.5),
    ]
    if result.settings.reject:
        declined = partial(under, [0, 1], t - band, t + band)
        layers.append(Band("rejected", Role.MUTED, declined, label=tr("no answer"), opacity=0.35))
    for label, name in enumerate(_NAMES):
        curve = graph(partial(problem.joint, label=label))
        layers.append(Curves(f"class {label}", CLASS_ROLES[label], curve, label=name))
    layers += _bayes_edges(result)
    if result.settings.reject:
        layers += [
            Guide(f"doubt {side}", Role.MUTED, x=x, handle=True, along=KNOBS["doubt"])
            for side, x in (("left", t - band), ("right", t + band))
        ]
    layers += _threshold(result, named=True)
    y = Axis(symbols("p(x, g)"), 0, TOP)
    return Panel("densities", tr("Joint densities"), _X, y, layers, width=1.7, height=1.3)


def _cutoffs(problem: Problem) -> list[float]:
    """The values of p(red | x) at which the best answer changes."""
    miss, alarm, reject = problem.miss_cost, problem.false_alarm_cost, problem.reject_cost
    if not (miss and alarm):
        return []
    if reject is not None and reject / miss < 1 - reject / alarm:
        return [reject / miss, 1 - reject / alarm]
    return [alarm / (alarm + miss)]


def posteriors(result: Result) -> Panel:
    problem, rule = result.problem, result.bayes
    fence = np.r_[-_FAR, np.clip(rule.edges, -_FAR, _FAR), _FAR]
    layers: list[Layer] = []
    for answer, role in enumerate(_ANSWER_ROLES):
        own = np.flatnonzero(np.equal(rule.answers, answer))
        x = np.c_[fence[own], fence[own + 1], fence[own + 1], fence[own], own * np.nan].ravel()
        y = np.tile([-_FAR, -_FAR, _FAR, _FAR, np.nan], len(own))
        if len(own):
            opacity = 0.25 if answer == REJECT else 0.14
            layers.append(Area(f"bayes region {answer}", role, (x, y), opacity=opacity))
    layers += [
        Guide(f"cutoff {index}", Role.TRUTH, y=level, dash=DOTTED, weight=0.6)
        for index, level in enumerate(_cutoffs(problem))
    ]
    layers += [
        Curves("class 0", Role.CLASS_1, graph(lambda x: 1 - problem.posterior(x))),
        Curves("class 1", Role.CLASS_2, graph(problem.posterior)),
        *_bayes_edges(result),
        *_threshold(result),
    ]
    chance = Axis(symbols("p(g | x)"), -0.04, 1.04)
    return Panel("posteriors", tr("Posteriors"), _X, chance, layers, height=1.3)


def risks(result: Result) -> Panel:
    problem, settings, readouts = result.problem, result.settings, result.readouts
    curve = graph(lambda t: problem.risk(threshold_rule(t, settings.band)))
    layers: list[Layer] = [
        Guide("bayes floor", Role.TRUTH, y=readouts["bayes_risk"], weight=0.8),
        Curves("risk curve", Role.RISK, curve, weight=1.2),
        Dots(
            "simulated",
            Role.SIMULATED,
            (TRIED, result.tried),
            label=tr("simulated loss"),
            size=1.05,
            off_scale=False,
        ),
        *_threshold(result),
        Dots(
            "risk at threshold",
            Role.HANDLE,
            (settings.threshold, readouts["risk"] or 0.0),
            size=1.5,
        ),
    ]
    # The Bayes risk is below the smaller cost, so raising either one alone leaves the axis still.
    smaller = min(settings.miss_cost, settings.false_alarm_cost)
    top = 0.8 * next(step for step in (1, 3, 10, 30, 100) if step >= smaller)
    x, y = Axis(tr("threshold t"), LEFT, RIGHT), Axis(tr("risk"), -0.03 * top, top)
    return Panel("risks", tr("Risk against the threshold"), x, y, layers)


def roc_points(problem: Problem, thresholds: Floats) -> Floats:
    """The shares of blue and of red cases that are called red: (2, thresholds)."""
    return problem.rates(threshold_rule(thresholds))[:, 1]


def roc(result: Result) -> Panel:
    problem = result.problem
    alarms, hits = roc_points(problem, _SWEEP)
    own, best = (problem.rates(rule)[:, 1] for rule in (result.rule, result.bayes))
    layers: list[Layer] = [
        Curves("chance", Role.MUTED, ([0, 1], [0, 1]), weight=0.5, dash=DOTTED),
        Curves("roc", Role.RISK, (alarms, hits), dash=SOLID),
        Dots("bayes", Role.TRUTH, (best[0], best[1]), size=2.4),
        Dots("threshold", Role.HANDLE, (own[0], own[1]), handle=True),
    ]
    x = Axis(tr("false alarms"), -0.04, 1.04, percent=True)
    y = Axis(tr("reds found"), -0.04, 1.04, percent=True)
    return Panel("roc", tr("ROC curve"), x, y, layers)
