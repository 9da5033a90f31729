"""One demo's figure as a PNG, SVG or PDF file."""

import io
import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from gui.export.jobs import Job, finished, part, solving
from gui.export.sheets import Sheet
from gui.scene.compose import compose, figure_of
from gui.scene.marks import Page, Scene
from gui.spec.demo import AnyDemo
from gui.spec.figure import Figure, Panel
from gui.spec.text import Language
from gui.spec.theme import THEMES
from model.errors import InputError
from model.files.atomic import replacing
from model.state import State, View

FORMATS = ("png", "svg", "pdf")
SIDES = (30, 1200)  # mm
DPIS = (30, 1200)
MOST_PIXELS = 40_000_000  # A4 at 600 dpi fits
MM_PER_INCH = 25.4
POINTS_PER_MM = 72 / MM_PER_INCH
_TRACED_PIXELS = 12_000_000  # outlines traced from more are no smoother to the eye
_TALLEST_COLUMN = 230.0  # mm


@dataclass(frozen=True)
class Options:
    width: float = 160.0  # mm
    height: float = 90.0
    dpi: int = 300
    theme: str = "light"
    language: Language = "en"
    transparent: bool = False
    panel: str | None = None  # its key; None is the whole figure
    column: bool = False  # `height` is that of each panel

    def page(self, *, vector: bool) -> Page:
        width, height = self.width * POINTS_PER_MM, self.height * POINTS_PER_MM
        em = max(7.0, min(width / 58, height / 26))
        dpi = self.within(_TRACED_PIXELS).dpi if vector else self.dpi
        return Page(width, height, em, dpi / 72, THEMES[self.theme], self.language, vector)

    @property
    def pixels(self) -> tuple[int, int]:
        scale = self.dpi / MM_PER_INCH
        return round(self.width * scale), round(self.height * scale)

    def sized_for(self, panels: int) -> Self:
        if not self.column:
            return self
        return replace(self, height=min(self.height * panels, _TALLEST_COLUMN), column=False)

    def within(self, pixels: int) -> Self:
        """At a lower resolution, if that is needed to keep to so many pixels."""
        finest = MM_PER_INCH * math.sqrt(pixels / (self.width * self.height))
        return replace(self, dpi=min(self.dpi, int(finest)))

    def check(self, most_pixels: int | None = None) -> None:
        low, high = SIDES
        if not (low <= self.width <= high and low <= self.height <= high):
            raise InputError("each side must be from {low} to {high} mm", low=low, high=high)
        low, high = DPIS
        if not low <= self.dpi <= high:
            raise InputError("the resolution must be from {low} to {high} dpi", low=low, high=high)
        width, height = self.pixels
        if most_pixels and width * height > most_pixels:
            raise InputError(
                "{width} × {height} pixels is over the limit of {limit} million; "
                "lower the size or the dpi",
                width=width,
                height=height,
                limit=most_pixels // 1_000_000,
            )


PRESETS = {
    "slide": Options(160, 90),
    "a4": Options(297, 210),
    "column": Options(88, 72, column=True),
    "two-columns": Options(180, 100),
}


def scene_of(demo: AnyDemo, state: State[Any], page: Page) -> Scene:
    return compose(figure_of(demo, demo.model.solve(state.settings), state), state.view, page)


def panels_of(demo: AnyDemo, state: State[Any]) -> list[Panel]:
    """From the first stage of the run, so that a long one need not be waited for."""
    return demo.figure(next(iter(demo.model.run(state.settings))).value, state.view).panels


def figuring(demo: AnyDemo, state: State[Any], panel: str | None = None) -> Job[Figure]:
    """What the screen shows, or one panel of it. Where that panel is gone, all that are left."""
    result = yield from part(solving(demo, state.settings), 0, 1 if state.pinned is None else 0.5)
    if state.pinned is not None:
        yield from part(solving(demo, state.pinned), 0.5, 1)
    figure = figure_of(demo, result, state)
    alone = [each for each in figure.panels if each.key == panel]
    return _only(alone[0], figure) if alone and len(figure.panels) > 1 else figure


def _only(panel: Panel, figure: Figure) -> Figure:
    """With its neighbours' labels for the same layers, but not a note that may be about them."""
    labels = {(x.key, x.role): x.label for p in figure.panels for x in p.layers if x.label}
    layers = [replace(x, label=x.label or labels.get((x.key, x.role))) for x in panel.layers]
    return Figure([replace(panel, layers=layers)], figure.readouts)


def arranged_for(figure: Figure, page: Page) -> Figure:
    """On a page that is taller than it is wide, the panels and the numbers go in one column."""
    if page.height <= page.width:
        return figure
    *upper, last = (replace(panel, height=1) for panel in figure.panels)
    last = replace(last, readouts=[*last.readouts, *figure.readouts])
    return Figure([[*upper, last]], note=figure.note)


def composed(figure: Figure, view: View, options: Options, suffix: str) -> Sheet:
    page = options.page(vector=suffix != "png")
    scene = compose(arranged_for(figure, page), view, page)
    return Sheet.of(scene, transparent=options.transparent)


def check_picture(options: Options, suffix: str) -> None:
    options.check(MOST_PIXELS if suffix == "png" else None)


def rendering(demo: AnyDemo, state: State[Any], options: Options, suffix: str) -> Job[bytes]:
    check_picture(options, suffix)
    figure = yield from part(figuring(demo, state, options.panel), 0, 0.5)
    options = options.sized_for(len(figure.panels))
    check_picture(options, suffix)
    sheet = composed(figure, state.view, options, suffix)
    yield 0.7
    from gui.export import painter  # noqa: PLC0415 - matplotlib takes a third of a second to load

    file = io.BytesIO()
    painter.save(sheet, file, suffix)
    return file.getvalue()


def writing(content: Job[bytes], path: Path) -> Job[None]:
    """The file is opened first, so that one that cannot be written is refused before the work."""
    with replacing(path) as file:
        file.write((yield from content))
        yield 1  # the last moment to cancel


def suffix_of(path: Path, allowed: tuple[str, ...]) -> str:
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in allowed:
        raise InputError(
            "cannot export to {path}: end the name in {formats}",
            path=str(path),
            formats=", ".join(f".{name}" for name in allowed),
        )
    return suffix


def export_figure(demo: AnyDemo, state: State[Any], options: Options, path: Path) -> None:
    finished(writing(rendering(demo, state, options, suffix_of(path, FORMATS)), path))
