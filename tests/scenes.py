"""Checks on a composed figure that an eye would make."""

import re
from itertools import combinations

from gui.scene.compose import compose, figure_of
from gui.scene.fonts import length
from gui.scene.marks import Words
from gui.spec.frame import Box


def scene_of(demo, state, page):
    return compose(figure_of(demo, demo.model.solve(state.settings), state), state.view, page)


def all_words(scene):
    groups = [scene.marks, *(plot.marks for plot in scene.plots)]
    return [m for group in groups for m in group.values() if isinstance(m, Words) and m.text]


def ink_box(words):
    long, size = length(words.text, words.bold) * words.size, words.size
    if words.upright:
        return Box(words.x - 0.72 * size, words.y - (1 - words.align) * long, 0.86 * size, long)
    return Box(words.x - words.align * long, words.y - 0.72 * size, long, 0.86 * size)


def assert_no_nan(scene):
    for words in all_words(scene):
        assert not re.search(r"\b(nan|inf|None)\b|[{}]", words.text), words.text


def assert_legible(scene):
    """No word is off the page, cut short, tiny, or on top of another."""
    assert_no_nan(scene)
    page, found = scene.page, all_words(scene)
    for words in found:
        box = ink_box(words)
        assert page.width + 1 >= box.right > box.left >= -1, words.text
        assert page.height + 1 >= box.bottom > box.top >= -1, words.text
        assert not words.text.endswith("…"), words.text
        assert words.size >= (8 if page.live else 3.8), words.text
    for first, second in combinations(found, 2):
        assert not ink_box(first).meets(ink_box(second)), (first.text, second.text)
