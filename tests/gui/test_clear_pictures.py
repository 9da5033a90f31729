"""What an audience would trip over: covered curves, crowded labels and plots that jump."""

from itertools import pairwise

import numpy as np
import pytest

from gui.demos.dimension_numbers import measured
from gui.demos.lessons import lecture
from gui.demos.registry import demo_named
from gui.scene.compose import compose
from gui.scene.marks import Bitmap, Page, Stroke
from gui.spec.figure import Axis, Curves, Figure, Guide, Panel
from gui.spec.text import symbols
from gui.spec.theme import LONG, THEMES, Role
from model.state import View
from tests.scenes import all_words, ink_box, scene_of

HALL = Page(1024, 460, 15.6, live=True)


def drawn(*layers, page=HALL, span=(0, 1)):
    axis = Axis(symbols("x"), *span)
    return compose(Figure([Panel("only", symbols("title"), axis, axis, layers)]), View(), page)


@pytest.mark.parametrize(
    ("curves", "side"), [((), 1), ((0.52,), -1), ((0.48,), 1), ((0.48, 0.52), 1)]
)
def test_a_cursors_label_takes_the_side_that_is_clear_of_curves(curves, side):
    lines = [Curves(f"at {x}", Role.INK, ([x, x], [0, 1])) for x in curves]
    scene = drawn(*lines, Guide("cursor", Role.HANDLE, x=0.5, text=symbols("k = 15")))
    (label,) = (words for words in all_words(scene) if words.text == "k = 15")
    assert np.sign(label.x - scene.plots[0].frame.x.to_page(0.5)) == side


def test_a_tick_nudged_inward_never_touches_the_next():
    for width in range(260, 700, 7):
        scene = drawn(page=Page(width, 300, 15.6), span=(-2, 2))
        boxes = [ink_box(mark) for key, mark in scene.marks.items() if key.startswith("only x ")]
        assert len(boxes) > 2
        assert all(after.left - before.right > 5 for before, after in pairwise(boxes)), width


@pytest.mark.parametrize("theme", THEMES.values())
def test_the_legend_shows_two_dashes_of_a_dashed_line(theme):
    line = Curves("line", Role.INK, ([0, 1], [0, 1]), dash=LONG, weight=1.25, label=symbols("a"))
    marks = drawn(line, page=Page(600, 400, 20, theme=theme)).marks
    (sample,) = (
        m for key, m in marks.items() if key.startswith("legend") and isinstance(m, Stroke)
    )
    ink, gap = sample.width * np.array(sample.dash)
    assert np.ptp(sample.xy[:, 0]) > 1.5 * ink + gap


def test_what_a_step_holds_back_appears_without_moving_the_plots():
    compared = 0
    for number, step in enumerate(lecture().steps, 1):
        demo = demo_named(step.demo)
        scenes = [scene_of(demo, step.at(n), HALL) for n in range(len(step.reveals))]
        for (one, before), (other, after) in pairwise(zip(step.reveals, scenes, strict=True)):
            alike = (one.settings, one.show) == (other.settings, other.show)
            if alike and len(before.plots) == len(after.plots):
                compared += 1
                assert [p.frame.box for p in before.plots] == [p.frame.box for p in after.plots], (
                    number
                )
    assert compared > 4


@pytest.mark.parametrize(("value", "shown"), [(4e-9, "≈ 0"), (4e-6, "4·10⁻⁶"), (0.25, "0.250")])
def test_a_number_lost_in_its_error_is_not_spelt_out(value, shown):
    assert measured({"bias2": value, "bias2_se": 1e-7}, "bias2").value.say("en") == shown


def test_distances_from_the_centre_have_no_sign():
    for name in ("nearest-distance", "gaussian-shell"):
        demo = demo_named(name)
        state = demo.initial.changed(dimension=10)
        scene = scene_of(demo, state.viewed(layers=frozenset({"cloud"})), HALL)
        ticks = [mark.text for key, mark in scene.marks.items() if key.startswith("picture x ")]
        assert ticks == ticks[::-1]
        assert "0" in ticks


def test_a_crowd_of_points_does_not_bury_a_boundary():
    demo = demo_named("classifiers")
    for plot in scene_of(demo, demo.initial.changed(points_per_class=2000), HALL).plots:
        assert [type(mark) for mark in plot.marks.values()] == [Bitmap] * 3 + [Stroke]
