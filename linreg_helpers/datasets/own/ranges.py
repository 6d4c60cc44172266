"""A range for each prediction, from how far cross-validation missed (conformal prediction)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...inputs import Array

LEVEL, ROWS_A_SLICE, MOST_SLICES = 0.95, 60, 30


@dataclass(frozen=True)
class Reach:
    """How far a range goes to each side, at a few predictions and `overall`. On the model's scale."""

    predictions: list[float]
    widths: list[float]
    overall: float
    level: float

    @classmethod
    def fit(cls, y: Array, y_pred: Array) -> Self:
        """From held-out rows. With fewer than 19, even the largest miss gives a level below 95%."""
        misses, n = np.abs(y_pred - y), len(y)
        slices = np.array_split(np.argsort(y_pred), int(np.clip(n // ROWS_A_SLICE, 1, MOST_SLICES)))
        places = [float(y_pred[rows].mean()) for rows in slices]
        usual = np.maximum([misses[rows].mean() for rows in slices], misses.mean() / 10 or 1)
        rank = min(int(np.ceil(LEVEL * (n + 1))), n) - 1
        factor = np.sort(misses / np.interp(y_pred, places, usual))[rank]
        return cls(places, (factor * usual).tolist(), float(np.sort(misses)[rank]), min(LEVEL, n / (n + 1)))

    def at(self, y_pred: Array, unusual: Array) -> Array:
        """An unusual row does not get the narrow range of its neighbours."""
        return np.maximum(np.interp(y_pred, self.predictions, self.widths), self.overall * unusual)
