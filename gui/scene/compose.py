"""From a demo's result to a scene, the same for the screen and for files."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gui.scene.axes import surroundings
from gui.scene.fonts import LEADING, fitted, length
from gui.scene.layers import draw
from gui.scene.layout import SIDEBAR, Placed, arrange
from gui.scene.legend import Legend
from gui.scene.marks import Mark, Page, Scene, Words
from gui.scene.readouts import Board
from gui.spec.demo import AnyDemo
from gui.spec.figure import Curves, Figure, Layer, Panel, Readout
from gui.spec.frame import Box
from gui.spec.text import symbols, tr
from gui.spec.theme import SOLID, Role
from model.runs import Result
from model.state import State, View

_MARGIN, _NOTE = 0.5, 0.9  # ems
_SMALLEST_BOX = (8.0, 4.5)  # ems; below this the type is made smaller instead


def figure_of(demo: AnyDemo, result: Result, state: State[Any]) -> Figure:
    """The demo's figure, with pinned curves behind it and without what a lesson holds back."""
    figure, hidden = demo.figure(result, state.view), state.view.hidden
    ghosts: dict[str, list[Curves]] = {}
    if state.pinned is not None:
        for panel in demo.figure(demo.model.solve(state.pinned), state.view).panels:
            ghosts[panel.key] = [_ghost(x) for x in panel.layers if _pinnable(x, hidden)]

    def masked(readouts: Sequence[Readout]) -> list[Readout]:
        asked = [replace(r, value=symbols("?")) if f"{r.key}?" in hidden else r for r in readouts]
        return [replace(r, held=r.key in hidden) for r in asked]

    def revised(panel: Panel) -> Panel:
        layers = [layer for layer in panel.layers if not holds_back(hidden, layer.key)]
        first = next((i for i, x in enumerate(layers) if isinstance(x, Curves)), len(layers))
        layers[first:first] = ghosts.get(panel.key, [])
        return replace(panel, layers=layers, readouts=masked(panel.readouts))

    stacks = [
        [revised(p) for p in stack if f"panel {p.key}" not in hidden] for stack in figure.stacks
    ]
    columns = [stack for stack in stacks if stack] or figure.stacks
    return Figure(columns, masked(figure.readouts), None if "note" in hidden else figure.note)


def holds_back(hidden: frozenset[str], key: str) -> bool:
    """Hiding "bayes" also hides "bayes floor"."""
    return any(f"{key} ".startswith(f"{name} ") for name in hidden)


def _pinnable(layer: Layer, hidden: frozenset[str]) -> bool:
    return (
        isinstance(layer, Curves)
        and layer.opacity == 1
        and layer.role not in (Role.MUTED, Role.HANDLE)
        and not holds_back(hidden, layer.key)
    )


def _ghost(layer: Any) -> Curves:
    look = {"weight": 1.5, "opacity": 0.45, "dash": SOLID, "off_scale": False}
    ghost: Curves = replace(layer, role=Role.MUTED, label=tr("pinned"), **look)
    return replace(ghost, key=f"pinned {layer.key}")


def compose(figure: Figure, view: View, page: Page) -> Scene:
    page, ((placed, marks),) = laid_out([figure], view, page)
    for each in placed:
        marks |= surroundings(each, page)
    return Scene(page, [draw(each.panel.layers, each.frame, page) for each in placed], marks)


def laid_out(
    figures: Sequence[Figure], view: View, page: Page
) -> tuple[Page, list[tuple[list[Placed], dict[str, Mark]]]]:
    """The page with the largest type that leaves every figure room, and their layouts on it."""
    for shrinking in range(9):
        smaller = replace(page, em=page.em * 0.9**shrinking)
        layouts = [_lay_out(figure, view, smaller) for figure in figures]
        if all(roomy for _, _, roomy in layouts):
            break
    return smaller, [(placed, marks) for placed, marks, _ in layouts]


def _lay_out(figure: Figure, view: View, page: Page) -> tuple[list[Placed], dict[str, Mark], bool]:
    em = page.em
    margin = _MARGIN * em
    rows = Legend.of(figure, page)
    top = rows.height + margin / 2
    note, size = _note(figure, page)
    lines = max(len(note), page.live)
    note_height = (lines * LEADING * _NOTE + 0.35) * em if lines else 0.0
    height = page.height - top - note_height - margin / 2
    board = Board(figure.readouts, page, SIDEBAR * em)
    if board.height > height:
        board = Board(figure.readouts, page, 1.6 * SIDEBAR * em)
    sidebar = board.width if figure.readouts else 0.0
    placed = arrange(
        figure.stacks, view, page, Box(margin, top, page.width - margin - sidebar, height)
    )
    boxes = [each.frame.box for each in placed]
    middle = (min(box.top for box in boxes) + max(box.bottom for box in boxes)) / 2
    board_top = max(top, min(middle - board.height / 2, top + height - board.height))
    # The legend keeps close to the panels, however much of the page they leave.
    marks = rows.marks(min(each.top for each in placed) - rows.height)
    marks |= board.marks("figure", max(box.right for box in boxes) + 0.8 * em, board_top)
    under = max(board_top + board.height, *(each.bottom for each in placed)) + 0.3 * em
    for n, line in enumerate(note):
        y = min(under, top + height + 0.3 * em) + (n * LEADING + 1) * size
        marks[f"note {n}"] = Words(line, page.width / 2, y, size, page.theme.ink, 0.5)
    roomy = board.height <= height and all(
        box.width >= _SMALLEST_BOX[0] * em and box.height >= _SMALLEST_BOX[1] * em for box in boxes
    )
    return placed, marks, roomy


def _note(figure: Figure, page: Page) -> tuple[tuple[str, ...], float]:
    """Its lines and their size."""
    size, room = _NOTE * page.em, page.width - 2 * _MARGIN * page.em
    if figure.note is None:
        return (), size
    text = figure.note.say(page.language)
    return fitted(text, size, room, 1 if 0.82 * length(text) * size < room else 2)
