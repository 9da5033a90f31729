"""The three regression demos, worked by hand."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from gui.demos.bias_variance import throws
from gui.demos.registry import demo_named
from gui.scene.marks import Page
from gui.spec.figure import evaluated
from model.core.grid import Grid
from model.core.points import Points
from model.core.sample import Sample, extent_of
from tests.driver import RIGHT, wait_until
from tests.scenes import assert_legible, scene_of


@pytest.mark.parametrize("demo", ["regression", "bayesian-regression"])
def test_points_are_added_moved_and_removed(user, demo):
    user.open(demo)
    user.set("dataset", "empty")
    assert any("Click to add some." in words for words in user.words())
    user.click("data", 0.1, -1)
    user.click("data", 0.6, 0)
    user.drag("data", (0.6, 0), (0.9, 1))
    slope = "compare_w1" if demo == "regression" else "ml_w1"
    assert user.readouts[slope] == pytest.approx(2.5, abs=0.05)
    user.click("data", 0.1, -1, modifier=Qt.ShiftModifier)
    assert user.points.xy == pytest.approx(np.array([[0.9, 1]]), abs=0.02)


def test_the_two_regressions_keep_their_own_points(user):
    user.open("regression")
    user.click("data", 0.8, 1.5)
    user.open("bayesian-regression")
    assert user.readouts["n"] == 4


def test_the_probe_is_dragged_and_a_click_on_its_line_still_adds(user):
    user.open("regression")
    user.click("data", 0.25, -1.67)  # the knob
    user.drag("data", (0.25, -1.67), (0.75, -1.5))
    assert user.readouts["n"] == 40
    assert user.readouts["truth_at_x0"] == pytest.approx(-1, abs=1e-3)
    user.click("data", 0.75, 0.8)
    assert user.readouts["n"] == 41


def test_weights_are_shown_on_request(user):
    user.open("regression")
    user.set("model", "polynomial")
    user.set("weights", True)
    assert {"w₃", f"{user.readouts['w3']:.2f}"} <= set(user.words())


def test_a_line_tried_among_the_weights_never_beats_least_squares(user):
    user.open("bayesian-regression")
    best = user.readouts
    user.drag("weights", (1, 1), (best["ml_w0"], best["ml_w1"]))
    assert best["guess_rss"] > user.readouts["guess_rss"] >= best["ml_rss"]
    assert user.readouts["guess_rss"] == pytest.approx(best["ml_rss"], abs=0.005)
    assert "sum of squares" in user.words()
    user.click("weights", 0, 0, RIGHT)
    assert "sum of squares" not in user.words()


def test_dragging_sets_the_complexity_and_a_click_probes(user):
    user.open("bias-variance")
    user.drag("terms", (-0.3, 0.2), (2.6, 0.2))
    assert user.settings.log_lambda == pytest.approx(2.6, abs=0.03)
    user.click("mean", 0.75, 0)
    assert user.readouts["bias_at_x0"] > 0.6
    assert "bias at x₀" in user.words()
    user.set("model", "knn")
    user.click("terms", 10, 0.2)
    assert user.settings.k == 10


def test_data_sets_are_thrown_one_at_a_time(user):
    user.open("bias-variance")
    before = user.session.state
    frames = throws(before)
    assert [frame.settings.datasets for frame in frames[:100]] == list(range(1, 101))
    assert frames[-1] == before
    button = user.control("throw").button
    user.push(button)
    wait_until(lambda: user.settings.datasets >= 3)
    user.push(button)
    assert 3 <= user.readouts["thrown"] == user.settings.datasets < 100
    user.press("Ctrl+Z")
    assert user.session.state == before


def on_file(demo, xy):
    sample = Sample(Points(xy), extent_of(xy), test=Points(xy[::2]))
    return demo.initial.with_settings(demo.initial.settings.loaded(sample))


@pytest.mark.parametrize(("name", "key"), [("regression", "fit"), ("bayesian-regression", "map")])
def test_the_motorcycle_data_fills_the_picture(public_data, name, key):
    demo = demo_named(name)
    state = on_file(demo, np.loadtxt(public_data / "mass_mcycle.csv", delimiter=",", skiprows=1))
    panel = demo.figure(demo.model.solve(state.settings), state.view).panels[0]
    line = next(layer for layer in panel.layers if layer.key == key)
    x, y = evaluated(line.data, Grid(state.settings.sample.extent, 600, 400))
    assert panel.y.low < y.min() < -100 < 30 < y.max() < panel.y.high
    assert x[y.argmin()] == pytest.approx(21, abs=2)


@pytest.mark.parametrize("name", ["regression", "bayesian-regression"])
@pytest.mark.parametrize("model", ["linear", "polynomial", "gaussian"])
@pytest.mark.parametrize(("count", "scale"), [(1, 1), (40, 1e6), (40, 1e-90), (40, 1e90)])
def test_any_table_stays_legible_with_every_layer(name, model, count, scale):
    demo = demo_named(name)
    state = on_file(demo, scale * np.random.default_rng(0).normal(5, 1, (count, 2)))
    state = state.changed(model=model, degree=15).viewed(layers=frozenset(demo.layers))
    assert_legible(scene_of(demo, state, Page(780, 440, 12.5, live=True, language="ru")))
