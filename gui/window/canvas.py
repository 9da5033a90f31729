"""The loop at the heart of the window: gesture -> state -> worker -> picture."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from gui.plot.pointer import PlotView
from gui.scene.marks import Page
from gui.spec.frame import Frame
from gui.spec.gesture import Gesture, Tool
from gui.spec.text import tr
from gui.window.look import Look
from gui.window.session import Session
from gui.window.worker import Answer, Request, Worker
from model.document import Document
from model.state import State

_EM = {False: 1.0, True: 1.2}  # a figure's type grows for the hall
_PATIENCE, _PAINTING = 150, 8  # ms that deferred work waits for a picture, and after it
_WHEEL_PAUSE = 0.6  # seconds; turns of the wheel closer than this are one undo step


@dataclass(eq=False)
class _Drag:
    origin: State[Any]
    document: Document  # as the drag last left it


class Canvas(QObject):
    answered = Signal(object)
    moved_on = Signal()  # to another demo, step or reveal

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self.session, self._look = session, look
        self.view = PlotView(look.theme.paper)
        self.view.setMinimumSize(240, 160)
        look.bind(self.view.setAccessibleName, tr("Plots"))
        self.worker = Worker()
        self.answer: Answer | None = None
        self.presenting = False
        self._asked: Request | None = None
        self._drag: _Drag | None = None
        self._dragging = False
        self._wheeled = 0.0
        self._place = session.demo, session.document.position
        # A change of demo moves widgets about; the size that they settle on is the one to draw.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._ask)
        self._deferred: list[Callable[[], None]] = []
        self._later = QTimer(self, singleShot=True)
        self._later.timeout.connect(self._catch_up)
        self.worker.answered.connect(self._show)
        self.view.painted.connect(self.worker.go_on)
        self.view.pressed.connect(self._press)
        self.view.gestured.connect(self._gesture)
        self.view.zoomed.connect(self._wheel)
        session.changed.connect(self._follow)
        for signal in (look.changed, self.view.resized):
            signal.connect(self.refresh)

    @property
    def settled(self) -> bool:
        """Whether the picture shown is the finished one for the present state."""
        answer = self.answer
        current = answer is not None and answer.request is self._asked and answer.progress >= 1
        return current and not self._soon.isActive() and not self._deferred

    def refresh(self) -> None:
        self._soon.start()

    def when_shown(self, call: Callable[[], None]) -> None:
        """For work in pure Python, which would keep the interpreter from a picture that is due."""
        self._deferred.append(call)
        self._later.start(_PATIENCE)

    def _catch_up(self) -> None:
        while self._deferred:
            self._deferred.pop(0)()

    def _follow(self) -> None:
        """Within one demo and step, the worker starts before the widgets are updated."""
        place, self._place = self._place, (self.session.demo, self.session.document.position)
        if place == self._place:
            self._ask()
        else:
            self.moved_on.emit()
            self.refresh()

    def begin_drag(self) -> None:
        self._dragging = True

    def end_drag(self) -> None:
        self._dragging = False
        self.session.history.end_run()
        self.refresh()

    def zoom(self, factor: float) -> None:
        """About the middle of every panel."""
        view = self.session.state.view
        for plot in self.view.shown.plots if self._current() and self.view.shown else ():
            frame, box = self._as_set(plot.frame), plot.frame.box
            if frame.zoom_group:
                rect = frame.magnified(factor, box.left + box.width / 2, box.top + box.height / 2)
                view = view.zoomed(frame.zoom_group, rect)
        self.session.edit(self.session.state.with_view(view))

    def zoom_home(self) -> None:
        self.session.edit(self.session.state.viewed(zoom=()))

    def close(self) -> None:
        self._soon.stop()
        self._later.stop()
        self.worker.close()

    def _ask(self) -> None:
        if not self.view.isVisible():
            return
        look, width, height = self._look, self.view.width(), self.view.height()
        # Type follows the window, not the plots' room, which differs from demo to demo.
        window = self.view.window()
        em = (
            max(13, min(window.width() / 88, window.height() / 50))
            * look.scale
            * _EM[self.presenting]
        )
        theme = (
            replace(look.theme, weight=look.theme.weight * 1.25) if self.presenting else look.theme
        )
        ratio = self.view.devicePixelRatioF()
        page = Page(width, height, em, ratio, theme, look.language, live=True, draft=self._dragging)
        request = Request(self.session.demo, self.session.state, page)
        if request != self._asked and not self._already_final(request):
            self._asked = request
            self.worker.ask(request)

    def _already_final(self, request: Request) -> bool:
        """At the end of a drag, a picture with no coarse shading in it is already final."""
        asked, scene = self._asked, self.view.shown
        drafted = replace(request, page=replace(request.page, draft=True))
        return asked == drafted and scene is not None and not scene.shaded

    def _show(self, answer: Answer) -> None:
        if answer.request.demo is not self.session.demo:
            self._asked = None if answer.request is self._asked else self._asked
            return
        self.answer = answer
        if answer.scene:
            self.view.show_scene(answer.scene)
        self.answered.emit(answer)
        if self._deferred:
            self._later.start(_PAINTING)

    def _current(self) -> bool:
        return self.answer is not None and self.answer.request.demo is self.session.demo

    def _press(self) -> None:
        self._drag = _Drag(self.session.state, self.session.document) if self._current() else None

    def _gesture(self, gesture: Gesture) -> None:
        drag, session = self._drag, self.session
        # Undo or another step in mid-drag ends the drag.
        if drag and drag.document is session.document:
            self._dragging = gesture.dragged
            if gesture.tool is not Tool.PAN:
                session.edit(session.demo.gesture(drag.origin, gesture), drag)
            elif gesture.dragged and gesture.frame.zoom_group:
                rect = gesture.frame.panned(*(gesture.trail[-1] - gesture.trail[0]))
                view = drag.origin.view.zoomed(gesture.frame.zoom_group, rect)
                session.edit(drag.origin.with_view(view), drag)
            drag.document = session.document
        if gesture.finished:
            self._drag = None
            self.end_drag()

    def _wheel(self, turn: tuple[Frame, float, float, float]) -> None:
        frame, factor, x, y = turn
        if frame.zoom_group and self._current():
            if time.monotonic() - self._wheeled > _WHEEL_PAUSE:
                self.session.history.end_run()
            self._wheeled, state = time.monotonic(), self.session.state
            view = state.view.zoomed(frame.zoom_group, self._as_set(frame).magnified(factor, x, y))
            self.session.edit(state.with_view(view), "wheel")

    def _as_set(self, frame: Frame) -> Frame:
        """The picture may lag a turn of the wheel behind the state."""
        return frame.showing(self.session.state.view.zoom)
