"""Opening, dropping and pasting tables in the window."""

import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QPushButton

from gui.window.import_dialog import ImportDialog
from model.core.points import Points
from model.files import samples

TABLE = "a,b,c,kind\n1.5,2,7.5,cat\n3,4.5,8.5,dog\nNA,1,2,dog\n5,6,9.5,cat\n"
POINTS = Points([[1.5, 2], [3, 4.5], [5, 6]], [0, 1, 0])
BOOK = Path(__file__).parent.parent / "model" / "workbooks" / "points.xlsx"


@pytest.fixture
def write(tmp_path):
    def call(text, encoding="utf-8", name="table.csv"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return call


def previewed(user, path):
    user.window.documents.open(path)
    user.wait()
    return user.dialog(ImportDialog)


def pick(user, menu, words):
    assert menu.isVisible()
    menu.showPopup()
    menu.view().setCurrentIndex(menu.model().index(menu.findText(words), 0))
    QTest.keyClick(menu.view(), Qt.Key_Return)
    user.wait()
    assert menu.currentText() == words


def enter(user, dialog):
    QTest.keyClick(dialog.focusWidget() or dialog, Qt.Key_Return)
    user.wait()


def test_a_dropped_file_needs_only_enter_and_can_be_undone(user, write):
    before, data = user.points, QMimeData()
    data.setUrls([QUrl.fromLocalFile(write(TABLE))])
    user.window.dropEvent(
        QDropEvent(QPointF(300, 300), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier)
    )
    user.wait()
    dialog = user.dialog(ImportDialog)
    assert dialog.status.text().splitlines() == [
        "3 points read: cat (2), dog (1)",
        "a from 1.5 to 5; b from 2 to 6",
        "1 row with an empty cell was left out",
    ]
    assert user.points == before
    enter(user, dialog)
    assert user.points == POINTS
    assert "1 row with an empty cell" in user.tab.banner.label.text()
    user.session.undo()
    assert user.points == before


def test_enter_counts_before_the_reading_ends_and_escape_drops_it(user, write):
    before = user.points
    for key, points in ((Qt.Key_Escape, before), (Qt.Key_Return, POINTS)):
        held = threading.Event()
        user.window.errands.run(held.wait)
        user.window.documents.open(write(TABLE))
        QTest.keyClick(user.dialog(ImportDialog), key)
        held.set()
        user.wait()
        assert user.points == points
        assert not QApplication.activeModalWidget()


def test_reading_stays_off_the_gui_thread(user, write, monkeypatch):
    threads, read_bytes = [], samples.read_bytes

    def watched(*arguments):
        threads.append(threading.current_thread())
        return read_bytes(*arguments)

    monkeypatch.setattr(samples, "read_bytes", watched)
    previewed(user, write(TABLE))
    assert threads
    assert threading.main_thread() not in threads


def test_pasted_cells_keep_their_names_as_text(user):
    QApplication.clipboard().setText("<b>\t$x$\tвид\n1,5\t2\t=1+1\n3\t4,5\tёж\n5\t6\t=1+1\n")
    user.press("Ctrl+V")
    dialog = user.dialog(ImportDialog)
    assert "<b> from 1.5 to 5" in dialog.status.text()
    assert dialog.status.textFormat() == Qt.PlainText
    assert not dialog.encoding.isVisible()
    enter(user, dialog)
    assert user.points == POINTS
    assert {"<b>", "$x$", "=1+1", "ёж"} <= set(user.words())


def test_an_empty_clipboard_is_said(user):
    QApplication.clipboard().setText(" ")
    user.press("Ctrl+V")
    assert "no cells to paste" in user.tab.banner.label.text()


def test_a_wrong_column_shows_its_error_and_another_mends_it(user, write):
    before, dialog = user.points, previewed(user, write(TABLE.replace("8.5", "much")))
    pick(user, dialog.y_column, "c")
    assert "row 3, column 3 (c): “much”" in dialog.status.text()
    enter(user, dialog)
    assert dialog.isVisible()
    assert user.points == before
    pick(user, dialog.y_column, "b")
    pick(user, dialog.x_column, "b")  # swaps the axes
    enter(user, dialog)
    assert user.points == Points(POINTS.xy[:, ::-1], POINTS.labels)


def test_without_a_class_the_table_is_fitted(user, write):
    dialog = previewed(user, write(TABLE))
    pick(user, dialog.class_column, "none: regression")
    enter(user, dialog)
    assert (user.session.demo.id, user.points) == ("regression", Points(POINTS.xy))


def test_choosing_the_encoding(user, write):
    dialog = previewed(user, write(TABLE.replace("dog", "пёс"), "koi8-r"))
    assert "пёс" not in dialog.status.text()
    pick(user, dialog.encoding, "KOI8-R")
    enter(user, dialog)
    assert user.settings.sample.class_names == ("cat", "пёс")


def test_choosing_the_sheet(user):
    dialog = previewed(user, BOOK)
    assert dialog.sheet.currentText() == "Точки"
    pick(user, dialog.sheet, "Заметки")
    assert not dialog.ok.isEnabled()
    pick(user, dialog.sheet, "Curve")
    assert dialog.cells.item(1, 1).text().startswith("4.625")
    assert "2 points read" in dialog.status.text()


def test_a_test_file_is_added_and_removed(user, write):
    dialog = previewed(user, write(TABLE))
    for text, words in (("b,a,kind\n8,7,ox\n", "no class “ox”"), ("b,a,kind\n8,7,dog\n", "1 test")):
        if "test.csv" in dialog.test.text():
            user.push(dialog.test)
            assert dialog.ok.isEnabled()
        user.push(dialog.test)
        chooser = user.dialog(QFileDialog)
        chooser.findChild(object, "fileNameEdit").setText(str(write(text, name="test.csv")))
        chooser.accept()
        user.wait()
        assert words in dialog.status.text()
    enter(user, dialog)
    assert user.settings.sample.test == Points([[7, 8]], 1)


def test_a_file_named_at_the_start_asks_only_if_a_choice_could_mend_it(user, write):
    for text in (TABLE, "x,y\n1,2\n3,oops\n"):
        user.window.documents.open(write(text), preview=False)
        user.wait()
        assert user.points == POINTS
        assert not QApplication.activeModalWidget()
    assert "row 3, column 2" in user.tab.banner.label.text()
    user.window.documents.open(write("1,234\t5\ta\n2,345\t6\tb\n"), preview=False)
    dialog = user.dialog(ImportDialog)
    user.wait()
    pick(user, dialog.decimal, "point: 1.5")
    enter(user, dialog)
    assert user.points.x.tolist() == [1234, 2345]


def test_every_control_has_a_name_and_a_tip(user, write):
    dialog = previewed(user, write(TABLE))
    controls = [*dialog.findChildren(QComboBox), *dialog.findChildren(QPushButton), dialog.cells]
    assert len(controls) == 10
    assert all(control.accessibleName() and control.toolTip() for control in controls)
