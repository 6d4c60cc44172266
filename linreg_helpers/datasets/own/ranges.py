"""A range for each prediction, from how far cross-validation missed (conformal prediction)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...exact import least_squares
from ...inputs import Array

LEVEL, ROWS_FOR_A_FUNNEL = 0.95, 100


@dataclass(frozen=True)
class Reach:
    """How far the range goes on each side of ŷ: slope·ŷ + base, and no less than `least`. On the model's scale."""

    slope: float
    base: float
    least: float
    level: float

    @classmethod
    def fit(cls, y: Array, y_pred: Array) -> Self:
        """From held-out rows. With fewer than 19, even the largest miss gives a level below 95%."""
        misses, n = np.abs(y_pred - y), len(y)
        line = least_squares(y_pred * (n >= ROWS_FOR_A_FUNNEL), misses)
        shape = np.array(
            [line.w[0], line.b, max(line.predict([y_pred.min(), y_pred.max()]).min(), misses.mean() / 3)]
        )
        rank = min(int(np.ceil(LEVEL * (n + 1))), n)
        factor = (
            np.sort(misses / cls(shape[0], shape[1], shape[2], LEVEL).at(y_pred))[rank - 1]
            if misses.any()
            else 0
        )
        slope, base, least = (factor * shape).tolist()
        return cls(slope, base, least, min(LEVEL, n / (n + 1)))

    def at(self, y_pred: Array) -> Array:
        return np.maximum(self.slope * y_pred + self.base, self.least)
