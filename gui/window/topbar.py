"""The row of lecture topics, and the buttons in the menu bar's corner."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QTabBar, QWidget

from gui.demos.registry import TOPICS, topic_of
from gui.spec.text import symbols, tr
from gui.window.look import Look
from gui.window.parts import button, filled
from gui.window.session import Session


class TopicBar(QTabBar):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self._last = {topic: topic.demos[0] for topic in TOPICS}
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        look.describe(self, tr("Topics"), tr("The topics of the lecture"))
        for index, topic in enumerate(TOPICS):
            self.addTab("")
            look.bind(partial(self.setTabText, index), topic.title)
        self.currentChanged.connect(self._open)
        self.tabBarClicked.connect(self._open)  # from a lesson's step, to its own topic's tab
        session.changed.connect(self._follow)

    def _open(self, index: int) -> None:
        if index >= 0:
            self._session.go(self._session.document.at_tab(self._last[TOPICS[index]]))

    def _follow(self) -> None:
        name = self._session.demo.id
        self._last[topic_of(name)] = name
        self.blockSignals(True)
        self.setCurrentIndex(TOPICS.index(topic_of(name)))
        self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Corner(QWidget):
    def __init__(
        self,
        look: Look,
        present: Callable[[], None],
        export: Callable[[], None],
        switch: Callable[[], None],
    ) -> None:
        super().__init__()
        self.present = button(
            look, tr("Present"), tr("Teach the lesson on the full screen (F5)"), present, "flat"
        )
        self.export = button(
            look, tr("Export"), tr("Save the figure to a file (Ctrl+E)"), export, "flat"
        )
        self.language = button(look, symbols("RU | EN"), tr("Switch the language"), switch, "flat")
        filled(QHBoxLayout(self), self.present, self.export, self.language, spacing=4)
