"""Pieces that several scenes and still figures share."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from linreg_helpers.datasets.generated import TRUE_B, TRUE_W
from linreg_helpers.errors import InputError
from linreg_helpers.exact import least_squares
from linreg_helpers.inputs import Array, as_labels, as_samples
from linreg_helpers.metrics import mse

from .looks import AREA, PRICE, TRAINING, Look
from .numbers import Limits, number, padded, round_step
from .scene import Axis, Mark, Panel

Pair = tuple[ArrayLike, ArrayLike]


def one_feature(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    X, y = as_samples(as_labels(x, "x"), y)
    if np.ptp(X) == 0:
        raise InputError(
            "Every x is the same, so no line can be fitted. x needs two different values or more."
        )
    return X[:, 0], y


def best_parameters(X: ArrayLike, y: ArrayLike) -> Array:
    best = least_squares(X, y)
    return np.append(best.w, best.b)


def sample_rows(n: int, most: int) -> list[int]:
    """All the rows, or a seeded random sample where drawing them all would be slow and no clearer."""
    return list(range(n)) if n <= most else np.random.RandomState(0).choice(n, most, replace=False).tolist()


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> tuple[Array, Array]:
    """Many separate strokes as one line with gaps, which draws far faster than many lines."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    return np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel()


def rectangles(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> tuple[Array, Array]:
    """From opposite corners. All run the same way round, or overlaps would be left unfilled."""
    left, right, low, high, gap = np.broadcast_arrays(
        np.minimum(x0, x1), np.maximum(x0, x1), np.minimum(y0, y1), np.maximum(y0, y1), np.nan
    )
    x, y = [left, right, right, left, left, gap], [low, low, high, high, low, gap]
    return np.column_stack(x).ravel(), np.column_stack(y).ravel()


def line(panel: Panel, theta: Sequence[float] | Array, look: Look, label: str = "") -> Mark:
    """ŷ = wx + b, from one side of the panel to the other."""
    ends = np.array(panel.x.limits)
    return Mark(ends, theta[0] * ends + theta[1], look, label)


def level(axis: Axis, height: float, look: Look, label: str = "") -> Mark:
    return Mark(axis.limits, [height, height], look, label)


def line_numbers(theta: Array, decimals: int = 4) -> str:
    return f"w = {number(theta[0], decimals)}, b = {number(theta[1], decimals)}"


def house_panel(x: Array, y: Array, title: str = "", label: str | None = "houses") -> Panel:  # words
    """Price against area, with the points unless label is None."""
    axes = Axis(AREA, padded(x, 0.04)), Axis(PRICE, padded(np.append(y, 0), 0.12))
    return Panel(title, *axes, [Mark(x, y, TRAINING, label)] if label else [])


def step_axis(last_step: int, name: str = "steps") -> Axis:  # words
    last = max(last_step, 1)
    ticks = [0, *10 ** np.arange(int(np.log10(last)) + 1)]
    return Axis(f"{name} (log scale)", (-0.15, 1.3 * last), scale="steps", ticks=ticks)


def loss_panel(title: str, last_step: int, limits: Limits, steps: str = "steps") -> Panel:  # words
    return Panel(title, step_axis(last_step, steps), Axis("MSE (log scale)", limits, scale="log"))


def notch(panel: Panel, count: int = 50) -> tuple[float, float]:
    """Round distances, of which about this many cross the panel."""
    return round_step(np.ptp(panel.x.limits) / count), round_step(np.ptp(panel.y.limits) / count)


def box_aspect(x: Axis, y: Axis, shape: float) -> float:
    """The aspect at which the axes are `shape` times as tall as they are wide."""
    return float(shape * np.ptp(x.limits) / np.ptp(y.limits))


def from_true_line(x: Array, y: Array) -> bool:
    """Could these be toy houses? Other data has another truth, which we do not know."""
    w, b = best_parameters(x, y)
    lowest = mse(y, w * x + b)
    # The truth always scores worse than the best line, but this much worse only once in a million.
    return mse(y, TRUE_W * x + TRUE_B) <= lowest * 1e6 ** (2 / max(len(x) - 2, 1)) + 1e-12
