"""LaTeX -> SVG outlines, with terms in the colours of their roles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from threading import Lock

from gui.spec.frame import Box
from gui.spec.theme import Role, Theme, color_code

_SIZE = 20
_APART, _LEADING = 1.6, 0.4  # ems between formulas
_ENGINE = Lock()  # ziamath reads its font through one shared file position
# Typesetting is slow, so it is done once with a stand-in colour for each role.
_STAND_IN = {role: f"#abcd{index:02x}" for index, role in enumerate(Role)}


@dataclass(frozen=True)
class Formula:
    svg: str
    width: float  # in ems
    height: float
    ascent: float  # above the baseline


def typeset(latex: str, theme: Theme) -> Formula:
    """Takes tens of milliseconds the first time, so keep it off the GUI thread."""
    with _ENGINE:
        formula = _typeset(latex)
    svg = formula.svg
    for role, code in _STAND_IN.items():
        svg = svg.replace(code, color_code(theme.color(role)))
    return replace(formula, svg=svg)


@cache
def _typeset(latex: str) -> Formula:
    import ziamath  # noqa: PLC0415 - loads its font, which start-up should not wait for

    ziamath.config.svg2 = False  # Qt cannot draw SVG 2's symbols
    latex = re.sub(
        r"\\role\{(\w+)\}", lambda term: rf"\textcolor{{{_STAND_IN[Role[term[1].upper()]]}}}", latex
    )
    svg = ziamath.Latex(latex, size=_SIZE, color=_STAND_IN[Role.INK]).svg()
    box = re.search(r'viewBox="\S+ (\S+) (\S+) (\S+)"', svg)
    assert box
    top, width, height = (float(value) / _SIZE for value in box.groups())
    return Formula(svg, width, height, -top)


def arranged(formulas: Sequence[Formula], width: float, height: float, largest: float) -> list[Box]:
    """Places within a rectangle, in rows of as many formulas as makes them largest."""
    options = []
    for per_row in range(1, len(formulas) + 1):
        rows = [formulas[start : start + per_row] for start in range(0, len(formulas), per_row)]
        widths = [sum(f.width + _APART for f in row) - _APART for row in rows]
        heights = [_ascent(row) + max(f.height - f.ascent for f in row) + _LEADING for row in rows]
        options.append(
            (min(width / max(widths), height / sum(heights), largest), rows, widths, heights)
        )
    em, rows, widths, heights = max(reversed(options), key=lambda option: option[0])
    places, top = [], (height - sum(heights) * em) / 2
    for row, across, down in zip(rows, widths, heights, strict=True):
        left = (width - across * em) / 2
        for formula in row:
            y = top + (_ascent(row) - formula.ascent + _LEADING / 2) * em
            places.append(Box(left, y, formula.width * em, formula.height * em))
            left += (formula.width + _APART) * em
        top += down * em
    return places


def _ascent(row: Sequence[Formula]) -> float:
    return max(formula.ascent for formula in row)
