"""One demo's figure as a PNG, SVG or PDF file."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gui.scene.compose import compose, figure_of
from gui.scene.marks import Page, Scene
from gui.spec.demo import AnyDemo
from gui.spec.text import Language
from gui.spec.theme import THEMES
from model.errors import InputError
from model.files.atomic import replacing
from model.state import State

FORMATS = ("png", "svg", "pdf")
_POINTS_PER_MM = 72 / 25.4


@dataclass(frozen=True)
class Options:
    width: float = 160.0  # mm
    height: float = 90.0
    dpi: int = 300
    theme: str = "light"
    language: Language = "en"

    def page(self, *, vector: bool) -> Page:
        width, height = self.width * _POINTS_PER_MM, self.height * _POINTS_PER_MM
        em = max(7.0, min(width / 58, height / 26))
        return Page(width, height, em, self.dpi / 72, THEMES[self.theme], self.language, vector)


def scene_of(demo: AnyDemo, state: State[Any], page: Page) -> Scene:
    return compose(figure_of(demo, demo.model.solve(state.settings), state), state.view, page)


def rendered(demo: AnyDemo, state: State[Any], options: Options, suffix: str) -> bytes:
    from gui.export import painter  # noqa: PLC0415 - matplotlib takes a third of a second to load

    file = io.BytesIO()
    painter.save(scene_of(demo, state, options.page(vector=suffix != "png")), file, suffix)
    return file.getvalue()


def export_figure(demo: AnyDemo, state: State[Any], options: Options, path: Path) -> None:
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        raise InputError(
            "cannot export to {path}: end the name in {formats}",
            path=str(path),
            formats=", ".join(f".{name}" for name in FORMATS),
        )
    with replacing(path) as file:
        file.write(rendered(demo, state, options, suffix))
