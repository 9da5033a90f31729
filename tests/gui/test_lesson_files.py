import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from gui.demos.lessons import lecture, open_lesson, save_document
from gui.demos.registry import DEMO_IDS, demo_named
from model.core.sample import SampleSettings
from model.document import Document
from model.errors import InputError
from model.settings import fields
from model.state import State
from model.steps import Reveal, Step

VERSION_1 = Path(__file__).parent.parent / "data" / "lesson-version-1.json"


def worked_on(demo, rng):
    """Every choice and seed changed, a point added, and a view of its own."""
    settings = demo.model.defaults
    for name, field in fields(settings).items():
        if field.choices:
            settings = settings.changed(**{name: field.choices[1]})
        elif not field.nested:
            settings = settings.changed(**{name: field.default + (1 if field.whole else 0.013)})
    if isinstance(settings, SampleSettings):
        settings = settings.with_points(settings.current().points.added(rng.random(2), 0))
    view = demo.initial.viewed(layers=frozenset(demo.layers), probe=(0.1, 0.2)).view
    return State(settings, view.zoomed("any", (0, 1, 2, 3)), demo.model.defaults)


def test_every_demos_state_survives_with_equal_readouts(tmp_path):
    rng, document = np.random.default_rng(0), Document("classifiers")
    for name in DEMO_IDS:
        state = worked_on(demo_named(name), rng)
        step = Step(
            name,
            state,
            (Reveal({"ru": "<b>Шаг</b> $x$ {"}),),
            {"en": "a\nb"},
            live=((0, demo_named(name).initial),),
        )
        document = document.at_tab(name).with_state(state).with_new_step(step)
    save_document(document, tmp_path / "a.json")
    opened = open_lesson(tmp_path / "a.json")
    assert (opened.tab, opened.position) == (document.tab, document.position)
    for name, before, after in zip(DEMO_IDS, document.steps, opened.steps, strict=True):
        assert (after.reveals, after.notes) == (before.reveals, before.notes)
        solve = type(demo_named(name).model)().solve
        for old, new in (
            (document.tabs[name], opened.tabs[name]),
            (before.prepared, after.prepared),
        ):
            assert (new.settings, new.view, new.pinned) == (
                old.settings.stored(),
                old.view,
                old.pinned.stored(),
            )
            assert solve(new.settings).readouts == solve(old.settings).readouts
        assert after.at(0).settings == before.at(0).settings.stored()


def test_points_are_stored_not_seeds_and_only_once(tmp_path):
    save_document(Document("classifiers"), tmp_path / "a.json")
    saved = json.loads((tmp_path / "a.json").read_bytes())
    assert set(saved["tabs"]) == set(DEMO_IDS)
    names = {
        saved["tabs"][demo]["settings"]["sample"]["points"] for demo in ("classifiers", "choose-k")
    }
    assert [len(saved["points"][name]) for name in names] == [200]


def test_the_lecture_survives_saving(tmp_path):
    save_document(lecture(), tmp_path / "a.json")
    for before, after in zip(lecture().steps, open_lesson(tmp_path / "a.json").steps, strict=True):
        assert replace(after, prepared=before.prepared) == before
        for index in range(len(before.reveals)):
            assert after.at(index).settings.stored() == before.at(index).settings.stored()


