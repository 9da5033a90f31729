import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from gui.demos.lessons import lecture
from gui.demos.registry import DEMO_IDS, demo_named
from gui.scene.compose import holds_back
from gui.spec.notes import derivations
from gui.spec.script import PLACEHOLDER, filled_in
from gui.spec.text import LANGUAGES
from model.document import Position
from model.state import View
from model.steps import Reveal, Step
from tests.driver import wait_until
from tests.scenes import assert_legible


@pytest.fixture
def lecturer(user):
    user.press("F5")
    user.activate()
    assert user.window.isFullScreen()
    return user


def go_to(user, step, reveal=0):
    user.session.go(user.session.document.at(Position(step, reveal)))
    user.wait()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_whole_lecture_by_key_presses(lecturer, language):
    lecturer.window.look.set_language(language)
    lecturer.window.showNormal()
    lecturer.window.resize(1024, 768)
    lecturer.wait()
    places = [
        Position(n, r) for n, step in enumerate(lecture().steps) for r in range(len(step.reveals))
    ]
    for count, place in enumerate(places):
        assert lecturer.session.document.position == place
        assert lecturer.readouts == lecturer.session.demo.model.solve(lecturer.settings).readouts
        headline = lecturer.tab.headline.text
        assert not re.search("[{}…]| — [,.]| —$", headline), headline
        assert bool(re.search("[а-я]{3}", headline)) == (language == "ru"), headline
        assert_legible(lecturer.view.shown)
        lecturer.press("PgDown" if count % 2 else "Right")
    assert lecturer.session.document.position == places[-1]
    lecturer.press("PgUp")
    assert lecturer.session.document.position == places[-2]
    assert not lecturer.window.documents.unsaved()


def test_the_lecture_names_only_what_exists():
    assert {step.demo for step in lecture().steps} == set(DEMO_IDS)
    for number, step in enumerate(lecture().steps, 1):
        demo = demo_named(step.demo)
        assert set(step.controls or ()) <= {control.name for control in demo.controls}, number
        for index, reveal in enumerate(step.reveals):
            state = step.at(index)
            result = demo.model.solve(state.settings)
            figure = demo.figure(result, View(state.view.layers, probe=state.view.probe))
            parts = [
                *figure.readouts,
                *(x for p in figure.panels for x in (*p.layers, *p.readouts)),
            ]
            keys = [
                "note",
                *(f"panel {p.key}" for p in figure.panels),
                *(part.key for part in parts),
            ]
            for name in reveal.hidden:
                assert any(holds_back({name.rstrip("?")}, key) for key in keys), (number, name)
            assert state.view.layers <= set(demo.layers), number
            for language in LANGUAGES:
                assert reveal.formula in ("", "demo", *derivations(language)), number
            numbers = state.settings.public() | dict(result.readouts)
            for wording in (reveal.headline, step.notes):
                assert set(wording) == set(LANGUAGES), number
                names = [
                    {name for name, _ in PLACEHOLDER.findall(text)} for text in wording.values()
                ]
                assert names[0] == names[1], number
                assert all(numbers[name] is not None for name in names[0]), number


def test_a_users_braces_stay_text():
    wording = {"en": "{k} {error:.1%} {other} {k.__class__} {k:99999d} {0} {"}
    said = filled_in(wording, "ru", {"k": 3, "error": 0.25})
    assert said == "3 25,0% {other} {k.__class__} {k:99999d} {0} {"


def test_what_the_class_adds_stays_until_the_step_is_reset(lecturer):
    lecturer.click("map", -4, -3.5)
    for keys in ["PgDown"] * (len(lecture().steps[0].reveals) - 1):
        lecturer.press(keys)
        assert len(lecturer.points) == 201
    lecturer.press("PgDown")
    assert len(lecturer.points) == 200
    lecturer.press("PgUp")
    assert len(lecturer.points) == 201
    lecturer.press("Ctrl+R")
    assert len(lecturer.points) == 200


def test_arrows_step_unless_a_control_is_being_edited(lecturer):
    index = next(n for n, step in enumerate(lecture().steps) if "k" in (step.controls or ()))
    go_to(lecturer, index)
    row = lecturer.control("k")
    QTest.mouseClick(
        lecturer.window.windowHandle(),
        Qt.LeftButton,
        pos=row.track.mapTo(lecturer.window, QPoint(40, 8)),
    )
    lecturer.press("Right")
    assert lecturer.session.document.position != Position(index)
    go_to(lecturer, index)
    k = lecturer.settings.k
    row.box.setFocus()
    lecturer.press("Up")
    assert (lecturer.session.document.position, lecturer.settings.k) == (Position(index), k + 1)
    lecturer.press("PgDown")
    assert lecturer.session.document.position != Position(index)


def test_blank_and_leave(lecturer):
    curtain = lecturer.window.presenter.curtain
    lecturer.press("И")  # where B is, under a Russian layout
    assert lecturer.window.grab().toImage().pixelColor(300, 300).getRgb() == (0, 0, 0, 255)
    lecturer.press("PgDown")
    assert (curtain.isVisible(), lecturer.session.document.position) == (False, Position(0))
    lecturer.press("Esc")
    assert not lecturer.window.isFullScreen()
    assert lecturer.window.menuBar().isVisible()


def test_the_speakers_window_follows_and_steps(lecturer):
    lecturer.press("F7")
    speaker = lecturer.window.presenter.speaker
    speaker.activateWindow()
    wait_until(speaker.isActiveWindow)
    coming = speaker.coming.text()
    QTest.keyClick(speaker.windowHandle(), Qt.Key_PageDown)
    lecturer.wait()
    assert speaker.headline.text() == lecturer.tab.headline.text
    assert coming[6:20] == speaker.headline.text()[:14]
    assert len(speaker.notes.toPlainText()) > 50


