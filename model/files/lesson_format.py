"""Version 1 of the lesson file, as it lies on the disk. docs/lesson-files.md describes it."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from model.core.points import MAX_CLASSES, MAX_MAGNITUDE, MAX_POINTS

FORMAT = "decision-lab lesson"
VERSION = 1
MAX_MEGABYTES = 100
MAX_STEPS = 1000

Coordinate = Annotated[float, Meta(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]
Row = tuple[Coordinate, Coordinate, Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]]
Rows = Annotated[list[Row], Meta(max_length=MAX_POINTS)]
Words = str | dict[Literal["en", "ru"], str]
Index = Annotated[int, Meta(ge=0)]


class Header(msgspec.Struct):
    """All that any later version promises to keep."""

    format: str = ""
    version: int = 0


class _Entry(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class StateEntry(_Entry):
    settings: dict[str, Any] = {}
    drawn_with: dict[str, Any] = {}
    view: dict[str, Any] | None = None
    pinned: dict[str, Any] | None = None


class RevealEntry(_Entry):
    headline: Words
    settings: dict[str, Any] = {}
    show: list[str] = []
    hidden: list[str] = []
    formula: str = ""


class StepEntry(_Entry):
    demo: str
    reveals: Annotated[list[RevealEntry], Meta(min_length=1, max_length=50)]
    notes: Words = ""
    controls: list[str] | None = None
    state: StateEntry = msgspec.field(default_factory=StateEntry)
    live: list[tuple[Index, StateEntry]] = []


class LessonEntry(_Entry):
    format: str
    version: int
    tab: str
    position: tuple[Index, Index] | None = None
    # These three are checked piece by piece, so that an error can name its step.
    steps: Annotated[list[Any], Meta(max_length=MAX_STEPS)] = []
    tabs: dict[str, Any] = {}
    points: dict[str, msgspec.Raw] = {}
