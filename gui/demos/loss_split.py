"""The second view of the `loss` demo: a whole predictor, and the terms of its EPE."""

import numpy as np

from gui.spec.figure import Axis, Band, Bars, Curves, Dots, Figure, Guide, Layer, Panel, Readout
from gui.spec.text import number, symbols, tr
from gui.spec.theme import SOLID, Role
from model.demos.loss import XS, Result

_TERMS = (
    ("deviation", tr("squared distance from f to the mean"), symbols("(f − m)²"), Role.BIAS),
    ("noise", tr("noise in y"), symbols("(m − y)²"), Role.NOISE),
    ("cross_term", tr("cross term"), symbols("2(…)(…)"), Role.INK),
    ("epe", symbols("EPE"), symbols("EPE"), Role.RISK),
)


def predictor(result: Result) -> list[Layer]:
    return [
        Band("deviation", Role.BIAS, (XS, result.joint.mean(XS), result.predictor), opacity=0.25),
        Curves("predictor", Role.HANDLE, (XS, result.predictor), label=tr("your predictor f")),
    ]


def _terms(result: Result) -> Panel:
    """A waterfall: each term starts where the one before ends, and the total stands beside them."""
    exact = np.array(result.split)
    bases = np.r_[0, np.cumsum(exact[:2]), 0]
    layers: list[Layer] = [Guide("total", Role.MUTED, y=result.split.epe, weight=0.4)]
    for place, (key, _, _, role) in enumerate(_TERMS):
        edges, end = [place - 0.4, place + 0.4], bases[place] + exact[place]
        layers += [
            Bars(key, role, edges, [exact[place]], base=bases[place]),
            Curves(f"{key} top", role, ([place - 0.36, place + 0.36], [end, end]), dash=SOLID),
        ]
    simulated = range(len(_TERMS)), bases + result.split_simulated
    layers.append(
        Dots("simulated", Role.SIMULATED, simulated, label=tr("simulated loss"), size=1.3)
    )
    names = [(place, term[2]) for place, term in enumerate(_TERMS)]
    x = Axis(tr("terms, with m = E[y | x]"), -0.6, 3.6, ticks=names)
    y = Axis(tr("contribution to EPE"), 0, 2.5)
    return Panel("terms", tr("EPE under squared loss"), x, y, layers, zoomable=False)


def figure(joint: Panel, result: Result) -> Figure:
    rows = [(key, name, role) for key, name, _, role in _TERMS]
    rows.append(("epe_simulated", tr("simulated loss"), Role.SIMULATED))
    readouts = [Readout(key, name, number(result.readouts[key]), role) for key, name, role in rows]
    note = None
    if result.settings.loss != "squared":
        note = tr("The split holds for squared loss, so that is what f is judged by here.")
    return Figure([joint, _terms(result)], readouts, note)
