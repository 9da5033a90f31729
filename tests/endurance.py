"""A seeded random lecturer. `python -m tests.endurance ACTIONS [SEED]` runs a long session."""

import gc
import logging
import os
import random
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QSlider,
    QWidget,
)

from gui.export.figures import rendering, writing
from gui.export.jobs import finished
from gui.export.options import Options
from gui.window.application import prepare
from gui.window.matrix import MatrixTable
from tests.driver import LEFT, MIDDLE, RIGHT, User, wait_until
from tests.scenes import all_words, assert_no_nan, scene_of

KEYS = [
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Y",
    "Ctrl+Tab",
    "Ctrl+Tab",
    "Ctrl+L",
    "Ctrl+R",
    "Ctrl+R",
    "PgDown",
    "PgDown",
    "PgDown",
    "PgUp",
    "Right",
    "Left",
    "1",
    "2",
    "3",
    "A",
    "A",
    "S",
    "E",
    "Q",
    "H",
    "P",
    "+",
    "-",
    "0",
    "F2",
    "F4",
    "F6",
    "Return",
    "Space",
    "Del",
    "Up",
    "Ctrl+=",
    "Ctrl+-",
    "Ctrl+0",
    "Esc",
    "Ctrl+T",
]
RARE_KEYS = ["F5", "Shift+F5", "B", "F7", "F1", "Ctrl+E", "Ctrl+O", "Ctrl+N", "Ctrl+C", "Ctrl+V"]
PATIENCE = 400  # polls; a run that is still going after them is reset, not waited for


