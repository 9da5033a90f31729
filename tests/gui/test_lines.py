import numpy as np
import pytest

from gui.plot.dashes import dashed
from gui.scene.clipping import clipped, excursions, thinned
from gui.spec import contours
from gui.spec.frame import Box
from model.core.grid import Grid

GAP = [np.nan, np.nan]


def ink(xy):
    return np.nansum(np.hypot(*np.diff(xy, axis=0).T))


def test_dashes_follow_the_line_and_skip_its_gaps():
    line = np.array([[0, 0], [50, 0], [50, 50], GAP, [0, 70], [100, 70]], float)
    pieces = dashed(line, (3.0, 2.0), 2.0).reshape(-1, 3, 2)[:, :2]
    assert ink(dashed(line, (3.0, 2.0), 2.0)) == pytest.approx(20 * (6 - 1.8))
    assert all(np.ptp(piece, axis=0).min() == 0 for piece in pieces)
    assert len(dashed(np.array([GAP]), (3.0, 2.0), 2.0)) == 0


def test_clipping_keeps_the_slope_of_a_line_from_far_away():
    line = clipped(np.array([[-1e9, -5e8], [1e9, 5e8]]), Box(0, 0, 100, 100), 0)
    assert line[:2] == pytest.approx(np.array([[0, 0], [100, 50]]), abs=1e-4)


def test_a_curve_is_marked_where_it_leaves_the_scale():
    x = np.arange(101.0)
    assert excursions(np.c_[x, 58.5 - x], Box(0, 0, 100, 100), above=True).tolist() == [60]


def test_thinning_keeps_a_circle_round():
    angle = np.linspace(0, 2 * np.pi, 4001)
    circle = thinned(100 * np.c_[np.cos(angle), np.sin(angle)], 0.06)
    assert len(circle) < 500
    assert ink(circle) == pytest.approx(200 * np.pi, rel=1e-4)


def test_each_border_between_three_classes_is_drawn_once():
    grid = Grid((0, 1, 0, 1), 200, 200)
    x, y = grid.points().T
    labels = np.where(x < 0.5, 0, np.where(y < 0.5, 1, 2)).reshape(200, 200).astype(np.uint8)
    assert ink(np.c_[contours.borders(labels, grid)]) == pytest.approx(1.5, abs=0.02)


def patchwork(seed, classes):
    """Blocks of random classes: every kind of corner and junction occurs."""
    blocks = np.random.default_rng(seed).integers(classes, size=(9, 12), dtype=np.uint8)
    return blocks, Grid((0, 12, 0, 9), 12, 9)


@pytest.mark.parametrize("seed", range(20))
def test_a_border_passes_once_between_every_two_unlike_pixels(seed):
    labels, grid = patchwork(seed, 2 + seed % 4)
    scores = np.eye(5)[labels].transpose(2, 0, 1)
    xy = np.c_[contours.borders_of_scores(scores, grid)]
    beside = np.argwhere(labels[:, 1:] != labels[:, :-1])[:, ::-1] + np.array([1, 0.5])
    above = np.argwhere(labels[1:] != labels[:-1])[:, ::-1] + np.array([0.5, 1])
    crossed = xy[np.sum(xy, axis=1) % 1 == 0.5]
    assert set(map(tuple, crossed)) == set(map(tuple, np.vstack([beside, above])))
    legs = np.stack([xy[:-1], xy[1:]], axis=1)
    legs = legs[~np.isnan(legs).any(axis=(1, 2))]
    assert np.hypot(*np.diff(legs, axis=1)[:, 0].T).max() <= 1
    assert len({frozenset(map(tuple, leg)) for leg in legs}) == len(legs)


@pytest.mark.parametrize("seed", range(10))
def test_an_outline_winds_once_around_just_the_pixels_inside(seed):
    inside = np.kron(patchwork(seed, 2)[0], np.ones((7, 7))) > 0
    grid = Grid((0, 12, 0, 9), 84, 63)
    centres = np.array([1, 1j]) @ Grid(grid.rect, 12, 9).points().T
    ring = np.array([1, 1j]) @ contours.outline(inside, grid)
    seen = ring[:, None] - centres
    with np.errstate(invalid="ignore"):
        turns = np.nansum(np.angle(seen[1:] / seen[:-1]), axis=0) / (2 * np.pi)
    assert np.abs(turns) == pytest.approx(inside[::7, ::7].ravel().astype(float), abs=1e-9)


def test_a_border_of_smooth_scores_is_finer_than_a_pixel():
    grid = Grid((-2, 2, -2, 2), 40, 40)
    radius = np.hypot(*grid.points().T).reshape(40, 40)
    xy = np.c_[contours.borders_of_scores(np.stack([radius, 0 * radius + 1.5]), grid)]
    assert np.nanmax(np.abs(np.hypot(*xy.T) - 1.5)) < 0.02 * grid.step[0]
    assert ink(xy) == pytest.approx(3 * np.pi, rel=1e-3)
