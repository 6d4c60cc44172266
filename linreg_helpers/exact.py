"""The exact least-squares solution."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import as_flag, as_samples, column_names
from .model import Model
from .numerics import column_means, solve_normal_equations


def least_squares(X: ArrayLike, y: ArrayLike, intercept: bool = True) -> Model:
    """The weights and bias with the smallest mean squared error (chapters 4 and 6).

    On centred data the weights solve XᵀX w = Xᵀy, and b = ȳ − x̄·w.
    If columns depend on each other, many weights fit equally well, and you get the shortest w.
    """
    names = column_names(X)
    X, y = as_samples(X, y)
    if as_flag(intercept, "intercept"):
        x_mean, y_mean = column_means(X), column_means(y)
    else:
        x_mean, y_mean = np.zeros(X.shape[1]), np.zeros(())

    w, unique, shaky = solve_normal_equations(X - x_mean, y - y_mean, x_mean)
    b = y_mean - x_mean @ w
    return Model(w, float(b), names, unique, shaky)
