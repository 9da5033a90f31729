"""Three classifiers on one training set: side by side, or laid over each other."""

from dataclasses import replace

from gui.demos import maps
from gui.demos import neighbor_probe as probe
from gui.demos.classifier_methods import Method, methods_of
from gui.spec.controls import Show
from gui.spec.demo import Demo
from gui.spec.editing import edit_points
from gui.spec.figure import Dots, Figure, Layer, Panel, Readout
from gui.spec.gesture import EDITING, Tool
from gui.spec.samples import class_dots, dot_size
from gui.spec.text import joined, number, tr, trn
from gui.spec.theme import CLASS_ROLES, Role
from model.arrays import Labels
from model.core.points import Points
from model.core.sample import Sample
from model.demos.classifiers import Classifiers, Result
from model.state import View

_FRESH_PER_CLASS = 100


def _judged(result: Result, view: View) -> Points:
    """The points whose mistakes are ringed: fresh ones where those are shown."""
    sample = result.sample
    if "test" in view.layers and sample.test:
        return sample.test
    if "test" in view.layers and sample.truth:
        return sample.truth.draw(_FRESH_PER_CLASS, result.settings.seed, "fresh")
    return sample.points


def _points(sample: Sample, view: View, judged: Points, answers: Labels | None) -> list[Layer]:
    opacity = 1.0 if judged is sample.points else 0.4  # the test points are then the subject
    layers: list[Layer] = [replace(dots, opacity=opacity) for dots in class_dots(sample)]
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


def _side_by_side(result: Result, view: View, methods: list[Method], judged: Points) -> list[Panel]:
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


def _overlaid(result: Result, view: View, methods: list[Method], judged: Points) -> Figure:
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
    judged = _judged(result, view)
    methods = methods_of(result, view, judged)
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
