"""1-NN at the origin for p = 1…10, against a scikit-learn model for each set and dimension."""

import numpy as np
from sklearn.neighbors import KNeighborsRegressor

from model.core.origin import nearest_to_origin
from model.demos.knn_vs_linear import truth
from tests.benchmarks.timing import Row, median_time

SETS, DIMENSIONS, POINTS = 200, 10, 1000


def ours(x):
    nearest, squares = nearest_to_origin(x)
    square = np.take_along_axis(squares, nearest[..., None], axis=-1)[..., 0]
    return truth("bump", np.take_along_axis(x[:, 0], nearest, axis=-1), square)


def theirs(x, y):
    answers = np.empty((SETS, DIMENSIONS))
    for index, row in np.ndindex(answers.shape):
        model = KNeighborsRegressor(1).fit(x[index, : row + 1].T, y[index, row])
        (answers[index, row],) = model.predict(np.zeros((1, row + 1)))
    return answers


def rows():
    x = np.random.default_rng(0).uniform(-1, 1, (SETS, DIMENSIONS, POINTS))
    y = np.exp(-8 * np.square(x).cumsum(axis=1))
    np.testing.assert_allclose(ours(x), theirs(x, y))
    yield Row(
        "1-NN at the origin, p = 1…10, 200 × 1,000 points",
        median_time(lambda _: ours(x)),
        median_time(lambda _: theirs(x, y), repeats=3),
        target=50,
    )
