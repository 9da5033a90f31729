"""Shows a Scene. The scene's coordinates are the widget's own."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QGraphicsView

from gui.plot.items import new_item, update
from gui.scene.marks import Mark, Scene
from gui.spec.theme import Color


class _Group:
    """The items of one panel, or of all that surrounds the panels."""

    def __init__(self, view: QGraphicsView, *, clip: bool) -> None:
        self.root = QGraphicsRectItem()
        self.root.setPen(QPen(Qt.PenStyle.NoPen))
        self.root.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, clip)
        self.root.setZValue(0 if clip else 1)
        view.scene().addItem(self.root)
        self._shown: dict[str, tuple[Mark, QGraphicsItem]] = {}
        # Items are hidden and used again, never destroyed: making them is what costs.
        self._spare: dict[type, list[QGraphicsItem]] = {}

    def show(self, marks: dict[str, Mark], ratio: float, *, afresh: bool) -> None:
        for key, (old, item) in list(self._shown.items()):
            if type(marks.get(key)) is not type(old):
                item.hide()
                self._spare.setdefault(type(old), []).append(item)
                del self._shown[key]
        restack = list(self._shown) != list(marks)
        for depth, (key, mark) in enumerate(marks.items()):
            if key in self._shown:
                old, item = self._shown[key]
                if afresh or not mark.same(old):
                    update(item, mark, ratio)
            else:
                spare = self._spare.get(type(mark))
                item = spare.pop() if spare else new_item(mark)
                item.setParentItem(self.root)
                update(item, mark, ratio)
                item.show()
            if restack:
                item.setZValue(depth)
            self._shown[key] = mark, item
        if restack:
            self._shown = {key: self._shown[key] for key in marks}


class SceneView(pg.GraphicsView):  # type: ignore[misc]
    painted = Signal()

    def __init__(self, paper: Color) -> None:
        super().__init__(background=QColor(*paper))  # until the first scene comes
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.scene().setItemIndexMethod(self.scene().ItemIndexMethod.NoIndex)
        # Clipping to many small stale rectangles costs more than repainting around them all.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)
        # The background brush covers it all, so the widgets behind need not be painted first.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.shown: Scene | None = None
        self._around = _Group(self, clip=False)
        self._panels: list[_Group] = []

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.painted.emit()

    def show_scene(self, scene: Scene) -> None:
        page = scene.page
        afresh = self.shown is None or self.shown.page.ratio != page.ratio
        if self.shown is None or self.shown.page.theme != page.theme:
            self.setBackground(QColor(*page.theme.paper))
        while len(self._panels) < len(scene.plots):
            self._panels.append(_Group(self, clip=True))
        for group, plot in zip(self._panels, scene.plots, strict=False):
            box = plot.frame.box
            group.root.setRect(QRectF(box.left, box.top, box.width, box.height))
            group.show(plot.marks, page.ratio, afresh=afresh)
        for group in self._panels[len(scene.plots) :]:
            group.show({}, page.ratio, afresh=False)
        self._around.show(scene.marks, page.ratio, afresh=afresh)
        self.shown = scene
