"""Labelled points of the plane as one immutable value."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from model.arrays import Bools, Floats, Labels

MAX_POINTS = 100_000
MAX_CLASSES = 8
MAX_MAGNITUDE = 1e100  # squares and their sums must stay finite


class Points:
    """`xy` is (N, 2) and `labels` (N,); both are read-only. Regression data has all labels 0."""

    __slots__ = ("_hash", "labels", "xy")

    def __init__(self, xy: ArrayLike = (), labels: ArrayLike = 0) -> None:
        self.xy: Floats = np.array(xy, dtype=np.float64, order="C").reshape(-1, 2) + 0.0  # no −0
        self.labels: Labels = np.broadcast_to(labels, len(self.xy)).astype(np.uint8)
        self.xy.flags.writeable = self.labels.flags.writeable = False
        self._hash = hash((self.xy.tobytes(), self.labels.tobytes()))

    @property
    def x(self) -> Floats:
        return self.xy[:, 0]

    @property
    def y(self) -> Floats:
        return self.xy[:, 1]

    def __len__(self) -> int:
        return len(self.xy)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Points)
            and self._hash == other._hash
            and np.array_equal(self.xy, other.xy)
            and np.array_equal(self.labels, other.labels)
        )

    def __repr__(self) -> str:
        return f"<{len(self)} points>"

    def added(self, xy: ArrayLike, label: int) -> Self:
        new = np.reshape(xy, (-1, 2))[: MAX_POINTS - len(self)]
        return type(self)(np.vstack([self.xy, new]), np.r_[self.labels, [label] * len(new)])

    def moved(self, index: int, to: ArrayLike) -> Self:
        xy = self.xy.copy()
        xy[index] = to
        return type(self)(xy, self.labels)

    def where(self, keep: Bools) -> Self:
        return type(self)(self.xy[keep], self.labels[keep])
