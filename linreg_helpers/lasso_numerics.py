"""The pieces of the lasso's loop in penalties.py, with the care that rounding calls for."""

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .inputs import Array
from .numerics import EARLIER_ROUNDING, EPSILON, compress, safe_solver, solve_normal_equations


class LassoCost:
    """J + λ‖w‖₁ on centred data."""

    def __init__(self, X: Array, y: Array, penalty: float) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            few_X, few_y = _few_rows(X, y)
            self._X, self._y, self._penalty = few_X / np.sqrt(len(y)), few_y / np.sqrt(len(y)), penalty
            self._curvature = np.einsum("ij,ij->j", self._X, self._X)
            self.slopes_at_zero = -self._y @ self._X
            self._rounding = 1e-9 * penalty + 8 * EPSILON * np.sqrt(self._curvature) * np.linalg.norm(self._y)
        if not np.isfinite(self._rounding).all():
            raise InputError(
                "These numbers are too large for the lasso. Standardise the features and the labels."
            )

    def steepest_zero_weights(self, w: Array, slopes: Array) -> NDArray[np.intp]:
        """Those that J pulls harder than the penalty holds them. A few at first, as most may not be needed."""
        excess = np.abs(slopes) - self._penalty
        pulled = np.flatnonzero((w == 0) & (excess > self._rounding) & (self._curvature > 0))
        steepest_first = np.argsort(-excess[pulled] / np.sqrt(self._curvature[pulled]), kind="stable")
        count = np.count_nonzero(w)
        room = min(max(3 * count, 10), max(len(self._y) - count - 1, 1))
        return pulled[steepest_first[:room]]

    def hessian(self, chosen: NDArray[np.intp]) -> Array:
        """H = XᵀX / n for these columns. Row i is what their slopes gain when weight i grows by 1."""
        X = self._X[:, chosen]
        return X.T @ X

    def best_with_same_signs(self, w: Array) -> tuple[Array, Array]:
        """The weights at the bottom of the bowl, and J's slopes there.

        A weight that would change its sign on the way stops at zero, and the others go on without it.
        """
        w, used = w.copy(), np.flatnonzero(w)
        X, H = self._X[:, used], self.hessian(used)
        while used.size:
            move, e = self._move_to_bottom(X, H, w[used])
            overshoot = -move / w[used]
            if e is not None and overshoot.max() < 1:
                w[used] += move
                return w, e @ self._X
            w[used] += move / overshoot.max()
            w[used[overshoot.argmax()]] = 0
            left = w[used] != 0
            used, X, H = used[left], X[:, left], H[np.ix_(left, left)]
        return w, self.slopes_at_zero

    def _move_to_bottom(self, X: Array, H: Array, w: Array) -> tuple[Array, Array | None]:
        """Solve XᵀX w = Xᵀy − λ·sign(w). Gives the move, and the residuals after it, if the bowl has a bottom."""
        pull = self._penalty * np.sign(w)
        solve = safe_solver(H)
        if solve:
            move = -solve(X.T @ (X @ w - self._y) + pull)
            return move, X @ (w + move) - self._y

        lengths = np.linalg.norm(X, axis=0)
        Q, R = np.linalg.qr(X / lengths)
        # The first column that is a mix of those before it. With more columns than rows, there must be one.
        k = int(np.argmax(np.append(np.abs(R.diagonal()), 0) < 4 * EARLIER_ROUNDING))
        if k < len(w):
            flat = np.zeros(len(w))
            flat[: k + 1] = np.append(np.linalg.solve(R[:k, :k], R[:k, k]), -1)
            flat[np.abs(flat) < 1e-9] = 0
            flat /= lengths  # along this direction only the penalty changes, so go where it does not rise
            return (-flat if pull @ flat > 0 else flat), None
        # Through Q, the residuals stay exact even where huge columns cancel each other.
        fitted = Q.T @ self._y - np.linalg.solve(R.T, pull / lengths)
        return np.linalg.solve(R, fitted) / lengths - w, Q @ fitted - self._y

    def cautions(self, w: Array, slopes: Array) -> tuple[bool, bool]:
        """A model's `unique` and `shaky`. Columns can trade weight only if the penalty pulls equally on them."""
        if not w.any():
            return True, False
        tied = (w != 0) | (np.abs(slopes) >= self._penalty - self._rounding)
        _, unique, shaky = solve_normal_equations(self._X[:, tied], self._y, np.zeros(tied.sum()))
        return unique, shaky


def _few_rows(X: Array, y: Array) -> tuple[Array, Array]:
    """A few rows with the same XᵀX and Xᵀy, if the table is tall and narrow enough for that to save time."""
    n, d = X.shape
    if n < 20 * d or d > 200:
        return X, y
    gram = X.T @ X
    if safe_solver(gram):
        lower = np.linalg.cholesky(gram)
        return np.asarray(lower.T, float), np.asarray(np.linalg.solve(lower, X.T @ y), float)
    reduced = compress(X, y)
    return reduced[:, :-1], reduced[:, -1]
