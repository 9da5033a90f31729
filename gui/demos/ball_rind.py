"""The share of a ball that lies just under its surface: a part of the Gaussian shell's demo."""

import numpy as np

from gui.demos import dimension
from gui.demos.dimension import Cursor
from gui.demos.dimension_numbers import exact, measured
from gui.spec.figure import Axis, Caption, Curves, Dots, Guide, Layer, Panel
from gui.spec.text import symbols, tr
from gui.spec.theme import Role
from model.core import geometry
from model.core.dimension import DIMENSIONS
from model.core.trials import mean
from model.demos.gaussian_shell import Result


def rind_panels(result: Result, cursor: Cursor) -> list[Panel]:
    """Against the thickness (PRML 1.22), and against the dimension."""
    p, rind = cursor.p, result.settings.rind
    depth, marks = np.r_[0, np.geomspace(1e-5, 1, 250)], np.linspace(0.1, 0.9, 9)
    counted = mean(result.depths(p) <= marks[:, None])
    layers: list[Layer] = [
        Curves(f"p {each}", Role.MUTED, (depth, geometry.rind_share(each, depth)), weight=0.5)
        for each in (1, 2, 5, 20)
    ]
    layers += [
        Curves("rind", Role.FORMULA, (depth, geometry.rind_share(p, depth)), weight=1.15),
        Dots("rind simulated", Role.SIMULATED, (marks, counted.value), error=counted.error),
        Guide(
            "depth",
            Role.HANDLE,
            x=rind,
            handle=True,
            along=0.08,
            text=symbols("ε = {rind:g}", rind=rind),
        ),
    ]
    layers += [
        Caption(
            f"p {each} name",
            Role.MUTED,
            (at, float(geometry.rind_share(each, at))),
            symbols("p = {p}", p=each),
            side="right",
        )
        for each, at in ((1, 0.45), (2, 0.35), (5, 0.23), (20, 0.085))
    ]
    x = Axis(tr("thickness of the rind, ε"), -0.02, 1.02)
    y = Axis(tr("share of the volume"), *dimension.SHARES, percent=True)
    curve = [
        cursor.formula("share", geometry.rind_share(DIMENSIONS, rind)),
        cursor.simulated("share simulated", result.simulated_rind),
    ]
    readouts = [
        exact(result.readouts, "rind_share", tr("share, by formula"), ".1%"),
        measured(result.readouts, "rind_share_simulated", spec=".1%"),
    ]
    return [
        Panel("rind", tr("Volume in the rind"), x, y, layers),
        cursor.panel(
            "share", symbols("ε = {rind:g}", rind=rind), y, curve, readouts, shares_y=True
        ),
    ]
