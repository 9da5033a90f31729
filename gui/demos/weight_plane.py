"""The plane of a line's two weights: prior × likelihood = posterior."""

from typing import Literal

import numpy as np

from gui.spec.figure import XY, Area, Axis, Caption, Curves, Dots, Layer, Panel, Readout
from gui.spec.text import Text, symbols, tr
from gui.spec.theme import SOLID, Role
from model.core.conjugate_regression import Normal, posterior
from model.core.curves import LINE
from model.demos.bayesian_regression import Result
from model.state import View

_REACH = 3.0
_FLAT_PRIOR = 1e4  # under this τ the posterior is the likelihood, even where that is a ridge
_ANGLES = np.linspace(0, 2 * np.pi, 97)
_CIRCLE = np.c_[np.cos(_ANGLES), np.sin(_ANGLES)]
_PENALTIES = np.geomspace(1e-6, 1e6, 120)
_MARKED: dict[str, tuple[Text, Role, Literal["left", "right"]]] = {
    "ml": (symbols("ML"), Role.LIKELIHOOD, "left"),
    "map": (symbols("MAP"), Role.POSTERIOR, "right"),
    "guess": (tr("your line"), Role.HANDLE, "right"),
}


def _rings(normal: Normal, *radii: float) -> XY:
    """Contours at so many standard deviations."""
    # Along the ellipse's own axes, so that the vertices crowd where a thin one turns.
    axes, lengths, _ = np.linalg.svd(normal.root)
    rings = normal.mean + np.multiply.outer(radii, (_CIRCLE * lengths) @ axes.T)
    return rings[..., 0], rings[..., 1]


def _layers(result: Result, view: View) -> list[Layer]:
    settings, belief, estimates = result.settings, result.posterior, result.estimates
    prior = Normal(np.zeros(2), settings.tau * np.eye(2))
    layers: list[Layer] = [
        Area("posterior", Role.POSTERIOR, _rings(belief, 2), opacity=0.25),
        Area("posterior core", Role.POSTERIOR, _rings(belief, 1), opacity=0.35),
        Curves("prior", Role.PRIOR, _rings(prior, 1, 2), label=tr("prior p(w)"), off_scale=False),
    ]
    if result.sample.points:
        rings = _rings(posterior(result.data, settings.sigma, _FLAT_PRIOR), 1, 2)
        layers.append(Curves("likelihood", Role.LIKELIHOOD, rings, weight=0.7, off_scale=False))
    if "ridge" in view.layers:
        w0, w1 = result.data.weights(_PENALTIES)[0].T
        layers.append(Curves("ridge path", Role.INK, (w0, w1), weight=0.4, dash=SOLID))
        layers.append(Caption("ridge path end", Role.INK, (0, 0), symbols("λ → ∞"), side="right"))
    if "samples" in view.layers:
        w0, w1 = result.samples.T
        layers.append(Dots("samples", Role.POSTERIOR, (w0, w1), size=0.6, off_scale=False))
    if settings.dataset == "line":
        layers.append(Dots("truth", Role.TRUTH, LINE, size=1.7))
    for key, (name, role, side) in _MARKED.items():
        if (weights := estimates[key]) is not None:
            at, own = (weights[0], weights[1]), key == "guess"
            layers += [
                Dots(key, role, at, size=1.1 if own else 1.5, handle=own),
                Caption(f"{key} name", role, at, name, side=side),
            ]
    return layers


def panel(result: Result, view: View, readouts: list[Readout]) -> Panel:
    names = tr("intercept w₀"), tr("slope w₁")
    if result.settings.dataset == "file":
        names = tr("scaled intercept w₀"), tr("scaled slope w₁")
    x, y = (Axis(name, -_REACH, _REACH) for name in names)
    layers = _layers(result, view)
    title = tr("Posterior over the weights")
    if "posterior" in view.hidden:
        title = tr("Likelihood of the weights")
    return Panel("weights", title, x, y, layers, readouts, aspect=1)
