"""Least squares on 0/1 labels: one linear output f_g(x) = w₀ + wᵀx for each class."""

import numpy as np

from model.arrays import Floats, Labels
from model.core.decision import first_largest
from model.core.grid import Grid
from model.core.points import Points

PARAMETERS = 3


class LinearClassifier:
    """Answers with the class of the largest output. The outputs add up to 1 but may leave [0, 1].

    Where the points do not fix the plane (fewer than three, or all on a line), the flattest is
    taken. There must be at least one point.
    """

    def __init__(self, points: Points, classes: int) -> None:
        indicators = np.eye(classes)[points.labels]
        self.centre = points.xy.mean(axis=0)
        self.at_centre = indicators.mean(axis=0)
        # Scaling keeps the solve accurate when one axis is in millions and the other in tenths.
        spread = np.ptp(points.xy, axis=0)
        scale = np.where(spread > 0, spread, np.inf)
        design = (points.xy - self.centre) / scale
        inverse = np.linalg.pinv(design, rcond=1e-10)
        slopes = inverse @ (indicators - self.at_centre)
        slopes[np.abs(slopes) < 1e-12] = 0  # symmetric data gives a tie, not a line of rounding
        self.slopes: Floats = slopes / scale[:, None]
        self.leverages: Floats = 1 / len(points) + np.einsum("ij,ji->i", design, inverse)
        self.points, self.classes = points, classes

    def outputs(self, xy: Floats) -> Floats:
        """(classes, Q)."""
        return np.asarray(self.at_centre + (xy - self.centre) @ self.slopes).T

    def output_map(self, grid: Grid) -> Floats:
        """(classes, height, width)."""
        across, up = self._parts(grid)
        return np.asarray(across[:, None, :] + up[:, :, None])

    def _parts(self, grid: Grid) -> tuple[Floats, Floats]:
        """An output is a column's part (classes, width) plus a row's part (classes, height)."""
        across = self.slopes[0, :, None] * (grid.xs - self.centre[0]) + self.at_centre[:, None]
        return across, self.slopes[1, :, None] * (grid.ys - self.centre[1])

    def predict(self, xy: Floats) -> Labels:
        return first_largest(self.outputs(xy))

    def answer_map(self, grid: Grid) -> Labels:
        """Along a row the answer changes only where two outputs cross, so rows are runs."""
        across, up = self._parts(grid)
        one, other = np.triu_indices(self.classes, 1)
        gap = (across[one, :1] + up[one] - across[other, :1] - up[other]).T
        closing = (self.slopes[0, other] - self.slopes[0, one]) * grid.step[0]
        crossings = np.rint(gap / np.where(closing == 0, np.inf, closing))
        # The pixel nearest to a crossing is a run of its own, so that a tie there is seen.
        starts = np.c_[np.zeros(grid.height), crossings, crossings + 1].clip(0, grid.width - 1)
        columns = np.sort(starts.astype(np.intp), axis=1)
        answers = first_largest(across[:, columns] + up[:, :, None])
        lengths = np.diff(columns, axis=1, append=grid.width)
        return np.repeat(answers.ravel(), lengths.ravel()).reshape(grid.height, grid.width)

    def share_map(self, grid: Grid) -> Floats:
        """The outputs forced into probabilities, for shading."""
        shares = np.maximum(self.output_map(grid), 0)
        return np.asarray(shares / shares.sum(axis=0))

    def probable_part(self, corners: Floats) -> Floats:
        """The part of a convex polygon (n, 2) in which every output lies in [0, 1].

        Since they add up to 1, it is enough to cut off where each is negative.
        """
        for label in range(self.classes):
            levels, kept = self.outputs(corners)[label] + 1e-12, []
            for index, (corner, level) in enumerate(zip(corners, levels, strict=True)):
                before, earlier = corners[index - 1], levels[index - 1]
                if (level < 0) != (earlier < 0):
                    kept.append(before + (corner - before) * earlier / (earlier - level))
                if level >= 0:
                    kept.append(corner)
            corners = np.reshape(kept, (-1, 2))
        return corners

    def left_out_answers(self) -> Labels:
        """The answer at each training point of the fit to all the others.

        Leaving a point out divides its residual by 1 − its leverage. The at most three points
        that the plane must pass through are refitted.
        """
        points = self.points
        if len(points) < 2:
            return np.zeros(1, np.uint8)
        indicators = np.eye(self.classes)[:, points.labels]
        freedom = 1 - self.leverages
        residuals = (indicators - self.outputs(points.xy)) / np.maximum(freedom, 1e-9)
        answers = first_largest((indicators - residuals).round(9))
        for index in np.flatnonzero(freedom < 1e-9):
            rest = points.where(np.arange(len(points)) != index)
            answers[index] = LinearClassifier(rest, self.classes).predict(points.xy[[index]])[0]
        return answers
