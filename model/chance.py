"""Seeded random streams, one for each source of chance."""

from typing import Annotated

import numpy as np
from msgspec import Meta

LAST_SEED = 999_999
Seed = Annotated[int, Meta(ge=0, le=LAST_SEED)]


def stream(seed: int, source: str, *part: int) -> np.random.Generator:
    """The stream of one named source, so that drawing more from one never shifts another.

    `part` numbers independent pieces, such as the classes or the blocks of a long simulation.
    """
    return np.random.default_rng([seed, int.from_bytes(source.encode()), *part])


def next_seed(seed: int) -> int:
    return (seed + 1) % (LAST_SEED + 1)
