"""Every command of the window, with its words and its keys."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QMenu

from gui.spec.text import Text, symbols, tr
from gui.window.dialogs import ask
from gui.window.help import show_keys
from gui.window.look import SCREEN_THEMES, as_caption
from gui.window.toolbar import TOOLS, ZOOM_STEP
from model.core.points import MAX_CLASSES

if TYPE_CHECKING:
    from gui.window.main_window import MainWindow


class Menus:
    def __init__(self, window: MainWindow) -> None:
        self._window, self._look = window, window.look
        self._file(self._menu(tr("File")))
        self._edit(self._menu(tr("Edit")))
        self._view(self._menu(tr("View")))
        self._lecture(self._menu(tr("Lecture")))
        self._help(self._menu(tr("Help")))
        self._keys()

    def _menu(self, title: Text) -> QMenu:
        menu = self._window.menuBar().addMenu("")
        self._look.bind(menu.setTitle, title)
        return menu

    def _add(
        self, menu: QMenu | None, text: Text, call: Callable[[], object], *keys: str
    ) -> QAction:
        action = QAction(self._window)
        self._look.bind(action.setText, text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: self._run(call))
        self._window.addAction(action)  # so that its keys work with the menu bar hidden
        if menu:
            menu.addAction(action)
        return action

    def _run(self, call: Callable[[], object]) -> None:
        if isinstance(typing := self._window.focusWidget(), QAbstractSpinBox):
            typing.interpretText()  # a number typed without Enter counts
        call()

    def _file(self, menu: QMenu) -> None:
        window, documents = self._window, self._window.documents
        self._add(menu, tr("New"), documents.new, "Ctrl+N")
        self._add(menu, tr("Open…"), documents.choose_and_open, "Ctrl+O")
        self.recent = menu.addMenu("")
        self._look.bind(self.recent.setTitle, tr("Open recent"))
        menu.aboutToShow.connect(self.list_recent)
        self._add(menu, tr("Save"), documents.save, "Ctrl+S")
        self._add(menu, tr("Save as…"), documents.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        self._add(menu, tr("Export…"), window.exporting.open_dialog, "Ctrl+E")
        menu.addSeparator()
        self._add(menu, tr("Quit"), window.close, "Ctrl+Q")

    def list_recent(self) -> None:
        self.recent.clear()
        documents = self._window.documents
        for path in documents.recent():
            action = self.recent.addAction(as_caption(f"{path.name}  ({path.parent})"))
            action.triggered.connect(lambda _checked=False, path=path: documents.open(path))
        self.recent.setEnabled(not self.recent.isEmpty())

    def _edit(self, menu: QMenu) -> None:
        window, session = self._window, self._window.session
        self.undo = self._add(menu, tr("Undo"), session.undo, "Ctrl+Z")
        self.redo = self._add(menu, tr("Redo"), session.redo, "Ctrl+Y", "Ctrl+Shift+Z")
        menu.addSeparator()
        self._add(menu, tr("Copy the figure"), window.exporting.copy, "Ctrl+C")
        self._add(
            menu,
            tr("Paste a table"),
            lambda: window.take(QGuiApplication.clipboard().mimeData()),
            "Ctrl+V",
        )
        menu.addSeparator()
        self._add(menu, tr("Reset"), session.reset, "Ctrl+R")

    def _view(self, menu: QMenu) -> None:
        window, look, tab = self._window, self._look, self._window.tab
        self._add(menu, tr("Zoom in"), partial(tab.canvas.zoom, ZOOM_STEP), "+", "=")
        self._add(menu, tr("Zoom out"), partial(tab.canvas.zoom, 1 / ZOOM_STEP), "-")
        self._add(menu, tr("Show the whole plot"), tab.canvas.zoom_home, "0")
        self._add(menu, tr("Pin"), tab.toolbar.toggle_pin, "P")
        self._add(menu, tr("Explanation"), tab.fold.toggle, "F2")
        menu.addSeparator()
        self._add(
            menu, tr("Larger text"), lambda: look.set_scale(look.scale + 0.1), "Ctrl++", "Ctrl+="
        )
        self._add(menu, tr("Smaller text"), lambda: look.set_scale(look.scale - 0.1), "Ctrl+-")
        self._add(menu, tr("Usual text"), partial(look.set_scale, 1), "Ctrl+0")
        menu.addSeparator()
        group = QActionGroup(window)
        self.themes = {
            name: self._add(menu, text, partial(look.set_theme, name))
            for name, text in SCREEN_THEMES.items()
        }
        for action in self.themes.values():
            action.setCheckable(True)
            group.addAction(action)
        menu.addSeparator()
        self._add(menu, symbols("Русский / English"), window.switch_language, "Ctrl+L")

    def _lecture(self, menu: QMenu) -> None:
        window, presenter = self._window, self._window.presenter
        self._add(menu, tr("Open the built-in lecture"), window.documents.open_lecture)
        start = self._add(menu, tr("Present the lesson"), presenter.present_lesson, "F5")
        self._add(menu, tr("Present what is on screen"), presenter.present, "Shift+F5")
        menu.addSeparator()
        forward, back = partial(presenter.step, 1), partial(presenter.step, -1)
        self.stepping = [
            self._add(menu, tr("Next"), forward, "PgDown"),
            self._add(menu, tr("Back"), back, "PgUp"),
        ]
        self.arrows = [
            self._add(None, tr("Next"), forward, "Right", "Down"),
            self._add(None, tr("Back"), back, "Left", "Up"),
        ]
        self.presenting = [
            self._add(menu, tr("Blank the screen"), presenter.blank, "B", "."),
            self._add(menu, tr("Leave the full screen"), presenter.leave, "Esc"),
        ]
        self._add(menu, tr("Speaker's notes"), presenter.speaker.present, "F7")
        presenter.speaker.addActions([start, *self.stepping, *self.arrows, *self.presenting])
        menu.addSeparator()
        self._add(menu, tr("Add this as a step"), window.add_step, "Ctrl+T")
        self.steps = self._add(menu, tr("List of steps"), window.arrange, "F4")
        self.steps.setCheckable(True)

    def _help(self, menu: QMenu) -> None:
        window, look = self._window, self._look
        about = tr(
            "Decision Lab: statistical decision theory, live. It follows Sergey Nikolenko's "
            "lecture and the books of Hastie, Tibshirani and Friedman and of Bishop. It never "
            "uses the network."
        )
        self._add(menu, tr("Gestures and keys"), partial(show_keys, window, look), "F1")
        self._add(menu, tr("About"), partial(ask, window, look, about, [(tr("Close"), None)]))

    def _keys(self) -> None:
        window, toolbar = self._window, self._window.tab.toolbar
        for label in range(MAX_CLASSES):
            self._add(
                None, tr("Choose the class"), partial(toolbar.choose_class, label), str(label + 1)
            )
        for tool, (name, _, key) in TOOLS.items():
            self._add(None, name, partial(toolbar.choose_tool, tool), key)
        focus = partial(window.tab.canvas.view.setFocus, Qt.FocusReason.ShortcutFocusReason)
        self._add(None, tr("Plots"), focus, "F6")
        self._add(None, tr("Next"), partial(window.next_demo, 1), "Ctrl+Tab")
        self._add(None, tr("Back"), partial(window.next_demo, -1), "Ctrl+Shift+Tab")
