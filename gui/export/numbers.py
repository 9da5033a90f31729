"""The numbers behind a figure, and its training points, as CSV."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gui.export.figures import figuring
from gui.export.jobs import Job, part
from gui.export.options import Options
from gui.scene.layout import arrange
from gui.spec import figure as spec
from gui.spec.demo import AnyDemo
from gui.spec.figure import evaluated
from gui.spec.frame import Box
from gui.spec.samples import axis_names, class_names
from gui.spec.text import Language
from model.core.grid import Grid
from model.core.sample import SampleSettings
from model.errors import InputError
from model.files.csv_writer import Cell, points_csv, table_csv
from model.state import State

HEADER = ("panel", "layer", "label", "part", "x", "y", "low", "high", "value")
_CURVE_PIXELS = 600  # across a panel, for layers that are functions of its pixels
_MAP_CELLS = 50

Row = list[Cell]


def plotted_numbers(demo: AnyDemo, state: State[Any], options: Options) -> Job[bytes]:
    """The readouts, then a row for each vertex, dot and bar, and last for each cell of a map."""
    figure = yield from part(figuring(demo, state, options.panel), 0, 0.6)
    language, exact = options.language, demo.model.solve(state.settings).readouts
    rows: list[Row] = []
    maps: list[Row] = []
    for key, readouts in (*((p.key, p.readouts) for p in figure.panels), ("", figure.readouts)):
        for readout in readouts:
            if not {readout.key, f"{readout.key}?"} & state.view.hidden:
                value = exact.get(readout.key, readout.value.say(language))
                rows.append([key, readout.key, readout.label.say(language), *[None] * 5, value])
    page = Options().page(vector=True)
    for placed in arrange(figure.stacks, state.view, page, Box(0, 0, page.width, page.height)):
        panel = placed.panel
        grid = Grid(placed.frame.rect, _CURVE_PIXELS, _CURVE_PIXELS, panel.x.log)
        for layer in panel.layers:
            name = [panel.key, layer.key, _label(layer, language)]
            into = maps if isinstance(layer, spec.Regions | spec.Image) else rows
            into += ([*name, *cells] for cells in _cells(layer, grid))
            yield 0.8
    return table_csv(HEADER, rows + maps)


def has_points(state: State[Any]) -> bool:
    return isinstance(state.settings, SampleSettings)


def training_points(demo: AnyDemo, state: State[Any], language: Language) -> Job[bytes]:
    if not has_points(state):
        raise InputError("{demo} has no training points", demo=demo.id)
    sample, labelled = state.settings.current(), state.settings.labelled
    yield 0.2
    names = [name.say(language) for name in class_names(sample)] if labelled else []
    if not sample.class_names and names != sorted(names):
        # A file's classes are read in the order of their names, and ties go to the first.
        names = [f"{number} {name}" for number, name in enumerate(names, 1)]
    axes = axis_names(sample, ("x1", "x2") if labelled else ("x", "y"))
    return points_csv(sample, names, [axis.say(language) for axis in axes])


def _label(layer: spec.Layer, language: Language) -> str:
    text = layer.label or (layer.text if isinstance(layer, spec.Caption | spec.Guide) else None)
    return text.say(language) if text else ""


def _cells(layer: spec.Layer, grid: Grid) -> Iterator[Row]:
    cells = grid.coarser(_CURVE_PIXELS / _MAP_CELLS)
    x: Any
    y: Any
    match layer:
        case spec.Curves() | spec.Area():
            x, y = np.broadcast_arrays(*np.atleast_2d(*evaluated(layer.data, grid)))
            drawn = ~np.isnan(x + y)
            starts = drawn & ~np.pad(drawn, ((0, 0), (1, 0)))[:, :-1]
            yield from _rows(part=starts.cumsum()[drawn.ravel()], x=x[drawn], y=y[drawn])
        case spec.Dots():
            x, y = evaluated(layer.data, grid)
            error = np.nan if layer.error is None else layer.error
            yield from _rows(x=x, y=y, low=np.subtract(y, error), high=np.add(y, error))
        case spec.Band():
            x, low, high = evaluated(layer.data, grid)
            yield from _rows(x=x, low=low, high=high)
        case spec.Bars():
            edges, tops = np.asarray(layer.edges), np.add(layer.base, layer.heights)
            middles = (edges[:-1] + edges[1:]) / 2
            x, y = (tops, middles) if layer.sideways else (middles, tops)
            yield from _rows(x=x, y=y, low=edges[:-1], high=edges[1:], value=layer.heights)
        case spec.Guide():
            yield [None, layer.x, layer.y, None, None, None]
        case spec.Caption(at=(x, y)):
            yield from _rows(x=x, y=y)
        case spec.Regions():
            yield from _rows(x=cells.xs, y=cells.ys[:, None], value=layer.data(cells) + 1)
        case spec.Image():
            shades = layer.data(cells).reshape(-1, cells.height, cells.width)
            parts = np.arange(1, len(shades) + 1)[:, None, None]
            yield from _rows(part=parts, x=cells.xs, y=cells.ys[:, None], value=shades)


def _rows(**columns: ArrayLike) -> Iterator[Row]:
    """Columns that are not given, and NaN, are empty cells."""
    arrays = np.broadcast_arrays(*(columns.get(name, np.nan) for name in HEADER[3:]))
    cells = [np.where(np.isnan(a), np.array(None), a).ravel().tolist() for a in arrays]
    return map(list, zip(*cells, strict=True))
