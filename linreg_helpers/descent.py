"""Gradient descent on the cost J = MSE / 2, with all the rows or with a few at a time."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_count, as_samples, as_setting, column_names, seeded
from .run import Run, judge_run

MOST_STEPS = 1_000_000
overflow_allowed = np.errstate(over="ignore", invalid="ignore")  # a diverging run says so in its status


def gradient(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
    """∂J/∂w = Xᵀe / n and ∂J/∂b = mean(e), where e = ŷ − y."""
    e = X @ w + b - y
    return X.T @ e / len(e), e.sum() / len(e)


@overflow_allowed
def gradient_descent(X: ArrayLike, y: ArrayLike, learning_rate: float = 0.01, steps: int = 2000) -> Run:
    """From w = 0 and b = 0, repeat: w ← w − η·∂J/∂w and b ← b − η·∂J/∂b (chapter 3)."""
    names = column_names(X)
    X, y = as_samples(X, y)
    learning_rate = as_setting(learning_rate, "learning_rate")

    w, b = np.zeros(X.shape[1]), 0.0
    history = [(w, b)]
    for _ in range(as_count(steps, "steps", 0, MOST_STEPS)):
        dw, db = gradient(X, y, w, b)
        w, b = w - learning_rate * dw, b - learning_rate * db
        history.append((w, b))
    return judge_run(X, y, history, names, learning_rate, last_rate=learning_rate, batch_size=len(y))


@overflow_allowed
def minibatch_descent(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float = 0.01,
    epochs: int = 20,
    batch_size: int = 32,
    decay: float = 0.0,
    seed: int = 0,
) -> Run:
    """Each epoch shuffles the rows and takes one step per batch, at the rate η / (1 + decay·epoch) (chapter 7).

    The run has an entry for every step, and its cost is J on all the rows.
    """
    names, random = column_names(X), seeded(seed)
    X, y = as_samples(X, y)
    rate = learning_rate = as_setting(learning_rate, "learning_rate")
    decay = as_setting(decay, "decay", zero_allowed=True)
    starts = range(0, len(y), as_count(batch_size, "batch_size", 1, 10**9))

    w, b = np.zeros(X.shape[1]), 0.0
    history = [(w, b)]
    for epoch in range(as_count(epochs, "epochs", 0, max(1, MOST_STEPS // len(starts)))):
        order, rate = random.permutation(len(y)), learning_rate / (1 + decay * epoch)
        for start in starts:
            rows = order[start : start + batch_size]
            dw, db = gradient(X[rows], y[rows], w, b)
            w, b = w - rate * dw, b - rate * db
            history.append((w, b))
    return judge_run(X, y, history, names, learning_rate, last_rate=rate, batch_size=batch_size)
