"""Layers that are drawn as pixels: maps, shading, and crowds too large for markers."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from gui.scene.marks import SHAPES, Bitmap, Markers
from gui.spec.frame import Box
from gui.spec.theme import Color, Symbol
from model.arrays import Labels

_FULL = 16  # the ink of a pixel under one dot
_DEEPEST = 8 * _FULL - 1


def class_map(labels: Labels, colors: Sequence[Color], box: Box) -> Bitmap:
    return Bitmap(labels[::-1].copy(), box, tuple(colors))


def shading(
    weights: NDArray[np.floating], colors: Sequence[Color], paper: Color, box: Box
) -> Bitmap:
    """Each pixel moves from the paper toward each colour by its weight (colours, height, width)."""
    weights = np.clip(weights[:, ::-1], 0, 1, dtype=np.float32)
    shifts = np.subtract(colors, paper, dtype=np.float32)
    rgba = weights.reshape(len(weights), -1).T @ shifts + np.add(paper, 0.5, dtype=np.float32)
    pixels = np.clip(rgba, 0, 255, out=rgba).astype(np.uint8)
    return Bitmap(pixels.reshape(*weights.shape[1:], 4), box, smooth=True)


def crowd(dots: Markers, box: Box, ratio: float) -> Bitmap:
    """Small dots stamped at whole pixels. Their ink adds up where they overlap."""
    height, width = round(box.height * ratio), round(box.width * ratio)
    column, row = np.floor((dots.xy - [box.left, box.top]) * ratio).astype(np.intp).T
    inside = (column >= 0) & (column < width) & (row >= 0) & (row < height)
    places = (row * width + column)[inside].tobytes()  # maps side by side share the picture
    hollow = not dots.fill[3]
    stamp = dots.symbol, round(dots.size * ratio, 1), hollow
    shades = _shades(dots.edge if hollow else dots.fill)
    return Bitmap(_stamped(places, height, width, stamp), box, shades)


@lru_cache(maxsize=32)
def _shades(color: Color) -> tuple[Color, ...]:
    alphas = 230 * (1 - np.exp(-1.6 * color[3] / 255 * np.arange(_DEEPEST + 1) / _FULL))
    return tuple((*color[:3], int(alpha)) for alpha in alphas)


@lru_cache(maxsize=8)
def _stamped(
    places: bytes, height: int, width: int, stamp: tuple[Symbol, float, bool]
) -> NDArray[np.uint8]:
    counts = np.bincount(np.frombuffer(places, np.intp), minlength=height * width)
    ink = _stamp(*stamp)
    padded = np.pad(np.minimum(counts, 8).astype(np.uint16).reshape(height, width), len(ink) // 2)
    cover = np.zeros((height, width), np.uint16)
    for down, across in zip(*np.nonzero(ink), strict=True):
        cover += padded[down : down + height, across : across + width] * ink[down, across]
    return np.minimum(cover, _DEEPEST).astype(np.uint8)


@lru_cache(maxsize=16)
def _stamp(symbol: Symbol, size: float, hollow: bool) -> NDArray[np.uint16]:
    """How much of each pixel a marker covers, from 0 to _FULL, turned half round for convolving."""
    side, fine = 2 * round(0.7 * size) + 1, 8
    image = Image.new("L", (side * fine, side * fine))
    corners = ((side / 2 - SHAPES[symbol] * size) * fine).ravel().tolist()
    ImageDraw.Draw(image).polygon(corners, None if hollow else _FULL, _FULL, fine if hollow else 1)
    return np.asarray(image.reduce(fine), dtype=np.uint16)
