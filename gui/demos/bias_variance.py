"""The three terms of the expected loss against complexity, beside the fits that they measure."""

from dataclasses import replace

import numpy as np

from gui.demos import bias_variance_fits as fits
from gui.demos import curves
from gui.spec import controls
from gui.spec.controls import Choice, Play, Show, Slider
from gui.spec.demo import Demo
from gui.spec.figure import Axis, Band, Curves, Dots, Figure, Guide, Layer, Panel, Readout
from gui.spec.gesture import Gesture
from gui.spec.text import Text, number, symbols, tr
from gui.spec.theme import SOLID, Role
from model.core.decomposition_reading import reading
from model.core.regression import standard_error
from model.demos.bias_variance import COMPLEXITY, BiasVariance, BiasVarianceSettings, Result
from model.state import State, View

_TERMS = {
    "bias2": (tr("bias²"), Role.BIAS),
    "variance": (tr("variance"), Role.VARIANCE),
    "noise": (tr("noise"), Role.NOISE),
    "total": (tr("their sum"), Role.RISK),
    "test_error": (tr("test error"), Role.TEST),
}
_BEST = {"gaussian": tr("best ln λ"), "polynomial": tr("best degree"), "knn": tr("best k")}
_ONE_BY_ONE = 100


def _complexity_axis(settings: BiasVarianceSettings) -> tuple[Axis, Text]:
    low, high = settings.experiment.complexities[[0, -1]].tolist()
    if settings.model == "gaussian":
        text = symbols("ln λ = {value:.2f}", value=settings.log_lambda)
        return Axis(tr("ln λ: flexible ↔ rigid"), low - 0.3, high + 0.3), text
    if settings.model == "polynomial":
        text = tr("degree {degree}", degree=settings.degree)
        return Axis(tr("degree: rigid ↔ flexible"), low - 0.4, high + 0.4, whole=True), text
    axis = Axis(tr("k: flexible ↔ rigid"), 0.9 * low, 1.1 * high, log=True, whole=True)
    return axis, symbols("k = {k}", k=settings.k)


