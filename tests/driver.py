"""Works the real window through mouse and key events."""

import time

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from gui.demos.registry import TOPICS, topic_of
from gui.scene.marks import Words
from gui.window.main_window import MainWindow

LEFT, RIGHT, MIDDLE = Qt.LeftButton, Qt.RightButton, Qt.MiddleButton


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while True:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
        if condition():
            return
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.0002)  # lets the other threads have the interpreter


def cell_box(table, row, column):
    """Click a cell of a matrix, and return the box that opens on it."""
    QTest.mouseClick(table, LEFT, pos=table.place_of((row, column)).center())
    return table.box


class User:
    patient = True  # a benchmark of heavy runs does not wait for their ends

    def __init__(self, folder, language="en", size=(1280, 800)):
        self.window = MainWindow(folder, language)
        self.session, self.tab = self.window.session, self.window.tab
        self.canvas, self.view = self.tab.canvas, self.tab.canvas.view
        self.window.resize(*size)
        self.window.show()
        self.activate()
        self.wait()

    def activate(self):
        self.window.activateWindow()
        wait_until(self.window.isActiveWindow)

    def leave(self):
        while dialog := QApplication.activeModalWidget():
            dialog.reject()
        self.window.shut_down()
        assert not self.window.isVisible()
        self.window.presenter.speaker.deleteLater()
        self.window.deleteLater()
        wait_until(lambda: True)

    def wait(self):
        """Until the screen shows the present state and the second thread is idle."""
        for _ in range(2 * self.patient):  # a relayout may ask for one more picture
            wait_until(lambda: self.canvas.settled and not self.window.errands.pending)

    @property
    def settings(self):
        return self.session.state.settings

    @property
    def points(self):
        return self.settings.current().points

    @property
    def readouts(self):
        self.wait()
        assert not self.canvas.answer.failure
        return self.canvas.answer.readouts

    def words(self):
        """All the text in the figure on screen."""
        self.wait()
        scene = self.view.shown
        groups = [scene.marks, *(plot.marks for plot in scene.plots)]
        return [mark.text for group in groups for mark in group.values() if isinstance(mark, Words)]

    def frame(self, panel):
        self.wait()
        return next(plot.frame for plot in self.view.shown.plots if plot.frame.panel == panel)

    def pixel(self, panel, x, y):
        frame = self.frame(panel)
        return QPoint(round(float(frame.x.to_page(x))), round(float(frame.y.to_page(y))))

    def click(self, panel, x, y, button=LEFT, modifier=Qt.NoModifier):
        QTest.mouseClick(self.view.viewport(), button, modifier, self.pixel(panel, x, y))
        self.wait()

    def drag(self, panel, start, end, button=LEFT, modifier=Qt.NoModifier, moves=6):
        self.stroke(
            self.view.viewport(),
            self.pixel(panel, *start),
            self.pixel(panel, *end),
            button,
            modifier,
            moves,
        )

    def stroke(self, widget, start, end, button=LEFT, modifier=Qt.NoModifier, moves=6):
        QTest.mousePress(widget, button, modifier, start)
        for move in range(1, moves + 1):
            QTest.mouseMove(widget, start + (end - start) * (move / moves))
            QApplication.processEvents()
        QTest.mouseRelease(widget, button, modifier, end)
        self.wait()

    def wheel(self, place, turns):
        viewport = self.view.viewport()
        event = QWheelEvent(
            QPointF(place),
            QPointF(viewport.mapToGlobal(place)),
            QPoint(),
            QPoint(0, 120 * turns),
            Qt.NoButton,
            Qt.NoModifier,
            Qt.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(viewport, event)

    def press(self, keys, *, wait=True):
        window, keystroke = self.window.windowHandle(), QKeySequence(keys)[0]
        if keys.isascii():
            QTest.keySequence(window, QKeySequence(keys))
        else:
            QTest.sendKeyEvent(
                QTest.Click, window, keystroke.key(), keys[-1], keystroke.keyboardModifiers()
            )
        if wait:
            self.wait()

    def push(self, button):
        QTest.mouseClick(button, LEFT, pos=QPoint(6, button.height() // 2))
        self.wait()

    def open(self, demo):
        topics = self.window.topics
        QTest.mouseClick(topics, LEFT, pos=topics.tabRect(TOPICS.index(topic_of(demo))).center())
        self.wait()
        if self.session.demo.id != demo:
            self.push(self.tab.sidebar.choices[demo])

    def control(self, name):
        """The bound widget, unfolded."""
        panel = self.tab.sidebar.panels[self.session.demo.id]
        for fold in panel.folds:
            if panel.rows[name].parent() is fold.body and not fold.body.isVisible():
                self.push(fold)
        assert panel.rows[name].isVisible()
        return panel.rows[name]

    def type_number(self, box, text):
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, str(text))
        QTest.keyClick(box, Qt.Key_Return)
        self.wait()

    def set(self, name, value):
        row = self.control(name)
        if hasattr(row, "box"):
            self.type_number(row.box, value)
        elif hasattr(row, "menu"):
            way = list(row.control.options).index(value) - row.menu.currentIndex()
            for _ in range(abs(way)):
                QTest.keyClick(row.menu, Qt.Key_Down if way > 0 else Qt.Key_Up)
            self.wait()
        elif row.check.isChecked() != value:
            self.push(row.check)

    def dialog(self, kind):
        wait_until(lambda: isinstance(QApplication.activeModalWidget(), kind))
        return QApplication.activeModalWidget()

    def answer(self, words):
        """Press a button of the question that is being asked."""
        box = self.dialog(QMessageBox)
        QTest.mouseClick(next(b for b in box.buttons() if b.text() == words), LEFT)
        if self.window.isVisible() and not QApplication.activeModalWidget():
            self.window.activateWindow()
        wait_until(lambda: True)
