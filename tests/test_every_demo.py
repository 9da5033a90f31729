"""The checks that every registered demo must pass."""

import json
import math
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from gui.demos.registry import DEMO_IDS, demo_named
from gui.export.options import Options
from gui.scene.compose import compose, figure_of
from gui.scene.marks import Page
from gui.spec import controls
from gui.spec.formula import typeset
from gui.spec.notes import notes_for
from gui.spec.text import LANGUAGES
from gui.spec.theme import THEMES
from model.settings import fields
from model.state import State
from tests.scenes import all_words, assert_legible, assert_no_nan, scene_of

SMALL = Page(780, 440, 12.5, live=True)  # the plots' room in a 1024×768 window
LARGE = Page(1620, 760, 22.3, live=True)  # and in one of 1920×1080
STAGES = 3  # of a long run; each demo's own tests take such runs to the end


@pytest.fixture(params=DEMO_IDS)
def demo(request):
    return demo_named(request.param)


def variations(demo):
    """The initial state, then each choice and each layer in turn."""
    state = demo.initial
    yield state
    for name, field in fields(state.settings).items():
        yield from (
            state.changed(**{name: c}) for c in field.choices if c != getattr(state.settings, name)
        )
    for layer in demo.layers:
        yield state.with_view(state.view.toggled(layer, layer not in state.view.layers))


def early_result(demo, settings):
    return [stage for _, stage in zip(range(STAGES), demo.model.run(settings), strict=False)][
        -1
    ].value


def assert_numbers(readouts):
    for name, value in readouts.items():
        assert re.fullmatch(r"[a-z][a-z0-9_]*", name)
        assert value is None or math.isfinite(value), name


def test_each_setting_works_at_both_bounds(demo):
    for name, field in fields(demo.model.defaults).items():
        if field.choices or field.nested:
            continue
        for bound in (field.low, field.high):
            assert bound is not None, f"{name} needs ge and le"
            state = demo.initial.changed(**{name: bound}).viewed(layers=frozenset(demo.layers))
            result = early_result(demo, state.settings)
            assert_numbers(result.readouts)
            assert_no_nan(compose(figure_of(demo, result, state), state.view, SMALL))


def test_all_settings_work_at_their_lowest_together(demo):
    lowest = {
        n: f.low for n, f in fields(demo.model.defaults).items() if not (f.choices or f.nested)
    }
    for state in variations(demo):
        state = state.changed(**lowest)  # noqa: PLW2901
        assert_numbers(demo.model.solve(state.settings).readouts)
        assert_no_nan(scene_of(demo, state, SMALL))


def test_the_same_settings_give_the_same_result(demo):
    settings = demo.model.defaults
    first = dict(demo.model.solve(settings).readouts)
    # Enough other settings to push every cached value out.
    name, field = next(
        (n, f)
        for n, f in sorted(fields(settings).items(), key=lambda i: i[0] != "seed")
        if f.low is not None and not f.nested
    )
    for step in range(1, 7):
        early_result(demo, settings.changed(**{name: field.low + step}))
    assert type(demo.model)().solve(settings).readouts == first


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_variation_is_legible(demo, language):
    for state in variations(demo):
        assert_legible(scene_of(demo, state, Page(**vars(SMALL) | {"language": language})))
    assert_legible(scene_of(demo, demo.initial, Page(**vars(LARGE) | {"language": language})))
    assert_legible(scene_of(demo, demo.initial, Options(language=language).page(vector=True)))


def test_russian_figures_have_decimal_commas(demo):
    for words in all_words(scene_of(demo, demo.initial, Page(**vars(LARGE) | {"language": "ru"}))):
        assert not re.search(r"\d\.\d", words.text), words.text


def test_zoom_and_pin_work_on_every_panel(demo):
    state = State(demo.initial.settings, demo.initial.view, pinned=demo.initial.settings)
    frames = [plot.frame for plot in scene_of(demo, state, SMALL).plots if plot.frame.zoom_group]
    for factor in (1e-3, 0.5, 1e5):
        view = state.view
        for frame in frames:
            view = view.zoomed(
                frame.zoom_group, frame.magnified(factor, frame.box.left + 50, frame.box.top + 40)
            )
        assert_no_nan(scene_of(demo, state.with_view(view), SMALL))


def test_controls_cover_the_settings_and_few_show(demo):
    known = fields(demo.model.defaults)
    names = [control.name for control in demo.controls]
    assert len(set(names)) == len(names)
    for control in demo.controls:
        if isinstance(control, controls.Choice):
            assert set(control.options) == set(known[control.name].choices)
    assert set(known) <= set(names)
    for state in variations(demo):
        assert sum(c.when(state.settings) and not c.more for c in demo.controls) <= 7
        for panel in demo.figure(early_result(demo, state.settings), state.view).panels:
            assert len({layer.key for layer in panel.layers}) == len(panel.layers)


@pytest.mark.parametrize("language", LANGUAGES)
def test_notes_are_written_and_typeset(demo, language):
    for variant in {demo.variant(state.settings) for state in variations(demo)}:
        notes = notes_for(demo.id, language, variant)
        for prose in (notes.text, notes.exercise):
            assert bool(re.search("[а-я]{4}", prose)) == (language == "ru")
        assert notes.formulas
        for line in notes.formulas:
            assert "<path" in typeset(line, THEMES["light"]).svg


def test_compute_prints_json(demo, cli):
    status, output, errors = cli("compute", demo.id)
    assert (status, errors) == (0, "")
    assert json.loads(output)["readouts"] == demo.model.solve(demo.model.defaults).readouts


def test_all_three_formats_export(demo, cli, tmp_path):
    for suffix in ("png", "svg", "pdf"):
        assert cli(
            "export", demo.id, "-o", tmp_path / f"a.{suffix}", "--lang", "ru", "--dpi", 127
        ) == (0, "", "")
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (800, 450)
        assert len(image.getcolors(1 << 24)) > 100
    texts = ElementTree.parse(tmp_path / "a.svg").iter("{http://www.w3.org/2000/svg}text")
    assert re.search("[а-я]{4}", "".join(text.text for text in texts))
    assert b"/FontFile2" in (tmp_path / "a.pdf").read_bytes()


def test_the_window_shows_it_and_undoes_any_drag(demo, user):
    user.open(demo.id)
    assert user.readouts == demo.model.solve(demo.model.defaults).readouts
    before = user.session.state
    for plot in user.view.shown.plots:
        (x0, x1), (y0, y1) = (
            s.to_data([0.7 * s.start + 0.3 * s.end, 0.4 * s.start + 0.6 * s.end])
            for s in (plot.frame.x, plot.frame.y)
        )
        user.drag(plot.frame.panel, (x0, y0), (x1, y1))
        assert user.readouts == demo.model.solve(user.settings).readouts
        user.press("Ctrl+Z")
        assert user.session.state == before
