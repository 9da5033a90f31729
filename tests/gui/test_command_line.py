import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gui.demos.registry import DEMO_IDS
from tests.messages import ROOT


def test_list_gives_defaults_and_bounds(cli):
    listing = json.loads(cli("list", "--json")[1])
    assert tuple(listing) == DEMO_IDS
    assert listing["classifiers"]["k"] == {"default": 15, "min": 1, "max": 251}
    assert listing["classifiers"]["metric"]["choices"] == ["euclidean", "manhattan", "chebyshev"]
    assert "choose-k: Выбор k" in cli("list", "--lang", "ru")[1]


def test_list_speaks_one_language_with_numbers_as_they_are_typed(cli):
    english, russian = cli("list")[1], cli("list", "--lang", "ru")[1]
    assert "0.01 to 2\n" in english
    assert "от 0.01 до 2\n" in russian
    assert "(слои)" in russian


def test_set_takes_numbers_choices_and_switches(cli):
    pairs = ("k=3", "metric=Manhattan", "standardize=true", "variance=1")
    settings = json.loads(cli("compute", "classifiers", *(f"--set={pair}" for pair in pairs))[1])[
        "settings"
    ]
    assert [settings[pair.partition("=")[0]] for pair in pairs] == [3, "manhattan", True, 1.0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("compute nothing", "no demo “nothing”"),
        ("compute", "DEMO"),
        ("compute classifiers --bogus", "--bogus"),
        ("compute classifiers --set q=1", "no setting “q”"),
        ("compute classifiers --set sample=1", "no setting “sample”"),
        ("compute classifiers --set k", "NAME=VALUE"),
        ("compute classifiers --set k=0", "from 1 to 251"),
        ("compute classifiers --set k=2.5", "whole number"),
        ("compute classifiers --set variance=nan", "from 0.01 to 2"),
        ("compute classifiers --set metric=cosine", "euclidean, manhattan"),
        ("compute classifiers --data absent.csv", "absent.csv"),
        ("compute classifiers --data .", "cannot read"),
        ("compute classifiers --test a.csv", "needs --data"),
        ("export classifiers -o absent/a.png", "cannot write"),
        ("export classifiers -o a.bmp", ".png"),
        ("export classifiers -o a.png --size big", "160x90mm"),
        ("export classifiers -o a.png --show all", "no layer"),
        ("comptue", "neither a file nor a command"),
    ],
)
def test_bad_input_gets_one_line(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    status, output, errors = cli(*arguments.split())
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_gets_a_remedy():
    environment = {
        k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"
    }
    run = subprocess.run(
        [sys.executable, ROOT / "main.py"],
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "DISPLAY" in run.stderr or "apt install" in run.stderr


def test_compute_loads_neither_qt_nor_matplotlib():
    command = [sys.executable, "-X", "importtime", ROOT / "main.py", "compute", "classifiers"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "scipy.spatial" in imports
    assert not [name for name in ("PySide6", "matplotlib", "scipy.stats") if name in imports]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_a_full_disk_under_standard_output_gets_one_line():
    command = [sys.executable, ROOT / "main.py", "compute", "coin"]
    with Path("/dev/full").open("w", encoding="utf-8") as full:
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (run.returncode, run.stderr) == (2, "decision-lab: No space left on the disk\n")
