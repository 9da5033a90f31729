"""A k-d tree, kept as the cell of each point: enough to count what a search must inspect."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from model.arrays import Floats
from model.core.trials import Values

LEAF = 8  # the most points in a leaf


def depth_for(points: int) -> int:
    return (-(-points // LEAF) - 1).bit_length()


@dataclass(frozen=True)
class Cells:
    """The leaf that holds each point of the unit cube, as corners of shape (axes, points).

    Axes past the tree's depth are never cut and are left out, so one tree serves every
    dimension from its depth up.
    """

    low: Floats
    high: Floats

    @classmethod
    def of(cls, coordinates: Values) -> Self:
        """Halve (dimensions, points) at the median of each axis in turn."""
        count = coordinates.shape[1]
        depth, everyone = depth_for(count), np.arange(count)
        axes = min(len(coordinates), max(depth, 1))
        low, high = np.zeros((axes, count)), np.ones((axes, count))
        node = np.zeros(count, dtype=np.intp)
        for level in range(depth):
            axis = level % axes
            values = coordinates[axis].astype(np.float64)
            order = np.argsort(node + values)  # by node, then along the axis
            sizes = np.bincount(node)
            middle = (sizes.cumsum() - sizes + sizes // 2)[node]
            rank = np.empty(count, dtype=np.intp)
            rank[order] = everyone
            cut = (values[order[middle - 1]] + values[order[middle]]) / 2
            upper = rank >= middle
            low[axis, upper], high[axis, ~upper] = cut[upper], cut[~upper]
            node = 2 * node + upper
        return cls(low, high)

    def squared_gaps(self, queries: Values) -> Floats:
        """From (queries, dimensions) to the cell of each point: (queries, points).

        A search cannot rule out a cell that is no farther than the nearest neighbour, and a
        search that takes the nearest cells first opens no other.
        """
        place = queries[:, : len(self.low), None]
        return np.asarray(np.square(np.clip(place, self.low, self.high) - place).sum(axis=1))
