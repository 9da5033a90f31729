"""The demos of loss, the decision rule, the loss matrix and the coin, as a lecturer uses them."""

import json

import numpy as np
import pytest
from PySide6.QtCore import Qt

from gui.demos.decision_panels import KNOBS, TOP
from gui.demos.registry import demo_named
from gui.scene.marks import Page
from gui.spec.text import LANGUAGES
from model.core.points import Points
from model.core.sample import Sample
from model.files import lesson_format
from model.files.lesson_reader import decode_lesson
from tests.driver import RIGHT, cell_box, wait_until
from tests.scenes import all_words, assert_legible, scene_of


def small(language="en"):
    return Page(780, 440, 12.5, language=language, live=True)


def test_the_slice_and_the_guess_are_dragged(user):
    user.open("loss")
    guess = user.settings.guess
    user.drag("joint", (0.3, -1.5), (0.75, -1))
    assert (user.settings.x, user.settings.guess) == (pytest.approx(0.75, abs=0.01), guess)
    user.drag("joint", (0.75, guess), (0.25, 2))
    assert (user.settings.x, user.settings.guess) == pytest.approx((0.25, 2), abs=0.02)
    user.drag("expected", (2, 1), (user.readouts["best_guess"], 1))
    assert user.readouts["expected_loss"] == pytest.approx(user.readouts["least_loss"], abs=1e-3)
    user.set("loss", "absolute")
    assert user.readouts["best_guess"] == user.readouts["conditional_median"]


def test_dragging_the_predictor_onto_the_mean_leaves_only_noise(user):
    user.open("loss")
    user.set("split", True)
    assert user.readouts["deviation"] > 0.3
    user.drag("joint", (0.3, 1.3), (0.5, 0))
    assert user.readouts["epe"] == pytest.approx(user.readouts["noise"], abs=1e-3)


def test_the_threshold_is_dragged_on_every_panel(user):
    user.open("decision-rule")
    for panel, to in (("densities", 1), ("risks", -1), ("posteriors", 3)):
        user.drag(panel, (2, 0.2), (to, 0.2))
        assert user.settings.threshold == pytest.approx(to, abs=0.05)
    user.click("roc", 0.1587, 0.8413)
    assert user.settings.threshold == pytest.approx(1, abs=0.05)
    user.set("miss_cost", 5)
    assert {"0.1953", "0.3002"} <= set(user.words())


def test_the_band_of_doubt_has_knobs_of_its_own(user):
    user.open("decision-rule")
    user.set("reject", True)
    user.set("doubt", 0.05)
    user.drag("densities", (1.8, KNOBS["threshold"] * TOP), (1, 0.3))
    assert (user.settings.threshold, user.settings.doubt) == pytest.approx((1, 0.05), abs=0.02)
    user.drag("densities", (1.05, KNOBS["doubt"] * TOP), (user.readouts["reject_to"], 0.2))
    assert user.readouts["risk"] == pytest.approx(user.readouts["bayes_risk"], abs=1e-4)


def test_losses_are_typed_clicked_and_dragged(user):
    user.open("loss-matrix")
    before = user.readouts
    user.type_number(cell_box(user.control("losses").table, 1, 0), 5)
    assert user.settings.losses == ((0, 1), (5, 0))
    for rule in ("bayes", "knn"):
        assert user.readouts[f"{rule}_2_as_1"] < before[f"{rule}_2_as_1"]
    user.click("bayes table", 1.5, -0.5)
    user.click("knn table", 0.5, -1.5, RIGHT)
    assert user.settings.losses == ((0, 2), (4, 0))
    user.drag("knn table", (0.5, -1.5), (0.5, -1))
    assert user.settings.losses[1][0] > 6
    user.drag("knn table", (1.5, -0.5), (0.5, -1.9))
    assert user.settings.losses[0][1] == 0
    user.push(user.control("zero_one").button)
    assert user.readouts == before
    user.push(user.control("raise_cost").button)
    wait_until(lambda: user.settings.losses == ((0, 1), (10, 0)))


def test_the_matrix_is_filled_in_from_the_keyboard(user):
    user.open("loss-matrix")
    table = user.control("losses").table
    user.control("raise_cost").button.setFocus()
    for _ in range(4):
        user.press("Shift+Tab")
    assert table.box.geometry().contains(table.place_of((0, 0)))
    for keys in ("Tab", "2", ".", "5", "Tab", "7"):
        user.press(keys)
    assert table.box.accessibleName() == "truly red, called blue"
    cell_box(table, 1, 1)  # leaving by the mouse keeps what was typed, in its own cell
    assert user.settings.losses == ((0, 2.5), (7, 0))
    user.press("Tab")
    assert user.control("raise_cost").button.hasFocus()
    assert table.box.geometry().isEmpty()


def test_the_classes_slider_stays_in_the_hand_as_the_matrix_grows(user):
    user.open("loss-matrix")
    track, places = user.control("classes").track, set()
    for classes in (2, 5):
        user.set("classes", classes)
        places.add(track.mapTo(user.window, track.rect().center()).y())
    assert len(places) == 1


def test_a_number_half_typed_into_a_cell_that_goes_lands_nowhere(user):
    user.open("loss-matrix")
    user.set("classes", 3)
    box = cell_box(user.control("losses").table, 2, 1)
    user.press("9")
    user.session.undo()
    box.clearFocus()
    assert user.settings.losses == ((0, 1), (1, 0))


