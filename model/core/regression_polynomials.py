"""Least squares by polynomials that are orthogonal on the data's own x.

Powers of x lose every digit when x is in years or the degree is 15. Here
bⱼ₊₁ qⱼ₊₁(t) = (t − aⱼ) qⱼ(t) − bⱼ qⱼ₋₁(t), with t the input scaled to [−1, 1], and the fit of
degree d is Σⱼ≤d cⱼ qⱼ: a higher degree only adds terms.
"""

from collections.abc import Callable, Iterator

import numpy as np

from model.arrays import Floats

MAX_DEGREE = 15
_LARGEST = 1e150  # predictions are held to this, so that their squares stay finite
_EXHAUSTED = 1e-13  # a new polynomial this small on the data is only rounding


class PolynomialFits:
    """All degrees to `MAX_DEGREE`. `y` is (D, N); `x` is (D, N), or (1, N) if it is shared.

    The x of a data set are distinct; `counts` tells how many observations each y is the mean of.
    Where N points cannot fix the weights, the lowest degree through them is taken.
    """

    def __init__(self, x: Floats, y: Floats, counts: Floats | None = None) -> None:
        low, high = x.min(), x.max()
        self._centre, self._radius = (low + high) / 2, (high - low) / 2 or 1.0
        t = (x - self._centre) / self._radius
        self._root = np.ones(x.shape[1]) if counts is None else np.sqrt(counts)
        self._first = 1 / np.linalg.norm(self._root)
        self.highest = min(MAX_DEGREE, x.shape[1] - 1)
        self._a, self._b = np.zeros((2, self.highest + 1, len(x), 1))
        self._inverse = np.zeros_like(self._b)  # 1 / b, or 0 once the data has no more to tell
        self._q = q = np.zeros((len(x), self.highest + 1, x.shape[1]))
        q[:, 0] = self._root * self._first
        for j in range(self.highest):
            new, known = t * q[:, j], q[:, : j + 1]
            for _ in range(2):  # a second pass removes what rounding left of the first
                overlap = new[:, None, :] @ known.mT
                new -= (overlap @ known)[:, 0]
                self._a[j] += overlap[..., j]
            self._b[j + 1] = length = np.linalg.norm(new, axis=1, keepdims=True)
            np.divide(1, length, out=self._inverse[j + 1], where=length > _EXHAUSTED)
            q[:, j + 1] = new * self._inverse[j + 1]
        self._level = y.mean(axis=1, keepdims=True)
        self._c = (q @ ((y - self._level) * self._root)[..., None])[..., 0]

    def predict(self, complexities: Floats, at: Floats) -> Floats:
        """(D, C, Q) for C degrees."""
        degrees = np.minimum(complexities, self.highest).astype(int)
        values = np.empty((len(self._c), len(degrees), at.shape[1]))
        with np.errstate(over="ignore", invalid="ignore"):
            t = (at - self._centre) / self._radius
            for degree, fit in enumerate(self._sums(np.ones_like(t), t.__mul__, degrees.max())):
                values[:, degrees == degree] = fit[:, None, :]
        np.copyto(values, _LARGEST, where=np.isnan(values))
        return np.clip(values, -_LARGEST, _LARGEST, out=values)

    def fitted(self, degree: int) -> Floats:
        """(D, N), at the data's own x. A projection stays exact even at a far outlier."""
        terms = self._c[:, None, : degree + 1] @ self._q[:, : degree + 1]
        return np.asarray(self._level + terms[:, 0] / self._root)

    def weights(self, degree: int) -> Floats:
        """(D, degree + 1): the wⱼ of Σ wⱼ xʲ, in the units of the data. They may overflow."""

        def times_t(powers: Floats) -> Floats:
            return np.asarray((np.roll(powers, 1, axis=1) - self._centre * powers) / self._radius)

        with np.errstate(over="ignore", invalid="ignore"):
            *_, weights = self._sums(np.eye(1, degree + 1), times_t, min(degree, self.highest))
        return weights

    def _sums(
        self, one: Floats, times_t: Callable[[Floats], Floats], degree: int
    ) -> Iterator[Floats]:
        """The fits of degree 0, 1, …, as values or as weights: whichever `one` is."""
        before, q = np.zeros_like(one), self._first * one
        total = self._level * one + self._c[:, :1] * q
        yield total
        for j in range(degree):
            step = times_t(q) - self._a[j] * q - self._b[j] * before
            before, q = q, step * self._inverse[j + 1]
            total = total + self._c[:, j + 1, None] * q
            yield total
