"""Gradient descent on the cost J = MSE / 2, with all the rows or with a few at a time."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_count, as_samples, as_setting, column_names, seeded
from .run import Run, Status, is_at_minimum
from .surface import CostSurface

MOST_STEPS = 1_000_000


def gradient(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
    """∂J/∂w = Xᵀe / n and ∂J/∂b = mean(e), where e = ŷ − y."""
    e = X @ w + b - y
    return X.T @ e / len(e), e.sum() / len(e)


def gradient_descent(X: ArrayLike, y: ArrayLike, learning_rate: float = 0.01, steps: int = 2000) -> Run:
    """From w = 0 and b = 0, repeat: w ← w − η·∂J/∂w and b ← b − η·∂J/∂b."""
    names = column_names(X)
    X, y = as_samples(X, y)
    learning_rate = as_setting(learning_rate, "learning_rate")
    steps = as_count(steps, "steps", 0, MOST_STEPS)

    w, b = np.zeros((steps + 1, X.shape[1])), np.zeros(steps + 1)
    with np.errstate(over="ignore", invalid="ignore"):  # a diverging run reports itself through its status
        for k in range(steps):
            dw, db = gradient(X, y, w[k], b[k])
            w[k + 1] = w[k] - learning_rate * dw
            b[k + 1] = b[k] - learning_rate * db

    surface = CostSurface(X, y)
    cost = surface.cost(np.column_stack([w, b]))
    status = _status(X, y, w[-1], b[-1], unstable=steps > 0 and learning_rate >= surface.stable_limit)
    return Run(w, b, cost, status, learning_rate, surface.stable_limit, names)


def minibatch_descent(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float = 0.01,
    epochs: int = 20,
    batch_size: int = 32,
    decay: float = 0.0,
    seed: int = 0,
) -> Run:
    """Each epoch shuffles the rows and takes one step per batch, at the rate η / (1 + decay·epoch).

    The run has an entry for every step, and its cost is J on all the rows.
    """
    names = column_names(X)
    X, y = as_samples(X, y)
    learning_rate = as_setting(learning_rate, "learning_rate")
    decay = as_setting(decay, "decay", zero_allowed=True)
    starts = range(0, len(y), as_count(batch_size, "batch_size", 1, 10**9))
    epochs = as_count(epochs, "epochs", 0, max(1, MOST_STEPS // len(starts)))
    random = seeded(seed)

    w, b = np.zeros((epochs * len(starts) + 1, X.shape[1])), np.zeros(epochs * len(starts) + 1)
    rate = 0.0
    with np.errstate(over="ignore", invalid="ignore"):
        for epoch in range(epochs):
            order = random.permutation(len(y))
            X_shuffled, y_shuffled = X[order], y[order]
            rate = learning_rate / (1 + decay * epoch)
            for k, start in enumerate(starts, epoch * len(starts)):
                batch = slice(start, start + batch_size)
                dw, db = gradient(X_shuffled[batch], y_shuffled[batch], w[k], b[k])
                w[k + 1] = w[k] - rate * dw
                b[k + 1] = b[k] - rate * db

    surface = CostSurface(X, y)
    cost = surface.cost(np.column_stack([w, b]))
    # Noisy batches can blow up below the limit, so a run that ends clearly above its start counts too.
    status = _status(X, y, w[-1], b[-1], unstable=rate >= surface.stable_limit or cost[-1] > 1.1 * cost[0])
    return Run(w, b, cost, status, learning_rate, surface.stable_limit, names)


def _status(X: Array, y: Array, w: Array, b: float, unstable: bool) -> Status:
    if is_at_minimum(X, y, w, b):
        return "converged"
    return "diverged" if unstable else "descending"
