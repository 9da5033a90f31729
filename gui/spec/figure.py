"""What a demo draws: panels of layers, in data coordinates, with roles in place of colours.

Where a layer takes `Lazy` data, it may be a function of the panel's Grid. It is then evaluated
for the rectangle and the pixels that are really shown, so it stays exact under zoom.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from numpy.typing import ArrayLike

from gui.spec.text import Text
from gui.spec.theme import Dash, Role, Symbol
from model.arrays import Floats, Labels
from model.core.grid import Grid

type Lazy[T] = T | Callable[[Grid], T]
Side = Literal["on", "above", "below", "left", "right"]
XY = tuple[ArrayLike, ArrayLike]


def evaluated[T](data: Lazy[T], grid: Grid) -> T:
    return data(grid) if callable(data) else data


def graph(function: Callable[[Floats], ArrayLike]) -> Callable[[Grid], XY]:
    """y = function(x), at every other pixel across the panel."""

    def trace(grid: Grid) -> XY:
        x = grid.coarser(2).xs
        return x, function(x)

    return trace


@dataclass(frozen=True, eq=False)
class Layer:
    key: str  # unique in its panel, and the same from frame to frame
    role: Role
    _: KW_ONLY
    label: Text | None = None  # puts it in the legend


@dataclass(frozen=True, eq=False)
class Curves(Layer):
    """One line (NaN breaks it), or a bundle of them with y of shape (curves, points)."""

    data: Lazy[XY]
    _: KW_ONLY
    weight: float = 1.0
    opacity: float = 1.0
    dash: Dash | None = None  # None takes the role's
    off_scale: bool = True  # mark where it runs past the top or the bottom


@dataclass(frozen=True, eq=False)
class Dots(Layer):
    data: Lazy[XY]
    _: KW_ONLY
    size: float = 1.0
    opacity: float = 1.0
    symbol: Symbol | None = None  # None takes the role's
    hollow: bool = False
    handle: bool = False  # looks draggable
    error: ArrayLike | None = None  # half the length of a bar through each dot
    off_scale: bool = True


@dataclass(frozen=True, eq=False)
class Band(Layer):
    """The area between two curves: (x, low, high)."""

    data: Lazy[tuple[ArrayLike, ArrayLike, ArrayLike]]
    _: KW_ONLY
    opacity: float = 0.22


@dataclass(frozen=True, eq=False)
class Area(Layer):
    """Filled polygons, apart by NaN."""

    data: Lazy[XY]
    _: KW_ONLY
    opacity: float = 0.22


@dataclass(frozen=True, eq=False)
class Bars(Layer):
    """n bars between n + 1 edges. Sideways bars have their edges along y."""

    edges: ArrayLike
    heights: ArrayLike
    _: KW_ONLY
    base: ArrayLike = 0.0
    sideways: bool = False
    opacity: float = 0.5


@dataclass(frozen=True, eq=False)
class Guide(Layer):
    """A line across the panel at one x or one y."""

    _: KW_ONLY
    x: float | None = None
    y: float | None = None
    text: Text | None = None
    handle: bool = False  # carries a knob
    along: float = 0.92  # where the knob and the text sit, from 0 at the axis to 1
    side: Literal["left", "right"] = "right"  # of an upright line, for the text
    weight: float = 0.7
    dash: Dash | None = None


@dataclass(frozen=True, eq=False)
class Caption(Layer):
    """Words at a point. They are kept inside the panel and clear of other captions."""

    at: tuple[float, float] | None  # None is the bottom of the panel, at any zoom
    text: Text
    _: KW_ONLY
    side: Side = "above"
    size: float = 0.85
    backed: bool = True  # on a patch of paper, to be read over lines


@dataclass(frozen=True, eq=False)
class Regions(Layer):
    """The class at each pixel. Its own role is unused."""

    data: Callable[[Grid], Labels]


@dataclass(frozen=True, eq=False)
class Image(Layer):
    """Shading in the role's colour by values (height, width) from 0 to 1.

    Values of shape (classes, height, width) are the classes' shares, and show the leaders' colours.
    """

    data: Callable[[Grid], Floats]
    _: KW_ONLY
    strength: float = 0.55
    coarse: float = 1  # a smooth field can do with fewer pixels


@dataclass(frozen=True)
class Axis:
    label: Text
    low: float
    high: float
    _: KW_ONLY
    log: bool = False
    whole: bool = False  # ticks at integers only
    percent: bool = False
    ticks: Sequence[tuple[float, Text]] | None = None


@dataclass(frozen=True)
class Readout:
    key: str
    label: Text
    value: Text
    role: Role = Role.INK
    held: bool = False  # by a lesson: room is kept for it, but it is not drawn


@dataclass(frozen=True)
class Panel:
    key: str
    title: Text
    x: Axis
    y: Axis
    layers: Sequence[Layer]  # from the back to the front
    readouts: Sequence[Readout] = ()
    _: KW_ONLY
    aspect: float | None = None  # width over height of the box; None fills the room
    width: float = 1.0  # its share of the row
    height: float = 1.0  # its share of a column
    top: Axis | None = None  # a second scale for x; `low` is its value at the left
    shares_y: bool = False  # with the panel to its left, so it needs no scale of its own
    zoom_group: str | None = None  # panels that zoom together; by default each is alone
    zoomable: bool = True


@dataclass(frozen=True)
class Figure:
    columns: Sequence[Panel | Sequence[Panel]]  # left to right; a sequence is a stack
    readouts: Sequence[Readout] = ()  # in a column at the right
    note: Text | None = None  # a plain sentence about the present state

    @property
    def stacks(self) -> list[list[Panel]]:
        return [[c] if isinstance(c, Panel) else list(c) for c in self.columns]

    @property
    def panels(self) -> list[Panel]:
        return [panel for stack in self.stacks for panel in stack]
