"""The pieces of the lasso's loop in penalties.py, with the care that rounding calls for."""

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .inputs import Array
from .numerics import EARLIER_ROUNDING, EPSILON, compress, safe_solver, solve_normal_equations


class LassoCost:
    """J + λ‖w‖₁ on centred data. It takes X over, and may rescale it in place to save a copy."""

    def __init__(self, X: Array, y: Array, x_mean: Array, penalty: float) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            few_X, few_y = _few_rows(X, y)
            few_X /= np.sqrt(len(y))
            self._X, self._y, self._penalty = few_X, few_y / np.sqrt(len(y)), penalty
            self._spreads = np.sqrt(np.einsum("ij,ij->j", self._X, self._X))  # each column's length
            if not np.isfinite(self._spreads * np.linalg.norm(self._y)).all():
                raise InputError(
                    "These numbers are too large for the lasso. Standardise the features and the labels."
                )
        self._varies = self._spreads > 4 * EPSILON * np.abs(x_mean)  # by more than rounding
        self.slopes_at_zero = self._slopes(-self._y)
        # The working set: which columns are in use, their values, and their XᵀX / n.
        self._used, self._X_used, self._H = np.zeros(0, np.intp), self._X[:, :0], np.zeros((0, 0))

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

    def extend_hessian(self, chosen: NDArray[np.intp]) -> Array:
        """Add these columns to the working set, and give their own part of H = XᵀX / n.

        Row i of it is what their slopes gain when weight i grows by 1.
        """
        new = self._X[:, chosen]
        across, H = self._X_used.T @ new, new.T @ new
        self._used = np.append(self._used, chosen)
        self._X_used = np.hstack([self._X_used, new])
        self._H = np.block([[self._H, across], [across.T, H]])
        return H

    def _drop_zero_weights(self, w: Array) -> None:
        left = w[self._used] != 0
        if not left.all():
            self._used, self._X_used = self._used[left], self._X_used[:, left]
            self._H = self._H[left][:, left]

    def best_with_same_signs(self, w: Array) -> tuple[Array, Array]:
        """The weights at the bottom of the bowl, and J's slopes there. Only the working set moves.

        A weight that would change its sign on the way stops at zero, and the others go on without it.
        """
        w = w.copy()
        self._drop_zero_weights(w)
        while w.any():
            start = w[self._used]
            move, e = self._move_to_bottom(start)
            if e is None:
                w[self._used] = _stop_at_first_zero(start, move)
            elif _reaches_zero(start, move).any():
                w[self._used] = self._stop_at_zeros(start, move)
            else:
                w[self._used] = start + move
                return w, self._slopes(e)
            self._drop_zero_weights(w)
        return w, self._slopes(-self._y)

    def _stop_at_zeros(self, w: Array, move: Array) -> Array:
        """Stop several weights at zero in one step, if that beats stopping at the first (a projected search)."""
        bottom, first = w + move, _stop_at_first_zero(w, move)
        # The further the predictions are from those at the bottom, the higher the cost.
        distance_to_beat = np.linalg.norm(self._X_used @ (first - bottom))
        for halvings in range(10):
            step = move / 2**halvings
            stopped = _reaches_zero(w, step)
            if stopped.sum() < 2:
                break
            several = np.where(stopped, 0.0, w + step)
            if np.linalg.norm(self._X_used @ (several - bottom)) < distance_to_beat:
                return several
        return first

    def _move_to_bottom(self, w: Array) -> tuple[Array, Array | None]:
        """Solve XᵀX w = Xᵀy − λ·sign(w). Gives the move, and the residuals after it.

        With dependent columns the bowl has no bottom. Then it gives only a direction, and None.
        """
        X, pull = self._X_used, self._penalty * np.sign(w)
        solve = safe_solver(self._H)
        if solve:
            move = -solve(X.T @ (X @ w - self._y) + pull)
            e = X @ (w + move) - self._y
            if _reaches_zero(w, move).any():
                return move, e  # it will be cut short, so its last digits do not matter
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
        if tied.sum() == len(self._used) and safe_solver(self._H):
            return True, False  # only the columns in use are tied, and they are far from dependent
        _, unique, shaky = solve_normal_equations(self._X[:, tied], self._y, np.zeros(tied.sum()))
        return unique, shaky


def _reaches_zero(w: Array, move: Array) -> NDArray[np.bool_]:
    return -move / w >= 1


def _stop_at_first_zero(w: Array, move: Array) -> Array:
    """Go in the direction of the move until a weight reaches zero."""
    overshoot = -move / w
    stopped = w + move / overshoot.max()
    stopped[overshoot.argmax()] = 0
    return stopped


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
