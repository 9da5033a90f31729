import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QSlider,
    QWidget,
)

from gui.demos.registry import DEMO_IDS, demo_named
from gui.spec.gesture import Tool
from gui.spec.theme import THEMES, Role
from gui.window.canvas import Canvas
from gui.window.look import Look
from model.core.points import Points
from model.files.samples import Source, load
from tests.driver import LEFT, MIDDLE, RIGHT, wait_until


@pytest.fixture
def blank(user):
    user.set("dataset", "empty")
    return user


def test_clicks_add_points_on_any_map(user):
    user.click("linear", -2.8, -3.5)
    user.click("bayes", 4, 3, RIGHT)
    user.press("2")
    user.click("knn", -2.8, -2)
    assert user.points.labels[200:].tolist() == [0, 1, 1]
    assert user.points.xy[200:] == pytest.approx(
        np.array([[-2.8, -3.5], [4, 3], [-2.8, -2]]), abs=0.03
    )
    assert user.readouts["n"] == 203
    assert f"{user.readouts['knn_true_error']:.1%}" in user.words()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_plots_are_blank_paper_before_their_first_picture(user, theme):
    look = Look("en")
    look.set_theme(theme)
    canvas = Canvas(user.session, look)
    picture = canvas.view.grab().toImage()
    canvas.close()
    assert canvas.view.shown is None
    assert picture.pixelColor(picture.rect().center()).getRgb() == THEMES[theme].paper


def test_two_fast_clicks_add_two_points(blank):
    place = blank.view.viewport().mapTo(blank.window, blank.pixel("knn", 1, 1))
    QTest.mouseDClick(blank.window.windowHandle(), LEFT, pos=place)
    assert blank.readouts["n"] == 2


def test_a_drag_moves_a_point_and_is_one_undo_step(blank):
    blank.click("knn", 0, 0)
    before = blank.points
    blank.drag("knn", (0, 0), (2, 1))
    assert blank.points.xy == pytest.approx(np.array([[2, 1]]), abs=0.03)
    moved = blank.points
    blank.press("Ctrl+Z")
    assert blank.points == before
    blank.press("Ctrl+Y")
    assert blank.points == moved
    blank.click("linear", 2, 1, modifier=Qt.ShiftModifier)
    assert len(blank.points) == 0


def test_spray_and_eraser(blank):
    blank.push(blank.tab.toolbar.tools[Tool.SPRAY])
    blank.drag("knn", (-2, 1), (2, 1))
    blank.drag("knn", (-2, -2), (2, -2), RIGHT)
    lower = blank.points.labels == 1
    assert min(lower.sum(), (~lower).sum()) > 20
    blank.press("E")
    for y in (0.6, 1, 1.4):
        blank.drag("knn", (-2.9, y), (2.9, y), moves=1)
    assert blank.points.labels.tolist() == [1] * lower.sum()


def test_the_keyboard_adds_moves_and_removes(blank):
    for keys in ("F6", "Return", "Space", "Up", "Up", "Space"):
        blank.press(keys)
    assert len(blank.points) == 1
    assert blank.points.y[0] > 0.1
    blank.press("Del")
    assert len(blank.points) == 0


def test_the_pixels_on_screen_are_the_classifiers_answers(blank):
    blank.session.edit(
        blank.session.state.with_settings(
            blank.settings.with_points(Points([[-1, -1], [1, 2]], [0, 1]))
        )
    )
    blank.set("k", 1)
    blank.wheel(blank.pixel("knn", 0, 0.5), 5)
    blank.wait()
    image = blank.view.viewport().grab().toImage()
    for at, role, depth in (((-0.1, 0.4), Role.CLASS_1, 0.25), ((0.1, 0.6), Role.CLASS_2, 0.15)):
        assert image.pixelColor(blank.pixel("knn", *at)).getRgb() == THEMES["light"].tint(
            role, depth
        )


def test_zoom_and_pan_move_all_maps_and_no_points(user):
    home, place = user.frame("knn").rect, user.pixel("knn", 1, 1)
    for _ in range(3):
        user.wheel(place, 1)
    frame = user.frame("bayes")
    assert frame.x.high - frame.x.low == pytest.approx((home[1] - home[0]) / 1.25**3)
    assert (user.pixel("knn", 1, 1) - place).manhattanLength() <= 2
    user.drag("knn", (1, 1), (2, 1), MIDDLE)
    assert user.frame("linear").x.low == pytest.approx(frame.x.low - 1, abs=0.03)
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert (user.frame("knn").rect, len(user.points)) == (home, 200)


def test_the_probe_shows_the_vote_and_moves_nothing(user):
    box = user.frame("knn").box
    user.press("Q")
    user.click("knn", 3.5, -3.5)
    distances = np.hypot(*(user.points.xy - user.session.state.view.probe).T)
    red = user.points.labels[np.argsort(distances)[:15]].sum()
    assert f"votes:  ● {15 - red}  ▲ {red}" in user.words()
    assert user.frame("knn").box == box
    user.press("Q")
    assert user.session.state.view.probe is None


