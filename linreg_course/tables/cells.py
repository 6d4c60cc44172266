"""What every part of the reader shares: a sheet of cells, and the wording that points at one."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from linreg_helpers.errors import InputError

HEAD_ROWS = 100  # the header must be among these
GAPS = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "none", "-", "–", "—", "?"}
STARTS_WITH_A_NUMBER = re.compile(r"[^\w#]*\d")
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|###+")


@dataclass(frozen=True)
class Body:
    """The rows under a header, by their numbers."""

    cells: pd.DataFrame  # floats, text, and NaN for an empty cell
    field_counts: pd.Series | None = None  # text files only


@dataclass(frozen=True)
class Sheet:
    """One place to look for the table: a worksheet, or a text file split at one separator."""

    head: dict[int, list[str]]  # the first rows by their numbers, with empty ones and without skipped ones
    # Takes the header's row number, its width, and the names of the number columns by their positions.
    below: Callable[[int, int, Mapping[int, str]], Body]
    title: str | None = None  # worksheets only
    hidden_rows: list[int] = field(default_factory=list)
    separator: str | None = None  # text files only
    guessed_encoding: str | None = None  # unless it is Unicode, or the learner named it


class UnsavedFormula(str):
    """The text of a formula whose result the workbook does not hold."""


def fold(text: str) -> str:
    """The form in which two spellings are compared: case, spacing and character width do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").casefold().split())


def name_key(name: str) -> str:
    """For a column's name, which may also be the start of a comment."""
    return fold(name).replace(" ", "").lstrip("#") or name


def label_key(text: str) -> str:
    """For categories, where a final dot does not count either, nor the .0 that programs add to a whole number."""
    return re.sub(r"^(-?\d+)[.,]00?$", r"\1", fold(text)).removesuffix(".")


def spelling_among(text: str, known: Iterable[str]) -> str:
    """The one known spelling that it resembles, or else its own."""
    alike = [other for other in known if label_key(other) == label_key(text)]
    return alike[0] if len(alike) == 1 else text


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    return "" if pd.isna(cell) else str(cell).removesuffix(".0")


def is_words(cell: Any) -> bool:
    return isinstance(cell, str) and cell.lower() not in GAPS and not STARTS_WITH_A_NUMBER.match(cell)


def is_text(column: pd.Series) -> bool:
    """Whether any of its cells may be text."""
    return column.dtype.kind == "O"


def cells_where(column: pd.Series, test: Callable[[Any], object]) -> pd.Series:
    """True for each cell that passes the test, which is run once for each different value."""
    values = (
        column.cat.categories if isinstance(column.dtype, pd.CategoricalDtype) else column.dropna().unique()
    )
    return column.isin([cell for cell in values.tolist() if test(cell)])


def for_each_cell(column: pd.Series, values: Iterable[Any], results: pd.Series) -> pd.Series:
    """Each cell's result, given one for each of some different values. Other cells become gaps."""
    positions = pd.Index(list(values), dtype=object).get_indexer(pd.Index(column))
    return pd.Series(results.array.take(positions, allow_fill=True), column.index)


def quote(text: str) -> str:
    return repr(text if len(text) <= 80 else text[:77] + "...")


def listing(items: Iterable[object], limit: int = 60) -> str:
    words = [quote(item) if isinstance(item, str) else str(item) for item in items]
    if len(words) > limit:
        return f"{', '.join(words[:limit])} and {len(words) - limit:,} more"
    return ", ".join(words)


def about_rows(rows: Any, one: str, several: str, **blanks: object) -> str:
    """The sentence that suits this many rows. Their numbers go in the blank {rows}."""
    sentence = one if len(rows) == 1 else several
    return sentence.format(rows=listing(rows, 8), **blanks)


def bad_cell(cells: pd.Series, problem: str, answers: str = "", **blanks: object) -> InputError:
    """The error for the first of these cells. What it holds goes in the problem's blank {cell}."""
    value = as_text(cells.iloc[0])
    if isinstance(value, UnsavedFormula):
        problem = "{cell} is a formula with no saved result. Recalculate and save it, or save as CSV."
        answers = ""
    elif SPREADSHEET_ERROR.fullmatch(value):
        problem = (
            "{cell} is a spreadsheet error. Correct the formula, or empty the cell to leave the row out."
        )
    heading = f"Row {cells.index[0]}, column {cells.name!r}:"
    return InputError(f"{heading} {problem.format(cell=quote(value), **blanks)}{answers}")


def as_names(names: Iterable[str], argument: str) -> list[str]:
    given = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not all(isinstance(name, str) and fold(name) for name in given):
        raise InputError(
            f'{argument} must be a list of names in quotes, like ["area", "price"], not {names!r}.'
        )
    return [str(name) for name in given]
