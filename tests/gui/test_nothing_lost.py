import gc
import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from gui.demos.lessons import open_lesson
from model.files.origin import Origin
from tests.driver import User, wait_until
from tests.messages import ROOT

LECTURER = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from gui.window.application import prepare
from model.files.origin import Origin
from tests.driver import User

application = QApplication()
collector = prepare(application)
user = User(Path(sys.argv[1]))
user.click("knn", -2.8, -3.5)
user.click("knn", -2.8, -2.5)
print(user.points.xy[200:].tolist(), flush=True)
application.exec()
"""


def autosaves(folder):
    return list((folder / "recovery").glob("*.json"))


def offer(user):
    user.window.documents.recovery.offer()


def name_file(user, path):
    edit = user.dialog(QFileDialog).findChild(QLineEdit)
    edit.setText(str(path))
    QTest.keyClick(edit, Qt.Key_Return)


def test_a_killed_process_gives_its_points_back(user, tmp_path):
    folder = tmp_path / "home"
    with subprocess.Popen(
        [sys.executable, "-c", LECTURER, folder], cwd=ROOT, stdout=subprocess.PIPE, text=True
    ) as other:
        try:
            added = other.stdout.readline().strip()
            wait_until(
                lambda: any(
                    len(open_lesson(path).tabs["classifiers"].settings.sample.points) == 202
                    for path in autosaves(folder)
                )
            )
            offer(user)
            assert QApplication.activeModalWidget() is None  # its owner is alive
        finally:
            other.kill()
    offer(user)
    user.answer("Restore")
    user.wait()
    assert str(user.points.xy[200:].tolist()) == added
    assert user.window.documents.unsaved()
    assert len(autosaves(folder)) == 1


def test_two_copies_keep_apart_and_a_clean_exit_leaves_nothing(user, tmp_path):
    folder = tmp_path / "home"
    user.set("k", 3)
    second = User(folder)
    second.set("k", 4)
    wait_until(lambda: len(autosaves(folder)) == 2)
    second.leave()
    assert [open_lesson(path).tabs["classifiers"].settings.k for path in autosaves(folder)] == [3]


def test_a_home_that_cannot_be_written_stops_nothing(user, tmp_path):
    (tmp_path / "file").touch()
    homeless = User(tmp_path / "file" / "home")
    homeless.click("knn", -2.8, -3.5)
    wait_until(homeless.tab.banner.isVisible)
    assert "Autosave is not working" in homeless.tab.banner.label.text()
    assert homeless.readouts["n"] == 201
    homeless.leave()


def test_closing_asks_first_and_can_save(user, tmp_path):
    user.click("knn", -2.8, -3.5)
    user.window.close()
    user.answer("Cancel")
    assert user.window.isVisible()
    user.window.close()
    user.answer("Save")
    name_file(user, tmp_path / "урок")
    wait_until(user.window.isHidden)
    assert (
        len(open_lesson(tmp_path / "урок.json").tabs["classifiers"].settings.sample.points) == 201
    )


def test_a_failed_save_keeps_the_window_open(user, tmp_path):
    user.click("knn", -2.8, -3.5)
    user.window.documents.origin = Origin.of(tmp_path / "unplugged" / "a.json")
    user.window.close()
    user.answer("Save")
    user.wait()
    assert user.window.isVisible()
    assert user.tab.banner.label.text().startswith("Not saved")


def test_opening_asks_first_and_a_bad_file_changes_nothing(user, tmp_path):
    user.set("k", 3)
    user.press("Ctrl+S")
    name_file(user, tmp_path / "good.json")
    user.activate()
    user.wait()
    assert user.window.windowTitle() == "good.json — Decision Lab"
    user.set("k", 4)
    (tmp_path / "bad.json").write_text("{\n\n,")
    user.press("Ctrl+O")
    name_file(user, tmp_path / "bad.json")
    user.wait()
    assert "line 3" in user.tab.banner.label.text()
    assert user.settings.k == 4
    user.window.menus.list_recent()
    user.window.menus.recent.actions()[0].trigger()
    user.answer("Don't save")
    user.wait()
    assert user.settings.k == 3


def test_recovery_survives_a_change_of_mind_and_remembers_the_file(user, tmp_path):
    earlier = User(tmp_path / "home")
    earlier.window.documents.save_to(tmp_path / "own.json")
    earlier.set("k", 3)
    earlier.window.shut_down(keep_work=True)
    earlier.leave()
    user.activate()
    user.set("k", 4)
    offer(user)
    user.answer("Restore")
    user.answer("Cancel")
    user.window.documents.recovery.save()
    user.wait()
    kept = [
        open_lesson(path).tabs["classifiers"].settings.k for path in autosaves(tmp_path / "home")
    ]
    assert sorted(kept) == [3, 4]
    gc.collect()  # the cancelled question held the lock
    offer(user)
    user.answer("Restore")
    user.answer("Don't save")
    user.wait()
    assert (user.settings.k, user.window.windowTitle()) == (3, "• own.json — Decision Lab")


def test_saving_asks_before_it_replaces_changes_made_outside(user, tmp_path):
    path = tmp_path / "own.json"
    user.window.documents.save_to(path)
    for k in (3, 4):
        user.set("k", k)
        user.press("Ctrl+S", wait=False)
    user.wait()
    assert QApplication.activeModalWidget() is None
    path.write_text(edited := path.read_text("utf-8").replace('"k": 4', '"k": 44'), "utf-8")
    user.press("Ctrl+S")
    user.answer("Cancel")
    assert path.read_text("utf-8") == edited
    user.activate()
    user.press("Ctrl+S")
    user.answer("Replace")
    user.wait()
    assert open_lesson(path).tabs["classifiers"].settings.k == 4


def test_export_never_replaces_its_own_input(cli, tmp_path):
    (path := tmp_path / "mine.csv").write_text("x,y\n1,2\n3,5\n")
    assert cli("export", "regression", "--data", path, "-o", path)[0] == 2
    assert path.read_text() == "x,y\n1,2\n3,5\n"
