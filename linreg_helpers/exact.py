"""The exact least-squares solution."""

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .inputs import Array, as_samples, column_names
from .model import Model
from .scaling import EPSILON, column_means, magnitude

# A block this small stays in the cache, and on one core: shared out, it crawls when the computer is busy.
BLOCK_ENTRIES = 8000
EARLIER_ROUNDING = 1e-12  # shifting or standardising a column hides how coarsely it was rounded before


def least_squares(X: ArrayLike, y: ArrayLike, intercept: bool = True) -> Model:
    """The weights and bias with the smallest mean squared error.

    On centred data they solve the normal equations XᵀX w = Xᵀy, and b = ȳ − x̄·w. Forming XᵀX would lose
    digits (chapter 6), so this uses the singular value decomposition X = U S Vᵀ, and w = V S⁻¹ Uᵀy.
    If columns depend on each other, many weights fit equally well, and you get the shortest w.
    """
    if not isinstance(intercept, bool | np.bool_):
        raise InputError(f"intercept must be True or False, not {intercept!r}.")
    names = column_names(X)
    X, y = as_samples(X, y)
    n, d = X.shape

    # Scaled before centring, every entry carries the same rounding error, whatever its units.
    table = np.empty((n, d + 1), order="F")
    table[:, :d], table[:, d] = X, y
    size = magnitude(table)
    table /= size
    means = column_means(table) if intercept else np.zeros(d + 1)
    table -= means

    w = np.zeros(d)
    for _ in range(2):  # the second round fits what rounding left over from the first
        small = compress(table)
        U, S, Vt = np.linalg.svd(small[:, :d], full_matrices=False)
        lengths = np.linalg.norm(Vt * np.linalg.norm(small[:, :d], axis=0), axis=1)
        rounding = 4 * np.sqrt(d) * (EPSILON * np.sqrt(n) + EARLIER_ROUNDING * lengths)
        real = rounding < S
        along = U[:, real].T @ small[:, d] / S[real]
        if real.sum() == d:
            change = Vt.T @ along
        else:
            change = _shortest(Vt[real], along, size[:d], rounding.max() / S[real].min(initial=np.inf))
        w += change
        table[:, d] -= table[:, :d] @ change

    b = (means[d] - means[:d] @ w) * size[d]
    unique, shaky = bool(real.sum() == d), bool(np.any(1e-6 * lengths > S))
    return Model(w * (size[d] / size[:d]), float(b), names, unique, shaky)


def compress(table: Array) -> Array:
    """A few rows R that stand in for all of them: ‖R v‖ = ‖table v‖ for every v. It is the R of QR."""
    height = max(BLOCK_ENTRIES // table.shape[1], 4 * table.shape[1])
    tops = range(0, len(table), height)
    blocks = [np.asarray(np.linalg.qr(table[top : top + height], mode="r")) for top in tops]
    return blocks[0] if len(blocks) == 1 else compress(np.vstack(blocks))


def _shortest(rows: Array, along: Array, size: Array, noise: float) -> Array:
    """Of all v with rows @ v = along, the one that is shortest in the caller's units, v / size.

    That one is a mix of the rows. Elimination first separates them, so that rounding noise can be
    cleared: a change of units would magnify it into a false link between unrelated columns.
    """
    size = size / size.max()
    basis = rows.copy()
    for i in range(len(basis)):
        basis[np.abs(basis) < min(noise, 1e-6)] = 0
        j = np.argmax(np.abs(basis[i]) * size)
        pivot_row = basis[i] / basis[i, j]
        basis -= np.outer(basis[:, j], pivot_row)
        basis[i] = pivot_row
    basis[np.abs(basis) < min(noise, 1e-6)] = 0
    for _ in range(2):
        basis *= size
        basis /= np.abs(basis).max(axis=1, keepdims=True)
    return basis.T @ np.linalg.solve(rows @ basis.T, along)
