"""A second core for work in numpy, which lets go of the interpreter while it computes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

# A thread started for each call would cost as much as a thousand neighbour searches.
_SECOND_CORE = ThreadPoolExecutor(1, "second core")


def on_both_cores[P, T](work: Callable[[P], T], parts: Sequence[P]) -> list[T]:
    """`work` on each part, by whichever thread is free.

    The caller never waits for the other thread to start, so calls may nest.
    """
    if len(parts) < 2:
        return [work(part) for part in parts]
    waiting = enumerate(parts)
    done: dict[int, T] = {}

    def take_turns() -> None:
        for index, part in waiting:
            done[index] = work(part)

    helper = _SECOND_CORE.submit(take_turns)
    try:
        take_turns()
    finally:
        if not helper.cancel():
            helper.result()
    return [done[index] for index in range(len(parts))]


def blocks(count: int, most: int) -> list[slice]:
    """Equal parts of `range(count)`, none empty or longer than `most`."""
    parts = -(-count // max(most, 1))
    if 1 < parts < count:
        parts += parts % 2  # as many for either core
    return [slice(count * n // parts, count * (n + 1) // parts) for n in range(parts)]
