"""What every part of the reader shares: a sheet of text cells, and the wording that points at one."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pandas as pd

from ...inputs.errors import InputError

HEAD_ROWS = 100  # the header must be among these
MAX_CELLS = 50_000_000  # short rows are padded, so a small file could otherwise fill the memory
MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "none", "-", "–", "—", "?"}


@dataclass(frozen=True)
class Sheet:
    """One place to look for the table: a worksheet, or a text file split at one separator."""

    head: list[list[str]]  # the first rows, empty ones included
    below: Callable[[int], pd.DataFrame]  # the cells under head[i], indexed by row number
    title: str | None = None  # worksheets only
    separator: str | None = None  # text files only
    guessed_encoding: str | None = None  # set when the guess could be wrong


class StoredNumber(str):
    """The text of a cell that a workbook stores as a number: its point is always a decimal point."""


class UnsavedFormula(str):
    """The text of a formula whose result the workbook does not hold."""


def fold(text: str) -> str:
    """The form in which two spellings are compared: case, spacing and character width do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").casefold().split())


def without_gaps(cells: pd.Series) -> pd.Series:
    """The cells of a number or date column that hold a value."""
    return cells[[cell.lower() not in MISSING for cell in cells.tolist()]]


def quote(text: str) -> str:
    return repr(text if len(text) <= 80 else text[:77] + "...")


def listing(items: Iterable[object], limit: int = 60) -> str:
    words = [quote(item) if isinstance(item, str) else str(item) for item in items]
    return ", ".join(words[:limit]) + (f" and {len(words) - limit:,} more" if len(words) > limit else "")


def name_rows(rows: pd.Index) -> str:
    return f"row{'s' * (len(rows) > 1)} {listing(rows, 8)}"


def bad_cell(cells: pd.Series, problem: str) -> InputError:
    """The error for the first of these cells."""
    value = cells.iloc[0]
    if isinstance(value, UnsavedFormula):
        problem = "is a formula with no saved result. Recalculate and save it in Excel, or save as CSV."
    elif is_spreadsheet_error(value):
        problem = "is a spreadsheet error. Correct the formula, or empty the cell to leave the row out."
    return InputError(f"Row {cells.index[0]}, column {cells.name!r}: {quote(value)} {problem}")


def is_spreadsheet_error(text: str) -> bool:
    return text.startswith("#") and text.endswith(("!", "?", "###")) and text == text.upper()


def check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"The table spans {rows:,} rows and {columns:,} columns; the limit is {MAX_CELLS:,} cells. "
            "Copy the rows and columns you need into a new file."
        )


def as_names(names: Iterable[str], argument: str) -> list[str]:
    given = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not all(isinstance(name, str) and fold(name) for name in given):
        raise InputError(
            f'{argument} must be a list of names in quotes, like ["area", "price"], not {names!r}.'
        )
    return [str(name) for name in given]