def test_a_slider_drag_repaints_as_it_goes_and_is_one_step(user):
    track, seen = user.control("k").track, set()
    QTest.mousePress(track, LEFT, pos=QPoint(20, 8))
    for x in range(30, 130, 20):
        QTest.mouseMove(track, QPoint(x, 8))
        user.wait()
        seen.add(user.canvas.answer.request.state.settings.k)
    QTest.mouseRelease(track, LEFT, pos=QPoint(110, 8))
    assert len(seen) >= 4
    user.press("Ctrl+Z")
    assert user.settings.k == 15
    QTest.keyClick(track, Qt.Key_Right)
    assert user.settings.k == 16


def test_typed_numbers_take_a_comma_and_keep_to_bounds(user):
    user.set("variance", "0,355")
    user.set("k", 9999)
    assert (user.settings.variance, user.settings.k) == (0.355, 251)
    assert "There are only 200 points, fewer than k, so they all vote." in user.words()


def test_the_first_tabs_demos_share_their_points_and_k(user):
    user.click("knn", -2.8, -3.5)
    user.open("choose-k")
    user.drag("curves", (30, 0.1), (7, 0.1))
    error = user.readouts["true_error"]
    user.open("classifiers")
    assert (user.settings.k, user.readouts["n"]) == (7, 201)
    assert user.readouts["knn_true_error"] == pytest.approx(error)


def test_reset_and_new_sample_can_be_undone(user):
    user.click("knn", -2.8, -3.5)
    edited = user.session.state
    for button in (user.tab.sidebar.reset, user.control("new_sample").button):
        user.push(button)
        assert len(user.points) == 200
        user.press("Ctrl+Z")
        assert user.session.state == edited


def test_switching_language_loses_nothing(user):
    user.click("knn", -2.8, -3.5)
    state = user.session.state
    user.push(user.window.buttons.language)
    assert user.session.state == state
    assert "15 ближайших соседей" in user.words()
    assert f"{user.readouts['bayes_error']:.1%}".replace(".", ",") in user.words()
    assert user.tab.sidebar.reset.text() == "Сбросить"
    assert user.control("variance").box.text() == "0,20"
    user.press("Ctrl+Я")  # where Z is, under a Russian layout
    assert len(user.points) == 200


def test_the_window_shows_the_books_numbers(user, public_data):
    files = {
        name: public_data / f"esl_mixture_{part}.csv"
        for name, part in (("data", "points"), ("means", "means"))
    }
    user.window.documents.open(files["data"], preview=False)
    assert {"27.0%", "15.5%", "19.0%"} <= set(user.words())
    user.session.load_sample(load(Source(**files)).sample, labelled=True)
    assert {"27.0%", "15.5%", "28.4%", "25.0%", "20.8%"} <= set(user.words())


def test_a_fault_is_shown_in_the_tab_and_the_lecture_goes_on(user, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setattr("model.demos.classifiers.fit_knn", lambda _: 1 / 0)
        user.set("k", 77)
        assert "ZeroDivisionError" in user.tab.banner.label.text()
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    user.press("Ctrl+Z")
    assert user.readouts["n"] == 200
    assert not user.tab.banner.isVisible()


def test_a_long_job_shows_progress_and_closing_stops_it(user):
    user.open("choose-k")
    user.session.edit(user.session.state.changed(points_per_class=5000, classes=5, k=251, seed=41))
    wait_until(lambda: user.tab.progress.value() > 0)
    user.window.shut_down()
    assert next(iter(demo_named("choose-k").model.run(user.settings))).progress < 1
    assert not [
        thread for thread in threading.enumerate() if thread.name.startswith(("worker", "errands"))
    ]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_control_is_named_reachable_and_uncut_on_a_small_screen(user, language):
    user.window.look.set_language(language)
    user.window.resize(1024, 740)
    user.press("F4")
    user.press("F4")
    for name in DEMO_IDS:
        user.open(name)
        for fold in user.tab.sidebar.panels[name].folds:
            if fold.isVisible():
                user.push(fold)
        assert user.window.width() == 1024
        assert not user.tab.sidebar.horizontalScrollBar().isVisible(), name
        for widget in user.tab.findChildren(QWidget):
            if widget.isVisible() and isinstance(
                widget, QAbstractButton | QAbstractSpinBox | QComboBox | QSlider
            ):
                assert widget.accessibleName(), name
                assert widget.toolTip(), widget.accessibleName()
                assert widget.focusPolicy() & Qt.TabFocus
                if isinstance(widget, QAbstractButton):
                    assert widget.width() >= widget.sizeHint().width(), widget.text()
                elif isinstance(widget, QComboBox):
                    assert widget.width() >= widget.sizeHint().width() - 8, widget.currentText()
    assert user.window.topics.sizeHint().width() <= 1024


def test_f1_lists_the_keys(user):
    user.press("F1")
    assert QApplication.activeModalWidget().windowTitle() == "Gestures and keys"


def test_a_drag_or_a_typed_number_does_not_follow_into_another_demo(user):
    user.open("bayesian-regression")
    row = user.control("points")
    QTest.mousePress(row.track, LEFT, pos=QPoint(60, 8))
    row.box.setFocus()
    QTest.keyClicks(row.box, "1")
    user.press("Ctrl+Tab")
    QTest.mouseMove(row.track, QPoint(90, 8))
    QTest.mouseRelease(row.track, LEFT, pos=QPoint(90, 8))
    assert user.session.state == demo_named("cube-edge").initial
