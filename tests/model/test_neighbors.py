import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from model.core.grid import Grid
from model.core.neighbor_map import answer_map, vote_map
from model.core.neighbors import NearestNeighbors
from model.core.points import Points
from model.core.search import Search

METRICS = {"euclidean": "sqeuclidean", "manhattan": "cityblock", "chebyshev": "chebyshev"}


def by_stable_sort(points, queries, metric):
    return np.argsort(cdist(queries, points.xy, METRICS[metric]), axis=1, kind="stable")


def count_votes(labels, classes):
    return np.stack([(labels == label).sum(axis=1) for label in range(classes)])


def clouds(rng, count, classes):
    labels = rng.integers(classes, size=count)
    return Points(rng.normal(size=(count, 2)) + 0.8 * rng.normal(size=(classes, 2))[labels], labels)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("classes", [2, 3, 4, 5])
@pytest.mark.parametrize("k", [1, 2, 8, 15])
def test_equals_scikit_learn_without_ties(metric, classes, k):
    points = clouds(np.random.default_rng([classes, k]), 150, classes)
    grid = Grid((-4, 4, -3, 3), 83, 61)
    expected = (
        KNeighborsClassifier(k, metric=metric).fit(points.xy, points.labels).predict(grid.points())
    )
    knn = NearestNeighbors(points, classes, k, metric)
    assert np.array_equal(knn.predict(grid.points()), expected)
    assert np.array_equal(answer_map(knn, grid).ravel(), expected)


@pytest.mark.parametrize("count", [256, 257, 300, 480, 496, 497, 513])
@pytest.mark.parametrize("k", [1, 15, 84])
def test_every_way_of_sorting_finds_the_same_neighbours(count, k):
    rng = np.random.default_rng([count, k])
    points, queries = clouds(rng, count, 3), rng.normal(size=(200, 2))
    nearest = by_stable_sort(points, queries, "euclidean")[:, :k]
    knn = NearestNeighbors(points, 3, k)
    assert np.array_equal(knn.neighbors(queries), nearest)
    assert np.array_equal(knn.neighbor_labels(queries), points.labels[nearest])


def test_standardising_equals_scikit_learn():
    points = clouds(np.random.default_rng(1), 300, 3)
    points = Points(points.xy * [1e-3, 1e6] + [5, 2e7], points.labels)
    grid = Grid((4.997, 5.003, 1.7e7, 2.3e7), 70, 70)
    expected = make_pipeline(StandardScaler(), KNeighborsClassifier(7)).fit(
        points.xy, points.labels
    )
    knn = NearestNeighbors(points, 3, 7, standardize=True)
    assert np.array_equal(answer_map(knn, grid).ravel(), expected.predict(grid.points()))


@pytest.mark.parametrize("seed", range(90))
def test_ties_follow_the_rule_everywhere(seed):
    """Points on a coarse lattice, and pixels that land on it, tie in every way."""
    rng = np.random.default_rng(seed)
    classes, count = int(rng.choice([1, 2, 2, 2, 3, 8])), int(rng.choice([1, 2, 5, 40, 400]))
    k, metric = int(rng.choice([1, 2, 3, 6, 15, 60, 251])), list(METRICS)[seed % 3]
    step = rng.choice([1, 0.5, 0.1])
    points = Points(rng.integers(-3, 4, (count, 2)) * step, rng.integers(classes, size=count))
    reach = rng.choice([1, 4, 32])
    grid = Grid(tuple(reach * (np.array([-1, 1, -1, 1]) + 1 / 32)), 32, 32)
    knn = NearestNeighbors(points, classes, k, metric)

    nearest = by_stable_sort(points, grid.points(), metric)[:, :k]
    votes = count_votes(points.labels[nearest], classes)
    assert np.array_equal(knn.neighbors(grid.points()), nearest)
    assert np.array_equal(vote_map(knn, grid).reshape(classes, -1), votes)
    assert np.array_equal(answer_map(knn, grid).ravel(), votes.argmax(axis=0))
    losses = rng.integers(0, 4, (classes, classes))
    answers = answer_map(knn, grid, tuple(map(tuple, losses.astype(float))))
    assert np.array_equal(answers.ravel(), (losses.T @ votes).argmin(axis=0))

    order = by_stable_sort(points, points.xy, metric)
    voting, left_out = (votes.argmax(axis=0) for votes in knn.own_votes())
    assert np.array_equal(voting, count_votes(points.labels[order[:, :k]], classes).argmax(axis=0))
    if count > 1:
        rest = order[order != np.arange(count)[:, None]].reshape(count, -1)[:, :k]
        assert np.array_equal(left_out, count_votes(points.labels[rest], classes).argmax(axis=0))


