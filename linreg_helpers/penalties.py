"""Ridge and lasso: least squares with a price on large weights. The bias is never penalised."""

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .exact import least_squares
from .inputs import Array, as_samples, as_setting, column_names
from .lasso_numerics import LassoCost
from .model import Model
from .numerics import column_means, solve_normal_equations

MOST_ROUNDS = 1000
MOST_STEPS = 40  # of descent, in one round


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


def soft_threshold(values: Array, threshold: Array | float) -> Array:
    """Move each value toward zero by the threshold, and stop at zero."""
    return values - np.minimum(np.maximum(values, -threshold), threshold)


def lasso(X: ArrayLike, y: ArrayLike, penalty: float = 0.1) -> Model:
    """Minimise J + λ‖w‖₁ by proximal descent (chapter 15), with an exact step after each round.

    Descent soon shows which weights are not zero, and their signs, but it is slow to give their last digits.
    With the signs known, the cost is a plain bowl. Its bottom has a formula, which gives those weights at once.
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
        if not signs_changed or not cost.can_fall(w, slopes):
            unique, shaky = cost.cautions(w, slopes)
            return Model(w, float(y_mean - x_mean @ w), names, unique, shaky)

        signs_before = np.sign(w)
        chosen, H = cost.working_set(w, slopes)
        v, slopes = w[chosen], slopes[chosen]
        rates = 1 / H.diagonal()  # each weight's best rate if it moved alone
        for _ in range(min(len(chosen), MOST_STEPS)):
            move = soft_threshold(v - rates * slopes, rates * penalty) - v
            change_in_slopes = H @ move
            curvature, assumed_curvature = move @ change_in_slopes, move @ (move / rates)
            if curvature < 1.5 * assumed_curvature:  # the cost falls with any factor below 2
                v, slopes = v + move, slopes + change_in_slopes
            else:
                rates /= 2
        w[chosen] = v
        w, slopes = cost.best_with_same_signs(w)
        signs_changed = not np.array_equal(np.sign(w), signs_before)
    raise InputError(
        f"The lasso could not reach its minimum at penalty {penalty:g}. "
        "Standardise the features, raise the penalty, or drop columns that nearly copy others."
    )
