"""The record of a descent, and the verdict on how it ended."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from .errors import InputError
from .exact import least_squares
from .inputs import Array, Names
from .model import Model
from .scaling import root_mean_square, spread

Status = Literal["converged", "descending", "diverged"]


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """w[k], b[k] and cost[k] all belong to the moment after k updates. The cost is J, half the MSE."""

    w: Array
    b: Array
    cost: Array
    status: Status
    learning_rate: float
    stable_limit: float
    names: Names = None

    @property
    def model(self) -> Model:
        """The model after the last update."""
        if self.status == "diverged":
            raise InputError(f"There is no model to use. This run {self._divergence()}")
        return Model(self.w[-1].copy(), float(self.b[-1]), self.names)

    def _divergence(self) -> str:
        noise = ", and small batches need less still" if self.learning_rate < self.stable_limit else ""
        return (
            f"diverged at learning rate {self.learning_rate:g}. The stable limit for this data is "
            f"{self.stable_limit:.3g}{noise}. Use a lower rate."
        )

    def __repr__(self) -> str:
        if self.status == "diverged":
            return self._divergence()
        return f"{self.status} after {len(self.cost) - 1:,} steps: J = {self.cost[-1]:.5g}, {self.model}"


def is_at_minimum(X: Array, y: Array, w: Array, b: float) -> bool:
    """Within a millionth of the labels' spread of the exact solution. Moving slowly is not enough."""
    best = least_squares(X, y)
    tolerance = 1e-6 * (spread(y) or np.abs(y).max() or 1)
    with np.errstate(over="ignore", invalid="ignore"):
        same_predictions = root_mean_square(X @ (w - best.w) + (b - best.b)) <= tolerance
        same_weights = not best.unique or np.all(np.abs(w - best.w) * spread(X) <= tolerance)
    return bool(same_predictions and same_weights)