@pytest.mark.parametrize("seed", range(24))
def test_the_map_is_exact_at_any_zoom_and_with_any_losses(seed):
    rng = np.random.default_rng(seed)
    classes, k = int(rng.choice([2, 2, 3, 5])), int(rng.choice([1, 4, 15, 40]))
    knn = NearestNeighbors(
        clouds(rng, int(rng.choice([30, 600])), classes), classes, k, list(METRICS)[seed % 3]
    )
    reach = rng.choice([0.05, 3, 100])
    grid = Grid((-reach, reach, -reach, reach), 150, 131)
    losses = (
        tuple(map(tuple, rng.random((classes, classes)) * (1 - np.eye(classes))))
        if seed % 2
        else None
    )
    assert np.array_equal(answer_map(knn, grid, losses).ravel(), knn.predict(grid.points(), losses))


def test_a_hundred_thousand_copies_of_a_few_points():
    rng = np.random.default_rng(0)
    points = Points(rng.integers(3, size=(100_000, 2)), rng.integers(2, size=100_000))
    voting = NearestNeighbors(points, 2, 15).own_votes()[0].argmax(axis=0)
    some = rng.integers(100_000, size=20)
    nearest = by_stable_sort(points, points.xy[some], "euclidean")[:, :15]
    assert np.array_equal(voting[some], count_votes(points.labels[nearest], 2).argmax(axis=0))


@pytest.mark.parametrize("seed", range(60))
def test_rough_keys_never_decide_a_close_call(seed):
    """Pairs of points a hair apart, at any scale and offset, some with a far outlier."""
    rng = np.random.default_rng(seed)
    classes, k = int(rng.choice([2, 3, 8])), int(rng.choice([1, 3, 15, 151]))
    metric, half = list(METRICS)[max(seed % 4 - 1, 0)], int(rng.choice([80, 256, 900, 2500]))
    scale = 10.0 ** rng.choice([-60, -3, 0, 60])
    offset = scale * rng.choice([0, 1e6])
    xy = rng.normal(size=(half, 2))
    xy = np.vstack([xy, xy + 10.0 ** rng.uniform(-9, -3, (half, 2))])
    xy[0] *= rng.choice([1, 1e12])
    points = Points(offset + scale * xy, rng.integers(classes, size=len(xy)))
    centre, reach = points.xy[1], scale * rng.choice([1e-4, 3, 150])
    grid = Grid(tuple((centre[:, None] + [-reach, reach]).ravel()), 40, 33)
    knn = NearestNeighbors(points, classes, k, metric)

    labels = points.labels[by_stable_sort(points, grid.points(), metric)[:, :k]]
    votes = count_votes(labels, classes)
    assert np.array_equal(knn.neighbor_labels(grid.points()), labels)
    assert np.array_equal(knn.votes(grid.points()), votes)
    assert np.array_equal(vote_map(knn, grid).reshape(classes, -1), votes)
    assert np.array_equal(answer_map(knn, grid).ravel(), votes.argmax(axis=0))


@pytest.mark.parametrize("seed", range(30))
def test_rough_distances_keep_within_their_stated_error(seed):
    """Also for queries that sit on points, far from the others, where rounding is at its worst."""
    rng = np.random.default_rng(seed)
    metric, k = list(METRICS)[max(seed % 5 - 2, 0)], int(rng.choice([1, 15]))
    scale = 10.0 ** rng.choice([-60, 0, 60])
    apart = rng.choice([0, 30, 1e4]) * rng.integers(2, size=(300, 1))
    xy = scale * (rng.normal(size=(300, 2)) + apart)
    queries = np.vstack([xy, xy + scale * rng.normal(size=xy.shape)])
    bounds, found, error = Search(xy, metric, k + 1).around(queries, 32, k)
    exact = cdist(xy, queries, "euclidean" if metric == "euclidean" else METRICS[metric])
    for truth in (np.take_along_axis(exact, found, axis=0), np.sort(exact, axis=0)[:32]):
        assert (bounds >= truth).all()
        assert (bounds[k:] - truth[k:] <= error).all()
