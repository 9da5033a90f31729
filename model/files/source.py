"""What the table reader is asked, and what it answers. Light to import, unlike the reader."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from model.core.sample import Sample

Mark = Literal[".", ","]


@dataclass(frozen=True)
class Source:
    """Which files to read, and how."""

    data: Path
    test: Path | None = None
    means: Path | None = None
    columns: tuple[str | int, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    decimal: Mark | None = None  # for cells such as 1,234
    pasted: str | None = None  # cells in place of a file; `data` then only names them


@dataclass(frozen=True)
class Loaded:
    sample: Sample
    labelled: bool
    skipped: int = 0  # rows left out for an empty cell, in all the files
    guessed: tuple[str, ...] = ()  # the columns that were taken, if there were others to take
