"""Columns of the real data sets as arrays, with NumPy alone."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from linreg_helpers.errors import InputError

DATA = Path(__file__).parent / "data"
SETS = [
    "ames",
    "anscombe",
    "cars",
    "co2",
    "concrete",
    "countries",
    "galton",
    "job_training",
    "meats",
    "penguins",
]


def arrays(name: str, *columns: str) -> tuple[Any, ...]:
    """One array for each column: x, y = arrays("cars", "weight_lb", "mpg")."""
    if not isinstance(name, str) or name not in SETS:
        raise InputError(f"First name a data set, in quotes: {', '.join(SETS)}.")
    table = _table(name)
    if not columns or not all(isinstance(column, str) and column in table.dtype.names for column in columns):
        raise InputError(
            f"After {name!r}, name each column in quotes. It has: {', '.join(table.dtype.names)}."
        )
    return tuple(table[column].copy() for column in columns)


@cache
def _table(name: str) -> Any:
    # Whole numbers become floats too: in a browser NumPy's integers have 32 bits, and a price squared overflows.
    table: Any = np.genfromtxt(DATA / f"{name}.csv", delimiter=",", names=True, dtype=None, encoding="utf-8")
    return table.astype([(column, kind if "U" in kind else float) for column, kind in table.dtype.descr])
