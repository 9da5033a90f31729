"""Three classifiers on one training set: side by side, or laid over each other."""

from dataclasses import dataclass, replace

import numpy as np

from gui.demos import maps
from gui.demos import neighbor_probe as probe
from gui.spec import contours
from gui.spec.controls import Show
from gui.spec.demo import Demo
from gui.spec.editing import edit_points
from gui.spec.figure import Area, Curves, Dots, Figure, Image, Layer, Panel, Readout, Regions
from gui.spec.gesture import EDITING, Tool
from gui.spec.samples import class_dots, dot_size
from gui.spec.text import Text, joined, number, tr, trn
from gui.spec.theme import CLASS_ROLES, DOTTED, Role
from model.arrays import Labels
from model.core.classification import Fit, KnnFit, LinearFit
from model.core.decision import decide
from model.core.grid import Grid
from model.core.mixture import Mixture
from model.core.neighbor_map import vote_map
from model.core.points import Points
from model.core.sample import Sample
from model.demos.classifiers import Classifiers, Result
from model.state import View

_FRESH_PER_CLASS = 100
_SHADE = 0.4


@dataclass(frozen=True)
class _Method:
    """One classifier's part of the figure. Without training points it has only a name."""

    key: str
    name: Text
    role: Role
    errors: list[Readout]
    background: tuple[Layer, ...] = ()
    lines: tuple[Layer, ...] = ()
    answers: Labels | None = None  # at the points that are judged
    probed: tuple[Layer, ...] = ()


def _judged(result: Result, view: View) -> Points:
    """The points whose mistakes are ringed: fresh ones where those are shown."""
    sample = result.sample
    if "test" in view.layers and sample.test:
        return sample.test
    if "test" in view.layers and sample.truth:
        return sample.truth.draw(_FRESH_PER_CLASS, result.settings.seed, "fresh")
    return sample.points


def _errors(key: str, fit: Fit | None, sample: Sample) -> list[Readout]:
    wanted = [("train", tr("training error"), fit.train_error if fit else None)]
    if sample.truth:
        wanted.append(("true", tr("true error"), fit.true_error if fit else None))
    if sample.test:
        wanted.append(("test", tr("test error"), fit.test_error if fit else None))
    elif not sample.truth:
        wanted.append(("loo", tr("leave-one-out error"), fit.loo_error if fit else None))
    return [maps.share(f"{key}_{kind}_error", label, value) for kind, label, value in wanted]


def _linear(fit: LinearFit | None, sample: Sample, view: View, judged: Points) -> _Method:
    method = _Method("linear", tr("Least squares"), Role.LINEAR, _errors("linear", fit, sample))
    if fit is None:
        return method
    rule = fit.rule

    def border(grid: Grid) -> contours.Line:
        return contours.borders_of_scores(rule.output_map(grid.coarser(3)), grid.coarser(3))

    def outside(grid: Grid) -> contours.Line:
        """A frame a little larger than the view, with a hole in it."""
        x0, x1, y0, y1 = grid.rect
        corners = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]])
        frame = corners + 0.05 * (corners - corners.mean(axis=0))
        hole = rule.probable_part(frame)[::-1]
        x, y = np.vstack([frame, frame[:1], [np.nan, np.nan], hole, hole[:1]]).T
        return x, y

    background: list[Layer] = [Regions("linear regions", Role.LINEAR, rule.answer_map)]
    if "shading" in view.layers:
        background = [
            Image("linear regions", Role.LINEAR, rule.share_map, coarse=2, strength=_SHADE)
        ]
    lines: list[Layer] = [Curves("linear border", Role.LINEAR, border, label=tr("linear boundary"))]
    if "overshoot" in view.layers:
        label = tr("linear output outside [0, 1]")
        lines += [
            Area("overshoot", Role.MUTED, outside, label=label, opacity=0.3),
            Curves("overshoot edge", Role.MUTED, outside, weight=0.6, dash=DOTTED, off_scale=False),
        ]
    answers = fit.at_points if judged is sample.points else rule.predict(judged.xy)
    method = replace(method, background=tuple(background), lines=tuple(lines), answers=answers)
    if view.probe:
        outputs = rule.outputs(np.array([view.probe]))[:, 0]
        return replace(method, probed=(probe.verdict("outputs", probe.OUTPUTS, outputs, ".2f"),))
    return method


def _knn(fit: KnnFit | None, k: int, sample: Sample, view: View, judged: Points) -> _Method:
    name = maps.knn_title(fit.rule.k if fit else k)
    method = _Method("knn", name, Role.KNN, _errors("knn", fit, sample))
    if fit is None:
        return method
    rule = fit.rule
    background: Layer = maps.knn_regions(rule)
    if "shading" in view.layers:
        background = Image(
            "knn regions", Role.KNN, lambda grid: vote_map(rule, grid) / rule.k, strength=_SHADE
        )
    answers = fit.at_points if judged is sample.points else rule.predict(judged.xy)
    method = replace(
        method, background=(background,), lines=(maps.knn_border(rule),), answers=answers
    )
    if view.probe:
        votes = rule.votes(np.array([view.probe]))[:, 0].astype(float)
        verdict = probe.verdict("votes", probe.VOTES, votes, ".0f")
        return replace(method, probed=(*probe.neighborhood(rule, view.probe), verdict))
    return method


