"""A lesson as a folder of numbered figures, which appear all together or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gui.demos.registry import demo_named
from gui.export.figures import Options, rendering, writing
from gui.export.jobs import Job, part
from model.errors import InputError
from model.steps import Step


def file_names(steps: Sequence[Step], suffix: str) -> list[str]:
    digits = max(2, len(str(len(steps))))
    return [f"{n:0{digits}d}-{step.demo}.{suffix}" for n, step in enumerate(steps, 1)]


def step_figures(steps: Sequence[Step], options: Options, suffix: str, folder: Path) -> Job[None]:
    """Each step as its last reveal leaves it."""
    names = file_names(steps, suffix)
    with _filling(folder, names) as draft:
        for index, (step, name) in enumerate(zip(steps, names, strict=True)):
            state = step.at(len(step.reveals) - 1)
            file = writing(rendering(demo_named(step.demo), state, options, suffix), draft / name)
            yield from part(file, index / len(steps), (index + 1) / len(steps))


@contextmanager
def _filling(folder: Path, names: Sequence[str]) -> Iterator[Path]:
    """A hidden folder to write in, whose files go to `folder` at the end. Others there stay."""
    target = Path(os.path.realpath(folder))
    there = os.path.lexists(target)
    draft = (target if there else target.parent) / f".{secrets.token_hex(6)}.part"
    try:
        draft.mkdir()
        for name in names:
            if (target / name).exists():
                (target / name).open("ab").close()  # renaming would ignore that it is read-only
        yield draft
        if there:
            for name in names:
                (draft / name).replace(target / name)
        else:
            draft.rename(target)
    except OSError as error:
        culprit = Path(error.filename or "").name
        path = folder / culprit if culprit in names else folder
        raise InputError(
            "cannot write {path}: {reason}", path=str(path), reason=error.strerror
        ) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
