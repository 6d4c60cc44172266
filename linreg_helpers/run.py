"""The record of a descent, and the verdict on how it ended."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from .errors import InputError
from .exact import least_squares
from .inputs import Array, Names
from .model import Model
from .numerics import root_mean_square
from .scaling import spread
from .surface import CostSurface

Status = Literal["converged", "descending", "diverged"]
ABOVE_START = 1.1


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """w[k], b[k] and cost[k] all belong to the moment after k updates. The cost is J, half the MSE."""

    w: Array
    b: Array
    cost: Array
    status: Status
    learning_rate: float
    stable_limit: float
    best: Model  # the exact solution

    @property
    def model(self) -> Model:
        """The model after the last update."""
        if self.status == "diverged":
            raise InputError(
                f"There is no model to use. This run diverged at learning rate {self.learning_rate:g}. "
                f"{self._advice_on_the_rate()}"
            )
        return replace(self.best, w=self.w[-1].copy(), b=float(self.b[-1]))

    def _advice_on_the_rate(self) -> str:
        limit = f"The stable limit for this data is {self.stable_limit:.3g}."
        if self.learning_rate < self.stable_limit:
            limit = f"The stable limit for this data is {self.stable_limit:.3g}, and small batches need less still."
        return f"{limit} Use a lower rate."

    def __repr__(self) -> str:
        if self.status == "diverged":
            return f"diverged at learning rate {self.learning_rate:g}. {self._advice_on_the_rate()}"
        steps, cost = len(self.cost) - 1, self.cost[-1]
        if self.status == "converged":
            return f"converged after {steps:,} steps: J = {cost:.5g}, {self.model}"
        text = f"descending after {steps:,} steps: J = {cost:.5g}, {self.model}"
        if cost > ABOVE_START * self.cost[0]:
            text += "  (the batches' jitter has left J above its start: lower the rate, or add decay)"
        return text


def judge_run(
    X: Array,
    y: Array,
    history: list[tuple[Array, float]],
    names: Names,
    learning_rate: float,
    last_rate: float,
    batch_size: int,
) -> Run:
    w, b = (np.array(values) for values in zip(*history, strict=True))
    surface, best = CostSurface(X, y), replace(least_squares(X, y), names=names)
    cost = surface.cost(np.column_stack([w, b]))
    too_fast = len(history) > 1 and last_rate >= surface.stable_limit
    # Noisy batches can blow up below the limit. But where the signal is weak, mere jitter also ends above the start.
    too_noisy = cost[-1] > ABOVE_START * cost[0] and _jitter_grows(X, surface, learning_rate, batch_size)
    status: Status = "diverged" if too_fast or too_noisy or not np.isfinite(w[-1]).all() else "descending"
    if _is_at_minimum(X, y, w[-1], b[-1], best):
        status = "converged"
    return Run(w, b, cost, status, learning_rate, surface.stable_limit, best)


def _is_at_minimum(X: Array, y: Array, w: Array, b: float, best: Model) -> bool:
    """Within a millionth of the labels' spread of the exact solution. Moving slowly is not enough."""
    tolerance = 1e-6 * (spread(y) or np.abs(y).max() or 1)
    same_predictions = root_mean_square(X @ (w - best.w) + (b - best.b)) <= tolerance
    same_weights = not best.unique or np.all(np.abs(w - best.w) * spread(X) <= tolerance)
    return bool(same_predictions and same_weights)


def _jitter_grows(X: Array, surface: CostSurface, rate: float, batch_size: int) -> bool:
    """Does a random batch's step enlarge the squared error, on average? If not, the jitter stays bounded.

    Along each eigen-direction a step multiplies it by (1 − η·curvature)², and a batch's noise adds to that.
    """
    n, curvatures = len(X), surface.curvatures
    sizes = np.diff([*range(0, n, batch_size), n])
    noise_share = np.mean((n - sizes) / (sizes * max(n - 1, 1)))
    squares = (np.column_stack([X, np.ones(n)]) @ surface.directions.T) ** 2
    noise = squares.T @ squares / n - np.diag(curvatures**2)
    step = np.diag((1 - rate * curvatures) ** 2) + rate**2 * noise_share * noise
    return not np.isfinite(step).all() or bool(np.linalg.eigvalsh(step)[-1] > 1 + 1e-9)
