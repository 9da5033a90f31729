"""k-NN's two approximations at one x₀: a window for the point, a mean for the expectation."""

import numpy as np

from gui.demos.curves import ROLES, SHORT_NAMES, amount
from gui.spec.figure import Band, Curves, Dots, Guide, Layer, Readout
from gui.spec.samples import dot_size
from gui.spec.text import symbols, tr
from gui.spec.theme import Role
from model.demos.regression import Result

KNOB_HEIGHT = 0.06


def window(result: Result) -> list[Layer]:
    """Behind the curves: the interval that holds the k neighbours."""
    if result.neighbors is None:
        return []
    at, chosen = result.settings.probe, result.sample.points.xy[result.neighbors]
    x = at + np.array([-1, 1]) * abs(chosen[-1, 0] - at)
    level = np.full(2, chosen[:, 1].mean())
    return [
        Band("window", Role.MUTED, lambda grid: (x, *grid.rect[2:]), opacity=0.16),
        Curves("window mean", Role.HANDLE, (x, level), weight=0.45, opacity=0.8, off_scale=False),
    ]


def marks(result: Result) -> list[Layer]:
    at, readouts, points = result.settings.probe, result.readouts, result.sample.points
    layers: list[Layer] = [
        Guide(
            "probe",
            Role.HANDLE,
            x=at,
            handle=True,
            text=symbols("x₀"),
            along=KNOB_HEIGHT,
            weight=0.45,
        )
    ]
    if result.neighbors is not None:
        x, y = points.xy[result.neighbors].T
        size = 1.7 * dot_size(len(points))
        layers.append(
            Dots("neighbors", Role.HANDLE, (x, y), size=size, hollow=True, off_scale=False)
        )
    if (truth := readouts["truth_at_x0"]) is not None:
        layers.append(Dots("truth_at_x0", Role.TRUTH, (at, truth), size=1.7))
    return layers


def numbers(result: Result) -> list[Readout]:
    """From the truth to the prediction, one approximation at a time."""
    settings = result.settings
    wanted = []
    if settings.truth:
        wanted.append(("truth_at_x0", tr("E[y | x] at x₀"), Role.TRUTH))
    for prefix, kind in sorted(settings.kinds.items(), key=lambda item: item[1] != "knn"):
        if kind == "knn" and settings.truth:
            wanted.append(("truth_in_window", tr("mean E[y | x] of the neighbours"), Role.TRUTH))
        label = tr("{model} at x₀", model=SHORT_NAMES[kind])
        label = tr("mean y of the neighbours") if kind == "knn" else label
        wanted.append((f"{prefix}prediction", label, ROLES[kind]))
    return [
        Readout(key, label, amount(result.readouts[key], 2), role) for key, label, role in wanted
    ]
