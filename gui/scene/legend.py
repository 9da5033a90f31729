"""The legend: rows above the panels, where it can cover no data."""

from dataclasses import dataclass, replace

import numpy as np

from gui.scene.fonts import length, shortened
from gui.scene.marks import SHAPES, Fill, Mark, Page, Words, rectangle
from gui.scene.styling import markers, stroke
from gui.spec.figure import Area, Band, Bars, Curves, Dots, Figure, Guide, Layer
from gui.spec.frame import Box
from gui.spec.theme import faded

_SIZE, _ROW, _SPACE = 0.88, 1.4, 1.2  # ems


@dataclass(frozen=True)
class Legend:
    page: Page
    entries: dict[str, Layer]
    widths: dict[str, float]  # in ems
    rows: list[list[str]]

    @classmethod
    def of(cls, figure: Figure, page: Page) -> Legend:
        room = page.width / page.em - 1.2 + _SPACE
        layers = [layer for panel in figure.panels for layer in panel.layers]
        entries: dict[str, Layer] = {}
        for layer in sorted(layers, key=lambda layer: not isinstance(layer, Dots)):
            if layer.label:
                label = shortened(layer.label.say(page.language), min(room - 4, 32) / _SIZE)
                entries.setdefault(label, layer)
        widths = {
            label: _swatch_width(layer) + 0.4 + length(label) * _SIZE + _SPACE
            for label, layer in entries.items()
        }
        # Rows of about equal length look better than a full one and a stub.
        options = (_broken(widths, room * share) for share in (0.5, 0.6, 0.7, 0.8, 0.9, 1))
        return cls(page, entries, widths, min(options, key=len))

    @property
    def height(self) -> float:
        rows = max(len(self.rows), self.page.live)
        return (rows * _ROW + 0.3) * self.page.em if rows else 0.0

    def marks(self, top: float) -> dict[str, Mark]:
        page, em = self.page, self.page.em
        marks: dict[str, Mark] = {}
        for number, row in enumerate(self.rows):
            x = (page.width - (sum(self.widths[label] for label in row) - _SPACE) * em) / 2
            y = top + (number + 0.5) * _ROW * em
            for label in row:
                layer, key = self.entries[label], f"legend {len(marks)}"
                box = Box(x, y - 0.4 * em, _swatch_width(layer) * em, 0.8 * em)
                marks[key] = _swatch(layer, page, box)
                start, baseline = box.right + 0.4 * em, y + 0.32 * em
                marks[f"{key} words"] = Words(label, start, baseline, _SIZE * em, page.theme.ink)
                x += self.widths[label] * em
        return marks


def _broken(widths: dict[str, float], room: float) -> list[list[str]]:
    rows: list[list[str]] = []
    for label, width in widths.items():
        if rows and sum(widths[other] for other in rows[-1]) + width <= room:
            rows[-1].append(label)
        else:
            rows.append([label])
    return rows


def _swatch_width(layer: Layer) -> float:
    return 2.0 if isinstance(layer, Curves | Guide) else 0.9


def _swatch(layer: Layer, page: Page, box: Box) -> Mark:
    middle = box.top + box.height / 2
    if isinstance(layer, Curves | Guide):
        cap = max(layer.weight - 1, 0) * page.line / 2  # by which a thick line outruns its ends
        ends = np.array([[box.left + cap, middle], [box.right - cap, middle]])
        line = stroke(layer, page, ends, sample=True)
        # One long dash would pass for a solid line.
        fit = min(1, box.width / (line.width * sum(line.dash + line.dash[:1]))) if line.dash else 1
        return replace(line, dash=tuple(max(fit * part, min(part, 1.4)) for part in line.dash))
    if isinstance(layer, Dots):
        dot = markers(layer, page, np.array([[box.left + box.width / 2, middle]]), sample=True)
        largest = (1.3 * box.width - dot.edge_width) / np.ptp(SHAPES[dot.symbol][:, 0])
        return replace(dot, size=min(dot.size, float(largest)))
    opacity = layer.opacity if isinstance(layer, Area | Band | Bars) else 0.35
    return Fill(rectangle(box), faded(page.theme.color(layer.role), opacity))