def test_points_and_classes_are_shared_with_the_first_tab(user):
    user.open("loss-matrix")
    user.type_number(cell_box(user.control("losses").table, 1, 0), 5)
    user.click("knn", -2, -3)
    user.open("classifiers")
    assert len(user.points) == 201
    user.set("classes", 3)
    error = user.readouts["knn_true_error"]
    user.open("loss-matrix")
    user.type_number(cell_box(user.control("losses").table, 2, 1), 3)
    assert user.settings.losses == ((0, 1, 1), (5, 0, 1), (1, 3, 0))
    user.push(user.control("zero_one").button)
    assert {f"{error:.3f}", f"{error:.1%}"} <= set(user.words())


@pytest.mark.parametrize("losses", [[], [[0, 2, 3], [4]], [[1]] * 12])
def test_a_ragged_matrix_in_a_lesson_is_filled_in(losses):
    tabs = {"loss-matrix": {"settings": {"losses": losses}}}
    lesson = {"format": lesson_format.FORMAT, "version": 1, "tab": "loss-matrix", "tabs": tabs}
    document = decode_lesson(json.dumps(lesson).encode(), lambda name: demo_named(name).initial)
    state = document.tabs["loss-matrix"]
    assert np.shape(state.settings.matrix) == (2, 2)
    assert_legible(scene_of(demo_named("loss-matrix"), state, small()))


@pytest.mark.parametrize("classes", range(1, 9))
def test_confusion_matrices_are_legible_for_any_number_of_classes(classes):
    demo, labels = demo_named("loss-matrix"), np.arange(80) % classes
    xy = np.random.default_rng(0).normal(size=(80, 2)) + labels[:, None]
    sample = Sample(Points(xy, labels), (-3.0, 10.0, -3.0, 10.0), classes)
    states = [demo.initial.with_settings(demo.initial.settings.loaded(sample))]
    states += [demo.initial.changed(classes=classes)] if 2 <= classes <= 5 else []
    for state in states:
        for view in (state.view, state.view.toggled("maps", False)):
            assert_legible(scene_of(demo, state.with_view(view), small("ru")))


def test_a_coin_is_tossed_by_buttons_and_by_clicks(user):
    def tosses():
        return user.settings.heads, user.settings.tails

    user.open("coin")
    assert {"1.000", "0.800", "0.714"} <= set(user.words())
    user.click("beliefs", 0.2, 1)
    user.click("tosses", 0.75, 8)
    assert tosses() == (4, 1)
    user.drag("beliefs", (0.9, 1), (0.1, 2))  # a slip of the hand is still one toss
    user.click("tosses", 0.25, 1, modifier=Qt.ShiftModifier)
    assert tosses() == (5, 0)
    for name in ("add_tails", "add_tails", "add_heads"):
        user.push(user.control(name).button)
    assert tosses() == (6, 2)
    user.push(user.control("forget").button)
    user.push(user.control("toss").button)
    assert sum(tosses()) == 1


def test_the_play_button_tosses_one_at_a_time():
    demo = demo_named("coin")
    play = next(control for control in demo.controls if control.name == "toss_many")
    counts = [state.settings.heads + state.settings.tails for state in play.frames(demo.initial)]
    assert counts == list(range(4, 54))


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("loss", {"shape": "gaussian"}, "coincide"),
        ("loss", {"loss": "quantile", "level": 0.99}, "beyond the edge"),
        ("loss", {"loss": "absolute", "split": True}, "holds for squared loss"),
        ("decision-rule", {"prior": 0}, "never occurs"),
        ("decision-rule", {"miss_cost": 0, "false_alarm_cost": 0}, "No mistake costs"),
        ("decision-rule", {"false_alarm_cost": 0}, "red at every x"),
        ("decision-rule", {"mean": 0}, "look alike"),
        ("decision-rule", {"mean": 0.1, "miss_cost": 100}, "beyond the edge"),
        ("decision-rule", {"sigma": 1.000001}, "two thresholds"),
        ("decision-rule", {"reject": True, "reject_cost": 0}, "so cheap"),
        ("decision-rule", {"reject": True, "reject_cost": 0.5}, "costs too much"),
        ("loss-matrix", {"losses": ((0, 0), (0, 0))}, "cost the same"),
        ("loss-matrix", {"losses": ((0, 0), (1000, 0))}, "“red” never costs more"),
        ("coin", {"heads": 0}, "No tosses yet"),
        ("coin", {"heads": 0, "prior_a": 1, "prior_b": 1}, "flat prior"),
        ("coin", {"heads": 0, "prior_a": 0.5, "prior_b": 0.5}, "both ends"),
        ("coin", {"prior_b": 0.1}, "without bound"),
        ("coin", {"heads": 10_000, "prior_b": 200}, "rules out"),
    ],
)
def test_a_degenerate_state_is_said_in_plain_words(name, values, words):
    demo = demo_named(name)
    state = demo.initial.changed(**values).viewed(layers=frozenset(demo.layers))
    assert words in " ".join(mark.text for mark in all_words(scene_of(demo, state, small())))
    for language in LANGUAGES:
        assert_legible(scene_of(demo, state, small(language)))
