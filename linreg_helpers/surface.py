"""The cost as a surface over the parameters θ = (w, b): its height, its curvature, and descent's path."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_features, as_samples
from .numerics import compress


class CostSurface:
    """J(θ) for one data set. Once built, nothing here takes longer for more rows."""

    def __init__(self, X: ArrayLike, y: ArrayLike) -> None:
        X, y = as_samples(X, y)
        small = compress(X, np.ones(len(y)), y) / np.sqrt(len(y))
        self._X, self._y = small[:, :-1], small[:, -1]
        _, S, Vt = np.linalg.svd(self._X, full_matrices=False)
        with np.errstate(over="ignore"):
            self.curvatures = S**2  # the eigenvalues of H = X̃ᵀX̃ / n, largest first
        self.directions = Vt  # its eigenvectors, one to a row
        self.stable_limit = float(2 / self.curvatures[0])

    def cost(self, theta: Array) -> Array:
        """J at one θ or at many (θ runs along the last axis). Infinite where θ has overflowed."""
        with np.errstate(over="ignore", invalid="ignore"):
            cost = np.sum((theta @ self._X.T - self._y) ** 2, axis=-1) / 2
        return np.where(np.isnan(cost), np.inf, cost)

    def gradient(self, theta: Array) -> Array:
        return self._X.T @ (self._X @ theta - self._y)

    def path(self, learning_rate: float, steps: ArrayLike, start: ArrayLike = 0) -> Array:
        """θ after each given number of updates from the start, with no loop.

        Along each eigen-direction, k updates multiply the error by (1 − η·curvature)ᵏ (chapter 7).
        """
        k = np.asarray(steps)[..., None]
        theta = np.zeros(self._X.shape[1]) + np.asarray(start)
        pull = -self.directions @ self.gradient(theta)
        shrink = learning_rate * self.curvatures
        with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
            # 1 − shrink would round a tiny shrink away; the logarithm keeps it.
            covered = np.where(shrink < 0.5, -np.expm1(k * np.log1p(-shrink)), 1 - (1 - shrink) ** k)
            travelled = np.where(shrink > 0, covered / self.curvatures, 0) * pull
            return theta + travelled @ self.directions


def max_stable_rate(X: ArrayLike) -> float:
    """2 / λmax. Below this learning rate, gradient descent converges from any start."""
    X = as_features(X)
    return CostSurface(X, np.zeros(len(X))).stable_limit
