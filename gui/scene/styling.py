"""The pen of a line and the look of a dot, the same in a panel and in the legend."""

from gui.scene.marks import CLEAR, Markers, Page, Stroke
from gui.spec.figure import Curves, Dots, Guide
from gui.spec.theme import STYLES, faded
from model.arrays import Floats

DOT = 0.5  # ems across


def stroke(layer: Curves | Guide, page: Page, xy: Floats, *, sample: bool = False) -> Stroke:
    """A `sample`, for the legend, is kept plain to see however faint the layer is."""
    opacity = max(layer.opacity, 0.6 * sample) if isinstance(layer, Curves) else 1.0
    dash = STYLES[layer.role].dash if layer.dash is None else layer.dash
    color = faded(page.theme.color(layer.role), opacity)
    return Stroke(xy, color, page.line * layer.weight, dash)


def markers(layer: Dots, page: Page, xy: Floats, *, sample: bool = False) -> Markers:
    size = min(max(layer.size, 1.2 * min(1, layer.size + 0.3)), 1.5) if sample else layer.size
    size *= DOT * page.em * page.theme.weight**0.5
    symbol = layer.symbol or STYLES[layer.role].symbol
    color = faded(page.theme.color(layer.role), max(layer.opacity, 0.6 * sample))
    if layer.hollow:
        edge = 0.65 * page.line / page.theme.weight**0.5  # heavier, and rings run into blots
        return Markers(xy, symbol, size, CLEAR, color, min(edge, size / 5))
    return Markers(xy, symbol, size, color, faded(page.theme.paper, layer.opacity), size / 12)
