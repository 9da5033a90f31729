"""Random queries into one sample of the unit cube: their distances, and a k-d tree's work."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta

from model.arrays import Bools, Floats
from model.chance import stream
from model.core.dimension import MAX_DIMENSION, Dimensions, DimensionSettings, add_up
from model.core.kd_tree import Cells, depth_for
from model.core.trials import Estimate, Outcomes, Trials, Values, mean, ratio, repeat
from model.runs import Model, Readouts, Stage, cached, resumable


class DistanceConcentrationSettings(DimensionSettings, frozen=True):
    points: Annotated[int, Meta(ge=2, le=5000)] = 1000
    repetitions: Annotated[int, Meta(ge=10, le=2000)] = 100


def typical_distance(p: Dimensions) -> Floats:
    """√(p/6), the root mean square distance between two uniform points of the unit cube."""
    return np.asarray(np.sqrt(p / 6))


@dataclass(frozen=True)
class Cloud:
    coordinates: Values  # (dimensions, points)
    trees: list[Cells]  # for p = 1, 2, …; the last serves every higher dimension

    def tree(self, p: int) -> Cells:
        return self.trees[min(p, len(self.trees)) - 1]

    def squared_distances(self, queries: Values) -> Values:
        """(queries, dimensions, points)."""
        offsets = self.coordinates - queries[..., None]
        return add_up(np.square(offsets, out=offsets))

    def inspected(self, queries: Values, nearest: Values) -> Floats:
        """The share of points whose cell is within `nearest`², (queries, dimensions)."""
        counts = np.empty(nearest.shape)
        for row, tree in enumerate(self.trees):
            rows = slice(row, None if tree is self.trees[-1] else row + 1)
            for query, gaps in enumerate(np.sort(tree.squared_gaps(queries))):
                counts[query, rows] = gaps.searchsorted(nearest[query, rows], side="right")
        return np.asarray(counts / self.coordinates.shape[1])


@cached
def cloud(seed: int, points: int) -> Cloud:
    coordinates = stream(seed, "cloud").random((MAX_DIMENSION, points), dtype=np.float32)
    distinct = max(depth_for(points), 1)
    return Cloud(coordinates, [Cells.of(coordinates[:p]) for p in range(1, distinct + 1)])


@dataclass(frozen=True)
class Search:
    """One query, for the picture."""

    sample: Cloud
    query: Values
    squares: Values  # (dimensions, points)

    def inspected(self, p: int) -> Bools:
        gaps = self.sample.tree(p).squared_gaps(self.query[None])[0]
        return np.asarray(gaps <= self.squares[p - 1].min())


@resumable
def _trials(seed: int, points: int, repetitions: int) -> Iterator[Stage[tuple[Trials, Search]]]:
    """Also the first search."""
    sample, chance = cloud(seed, points), stream(seed, "queries")
    first: list[Search] = []

    def search(count: int) -> Outcomes:
        queries = chance.random((count, MAX_DIMENSION), dtype=np.float32)
        squares = sample.squared_distances(queries)
        if not first:
            first.append(Search(sample, queries[0], squares[0].copy()))  # lets go of the block
        nearest = squares.min(axis=-1)
        return {
            "nearest": np.sqrt(nearest),
            "farthest": np.sqrt(squares.max(axis=-1)),
            "inspected": sample.inspected(queries, nearest),
        }

    # Nothing is drawn for each point, so a query costs a fraction of its size.
    for stage in repeat(search, repetitions, MAX_DIMENSION * max(points, 100) // 4):
        yield Stage((stage.value, first[0]), stage.progress)


@dataclass(frozen=True)
class Result:
    settings: DistanceConcentrationSettings
    trials: Trials
    search: Search

    def measured(self, name: str, p: Dimensions) -> Estimate:
        return mean(self.trials[name][p - 1])

    def contrast(self, p: Dimensions) -> Estimate:
        """Of the mean distances, since on a line 1/nearest has no mean."""
        nearest, farthest = self.trials["nearest"][p - 1], self.trials["farthest"][p - 1]
        return ratio(farthest - nearest, nearest)

    @cached_property
    def readouts(self) -> Readouts:
        p = self.settings.dimension
        return {
            **self.contrast(p).readouts("contrast"),
            **self.measured("inspected", p).readouts("inspected_share"),
            **self.measured("nearest", p).readouts("nearest"),
            **self.measured("farthest", p).readouts("farthest"),
            "inspected_here": int(self.search.inspected(p).sum()),
            "typical_distance": float(typical_distance(p)),
        }


class DistanceConcentration(Model[DistanceConcentrationSettings, Result]):
    defaults = DistanceConcentrationSettings()

    def stages(self, settings: DistanceConcentrationSettings) -> Iterator[Stage[Result]]:
        for stage in _trials(settings.seed, settings.points, settings.repetitions):
            yield Stage(Result(settings, *stage.value), stage.progress)
