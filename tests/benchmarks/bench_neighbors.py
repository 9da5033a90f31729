"""The k-NN map and the curves over k, against scikit-learn, with the same answers."""

import numpy as np
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from model.core.classification import population
from model.core.grid import Grid
from model.core.neighbor_map import answer_map
from model.core.neighbors import NearestNeighbors
from model.core.validation import folds_of
from model.demos.choose_k import USUAL_K, ChooseK
from tests.benchmarks.baseline import baseline, mixture, usual_map
from tests.benchmarks.timing import Row, median_time


def exact_map(sample):
    return answer_map(
        NearestNeighbors(sample.points, sample.classes, 15), Grid(sample.extent, 512, 512)
    )


def map_row(count, classes, target):
    samples = [mixture(count, classes, number).current() for number in range(15)]
    assert np.array_equal(exact_map(samples[0]).ravel(), usual_map(samples[0]))
    seconds = median_time(lambda number: exact_map(samples[number]), len(samples))
    return Row(
        f"k-NN map, N = {count}, {classes} classes", seconds, baseline(count, classes), target
    )


def curves_row():
    settings, usual = mixture(200), {"train": [], "loo": [], "cv": [], "true": []}
    sample = settings.current()
    xy, labels, everyone = sample.points.xy, sample.points.labels, population(sample.truth, 2)
    folds = PredefinedSplit(folds_of(len(xy), settings.seed))

    def loop(_repeat):
        for k in range(1, USUAL_K + 1):
            classifier = KNeighborsClassifier(k).fit(xy, labels)
            usual["train"].append(np.mean(classifier.predict(xy) != labels))
            usual["loo"].append(np.mean(classifier.predict(None) != labels))
            usual["cv"].append(
                np.mean(cross_val_predict(classifier, xy, labels, cv=folds) != labels)
            )
            usual["true"].append(everyone.error(classifier.predict(everyone.xy)))

    slow = median_time(loop, 1)
    curves = ChooseK().solve(settings).curves
    assert all(np.allclose(curves[kind], errors) for kind, errors in usual.items())
    seconds = median_time(lambda number: ChooseK().solve(mixture(200, number=number + 1)))
    return Row("choose-k, four curves to k = 151", seconds, slow, 100)


def rows():
    yield map_row(200, 2, 40)
    yield map_row(5000, 2, 15)
    yield map_row(200, 5, 10)
    yield curves_row()
