"""One or two fitted models against the true regression function."""

from collections.abc import Callable

import numpy as np

from gui.demos import curves
from gui.demos import regression_probe as probe
from gui.spec import controls
from gui.spec.controls import Choice, Show
from gui.spec.demo import Demo
from gui.spec.editing import edit_points, point_under
from gui.spec.figure import XY, Curves, Dots, Figure, Layer, Panel, Readout, graph
from gui.spec.gesture import EDITING, Gesture, Tool
from gui.spec.samples import dot_size
from gui.spec.text import Text, joined, number, symbols, tr, trn
from gui.spec.theme import Role
from model.core.grid import Grid
from model.core.regression import BASES, Regressor
from model.core.regression_neighbors import NeighborFits
from model.core.regression_polynomials import PolynomialFits
from model.core.regression_ridge import RidgeFits
from model.demos.regression import Regression, RegressionSettings, Result
from model.state import State, View

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_FRESH_SHOWN = 200


def _outline(fit: Regressor) -> Callable[[Grid], XY]:
    """The fit's graph. That of k-NN has upright steps, unless they are finer than the pixels."""

    def trace(grid: Grid) -> XY:
        if isinstance(fit.fits, NeighborFits):
            (left, right), jumps = grid.rect[:2], fit.fits.jumps(int(fit.complexity))
            edges = np.unique(np.r_[left, jumps.clip(left, right), right])
            if len(edges) < grid.width / 2:
                return edges.repeat(2)[1:-1], fit((edges[:-1] + edges[1:]) / 2).repeat(2)
        return graph(fit)(grid)

    return trace


def _bases(fit: Regressor) -> Callable[[Grid], XY]:
    """Each Gaussian times its weight, standing on the constant term."""
    assert isinstance(fit.fits, RidgeFits)
    weights = fit.fits.weights(np.exp([fit.complexity]))[0, 0]

    def trace(grid: Grid) -> XY:
        x = grid.coarser(4).xs
        bumps = BASES(fit.units.u(x))[1:]
        terms = np.where(bumps > 1e-3, weights[0] + weights[1:, None] * bumps, np.nan)
        return x, fit.units.y(terms)

    return trace


def _layers(result: Result, view: View) -> list[Layer]:
    settings, points, probing = result.settings, result.sample.points, "probe" in view.layers
    layers = probe.window(result) if probing else []
    if "bases" in view.layers and (ridge := result.fits.get("gaussian")):
        layers.append(
            Curves("bases", Role.RIDGE, _bases(ridge), off_scale=False, weight=0.35, opacity=0.8)
        )
    if "test" in view.layers and result.test:
        x, y = result.test.xy[: None if result.sample.test else _FRESH_SHOWN].T
        size, label = 0.7 * dot_size(len(x)), tr("test points")
        layers.append(Dots("test", Role.TEST, (x, y), label=label, size=size, hollow=True))
    if "residuals" in view.layers and (main := result.fits.get(settings.model)):
        layers.append(curves.residuals(points, main.fitted, curves.ROLES[settings.model]))
    layers.append(curves.data_dots(points))
    if settings.truth:
        layers.append(curves.truth_curve(settings.truth))
    for prefix, kind in settings.kinds.items():
        if fit := result.fits.get(kind):
            name = curves.model_name(kind, fit.complexity)
            key = "compare" if prefix else "fit"
            layers.append(Curves(key, curves.ROLES[kind], _outline(fit), label=name, weight=1.15))
    return layers + (probe.marks(result) if probing else [])


def _errors(result: Result, view: View) -> list[Readout]:
    settings, values = result.settings, result.readouts
    two = len(settings.kinds) == 2
    measures = {"train_mse": tr("training error")}
    if result.test and (result.sample.test or "test" in view.layers or not two):
        measures["test_mse"] = tr("test error")
    if settings.truth:
        measures["epe"] = symbols("EPE")
    readouts = []
    for prefix, kind in settings.kinds.items():
        for name, words in measures.items():
            label = joined(": ", curves.SHORT_NAMES[kind], words) if two else words
            if name == "test_mse" and (error := values[f"{prefix}test_mse_se"]) is not None:
                label = curves.with_error(label, curves.amount(error))
            value = curves.amount(values[prefix + name])
            readouts.append(Readout(prefix + name, label, value, curves.ROLES[kind]))
    if settings.truth:
        label = tr("noise: the least EPE")
        readouts.append(Readout("noise", label, curves.amount(values["noise"]), Role.NOISE))
    return readouts


