"""Which new rows are unlike those that a model was fitted to."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linreg_helpers.inputs import Array

from .study import Study
from .terms import Range, as_written

USUAL_SHARE = 0.975


@dataclass(frozen=True, eq=False)
class UsualRows:
    """The range of each number and date, and the Mahalanobis distance within which most rows lie."""

    ranges: dict[str, Range]
    labels: Range
    centre: Array
    inverse_covariance: Array
    limit: float

    @classmethod
    def fit(cls, study: Study, table: pd.DataFrame) -> Self:
        ranges = {name: Range.of(table[name]) for name in study.numbers + study.dates}
        places = _places(table, ranges)
        centre = places.mean(axis=0)
        inverse = np.linalg.pinv((places - centre).T @ (places - centre) / len(table))
        limit = np.quantile(_squared_distances(places - centre, inverse), USUAL_SHARE, method="lower")
        return cls(ranges, Range.of(table[study.target]), centre, inverse, float(limit))

    def is_unusual(self, table: pd.DataFrame) -> NDArray[np.bool_]:
        """For each row: is it outside a range, or far from the others in its combination of values?"""
        places = _places(table, self.ranges)
        outside = np.any((places < 0) | (places > 1), axis=1)
        distances = _squared_distances(places - self.centre, self.inverse_covariance)
        return outside | (distances > self.limit * (1 + 1e-9))

    def doubts(self, table: pd.DataFrame, y_pred: Array) -> Iterator[tuple[Any, str]]:
        """A row's index, and a sentence on what is unusual about it."""
        only_together = self.is_unusual(table)
        for name, (low, _, high) in self.ranges.items():
            inside = table[name].between(low, high).to_numpy()
            only_together &= inside
            start, end = as_written(low), as_written(high)
            for row, value in table[name][~inside].items():
                yield row, f"{name} = {as_written(value)} lies outside the training range, {start} to {end}."
        for row in table.index[only_together]:
            yield (
                row,
                f"Taken together, its values are more unusual than {USUAL_SHARE:.1%} of the training rows.",
            )
        start, end = as_written(self.labels.low), as_written(self.labels.high)
        for row in table.index[(y_pred < self.labels.low) | (y_pred > self.labels.high)]:
            yield row, f"The prediction lies outside the training labels, {start} to {end}."


def _places(table: pd.DataFrame, ranges: dict[str, Range]) -> Array:
    """The numbers and dates, each as a share of its range."""
    places = np.zeros((len(table), len(ranges)))
    for j, (name, (low, _, high)) in enumerate(ranges.items()):
        if high > low:
            places[:, j] = (table[name] - low) / (high - low)
    return places


def _squared_distances(from_centre: Array, inverse_covariance: Array) -> Array:
    return np.sum(from_centre @ inverse_covariance * from_centre, axis=1)
