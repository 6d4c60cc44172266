"""The linear algebra behind inference.py. Nothing is fitted twice: leaving rows out has a closed form."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array
from .inputs.errors import InputError
from .numerics import column_means
from .scaling import spread
from .splits import group_numbers

NOTHING = 1e-10  # relative to 1, what rounding can leave of a zero


class Columns:
    """The columns and the ones as Q, whose columns are at right angles. The weights are `to_weights @ Q.T @ y`."""

    def __init__(self, X: Array) -> None:
        size = spread(X)
        self._scale = np.where(size > 0, size, np.inf) * np.sqrt(len(X))
        U, S, Vt = np.linalg.svd((X - column_means(X)) / self._scale, full_matrices=False)
        real = S > NOTHING
        self.Q = np.column_stack([U[:, real], np.full(len(X), len(X) ** -0.5)])
        self.rank = self.Q.shape[1]
        self._to_weights = np.column_stack([Vt[real].T / S[real], np.zeros(X.shape[1])])
        self._not_unique = np.sum(Vt[real] ** 2, axis=0) < 1 - NOTHING

    def error_per_unit_noise(self) -> Array:
        return self._errors(self._to_weights.T, np.zeros((0, self.rank)))

    def error_without_each_row(self, e: Array) -> Array:
        kept = 1 - np.sum(self.Q**2, axis=1)  # 1 − leverage
        alone = kept < NOTHING
        changes = self.Q * (e / np.where(alone, np.inf, kept))[:, None]
        return self._errors(changes @ self._to_weights.T, self.Q[alone])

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
        errors = self._errors(np.array(changes) @ self._to_weights.T, np.vstack(lost))
        return errors * np.sqrt((count - 1) / count), count

    def _errors(self, changes: Array, lost: Array) -> Array:
        """`lost` holds the directions that only one row or group measures. Weights along them cannot be checked."""
        unchecked = np.linalg.norm(lost @ self._to_weights.T, axis=0) > 1e-7 * np.linalg.norm(
            self._to_weights, axis=1
        )
        return np.where(unchecked | self._not_unique, np.inf, np.linalg.norm(changes, axis=0) / self._scale)
