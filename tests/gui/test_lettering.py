import pytest

from gui.scene.fonts import fitted, length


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
