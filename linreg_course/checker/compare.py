"""Results as comparable arrays."""

import math
import reprlib
from fractions import Fraction
from typing import Any

import numpy as np

from linreg_helpers.inputs import Array

Column = list[Array]  # one of a function's results, over all the test inputs
MOST_NUMBERS_SHOWN = 21


def element_count(value: Any, depth: int = 4) -> float:
    """How much memory a value has, or could ask for. NumPy never finishes with a list that holds itself."""
    if isinstance(value, list | tuple):
        if not depth:
            return math.inf
        ends = [
            part for part in (*value[:1], *value[-1:]) if not isinstance(part, int)
        ]  # all would take too long
        return len(value) * max([1, *(element_count(part, depth - 1) for part in ends)])
    if isinstance(value, int):
        return abs(value)
    return math.prod(value.shape) if hasattr(type(value), "shape") else 0


def as_array(value: Any) -> Array | None:
    """None unless the value is made of real numbers."""
    if isinstance(value, list) and element_count(value) == math.inf:
        return None
    try:
        array = np.asarray(value.detach() if hasattr(value, "detach") else value)
        array = np.real_if_close(array)  # newer NumPy's `eig` is always complex
        numeric = array.dtype.kind in "biuf" or all(isinstance(v, Fraction | int | float) for v in array.flat)
        return array.astype(np.float64) if numeric else None
    except OverflowError:  # a whole number such as 10**400
        return np.array(np.inf)
    except (ValueError, TypeError, RuntimeError, MemoryError):
        return None


def as_parts(result: Any, count: int) -> list[Array] | None:
    """One array for each thing that the function should return; None if the result has another form."""
    if count > 1 and not isinstance(result, tuple | list) and getattr(result, "ndim", 0) == 0:
        return None
    parts = [as_array(part) for part in (result if count > 1 else [result])]
    usable = [part for part in parts if part is not None]
    return usable if len(usable) == len(parts) == count else None


def same(actual: Column, expected: Column) -> bool:
    """Equal up to rounding. An array holding one number counts as that number."""
    return all(
        (a.shape == e.shape or a.size == e.size == 1)
        and np.allclose(a, e, rtol=1e-6, atol=1e-6 * min(1, np.abs(e).max(initial=0) or 1), equal_nan=True)
        for a, e in zip(actual, expected, strict=True)
    )


def describe(value: Any) -> str:
    parts = value if isinstance(value, tuple) else (value,)
    return f"{', '.join(map(_describe_one, parts)):.600}"


def _describe_one(value: Any) -> str:
    array = as_array(value)
    if array is None:
        return f"{reprlib.repr(value.tolist() if isinstance(value, np.ndarray) else value):.200}"
    if array.size > MOST_NUMBERS_SHOWN:
        return f"an array of shape {array.shape}"
    return _rounded(array.tolist())


def _rounded(values: Any) -> str:
    return f"[{', '.join(map(_rounded, values))}]" if isinstance(values, list) else f"{values:.7g}"
