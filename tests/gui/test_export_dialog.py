"""The export dialog, the clipboard, and exports that run while the window is used."""

import subprocess
import sys
from itertools import count

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QPushButton

from gui.export.choices import Choices
from gui.window.export_dialog import ExportDialog
from model.runs import Stage
from tests.driver import User, wait_until
from tests.messages import ROOT


def opened(user):
    user.activate()
    user.press("Ctrl+E")
    return user.dialog(ExportDialog)


def choose(user, dialog, **values):
    for name, value in values.items():
        menu = dialog.form.controls[name]
        assert menu.isVisible()
        assert menu.findData(value) >= 0
        while way := menu.findData(value) - menu.currentIndex():
            QTest.keyClick(menu, Qt.Key_Down if way > 0 else Qt.Key_Up)
    user.wait()


def enter(user, dialog, **values):
    for name, value in values.items():
        box = dialog.form.controls[name]
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, f"{value}\t")
    user.wait()


def save(user, dialog, path):
    QTest.keyClick(dialog, Qt.Key_Return)
    chooser = user.dialog(QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()


def test_enter_writes_what_the_preview_shows(user, tmp_path):
    user.set("k", 3)
    dialog = opened(user)
    whole = dialog.preview.picture.images[0]
    choose(user, dialog, panel="knn", theme="print")
    enter(user, dialog, width=127, height="101,6", dpi=50)
    assert dialog.facts.text() == "127 × 101.6 mm · 250 × 200 px"
    assert dialog.preview.picture.images[0].allGray()
    assert not whole.allGray()
    save(user, dialog, tmp_path / "k = 1.5")
    user.wait()
    assert Image.open(tmp_path / "k = 1.5.png").size == (250, 200)
    assert user.tab.banner.label.text() == "Saved k = 1.5.png"
    dialog = opened(user)
    choose(user, dialog, language="ru")
    save(user, dialog, tmp_path / "a.svg")
    user.wait()
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert "3 ближайших соседа" in svg
    assert "Наименьшие квадраты" not in svg


def test_choices_outlive_the_window_and_serve_the_clipboard(user, tmp_path):
    dialog = opened(user)
    choose(user, dialog, kind="pdf", preset="column")
    enter(user, dialog, dpi=50)
    assert dialog.form.controls["height"].value() == 216
    user.push(dialog.form.controls["transparent"])
    dialog.reject()
    user.window.preferences._store.sync()
    later = User(tmp_path / "home")
    try:
        assert later.window.exporting.choices.kind == "pdf"
        later.press("Ctrl+C")
        image = QGuiApplication.clipboard().image()
        assert (image.width(), image.height(), image.pixelColor(0, 0).alpha()) == (173, 425, 0)
    finally:
        QGuiApplication.clipboard().clear()
        later.leave()


def test_choices_that_no_longer_apply_fall_back(user):
    stale = Choices("handout", preset="gone", panels={"classifiers": "gone"})
    user.window.exporting.choices = stale
    dialog = opened(user)
    assert dialog.order().kind == "png"
    assert dialog.form.controls["panel"].currentText() == "Whole figure"
    assert dialog.preview.picture.images


def test_every_kind_fits_a_small_screen_in_russian(user):
    user.press("Ctrl+T")
    user.window.switch_language()
    user.window.resize(1024, 768)
    dialog = opened(user)
    kinds = dialog.form.controls["kind"]
    assert kinds.count() == 8
    for index in range(kinds.count()):
        choose(user, dialog, kind=kinds.itemData(index))
        assert dialog.save.isEnabled()
        assert dialog.preview.picture.images or dialog.preview.table.toPlainText()
        assert dialog.minimumSizeHint().width() < 1000
        assert dialog.minimumSizeHint().height() < 700
    for widget in (*dialog.form.controls.values(), *dialog.findChildren(QPushButton)):
        assert widget.toolTip()
        assert widget.accessibleName()


def test_what_cannot_be_written_is_said_before_saving(user):
    dialog = opened(user)
    choose(user, dialog, preset="a4")
    enter(user, dialog, dpi=1200)
    assert "40 million" in dialog.facts.text()
    assert not dialog.save.isEnabled()
    choose(user, dialog, kind="pdf")
    assert dialog.save.isEnabled()


def test_a_slider_becomes_a_gif(user, tmp_path):
    dialog = opened(user)
    choose(user, dialog, kind="gif", slider="k")
    enter(user, dialog, start=4, end=2, dpi=40)
    assert dialog.facts.text().endswith("3 frames")
    save(user, dialog, tmp_path / "k")
    user.wait()
    with Image.open(tmp_path / "k.gif") as gif:
        assert gif.n_frames == 3


def test_a_folder_asks_before_it_replaces_files(user, tmp_path):
    user.press("Ctrl+T")
    (old := tmp_path / "01-classifiers.svg").write_text("old")
    dialog = opened(user)
    choose(user, dialog, kind="folder", format="svg")
    save(user, dialog, tmp_path)
    user.answer("Cancel")
    assert old.read_text() == "old"
    save(user, dialog, tmp_path)
    user.answer("Replace")
    user.wait()
    assert "<svg" in old.read_text("utf-8")


@pytest.mark.parametrize("way", ["cancel", "close"])
def test_an_endless_export_lets_others_by_and_can_be_stopped(user, tmp_path, monkeypatch, way):
    (folder := tmp_path / "out").mkdir()
    (folder / "a.png").write_bytes(b"good")
    exporting, served = user.window.exporting, []
    monkeypatch.setattr(user.session.demo.model, "run", lambda _: (Stage(0, 0.5) for _ in count()))
    exporting.to_file(folder / "a.png")
    (strip,) = exporting.running
    wait_until(lambda: strip.bar.value() > 0)
    assert strip.isVisible()
    assert not QApplication.activeModalWidget()
    user.window.errands.run(lambda: "autosave", served.append)
    wait_until(lambda: served)
    if way == "cancel":
        user.push(strip.cancel)
    else:
        user.window.close()
    assert [path.read_bytes() for path in folder.iterdir()] == [b"good"]
    assert not exporting.running


def test_a_failure_is_told_in_the_banner(user, tmp_path):
    user.window.exporting.to_file(tmp_path / "missing" / "a.png")
    user.wait()
    assert user.tab.banner.label.text().startswith("Not exported: cannot write")
    assert not user.window.exporting.running


def test_start_up_loads_neither_the_dialog_nor_matplotlib():
    probe = "import sys, gui.window.main_window; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", probe], capture_output=True, check=True, cwd=ROOT)
    assert not {b"matplotlib", b"gui.window.export_dialog"} & set(run.stdout.split())
