"""A lesson as a handout and as a folder of figures."""

import io
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from gui.demos.registry import demo_named
from gui.export import painter
from gui.export.handout import pages_of
from gui.export.jobs import finished
from gui.export.lettering import lines_of
from gui.export.options import Options
from gui.export.orders import LessonOrder
from gui.export.sheets import Sheet
from gui.scene.fonts import length
from gui.spec.formula import typeset
from gui.spec.frame import Box
from gui.spec.notes import derivations, notes_for
from model.steps import Reveal, Step
from tests.scenes import all_words, assert_legible, ink_box

DEMO = demo_named("classifiers")
QUESTION = {"en": "k = {k} errs on {knn_train_error:.1%}", "ru": "k = {k}: {knn_train_error:.1%}"}
STEP = Step(
    DEMO.id, DEMO.initial, (Reveal(QUESTION), Reveal(QUESTION, {"k": 1})), {"en": "N = {n}"}
)
DRAFT = Options(dpi=40)


@pytest.fixture
def lesson(tmp_path):
    reveals = [{"headline": QUESTION}, {"headline": QUESTION, "settings": {"k": 1}}]
    steps = [{"demo": demo, "reveals": reveals} for demo in ("classifiers", "choose-k")]
    content = {"format": "decision-lab lesson", "version": 1, "tab": DEMO.id, "steps": steps}
    (tmp_path / "lesson.json").write_text(json.dumps(content))
    return tmp_path / "lesson.json"


def said(sheet, scene=0):
    return [words.text for words in all_words(sheet.scenes[scene][0])]


def test_each_headline_has_its_own_numbers_and_the_figure_is_the_last():
    (sheet,) = finished(pages_of([STEP], 0, DRAFT, 1))
    error = DEMO.model.solve(DEMO.model.defaults).readouts["knn_train_error"]
    headlines = [line for line in said(sheet) if line.startswith("k = ")]
    assert headlines == [f"k = 15 errs on {error:.1%}", "k = 1 errs on 0.0%"]
    assert said(sheet)[-1] == "N = 200"
    assert "1 nearest neighbour" in said(sheet, 1)
    assert len(sheet.formulas) == len(notes_for(DEMO.id, "en").formulas)
    (russian,) = finished(pages_of([STEP], 0, replace(DRAFT, language="ru"), 1))
    assert "k = 1: 0,0%" in said(russian)


def test_a_step_that_names_a_derivation_prints_it():
    name, lines = next(iter(derivations("en").items()))
    step = replace(STEP, reveals=(Reveal({}, formula=name), Reveal({}, formula=name)))
    (sheet,) = finished(pages_of([step], 0, DRAFT, 1))
    assert [f for f, _ in sheet.formulas] == [typeset(line, sheet.page.theme) for line in lines]


def test_long_text_goes_on_to_further_pages():
    headline, notes = "Why? " * 500, "Щ" * 300 + "\n\n" + " ".join(f"w{n}" for n in range(1200))
    step = replace(STEP, reveals=(Reveal({"en": headline}),), notes={"en": notes})
    sheets = finished(pages_of([step], 0, DRAFT, 7))
    assert [said(sheet)[2] for sheet in sheets] == [str(7 + n) for n in range(len(sheets))]
    printed = "".join(line for sheet in sheets for line in said(sheet)[3:])
    assert printed.replace(" ", "") == re.sub(r"\s", "", headline + notes)
    for sheet in sheets:
        assert_legible(sheet.scenes[0][0])
        text = [ink_box(words) for words in all_words(sheet.scenes[0][0])]
        assert max(box.right for box in text) < sheet.page.width - 50
        others = [box for _, box in sheet.formulas]
        for scene, left, top in sheet.scenes[1:]:
            boxes = map(ink_box, all_words(scene))
            others += [replace(b, left=b.left + left, top=b.top + top) for b in boxes]
        assert all(box.bottom < sheet.page.height - 50 for box in others)
        assert not any(box.meets(other) for box in text for other in others)


def test_wrapping_keeps_every_letter_within_the_room():
    random = np.random.default_rng(0)
    for _ in range(100):
        text, room = "".join(random.choice(list("iiЩЩw. \n"), 150)), random.uniform(2, 30)
        lines = list(lines_of(text, room))
        assert "".join("".join(lines).split()) == "".join(text.split())
        assert max(map(length, lines)) <= room + 1e-9


