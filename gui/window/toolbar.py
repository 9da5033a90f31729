"""Above the plots: the class in hand, the tools, zoom and Pin."""

from collections.abc import Callable
from functools import partial

from msgspec import structs
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QWidget

from gui.spec.gesture import Tool
from gui.spec.samples import class_names
from gui.spec.text import Text, symbols, tr
from gui.spec.theme import CLASS_ROLES
from gui.window.canvas import Canvas
from gui.window.look import Look, as_caption
from gui.window.parts import button, filled, marker_icon
from model.core.sample import SampleSettings

TOOLS: dict[Tool, tuple[Text, Text, str]] = {
    Tool.ADD: (tr("Point"), tr("Click to add, drag to move (A)"), "A"),
    Tool.SPRAY: (tr("Spray"), tr("Drag to scatter points (S)"), "S"),
    Tool.ERASE: (tr("Erase"), tr("Drag over points to remove them (E)"), "E"),
    Tool.PROBE: (
        tr("Probe"),
        tr("Click to look into one point x; press again to put away (Q)"),
        "Q",
    ),
    Tool.PAN: (tr("Pan"), tr("Drag to move the view (H)"), "H"),
}
ZOOM_STEP = 1.4


class Toolbar(QWidget):
    def __init__(self, canvas: Canvas, look: Look) -> None:
        super().__init__()
        self._view, self._session, self._look = canvas.view, canvas.session, look
        self._names: list[Text] = []
        self._dressed: object = None
        self.classes = [
            self._flat(symbols(""), symbols(""), partial(self.choose_class, label))
            for label in range(len(CLASS_ROLES))
        ]
        self.tools = {
            tool: self._flat(name, tip, partial(self.choose_tool, tool))
            for tool, (name, tip, _) in TOOLS.items()
        }
        self.pin = self._flat(
            tr("Pin"), tr("Keep the present curves as ghosts (P)"), self.toggle_pin
        )
        self.zooms = [
            button(look, symbols("−"), tr("Zoom out"), partial(canvas.zoom, 1 / ZOOM_STEP), "flat"),
            button(look, symbols("+"), tr("Zoom in"), partial(canvas.zoom, ZOOM_STEP), "flat"),
            button(look, tr("Fit"), tr("Show the whole plot"), canvas.zoom_home, "flat"),
        ]
        *editing, pan = self.tools.values()
        editors = filled(QHBoxLayout(), *self.classes, None, *editing, None, spacing=2)
        viewers = filled(QHBoxLayout(), pan, *self.zooms, self.pin, spacing=2)
        self._rows = filled(QHBoxLayout(self), editors, viewers, spacing=2)
        self._rows.setContentsMargins(8, 4, 8, 0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _flat(self, name: Text, tip: Text, action: Callable[[], None]) -> QPushButton:
        widget = button(self._look, name, tip, action, "flat")
        widget.setCheckable(True)
        return widget

    def choose_class(self, label: int) -> None:
        if label < len(self._names):
            self._view.label = label
            if self._view.tool is not Tool.SPRAY:
                self._view.tool = Tool.ADD
        self.display()

    def choose_tool(self, tool: Tool) -> None:
        """Choosing the tool in hand puts it away."""
        again = tool is self._view.tool
        self._view.tool = Tool.ADD if again else tool
        if again and tool is Tool.PROBE:
            self._session.edit(self._session.state.viewed(probe=None))
        self.display()

    def toggle_pin(self) -> None:
        state = self._session.state
        pinned = state.settings if state.pinned is None else None
        self._session.edit(structs.replace(state, pinned=pinned))

    def display(self) -> None:
        state, view = self._session.state, self._view
        settings, offered = state.settings, (*self._session.demo.tools, Tool.PAN)
        labelled = isinstance(settings, SampleSettings) and settings.labelled
        self._names = class_names(settings.current()) if labelled else []
        view.label = view.label if view.label < len(self._names) else 0
        view.tool = view.tool if view.tool in offered else Tool.ADD
        for tool, widget in self.tools.items():
            widget.setVisible(tool in offered)
            widget.setChecked(tool is view.tool)
        self.pin.setChecked(state.pinned is not None)
        self.zooms[-1].setEnabled(bool(state.view.zoom))
        self._dress_classes()  # first, so that a button is laid out once as it appears
        for label, widget in enumerate(self.classes):
            widget.setVisible(label < len(self._names))
            widget.setChecked(label == view.label)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._dress_classes()

    def _dress_classes(self) -> None:
        look, metrics = self._look, self.pin.fontMetrics()
        shown = [w for w in (*self.tools.values(), *self.zooms, self.pin) if not w.isHidden()]
        dress = (self._names, look.language, look.theme, metrics.height(), self.width(), shown)
        if dress == self._dressed:
            return
        self._dressed, side = dress, round(0.9 * metrics.height())
        widths = [widget.sizeHint().width() + 2 for widget in shown]
        room, count = self.width() - 16, max(len(self._names), 1)
        # With large type in a small window, the five buttons for the view take a row of their own.
        wrapped = sum(widths) + 2.2 * side * len(self._names) > room
        way = QHBoxLayout.Direction
        self._rows.setDirection(way.TopToBottom if wrapped else way.LeftToRight)
        self._rows.setStretch(0, not wrapped)
        room = (room - sum(widths[:-5] if wrapped else widths)) // count - 3 * side
        # Rather than cut the names for want of room, leave them to the legend.
        captions = [
            metrics.elidedText(look.say(name), Qt.TextElideMode.ElideRight, 9 * side)
            for name in self._names
        ]
        named = sum(map(metrics.horizontalAdvance, captions)) <= room * count
        for label, (name, widget) in enumerate(zip(self._names, self.classes, strict=False)):
            widget.setText(as_caption(captions[label]) if named else "")
            widget.setIcon(marker_icon(look.theme, CLASS_ROLES[label]))
            widget.setIconSize(QSize(side, side))
            tip = tr("Add points of class “{name}” ({key})", name=name, key=label + 1)
            look.described(widget, name, tip)
