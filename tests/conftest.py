import os
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = os.environ.get("DECISION_LAB_TEST_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest

PUBLIC_DATA = Path(__file__).parent.parent.parent / "shared" / "data"


@pytest.fixture
def public_data():
    """Other people's data sets, which the project does not carry."""
    if not PUBLIC_DATA.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return PUBLIC_DATA


@pytest.fixture
def cli(capsys):
    """Runs the command line, and returns its exit status, output and errors."""
    from gui.cli import run  # noqa: PLC0415

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return call


@pytest.fixture(scope="session")
def prepared(qapp):
    from gui.window.application import prepare  # noqa: PLC0415

    return prepare(qapp)


@pytest.fixture
def user(prepared, qtbot, tmp_path, caplog):
    """Someone at a real window. No test may log a fault or leave a thread behind."""
    from tests.driver import User  # noqa: PLC0415

    someone = User(tmp_path / "home")
    yield someone
    someone.leave()
    assert not [r for r in caplog.get_records("call") if r.name == "decision_lab"]
