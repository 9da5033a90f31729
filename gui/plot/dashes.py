"""A dashed line as short solid ones, which Qt draws several times quicker than its own dashes."""

from itertools import accumulate

import numpy as np

from gui.spec.theme import Dash
from model.arrays import Floats


def dashed(xy: Floats, dash: Dash, width: float) -> Floats:
    """Each dash is cut short by the line's width, which its two square caps give back."""
    lengths = np.fmax(np.hypot(*(xy[1:] - xy[:-1]).T), 0)  # a gap in the line has no length
    if not lengths.any():
        return xy[:0]
    walked = np.cumulative_sum(lengths, include_initial=True)
    turns = np.array([0, *accumulate(dash)]) * width
    periods = np.arange(0, walked[-1], turns[-1])[:, None]
    starts = (periods + turns[:-1:2] + 0.45 * width).ravel()
    ends = (periods + turns[1::2] - 0.45 * width).ravel()
    # Pieces run between the dashes' ends and the line's own vertices.
    stops = np.unique(np.concatenate([walked, starts, ends]))
    stops = stops[stops <= walked[-1]]
    middles = (stops[:-1] + stops[1:]) / 2
    inked = np.searchsorted(starts, middles) > np.searchsorted(ends, middles)
    leg = np.minimum(np.searchsorted(walked, middles[inked], "right") - 1, len(lengths) - 1)
    direction = (xy[leg + 1] - xy[leg]) / np.maximum(lengths[leg, None], 1e-12)
    pieces = np.full((len(leg), 3, 2), np.nan)
    for end, places in enumerate((stops[:-1], stops[1:])):
        pieces[:, end] = xy[leg] + direction * (places[inked] - walked[leg])[:, None]
    return pieces.reshape(-1, 2)
