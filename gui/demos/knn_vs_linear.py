"""The error of 1-NN and of least squares at the origin, against the dimension."""

import numpy as np

from gui.demos import dimension
from gui.demos.dimension import Cursor
from gui.demos.dimension_numbers import measured
from gui.spec.controls import Choice, Show, Slider
from gui.spec.demo import Demo
from gui.spec.figure import Axis, Band, Curves, Dots, Figure, Guide, Layer, Panel, Readout, graph
from gui.spec.text import Text, symbols, tr
from gui.spec.theme import Role
from model.core.dimension import DIMENSIONS
from model.core.trials import Estimate
from model.demos.knn_vs_linear import (
    MOST,
    KnnVsLinear,
    KnnVsLinearSettings,
    Result,
    Terms,
    truth,
    truth_at_origin,
)
from model.state import View

_SHOWN = 100  # training sets in the picture
_P = DIMENSIONS[:MOST]
_MSE, _BIAS, _VARIANCE = symbols("MSE"), tr("bias²"), tr("variance")
_WORST = {"bump": 1.0, "linear": 0.3, "cubic": 1.1}  # the MSE of 1-NN at p = 50, with no noise
_RANGES = {"bump": (0, 1), "linear": (-1, 1), "cubic": (0, 4)}


def _room(settings: KnnVsLinearSettings) -> float:
    """The noise that the axes leave room for. It moves in few steps, so that they hold still."""
    return next(most for most in (0.1, 0.3, 1, 2) if settings.noise <= most)


def _estimated(key: str, role: Role, found: Estimate, label: Text | None) -> list[Layer]:
    """A curve in a band of one standard error, as far as it exists."""
    known = np.isfinite(found.value)
    p, value, error = _P[known], found.value[known], found.error[known]
    # The sum is wide and pale, so that the term that makes it up is seen on it.
    weight, opacity = (3.4, 0.4) if role is Role.RISK else (1.0, 1.0)
    return [
        Band(f"{key} error", role, (p, value - error, value + error)),
        Curves(key, role, (p, value), label=label, weight=weight, opacity=opacity),
    ]


def _picture(result: Result) -> Panel:
    target, row, sweep = result.settings.target, result.settings.dimension - 1, result.sweep
    wanted, radial = truth_at_origin(target), target == "bump"
    places = result.trials["distance" if radial else "first"][row, :_SHOWN]
    answers = result.neighbor_answers[:_SHOWN]
    layers: list[Layer] = [
        Curves("truth", Role.TRUTH, graph(lambda x: truth(target, x, x**2)), off_scale=False),
    ]
    for key, role, terms, name in (
        ("knn mean", Role.KNN, sweep.knn, tr("mean answer of 1-NN")),
        ("linear mean", Role.LINEAR, sweep.linear, tr("mean answer of least squares")),
    ):
        if np.isfinite(terms.answer[row]):
            layers.append(Guide(key, role, y=terms.answer[row], label=name))
    layers += [
        Dots("neighbours", Role.SIMULATED, (places, answers), size=0.75),
        Dots("target", Role.TRUTH, (0, wanted), size=1.9, label=symbols("f(0)")),
    ]
    (low, high), room = _RANGES[target], 2 * _room(result.settings)
    x = Axis(symbols("x₁"), -1.05, 1.05)
    if radial:
        # The neighbours leave the bump far behind: the axis widens once, when they near its end.
        x = Axis(tr("distance from the origin"), -0.12, 2 if row < 20 else 4)
    readouts = [_ratio_readout(result)]
    y = Axis(symbols("y"), low - room, high + room)
    return Panel("neighbours", tr("Nearest neighbours of 0"), x, y, layers, readouts, width=0.8)


def _ratio_readout(result: Result) -> Readout:
    return measured(result.readouts, "epe_ratio", tr("ratio of EPE"), ".3g", Role.INK)


