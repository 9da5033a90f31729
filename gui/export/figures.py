"""One demo's figure as a PNG, SVG or PDF file."""

import io
from dataclasses import replace
from pathlib import Path
from typing import Any

from gui.export.jobs import Job, part, solving
from gui.export.options import MOST_PIXELS, Options
from gui.export.sheets import Sheet
from gui.scene.compose import compose, figure_of
from gui.scene.marks import Page
from gui.spec.demo import AnyDemo
from gui.spec.figure import Figure, Panel
from model.errors import InputError
from model.files.atomic import replacing
from model.state import State, View

FORMATS = ("png", "svg", "pdf")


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
