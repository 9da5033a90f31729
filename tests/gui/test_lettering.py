import numpy as np
import pytest

from gui.demos.registry import demo_named
from gui.scene.fonts import fitted, length, with_tidy_breaks
from gui.scene.marks import Page
from model.core.points import Points
from tests.scenes import all_words, scene_of


def in_two_lines(text):
    return fitted(text, 1, 0.72 * length(text), 2)[0]


@pytest.mark.parametrize(
    "lines",
    [
        ("Перед нами точки двух классов, всего их 200.", "Где бы вы провели границу?"),
        ("Пусть пропуск красного стоит 5.", "Куда должен сдвинуться порог?"),
        ("Но если наилучшая граница — прямая,", "линейная модель почти достигает минимума"),
        ("A hit-or-miss loss:", "it picks nearly the most probable y"),
    ],
)
def test_a_headline_breaks_where_its_sentence_pauses(lines):
    assert in_two_lines(" ".join(lines)) == lines


def test_a_comma_in_a_formula_is_no_pause():
    assert any(
        "p(x, y)" in line for line in in_two_lines("The joint density p(x, y) of the two of them")
    )


@pytest.mark.parametrize("room", range(9, 22))
def test_no_russian_line_ends_in_a_preposition(room):
    text = "При удачном k метод точнее прямой и близок к ошибке в квадрате со стороной"
    lines, _ = fitted(text, 1, room, 9)
    assert " ".join(lines) == text
    assert not {line.split()[-1] for line in lines} & {"и", "к", "в", "со"}


@pytest.mark.parametrize("name", ["coin", "bayesian-regression"])
def test_no_title_names_a_posterior_that_is_held_back(name):
    demo = demo_named(name)
    for hidden in (frozenset(), frozenset({"posterior"})):
        scene = scene_of(demo, demo.initial.viewed(hidden=hidden), Page(1600, 700, 20))
        assert any("Posterior" in words.text for words in all_words(scene)) == (not hidden)


def test_a_small_slope_keeps_its_digits():
    demo, x = demo_named("regression"), np.arange(10.0)
    state = demo.initial.changed(model="linear").viewed(layers=frozenset({"weights"}))
    state = state.with_settings(state.settings.with_points(Points(np.c_[x, 2 + 0.0149 * x])))
    shown = {words.text for words in all_words(scene_of(demo, state, Page(1600, 700, 20)))}
    assert {"2.00", "0.0149"} <= shown


def test_a_preposition_is_left_behind_rather_than_shrink_the_type():
    lines = ("лучшее k по", "кросс-валидации")
    assert fitted(" ".join(lines), 1, 1.01 * length(lines[1]), 2) == (lines, 1)


@pytest.mark.parametrize("classes", [2, 3, 4, 5])
def test_class_buttons_have_whole_names_or_none(user, classes):
    user.window.resize(1024, 768)
    user.window.look.set_language("ru")
    user.set("classes", classes)
    names = [button.text() for button in user.tab.toolbar.classes[:classes]]
    whole = ["синий", "красный", "зелёный", "розовый", "жёлтый"][:classes]
    assert names == whole or (classes > 2 and not any(names))


def test_prose_that_qt_wraps_keeps_formulas_and_prepositions_whole():
    parts = ["Точки", "в [−1, 1]ᵖ,", "ответ", "из [0, 1],", "и p(g | x)", "при", "k = 1."]
    expected = [part.replace(" ", "\xa0") for part in parts]
    assert with_tidy_breaks(" ".join(parts)).split(" ") == expected
