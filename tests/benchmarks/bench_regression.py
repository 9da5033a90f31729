"""The ridge sweep of `bias-variance` against scikit-learn's `Ridge`.

The demo's time covers drawing the data, fitting, the three terms and the test error. The
baselines are timed on the fits alone, with their design matrix ready.
"""

import numpy as np
from sklearn.linear_model import Ridge

from model.core.decomposition import LOG_LAMBDAS, sweep
from model.core.regression import BASES
from model.demos.bias_variance import BiasVariance
from tests.benchmarks.timing import Row, median_time

DATASETS = 100
ALPHAS = np.exp(LOG_LAMBDAS)


def experiment(repeat):
    return BiasVariance.defaults.changed(seed=1000 + repeat).experiment


def in_a_loop(design, y):
    return [Ridge(alpha, fit_intercept=False).fit(design, y).coef_ for alpha in ALPHAS]


def with_all_alphas(design, y):
    targets = np.tile(y[:, None], len(ALPHAS))
    return Ridge(ALPHAS, fit_intercept=False, solver="svd").fit(design, targets).coef_


def baseline(fit, repeats):
    """Its time, once its answers are seen to be the demo's."""
    (x,), ys = experiment(0).training(0, DATASETS)
    design, answers = BASES(x).T, []
    seconds = median_time(lambda _: answers.append([fit(design, y) for y in ys]), repeats)
    terms = sweep(experiment(0), DATASETS).finish().terms
    nodes, weights = terms.nodes.x, terms.nodes.weights
    fits = np.array(answers[-1]) @ BASES(nodes)
    bias2 = (fits.mean(axis=0) - np.sin(2 * np.pi * nodes)) ** 2 @ weights
    np.testing.assert_allclose(terms.bias2, bias2, rtol=1e-7)
    np.testing.assert_allclose(terms.variance, fits.var(axis=0) @ weights, rtol=1e-7)
    return seconds


def rows():
    def work(repeat):
        tally = sweep(experiment(1 + repeat), DATASETS).finish()
        return tally.terms.bias2, tally.terms.variance, tally.test_error

    seconds = median_time(work, 15)
    what = f"Ridge sweep, {DATASETS} data sets × {len(ALPHAS)} λ"
    yield Row(f"{what}: Ridge in a loop", seconds, baseline(in_a_loop, 1), 200)
    yield Row(f"{what}: vector of alphas", seconds, baseline(with_all_alphas, 7), 3)
