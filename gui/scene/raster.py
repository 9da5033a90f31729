"""Layers that are drawn as pixels: maps, shading, and crowds too large for markers."""

from collections.abc import Sequence

import numpy as np

from gui.scene.marks import Bitmap, Markers
from gui.spec.frame import Box
from gui.spec.theme import Color
from model.arrays import Floats, Labels


def _packed(colors: Sequence[Color] | Floats) -> np.ndarray[tuple[int], np.dtype[np.uint32]]:
    return np.array(colors, np.uint8).view(np.uint32).ravel()


def class_map(labels: Labels, colors: Sequence[Color], box: Box) -> Bitmap:
    return Bitmap(_packed(colors).take(labels[::-1]), box)


def shading(weights: Floats, colors: Sequence[Color], paper: Color, box: Box) -> Bitmap:
    """Each pixel moves from the paper toward each colour by its weight (colours, height, width)."""
    weights = np.clip(weights[:, ::-1], 0, 1, dtype=np.float32)
    shifts = np.subtract(colors, paper, dtype=np.float32)
    rgba = weights.reshape(len(weights), -1).T @ shifts + np.add(paper, 0.5, dtype=np.float32)
    pixels = np.clip(rgba, 0, 255, out=rgba).astype(np.uint8).view(np.uint32)
    return Bitmap(pixels.reshape(weights.shape[1:]), box, smooth=True)


def crowd(dots: Markers, box: Box, ratio: float) -> Bitmap:
    """Small translucent dots, whose ink adds up where they overlap."""
    height, width = round(box.height * ratio), round(box.width * ratio)
    column, row = ((dots.xy - [box.left, box.top]) * ratio).astype(np.intp).T
    inside = (column >= 0) & (column < width) & (row >= 0) & (row < height)
    counts = np.bincount((row * width + column)[inside], minlength=height * width)
    radius = max(0.5, dots.size * ratio / 2)
    reach = int(radius)
    padded = np.pad(np.minimum(counts, 20).astype(np.uint16).reshape(height, width), reach)
    cover = np.zeros((height, width), np.uint16)
    for down, across in np.ndindex(2 * reach + 1, 2 * reach + 1):
        if np.hypot(down - reach, across - reach) <= radius:
            cover += padded[down : down + height, across : across + width]
    color = dots.fill if dots.fill[3] else dots.edge
    inks = np.tile(np.array(color, float), (21, 1))
    inks[:, 3] = 215 * (1 - (1 - 0.6 * color[3] / 255) ** np.arange(21))
    return Bitmap(_packed(inks).take(cover, mode="clip"), box)