class Monkey:
    def __init__(self, user, folder, seed):
        self.user, self.folder, self.rng = user, folder, random.Random(seed)
        self.checks = 0
        self.actions = {
            self.click: 22,
            self.drag: 14,
            self.wheel: 4,
            self.key: 26,
            self.widget: 28,
            self.topic: 3,
            self.rare_key: 1,
            self.restyle: 0.7,
            self.files: 0.5,
            self.check: 3,
        }

    def act(self):
        self.rng.choices(list(self.actions), list(self.actions.values()))[0]()
        wait_until(lambda: True)
        if dialog := QApplication.activeModalWidget():
            dialog.reject()
        if not self.user.window.isActiveWindow():
            self.user.window.activateWindow()

    def place(self, widget):
        return QPoint(self.rng.randrange(widget.width()), self.rng.randrange(widget.height()))

    def hand(self):
        button = self.rng.choice([LEFT] * 5 + [RIGHT, MIDDLE])
        return button, self.rng.choice([Qt.NoModifier] * 6 + [Qt.ShiftModifier, Qt.ControlModifier])

    def click(self):
        viewport = self.user.view.viewport()
        QTest.mouseClick(viewport, *self.hand(), self.place(viewport))

    def drag(self, widget=None):
        widget, hand = widget or self.user.view.viewport(), self.hand()
        QTest.mousePress(widget, *hand, self.place(widget))
        for _ in range(self.rng.randint(1, 4)):
            QTest.mouseMove(widget, place := self.place(widget))
            QApplication.processEvents()
            if self.rng.random() < 0.03:
                self.key()
        QTest.mouseRelease(widget, *hand, place)

    def wheel(self):
        self.user.wheel(self.place(self.user.view), self.rng.choice([-30, -3, -1, 1, 3, 30]))

    def key(self):
        self.user.press(self.rng.choice(KEYS), wait=False)

    def rare_key(self):
        self.user.press(self.rng.choice(RARE_KEYS), wait=False)

    def widget(self):
        kinds = QAbstractButton | QAbstractSpinBox | QComboBox | QSlider | MatrixTable
        widgets = self.user.window.centralWidget().findChildren(QWidget)
        widget = self.rng.choice([w for w in widgets if isinstance(w, kinds) and w.isVisible()])
        if isinstance(widget, QSlider | MatrixTable):
            self.drag(widget)
        elif isinstance(widget, QComboBox):
            QTest.keyClick(widget, self.rng.choice([Qt.Key_Up, Qt.Key_Down]))
        elif isinstance(widget, QAbstractSpinBox):
            widget.selectAll()
            QTest.keyClicks(
                widget, self.rng.choice(["0", "1", "3", "0,5", "-7", "99999", "x", "-"])
            )
            QTest.keyClick(widget, Qt.Key_Return)
        else:
            QTest.mouseClick(widget, LEFT, pos=QPoint(6, widget.height() // 2))

    def topic(self):
        topics = self.user.window.topics
        QTest.mouseClick(
            topics, LEFT, pos=topics.tabRect(self.rng.randrange(topics.count())).center()
        )

    def restyle(self):
        window = self.user.window
        self.rng.choice(list(window.menus.themes.values())).trigger()
        if not window.isFullScreen():
            window.resize(self.rng.randint(760, 1920), self.rng.randint(540, 1080))

    def files(self):
        user, rng, path = self.user, self.rng, self.folder / "work.json"
        choice = rng.randrange(3)
        if choice == 0:
            user.window.documents.save_to(path, lambda: user.window.documents.open(path))
            wait_until(lambda: not user.window.errands.pending)
        elif choice == 1:
            scale, labelled = 10 ** rng.randint(-6, 9), rng.random() < 0.5
            rows = [
                f"{rng.randint(0, 9) * scale},{rng.gauss(0, 1)}"
                + f",{rng.choice(['<b>', '$x$', 'я'])}" * labelled
                for _ in range(rng.randint(3, 80))
            ]
            (self.folder / "table.csv").write_text(
                "\n".join(["a,b" + ",c" * labelled, *rows]), "utf-8"
            )
            user.window.documents.open(self.folder / "table.csv", preview=False)
            wait_until(lambda: not user.window.errands.pending)
        else:
            self.settle()
            demo, state = user.session.demo, user.session.state
            suffix = str(rng.choice(["png", "svg", "pdf"]))
            figure = rendering(demo, state, Options(dpi=100), suffix)
            job = writing(figure, self.folder / f"figure.{suffix}")
            user.window.errands.run(lambda: finished(job))

    def settle(self):
        polls = iter(range(PATIENCE))
        wait_until(lambda: self.user.canvas.settled or next(polls, None) is None)
        if not self.user.canvas.settled and self.user.canvas.answer.progress < 1:
            self.user.session.reset()
        self.user.wait()

    def check(self):
        """The numbers on screen are those of a fresh computation from the settings."""
        self.settle()
        session, canvas = self.user.session, self.user.canvas
        assert not canvas.answer.failure, canvas.answer.failure
        assert canvas.answer.request.state == session.state
        assert (
            canvas.answer.readouts
            == type(session.demo.model)().solve(session.state.settings.stored()).readouts
        )
        fresh = scene_of(session.demo, session.state, canvas.answer.request.page)
        expected, shown = ([w.text for w in all_words(s)] for s in (fresh, canvas.view.shown))
        assert shown == expected, (shown, expected)
        assert_no_nan(fresh)
        self.checks += 1


def main(actions, seed=0):
    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "offscreen")
    faults, application = [], QApplication()
    collector = prepare(application)
    qInstallMessageHandler(
        lambda _kind, _context, text: "plugin does not support" in text or faults.append(text)
    )
    logging.getLogger("decision_lab").addFilter(
        lambda record: faults.append(record.exc_info[1]) or True
    )
    sys.excepthook = lambda *fault: (faults.append(fault[1]), sys.__excepthook__(*fault))
    with tempfile.TemporaryDirectory() as name:
        monkey = Monkey(User(Path(name)), Path(name), seed)
        try:
            for done in range(1, actions + 1):
                monkey.act()
                assert not faults, (done, faults, monkey.user.session.demo.id)
                if done % 2500 == 0:
                    gc.collect()
                    megabytes = int(Path("/proc/self/statm").read_text().split()[1]) // 256
                    print(f"{done} actions, {monkey.checks} checks, {megabytes} MB", flush=True)
                if done % 12_500 == 0:  # close with a job in hand, and start again
                    monkey.click()
                    monkey.user.leave()
                    monkey.user = User(Path(name))
        finally:
            monkey.user.leave()
    del collector


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
