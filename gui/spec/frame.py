"""Where a panel is on the page, and what part of the data plane it shows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from model.arrays import Floats
from model.core.grid import Rect

_ZOOM_LIMITS = (1e-4, 50.0)  # of the span shown, against the span at home


def zoomed_rect(
    zoom: Iterable[tuple[str, Rect]], group: str | None, home: Rect, log_x: bool, log_y: bool
) -> Rect:
    rect = dict(zoom).get(group or "", home)
    # A zoom from another state of the demo may be impossible on a logarithmic axis.
    return home if (log_x and rect[0] <= 0) or (log_y and rect[2] <= 0) else rect


@dataclass(frozen=True)
class Box:
    """A rectangle of the page, whose y runs down."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def holds(self, x: float, y: float, margin: float = 0.0) -> bool:
        return self.meets(Box(x - margin, y - margin, 2 * margin, 2 * margin))

    def meets(self, other: Box) -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom


@dataclass(frozen=True)
class Scale:
    """Data values from `low` to `high`, laid along the page from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    def to_page(self, values: ArrayLike) -> Floats:
        values = np.asarray(values, dtype=np.float64)
        if self.log:
            share = (np.log(np.maximum(values, 1e-320)) - np.log(self.low)) / self._log_span()
        else:
            bounded = np.maximum(np.minimum(values, 1e200), -1e200)  # np.clip is slow to call
            share = (bounded - self.low) / (self.high - self.low)
        return np.asarray(self.start + share * (self.end - self.start))

    def to_data(self, places: ArrayLike) -> Floats:
        share = (np.asarray(places, dtype=np.float64) - self.start) / (self.end - self.start)
        if self.log:
            return np.asarray(
                np.exp(np.clip(np.log(self.low) + share * self._log_span(), -700, 700))
            )
        return np.asarray(self.low + share * (self.high - self.low))

    def _log_span(self) -> float:
        return float(np.log(self.high) - np.log(self.low))


@dataclass(frozen=True)
class Frame:
    panel: str
    box: Box
    x: Scale
    y: Scale
    em: float  # the size of type, the unit of everything that a finger or an eye must find
    home: Rect
    zoom_group: str | None  # None where the panel does not zoom

    @property
    def rect(self) -> Rect:
        return self.x.low, self.x.high, self.y.low, self.y.high

    def to_page(self, xy: Floats) -> Floats:
        return np.stack([self.x.to_page(xy[..., 0]), self.y.to_page(xy[..., 1])], axis=-1)

    def to_data(self, places: Floats) -> Floats:
        return np.stack([self.x.to_data(places[..., 0]), self.y.to_data(places[..., 1])], axis=-1)

    def showing(self, zoom: Iterable[tuple[str, Rect]]) -> Frame:
        """The same box at a view's zoom."""
        x0, x1, y0, y1 = zoomed_rect(zoom, self.zoom_group, self.home, self.x.log, self.y.log)
        return replace(self, x=replace(self.x, low=x0, high=x1), y=replace(self.y, low=y0, high=y1))

    def panned(self, dx: float, dy: float) -> Rect:
        """What is shown after the picture is dragged by so much of the page."""
        return self._seen(self._corners() - [dx, dy])

    def magnified(self, factor: float, x: float, y: float) -> Rect:
        """What is shown after zooming about a place on the page."""
        home = np.ptp(self.x.to_page(self.home[:2]))
        span = float(np.clip(self.box.width / factor / home, *_ZOOM_LIMITS) * home)
        return self._seen((self._corners() - [x, y]) * span / self.box.width + [x, y])

    def _corners(self) -> Floats:
        return np.array([[self.x.start, self.y.start], [self.x.end, self.y.end]])

    def _seen(self, corners: Floats) -> Rect:
        (x0, y0), (x1, y1) = self.to_data(corners).tolist()
        resolved = all(b - a > 1e-11 * max(abs(a), abs(b)) for a, b in ((x0, x1), (y0, y1)))
        return (x0, x1, y0, y1) if resolved else self.rect