def test_starting_the_lecture_keeps_the_tabs_work_and_its_undo(user):
    user.click("knn", -2.8, -3.5)
    user.press("F5")
    user.activate()
    user.press("Esc")
    user.open("classifiers")
    assert len(user.points) == 201
    user.press("Ctrl+Z")
    assert (len(user.points), user.session.document.steps) == (200, lecture().steps)


def test_pin_leaves_a_ghost(user):
    user.press("P")
    border = user.view.shown.plots[1].marks["knn border 0"].xy
    user.set("k", 1)
    marks = user.view.shown.plots[1].marks
    assert len(marks["pinned knn border 0"].xy) == len(border) != len(marks["knn border 0"].xy)


def test_steps_are_added_retitled_moved_and_deleted(user):
    panel = user.window.lesson_panel
    for k, title in ((1, "First <b>"), (9, "Second, k = {k}")):
        user.set("k", k)
        user.press("Ctrl+T")
        QTest.keyClicks(panel.headline, title)
        QTest.keyClick(panel.headline, Qt.Key_Return)
    QTest.keyClicks(panel.notes, "Say this")
    user.wait()
    assert user.tab.headline.text == "Second, k = 9"
    user.push(panel.up)
    steps = user.session.document.steps
    assert [step.at(0).settings.k for step in steps] == [9, 1]
    assert (steps[0].notes, panel.steps.item(1).text()) == ({"en": "Say this"}, "2. First <b>")
    user.set("k", 5)
    user.push(panel.keep)
    user.push(panel.delete)
    assert len(user.session.document.steps) == 1
    user.press("Ctrl+Z")
    assert user.session.document.steps[0].prepared.settings.k == 5


def test_themes_and_text_size(user):
    em = user.view.shown.page.em
    user.window.menus.themes["dark"].trigger()
    user.press("Ctrl+=")
    user.press("Ctrl+=")
    assert user.view.shown.page.em > em
    assert user.view.viewport().grab().toImage().pixelColor(1, 1).lightness() < 40


def test_the_arrows_aim_once_the_plot_has_the_keys(lecturer):
    for keys in ("F6", "Right", "Return"):
        lecturer.press(keys)
    assert (lecturer.session.document.position, len(lecturer.points)) == (Position(0), 201)


def test_points_stay_with_their_data_when_a_reveal_swaps_it():
    reveals = (Reveal({}), Reveal({}, {"dataset": "ring"}))
    step = Step("classifiers", demo_named("classifiers").initial, reveals)
    for index, more in ((0, 1), (1, 2)):
        settings = step.at(index).settings
        points = settings.current().points.added([(0, 0)] * more, 0)
        step = step.edited(index, step.at(index).with_settings(settings.with_points(points)))
    step = step.edited(0, step.at(0).changed(k=5))
    for each in (step, step.kept()):
        found = [each.at(index).settings for index in (0, 1)]
        assert [(len(s.current().points), s.k) for s in found] == [(201, 5), (202, 5)]


def test_keeping_a_change_to_what_a_reveal_sets():
    step = Step(
        "classifiers", demo_named("classifiers").initial, (Reveal({}), Reveal({}, {"k": 1}))
    )
    kept = step.edited(1, step.at(1).changed(k=62)).kept()
    assert ([kept.at(index).settings.k for index in (0, 1)], kept.live) == ([15, 62], ())


def test_a_held_slider_and_an_open_list_give_way_to_the_clicker(lecturer):
    go_to(lecturer, 1)
    track = lecturer.control("k").track
    QTest.mousePress(track, Qt.LeftButton, pos=QPoint(100, 8))
    lecturer.press("PgDown")
    QTest.mouseMove(track, QPoint(104, 8))
    QTest.mouseRelease(track, Qt.LeftButton, pos=QPoint(104, 8))
    assert lecturer.settings.k == 1
    go_to(lecturer, 1)
    menu = lecturer.control("metric").menu
    menu.showPopup()
    QTest.keyClick(menu.view(), Qt.Key_PageDown)
    assert (lecturer.session.document.position, menu.view().isVisible()) == (Position(2), False)


def test_a_typed_number_joins_the_step_and_f5_frees_the_keys(user):
    box = user.control("k").box
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, "3")
    user.press("Ctrl+T")
    assert user.session.document.steps[0].prepared.settings.k == 3
    user.press("F5")
    user.activate()
    user.press("B")
    assert user.window.presenter.curtain.isVisible()


def test_a_detour_returns_to_the_same_reveal(lecturer):
    for keys in ("PgDown", "PgDown", "Ctrl+Tab", "PgDown"):
        lecturer.press(keys)
    assert lecturer.session.document.position == Position(0, 2)


@pytest.mark.parametrize("scale", [1, 1.6])
def test_any_demo_can_be_presented_on_a_small_screen(user, scale):
    user.window.look.set_language("ru")
    user.window.look.set_scale(scale)
    user.press("Shift+F5")
    user.window.showNormal()
    user.window.resize(1024, 768)
    user.activate()
    for name in DEMO_IDS:
        user.wait()
        assert not user.tab.sidebar.horizontalScrollBar().isVisible(), name
        for button in user.tab.toolbar.findChildren(QPushButton):
            assert button.isHidden() or button.width() >= button.sizeHint().width(), name
        user.press("Ctrl+Tab")
