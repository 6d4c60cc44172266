"""Turn the sheets of an .xlsx workbook into cells.

This calls openpyxl directly, because pandas.read_excel makes both #DIV/0! and a formula
with no saved result look like an empty cell.
"""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any

import pandas as pd

from ...inputs.errors import InputError
from .cells import HEAD_ROWS, Sheet, StoredNumber, UnsavedFormula, check_size, fold, listing


def unpacked_size(data: bytes, name: str) -> int:
    with _reading(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(part.file_size for part in archive.infolist())


def workbook_sheets(data: bytes, name: str, sheet: str | None) -> list[Sheet]:
    """The sheet with this name, or else every visible one."""
    with _reading(name):
        pages = _open(data, results=True).worksheets
    if sheet is None:
        chosen = [page for page in pages if page.sheet_state == "visible"]
    elif not (chosen := [page for page in pages if fold(page.title) == fold(str(sheet))]):
        titles = listing(page.title for page in pages)
        raise InputError(f"'{name}' has no sheet named {sheet!r}. Its sheets are: {titles}.")
    sheets = []
    with _reading(name):
        for page in chosen:
            head = [[_text(cell.value) for cell in row] for row in islice(_rows(page), HEAD_ROWS)]
            sheets.append(Sheet(head, partial(_below, data, name, page, head), title=page.title))
    return sheets


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, not values
            yield
    except Exception as error:  # openpyxl raises a dozen kinds of error on a damaged file
        raise InputError(
            f"'{name}' is damaged, or is not an .xlsx workbook. Open it and save it as .xlsx or CSV."
        ) from error


def _open(data: bytes, *, results: bool) -> Any:
    import openpyxl  # here, because it is slow to import and only workbooks need it

    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)


def _rows(page: Any) -> Iterator[Any]:
    page.reset_dimensions()  # some programs declare too small a range, and openpyxl would stop there
    yield from page.rows


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return StoredNumber(str(value).removesuffix(".0"))
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()


def _below(data: bytes, name: str, page: Any, head: list[list[str]], header: int) -> pd.DataFrame:
    width = max(i for i, text in enumerate(head[header], 1) if text)
    rows: dict[int, list[str]] = {}
    formulas: dict[tuple[int, int], str] = {}
    with _reading(name):
        # openpyxl gives either formulas or their results, so only a sheet with formulas is read twice.
        for number, row in islice(
            enumerate(_rows(_open(data, results=False)[page.title]), 1), header + 1, None
        ):
            if any(texts := [_text(cell.value) for cell in row[:width]]):
                rows[number] = texts
            for i, cell in enumerate(row[:width]):
                if cell.data_type == "f":
                    formulas[number, i] = getattr(cell.value, "text", texts[i])  # array formulas are objects
        if formulas:
            _fill_in_results(rows, formulas, page)
    check_size(len(rows), width)
    padded = {number: row + [""] * (width - len(row)) for number, row in rows.items() if any(row)}
    return pd.DataFrame(list(padded.values()), list(padded), range(width), dtype=object)


def _fill_in_results(rows: dict[int, list[str]], formulas: dict[tuple[int, int], str], page: Any) -> None:
    results = {
        (number, i): cell
        for number, row in enumerate(_rows(page), 1)
        for i, cell in enumerate(row)
        if (number, i) in formulas
    }
    # Programs that write formulas without calculating them store nothing, or 0 for every one.
    all_zero = all(cell.value == 0 and cell.data_type == "n" for cell in results.values())
    for (number, i), cell in results.items():
        unsaved = all_zero or (cell.value is None and cell.data_type != "str")  # "str": the result is ""
        rows[number][i] = UnsavedFormula(formulas[number, i]) if unsaved else _text(cell.value)
