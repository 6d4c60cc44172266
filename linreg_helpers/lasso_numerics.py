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
        self._working_set = np.zeros(0, np.intp)
        self._independent = np.zeros(0, np.intp)  # the last columns that were found to be far from dependent

    def _slopes(self, e: Array) -> Array:
        """∂J/∂w at these residuals. It also notes how far rounding may have moved each slope."""
        self._rounding = 1e-9 * self._penalty + 8 * EPSILON * self._spreads * np.linalg.norm(e)
        return e @ self._X

    def can_fall(self, w: Array, slopes: Array) -> bool:
        """Whether J pulls some zero weight harder than the penalty holds it."""
        pulled = np.abs(slopes) - self._penalty > self._rounding
        return bool(np.any(pulled & (w == 0) & self._varies))

    def working_set(self, w: Array, slopes: Array) -> tuple[NDArray[np.intp], Array]:
        """The weights in use and the zero weights that J pulls hardest, with their part of H = XᵀX / n.

        It is small at first, as most columns may never be needed.
        """
        in_use, zero = np.flatnonzero(w), np.flatnonzero((w == 0) & self._varies)
        excess = np.abs(slopes[zero]) - self._penalty - self._rounding[zero]
        steepest_first = zero[np.argsort(-excess / self._spreads[zero], kind="stable")]
        pulled = np.count_nonzero(excess > 0)
        rows_left = max(len(self._y) - len(in_use) - 1, 1)  # the rows cannot fix more weights than this
        # As the pulled weights move, those next in line may be pulled too.
        wanted = min(2 * pulled, max(6 * len(in_use), 10), rows_left)
        chosen = np.union1d(in_use, steepest_first[:wanted])
        if len(chosen) > 0.9 * len(w):  # leaving a few columns out would cost a copy of the rest
            chosen = np.flatnonzero(self._varies)
        if not np.array_equal(chosen, self._working_set):
            self._working_set = chosen
            self._X_working = self._X if len(chosen) == len(w) else self._X.take(chosen, axis=1)
            self._H = self._X_working.T @ self._X_working
        return chosen, self._H

    def best_with_same_signs(self, w: Array) -> tuple[Array, Array]:
        """The weights at the bottom of the bowl, and J's slopes there. Zero weights stay zero.

        A weight that would change its sign on the way stops at zero, and the others go on without it.
        """
        w = w.copy()
        while w.any():
            start = w[self._working_set]
            move, e = self._move_to_bottom(start)
            if e is None:
                w[self._working_set] = _stop_at_first_zero(start, move)
            elif _reaches_zero(start, move).any():
                w[self._working_set] = self._stop_at_zeros(start, move)
            else:
                w[self._working_set] = start + move
                return w, self._slopes(e)
        return w, self._slopes(-self._y)

    def _stop_at_zeros(self, w: Array, move: Array) -> Array:
        """Stop several weights at zero in one step, if that beats stopping at the first (a projected search)."""
        bottom, first = w + move, _stop_at_first_zero(w, move)
        # The further the predictions are from those at the bottom, the higher the cost.
        distance_to_beat = np.linalg.norm(self._X_working @ (first - bottom))
        for halvings in range(10):
            step = move / 2**halvings
            stopped = _reaches_zero(w, step)
            if stopped.sum() < 2:
                break
            several = np.where(stopped, 0.0, w + step)
            if np.linalg.norm(self._X_working @ (several - bottom)) < distance_to_beat:
                return several
        return first

    def _move_to_bottom(self, w: Array) -> tuple[Array, Array | None]:
        """Solve XᵀX w = Xᵀy − λ·sign(w). Gives the move, and the residuals after it.

        With dependent columns the bowl has no bottom. Then it gives only a direction, and None.
        """
        X, in_use, pull = self._X_working, w != 0, self._penalty * np.sign(w)
        move, correction = np.zeros(len(w)), np.zeros(len(w))
        solve = safe_solver(self._H[in_use][:, in_use])
        if not solve:
            move[in_use], e = self._move_by_qr(X[:, in_use], w[in_use])
            return move, e
        self._independent = self._working_set[in_use]
        move[in_use] = -solve((X.T @ (X @ w - self._y) + pull)[in_use])
        e = X @ (w + move) - self._y
        if _reaches_zero(w, move).any():
            return move, e  # it will be cut short, so its last digits do not matter
        # A huge row leaves rounding in e, which its columns would magnify into false slopes.
        left_over = (X.T @ e + pull)[in_use]
        if np.abs(left_over).max() < 1e-12 * self._penalty:
            return move, e
        correction[in_use] = -solve(left_over)
        return move + correction, e + X @ correction

    def _move_by_qr(self, X: Array, w: Array) -> tuple[Array, Array | None]:
        """The same move, for columns that are too much alike for XᵀX."""
        pull = self._penalty * np.sign(w)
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
        if np.array_equal(np.flatnonzero(tied), self._independent):
            return True, False
        _, unique, shaky = solve_normal_equations(self._X[:, tied], self._y, np.zeros(tied.sum()))
        return unique, shaky


def _overshoot(w: Array, move: Array) -> Array:
    """How many times over the move covers each weight's way to zero."""
    return np.divide(-move, w, out=np.zeros(len(w)), where=w != 0)


def _reaches_zero(w: Array, move: Array) -> NDArray[np.bool_]:
    return _overshoot(w, move) >= 1


def _stop_at_first_zero(w: Array, move: Array) -> Array:
    """Go in the direction of the move until a weight reaches zero."""
    overshoot = _overshoot(w, move)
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
