"""What a grid costs, and what the same evaluations buy on a grid and at random."""

import math

import numpy as np

from gui.demos import dimension
from gui.demos.dimension import Cursor, landmark, level
from gui.demos.dimension_numbers import exact, magnitude, measured
from gui.spec.controls import Show, Slider
from gui.spec.demo import Demo
from gui.spec.figure import Axis, Curves, Figure, Layer, Panel, Readout
from gui.spec.text import Text, tr, trn
from gui.spec.theme import Role
from model.core.dimension import DIMENSIONS, LECTURE_DIMENSION
from model.demos.grid_cost import (
    LECTURE_STEP,
    LOG10_SPEED,
    YEAR,
    GridCost,
    Result,
    log10_evaluations,
)
from model.state import View

_GRID, _RANDOM = tr("on a grid"), tr("Monte Carlo")
_UNIVERSE = 13.8e9 * YEAR


def duration(log10_seconds: float) -> Text:
    """In the largest unit that leaves a number of at least 1."""

    def of(unit: float) -> Text:
        return magnitude(log10_seconds - math.log10(unit))

    if log10_seconds >= math.log10(1e6 * YEAR):
        return tr("{value} years", value=of(YEAR))
    seconds = 10**log10_seconds * (1 + 1e-12)
    if seconds >= YEAR:
        return trn("{n:,} year", "{n:,} years", round(seconds / YEAR))
    units = (
        (86_400, tr("{value} days", value=of(86_400))),
        (3600, tr("{value} h", value=of(3600))),
        (60, tr("{value} min", value=of(60))),
        (1, tr("{value} s", value=of(1))),
        (1e-3, tr("{value} ms", value=of(1e-3))),
        (1e-6, tr("{value} µs", value=of(1e-6))),
        (0, tr("{value} ns", value=of(1e-9))),
    )
    return next(text for unit, text in units if seconds >= unit)


def _cost(result: Result, cursor: Cursor, view: View) -> Panel:
    step, count = result.settings.step, result.log10_evaluations
    lecture = float(log10_evaluations(LECTURE_DIMENSION, LECTURE_STEP))
    usual = DIMENSIONS, log10_evaluations(DIMENSIONS, LECTURE_STEP)
    layers: list[Layer] = [
        level("second", LOG10_SPEED, tr("a second")),
        level("year", LOG10_SPEED + math.log10(YEAR), tr("a year")),
        level("universe", LOG10_SPEED + math.log10(_UNIVERSE), tr("age of the Universe")),
        Curves("lecture curve", Role.MUTED, usual, weight=0.5, off_scale=False),
        cursor.formula("grid", log10_evaluations(DIMENSIONS, step), label=_GRID),
        *landmark("lecture", LECTURE_DIMENSION, lecture, magnitude(lecture), side="left"),
    ]
    if "integral" in view.layers:
        flat = np.full(len(DIMENSIONS), log10_evaluations(2, step))  # 1/ε²
        layers.append(cursor.formula("monte carlo", flat, Role.SIMULATED, _RANDOM))
    readouts = [
        Readout("log10_evaluations", tr("evaluations on a grid"), magnitude(count), Role.FORMULA),
        Readout("log10_seconds", tr("at 10⁹ a second"), duration(count - LOG10_SPEED)),
    ]
    y = dimension.powers_axis(tr("evaluations of the function"))
    return cursor.panel(
        "cost", tr("Cost at ε = {step:g}", step=step), y, layers, readouts, knob=0.225
    )


def _errors(result: Result, cursor: Cursor) -> Panel:
    errors, numbers = result.errors, result.readouts
    layers = [
        cursor.formula("grid error", errors.grid, label=_GRID),
        cursor.formula("monte carlo error", errors.monte_carlo, Role.SIMULATED, _RANDOM),
        cursor.simulated("simulated", result.simulated),
    ]
    readouts = [
        exact(numbers, "grid_error", _GRID, "#.2g"),
        exact(numbers, "monte_carlo_error", _RANDOM, "#.2g", Role.SIMULATED),
        measured(numbers, "monte_carlo_error_simulated", spec="#.2g"),
    ]
    title = tr("An integral, at equal cost: n = {cost:,}", cost=int(errors.cost[cursor.p - 1]))
    y = Axis(tr("error of the integral"), 1e-8, 2, log=True)
    return cursor.panel("errors", title, y, layers, readouts)


def figure(result: Result, view: View) -> Figure:
    cursor = Cursor(result.settings.dimension, letter="d")
    panels, note = [_cost(result, cursor, view)], None
    if "integral" in view.layers:
        panels.append(_errors(result, cursor))
        if 2**cursor.p > result.settings.budget:
            note = tr("The budget no longer pays for even two nodes along every axis.")
    return Figure(panels, note=note)


DEMO = Demo(
    "grid-cost",
    tr("Cost of a grid"),
    GridCost(),
    [
        dimension.dimension_slider("d"),
        Slider(
            "step",
            tr("Grid step, ε"),
            tr("The distance between nodes along each axis"),
            decimals=3,
            log=True,
        ),
        Show("integral", _RANDOM, tr("Compare the grid with random points"), on=True),
        Slider(
            "budget",
            tr("Budget"),
            tr("The most evaluations that either method may spend on the integral"),
            log=True,
        ),
        *dimension.REPEATING,
    ],
    figure,
    dimension.HINT,
    gesture=dimension.drag_dimension,
)
