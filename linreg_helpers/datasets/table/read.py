"""From a file and a few column names to a table that is ready to fit."""

import os
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ...inputs.errors import InputError
from .categories import read_categories
from .cells import MISSING, as_names, fold, name_rows
from .dates import read_dates
from .files import open_sheets
from .header import find_columns, find_header
from .numbers import read_numbers
from .totals import summary_labels, totals_by_arithmetic, totals_by_label


def read_table(
    path: str | os.PathLike[str],
    columns: Iterable[str],
    *,
    categories: Iterable[str] = (),
    dates: Iterable[str] = (),
    decimal: str | None = None,
    day_first: bool | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read the named columns of a CSV or .xlsx file. The index is the row number in a spreadsheet.

    Columns are floats, unless they are named in `categories` (text) or `dates` (datetime64).
    Totals, and rows with a gap in a chosen column, are left out with a printed notice.
    Whatever cannot be read safely raises a ValueError, which says when one of these is needed:

    decimal    "." or ",": is 1,234 above a thousand, or below two?
    day_first  True or False: is 03/04/2026 in April, or in March?
    encoding   such as "cp1251", when the text comes out garbled
    sheet      the name of a sheet, when several have the columns
    """
    kinds = _kinds(as_names(columns, "columns"), as_names(categories, "categories"), as_names(dates, "dates"))
    if decimal not in (None, ".", ","):
        raise InputError(f'decimal must be "." or ",", not {decimal!r}.')
    if day_first not in (None, True, False):
        raise InputError(f"day_first must be True or False, not {day_first!r}.")

    sheets, file = open_sheets(path, encoding, sheet), os.fspath(path)
    names = [name for name, _ in kinds]
    source, header = find_header(sheets, names, file)
    positions = find_columns(source.head[header], names, file)
    cells = _without_footnotes(source.below(header))
    if cells.empty:
        raise InputError(f"'{file}' has column names in row {header + 1}, but no data below them.")

    labels = summary_labels(cells)
    totals = totals_by_label(cells, labels, [positions[name] for name, kind in kinds if kind != "category"])
    cells = cells.drop(totals)
    chosen = {}
    for name, kind in kinds:
        column = cells[positions[name]].rename(name)
        if kind == "number":
            values = read_numbers(column, decimal, source.separator)
        elif kind == "date":
            values = read_dates(column, day_first)
        else:
            values = read_categories(column)
            if source.guessed_encoding and (odd := [text for text in values.unique() if not text.isascii()]):
                print(
                    f"Read the text as {source.guessed_encoding}. If {odd[0]!r} is garbled, pass encoding=."
                )
        chosen[name] = values.reindex(cells.index)
    table = pd.DataFrame(chosen)

    with np.errstate(all="ignore"):  # a sum may overflow, and then simply matches nothing
        totals = totals.union(totals_by_arithmetic(table, labels))
    if len(totals):
        print(f"Left out {name_rows(totals)}: totals or averages of other rows, not samples.")
    return _complete_rows(table.drop(totals, errors="ignore"), file).rename_axis("row")


def _kinds(columns: list[str], categories: list[str], dates: list[str]) -> list[tuple[str, str]]:
    """Each name with its kind. Names that `columns` lacks come last."""
    names, kinds = list(columns), dict[str, str]()
    for kind, chosen in (("category", categories), ("date", dates)):
        for name in chosen:
            if name not in names:
                name = next((known for known in names if fold(known) == fold(name)), name)
            if name not in names:
                names.append(name)
            if kinds.setdefault(name, kind) != kind:
                raise InputError(f"{name!r} is in both categories and dates. Choose one.")
    if not names:
        raise InputError('Name at least one column, as in columns=["area", "price"].')
    return [(name, kinds.get(name, "number")) for name in names]


def _without_footnotes(cells: pd.DataFrame) -> pd.DataFrame:
    """Drop last rows such as "Source: the land registry", which have words in the first cell alone."""
    values, end = cells.to_numpy(), len(cells)
    while end and cells.shape[1] > 1 and not any(values[end - 1, 1:]) and _is_note(values[end - 1, 0]):
        end -= 1
    if end in (0, len(cells)):
        return cells
    print(f"Left out {name_rows(cells.index[end:])}: text below the table.")
    return cells.iloc[:end]


def _is_note(text: str) -> bool:
    return text.lower() not in MISSING and (text[0].isalpha() or text.startswith(("*", "(", "# ", "`")))


def _complete_rows(table: pd.DataFrame, file: str) -> pd.DataFrame:
    gaps = table.isna()
    incomplete = gaps.any(axis=1)
    counts = ", ".join(f"{count:,} in {name!r}" for name, count in gaps.sum().items() if count)
    if incomplete.all():
        raise InputError(
            f"No row of '{file}' has a value in every chosen column (empty or NA cells: {counts or 0}). "
            "Fill them in, or choose other columns."
        )
    if incomplete.any():
        print(
            f"Left out {incomplete.sum():,} of {len(table):,} rows with empty or NA cells ({counts}): "
            f"{name_rows(table.index[incomplete])}."
        )
    return table[~incomplete]
