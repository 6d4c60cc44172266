"""Standardising, z = (x − mean) / spread, and the way back to raw units."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .inputs import Array, Names, as_features, as_new_features, column_names
from .model import Model
from .numerics import EPSILON, column_means, magnitude, root_mean_square


def spread(values: Array) -> Array:
    """Each column's standard deviation, dividing by n. Zero if it varies by rounding alone."""
    deviation = root_mean_square(values - column_means(values))
    return np.where(deviation > 2 * EPSILON * magnitude(values), deviation, 0.0)


@dataclass(frozen=True, eq=False, repr=False)
class Standardizer:
    """The mean and spread of each training column, kept so that any later rows are scaled the same way."""

    mean: Array
    scale: Array
    names: Names = None

    @classmethod
    def fit(cls, X_train: ArrayLike) -> "Standardizer":  # not words
        """Learn each column's mean and spread. A constant column gets scale 1."""
        X = as_features(X_train)
        spreads = spread(X)
        return cls(column_means(X), np.where(spreads > 0, spreads, 1.0), column_names(X_train))

    def transform(self, X: ArrayLike) -> Array:
        """z = (x − mean) / scale, with shape (n, d)."""
        return (as_new_features(X, len(self.mean), self.names) - self.mean) / self.scale

    def to_raw_units(self, model: Model) -> Model:
        """Rewrite a model fitted on standardised features as the same model on the raw ones."""
        if not isinstance(model, Model) or len(model.w) != len(self.mean):
            raise InputError(f"Give a model with {len(self.mean)} weight(s). From a run, take run.model.")
        w = model.w / self.scale
        return replace(model, w=w, b=float(model.b - w @ self.mean), names=self.names)

    def __repr__(self) -> str:
        mean, scale = (", ".join(f"{value:.4g}" for value in values) for values in (self.mean, self.scale))
        return f"Standardizer: subtracts ({mean}), then divides by ({scale})"
