"""The linear algebra behind inference.py. Nothing is fitted twice: leaving rows out has a closed form."""

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .inputs import Array
from .numerics import column_means
from .scaling import spread
from .splits import group_numbers

NOTHING = 1e-10  # relative to 1, what rounding can leave of a zero


class Columns:
    """The columns and the ones as Q, whose columns are at right angles.

    Each method gives a standard error for every weight, and last for the bias.
    """

    def __init__(self, X: Array) -> None:
        size, means = spread(X), column_means(X)
        scale = np.where(size > 0, size, np.inf) * np.sqrt(len(X))
        U, S, Vt = np.linalg.svd((X - means) / scale, full_matrices=False)
        real = S > NOTHING
        self.Q = np.column_stack([U[:, real], np.full(len(X), len(X) ** -0.5)])
        self.rank = self.Q.shape[1]

        # The scaled weights and the bias are `_to_parameters @ Q.T @ y`, since b = mean(y) − means @ w.
        to_weights = np.column_stack([Vt[real].T / S[real], np.zeros(X.shape[1])])
        to_bias = -(means / scale) @ to_weights
        to_bias[-1] = len(X) ** -0.5
        self._to_parameters = np.vstack([to_weights, to_bias])
        self._scale = np.append(scale, 1)

        # A parameter is unique if it lies among the directions in which the rows vary.
        directions = np.vstack([np.eye(X.shape[1]), means / scale])
        seen = np.sum((directions @ Vt[real].T) ** 2, axis=1)
        self._not_unique = seen < (1 - NOTHING) * np.sum(directions**2, axis=1)

    def error_per_unit_noise(self) -> Array:
        return self.errors(np.eye(self.rank), lost=np.zeros((0, self.rank)))

    def changes_without_each_row(self, e: Array) -> tuple[Array, Array]:
        """The arguments of `errors`, when each row is left out in turn."""
        leverage = np.sum(self.Q**2, axis=1)
        alone = 1 - leverage < NOTHING
        return self.Q * (e / np.where(alone, np.inf, 1 - leverage))[:, None], self.Q[alone]

    def error_without_each_row(self, e: Array) -> Array:
        return self.errors(*self.changes_without_each_row(e))

    def error_without_each_group(self, e: Array, groups: ArrayLike) -> tuple[Array, int]:
        numbers = group_numbers(groups)
        if len(numbers) != len(e) or numbers.max() < 1:
            raise InputError(
                f"groups needs one value for each of the {len(e):,} rows, and two different ones or more."
            )
        changes, lost = [], []
        for rows in np.split(np.argsort(numbers), np.cumsum(np.bincount(numbers))[:-1]):
            U, S, Vt = np.linalg.svd(self.Q[rows], full_matrices=False)
            alone = 1 - S**2 < NOTHING
            changes.append(Vt.T @ (S * (U.T @ e[rows]) / np.where(alone, np.inf, 1 - S**2)))
            lost.append(Vt[alone])
        count = len(changes)
        return self.errors(np.array(changes), np.vstack(lost)) * np.sqrt((count - 1) / count), count

    def errors(self, changes: Array, lost: Array) -> Array:
        """The root of each parameter's squared changes, given as rows in Q's coordinates.

        `lost` holds the directions that only one row or group measures. Parameters along them cannot be checked.
        """
        along_lost = np.linalg.norm(lost @ self._to_parameters.T, axis=0)
        unchecked = along_lost > 1e-7 * np.linalg.norm(self._to_parameters, axis=1)
        errors = np.linalg.norm(changes @ self._to_parameters.T, axis=0) / self._scale
        return np.where(unchecked | self._not_unique, np.inf, errors)
