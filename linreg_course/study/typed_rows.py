"""New rows that come from Python, and not from a file."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from linreg_course.tables.cells import as_text, spelling_among
from linreg_helpers.errors import InputError
from linreg_helpers.inputs import as_labels

from .study import Study

Row = Mapping[str, Any]
TypedRows = Row | Sequence[Row] | pd.DataFrame


def as_given(rows: TypedRows, example: Row) -> pd.DataFrame:
    """A DataFrame keeps its labels. Dictionaries are numbered from 1."""
    if isinstance(rows, pd.DataFrame) and len(rows):
        return rows.copy()
    if isinstance(rows, Mapping):
        rows = [rows]
    if not isinstance(rows, list | tuple) or not rows or not all(isinstance(row, Mapping) for row in rows):
        raise InputError(f"Give a list with one dictionary per row, such as {[example]}.")
    return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="row"), dtype=object)


def typed_features(given: pd.DataFrame, study: Study) -> pd.DataFrame:
    """As the reader would give them, with a gap wherever a row has no value."""
    features: dict[Any, str] = {key: spelling_among(str(key), study.features) for key in given.columns}
    rows = []
    for label, row in zip(given.index, given.to_dict("records"), strict=True):
        rows.append(
            {
                features[key]: _checked(value, features[key], label, study)
                for key, value in row.items()
                if features[key] in study.features and not _is_gap(value)
            }
        )
    return pd.DataFrame(rows, given.index, study.features)


def _is_gap(value: Any) -> bool:
    return np.ndim(value) == 0 and pd.isna(value)


def _checked(value: Any, name: str, row: object, study: Study) -> Any:
    if np.ndim(value):
        raise InputError(f"{name!r} in row {row} must be one value. Give each row a dictionary of its own.")
    if name in study.categories:
        return as_text(value)
    if name in study.dates:
        moment = pd.to_datetime(str(value), format="ISO8601", errors="coerce")
        if not isinstance(value, str | date) or pd.isna(moment) or moment.tzinfo:
            raise InputError(
                f'Write {name!r} in row {row} as year-month-day in quotes, like "2026-03-31", not {value!r}.'
            )
        return moment
    if isinstance(value, str):
        raise InputError(
            f"{name!r} in row {row} can hold only numbers, with no quotes or unit, not {value!r}."
        )
    try:
        return as_labels(value)[0]
    except InputError:
        raise InputError(f"{name!r} in row {row} must be a finite number, not {value!r:.60}.") from None