def _ratio(result: Result, cursor: Cursor) -> Panel:
    layers = [
        Guide("equal", Role.MUTED, y=1, text=tr("equal errors"), along=0.2, weight=0.4),
        *_estimated("ratio", Role.INK, result.sweep.epe_ratio, None),
    ]
    y, title = Axis(tr("ratio of EPE"), -0.07, 2.7), tr("1-NN ÷ least squares")
    return cursor.panel("ratio", title, y, layers, [_ratio_readout(result)], width=0.8)


def _errors(result: Result, cursor: Cursor, method: str, terms: Terms, extra: list[Layer]) -> Panel:
    settings, knn = result.settings, method == "knn"
    layers: list[Layer] = []
    readouts = []
    for name, role, found, label in (
        ("mse", Role.RISK, terms.mse, _MSE),
        ("bias2", Role.BIAS, terms.bias2, _BIAS),
        ("variance", Role.VARIANCE, terms.variance, _VARIANCE),
    ):
        layers += _estimated(f"{method} {name}", role, found, label)
        readouts.append(measured(result.readouts, f"{method}_{name}", label, role=role))
    here = cursor.p, terms.mse.value[cursor.p - 1]
    layers.append(Dots(f"{method} mse here", Role.RISK, here, size=1.5))
    top = 1.12 * (_WORST[settings.target] + _room(settings) ** 2)
    y = Axis(tr("squared error at the origin"), -0.03 * top, top)
    title = symbols("1-NN") if knn else tr("Least squares")
    return cursor.panel(method, title, y, layers + extra, readouts, knob=0.6, shares_y=not knn)


def _anywhere(result: Result, cursor: Cursor) -> list[Layer]:
    """At the origin the slopes do no harm. Elsewhere each of the p + 1 weights adds about σ²/N."""
    settings, found = result.settings, result.sweep.anywhere
    label = tr("least squares at a random x")
    layers: list[Layer] = [cursor.simulated("anywhere", lambda p: found[p - 1], Role.LINEAR, label)]
    if settings.target == "linear":
        spare = np.where(np.isfinite(found.value), settings.points - _P - 1, np.nan)
        growth = settings.noise**2 * (_P + 1) / spare
        layers.insert(0, cursor.formula("growth", growth, label=symbols("σ²(p + 1)/(N − p − 1)")))
    return layers


def _note(result: Result) -> Text | None:
    if result.readouts["linear_mse"] is None:
        return tr("Least squares is shown only while p < N − 2: beyond, its error has no bound.")
    if result.readouts["epe_ratio"] is None:
        return tr("With a linear truth and no noise least squares is exact, so there is no ratio.")
    return None


def figure(result: Result, view: View) -> Figure:
    cursor, sweep = Cursor(result.settings.dimension, MOST), result.sweep
    extra = _anywhere(result, cursor) if "anywhere" in view.layers else []
    panels = [
        _errors(result, cursor, "knn", sweep.knn, []),
        _errors(result, cursor, "linear", sweep.linear, extra),
        _ratio(result, cursor) if "ratio" in view.layers else _picture(result),
    ]
    return Figure(panels, note=_note(result))


DEMO = Demo(
    "knn-vs-linear",
    tr("1-NN against a line"),
    KnnVsLinear(),
    [
        dimension.dimension_slider(),
        Choice(
            "target",
            tr("True f(x)"),
            tr("The function whose value at the origin is to be predicted"),
            {
                "bump": symbols("exp(−8‖x‖²)"),
                "linear": symbols("x₁"),
                "cubic": symbols("(x₁ + 1)³/2"),
            },
        ),
        dimension.points_slider(tr("How many points each training set has")),
        Slider(
            "noise", tr("Noise in y, σ"), tr("The standard deviation of the noise added to f(x)")
        ),
        *dimension.REPEATING,
        Show(
            "ratio",
            tr("Ratio of errors"),
            tr("Plot the expected prediction error of 1-NN over that of least squares"),
            more=True,
        ),
        Show(
            "anywhere",
            tr("Away from the origin"),
            tr("Also test least squares at a random point of the cube"),
            more=True,
        ),
    ],
    figure,
    dimension.HINT,
    gesture=dimension.drag_dimension,
    variant=lambda settings: settings.target,
)
