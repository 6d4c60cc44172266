"""The care that rounding calls for. The formulas themselves are in exact.py and penalties.py."""

from collections.abc import Callable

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


def safe_solver(gram: Array) -> Callable[[Array], Array] | None:
    """A function that solves gram @ w = b, for a Gram matrix such as XᵀX.

    None if that would lose over half the digits.
    """
    lengths = np.sqrt(gram.diagonal())
    if not np.all((lengths > 1e-100) & (lengths < 1e100)):
        return None
    correlations = gram / np.outer(lengths, lengths)
    try:
        np.linalg.cholesky(correlations - 1e-8 * np.eye(len(gram)))  # fails if an eigenvalue is below 1e-8
    except np.linalg.LinAlgError:
        return None
    return lambda b: np.linalg.solve(correlations, b / lengths) / lengths


def solve_normal_equations(X: Array, y: Array, x_mean: Array, ridge: float = 0.0) -> tuple[Array, bool, bool]:
    """The shortest w with (XᵀX + ridge·I) w = Xᵀy; whether no other w does; and whether some nearly do.

    Forming XᵀX is quick, but loses digits when columns are alike (chapter 15). Then this turns to the SVD.
    For ridge regression, `ridge` is nλ. `x_mean` is what was subtracted from X,
    and tells how coarsely its entries were rounded.
    """
    independent_rows = len(X) - 1 if x_mean.any() else len(X)
    is_wide = X.shape[1] > independent_rows
    solve = _solve_by_rows if is_wide else _solve_by_columns
    w = solve(X, y, x_mean, ridge)
    if w is None:
        return _solve_by_svd(X, y, x_mean, ridge)
    return w, not is_wide or ridge > 0, False


@np.errstate(over="ignore", invalid="ignore")  # safe_solver refuses what has overflowed
def _solve_by_columns(X: Array, y: Array, x_mean: Array, ridge: float) -> Array | None:
    gram = X.T @ X
    solve = safe_solver(gram + ridge * np.eye(len(gram)))
    may_be_rounding = gram.diagonal() < 1e-12 * len(X) * x_mean**2
    if not solve or may_be_rounding.any():
        return None
    w = solve(X.T @ y)
    w += solve(X.T @ (y - X @ w) - ridge * w)  # solving again for what is left over wins the lost digits back
    return w if np.isfinite(w).all() else None


@np.errstate(over="ignore", invalid="ignore")
def _solve_by_rows(X: Array, y: Array, x_mean: Array, ridge: float) -> Array | None:
    """With more columns than rows, the smaller system is (XXᵀ + ridge·I) a = y, and w = Xᵀa."""
    gram = X @ X.T
    typical = gram.diagonal().mean()
    if x_mean.any():
        gram += typical / len(X)  # centred rows add up to 0; this removes that dependence, and changes no w
    solve = safe_solver(gram + ridge * np.eye(len(gram)))
    if not solve or typical < 1e-12 * (x_mean @ x_mean):
        return None
    a = solve(y)
    w = X.T @ a
    w += X.T @ solve(y - X @ w - ridge * a)
    return w if np.isfinite(w).all() else None


def _solve_by_svd(X: Array, y: Array, x_mean: Array, ridge: float) -> tuple[Array, bool, bool]:
    """The singular value decomposition X = U S Vᵀ finds the directions that the data fixes. QR solves within them."""
    (n, d), reduced = X.shape, compress(X, y)
    # In these units every entry carries the same rounding error.
    size = magnitude(np.vstack([reduced[:, :d] / np.sqrt(n), x_mean]))
    scaled = reduced[:, :d] / size
    _, S, Vt = np.linalg.svd(scaled, full_matrices=False)
    lengths = np.linalg.norm(Vt * np.linalg.norm(scaled, axis=0), axis=1)
    rounding = 4 * np.sqrt(d) * (EPSILON * np.sqrt(n) + EARLIER_ROUNDING * lengths)
    above_noise = rounding < S  # any other direction is rounding noise, and gets no weight

    unique, noise = bool(above_noise.sum() == d), rounding.max() / S[above_noise].min(initial=np.inf)
    basis = np.eye(d) if unique else _shortest_basis(Vt[above_noise], size, min(noise, 1e-6)).T
    # The rows √ridge·I, with label 0, add exactly ridge·I to XᵀX.
    penalty_rows = (np.sqrt(ridge) * basis / size[:, None])[: d if ridge else 0]
    Q, R = np.linalg.qr(np.vstack([penalty_rows, scaled @ basis]))
    w = basis @ np.linalg.solve(R, Q[len(penalty_rows) :].T @ reduced[:, d]) / size

    # One more solve, for what rounding left over, gains the last digit.
    left_over = y - X @ w
    unit = magnitude(left_over)
    pull = (X.T @ (left_over / unit) - ridge * w / unit) / size
    w += basis @ np.linalg.solve(R, np.linalg.solve(R.T, basis.T @ pull)) * (unit / size)

    with np.errstate(over="ignore"):  # a penalty holds the weights in directions where the data does not
        S_with_penalty = np.hypot(S, np.linalg.norm(np.sqrt(ridge) * Vt / size, axis=1))
    return w, unique or ridge > 0, bool(np.any(S_with_penalty < 1e-6 * lengths))


def _shortest_basis(rows: Array, size: Array, noise: float) -> Array:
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
