"""The pieces of the lasso's loop in penalties.py, with the care that rounding calls for."""

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .inputs import Array
from .numerics import EARLIER_ROUNDING, EPSILON, compress, safe_solver, solve_normal_equations


class LassoCost:
    """J + λ‖w‖₁ on centred data."""

    def __init__(self, X: Array, y: Array, x_mean: Array, penalty: float) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            few_X, few_y = _few_rows(X, y)
            self._X, self._y, self._penalty = few_X / np.sqrt(len(y)), few_y / np.sqrt(len(y)), penalty
            self._spreads = np.sqrt(np.einsum("ij,ij->j", self._X, self._X))  # each column's length
            if not np.isfinite(self._spreads * np.linalg.norm(self._y)).all():
                raise InputError(
                    "These numbers are too large for the lasso. Standardise the features and the labels."
                )
        self._varies = self._spreads > 4 * EPSILON * np.abs(x_mean)  # by more than rounding
        self.slopes_at_zero = self._slopes(-self._y)

    def _slopes(self, e: Array) -> Array:
        """∂J/∂w at these residuals. It also notes how far rounding may have moved each slope."""
        self._rounding = 1e-9 * self._penalty + 8 * EPSILON * self._spreads * np.linalg.norm(e)
        return e @ self._X

    def steepest_zero_weights(self, w: Array, slopes: Array) -> NDArray[np.intp]:
        """Those that J pulls harder than the penalty holds them. A few at first, as most may not be needed."""
        excess = np.abs(slopes) - self._penalty
        pulled = np.flatnonzero((w == 0) & (excess > self._rounding) & self._varies)
        steepest_first = np.argsort(-excess[pulled] / self._spreads[pulled], kind="stable")
        in_use = np.count_nonzero(w)
        rows_left = max(len(self._y) - in_use - 1, 1)  # the rows cannot fix more weights than this
        return pulled[steepest_first[: min(max(3 * in_use, 10), rows_left)]]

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
            overshoot = -move / w[used]  # above 1 for a weight that would pass zero
            if e is not None and overshoot.max() < 1:
                w[used] += move
                return w, self._slopes(e)
            w[used] += move / overshoot.max()
            w[used[overshoot.argmax()]] = 0
            left = w[used] != 0
            used, X, H = used[left], X[:, left], H[np.ix_(left, left)]
        return w, self._slopes(-self._y)

    def _move_to_bottom(self, X: Array, H: Array, w: Array) -> tuple[Array, Array | None]:
        """Solve XᵀX w = Xᵀy − λ·sign(w). Gives the move, and the residuals after it.

        With dependent columns the bowl has no bottom. Then it gives only a direction, and None.
        """
        pull = self._penalty * np.sign(w)
        solve = safe_solver(H)
        if solve:
            move = -solve(X.T @ (X @ w - self._y) + pull)
            e = X @ (w + move) - self._y
            # A huge row leaves rounding in e, which its columns would magnify into false slopes.
            correction = -solve(X.T @ e + pull)
            return move + correction, e + X @ correction

        lengths = np.linalg.norm(X, axis=0)
        Q, R = np.linalg.qr(X / lengths)
        # The first column that is a mix of those before it. With more columns than rows, there must be one.
        k = int(np.argmax(np.append(np.abs(R.diagonal()), 0) < 4 * EARLIER_ROUNDING))
        if k < len(w):
            direction = np.zeros(len(w))
            direction[: k + 1] = np.append(np.linalg.solve(R[:k, :k], R[:k, k]), -1)
            direction[np.abs(direction) < 1e-9] = 0
            direction /= lengths
            # Along this direction only the penalty changes, so go where it does not rise.
            return (-direction if pull @ direction > 0 else direction), None
        # Through Q, the residuals stay exact even where huge columns cancel each other.
        shrinkage = np.linalg.solve(R.T, pull / lengths)
        fitted = Q.T @ self._y - shrinkage
        e = Q @ fitted - self._y
        return np.linalg.solve(R, fitted) / lengths - w, e - Q @ (Q.T @ e + shrinkage)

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
