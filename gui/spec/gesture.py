"""The mouse as data."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from gui.spec.frame import Frame
from model.arrays import Floats

GRIP = 0.6  # how near, in ems, a press must be to take hold of something
_SLIP = 0.2  # a hand that moves less than this has clicked, not dragged


class Tool(Enum):
    ADD = auto()  # also drags whatever can be dragged
    SPRAY = auto()
    ERASE = auto()
    PROBE = auto()
    PAN = auto()


EDITING = (Tool.ADD, Tool.SPRAY, Tool.ERASE)


@dataclass(frozen=True, eq=False)
class Gesture:
    """A press and all the movement since.

    A demo is always handed the state from before the press, so it keeps no memory of a drag.
    """

    frame: Frame
    trail: Floats  # (n, 2), on the page and within the panel
    tool: Tool = Tool.ADD
    label: int = 0  # the class in hand
    secondary: bool = False  # the right button
    shift: bool = False
    finished: bool = False

    @property
    def panel(self) -> str:
        return self.frame.panel

    @property
    def x(self) -> float:
        """Where the pointer is now, in data coordinates."""
        return float(self.frame.x.to_data(self.trail[-1, 0]))

    @property
    def y(self) -> float:
        return float(self.frame.y.to_data(self.trail[-1, 1]))

    @property
    def dragged(self) -> bool:
        return bool(np.abs(self.trail - self.trail[0]).max() > _SLIP * self.frame.em)

    def distance(self, x: float | None = None, y: float | None = None) -> float:
        """From the press to a point, or to the line at one x or one y, in ems."""
        dx = 0 if x is None else self.frame.x.to_page(x) - self.trail[0, 0]
        dy = 0 if y is None else self.frame.y.to_page(y) - self.trail[0, 1]
        return float(np.hypot(dx, dy)) / self.frame.em

    def grabs(self, x: float | None = None, y: float | None = None) -> bool:
        return self.distance(x, y) <= GRIP
