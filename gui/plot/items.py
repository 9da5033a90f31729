"""A graphics item for each kind of mark. Items are updated in place, and only when they differ."""

from functools import cache, lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsSimpleTextItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from gui.plot.dashes import dashed
from gui.scene.fonts import FAMILY
from gui.scene.marks import SHAPES, Bitmap, Fill, Mark, Markers, Stroke, Words
from gui.spec.theme import Color, Dash, Symbol
from model.arrays import Floats

_FONT_PIXELS = 64  # Qt's sizes are whole pixels, so words are set large and scaled


def path_of(xy: Floats) -> QPainterPath:
    path: QPainterPath = pg.arrayToQPath(xy[:, 0], xy[:, 1], connect="finite")
    return path


@cache
def symbol_path(symbol: Symbol) -> QPainterPath:
    path = path_of(SHAPES[symbol])
    path.closeSubpath()
    return path


@lru_cache(maxsize=256)
def _pen(color: Color, pixels: float, dash: Dash = ()) -> QPen:
    """Cosmetic, as pyqtgraph expects: its width is in device pixels."""
    if not pixels:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(QColor(*color), pixels)
    pen.setCosmetic(True)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dash:
        pen.setDashPattern(list(dash))
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    return pen


@lru_cache(maxsize=256)
def _brush(color: Color) -> QBrush:
    return QBrush(QColor(*color))


@cache
def _font(bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(FAMILY)
    font.setPixelSize(_FONT_PIXELS)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font, QFontMetricsF(font)


class _Bounded:
    """pyqtgraph works out its bounds for any transform, at each call. Here there is none."""

    enclosure = QRectF()

    def boundingRect(self) -> QRectF:
        return self.enclosure

    def enclose(self: pg.GraphicsItem, xy: Floats, margin: float) -> None:
        self.prepareGeometryChange()
        self.enclosure = QRectF()
        if len(xy) and np.isfinite(low := np.fmin.reduce(xy) - margin).all():
            self.enclosure = QRectF(*low, *(np.fmax.reduce(xy) + margin - low))


class _Line(_Bounded, pg.PlotCurveItem):  # type: ignore[misc]
    pass


class _Scatter(_Bounded, pg.ScatterPlotItem):  # type: ignore[misc]
    pass


class _Picture(pg.ImageItem):  # type: ignore[misc]
    smooth = False

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.smooth)
        super().paint(painter, option, widget)


def new_item(mark: Mark) -> QGraphicsItem:
    item: QGraphicsItem
    match mark:
        case Stroke():
            item = _Line()
        case Markers():
            item = _Scatter(antialias=True)
        case Bitmap():
            item = _Picture(axisOrder="row-major")
        case Fill():
            item = QGraphicsPathItem()
            item.setPen(QPen(Qt.PenStyle.NoPen))
        case _:
            item = QGraphicsSimpleTextItem()
    return item


def update(item: pg.GraphicsItem, mark: Mark, ratio: float) -> None:
    match mark:
        case Stroke():
            _update_stroke(item, mark, ratio)
        case Markers():
            _update_markers(item, mark, ratio)
        case Bitmap():
            item.smooth = mark.smooth
            item.setImage(mark.rgba, autoLevels=False, levels=None)
            item.setRect(QRectF(mark.box.left, mark.box.top, mark.box.width, mark.box.height))
        case Fill():
            path = path_of(mark.xy)
            path.setFillRule(Qt.FillRule.WindingFill)
            item.setPath(path)
            item.setBrush(_brush(mark.color))
        case Words():
            font, metrics = _font(mark.bold)
            item.setFont(font)
            item.setText(mark.text)
            item.setBrush(_brush(mark.color))
            place = QTransform().translate(mark.x, mark.y).rotate(-90 * mark.upright)
            place.scale(mark.size / _FONT_PIXELS, mark.size / _FONT_PIXELS)
            place.translate(-mark.align * metrics.horizontalAdvance(mark.text), -metrics.ascent())
            item.setTransform(place)


def _update_stroke(item: _Line, mark: Stroke, ratio: float) -> None:
    xy, dash = mark.xy, mark.dash
    # Separate segments are several times quicker, but translucent ones show through each other.
    opaque = mark.color[3] == 255
    if opaque and dash:
        xy, dash = dashed(xy, dash, mark.width), ()
    item.enclose(xy, mark.width + 1)
    item.setSegmentedLineMode("on" if opaque else "off")
    pen = _pen(mark.color, mark.width * ratio, dash)
    item.setData(xy[:, 0], xy[:, 1], pen=pen, connect="finite", antialias=True)


_ROOM = 1.6  # pyqtgraph crops a symbol to a unit square, which stars and triangles overstep


@cache
def _fitted_symbol(symbol: Symbol) -> QPainterPath:
    return QTransform.fromScale(1 / _ROOM, 1 / _ROOM).map(symbol_path(symbol))


def _update_markers(item: _Scatter, mark: Markers, ratio: float) -> None:
    item.enclose(mark.xy, mark.size + 2)
    item.setData(
        x=mark.xy[:, 0],
        y=mark.xy[:, 1],
        symbol=_fitted_symbol(mark.symbol),
        size=round(mark.size * _ROOM, 1),
        brush=_brush(mark.fill),
        pen=_pen(mark.edge, round(mark.edge_width * ratio, 1)),
    )
