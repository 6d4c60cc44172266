"""Ridge and lasso: least squares with a price on large weights. The bias is never penalised."""

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .exact import least_squares
from .inputs import as_samples, as_setting, column_names
from .lasso_numerics import LassoCost
from .model import Model
from .numerics import column_means, solve_normal_equations

MOST_ROUNDS = 1000


def ridge(X: ArrayLike, y: ArrayLike, penalty: float = 0.1) -> Model:
    """Minimise J + (λ/2)‖w‖² (chapter 8). On centred data, (XᵀX + nλI) w = Xᵀy."""
    penalty = as_setting(penalty, "penalty", zero_allowed=True)
    if penalty == 0:
        return least_squares(X, y)
    names = column_names(X)
    X, y = as_samples(X, y)
    if np.isinf(len(y) * penalty):
        raise InputError(f"A penalty of {penalty:g} is too large to compute with. Use a smaller one.")
    x_mean, y_mean = column_means(X), column_means(y)

    w, unique, shaky = solve_normal_equations(X - x_mean, y - y_mean, x_mean, ridge=len(y) * penalty)
    b = y_mean - x_mean @ w
    return Model(w, float(b), names, unique, shaky)


def soft_threshold(value: float, threshold: float) -> float:
    """Move the value toward zero by the threshold, and stop at zero."""
    return max(value - threshold, 0.0) + min(value + threshold, 0.0)


def lasso(X: ArrayLike, y: ArrayLike, penalty: float = 0.1) -> Model:
    """Minimise J + λ‖w‖₁ by coordinate descent (chapter 15), with an exact step after each round.

    Coordinate descent crawls when columns are alike. So here it visits only weights that are still zero,
    to find out which should move, and with which sign. With the signs known, the cost is a plain bowl.
    Its bottom has a formula, which gives all the non-zero weights at once.
    """
    penalty = as_setting(penalty, "penalty", zero_allowed=True)
    if penalty == 0:
        return least_squares(X, y)
    names = column_names(X)
    X, y = as_samples(X, y)
    x_mean, y_mean = column_means(X), column_means(y)
    cost = LassoCost(X - x_mean, y - y_mean, x_mean, penalty)
    w, slopes = np.zeros(X.shape[1]), cost.slopes_at_zero
    signs_changed = True

    for _ in range(MOST_ROUNDS):
        chosen = cost.steepest_zero_weights(w, slopes)
        if len(chosen) == 0 or not signs_changed:
            unique, shaky = cost.cautions(w, slopes)
            return Model(w, float(y_mean - x_mean @ w), names, unique, shaky)

        signs_before = np.sign(w)
        H, slopes = cost.extend_hessian(chosen), slopes[chosen]
        for i, j in enumerate(chosen):
            best_unpenalised = w[j] - slopes[i] / H[i, i]
            w[j] = soft_threshold(best_unpenalised, penalty / H[i, i])
            slopes += w[j] * H[i]
        w, slopes = cost.best_with_same_signs(w)
        signs_changed = not np.array_equal(np.sign(w), signs_before)
    raise InputError(
        f"The lasso could not reach its minimum at penalty {penalty:g}. "
        "Standardise the features, raise the penalty, or drop columns that nearly copy others."
    )
