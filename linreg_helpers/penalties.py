"""Ridge and lasso: least squares with a price on large weights. The bias is never penalised."""

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .exact import compress, least_squares
from .inputs import Array, as_samples, as_setting, column_names
from .model import Model
from .scaling import EPSILON, column_means

MOST_SWEEPS = 1000


def ridge(X: ArrayLike, y: ArrayLike, penalty: float = 0.1) -> Model:
    """Minimise J + (λ/2)‖w‖². On centred data, w = (XᵀX + nλI)⁻¹ Xᵀy."""
    if as_setting(penalty, "penalty", zero_allowed=True) == 0:
        return least_squares(X, y)
    names = column_names(X)
    X, y = as_samples(X, y)
    n, d = X.shape
    x_mean, y_mean = column_means(X), column_means(y)

    # d extra rows √(nλ)·I with label 0 add exactly nλI to XᵀX, and spare us from forming it.
    rows = np.vstack([X - x_mean, np.sqrt(n) * np.sqrt(penalty) * np.eye(d)])
    w = least_squares(rows, np.append(y - y_mean, np.zeros(d)), intercept=False).w
    return Model(w, float(y_mean - x_mean @ w), names)


def soft_threshold(value: float, threshold: float) -> float:
    """Move the value toward zero by the threshold, and stop at zero."""
    return max(value - threshold, 0.0) + min(value + threshold, 0.0)


def lasso(X: ArrayLike, y: ArrayLike, penalty: float = 0.1) -> Model:
    """Minimise J + λ‖w‖₁ by coordinate descent: give each weight in turn its best value."""
    if as_setting(penalty, "penalty", zero_allowed=True) == 0:
        return least_squares(X, y)
    names = column_names(X)
    X, y = as_samples(X, y)
    x_mean, y_mean = column_means(X), column_means(y)
    small = compress(np.column_stack([X - x_mean, y - y_mean])) / np.sqrt(len(y))
    X, y = small[:, :-1], small[:, -1]  # a few rows whose sums of products are the centred data's means

    w = np.zeros(X.shape[1])
    with np.errstate(over="ignore", invalid="ignore"):  # overflow ends in the error below
        H, Xy = X.T @ X, X.T @ y
        for _ in range(MOST_SWEEPS):
            for j in np.flatnonzero(H.diagonal()):
                pull = Xy[j] - H[j] @ w + H[j, j] * w[j]
                w[j] = soft_threshold(pull, penalty) / H[j, j]
            if not np.isfinite(w).all():
                break
            w = _slide_along_valley(H, Xy, w, penalty)
            if _is_optimal(H, Xy, w, penalty):
                return Model(w, float(y_mean - x_mean @ w), names)
    raise InputError(
        f"The lasso could not reach its minimum at penalty {penalty:g}. "
        "Standardise the features, raise the penalty, or drop columns that nearly copy others."
    )


def _slide_along_valley(H: Array, Xy: Array, w: Array, penalty: float) -> Array:
    """Move all non-zero weights together, since one at a time they crawl when columns are alike.

    While no weight changes sign the cost is a plain bowl. Head for its bottom, and when a weight
    reaches zero on the way, leave it there and go on with the others.
    """
    w = w.copy()
    while (free := np.flatnonzero(w)).size:
        bowl = H[np.ix_(free, free)]
        slope = H[free] @ w - Xy[free] + penalty * np.sign(w[free])
        move = -np.linalg.solve(bowl + 1e-14 * np.diag(bowl.diagonal()), slope)
        overshoot = -move / w[free]
        if not overshoot.max() > 1:
            w[free] += move
            break
        w[free] += move / overshoot.max()
        w[free[overshoot.argmax()]] = 0
    return w


def _is_optimal(H: Array, Xy: Array, w: Array, penalty: float) -> bool:
    """At the minimum, ∂J/∂wⱼ = −λ·sign(wⱼ) for each non-zero weight, and |∂J/∂wⱼ| ≤ λ for each zero."""
    slope = H @ w - Xy
    miss = np.where(w == 0, np.abs(slope) - penalty, np.abs(slope + penalty * np.sign(w)))
    rounding = 8 * EPSILON * (np.abs(H) @ np.abs(w) + np.abs(Xy))
    return bool(np.all(miss <= 1e-9 * min(penalty, 1) + np.minimum(rounding, 1e-6 * max(penalty, 1))))
