"""A lesson as a folder of numbered figures, which appear all together or not at all."""

from collections.abc import Sequence
from pathlib import Path

from gui.demos.registry import demo_named
from gui.export.figures import rendering
from gui.export.jobs import Job, part
from gui.export.options import Options
from model.files.atomic import filling
from model.steps import Step


def file_names(steps: Sequence[Step], suffix: str) -> list[str]:
    digits = max(2, len(str(len(steps))))
    return [f"{n:0{digits}d}-{step.demo}.{suffix}" for n, step in enumerate(steps, 1)]


def step_figures(steps: Sequence[Step], options: Options, suffix: str, folder: Path) -> Job[None]:
    """Each step as its last reveal leaves it."""
    names = file_names(steps, suffix)
    with filling(folder, names) as write:
        for index, (step, name) in enumerate(zip(steps, names, strict=True)):
            state = step.at(len(step.reveals) - 1)
            figure = rendering(demo_named(step.demo), state, options, suffix)
            done = (index + 1) / len(steps)
            write(name, (yield from part(figure, index / len(steps), done)))
            yield done
