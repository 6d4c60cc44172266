"""A prediction interval for each row, from how far cross-validation missed (conformal prediction)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from linreg_helpers.exact import least_squares
from linreg_helpers.inputs import Array

PERCENT = 95


@dataclass(frozen=True)
class PredictionInterval:
    """How far a range goes to each side, at a few predictions and `overall`. On the model's scale."""

    predictions: list[float]
    widths: list[float]
    overall: float
    level: float

    @classmethod
    def fit(cls, y: Array, y_pred: Array) -> Self:
        """From held-out rows. With fewer than 19, even the largest miss gives a level below 95%."""
        misses, n = np.abs(y_pred - y), len(y)
        level = min(PERCENT, 100 * n // (n + 1)) / 100
        if not misses.any():
            return cls([0], [0], 0, level)

        # A range is a multiple of the usual miss, which is a straight line through the misses, with a floor.
        line, floor = least_squares(y_pred, misses), misses.mean() / 3
        factor = _conformal_quantile(misses / np.maximum(line.predict(y_pred), floor))
        # If the model misses a curve, its misses grow again where the line says that they are smallest.
        narrowest_fifth = np.argsort(line.predict(y_pred))[: max(n // 5, 1)]
        least = max(factor * floor, _conformal_quantile(misses[narrowest_fifth]))

        # The widths are kept at two ends, well beyond the predictions, and where the line meets the least width.
        slope, bias = factor * line.w[0], factor * line.b
        corners = [y_pred.min() - np.ptp(y_pred), y_pred.max() + np.ptp(y_pred)]
        if slope:
            corners.append(np.clip((least - bias) / slope, *corners))
        places = np.unique(corners)
        widths = np.maximum(slope * places + bias, least)
        return cls(places.tolist(), widths.tolist(), _conformal_quantile(misses), level)

    def half_widths(self, y_pred: Array, unusual: NDArray[np.bool_]) -> Array:
        """An unusual row does not get the narrow range of its neighbours."""
        widths = np.interp(y_pred, self.predictions, self.widths)
        return np.where(unusual, np.maximum(widths, self.overall), widths)


def _conformal_quantile(values: Array) -> float:
    """A new value like these stays within it 95 times in 100. Of too few values, it is the largest."""
    rank = int(np.ceil(PERCENT * (len(values) + 1) / 100))
    return float(np.sort(values)[min(rank, len(values)) - 1])
