"""The one door for data and settings: numbers come out as float64, and anything else is refused."""

import math
from decimal import Decimal
from numbers import Integral, Real
from types import EllipsisType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Array = NDArray[np.float64]
Names = tuple[str, ...] | None

MEND_THE_ROW = "Correct that row, or drop it."
FIND_ITS_CAUSE = (
    "Find the step that made it: a division by zero, a number too large or too small to store, or a missing "
    "feature. If it comes from descent, the run may have diverged: lower the learning rate, and train again."
)


def as_numbers(values: ArrayLike, name: str, if_not_finite: str = MEND_THE_ROW) -> Array:
    if isinstance(values, EllipsisType):
        raise InputError(f"{name} is still `...`. Replace the three dots with your own code.")
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked (missing) values. Drop those rows or fill them in first.")
    try:
        array = np.atleast_1d(np.asarray(values))
    except ValueError:
        raise InputError(f"The rows of {name} differ in length. Each needs one number per column.") from None
    if array.size == 0:
        raise InputError(f"{name} is empty. It needs at least one number.")
    if array.dtype.kind not in "biuf":
        for value in (array if array.dtype.kind in "mM" else np.asarray(values, dtype=object)).flat:
            if isinstance(value, np.timedelta64) or not isinstance(value, Real | Decimal | np.bool_):
                raise InputError(
                    f"{name} must hold only numbers, but it holds {value!r:.60}. Drop rows with gaps, "
                    "and turn text or dates into numbers first (lh.one_hot does it for categories)."
                )
    array = array.astype(np.float64, copy=False)
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(array))[0]
        row = place[0]
        if np.isnan(array[tuple(place)]):
            raise InputError(
                f"{name} has a missing value (NaN) in row {row}, counting from 0. {if_not_finite}"
            )
        raise InputError(f"{name} has infinity in row {row}, counting from 0. {if_not_finite}")
    return array


def as_features(X: ArrayLike) -> Array:
    """Shape (n, d). A flat list is n samples of one feature."""
    array = as_numbers(X, "X")
    if array.ndim > 2:
        raise InputError(f"X needs one row per sample and one column per feature, not shape {array.shape}.")
    return array.reshape(len(array), -1)


def as_labels(y: ArrayLike, name: str = "y", if_not_finite: str = MEND_THE_ROW) -> Array:
    """Shape (n,). A column of shape (n, 1) is flattened, so that it can never broadcast."""
    array = as_numbers(y, name, if_not_finite)
    if array.size != len(array):
        raise InputError(f"{name} needs one number per sample, shape (n,), but has shape {array.shape}.")
    return array.ravel()


def as_results(values: ArrayLike, name: str) -> Array:
    """Predictions or losses. A NaN here was computed, so dropping its row would only hide the fault."""
    return as_labels(values, name, FIND_ITS_CAUSE)


def require_same_order(first: Any, second: Any) -> None:
    """Rows are paired by position, so pandas objects with the same rows in another order would be mispaired."""
    a: Any = getattr(first, "index", None)
    b: Any = getattr(second, "index", None)
    if not (hasattr(a, "equals") and hasattr(b, "equals")):
        return
    if len(a) == len(b) and not a.equals(b) and a.isin(b).all():
        raise InputError(
            "The two inputs have the same pandas index in different orders. Take both from the same table, "
            "or, if their rows do belong together as they stand, call .to_numpy() on one."
        )


def as_samples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    require_same_order(X, y)
    X, y = as_features(X), as_labels(y)
    if len(X) != len(y):
        raise InputError(f"X has {len(X)} rows but y has {len(y)}. Every sample needs exactly one label.")
    return X, y


def column_names(X: ArrayLike) -> Names:
    columns: Any = getattr(X, "columns", None)
    return tuple(columns) if columns is not None and all(isinstance(c, str) for c in columns) else None


def as_new_features(X: ArrayLike, count: int, names: Names) -> Array:
    """Rows for something fitted earlier: they must have the same columns, in the same order."""
    series_name = getattr(X, "name", None)
    given = column_names(X) or ((series_name,) if isinstance(series_name, str) else None)
    if names and given not in (None, names):
        raise InputError(f"X has the columns {given}, but the fit used {names}, in that order.")
    X = as_features(X)
    if X.shape[1] != count:
        raise InputError(
            f"The fit used {count} feature(s), but X has {X.shape[1]}. "
            "Give one row per sample; a single sample is written with double brackets, [[a, b]]."
        )
    return X


def as_setting(value: float, name: str, zero_allowed: bool = False) -> float:
    is_number = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    if not is_number or value < 0 or (value == 0 and not zero_allowed):
        if zero_allowed:
            raise InputError(f"{name} must be zero or a positive number, such as 0.01, not {value!r}.")
        raise InputError(f"{name} must be a positive number, such as 0.01, not {value!r}.")
    return float(value)


def as_flag(value: bool, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise InputError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def as_count(value: int, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= value <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def seeded(seed: int) -> np.random.RandomState:
    """RandomState's stream is frozen, so a seed gives the same numbers in every version of NumPy."""
    return np.random.RandomState(as_count(seed, "seed", 0, 2**32 - 1))