def _bayes(truth: Mixture, result: Result, view: View, judged: Points) -> _Method:
    classes, readouts = result.sample.classes, result.readouts
    errors = [
        maps.share("bayes_train_error", tr("training error"), readouts["bayes_train_error"]),
        maps.share("bayes_error", tr("true error"), readouts["bayes_error"]),
    ]
    background: Layer = maps.bayes_regions(truth, classes)
    if "shading" in view.layers:
        background = Image(
            "bayes regions",
            Role.TRUTH,
            lambda g: maps.posterior_map(truth, classes, g),
            coarse=2,
            strength=_SHADE,
        )
    verdict = []
    if view.probe:
        posterior = truth.posterior(np.array([view.probe]), classes)[:, 0]
        verdict = [probe.verdict("posterior", probe.POSTERIOR, posterior, ".2f")]
    answers = decide(truth.posterior(judged.xy, classes)) if "mistakes" in view.layers else None
    lines = (maps.bayes_border(truth, classes),)
    name = tr("Bayes classifier")
    return _Method("bayes", name, Role.TRUTH, errors, (background,), lines, answers, tuple(verdict))


def _points(sample: Sample, view: View, judged: Points, answers: Labels | None) -> list[Layer]:
    layers: list[Layer] = list(class_dots(sample))
    size = dot_size(len(judged))
    for label, role in enumerate(CLASS_ROLES[: sample.classes]):
        if judged is not sample.points:
            x, y = judged.xy[judged.labels == label].T
            name = tr("test points")
            layers.append(
                Dots(
                    f"test {label}",
                    role,
                    (x, y),
                    label=name,
                    size=0.8 * size,
                    hollow=True,
                    off_scale=False,
                )
            )
        if "means" in view.layers and sample.truth:
            x, y = sample.truth.means.xy[sample.truth.means.labels == label].T
            layers += [
                Dots(f"means {label}", role, (x, y), symbol="star", size=1.8),
                Dots(
                    f"means rim {label}",
                    Role.INK,
                    (x, y),
                    symbol="star",
                    size=1.8,
                    hollow=True,
                    label=tr("hidden means"),
                ),
            ]
    if "mistakes" in view.layers and answers is not None:
        x, y = judged.xy[answers != judged.labels].T
        name = tr("misclassified")
        layers.append(
            Dots(
                "mistakes",
                Role.INK,
                (x, y),
                label=name,
                size=1.75 * size,
                hollow=True,
                off_scale=False,
            )
        )
    return [*layers, probe.cross(view.probe)] if view.probe else layers


def _side_by_side(
    result: Result, view: View, methods: list[_Method], judged: Points
) -> list[Panel]:
    panels = []
    for method in methods:
        layers = [*method.background, *method.lines]
        if "bayes" in view.layers and method.key != "bayes" and result.sample.truth:
            layers += methods[-1].lines
        layers += [*method.probed, *_points(result.sample, view, judged, method.answers)]
        panels.append(
            maps.map_panel(method.key, method.name, result.settings, layers, method.errors)
        )
    return panels


def _overlaid(result: Result, view: View, methods: list[_Method], judged: Points) -> Figure:
    shown = [method for method in methods if method.key in view.layers]
    main = next((m for key in ("knn", "bayes", "linear") for m in shown if m.key == key), None)
    layers = [
        *(main.background if main else ()),
        *(layer for method in shown for layer in (*method.lines, *method.probed)),
        *_points(result.sample, view, judged, main.answers if main else None),
    ]
    readouts = [
        replace(readout, label=joined(": ", _SHORT[method.key], readout.label), role=method.role)
        for method in shown
        for readout in method.errors
    ]
    count = len(result.sample.points)
    title = trn("{n} training point", "{n} training points", count)
    if shown:
        title = joined("  ·  ", *(method.name for method in shown))
    else:  # the column of readouts stays, so that the map holds still as methods are revealed
        readouts = [Readout("n", tr("points in the sample"), number(count, ",d"))]
    return Figure([maps.map_panel("map", title, result.settings, layers, aspect=1.35)], readouts)


_SHORT = {"linear": tr("line"), "knn": tr("k-NN"), "bayes": tr("Bayes")}


def figure(result: Result, view: View) -> Figure:
    sample, judged = result.sample, _judged(result, view)
    methods = [
        _linear(result.linear, sample, view, judged),
        _knn(result.knn, result.settings.k, sample, view, judged),
    ]
    if sample.truth:
        methods.append(_bayes(sample.truth, result, view, judged))
    note = maps.sample_note(result.settings)
    if "overlay" in view.layers:
        return replace(_overlaid(result, view, methods, judged), note=note)
    chosen = [m for m in methods if m.key in view.layers or m.key == "bayes"] or methods
    return Figure(_side_by_side(result, view, chosen, judged), note=note)


DEMO = Demo(
    "classifiers",
    tr("Three classifiers"),
    Classifiers(),
    [
        maps.K,
        *maps.DATA,
        Show("overlay", tr("One large map"), tr("Lay the boundaries over each other")),
        Show("linear", tr("Least squares"), tr("Show the linear classifier"), on=True, more=True),
        Show("knn", tr("Nearest neighbours"), tr("Show the k-NN classifier"), on=True, more=True),
        maps.BAYES,
        Show(
            "means",
            tr("Hidden means"),
            tr("Show the centres of the Gaussians behind the data"),
            when=maps.has_truth,
            more=True,
        ),
        Show(
            "shading",
            tr("Confidence"),
            tr("Shade by linear output, share of votes and posterior probability"),
            more=True,
        ),
        Show("mistakes", tr("Mistakes"), tr("Ring the misclassified points"), more=True),
        Show(
            "test",
            tr("Test points"),
            tr("Show points that the classifiers have not seen"),
            when=lambda settings: maps.has_truth(settings) or bool(settings.current().test),
            more=True,
        ),
        Show(
            "overshoot",
            tr("Outside [0, 1]"),
            tr("Shade where the linear output cannot be a probability"),
            more=True,
        ),
    ],
    figure,
    maps.EDIT_HINT,
    gesture=edit_points,
    tools=(*EDITING, Tool.PROBE),
)
