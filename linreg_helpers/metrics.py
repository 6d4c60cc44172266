"""Four ways to score predictions. Each takes the true labels first."""

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .inputs import Array, as_labels, as_results, require_same_order
from .numerics import root_mean_square
from .scaling import spread


def _residuals(y: ArrayLike, y_pred: ArrayLike) -> Array:
    require_same_order(y, y_pred)
    y, y_pred = as_labels(y), as_results(y_pred, "y_pred")
    if len(y) != len(y_pred):
        raise InputError(
            f"y has {len(y)} values but y_pred has {len(y_pred)}. Give one prediction per label."
        )
    return y_pred - y


@np.errstate(over="ignore")  # a diverging run's MSE is infinite, and needs no warning
def mse(y: ArrayLike, y_pred: ArrayLike) -> float:
    """Mean squared error, mean(e²), in the labels' units squared."""
    return float(np.mean(_residuals(y, y_pred) ** 2))


def rmse(y: ArrayLike, y_pred: ArrayLike) -> float:
    """Root mean squared error, √mean(e²), in the labels' units."""
    return float(root_mean_square(_residuals(y, y_pred)))


def mae(y: ArrayLike, y_pred: ArrayLike) -> float:
    """Mean absolute error, mean(|e|), in the labels' units."""
    return float(np.mean(np.abs(_residuals(y, y_pred))))


def r2(y: ArrayLike, y_pred: ArrayLike) -> float:
    """1 − MSE / (the MSE of always predicting ȳ). It can be negative, and is NaN if y is constant."""
    error, baseline = rmse(y, y_pred), float(spread(as_labels(y)))
    return 1 - (error / baseline) * (error / baseline) if baseline else float("nan")
