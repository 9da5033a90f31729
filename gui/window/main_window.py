"""The window: it puts the parts together, and opens and closes them in order."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QMainWindow, QVBoxLayout, QWidget

from gui.demos.registry import DEMO_IDS
from gui.spec.text import Language
from gui.window import style
from gui.window.desk import Desk
from gui.window.documents import Documents
from gui.window.errands import Errands
from gui.window.exporting import Exporting
from gui.window.importing import Importing
from gui.window.keys import takes_arrows, trigger_by_twin
from gui.window.lesson_panel import LessonPanel
from gui.window.look import Look
from gui.window.menus import Menus
from gui.window.parts import filled, pane
from gui.window.preferences import Preferences
from gui.window.presenter import Presenter
from gui.window.session import Session
from gui.window.tab import DemoTab
from gui.window.topbar import Corner, TopicBar


class MainWindow(QMainWindow):
    def __init__(self, folder: Path, language: Language | None = None) -> None:
        """`folder` is for preferences and autosaves."""
        super().__init__()
        self.preferences = Preferences(folder)
        self.look = Look.recalled(self.preferences, language)
        self.session, self.errands = Session(), Errands()
        self.tab = tab = DemoTab(self.session, self.look, self.errands)
        desk = Desk(
            self, self.session, self.look, tab.canvas, tab.banner, self.errands, self.preferences
        )
        self.importing, self.exporting = Importing(desk), Exporting(desk)
        self.documents = Documents(desk, self.importing, folder)
        self.presenter = Presenter(desk, self.documents)
        self.lesson_panel = LessonPanel(desk)
        self.topics = TopicBar(self.session, self.look)
        self.buttons = Corner(
            self.look,
            self.presenter.present_lesson,
            self.exporting.open_dialog,
            self.switch_language,
        )
        self.menus = Menus(self)
        self._styled: object = None
        self._closing = False
        self._stepping_by_arrows = True

        self._top, centre = pane("top"), QWidget()
        filled(QHBoxLayout(self._top), self.topics)
        filled(QVBoxLayout(centre), self._top, filled(QHBoxLayout(), tab, self.lesson_panel))
        self.lesson_panel.hide()
        self.setCentralWidget(centre)
        self.menuBar().setCornerWidget(self.buttons)
        self.menuBar().setNativeMenuBar(False)  # a native one has no corner
        self.setMinimumSize(760, 540)
        self.setAcceptDrops(True)
        # No control starts with the keys, and a click elsewhere ends the typing of a number.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocus()

        tab.headline.stepped.connect(self.presenter.step)
        tab.headline.left.connect(self.presenter.leave)
        self.session.changed.connect(self._enable)
        self.look.changed.connect(self._restyle)
        self.presenter.changed.connect(self.arrange)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._refocus)
        self._enable()

    def switch_language(self) -> None:
        self.look.set_language("en" if self.look.language == "ru" else "ru")
        self.preferences.remember("language", self.look.language)

    def next_demo(self, direction: int) -> None:
        index = (DEMO_IDS.index(self.session.demo.id) + direction) % len(DEMO_IDS)
        self.session.go(self.session.document.at_tab(DEMO_IDS[index]))

    def add_step(self) -> None:
        self.menus.steps.setChecked(True)
        self.arrange()
        self.lesson_panel.add_step()

    def take(self, data: QMimeData | None) -> None:
        """Something pasted or dropped: a file, or cells."""
        files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
        if files:
            self.documents.open(Path(files[0]))
        elif data:
            self.importing.paste(data)

    def arrange(self) -> None:
        presenting = self.tab.canvas.presenting
        self.menuBar().setVisible(not presenting)
        self._top.setVisible(not presenting)
        self.lesson_panel.setVisible(self.menus.steps.isChecked() and not presenting)
        self._restyle()
        self._enable()
        self.tab.display()
        self.lesson_panel.display()
        self.tab.canvas.refresh()

    def _enable(self) -> None:
        menus, session = self.menus, self.session
        menus.undo.setEnabled(session.history.can_undo)
        menus.redo.setEnabled(session.history.can_redo)
        for action in menus.stepping:
            action.setEnabled(bool(session.document.steps))
        for action in menus.arrows:
            action.setEnabled(session.document.step is not None and self._stepping_by_arrows)
        for action in menus.presenting:
            action.setEnabled(self.tab.canvas.presenting)

    def _refocus(self, _old: QWidget | None, new: QWidget | None) -> None:
        self._stepping_by_arrows = not takes_arrows(new)
        self._enable()

    def _restyle(self) -> None:
        """Type grows with the window, for the back row."""
        look = self.look
        em = round(max(13, min(self.width() / 112, self.height() / 60)) * look.scale)
        self.menus.themes[look.theme.name].setChecked(True)
        if self._styled != (em, look.theme):
            self._styled, look.em = (em, look.theme), em
            QApplication.setPalette(style.palette(look.theme))
            for window in (self, self.presenter.speaker):
                window.setStyleSheet(style.sheet(look.theme, em))
            self.tab.display()
            self.lesson_panel.display()
        self.buttons.adjustSize()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._restyle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        trigger_by_twin(self, event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closing and self.documents.unsaved():
            event.ignore()
            self.documents.after_asking(self.shut_down)
        else:
            self._release(keep_work=False)

    def shut_down(self, *, keep_work: bool = False) -> None:
        """Close without a question. Kept work is offered back at the next start."""
        self._release(keep_work=keep_work)
        self.close()

    def _release(self, *, keep_work: bool) -> None:
        if not self._closing:
            self._closing = True
            self.look.remember(self.preferences)
            self.presenter.speaker.close()
            self.exporting.close()
            self.documents.recovery.close(keep=keep_work)
            self.tab.canvas.close()
            self.errands.close()
