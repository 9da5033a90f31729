"""The panels of the `loss` demo: p(x, y), its slice, and the expected loss there."""

import numpy as np

from gui.demos import loss_split
from gui.spec.figure import (
    Axis,
    Band,
    Bars,
    Curves,
    Dots,
    Guide,
    Image,
    Layer,
    Panel,
    graph,
)
from gui.spec.text import symbols, tr
from gui.spec.theme import Role
from model.arrays import Floats
from model.core.expected_loss import MEDIAN, MODE
from model.core.grid import Grid
from model.core.joint import Joint
from model.demos.loss import (
    HIGHEST,
    LOWEST,
    TRIED,
    XS,
    LossSettings,
    Result,
    traced,
)
from model.runs import cached
from model.state import View

_YS = np.linspace(LOWEST, HIGHEST, 401)
_MOST_LOSS = {"squared": 4.0, "absolute": 2.2, "quantile": 1.2, "window": 1.12}
_MOST_DOTS = 500


@cached
def _peak(joint: Joint) -> float:
    """The highest that p(y | x) gets at any x, so that its axis holds still."""
    return float(joint.density(0.0, _YS).max())


@cached
def _shading(joint: Joint, grid: Grid) -> Floats:
    x = np.clip(grid.xs, 0, 1)
    # The root keeps the thin tails, which move the mean, in sight.
    return np.asarray(np.sqrt(joint.density(x, grid.ys[:, None]) / _peak(joint)) * (x == grid.xs))


def joint_panel(result: Result, view: View) -> Panel:
    settings, joint = result.settings, result.joint
    # In the split the scatter is the noise term, and blue is left to the predictor's gap.
    role = Role.NOISE if settings.split else Role.DENSITY
    layers: list[Layer] = [
        Image("density", role, lambda grid: _shading(joint, grid), strength=0.5, coarse=4)
    ]
    if "points" in view.layers:
        pairs = result.draws.x[:_MOST_DOTS], result.draws.y[:_MOST_DOTS]
        layers.append(Dots("points", Role.DATA, pairs, size=0.55, opacity=0.7, off_scale=False))
    mean = Curves("mean", Role.TRUTH, (XS, joint.mean(XS)), label=tr("mean E[y | x]"))
    if settings.split:
        layers += [*loss_split.predictor(result), mean]
    else:
        best, name = traced(joint, result.loss), tr("best predictor")
        layers += [
            Curves("best", Role.RISK, (XS, best), label=name, weight=3.4, opacity=0.5),
            mean,
            Curves("median", Role.MEDIAN, (XS, traced(joint, MEDIAN)), label=tr("median of y")),
        ]
        if _shows_mode(settings, view):
            layers.append(
                Curves("mode", Role.MODE, (XS, traced(joint, MODE)), label=tr("mode of y"))
            )
        place = symbols("x = {x:.2f}", x=settings.x)
        layers.append(
            Guide("slice", Role.HANDLE, x=settings.x, handle=True, text=place, along=0.06)
        )
    layers.append(Dots("guess", Role.HANDLE, (settings.x, settings.guess), size=1.2, handle=True))
    x, y = Axis(symbols("x"), 0, 1), Axis(symbols("y"), LOWEST, HIGHEST)
    return Panel("joint", tr("Joint density p(x, y)"), x, y, layers)


def _shows_mode(settings: LossSettings, view: View) -> bool:
    return settings.loss == "window" or "mode" in view.layers


def _marks(result: Result, view: View) -> list[Layer]:
    """The same upright lines in both panels, so that the eye carries them down to the minimum."""
    marks: list[Layer] = [
        Guide("mean", Role.TRUTH, x=result.readouts["conditional_mean"]),
        Guide("median", Role.MEDIAN, x=result.at.median),
    ]
    if _shows_mode(result.settings, view):
        marks.append(Guide("mode", Role.MODE, x=result.at.mode))
    return marks


def slice_panel(result: Result, view: View) -> Panel:
    settings, guess, top = result.settings, result.settings.guess, 1.12 * _peak(result.joint)

    def density(y: Floats) -> Floats:
        return result.joint.density(settings.x, y)

    layers: list[Layer] = []
    if "points" in view.layers:
        edges = _YS[::8]
        shares = np.diff(np.searchsorted(result.at.ys, edges)) / len(result.at.ys)
        layers.append(
            Bars("histogram", Role.SIMULATED, edges, shares / np.diff(edges), opacity=0.4)
        )
    else:
        layers.append(Band("conditional area", Role.DENSITY, (_YS, 0, density(_YS))))
    if settings.loss == "window":
        inside = guess + settings.delta * np.linspace(-1, 1, 101)
        layers.append(Band("window", Role.DENSITY, (inside, 0, density(inside)), opacity=0.5))
    layers.append(Curves("conditional", Role.DENSITY, graph(density)))
    if "penalty" in view.layers:
        scale = 0.7 * top / _MOST_LOSS[settings.loss]
        penalty = graph(lambda y: scale * result.loss.of(y, guess))
        name = tr("shape of L(y, c)")
        layers.append(
            Curves("penalty", Role.MUTED, penalty, label=name, weight=0.7, off_scale=False)
        )
    layers += [*_marks(result, view), Guide("guess", Role.HANDLE, x=guess, handle=True, along=0.86)]
    x, y = Axis(symbols("y"), LOWEST, HIGHEST), Axis(symbols("p(y | x)"), 0, top)
    return Panel("conditional", tr("The slice at x"), x, y, layers)


def expected_panel(result: Result, view: View) -> Panel:
    settings, readouts = result.settings, result.readouts
    curve = graph(lambda c: result.loss.expected(result.joint, settings.x, c))
    least = result.at.best, readouts["least_loss"] or 0.0
    now = settings.guess, readouts["expected_loss"] or 0.0
    knob = 0.12 if settings.loss == "window" else 0.86  # clear of the curve
    text = symbols("c = {c:.2f}", c=settings.guess)
    layers: list[Layer] = [
        *_marks(result, view),
        Curves("expected", Role.RISK, curve, weight=1.2, off_scale=False),
        Dots(
            "simulated",
            Role.SIMULATED,
            (TRIED, result.at.tried),
            label=tr("simulated loss"),
            size=1.05,
            off_scale=False,
        ),
        Dots("best", Role.RISK, least, size=2.8, symbol="star"),
        Guide("guess", Role.HANDLE, x=settings.guess, handle=True, text=text, along=knob),
        Dots("loss at guess", Role.HANDLE, now, size=1.5),
    ]
    x = Axis(tr("guess c"), LOWEST, HIGHEST)
    y = Axis(symbols("E[L(y, c) | x]"), 0, _MOST_LOSS[settings.loss])
    return Panel("expected", tr("Expected loss of a guess"), x, y, layers)
