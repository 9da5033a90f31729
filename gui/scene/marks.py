"""The five things that a painter can draw. Coordinates are the page's; styles are final."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gui.spec.frame import Box, Frame
from gui.spec.text import Language
from gui.spec.theme import THEMES, Color, Dash, Symbol, Theme
from model.arrays import Floats


@dataclass(frozen=True)
class Page:
    """What a figure is drawn on. Lengths are logical pixels on screen and points in a file."""

    width: float
    height: float
    em: float  # the size of ordinary type
    ratio: float = 1.0  # device pixels in a unit of length
    theme: Theme = THEMES["light"]
    language: Language = "en"
    vector: bool = False  # regions as outlines, not pixels
    live: bool = False  # on screen: room is kept for a legend and a note, so that axes do not jump
    draft: bool = False  # in mid-drag: shading may be coarse

    @property
    def line(self) -> float:
        """The width of an ordinary curve."""
        return 0.125 * self.em * self.theme.weight


class Mark:
    def same(self, other: Mark) -> bool:
        """Whether drawing `other` would change nothing."""
        pairs = zip(vars(self).values(), vars(other).values(), strict=False)
        return type(self) is type(other) and all(a is b or _equal(a, b) for a, b in pairs)


def _equal(a: Any, b: Any) -> bool:
    if isinstance(a, np.ndarray):
        if a.shape != b.shape:
            return False
        # Coordinates are compared as bytes, where NaN equals NaN.
        return bool(a.tobytes() == b.tobytes() if a.dtype.kind == "f" else (a == b).all())
    return bool(a == b)


@dataclass(frozen=True, eq=False)
class Stroke(Mark):
    xy: Floats  # (n, 2); a row of NaN lifts the pen
    color: Color
    width: float
    dash: Dash = ()


@dataclass(frozen=True, eq=False)
class Fill(Mark):
    xy: Floats  # rings apart by NaN, filled by the nonzero rule
    color: Color


@dataclass(frozen=True, eq=False)
class Markers(Mark):
    xy: Floats
    symbol: Symbol
    size: float
    fill: Color
    edge: Color
    edge_width: float


@dataclass(frozen=True, eq=False)
class Bitmap(Mark):
    pixels: NDArray[np.uint8]  # top row first: RGBA along a third axis, or indices into a palette
    box: Box
    palette: tuple[Color, ...] = ()
    smooth: bool = False

    @property
    def rgba(self) -> NDArray[np.uint8]:
        if not self.palette:
            return self.pixels
        return np.array(self.palette, np.uint8).take(self.pixels, axis=0)


@dataclass(frozen=True, eq=False)
class Words(Mark):
    """One line of plain text, never markup."""

    text: str
    x: float
    y: float  # of the baseline
    size: float
    color: Color
    align: float = 0.0  # 0 starts at the anchor, 0.5 is centred on it, 1 ends at it
    bold: bool = False
    upright: bool = False  # reads from the bottom to the top

    def same(self, other: Mark) -> bool:
        return vars(self) == vars(other)


@dataclass(frozen=True)
class Plot:
    frame: Frame
    marks: dict[str, Mark]  # clipped to the frame's box
    grips: Sequence[tuple[float | None, float | None]]  # where handles are, on the page


@dataclass(frozen=True)
class Scene:
    page: Page
    plots: Sequence[Plot]
    marks: dict[str, Mark]  # axes, titles, readouts and the legend, drawn over the plots

    @property
    def shaded(self) -> bool:
        """Whether it has anything that a draft makes coarse."""
        marks = (mark for plot in self.plots for mark in plot.marks.values())
        return any(isinstance(mark, Bitmap) and mark.smooth for mark in marks)


CLEAR: Color = (0, 0, 0, 0)


def rectangle(box: Box) -> Floats:
    xs = [box.left, box.right, box.right, box.left, box.left]
    return np.array([xs, [box.top, box.top, box.bottom, box.bottom, box.top]]).T


def segments(starts: Floats, ends: Floats) -> Floats:
    return np.stack([starts, ends, np.full(np.shape(starts), np.nan)], axis=1).reshape(-1, 2)


def pieces(xy: Floats) -> list[Floats]:
    """The runs between rows of NaN."""
    gaps = np.r_[-1, np.flatnonzero(np.isnan(xy[:, 0])), len(xy)]
    return [xy[a + 1 : b] for a, b in itertools.pairwise(gaps) if b - a > 2]


def _polygon(corners: int, radii: Sequence[float], turn: float = 0.0) -> Floats:
    angles = 2 * np.pi * (np.arange(corners) / corners + turn)
    return np.asarray(np.c_[np.sin(angles), -np.cos(angles)] * np.resize(radii, corners)[:, None])


_PLUS = (
    0.19
    * np.array(
        [[1, 3, 3, 1, 1, -1, -1, -3, -3, -1, -1, 1], [1, 1, -1, -1, -3, -3, -1, -1, 1, 1, 3, 3]]
    ).T
)
# Outlines of about equal weight to the eye, for a marker of size 1.
SHAPES: dict[Symbol, Floats] = {
    "circle": _polygon(36, [0.5]),
    "triangle": _polygon(3, [0.68]),
    "square": _polygon(4, [0.62], 1 / 8),
    "diamond": _polygon(4, [0.64]),
    "wedge": _polygon(3, [0.68], 1 / 2),
    "plus": _PLUS,
    "cross": _PLUS @ np.array([[1, 1], [-1, 1]]) / np.sqrt(2),
    "star": _polygon(10, [0.74, 0.34]),
}
