"""Figures, tables and animations, through the command line and the jobs behind it."""

import csv
import io
import json
import re
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from msgspec import structs
from PIL import Image, ImageSequence

from gui.demos.registry import DEMO_IDS, demo_named
from gui.export import animation, painter
from gui.export.choices import Sweep
from gui.export.figures import composed, figuring, rendering
from gui.export.jobs import finished
from gui.export.numbers import plotted_numbers
from gui.export.options import PRESETS, Options
from gui.export.orders import DemoOrder
from gui.export.sheets import Sheet
from gui.export.sweeps import MOST_FRAMES, Course, sliders_of
from gui.spec.theme import CLASS_ROLES, THEMES
from model.settings import fields
from model.state import State
from tests.scenes import all_words, assert_legible, scene_of

CLASSIFIERS = demo_named("classifiers")
SVG = "{http://www.w3.org/2000/svg}"


def svg_words(data):
    return [text.text for text in ElementTree.fromstring(data).iter(f"{SVG}text")]


def table(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.fixture
def export(cli, tmp_path):
    def call(name, *flags, demo="classifiers"):
        assert cli("export", demo, "-o", tmp_path / name, *flags) == (0, "", "")
        return tmp_path / name

    return call


def test_vector_files_are_small_and_hold_no_pixels(export):
    svg, pdf = (export(f"a.{end}", "--lang", "ru").read_bytes() for end in ("svg", "pdf"))
    assert max(len(svg), len(pdf)) < 500_000
    assert b"<image" not in svg
    assert b"/Subtype /Image" not in pdf
    assert "15 ближайших соседей" in svg_words(svg)
    for text in ElementTree.fromstring(svg).iter(f"{SVG}text"):
        assert re.search(r"'DejaVu Sans'[^;]*, sans-serif", text.get("style"))
    box = re.search(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", pdf)
    assert [float(side) / 72 * 25.4 for side in box.groups()] == pytest.approx([160, 90])


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_another_reader_finds_the_cyrillic_of_a_pdf(export):
    path = export("a.pdf", "--lang", "ru")
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout
    assert "Байесовский классификатор" in text.decode()


def test_size_theme_and_transparency(export):
    flags = "--size", "127x50.8mm", "--dpi", 100, "--theme", "print", "--transparent"
    pixels = np.asarray(Image.open(export("a.png", *flags)))
    assert pixels.shape == (200, 500, 4)
    assert (pixels[0, 0, 3], pixels[..., 3].max()) == (0, 255)
    assert not np.ptp(pixels[..., :3], axis=2).any()


@pytest.mark.parametrize("layers", [set(), {"shading"}])
def test_a_map_in_pixels_lies_where_its_outlines_do(layers):
    state = CLASSIFIERS.initial.viewed(layers=CLASSIFIERS.initial.view.layers | layers)
    pixels, outlines = (
        painter.pixels(Sheet.of(scene_of(CLASSIFIERS, state, Options(dpi=127).page(vector=vector))))
        for vector in (False, True)
    )
    differing = np.abs(pixels.astype(int) - outlines).max(axis=2) > 12
    assert differing.mean() < 0.005


@pytest.mark.parametrize("name", ["knn", "2"])
def test_one_panel_has_its_own_scale_and_numbers(export, name):
    words = svg_words(export("a.svg", "--panel", name).read_bytes())
    assert {"15 nearest neighbours", "x₂", "training error"} <= set(words)
    assert "Least squares" not in words


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_legible(preset):
    figure = finished(figuring(CLASSIFIERS, CLASSIFIERS.initial))
    options = replace(PRESETS[preset], language="ru", dpi=72).sized_for(3)
    scene = composed(figure, CLASSIFIERS.initial.view, options, "pdf").scenes[0][0]
    assert_legible(scene)
    assert scene.page.em >= 7
    assert len({plot.frame.box.top for plot in scene.plots}) == (3 if preset == "column" else 1)


def test_the_file_shows_what_the_screen_shows():
    demo = demo_named("choose-k")
    view = demo.initial.view.toggled("loo", False).zoomed("curves", (2, 30, 0.1, 0.3))
    state = State(demo.initial.settings.changed(k=7), view, demo.initial.settings.changed(seed=3))
    state = state.viewed(hidden=frozenset({"train"}))
    words = svg_words(finished(rendering(demo, state, Options(dpi=72), "svg")))
    assert {"pinned", "k = 7", "30%"} <= set(words)
    assert not {"leave-one-out error", "50%"} & set(words)
    scene = scene_of(demo, state, Options(dpi=72).page(vector=True))
    assert sorted(words) == sorted(each.text for each in all_words(scene))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_names_stay_text(suffix, caplog):
    names = {
        "class_names": ("$x^{$", "<b>&=1+1"),
        "axis_names": ("a\x00\x1b\tb", "漢🙂\ue000\udc80"),
    }
    settings = CLASSIFIERS.model.defaults
    state = CLASSIFIERS.initial.with_settings(
        settings.loaded(structs.replace(settings.current(), **names))
    )
    data = finished(rendering(CLASSIFIERS, state, Options(dpi=50), suffix))
    assert len(data) > 10_000
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    if suffix == "svg":
        assert {"$x^{$", "<b>&=1+1", "a�� b", "漢🙂\ue000�"} <= set(svg_words(data))


def test_plotted_numbers_are_the_models(export):
    demo = demo_named("choose-k")
    result = demo.model.solve(demo.model.defaults)
    rows = table(export("a.csv", "--panel", "curves", demo=demo.id).read_bytes())
    assert {row["panel"] for row in rows} == {"curves"}
    curve = [(float(row["x"]), float(row["y"])) for row in rows if row["layer"] == "cv"]
    assert curve == list(enumerate(result.curves["cv"].tolist(), 1))
    best = next(row["value"] for row in rows if row["layer"] == "best_k_true")
    assert int(best) == result.readouts["best_k_true"]


def test_what_a_lesson_holds_back_stays_out_of_the_numbers():
    hidden = frozenset({"knn_true_error?", "bayes_error", "knn border"})
    everything, rest = (
        {row["layer"] for row in table(finished(plotted_numbers(CLASSIFIERS, state, Options())))}
        for state in (CLASSIFIERS.initial, CLASSIFIERS.initial.viewed(hidden=hidden))
    )
    assert everything - rest == {"knn_true_error", "bayes_error", "knn border"}


@pytest.mark.parametrize("name", DEMO_IDS)
def test_every_demo_gives_its_numbers_and_a_steady_sweep(name):
    demo = demo_named(name)
    state = demo.initial.viewed(layers=frozenset(demo.layers))
    rows = table(finished(plotted_numbers(demo, state, Options())))
    assert any(row["x"] for row in rows)
    assert all(np.isfinite(float(row[c] or 0)) for row in rows for c in ("x", "y", "low", "high"))
    for slider in sliders_of(demo, demo.initial)[:1]:
        field = fields(demo.model.defaults)[slider.name]
        sweep = Sweep(slider.name, field.low, field.fit((3 * field.low + field.high) / 4))
        _, scenes = finished(animation.staging(demo, demo.initial, Options(dpi=50), sweep, 2))
        first, last = ([plot.frame for plot in scene.plots] for scene in scenes)
        if [frame.panel for frame in first] == [frame.panel for frame in last]:
            assert [frame.box for frame in first] == [frame.box for frame in last]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_training_points_are_read_back_exactly(export, cli, language):
    settings = "--set", "k=2", "--set", "classes=3"
    path = export("a.csv", "--points", "--lang", language, *settings)
    points = CLASSIFIERS.model.defaults.changed(classes=3).current().points
    assert [
        [float(r["x1"]), float(r["x2"])] for r in table(path.read_bytes())
    ] == points.xy.tolist()
    before, after = (
        json.loads(cli("compute", "classifiers", *flags)[1])["readouts"]
        for flags in (settings, ("--set", "k=2", "--data", path))
    )
    # With k = 2 votes tie, so this holds only if the classes keep their order.
    assert after["knn_train_error"] == before["knn_train_error"]


def test_a_gif_has_each_value_in_clean_colours(export):
    path = export("a.gif", "--sweep", "k=3:1", "--dpi", 80)
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        frames = [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]
    _, scenes = finished(
        animation.staging(CLASSIFIERS, CLASSIFIERS.initial, Options(dpi=80), Sweep("k", 3, 1))
    )
    for frame, scene, k in zip(frames, scenes, (3, 2, 1), strict=True):
        assert scene.marks["sweep value"].text == str(k)
        exact = painter.pixels(Sheet.of(scene))[..., :3]
        assert np.abs(frame - exact).mean() < 1
        for color in ((255, 255, 255), THEMES["light"].tint(CLASS_ROLES[0], 0.25)[:3]):
            flat = (exact == color).all(axis=2)
            assert flat.sum() > 5000
            assert (frame[flat] == color).all()


def test_axes_hold_still_where_the_screen_would_move_them():
    demo, options = demo_named("choose-k"), Options(dpi=50)
    on_screen = [
        scene_of(demo, demo.initial.changed(k=k), options.page(vector=False)).plots[0].frame
        for k in (1, 251)
    ]
    assert on_screen[0].rect != on_screen[1].rect
    _, scenes = finished(animation.staging(demo, demo.initial, options, Sweep("k", 1, 251), 2))
    first, last = scenes
    assert [plot.frame for plot in first.plots] == [plot.frame for plot in last.plots]
    assert first.plots[0].frame.rect == on_screen[1].rect
    for key, mark in first.marks.items():
        if key.startswith("legend"):
            assert mark.same(last.marks[key])


def test_widened_maps_keep_equal_units():
    sweep = Sweep("variance", 0.05, 1.5)
    _, scenes = finished(
        animation.staging(CLASSIFIERS, CLASSIFIERS.initial, Options(dpi=50), sweep, 3)
    )
    ((x0, x1, y0, y1),) = {plot.frame.rect for scene in scenes for plot in scene.plots}
    assert x1 - x0 == pytest.approx(y1 - y0)


def test_a_sweep_runs_from_end_to_end_without_turning_back():
    random, state = np.random.default_rng(0), CLASSIFIERS.initial
    for name in ("k", "variance") * 30:
        field = fields(state.settings)[name]
        start, end = map(field.fit, random.uniform(field.low, field.high, 2))
        if start != end:
            values = Course.of(CLASSIFIERS, state, Sweep(name, start, end), MOST_FRAMES).values
            assert (values[0], values[-1]) == (start, end)
            assert (np.diff(values) * (end - start) > 0).all()
            assert len(values) <= MOST_FRAMES


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a.jpg", ".gif"),
        ("a.png --size big", "160x90mm"),
        ("a.png --size 0x90mm", "30 to 1200 mm"),
        ("a.pdf --size 9000x90mm", "30 to 1200 mm"),
        ("a.png --dpi 0", "30 to 1200 dpi"),
        ("a.png --size a4 --dpi 1200", "40 million"),
        ("a.png --panel 4", "linear, knn, bayes"),
        ("a.png --points", "--points"),
        ("a.png --format svg", "--format"),
        ("a.png --sweep k=1:5", "--sweep"),
        ("a.csv --dpi 300", "--dpi"),
        ("a.csv --points --panel knn", "--panel"),
        ("a.gif", "--sweep"),
        ("a.gif --sweep k=1:5 --transparent", "--transparent"),
        ("a.gif --sweep k=1:5 --dpi 1000", "9 million"),
        ("a.gif --sweep k=5", "NAME=FROM:TO"),
        ("a.gif --sweep k=5:5", "two different"),
        ("a.gif --sweep k=0:5", "whole number"),
        ("a.gif --sweep variance=nan:1", "give a number"),
        ("a.gif --sweep q=1:5", "no setting"),
        ("a.gif --sweep metric=1:2", "not a number"),
        ("a.gif --sweep classes=2:4 --set dataset=xor", "no effect"),
        ("missing/a.png", "cannot write"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(cli, tmp_path, line, cause):
    name, *flags = line.split()
    status, output, errors = cli("export", "classifiers", "-o", tmp_path / name, *flags)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
    assert not list(tmp_path.iterdir())


def test_a_bad_target_is_refused_before_the_model_runs(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(CLASSIFIERS.model, "run", lambda _: pytest.fail("the model ran"))
    (tmp_path / "a.gif").mkdir()
    status, _, errors = cli("export", "classifiers", "-o", tmp_path / "a.gif", "--sweep", "k=1:99")
    assert status == 2
    assert "cannot write" in errors


def test_stopping_at_any_step_leaves_the_old_file(tmp_path):
    path = tmp_path / "a.png"
    path.write_bytes(b"good")
    order = DemoOrder("png", Options(dpi=30), CLASSIFIERS, CLASSIFIERS.initial)
    progress = list(order.writing(tmp_path / "b.png"))
    assert progress == sorted(progress)
    for steps in range(1, len(progress) + 1):
        job = order.writing(path)
        for _ in range(steps):
            next(job)
        job.close()
        assert path.read_bytes() == b"good"
        assert sorted(each.name for each in tmp_path.iterdir()) == ["a.png", "b.png"]
