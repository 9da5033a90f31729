"""A sweep as an animated GIF, with one palette for all its frames."""

import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from scipy.spatial import KDTree

from gui.export.choices import Sweep
from gui.export.figures import figuring
from gui.export.frames import scenes
from gui.export.jobs import Job, part
from gui.export.options import Options
from gui.export.sheets import Sheet
from gui.export.sweeps import MOST_FRAMES, Course
from gui.scene.marks import Scene
from gui.spec.demo import AnyDemo
from model.state import State

MOST_PIXELS = 9_000_000  # a 4K screen fits
_UNCHANGED = 255  # the palette's last entry lets the frame before show through
_PLAY_MS, _FRAME_MS, _PAUSE_MS = 7000, (100, 600), 1200

Packed = NDArray[np.uint32]  # RGBA bytes
Bytes = NDArray[np.uint8]


def staging(
    demo: AnyDemo, state: State[Any], options: Options, sweep: Sweep, most: int = MOST_FRAMES
) -> Job[tuple[int, Iterator[Scene]]]:
    """The number of frames, and their scenes, which are composed as they are asked for."""
    options.check(MOST_PIXELS)
    course = Course.of(demo, state, sweep, most)
    figures, count = [], len(course.values)
    for index, value in enumerate(course.values):
        frame = figuring(demo, state.changed(**{sweep.name: value}), options.panel)
        figures.append((yield from part(frame, index / count, (index + 1) / count)))
    options = options.sized_for(max(len(figure.panels) for figure in figures))
    options.check(MOST_PIXELS)
    return count, scenes(course, figures, state.view, options.page(vector=False))


def animating(demo: AnyDemo, state: State[Any], options: Options, sweep: Sweep) -> Job[bytes]:
    count, pictures = yield from part(staging(demo, state, options, sweep), 0, 0.25)
    from gui.export import painter  # noqa: PLC0415 - bad input need not wait for matplotlib

    frames, uses = [], Counter[int]()
    for index, scene in enumerate(pictures):
        pixels = painter.pixels(Sheet.of(scene)).view(np.uint32)
        colors, counts = np.unique(pixels, return_counts=True)
        uses.update(dict(zip(colors.tolist(), counts.tolist(), strict=True)))
        frames.append(zlib.compress(pixels.tobytes(), 1))  # they wait for the palette
        yield 0.25 + 0.6 * (index + 1) / count
    colors = np.array(list(uses), np.uint32)
    palette = _palette(_rgb(colors), np.array(list(uses.values()), float))
    nearest = np.zeros(1 << 24, np.uint8)
    nearest[_code(colors)] = KDTree(palette).query(_rgb(colors))[1]

    usual = round(np.clip(_PLAY_MS / count, *_FRAME_MS), -1)
    chunks, before = list[bytes](), None
    for index, frame in enumerate(frames):
        codes = _code(np.frombuffer(zlib.decompress(frame), np.uint32))
        now = nearest[codes].reshape(pixels.shape[:2])
        chunks += _encoded(now, before, palette, usual if 0 < index < count - 1 else _PAUSE_MS)
        before = now
        yield 0.85 + 0.15 * (index + 1) / count
    return b"".join([*chunks, b";"])


def _rgb(colors: Packed) -> Bytes:
    return colors.view(np.uint8).reshape(-1, 4)[:, :3]


def _code(colors: Packed) -> Packed:
    return np.asarray(colors.view("<u4") & np.uint32(0xFFFFFF))


def _palette(colors: Bytes, uses: NDArray[np.float64]) -> Bytes:
    """Again and again, the colour that is worst served: its pixels × its squared error.

    Only colours that occur are taken, so paper, ink and flat regions come out exact.
    """
    channels = np.ascontiguousarray(colors.T, np.float32)
    errors, chosen = np.full(len(colors), 3 * 256.0**2), list[int]()
    while len(chosen) < _UNCHANGED and errors.any():
        chosen.append(int(np.argmax(errors * uses)))
        errors = np.minimum(errors, np.square(channels - channels[:, chosen[-1:]]).sum(axis=0))
    return colors[chosen]


def _encoded(now: Bytes, before: Bytes | None, palette: Bytes, milliseconds: float) -> list[bytes]:
    """One frame. Pillow's `save` would take them all at once, and could not be cancelled."""
    facts: dict[str, Any] = {"duration": milliseconds, "disposal": 1}
    if before is not None:
        changes = Image.fromarray(np.where(now == before, np.uint8(_UNCHANGED), now))
        return GifImagePlugin.getdata(changes, transparency=_UNCHANGED, **facts)
    image = Image.fromarray(now)
    image.putpalette(palette.tobytes().ljust(3 * 256, b"\0"))
    header, _ = GifImagePlugin.getheader(image, info={"loop": 0})
    return header + GifImagePlugin.getdata(image, **facts)
