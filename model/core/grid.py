"""The pixels of a plot, as points of the data plane."""

from dataclasses import dataclass, replace

import numpy as np

from model.arrays import Floats

Rect = tuple[float, float, float, float]  # x from, x to, y from, y to


@dataclass(frozen=True)
class Grid:
    """Arrays over a grid have shape (height, width), and row 0 is the lowest."""

    rect: Rect
    width: int
    height: int
    log_x: bool = False

    @property
    def step(self) -> tuple[float, float]:
        x0, x1, y0, y1 = self.rect
        return (x1 - x0) / self.width, (y1 - y0) / self.height

    @property
    def xs(self) -> Floats:
        """Pixel centres from left to right."""
        x0, x1 = self.rect[:2]
        centres = np.arange(self.width) + 0.5
        if self.log_x:
            return np.asarray(x0 * (x1 / x0) ** (centres / self.width))
        return x0 + centres * self.step[0]

    @property
    def ys(self) -> Floats:
        return self.rect[2] + (np.arange(self.height) + 0.5) * self.step[1]

    def points(self) -> Floats:
        """Every pixel centre, row by row: (height · width, 2)."""
        return np.stack(np.meshgrid(self.xs, self.ys), axis=-1).reshape(-1, 2)

    def coarser(self, factor: float) -> Grid:
        width, height = (max(2, round(side / factor)) for side in (self.width, self.height))
        return replace(self, width=width, height=height)
