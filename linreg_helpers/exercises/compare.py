"""Results as comparable arrays, and what can be said for certain about how two of them differ."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ..inputs import Array

Column = list[Array]  # one of a function's results, over all the test inputs


def as_array(value: Any) -> Array | None:
    """None unless the value is made of real numbers."""
    try:
        array = np.asarray(value.detach() if hasattr(value, "detach") else value)
        numeric = array.dtype.kind in "biuf" or all(isinstance(v, Fraction | int | float) for v in array.flat)
        return array.astype(np.float64) if numeric else None
    except (ValueError, TypeError, RuntimeError):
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


def shape_clue(what: str, actual: Column, expected: Column) -> str | None:
    for a, e in zip(actual, expected, strict=True):
        if a.shape == e.shape or a.size == e.size == 1:
            continue
        if e.ndim == 0:
            return f"{what} should be a single number, but it is an array of shape {a.shape}."
        found = "is a single number" if a.ndim == 0 else f"has shape {a.shape}"
        advice = ""
        if e.ndim == 1 and a.shape == (e.size, 1):
            advice = " A column, (n, 1), broadcasts against flat arrays: flatten it with `.ravel()`."
        elif e.ndim == 1 and a.shape == (e.size, e.size):
            advice = " An n × n table is what NumPy makes when a column, (n, 1), meets a flat array, (n,)."
        return f"{what} {found}, where shape {e.shape} is expected.{advice}"
    return None


def factor_clue(what: str, actual: Column, expected: Column, sizes: Sequence[int]) -> str | None:
    """A factor that holds on every input: a constant, or a constant times or over n."""
    scale = float(np.sum(actual[-1] * expected[-1]) / (np.sum(expected[-1] ** 2) or np.nan))
    for power in (0, 1, -1):
        factor = scale / sizes[-1] ** power
        scaled = [factor * n**power * e for n, e in zip(sizes, expected, strict=True)]
        if not (np.isfinite(factor) and factor and same(actual, scaled)):
            continue
        if power == 0 and np.isclose(factor, -1):
            return f"{what} has the right size but the opposite sign."
        times = f"{factor:.4g}" + {0: "", 1: " × n", -1: " / n"}[power]
        about_n = " (n is the number of samples)" if power else ""
        return f"{what} is always {times.removeprefix('1 × ')} times the right value{about_n}."
    return None


def describe(value: Any) -> str:
    parts = value if isinstance(value, tuple) else (value,)
    arrays = [as_array(part) for part in parts]
    texts = [f"{p!r:.200}" if a is None else _rounded(a.tolist()) for p, a in zip(parts, arrays, strict=True)]
    return f"{', '.join(texts):.600}"


def _rounded(values: Any) -> str:
    return f"[{', '.join(map(_rounded, values))}]" if isinstance(values, list) else f"{values:.7g}"
