"""The mathematics of the dimension demos, against independent references."""

import heapq
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import integrate, stats
from scipy.spatial.distance import pdist, squareform
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import NearestNeighbors

from model.core import geometry
from model.core.ball import Balls
from model.core.dimension import DIMENSIONS
from model.core.kd_tree import LEAF, Cells, depth_for
from model.core.origin import nearest_to_origin, nested_least_squares
from model.core.quadrature import INTEGRAL, SPREAD, Grids


@pytest.mark.parametrize("p", [1, 2, 20, 1000])
def test_the_radius_of_a_gaussian_follows_the_chi_law(p):
    law = stats.chi(p, scale=0.5)
    r = law.ppf([1e-6, 0.1, 0.5, 0.999])
    assert geometry.radius_density(p, 0.5, r) == pytest.approx(law.pdf(r), rel=1e-9)
    assert geometry.radius_mean(p, 0.5) == pytest.approx(law.expect(lb=0, ub=25, points=r))
    assert geometry.radius_spread(p, 0.5) == pytest.approx(law.std())
    mode = geometry.radius_mode(p, 0.5)
    assert law.pdf(mode) > law.pdf([mode - 1e-3, mode + 1e-3]).max()


def test_the_shell_keeps_its_width():
    assert geometry.radius_spread(1000, 3) == pytest.approx(3 / np.sqrt(2), rel=2e-4)


def test_familiar_spheres():
    areas = [np.exp(geometry.log_sphere_area(p, 3)) for p in (1, 2, 3)]
    assert areas == pytest.approx([2, 6 * np.pi, 36 * np.pi])


@pytest.mark.parametrize(("p", "points"), [(1, 1), (1, 2000), (10, 500), (1000, 2000)])
def test_the_median_is_that_of_the_least_of_n_volumes(p, points):
    assert geometry.median_nearest(p, points) ** p == pytest.approx(stats.beta(1, points).median())


@pytest.mark.parametrize("points", [1, 2, 500, 2000])
def test_the_boundary_share_agrees_with_adaptive_quadrature(points):
    shares = geometry.boundary_share(DIMENSIONS, points)
    assert shares[0] == pytest.approx(1 / points)
    assert shares[-1] == pytest.approx(1)
    for p in (2, 3, 10, 30):
        exact, _ = integrate.quad(
            lambda r, p=p: p * r ** (p - 1) * (1 - (1 - r) ** p) ** (points - 1), 0, 1, points=[0.9]
        )
        assert shares[p - 1] == pytest.approx(exact, rel=1e-7)


@pytest.mark.parametrize(("p", "points", "bins"), [(1, 100, 10), (3, 50, 4), (400, 7, 10)])
def test_filled_cells_agree_with_exact_fractions(p, points, bins):
    cells = bins**p
    exact = cells * (1 - (1 - Fraction(1, cells)) ** points)
    assert geometry.filled_cells(p, points, bins) == pytest.approx(float(exact), rel=1e-12)


@pytest.mark.parametrize("p", [1, 3, 1000])
def test_points_are_uniform_in_the_ball(p):
    squares = Balls.drawn(np.random.default_rng(p), 1, 1000).squared_radii(p - 1)[0]
    assert stats.kstest(squares.astype(float) ** (p / 2), "uniform").pvalue > 0.001


def test_the_boundary_is_compared_with_real_distances():
    balls = Balls.drawn(np.random.default_rng(0), 3, 40)
    found = balls.nearer_boundary(25, 6)
    for sample, p in product(range(3), range(1, 7)):
        gaussian = balls.gaussian[sample].astype(float)
        points = (gaussian[:p] / np.linalg.norm(gaussian[: p + 2], axis=0)).T
        apart = squareform(pdist(points)) + np.diag(np.full(40, np.inf))
        alone = apart.min(axis=1) > 1 - np.linalg.norm(points, axis=1)
        assert found[sample, p - 1] == alone[:25].mean()


