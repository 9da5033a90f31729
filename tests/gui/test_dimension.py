import math

import numpy as np
import pytest

from gui.demos.dimension_numbers import magnitude
from gui.demos.grid_cost import duration
from gui.demos.registry import demo_named, topic_of
from gui.scene.compose import figure_of
from gui.scene.marks import Page
from gui.spec.text import LANGUAGES
from tests.driver import wait_until
from tests.scenes import all_words, assert_legible, scene_of

DEMOS = topic_of("cube-edge").demos


def scene(name, language="en", layers=None, **settings):
    demo = demo_named(name)
    state = demo.initial.changed(**settings)
    if layers is not None:
        state = state.viewed(layers=frozenset(layers))
    return scene_of(demo, state, Page(780, 440, 12.5, live=True, language=language))


def words(name, **settings):
    return [each.text for each in all_words(scene(name, **settings))]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cube-edge", {"0.631", "1%: 0.63", "10%: 0.79"}),
        ("nearest-distance", {"0.518", "0.52", "99.8%"}),
        ("grid-cost", {"10²⁰", "3,169 years"}),
        ("sparsity", {"10²⁰", "10⁻⁸"}),
        ("gaussian-shell", {"2.179", "2.208"}),
    ],
)
def test_each_opens_on_the_lectures_numbers(name, expected):
    assert expected <= set(words(name))


def test_the_formula_for_a_line_at_a_random_x_counts_the_intercept():
    demo = demo_named("knn-vs-linear")
    state = demo.initial.changed(target="linear", noise=2, points=60, repetitions=2000)
    result = demo.model.solve(state.settings)
    figure = figure_of(demo, result, state.viewed(layers=frozenset({"anywhere"})))
    (growth,) = (layer for layer in figure.panels[1].layers if layer.key == "growth")
    simulated = result.sweep.anywhere[:30]
    assert (np.abs(growth.data[1][:30] - simulated.value) < 4 * simulated.error).all()


def test_the_legend_does_not_call_the_neighbours_least_squares():
    demo = demo_named("knn-vs-linear")
    state = demo.initial.changed(repetitions=10).viewed(layers=frozenset({"anywhere"}))
    figure = figure_of(demo, demo.model.solve(state.settings), state)
    roles = {layer.key: layer.role for panel in figure.panels for layer in panel.layers}
    assert roles["anywhere"] == roles["linear mean"] != roles["neighbours"]


@pytest.mark.parametrize("name", DEMOS)
def test_it_is_legible_at_both_ends_and_in_every_picture(name):
    for p in (1, 2, 3, 1000):
        for language in LANGUAGES:
            for layers in ((), demo_named(name).layers):
                assert_legible(scene(name, language, layers, dimension=p))


@pytest.mark.parametrize("name", DEMOS)
def test_the_panels_hold_still_while_the_dimension_moves(name):
    for language in LANGUAGES:
        scenes = [scene(name, language, dimension=p) for p in (1, 2, 3, 5, 10, 40, 1000)]
        assert len({tuple(plot.frame.box for plot in each.plots) for each in scenes}) == 1


@pytest.mark.parametrize("name", ["nearest-distance", "sparsity", "distance-concentration"])
def test_the_pictures_survive_a_handful_of_points(name):
    for points in (1, 2, 9, 17):
        for p in (1, 2, 3):
            assert_legible(scene(name, points=points, dimension=p, repetitions=10))


def test_tiny_and_huge_numbers_are_not_rounded_away():
    assert {"10²⁰⁰⁰", "10⁻⁹⁹⁸"} <= set(words("sparsity", dimension=1000))
    assert "3·10⁻⁴" in words("nearest-distance", dimension=1, points=2000, repetitions=10)


@pytest.mark.parametrize(
    ("value", "text"),
    [(1, "1"), (31.62, "31.6"), (1e4, "10,000"), (2.5e7, "2.5·10⁷"), (9.97e11, "10¹²")],
)
def test_magnitudes(value, text):
    assert magnitude(math.log10(value)).say("en") == text


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(1e-7, "100 нс"), (1e-3, "1 мс"), (90, "1,5 мин"), (1e8, "3 года"), (1e20, "3,2·10¹² лет")],
)
def test_durations(seconds, text):
    assert duration(math.log10(seconds)).say("ru") == text


def test_dragging_on_any_curve_sets_the_dimension_and_on_a_picture_does_not(user):
    for name in DEMOS:
        user.open(name)
        for frame in [plot.frame for plot in user.view.shown.plots]:
            before, y = user.settings, float(frame.y.to_data(frame.box.top + frame.box.height / 2))
            if frame.x.log:
                user.drag(frame.panel, (before.dimension, y), (3, y))
                assert user.settings == before.changed(dimension=3) != before
                user.press("Ctrl+Z")
            else:
                user.click(frame.panel, 0.7, y)
                assert user.settings.dimension == before.dimension


def test_the_cubes_corner_sets_the_share(user):
    user.open("cube-edge")
    user.set("dimension", 2)
    user.drag("picture", (0.1, 0.1), (0.5, 0.5))
    assert user.settings.share == pytest.approx(0.25, abs=0.005)
    assert user.readouts["edge"] == pytest.approx(0.5, abs=0.005)


def test_the_exercise_goes_step_by_step_and_the_rind_is_dragged(user):
    user.open("gaussian-shell")
    for number, part in enumerate(("density", "surface", "product", "peak", "width"), 1):
        user.set("part", part)
        assert user.tab.explanation.text.text().startswith(f"Step {number}.")
        assert ("2.179" in user.words()) == (part == "peak")
    user.set("part", "ball")
    user.drag("rind", (0.1, 0.5), (0.3, 0.5))
    assert user.settings.rind == pytest.approx(0.3, abs=0.005)


def test_a_long_run_sharpens_and_a_gesture_supersedes_it(user):
    user.open("knn-vs-linear")
    usual = user.session.state
    user.session.edit(usual.changed(repetitions=20_000))
    wait_until(lambda: user.canvas.answer.progress < 1)
    early = user.canvas.answer
    wait_until(lambda: user.canvas.answer.progress > 3 * early.progress)
    error = "neighbor_distance_se"  # that of the MSE jumps with each rare near neighbour
    assert user.canvas.answer.readouts[error] < early.readouts[error]
    user.press("Ctrl+Z")
    assert user.canvas.answer.request.state == usual
    left = next(iter(user.session.demo.model.run(usual.settings.changed(repetitions=20_000))))
    assert left.progress < 0.5
