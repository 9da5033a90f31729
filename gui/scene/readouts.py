"""The few numbers that matter, set large. Their places depend on their labels alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from gui.scene.fonts import LEADING, fitted
from gui.scene.marks import Mark, Page, Words
from gui.spec.figure import Readout
from gui.spec.theme import Role

_LABEL, _VALUE, _NARROWEST, _BETWEEN = 0.82, 1.5, 6.2, 0.55  # ems


@dataclass(frozen=True)
class Board:
    """Readouts in equal cells, each a value over its label."""

    readouts: Sequence[Readout]
    page: Page
    width: float

    @cached_property
    def per_row(self) -> int:
        """As many as leave every label two lines of nearly full size."""
        labels = [readout.label.say(self.page.language) for readout in self.readouts]
        ems = self.width / self.page.em
        most = max(1, min(int(ems / _NARROWEST), len(labels)))
        while most > 1 and any(
            fitted(x, _LABEL, ems / most - 0.5, 2)[1] < 0.79 * _LABEL for x in labels
        ):
            most -= 1
        rows = -(-len(self.readouts) // most)
        return -(-len(self.readouts) // rows) if rows else 1

    @property
    def cell(self) -> float:
        return min(self.width / self.per_row, 15 * self.page.em)

    @cached_property
    def height(self) -> float:
        rows = self._rows()
        return sum(self._row_height(row) for row in rows) - (_BETWEEN * self.page.em if rows else 0)

    def marks(self, key: str, left: float, top: float) -> dict[str, Mark]:
        page, marks = self.page, dict[str, Mark]()
        room = self.cell - 0.5 * page.em
        for whole in self._rows():
            row = [readout for readout in whole if not readout.held]
            for index, readout in enumerate(row):
                x = left + self.width / 2 + (index + 0.5 - len(row) / 2) * self.cell
                y = top + (0.3 + _VALUE * 0.85) * page.em
                name, color = f"{key} readout {readout.key}", page.theme.lettering(readout.role)
                said = readout.value.say(page.language)
                (value,), size = fitted(said, _VALUE * page.em, room, bold=True)
                marks[name] = Words(value, x, y, size, color, 0.5, bold=True)
                lines, size = self._label(readout)
                quiet = page.theme.tint(Role.INK, 0.78)
                for number, line in enumerate(lines, 1):
                    baseline = y + 0.15 * page.em + number * LEADING * size
                    marks[f"{name} {number}"] = Words(line, x, baseline, size, quiet, 0.5)
            top += self._row_height(whole) if row else 0
        return marks

    def _rows(self) -> list[Sequence[Readout]]:
        step = self.per_row
        return [self.readouts[start : start + step] for start in range(0, len(self.readouts), step)]

    def _label(self, readout: Readout) -> tuple[tuple[str, ...], float]:
        em = self.page.em
        return fitted(readout.label.say(self.page.language), _LABEL * em, self.cell - 0.5 * em, 2)

    def _row_height(self, row: Sequence[Readout]) -> float:
        lines = max(len(self._label(readout)[0]) for readout in row)
        return (0.65 + _BETWEEN + _VALUE * 0.85 + lines * LEADING * _LABEL) * self.page.em
