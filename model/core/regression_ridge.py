"""Ridge regression on fixed basis functions, for many data sets and many λ at once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from model.arrays import Floats

_ROWS = 4096  # of a design matrix that are held at a time


class Basis(Protocol):
    @property
    def size(self) -> int: ...

    def __call__(self, x: Floats) -> Floats:
        """(..., Q) -> (..., size, Q)."""


@dataclass(frozen=True)
class Gaussians:
    """A constant, then exp(−(x − μⱼ)² / 2s²) with the μⱼ evenly on [0, 1], s apart."""

    count: int = 24

    @property
    def size(self) -> int:
        return self.count + 1

    def __call__(self, x: Floats) -> Floats:
        values = x[..., None, :] * (self.count - 1) - np.arange(-1.0, self.count)[:, None]
        values *= values
        values *= -0.5
        # Tails are cut off far below rounding, before they turn into slow subnormal numbers.
        np.exp(np.maximum(values, -100, out=values), out=values)
        values[..., 0, :] = 1
        return values


class RidgeFits:
    """w = argmin ‖y − Φw‖² + λ‖w‖², with every weight penalised.

    `y` is (D, N), a row for each data set; `x` is (D, N), or (1, N) if they share it. The data is
    kept only as `r`, `z` and `rest`, with ‖y − Φw‖² = ‖z − Rw‖² + rest.
    """

    def __init__(self, basis: Basis, x: Floats, y: Floats) -> None:
        self.basis, size = basis, basis.size
        targets = y.reshape(len(x), len(y) // len(x), y.shape[1])
        triangle = np.zeros((len(x), size, size + targets.shape[1]))
        for start in range(0, x.shape[1], _ROWS):
            rows = slice(start, start + _ROWS)
            block = np.concatenate([basis(x[:, rows]), targets[..., rows]], axis=1).mT
            triangle = np.asarray(np.linalg.qr(np.concatenate([triangle, block], axis=1), "r"))
        self.r: Floats = triangle[:, :size, :size]
        self.z: Floats = triangle[:, :size, size:].mT.reshape(len(y), size)
        self.rest: Floats = (triangle[:, size:, size:] ** 2).sum(axis=1).ravel()

    @cached_property
    def spectrum(self) -> tuple[Floats, Floats, Floats]:
        """With R = U S Vᵀ: Uᵀz, the diagonal of S, and Vᵀ. One decomposition serves every λ."""
        left, singular, right = np.linalg.svd(self.r)
        return (self.z[:, None, :] @ left)[:, 0], singular, right

    def weights(self, penalties: Floats) -> Floats:
        """(D, C, size) for C values of λ. λ = 0 is least squares, and needs full rank."""
        along, singular, right = self.spectrum
        gains = singular[:, None, :] / (singular[:, None, :] ** 2 + penalties[:, None])
        return np.asarray((gains * along[:, None, :]) @ right)

    def predict(self, complexities: Floats, at: Floats) -> Floats:
        """(D, C, Q) for C values of ln λ."""
        weights = self.weights(np.exp(complexities))
        parts = np.array_split(at, 1 + at.shape[1] // _ROWS, axis=1)
        values = [weights @ self.basis(part) for part in parts]
        return values[0] if len(values) == 1 else np.concatenate(values, axis=-1)
