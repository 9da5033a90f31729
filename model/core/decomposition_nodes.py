"""Where fits are compared with the truth h, so that ∫ (f − h)² dx over [0, 1] is a short sum."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import roots_legendre

from model.arrays import Floats
from model.core.curves import CURVES, Curve
from model.runs import cached

_NODES = 160


@dataclass(frozen=True, eq=False)
class Nodes:
    """∫ (f − h)² dx = Σ weights · (f(x) − truth)² + rest."""

    x: Floats
    weights: Floats
    truth: Floats
    rest: float = 0.0


@cache
def _gauss(panels: int, count: int) -> tuple[Floats, Floats]:
    """Gauss's nodes on equal panels of [0, 1], a row each, and weights that average a row."""
    nodes, weights = roots_legendre(count)
    return (np.arange(panels)[:, None] + (nodes + 1) / 2) / panels, weights / 2


@cached
def gauss_nodes(curve: Curve) -> Nodes:
    """They crowd at the ends, where polynomials swing, and on both sides of ½, where h may step."""
    x, weights = _gauss(2, _NODES // 2)
    return Nodes(x.ravel(), np.tile(weights / 2, 2), CURVES[curve](x.ravel()))


@cached
def step_nodes(curve: Curve, panels: int) -> Nodes:
    """Exact for fits that are constant on each of an even number of equal panels.

    In a cell of constant f, the mean of (f − h)² is (f − mean h)² plus the variance of h.
    """
    cells = panels * max(_NODES // panels, 1)
    x, weights = _gauss(cells, 6)
    values = CURVES[curve](x)
    means = values @ weights
    rest = np.mean((values - means[:, None]) ** 2 @ weights)
    return Nodes((np.arange(cells) + 0.5) / cells, np.full(cells, 1 / cells), means, float(rest))
