"""New rows that come from Python, and not from a file."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from ...inputs import as_labels
from ...inputs.errors import InputError
from ..table.cells import as_text, spelling_among
from .study import Study

Row = Mapping[str, Any]
Rows = Row | Sequence[Row] | pd.DataFrame


def as_table(rows: Rows, study: Study, example: object) -> pd.DataFrame:
    """The features as the reader would give them, with the rows numbered from 1."""
    given: Any = rows.to_dict("records") if isinstance(rows, pd.DataFrame) else rows
    given = [given] if isinstance(given, Mapping) else given
    if not isinstance(given, list | tuple) or not given or not all(isinstance(row, Mapping) for row in given):
        raise InputError(f"Give a list with one dictionary per row, such as {example}.")
    numbers = pd.RangeIndex(1, len(given) + 1, name="row")
    return pd.DataFrame([_checked(row, n, study) for n, row in zip(numbers, given, strict=True)], numbers)


def _checked(row: Row, number: int, study: Study) -> dict[str, Any]:
    given = {spelling_among(str(name), study.features): value for name, value in row.items()}
    checked: dict[str, Any] = {}
    for name in study.features:
        value, place = given.get(name), f"{name!r} in row {number}"
        if value is not None and np.ndim(value):
            raise InputError(f"{place} must be one value. Give each row a dictionary of its own.")
        if value is None or pd.isna(value):
            raise InputError(f"There is no {place}. Every row needs: {', '.join(study.features)}.")
        if name in study.categories:
            checked[name] = as_text(value)
        elif name in study.dates:
            moment = pd.to_datetime(str(value), format="ISO8601", errors="coerce")
            if not isinstance(value, str | date) or pd.isna(moment) or moment.tzinfo:
                raise InputError(
                    f'Write {place} as year-month-day in quotes, like "2026-03-31", not {value!r}.'
                )
            checked[name] = moment
        else:
            if isinstance(value, str):
                raise InputError(f"{place} can hold only numbers, with no quotes or unit, not {value!r}.")
            checked[name] = as_labels(value, place)[0]
    return checked