def _weights(result: Result) -> list[Readout]:
    readouts = []
    for prefix, kind in result.settings.kinds.items():
        power = 0
        while (key := f"{prefix}w{power}") in result.readouts:
            label = symbols(f"w{power}".translate(_LOWERED))
            weight = result.readouts[key]
            small = weight and abs(weight) < 0.1  # two decimals would leave it one digit
            value = number(weight, "#.3g") if small else curves.amount(weight, 2)
            readouts.append(Readout(key, label, value, curves.ROLES[kind]))
            power += 1
    return readouts


def _note(result: Result) -> Text | None:
    settings, count = result.settings, len(result.sample.points)
    if not count:
        return curves.no_file_yet(settings) or tr("There are no points yet. Click to add some.")
    if "knn" in result.fits and settings.k > count:
        return tr("k is above the number of points, so all of them are averaged.")
    for fit in result.fits.values():
        if isinstance(fit.fits, PolynomialFits) and fit.fits.highest < fit.complexity:
            return tr(
                "There are fewer distinct x than weights. Of all the best fits, "
                "this one has the lowest degree, {degree}.",
                degree=fit.fits.highest,
            )
    return None


def figure(result: Result, view: View) -> Figure:
    below = probe.numbers(result) if "probe" in view.layers else []
    if "weights" in view.layers:
        below = _weights(result) or below
    title = trn("{n} training point", "{n} training points", len(result.sample.points))
    panel = Panel("data", title, *curves.axes(result.sample), _layers(result, view), below)
    return Figure([panel], _errors(result, view), _note(result))


def _holds_probe(state: State[RegressionSettings], hand: Gesture) -> bool:
    """By its knob, or by its line where no point is; a mere click there still adds a point."""
    settings, shown = state.settings, "probe" in state.view.layers - state.view.hidden
    if not (shown and hand.tool is Tool.ADD and hand.grabs(x=settings.probe)):
        return False
    if point_under(settings.current().points, hand) is not None:
        return False
    _, _, low, high = hand.frame.rect
    knob = hand.grabs(y=low + probe.KNOB_HEIGHT * (high - low))
    return knob or hand.dragged or not hand.finished


def gesture(state: State[RegressionSettings], hand: Gesture) -> State[RegressionSettings]:
    if hand.tool is Tool.PROBE:
        away = hand.secondary or hand.shift
        state = state.with_view(state.view.toggled("probe", not away))
        if away:
            return state
    elif not _holds_probe(state, hand):
        return edit_points(state, hand)
    elif not hand.dragged:
        return state
    return state.changed(x0=float(state.settings.units.u(np.array(hand.x))))


def _uses(settings: RegressionSettings, *kinds: str) -> bool:
    return any(kind in kinds for kind in settings.kinds.values())


DEMO = Demo(
    "regression",
    tr("Regression function"),
    Regression(),
    [
        curves.model_choice(*curves.MODELS),
        Choice(
            "compare",
            tr("Compare with"),
            tr("A second model, fitted to the same points"),
            {"none": tr("No second model"), **curves.MODELS},
        ),
        *curves.complexity_sliders(_uses),
        curves.DATASET,
        controls.new_sample(curves.generated),
        Show("residuals", tr("Residuals"), tr("Join each point to the first model"), more=True),
        Show(
            "weights",
            tr("Weights"),
            tr("Show the coefficients of the powers of x, in the units of the data"),
            when=lambda settings: _uses(settings, "linear", "polynomial"),
            more=True,
        ),
        Show(
            "bases",
            tr("Basis functions"),
            tr("Show each Gaussian times its weight"),
            when=lambda settings: _uses(settings, "gaussian"),
            more=True,
        ),
        Show(
            "test",
            tr("Test points"),
            tr("Show points that the models have not seen"),
            when=lambda settings: curves.generated(settings) or bool(settings.current().test),
            more=True,
        ),
        Show("probe", tr("Probe at x₀"), tr("Look closely at one x"), on=True, more=True),
        curves.PROBE_PLACE,
        *curves.sampling(curves.generated),
    ],
    figure,
    joined(" · ", tr("Drag x₀ by its knob"), curves.EDIT_HINT),
    gesture=gesture,
    tools=(*EDITING, Tool.PROBE),
    variant=lambda settings: settings.model,
)
