"""What every part of the reader shares: a sheet of cells, and the wording that points at one."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ...inputs.errors import InputError

HEAD_ROWS = 100  # the header must be among these
MAX_CELLS = 50_000_000  # short rows are padded, so a small file could otherwise fill the memory
GAPS = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "none", "-", "–", "—", "?"}
STARTS_WITH_A_NUMBER = re.compile(r"[^\w#]*\d")
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|###+")


@dataclass(frozen=True)
class Sheet:
    """One place to look for the table: a worksheet, or a text file in one encoding, split at one separator.

    `below(row, width, kinds)` gives the cells under that row, by row number: floats, text, and NaN for empty ones.
    """

    head: list[list[str]]  # the first rows, empty ones included
    below: Callable[[int, int, Mapping[int, str]], pd.DataFrame]
    title: str | None = None  # worksheets only
    separator: str | None = None  # text files only
    encodings: list[str] = field(default_factory=list)  # where it is a guess: this one, and then its rivals


class UnsavedFormula(str):
    """The text of a formula whose result the workbook does not hold."""


def fold(text: str) -> str:
    """The form in which two spellings are compared: case, spacing and character width do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").casefold().split())


def label_key(text: str) -> str:
    """For categories, where a final dot does not count either, nor the .0 that programs add to a whole number."""
    return re.sub(r"^(-?\d+)[.,]00?$", r"\1", fold(text)).removesuffix(".")


def spelling_among(text: str, known: Iterable[str]) -> str:
    """Its own spelling if that is known, else the one known spelling that it resembles, else its own."""
    alike = [other for other in known if label_key(other) == label_key(text)]
    return alike[0] if len(alike) == 1 else text


def as_text(cell: Any) -> str:
    return cell if isinstance(cell, str) else "" if pd.isna(cell) else str(cell).removesuffix(".0")


def is_words(cell: Any) -> bool:
    return as_text(cell).lower() not in GAPS and not STARTS_WITH_A_NUMBER.match(as_text(cell))


def comment_rows(cells: pd.DataFrame) -> pd.Index:
    """Those that start with #, unless that is how most rows start. #1 is a rank, and #N/A a gap."""
    first = cells[0].dropna().unique().tolist() if cells[0].dtype == object else []
    marked = [
        c for c in first if isinstance(c, str) and c[0] == "#" and re.match(r"#+(\s|$)|#[A-Za-z]?[a-z]", c)
    ]
    rows = cells.index[cells[0].isin(marked)] if marked else cells.index[:0]
    full = cells.loc[rows].notna().all(axis=1)
    return rows[~full] if 2 * full.sum() > len(cells) else rows


def quote(text: str) -> str:
    return repr(text if len(text) <= 80 else text[:77] + "...")


def listing(items: Iterable[object], limit: int = 60) -> str:
    words = [quote(item) if isinstance(item, str) else str(item) for item in items]
    return ", ".join(words[:limit]) + (f" and {len(words) - limit:,} more" if len(words) > limit else "")


def name_rows(rows: Any) -> str:
    return f"row{'s' * (len(rows) > 1)} {listing(rows, 8)}"


def bad_cell(cells: pd.Series, problem: str, answers: str = "") -> InputError:
    """The error for the first of these cells."""
    value = as_text(cells.iloc[0])
    if isinstance(value, UnsavedFormula):
        problem, answers = "is a formula with no saved result. Recalculate and save it, or save as CSV.", ""
    elif SPREADSHEET_ERROR.fullmatch(value):
        problem = "is a spreadsheet error. Correct the formula, or empty the cell to leave the row out."
    return InputError(f"Row {cells.index[0]}, column {cells.name!r}: {quote(value)} {problem}{answers}")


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
