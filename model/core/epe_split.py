"""EPE(f) = E (y − f(x))², split about the regression function m(x) = E[y | x]."""

from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from numpy.polynomial.legendre import leggauss

from model.arrays import Floats
from model.core.joint import Joint

_NODES, _WEIGHTS = leggauss(32)
XS, X_WEIGHTS = (_NODES + 1) / 2, _WEIGHTS / 2  # Gauss–Legendre for the uniform p(x)
_ZS, _Z_WEIGHTS = hermegauss(3)  # exact for each Gaussian hump, since the terms are quadratic in y


class Split(NamedTuple):
    deviation: float  # E (f − m)²
    noise: float  # E (m − y)²
    cross_term: float  # 2 E (f − m)(m − y)
    epe: float  # worked out on its own, not as the sum


def _averaged(f: Floats, m: Floats, y: Floats, weights: Floats | float) -> Split:
    terms = (f - m) ** 2, (m - y) ** 2, 2 * (f - m) * (m - y), (y - f) ** 2
    return Split(*(float(np.sum(term * weights)) for term in terms))


def by_quadrature(joint: Joint, f: Floats) -> Split:
    """The four double integrals over p(x, y), for a predictor given by its values at XS."""
    noise, x = joint.noise, XS[:, None]
    e = (noise.means[:, None] + noise.sigmas[:, None] * _ZS).ravel()
    weights = np.outer(X_WEIGHTS, np.outer(noise.weights, _Z_WEIGHTS / _Z_WEIGHTS.sum()))
    return _averaged(f[:, None], joint.mean(x), joint.y_of(x, e), weights)


def by_simulation(f: Floats, m: Floats, y: Floats) -> Split:
    """The same four as plain averages over drawn pairs (x, y), given f(x) and m(x) at each."""
    return _averaged(f, m, y, 1 / len(y))
