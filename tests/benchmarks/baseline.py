"""B: scikit-learn fits 15 neighbours on two threads and predicts one 512×512 grid."""

import secrets
from functools import cache

from sklearn.neighbors import KNeighborsClassifier

from model.core.datasets import ClassificationSettings
from model.core.grid import Grid
from tests.benchmarks.timing import median_time

# New on every run, so that no figure can be tuned to one data set.
SEED = secrets.randbelow(900_000)


def mixture(count, classes=2, number=0):
    seed = SEED + number
    return ClassificationSettings(
        classes=classes, points_per_class=count // classes, seed=seed, means_seed=seed
    )


def usual_map(sample):
    classifier = KNeighborsClassifier(15, n_jobs=2).fit(sample.points.xy, sample.points.labels)
    return classifier.predict(Grid(sample.extent, 512, 512).points())


def usual_time(count=200, classes=2, repeats=5):
    def once(number):
        usual_map(mixture(count, classes, number).current())

    once(repeats)  # after a pause the first call waits for memory, and takes up to thrice as long
    return median_time(once, repeats)


baseline = cache(usual_time)
