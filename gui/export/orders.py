"""All that can be exported. The dialog and the command line each fill in an Order."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gui.export import animation, folders, numbers
from gui.export.choices import Kind, Sweep
from gui.export.figures import check_picture, rendering, writing
from gui.export.jobs import Job
from gui.export.options import Options
from gui.spec.demo import AnyDemo
from model.errors import InputError
from model.state import State
from model.steps import Step

SUFFIXES: dict[Kind, str] = {
    "png": "png",
    "svg": "svg",
    "pdf": "pdf",
    "numbers": "csv",
    "points": "csv",
    "gif": "gif",
    "handout": "pdf",
    "folder": "",
}
_PICTURE = ("panel", "size", "dpi", "theme", "transparent")
# Besides the language. The dialog hides what is not here, and the command line refuses it.
APPLIES: dict[Kind, tuple[str, ...]] = {
    "png": _PICTURE,
    "svg": _PICTURE,
    "pdf": _PICTURE,
    "numbers": ("panel",),
    "points": (),
    "gif": ("panel", "size", "dpi", "theme", "sweep"),
    "handout": ("dpi", "theme"),
    "folder": ("size", "dpi", "theme", "transparent", "format"),
}


@dataclass(frozen=True)
class DemoOrder:
    kind: Kind
    options: Options
    demo: AnyDemo
    state: State[Any]
    sweep: Sweep | None = None

    def content(self) -> Job[bytes]:
        demo, state, options = self.demo, self.state, self.options
        if self.kind == "numbers":
            return numbers.plotted_numbers(demo, state, options)
        if self.kind == "points":
            return numbers.training_points(demo, state, options.language)
        if self.sweep:
            return animation.animating(demo, state, options, self.sweep)
        return rendering(demo, state, options, self.kind)

    def writing(self, path: Path) -> Job[None]:
        return writing(self.content(), path)


@dataclass(frozen=True)
class LessonOrder:
    kind: Kind
    options: Options
    steps: Sequence[Step]
    format: Kind = "png"  # of a folder's figures
    shown: int = 0  # the step to preview

    def writing(self, path: Path) -> Job[None]:
        if not self.steps:
            raise InputError("this lesson has no steps to export")
        check_picture(self.options, self.format if self.kind == "folder" else "pdf")
        if self.kind == "folder":
            yield from folders.step_figures(self.steps, self.options, self.format, path)
        else:
            yield from writing(self._handout(), path)

    def _handout(self) -> Job[bytes]:
        from gui.export.handout import handout  # noqa: PLC0415 - loads matplotlib

        return (yield from handout(self.steps, self.options))


Order = DemoOrder | LessonOrder