def test_a_formula_is_drawn_as_qt_draws_it(qapp):
    from PySide6.QtGui import QImage, QPainter  # noqa: PLC0415
    from PySide6.QtSvg import QSvgRenderer  # noqa: PLC0415

    page = Options(100, 40, dpi=200).page(vector=False)
    formula = typeset(r"\role{bias}{\frac{\sqrt{8}}{\text{Байес}}} + \overline{o}", page.theme)
    em = page.height / formula.height
    box = Box(0, 0, formula.width * em, page.height)
    ours = painter.pixels(Sheet(page, formulas=[(formula, box)]))
    image = QImage(ours.shape[1], ours.shape[0], QImage.Format_RGBA8888)
    image.fill("white")
    with QPainter(image) as pen:
        area = image.rect().toRectF()
        area.setWidth(box.width * page.ratio)
        QSvgRenderer(formula.svg.encode()).render(pen, area)
    theirs = np.frombuffer(image.constBits(), np.uint8).reshape(ours.shape)
    differing = np.abs(ours.astype(int) - theirs).max(axis=2) > 100
    assert differing.sum() < 0.02 * (theirs[..., 0] < 128).sum()


def test_the_handout_has_an_a4_page_for_each_step(cli, lesson):
    path = lesson.with_name("handout.pdf")
    assert cli("export", lesson, "-o", path, "--lang", "ru", "--dpi", 72) == (0, "", "")
    data = path.read_bytes()
    assert len(re.findall(rb"/MediaBox \[ 0 0 595\.2\d* 841\.8\d* \]", data)) == 2
    assert b"/FontFile2" in data


def test_the_folder_has_a_numbered_figure_for_each_step(cli, lesson):
    folder = lesson.with_name("figures")
    assert cli("export", lesson, "-o", f"{folder}/", "--format", "svg", "--dpi", 50) == (0, "", "")
    assert ">1 nearest neighbour<" in (folder / "01-classifiers.svg").read_text("utf-8")
    assert cli("export", lesson, "-o", folder, "--dpi", 50) == (0, "", "")
    assert sorted(path.name for path in folder.iterdir()) == [
        "01-classifiers.png",
        "01-classifiers.svg",
        "02-choose-k.png",
        "02-choose-k.svg",
    ]
    assert Image.open(io.BytesIO((folder / "02-choose-k.png").read_bytes())).size == (315, 177)


@pytest.mark.parametrize("there", [False, True])
def test_a_folder_that_is_stopped_half_way_is_as_it_was(tmp_path, there):
    folder = tmp_path / "figures"
    if there:
        folder.mkdir()
        (folder / "01-classifiers.png").write_bytes(b"good")
    before = sorted(tmp_path.rglob("*"))
    job = LessonOrder("folder", DRAFT, [STEP, STEP]).writing(folder)
    while next(job) < 1:
        pass
    assert len(list(tmp_path.rglob("01-*"))) == 1 + there
    job.close()
    assert sorted(tmp_path.rglob("*")) == before
    assert not there or (folder / "01-classifiers.png").read_bytes() == b"good"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a.png", ".pdf"),
        ("a.pdf --format svg", "--format"),
        ("a.pdf --size a4", "--size"),
        ("a/ --set k=3", "--set"),
        ("a/ --panel 1", "--panel"),
        ("a/ --size a4 --dpi 1200", "40 million"),
        ("missing/a/", "cannot write"),
        ("missing/a.pdf", "cannot write"),
        ("lesson.json/", "cannot write"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(cli, lesson, line, cause):
    name, *flags = line.split()
    status, output, errors = cli("export", lesson, "-o", f"{lesson.parent}/{name}", *flags)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
    assert list(lesson.parent.iterdir()) == [lesson]


def test_a_lesson_without_steps_is_refused(cli, lesson):
    lesson.write_text(json.dumps(json.loads(lesson.read_text()) | {"steps": []}))
    status, _, errors = cli("export", lesson, "-o", lesson.with_name("a.pdf"))
    assert status == 2
    assert "no steps" in errors