def _layers(result: Result, view: View, knob: Text) -> list[Layer]:
    settings, tally, grid = result.settings, result.tally, result.settings.experiment.complexities
    terms = tally.terms
    total = terms.bias2 + terms.variance + tally.noise
    layers: list[Layer] = [Guide("noise", Role.NOISE, y=tally.noise, label=tr("noise"), weight=1)]
    if (error := standard_error(tally.totals)) is not None:
        layers.append(Band("total_se", Role.RISK, (grid, total - error, total + error)))
    for key, values in (("bias2", terms.bias2), ("variance", terms.variance), ("total", total)):
        label, role = _TERMS[key]
        layers.append(Curves(key, role, (grid, values), label=label, weight=1.15))
    if "exact" in view.layers and result.exact:
        bias2, variance = result.exact.bias2, result.exact.variance
        lines = grid, np.stack([bias2, variance, bias2 + variance + settings.noise**2])
        label = tr("exact values")
        layers.append(Curves("exact", Role.INK, lines, label=label, weight=0.35, dash=SOLID))
    # About twenty dots, as far apart as the axis draws them.
    some = np.arange(0, len(grid), max(1, len(grid) // 20))
    if settings.model == "knn":
        some = np.unique(np.geomspace(1, len(grid), 20).round().astype(int)) - 1
    error = None if tally.test_error_se is None else tally.test_error_se[some]
    tested = (grid[some], tally.test_error[some])
    layers.append(
        Dots(
            "test_error",
            Role.TEST,
            tested,
            label=tr("test error"),
            error=error,
            off_scale=False,
        )
    )
    best = result.readouts[f"best_{COMPLEXITY[settings.model]}"] or 0
    lowest = (best, float(reading(grid, best) @ total))
    at = min(settings.complexity, grid[-1])
    return [
        *layers,
        Dots("best", Role.RISK, lowest, size=2, hollow=True),
        Guide("complexity", Role.HANDLE, x=at, handle=True, text=knob),
    ]


def _numbers(result: Result) -> list[Readout]:
    values, family = result.readouts, result.settings.model
    readouts = []
    for key, (name, role) in _TERMS.items():
        error = values.get(f"{key}_se")
        label = name if error is None else curves.with_error(name, _digits(error))
        readouts.append(Readout(key, label, _digits(values[key]), role))
    key = f"best_{COMPLEXITY[family]}"
    best = number(values[key], ".2f" if family == "gaussian" else "d")
    return [*readouts, Readout(key, _BEST[family], best, Role.RISK)]


def _digits(value: float | None) -> Text:
    return number(value, ".4f" if (value or 0) < 100 else ".1e")


def _ceiling(noise: float) -> float:
    """The top of the axis moves only when the noise would leave no room above itself."""
    return 0.4 if noise <= 0.4 else 1.0 if noise <= 0.65 else 2.4


def _note(result: Result) -> Text | None:
    settings = result.settings
    if settings.model == "knn" and settings.k > settings.points:
        return tr("k is above the number of points, so all of them are averaged.")
    if settings.model == "polynomial" and settings.degree >= settings.points:
        return tr("With fewer points than weights, each fit is the lowest degree through them.")
    if result.tally.count == 1:
        return tr("One data set shows no variance: its whole miss counts as bias.")
    if (result.readouts["variance"] or 0) > _ceiling(settings.noise):
        return tr("The variance is off the scale: between the points, some fits swing wildly.")
    return None


def figure(result: Result, view: View) -> Figure:
    x, knob = _complexity_axis(result.settings)
    top = _ceiling(result.settings.noise)
    y = Axis(tr("mean squared error"), -0.02 * top, top)
    title, layers = tr("Error against complexity"), _layers(result, view, knob)
    key = f"terms {result.settings.model}"  # a zoom along ln λ means nothing along k
    numbers = _numbers(result)
    terms = Panel("terms", title, x, y, layers, numbers[2:], width=1.3, zoom_group=key)
    mean = replace(fits.mean_panel(result, view), readouts=numbers[:2])
    probe = [fits.probe_panel(result)] if "probe" in view.layers else []
    return Figure([[fits.fits_panel(result, view), mean], *probe, terms], note=_note(result))


def gesture(state: State[BiasVarianceSettings], hand: Gesture) -> State[BiasVarianceSettings]:
    settings = state.settings
    if hand.panel == "terms":
        at = min(hand.x, settings.experiment.complexities[-1])
        return state.changed(**{COMPLEXITY[settings.model]: round(at, 2)})
    if hand.secondary or hand.shift:
        return state.with_view(state.view.toggled("probe", False))
    if hand.panel == "probe":
        return state
    return state.with_view(state.view.toggled("probe", True)).changed(x0=hand.x)


def throws(state: State[BiasVarianceSettings]) -> list[State[BiasVarianceSettings]]:
    """The first hundred one at a time, each with its points; then all the rest."""
    watching = state.with_view(state.view.toggled("latest", True))
    frames = [watching.changed(datasets=count) for count in range(1, _ONE_BY_ONE + 1)]
    return [*frames, state.changed(datasets=max(state.settings.datasets, _ONE_BY_ONE))]


DEMO = Demo(
    "bias-variance",
    tr("Bias and variance"),
    BiasVariance(),
    [
        curves.model_choice(*COMPLEXITY),
        *curves.complexity_sliders(lambda settings, kind: settings.model == kind),
        Slider(
            "datasets",
            tr("Data sets"),
            tr("How many data sets are drawn, each with its own fit"),
            log=True,
        ),
        Play(
            "throw",
            tr("Throw data sets"),
            tr("Start again and add the data sets one at a time"),
            throws,
        ),
        controls.new_sample(),
        Show("probe", tr("Probe at x₀"), tr("Look closely at one x")),
        curves.PROBE_PLACE,
        Show("latest", tr("Last data set"), tr("Show its points and its fit"), more=True),
        Show(
            "exact",
            tr("Exact values"),
            tr("Draw the limit of endless data sets, found by formula"),
            when=lambda settings: settings.spacing == "even",
            more=True,
        ),
        Choice(
            "curve",
            tr("True curve"),
            tr("The function E[y | x] behind the data"),
            curves.CURVES,
            more=True,
        ),
        *curves.sampling(lambda _settings: True),
    ],
    figure,
    tr("Drag on the error curves to set the complexity · click on the fits to probe them"),
    gesture=gesture,
    variant=lambda settings: settings.model,
)
