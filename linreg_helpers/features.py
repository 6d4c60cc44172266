"""New columns from old: powers of a number, and 0/1 columns for a category."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .inputs import Array, as_count, as_labels


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """The columns x, x², …, up to the given power. There is no column of ones: the bias does that job."""
    with np.errstate(over="ignore"):
        powers = as_labels(x, "x")[:, None] ** np.arange(1, as_count(degree, "degree", 1, 100) + 1)
    if not np.isfinite(powers).all():
        raise InputError(f"x to the power {degree} is too large to store. Standardise x first.")
    return powers


def one_hot(values: ArrayLike, categories: Sequence[Any]) -> Array:
    """One column per category after the first: 1 where the value is that category, otherwise 0.

    The first category is the reference, and is all zeros.
    """
    try:
        values, categories = np.asarray(values, dtype=object), list(categories)
        position = {category: j for j, category in enumerate(categories)}
        positions = np.array([position[value] for value in values])
    except KeyError as unknown:
        raise InputError(f"{unknown} is not one of the categories {categories}.") from None
    except (TypeError, ValueError):
        raise InputError(
            "one_hot needs a single column of values, and then a list of the categories."
        ) from None
    if len(position) != len(categories):
        raise InputError("one_hot needs a list that names each category once.")
    return (positions[:, None] == np.arange(1, len(categories))).astype(np.float64)
