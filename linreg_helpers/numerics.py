"""The care that rounding calls for. The formulas themselves are in exact.py and penalties.py."""

import numpy as np

from .inputs import Array

EPSILON = float(np.finfo(np.float64).eps)
EARLIER_ROUNDING = 1e-12  # shifting or standardising a column hides how coarsely it was rounded before


def magnitude(values: Array) -> Array:
    """Per column, a power of two close to its largest magnitude. Dividing by it rounds nothing."""
    largest = np.maximum(values.max(axis=0), -values.min(axis=0))
    return np.ldexp(0.5, np.frexp(largest)[1])


def column_means(values: Array) -> Array:
    """Measured from the first row, so that the mean of a constant column is exactly that constant."""
    return values[0] + (values - values[0]).mean(axis=0)


def root_mean_square(values: Array) -> Array:
    """Per column; the squares neither overflow nor vanish, whatever the units."""
    size = magnitude(values)
    return size * np.sqrt(np.mean((values / size) ** 2, axis=0))


def compress(*columns: Array) -> Array:
    """A few rows R that stand in for the table of these columns: ‖R v‖ = ‖table v‖ for every v."""
    return np.asarray(np.linalg.qr(np.column_stack(columns), mode="r"))


def solve_normal_equations(X: Array, y: Array, x_mean: Array, ridge: float = 0.0) -> tuple[Array, bool, bool]:
    """The shortest w with (XᵀX + ridge·I) w = Xᵀy; whether X alone fixes it; and whether it only just does.

    Forming XᵀX would lose digits (chapter 15), so this works from the singular value decomposition X = U S Vᵀ.
    `x_mean` is what was subtracted from X, and tells how coarsely its entries were rounded.
    """
    (n, d), small = X.shape, compress(X, y)
    # In these units every entry carries the same rounding error.
    size = magnitude(np.vstack([small[:, :d] / np.sqrt(n), x_mean]))
    scaled = small[:, :d] / size
    _, S, Vt = np.linalg.svd(scaled, full_matrices=False)
    lengths = np.linalg.norm(Vt * np.linalg.norm(scaled, axis=0), axis=1)
    rounding = 4 * np.sqrt(d) * (EPSILON * np.sqrt(n) + EARLIER_ROUNDING * lengths)
    real = rounding < S  # any other direction is rounding noise, and gets no weight

    unique, noise = bool(real.sum() == d), rounding.max() / S[real].min(initial=np.inf)
    mixes = np.eye(d) if unique else _shortest_mixes(Vt[real], size, min(noise, 1e-6)).T
    # The rows √ridge·I, with label 0, add exactly ridge·I to XᵀX.
    penalty_rows = (np.sqrt(ridge) * mixes / size[:, None])[: d if ridge else 0]
    Q, R = np.linalg.qr(np.vstack([penalty_rows, scaled @ mixes]))
    w = mixes @ np.linalg.solve(R, Q[len(penalty_rows) :].T @ small[:, d]) / size

    # One more solve, for what rounding left over, gains the last digit.
    left_over = y - X @ w
    unit = magnitude(left_over)
    pull = (X.T @ (left_over / unit) - ridge * w / unit) / size
    w += mixes @ np.linalg.solve(R, np.linalg.solve(R.T, mixes.T @ pull)) * (unit / size)
    return w, unique, bool(np.any(1e-6 * lengths > S))


def _shortest_mixes(rows: Array, size: Array, noise: float) -> Array:
    """The directions that a shortest w is made of, where "shortest" is in the caller's units.

    Elimination first separates the rows, so that their rounding noise can be cleared: the change of
    units would magnify it into a false link between unrelated columns.
    """
    size, basis = size / size.max(), rows.copy()
    for i in range(len(basis)):
        basis[np.abs(basis) < noise] = 0
        j = np.argmax(np.abs(basis[i]) * size)
        pivot_row = basis[i] / basis[i, j]
        basis -= np.outer(basis[:, j], pivot_row)
        basis[i] = pivot_row
    basis[np.abs(basis) < noise] = 0
    for _ in range(2):  # size² in two steps, so that nothing vanishes
        basis *= size
        basis /= np.abs(basis).max(axis=1, keepdims=True)
    return basis
