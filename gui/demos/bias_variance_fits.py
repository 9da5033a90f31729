"""The fits to many data sets at one complexity: each, their mean, and their answers at x₀."""

import numpy as np

from gui.demos import curves
from gui.spec.figure import (
    XY,
    Axis,
    Band,
    Bars,
    Caption,
    Curves,
    Guide,
    Layer,
    Panel,
    Readout,
    Side,
    graph,
)
from gui.spec.text import Text, number, symbols, tr, trn
from gui.spec.theme import SOLID, Role
from model.core.curves import CURVES
from model.core.grid import Grid
from model.core.points import Points
from model.demos.bias_variance import SHOWN, Result
from model.state import View

_X, _Y = Axis(symbols("x"), 0, 1), Axis(symbols("y"), -1.75, 1.75)
_SIDES: tuple[Side, Side] = ("above", "below")
_FEW = 5  # fits, which can each be followed by eye
_BIN = 0.05
_EDGES = np.arange(-100, 101) * _BIN


def _panel(key: str, title: Text, layers: list[Layer], result: Result, view: View) -> Panel:
    if "probe" in view.layers:
        at, text = result.settings.x0, symbols("x₀")
        layers.append(Guide("probe", Role.HANDLE, x=at, handle=True, text=text, along=0.12))
    return Panel(key, title, _X, _Y, layers, zoom_group="fits")


def fits_panel(result: Result, view: View) -> Panel:
    settings, count = result.settings, result.tally.count

    def earlier(grid: Grid) -> XY:
        x = np.clip(np.linspace(grid.rect[0], grid.rect[1], 200), 0, 1)
        return x, result.latest_fits(x)

    x, y = settings.experiment.training(count - 1, count)
    role = curves.ROLES[settings.model]
    faint = 0.4 if role is Role.KNN else 0.7  # ink would bury the true curve
    opacity, weight = (1.0, 0.7) if count <= _FEW and "latest" not in view.layers else (faint, 0.35)
    layers: list[Layer] = [
        Curves("fits", role, earlier, opacity=opacity, weight=weight, dash=SOLID),
        curves.truth_curve(CURVES[settings.curve]),
    ]
    if "latest" in view.layers:
        newest = graph(lambda x: result.latest_fits(x)[-1])
        layers += [Curves("latest", role, newest), curves.data_dots(Points(np.c_[x[0], y[0]]))]
    title = trn("Fits to {n} data set", "Fits to {n} data sets", count)
    if count > SHOWN:
        title = tr("The last {shown} fits of {count}", shown=SHOWN, count=count)
    return _panel("fits", title, layers, result, view)


def mean_panel(result: Result, view: View) -> Panel:
    terms, truth = result.tally.terms, CURVES[result.settings.curve]
    x, mean = terms.nodes.x, terms.nodes.truth + result.now(terms.bias)
    spread = np.sqrt(np.maximum(result.now(terms.spread), 0))
    layers: list[Layer] = [
        Band("spread", Role.VARIANCE, (x, mean - spread, mean + spread), opacity=0.28),
        Band("bias", Role.BIAS, (x, mean, truth(x)), opacity=0.4),
        curves.truth_curve(truth),
        Curves("mean", Role.INK, (x, mean), label=tr("mean fit")),
    ]
    return _panel("mean", tr("Mean and spread of the fits"), layers, result, view)


def probe_panel(result: Result) -> Panel:
    settings, answers = result.settings, result.predictions
    truth, mean = float(CURVES[settings.curve](np.array(settings.x0))), float(answers.mean())
    counts = np.histogram(answers, _EDGES)[0]
    seen = np.flatnonzero(counts)
    first, past = (seen[0], seen[-1] + 1) if len(seen) else (0, 1)
    shares, across, spread = counts[first:past] / len(answers), (0, 1), answers.std()
    # Each name stands on the side that the other does not.
    toward, away = _SIDES if truth > mean else _SIDES[::-1]
    far_edge = mean - spread if truth > mean else mean + spread
    layers: list[Layer] = [
        Band("spread", Role.VARIANCE, (across, mean - spread, mean + spread), opacity=0.2),
        Bars(
            "histogram",
            curves.ROLES[settings.model],
            _EDGES[first : past + 1],
            shares,
            sideways=True,
            opacity=0.7,
        ),
        Guide("truth", Role.TRUTH, y=truth, weight=1),
        Guide("mean", Role.INK, y=mean, dash=SOLID, weight=1),
        Curves("bias", Role.BIAS, (0.37, (truth, mean)), weight=2, dash=SOLID),
        Caption("bias name", Role.BIAS, (0.37, truth), tr("bias"), side=toward),
        Caption("spread name", Role.VARIANCE, (0.37, far_edge), tr("spread"), side=away),
    ]
    readouts = [
        Readout(key, label, number(result.readouts[key], ".2f"), role)
        for key, label, role in (
            ("bias_at_x0", tr("bias at x₀"), Role.BIAS),
            ("spread_at_x0", tr("spread at x₀"), Role.VARIANCE),
        )
    ]
    share = Axis(tr("share of the fits"), 0, 0.4, percent=True)
    y = Axis(symbols("f(x₀)"), _Y.low, _Y.high)
    return Panel("probe", tr("The fits at x₀"), share, y, layers, readouts, width=0.55)
