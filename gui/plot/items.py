"""A graphics item for each kind of mark. Items are updated in place, and only when they differ."""

import math
from functools import cache, lru_cache

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsSimpleTextItem,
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
def _font(bold: bool) -> tuple[QFont, float]:
    """With its ascent."""
    font = QFont(FAMILY)
    font.setPixelSize(_FONT_PIXELS)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font, QFontMetricsF(font).ascent()


class _Bounded:
    """pyqtgraph works out its bounds for any transform, at each call. Here there is none."""

    enclosure = QRectF()

    def boundingRect(self) -> QRectF:
        return self.enclosure

    def enclose(self: pg.GraphicsItem, xy: Floats, margin: float) -> None:
        self.prepareGeometryChange()
        self.enclosure = QRectF()
        if len(xy) and not np.isnan(left := float(np.fmin.reduce(xy[:, 0]))):
            top = float(np.fmin.reduce(xy[:, 1]))
            right, bottom = (float(np.fmax.reduce(v)) for v in xy.T)
            inner = QRectF(left, top, right - left, bottom - top)
            self.enclosure = inner.adjusted(-margin, -margin, margin, margin)


class _Line(_Bounded, pg.PlotCurveItem):  # type: ignore[misc]
    pass


class _Scatter(_Bounded, QGraphicsItem):
    """One picture stamped at many places. ScatterPlotItem would look up a style for each point."""

    def __init__(self) -> None:
        super().__init__()
        self._stamp = QPixmap()
        self._places = PrimitiveArray(QPainter.PixmapFragment, 10)

    def place(self, stamp: QPixmap, xy: Floats, ratio: float) -> None:
        self._stamp, side = stamp, stamp.width()
        self._places.resize(len(xy))
        # A fragment is its centre, its rectangle in the stamp, two scales, a turn and an opacity.
        fragments = self._places.ndarray()
        fragments[:, :2] = xy
        fragments[:, 2:] = 0, 0, side, side, 1 / ratio, 1 / ratio, 0, 1
        self.enclose(xy, side / ratio)
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        if len(self._places):
            first, count = self._places.drawargs()
            painter.drawPixmapFragments(first, count, self._stamp)


class _Picture(_Bounded, QGraphicsItem):
    """Pixels in the screen's own format. ImageItem would convert them at every painting."""

    def place(self, mark: Bitmap) -> None:
        (height, width), formats = mark.pixels.shape[:2], QImage.Format
        given = formats.Format_Indexed8 if mark.palette else formats.Format_RGBA8888
        image = QImage(mark.pixels.data, width, height, mark.pixels.strides[0], given)
        if mark.palette:
            image.setColorTable([QColor(*color).rgba() for color in mark.palette])
        native = (
            formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB32
        )
        self._image, self._smooth = image.convertToFormat(native), mark.smooth
        self.prepareGeometryChange()
        self.enclosure = QRectF(mark.box.left, mark.box.top, mark.box.width, mark.box.height)
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._smooth)
        painter.drawImage(self.enclosure, self._image)


def new_item(mark: Mark) -> QGraphicsItem:
    item: QGraphicsItem
    match mark:
        case Stroke():
            item = _Line()
        case Markers():
            item = _Scatter()
        case Bitmap():
            item = _Picture()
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
            size, edge = (round(length * ratio, 1) for length in (mark.size, mark.edge_width))
            item.place(_stamp(mark.symbol, size, mark.fill, mark.edge, edge), mark.xy, ratio)
        case Bitmap():
            item.place(mark)
        case Fill():
            path = path_of(mark.xy)
            path.setFillRule(Qt.FillRule.WindingFill)
            item.setPath(path)
            item.setBrush(_brush(mark.color))
        case Words():
            _update_words(item, mark)


def _update_words(item: QGraphicsSimpleTextItem, mark: Words) -> None:
    font, ascent = _font(mark.bold)
    if item.font() != font:
        item.setFont(font)
    item.setText(mark.text)
    item.setBrush(_brush(mark.color))
    scale = mark.size / _FONT_PIXELS
    cos, sin = (0.0, -scale) if mark.upright else (scale, 0.0)
    place = QTransform(cos, sin, -sin, cos, mark.x, mark.y)
    item.setTransform(place.translate(-mark.align * item.boundingRect().width(), -ascent))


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


@lru_cache(maxsize=256)
def _stamp(symbol: Symbol, size: float, fill: Color, edge: Color, edge_width: float) -> QPixmap:
    """A marker in device pixels."""
    side = math.ceil(2 * size * np.abs(SHAPES[symbol]).max() + edge_width) + 1
    stamp = QPixmap(side, side)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(_pen(edge, edge_width))
        painter.setBrush(_brush(fill))
        painter.setTransform(QTransform(size, 0, 0, size, side / 2, side / 2))
        painter.drawPath(symbol_path(symbol))
    return stamp
