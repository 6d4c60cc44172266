"""Ridge and lasso: least squares with a price on large weights. The bias is never penalised."""

import numpy as np
from numpy.typing import ArrayLike

from .exact import least_squares
from .inputs import as_samples, as_setting, column_names
from .lasso_numerics import LassoCost
from .model import Model
from .numerics import column_means, solve_normal_equations


def ridge(X: ArrayLike, y: ArrayLike, penalty: float = 0.1) -> Model:
    """Minimise J + (λ/2)‖w‖² (chapter 8). On centred data, (XᵀX + nλI) w = Xᵀy."""
    if as_setting(penalty, "penalty", zero_allowed=True) == 0:
        return least_squares(X, y)
    names = column_names(X)
    X, y = as_samples(X, y)
    x_mean, y_mean = column_means(X), column_means(y)

    w, _, _ = solve_normal_equations(X - x_mean, y - y_mean, x_mean, ridge=len(y) * penalty)
    b = y_mean - x_mean @ w
    return Model(w, float(b), names)


def soft_threshold(value: float, threshold: float) -> float:
    """Move the value toward zero by the threshold, and stop at zero."""
    return max(value - threshold, 0.0) + min(value + threshold, 0.0)


@np.errstate(over="ignore", invalid="ignore")  # LassoCost turns an overflow into an error
def lasso(X: ArrayLike, y: ArrayLike, penalty: float = 0.1) -> Model:
    """Minimise J + λ‖w‖₁ by coordinate descent: give each weight in turn its best value (chapter 15)."""
    if as_setting(penalty, "penalty", zero_allowed=True) == 0:
        return least_squares(X, y)
    names = column_names(X)
    X, y = as_samples(X, y)
    x_mean, y_mean = column_means(X), column_means(y)
    cost, w = LassoCost(X - x_mean, y - y_mean, penalty), np.zeros(X.shape[1])

    while not cost.settle(w):
        for j in np.flatnonzero(cost.curvature):
            best_unpenalised = w[j] - cost.slope(w, j) / cost.curvature[j]
            w[j] = soft_threshold(best_unpenalised, penalty / cost.curvature[j])
    return Model(w, float(y_mean - x_mean @ w), names, cost.is_unique(w))