@pytest.mark.parametrize("budget", [16, 100, 1000, 1024, 4096])
def test_grid_sums_are_sums_over_the_nodes(budget):
    grids = Grids.within(budget)
    assert (budget / 2 < grids.cost).all()
    assert (grids.cost <= budget).all()
    for d in (1, 2, 3, 5, 10, 40, 1000):
        sides = grids.nodes[d - 1] + (np.arange(d) < grids.finer[d - 1])
        nodes = np.array(list(product(*((np.arange(side) + 0.5) / side for side in sides))))
        assert len(nodes) == grids.cost[d - 1]
        values = np.cos(np.sqrt(12 / d) * (nodes - 0.5).sum(axis=1))
        assert grids.sums[d - 1] == pytest.approx(values.mean(), abs=1e-11)


def test_the_integral_and_the_spread_of_its_integrand():
    first, second = (
        integrate.dblquad(lambda x, y, k=k: np.cos(6**0.5 * (x + y - 1)) ** k, 0, 1, 0, 1)[0]
        for k in (1, 2)
    )
    assert (INTEGRAL[1], SPREAD[1] ** 2) == pytest.approx((first, second - first**2))
    assert INTEGRAL[-1] == pytest.approx(np.exp(-0.5), abs=1e-4)  # E cos Z, for a Gaussian Z


def test_all_dimensions_at_once_agree_with_scikit_learn():
    chance = np.random.default_rng(0)
    x, y = chance.uniform(-1, 1, (2, 3, 12, 15))
    places = chance.uniform(-1, 1, (3, 2, 12))
    nearest, _ = nearest_to_origin(x)
    answers = [y, y[:, :1]]  # the second is the same for every p
    fits = nested_least_squares(x, answers, places)
    for sample, p in product(range(3), range(1, 13)):
        inputs = x[sample, :p].T
        _, [[index]] = NearestNeighbors(n_neighbors=1).fit(inputs).kneighbors(np.zeros((1, p)))
        assert nearest[sample, p - 1] == index
        for lines, row in zip(fits, (p - 1, 0), strict=True):
            line = LinearRegression().fit(inputs, y[sample, row])
            assert lines[sample, :, p - 1] == pytest.approx(line.predict(places[sample, :, :p]))


def searched(points, query):
    """The points that a best-first search of a k-d tree looks at, and the distance it finds."""
    count, p = points.shape
    waiting = [(0.0, 0, list(range(count)), [0.0] * p, [1.0] * p)]
    best, seen = np.inf, []
    while waiting and waiting[0][0] <= best:
        _, level, members, low, high = heapq.heappop(waiting)
        if level == depth_for(count):
            assert len(members) <= LEAF
            seen += members
            best = min(best, *((points[members] - query) ** 2).sum(axis=1))
            continue
        axis, half = level % p, len(members) // 2
        members.sort(key=lambda index: points[index, axis])
        cut = points[members[half - 1 : half + 1], axis].mean()
        for part, box in (
            (members[:half], (low, [*high[:axis], cut, *high[axis + 1 :]])),
            (members[half:], ([*low[:axis], cut, *low[axis + 1 :]], high)),
        ):
            gap = ((np.clip(query, *box) - query) ** 2).sum()
            heapq.heappush(waiting, (gap, level + 1, part, *box))
    return sorted(seen), best


@pytest.mark.parametrize(("count", "p"), list(product([2, 9, 301], [1, 2, 5, 12])))
def test_the_cells_tell_what_a_real_search_inspects(count, p):
    chance = np.random.default_rng([count, p])
    points, queries = chance.random((count, p)), chance.random((5, p))
    for query, gaps in zip(queries, Cells.of(points.T).squared_gaps(queries), strict=True):
        seen, best = searched(points, query)
        assert best == ((points - query) ** 2).sum(axis=1).min()
        assert np.flatnonzero(gaps <= best).tolist() == seen
