import re
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.messages import ROOT


def test_the_wheel_is_whole_and_runs_elsewhere(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    sources = [
        path for name in ("gui", "model", "resources") for path in (ROOT / name).rglob("*.*")
    ]
    wanted = [path for path in (*sources, ROOT / "main.py") if path.suffix != ".pyc"]
    assert packed == {f"decision_lab/{path.relative_to(ROOT).as_posix()}" for path in wanted}

    start = "import sys; from decision_lab.main import main; sys.exit(main())"
    export = ["export", "classifiers", "-o", "a.svg", "--lang", "ru"]
    subprocess.run([sys.executable, "-c", start, *export], cwd=tmp_path / "site", check=True)
    assert "ближайших" in (tmp_path / "site" / "a.svg").read_text("utf-8")


def test_the_pins_are_names_and_versions_only():
    for line in (ROOT / "constraints.txt").read_text().splitlines():
        assert re.fullmatch(r"[\w.-]+==[\w.]+", line)
