"""What the lasso's loop needs in order to finish, and to know that it has."""

from typing import Any

import numpy as np

from .errors import InputError
from .exact import least_squares
from .inputs import Array
from .numerics import EPSILON, compress

MOST_SWEEPS = 1000


class LassoCost:
    """J + λ‖w‖₁ on centred data. Once built, nothing here takes longer for more rows."""

    def __init__(self, X: Array, y: Array, penalty: float) -> None:
        small = compress(X, y) / np.sqrt(len(y))
        self._X, self._y, self._penalty, self._sweeps = small[:, :-1], small[:, -1], penalty, 0
        self._H, self._Xy = self._X.T @ self._X, self._X.T @ self._y
        self.curvature = self._H.diagonal()

    def slope(self, w: Array, j: Any = slice(None)) -> Any:
        """∂J/∂wⱼ."""
        return self._H[j] @ w - self._Xy[j]

    def settle(self, w: Array) -> bool:
        """Slide w along the valley, in place, and say whether it is then at the minimum."""
        if np.isfinite(self._H).all() and np.isfinite(w).all():
            self._slide_along_valley(w)
            # At the minimum, ∂J/∂wⱼ = −λ·sign(wⱼ) for each non-zero weight, and |∂J/∂wⱼ| ≤ λ for each zero.
            slope = self.slope(w)
            miss = np.where(w == 0, np.abs(slope) - self._penalty, np.abs(slope + self._penalty * np.sign(w)))
            if np.all(miss <= self._allowance(w)):
                return True
            self._sweeps += 1
            if self._sweeps <= MOST_SWEEPS:
                return False
        raise InputError(
            f"The lasso could not reach its minimum at penalty {self._penalty:g}. "
            "Standardise the features, raise the penalty, or drop columns that nearly copy others."
        )

    def is_unique(self, w: Array) -> bool:
        """Weight can be traded between dependent columns, if the penalty pulls equally on them all."""
        tied = np.abs(self.slope(w)) >= self._penalty - self._allowance(w)
        return not w.any() or least_squares(self._X[:, tied], self._y, intercept=False).unique

    def _allowance(self, w: Array) -> Array:
        """For rounding in each slope. It is capped, in that slope's own units, so that wild weights cannot pass."""
        steepest = np.sqrt(self.curvature) * np.linalg.norm(self._y)
        rounding = 8 * EPSILON * (np.abs(self._H) @ np.abs(w) + np.abs(self._Xy))
        return 1e-9 * np.minimum(self._penalty, steepest) + np.minimum(rounding, 1e-6 * steepest)

    def _slide_along_valley(self, w: Array) -> None:
        """Move all non-zero weights together, since one at a time they crawl when columns are alike.

        While no weight changes sign the cost is a plain bowl. Head for its bottom, and when a weight
        reaches zero on the way, leave it there and go on with the others.
        """
        while (free := np.flatnonzero(w)).size:
            bowl = self._H[np.ix_(free, free)]
            slope = self.slope(w, free) + self._penalty * np.sign(w[free])
            move = -np.linalg.solve(bowl + 1e-14 * np.diag(bowl.diagonal()), slope)
            overshoot = -move / w[free]
            if not overshoot.max() > 1:
                w[free] += move
                return
            w[free] += move / overshoot.max()
            w[free[overshoot.argmax()]] = 0
