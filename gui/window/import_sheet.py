"""The import dialog's picture of a table: its first rows, and a sentence on what they became."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from gui.spec.tables import left_out
from gui.spec.text import Text, joined, symbols, tr, trn
from gui.spec.theme import Role, Theme
from model.files.cells import shortened
from model.files.source import Loaded

if TYPE_CHECKING:
    from model.files.preview import Preview


class Sheet(QTableWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)

    def display(self, seen: Preview) -> None:
        """The chosen columns stand first, in the order of their roles."""
        order = {number: place for place, number in enumerate(seen.chosen)}
        columns = sorted(seen.columns, key=lambda column: order.get(column.number, len(order)))[:30]
        tint, quiet = (QColor(*self._theme.tint(*t)) for t in ((Role.DATA, 0.12), (Role.INK, 0.6)))
        self.clear()
        self.setRowCount(len(seen.rows))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels([str(row) for row in seen.rows])
        self.setHorizontalHeaderLabels([column.name or str(column.number) for column in columns])
        for place, column in enumerate(columns):
            for row, cell in enumerate(column.cells):
                item = QTableWidgetItem(cell)
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                if column.number in order:
                    item.setBackground(tint)
                else:
                    item.setForeground(quiet)
                self.setItem(row, place, item)
        self.resizeColumnsToContents()


def summary(loaded: Loaded) -> Text:
    """The counts and the ranges: a misread mark or encoding shows in them at a glance."""
    sample, points = loaded.sample, loaded.sample.points
    first = trn("{n:,} point read", "{n:,} points read", len(points))
    if sample.class_names:
        counts = np.bincount(points.labels, minlength=sample.classes).tolist()
        classes = [
            symbols("{name} ({n:,})", name=shortened(name), n=count)
            for name, count in zip(sample.class_names, counts, strict=True)
        ]
        first = joined(": ", first, joined(", ", *classes))
    names = sample.axis_names or (("x₁", "x₂") if loaded.labelled else ("x", "y"))
    ranges = [
        tr("{name} from {low:.6g} to {high:.6g}", name=shortened(name), low=v.min(), high=v.max())
        for name, v in zip(names, points.xy.T, strict=True)
    ]
    lines = [first, joined("; ", *ranges)]
    if sample.test:
        lines.append(trn("{n:,} test point read", "{n:,} test points read", len(sample.test)))
    if loaded.skipped:
        lines.append(left_out(loaded.skipped))
    return joined("\n", *lines)