def test_a_version_1_file_opens_whole():
    """The file was written by release 1.0 and must never be edited."""
    document, raw = open_lesson(VERSION_1), json.loads(VERSION_1.read_bytes())
    assert len(document.tabs) == 16
    for name, entry in raw["tabs"].items():
        public = json.loads(json.dumps(document.tabs[name].settings.public()))
        assert (
            public.items() >= {k: v for k, v in entry["settings"].items() if k != "sample"}.items()
        )
    step = document.steps[0]
    assert step.reveals[1].headline == {"en": "One neighbour", "ru": "Один сосед"}
    assert step.prepared.settings.sample.points.xy.tolist() == [
        [0, 0],
        [1, 0],
        [0, 1],
        [2, 2],
        [2.5, 2],
        [0.2, 0.2],
    ]
    solve = demo_named(step.demo).model.solve
    assert [solve(step.at(index).settings).readouts["knn_train_error"] for index in (0, 1)] == [
        1 / 6,  # the stray point beside the origin is outvoted
        0,
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_opens(tmp_path, encoding):
    (tmp_path / "a.json").write_text(VERSION_1.read_text("utf-8"), encoding, newline="\r\n")
    assert open_lesson(tmp_path / "a.json") == open_lesson(VERSION_1)


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("version", 2, "newer Decision Lab"),
        ("format", 7, "not a lesson"),
        ("tab", "gone", "field tab: there is no demo “gone”"),
        ("steps/0/demo", "gone", "step 1, field demo"),
        ("steps/0/colour", 1, "step 1, .*`colour`"),
        ("steps/0/controls", ["kk"], "step 1, field controls: there is no “kk”"),
        ("steps/0/reveals/1/show", ["baies"], r"step 1, field reveals\[1\].show"),
        ("steps/0/reveals/1/formula", "nope", r"step 1, field reveals\[1\].formula"),
        ("steps/0/reveals", [], "step 1, field reveals"),
        ("steps/0/reveals/1/settings/k", 0, r"step 1, field reveals\[1\].settings.k"),
        ("steps/0/state/settings/k", "many", "step 1, field state.settings.k"),
        (
            "steps/0/state/settings/sample/points",
            "set 99",
            "step 1, field state.settings.sample.points",
        ),
        ("steps/0/state/settings/sample/classes", 1, "step 1, field state.settings.sample"),
        ("steps/0/state/view/zoom", [["map", [1, 1, 0, 1]]], "step 1, field state.view"),
        ("tabs/coin/settings/heads", -1, "field tabs.coin.settings.heads"),
        ("points/set 1/2", [1, "x", 0], r"field points.set 1\[2\]\[1\]"),
    ],
)
def test_a_bad_edit_is_named(tmp_path, place, value, cause):
    holder = lesson = json.loads(VERSION_1.read_bytes())
    *way, last = (int(key) if key.isdigit() else key for key in place.split("/"))
    for key in way:
        holder = holder[key]
    holder[last] = value
    (tmp_path / "a.json").write_text(json.dumps(lesson))
    with pytest.raises(InputError, match=cause):
        open_lesson(tmp_path / "a.json")


@pytest.mark.parametrize(
    "content", [b"", b"[1]", b"\xff\x00\x9c", b'{\n"format": ,', b'{"a":' + b"[" * 100_000]
)
def test_what_is_no_lesson_is_refused(tmp_path, content):
    (tmp_path / "a.json").write_bytes(content)
    with pytest.raises(InputError, match=r"damaged|not a lesson"):
        open_lesson(tmp_path / "a.json")


def test_a_lesson_saved_in_a_windows_code_page_gets_the_remedy(tmp_path):
    text = '{"format": "decision-lab lesson", "version": 1, "steps": [{"notes": "Вопрос"}]}'
    (tmp_path / "a.json").write_text(text, "cp1251")
    with pytest.raises(InputError, match="save it as UTF-8"):
        open_lesson(tmp_path / "a.json")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.json").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(InputError, match="limit of 100 MB"):
        open_lesson(tmp_path / "a.json")


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save_document(Document("classifiers"), tmp_path / "a.json")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.json", "old")]


def test_a_generator_setting_edited_by_hand_draws_afresh(tmp_path):
    lesson = json.loads(VERSION_1.read_bytes())
    lesson["tabs"]["classifiers"]["settings"]["dataset"] = "xor"
    (tmp_path / "a.json").write_text(json.dumps(lesson))
    assert (
        len(open_lesson(tmp_path / "a.json").tabs["classifiers"].settings.current().truth.means)
        == 4
    )
