"""Turn the sheets of an .xlsx, .xls or .ods workbook into cells."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from itertools import count, islice
from math import nan
from typing import Any

import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from linreg_helpers.errors import InputError

from .cells import HEAD_ROWS, Body, Sheet, as_text, fold, listing
from .layout import Layout, layouts
from .options import Options

# calamine holds every cell up to the last filled one, empty or not. 100 MB of filled cells are about half as many.
MAX_CELLS = 5_000_000


@contextmanager
def unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # each library has several kinds of error for a damaged file
        raise InputError(
            f"'{name}' cannot be opened ({error!s:.80}). It may be damaged, or have a password. "
            "Copy the table into a new file, and save it as .xlsx or CSV."
        ) from error


def workbook_sheets(data: bytes, name: str, options: Options) -> list[Sheet]:
    """The chosen sheet, or else every visible one, the fullest first."""
    with unpacking(name):
        layout_of = layouts(data)
        for title, layout in layout_of.items():  # before calamine, which loads .xls and .ods whole
            _check_span(layout, title)
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        if options.sheet is None:
            titles = [page.name for page in book.sheets_metadata if page.visible == SheetVisibleEnum.Visible]
        else:
            titles = [title for title in book.sheet_names if fold(title) == fold(str(options.sheet))]
            if not titles:
                raise InputError(
                    f"'{name}' has no sheet named {options.sheet!r}. Its sheets are: {listing(book.sheet_names)}."
                )
        sheets = [
            _sheet(
                book.get_sheet_by_name(title, load_merged_cells=False),
                layout_of.get(title, Layout()),
                options,
            )
            for title in titles
        ]
    return sorted(sheets, key=_filled_cells, reverse=True)


def _check_span(layout: Layout, title: str) -> None:
    if layout.rows * layout.columns > MAX_CELLS:
        raise InputError(
            f"Sheet {title!r} reaches to row {layout.rows:,} and column {layout.columns:,}, and the limit is "
            f"{MAX_CELLS:,} cells. If there is a stray cell far from the table, delete it: Ctrl+End goes "
            "to the sheet's last corner. Or save the table as CSV."
        )


def _filled_cells(sheet: Sheet) -> int:
    return sum(1 for row in sheet.head.values() for cell in row if cell)


def _sheet(page: CalamineSheet, layout: Layout, options: Options) -> Sheet:
    skipped = set(options.skip_rows)
    numbers = list(islice((number for number in count(1) if number not in skipped), HEAD_ROWS))
    rows = _rows(page, layout, numbers[-1])
    head = {number: list(map(as_text, rows.get(number, []))) for number in numbers if number <= layout.rows}
    hidden = [
        number for span in layout.hidden for number in range(span.start, min(span.stop, layout.rows + 1))
    ]
    return Sheet(head, partial(_below, page, layout), page.name, hidden)


def _below(page: CalamineSheet, layout: Layout, header_row: int, width: int, _number_columns: object) -> Body:
    rows = {
        number: row[:width] for number, row in _rows(page, layout, layout.rows).items() if number > header_row
    }
    cells = pd.DataFrame(list(rows.values()), list(rows), range(width), object)
    numeric = [j for j in cells if pd.api.types.infer_dtype(cells[j]) == "floating"]
    return Body(cells.astype(dict.fromkeys(numeric, float)))


def _rows(page: CalamineSheet, layout: Layout, last: int) -> dict[int, list[Any]]:
    """The rows that hold anything, by their numbers."""
    # calamine gives each row from the first filled column to the last.
    left = [nan] * page.start[1] if page.start else []
    right = [nan] * (layout.columns - len(left) - page.width)
    rows = {}
    values: Iterator[list[Any]] = page.iter_rows(preserve_errors=True)
    for number, row in zip(range(1, last + 1), values, strict=False):
        if row.count("") < len(row):
            rows[number] = [*left, *map(_cell, row), *right]

    for (number, column), formula in layout.unsaved.items():
        if number <= last:
            rows.setdefault(number, [nan] * layout.columns)[column] = formula
    for column, (top, *others) in layout.merged:
        if column < len(rows.get(top, [])):
            for number in rows.keys() & others:
                rows[number][column] = rows[top][column]
    return dict(sorted(rows.items()))


def _cell(value: Any) -> float | str:
    if type(value) in (float, int):
        return float(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, CellError):
        return value.value
    return str(value).strip().removesuffix(" 00:00:00") or nan
