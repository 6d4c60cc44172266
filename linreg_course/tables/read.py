"""From a file and a few column names to a table that is ready to fit.

A row is left out, or a value changed, only on proof or on the learner's word. In doubt, the reader stops and asks.
"""

import os
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import pandas as pd

from linreg_helpers.errors import InputError

from .categories import read_categories
from .cells import HEAD_ROWS, about_rows, as_names, as_text, is_text, is_words, listing
from .dates import read_dates
from .files import open_sheets
from .header import Header, find_header
from .numbers import marks_that_fit, not_numbers, point_out_stand_ins, read_numbers
from .options import Options
from .rows import leave_out, table_rows
from .text import point_out_encoding
from .totals import total_rows


def read_table(
    path: str | os.PathLike[str],
    columns: Iterable[str],
    *,
    categories: Iterable[str] = (),
    dates: Iterable[str] = (),
    **answers: Any,
) -> pd.DataFrame:
    """Read the named columns of a text file or a workbook. The index is the row number in a spreadsheet.

    Columns are floats, unless they are named in `categories` (text) or `dates` (datetime64).
    Totals, and rows with a gap in a chosen column, are left out with a printed notice.
    Whatever cannot be read safely raises a ValueError, which gives the answer to add:

    decimal               "." or ",": is 1,234 above a thousand, or below two?
    day_first             True or False: is 03/04/2026 in April, or in March?
    year_first            True, if 24/01/15 is in 2024
    last_year             the latest year that two digits may stand for
    percent_as_fraction   False, to read 5% as 5 and not as 0.05
    encoding, sheet       such as "cp1251", or the name of a sheet
    missing               what marks a gap, such as ["NR"], or {"ozone": [-200]} for one column
    skip_rows, keep_rows  the numbers of rows that are no samples, or that are
    last_row              the number of the table's last row
    totals                False, if no row is a total
    """
    options = Options.from_answers(answers)
    lists = {
        "number": as_names(columns, "columns"),
        "category": as_names(categories, "categories"),
        "date": as_names(dates, "dates"),
    }
    wanted = [name for names in lists.values() for name in names]
    if not wanted:
        raise InputError('Name at least one column, as in columns=["area", "price"].')
    sheets, file = open_sheets(path, options), os.fspath(path)
    header = find_header(sheets, wanted, file, options)
    options.check_columns(header.names)
    names, kinds = _choose(header, lists, file)
    number_columns = {j: names[j] for j in names if kinds[j] == "number"}

    _point_out_samples_above(header, list(number_columns))
    body = header.sheet.below(header.row, len(header.names), number_columns)
    cells = table_rows(body, header, kinds, options)
    if cells.empty:
        raise InputError(f"'{file}' has column names in row {header.row}, but no data below them.")
    labels = (label for j in names if kinds[j] == "category" for label in cells[j].dropna().unique())
    point_out_encoding(header.sheet, labels, options)

    numbers, unread, marks = {}, {}, _marks_in_file(header, cells)
    for j, name in number_columns.items():
        numbers[j], unread[j] = read_numbers(cells[j].rename(name), header.sheet.separator, marks, options)
    totals = total_rows(cells, pd.DataFrame(numbers, cells.index, copy=False), options)
    cells = leave_out(
        cells,
        totals,
        "Left out row {rows}: totals or means of other rows.",
        "Left out rows {rows}: totals or means of other rows.",
    )

    table = {}
    for j, name in names.items():
        if kinds[j] == "number":
            words = unread[j].drop(totals, errors="ignore")
            if len(words):
                raise not_numbers(words, cells[j].count(), options)
            table[name] = numbers[j].reindex(cells.index).rename(name)
            point_out_stand_ins(table[name], options)
        elif kinds[j] == "date":
            table[name] = read_dates(cells[j].rename(name), options)
        else:
            table[name] = read_categories(cells[j].rename(name), options)

    complete = _complete_rows(pd.DataFrame(table, copy=False).rename_axis("row"), file)
    hidden = complete.index.intersection(header.sheet.hidden_rows)
    if len(hidden):
        notice = about_rows(
            hidden,
            "Used {count:,} of the sheet's hidden or filtered rows: row {rows}.",
            "Used {count:,} of the sheet's hidden or filtered rows: rows {rows}.",
            count=len(hidden),
        )
        print(f"{notice} To do without them, copy the rows that you see into a new file.")
    return complete


def read_as_text(path: str | os.PathLike[str], wanted: list[str], **answers: Any) -> pd.DataFrame:
    """Every column and row of the table that has the wanted columns, as it is written. Numbered like `read_table`'s."""
    options = Options.from_answers(answers)
    header = find_header(open_sheets(path, options), wanted, os.fspath(path), options)
    width = len(header.names)
    cells = header.sheet.below(header.row, width, {}).cells.loc[: options.last_row].dropna(how="all")
    return cells.iloc[:, :width].astype(object).map(as_text).set_axis(header.names, axis=1).rename_axis("row")


def first_rows(path: str | os.PathLike[str], wanted: list[str], options: Options) -> pd.DataFrame:
    """Every column of the table that has the wanted ones, as text, down to the sheet's hundredth row."""
    header = find_header(open_sheets(path, options), wanted, os.fspath(path), options)
    rows = {number: row for number, row in header.sheet.head.items() if number > header.row}
    cells = pd.DataFrame(rows.values(), list(rows), dtype=object)
    return cells.reindex(columns=range(len(header.names))).set_axis(header.names, axis=1)


def _choose(header: Header, lists: dict[str, list[str]], file: str) -> tuple[dict[int, str], dict[int, str]]:
    """The name and the kind of each chosen column, by its position."""
    names, kinds = dict[int, str](), dict[int, str]()
    for kind, chosen in lists.items():
        for name in chosen:
            j = header.position(name, file)
            if kind == "number" and j in names:
                raise InputError(
                    f"The column {name!r} is chosen twice. The columns of '{file}' are: {listing(header.names)}."
                )
            if kinds.get(j, kind) not in (kind, "number"):
                raise InputError(f"{name!r} is in both categories and dates. Choose one.")
            names[j], kinds[j] = names.get(j, name), kind
    return names, kinds


def _point_out_samples_above(header: Header, number_columns: list[int]) -> None:
    """Titles above the header are left out without a word, but rows that look like the table's are not."""
    rows = [
        number
        for number, row in header.sheet.head.items()
        if number < header.row
        and len(row) == len(header.names)
        and all(row[j] and not is_words(row[j]) for j in number_columns)
        and not row[0].startswith("#")
    ]
    if rows and number_columns:
        notice = about_rows(
            rows,
            "Left out row {rows}, above the column names in row {header}.",
            "Left out rows {rows}, above the column names in row {header}.",
            header=header.row,
        )
        print(f"{notice} If those are samples, move the names to the top in a copy of the file.")


def _marks_in_file(header: Header, cells: pd.DataFrame) -> set[str]:
    """The decimal marks that the first rows of any column prove, chosen or not."""
    rows = [row for number, row in header.sheet.head.items() if number in cells.index]
    columns: list[Any] = list(zip_longest(*rows, fillvalue="")) if header.sheet.separator else []
    columns += [column.dropna().head(HEAD_ROWS).tolist() for _, column in cells.items() if is_text(column)]
    return {marks[0] for marks in map(marks_that_fit, columns) if len(marks) == 1}


def _complete_rows(table: pd.DataFrame, file: str) -> pd.DataFrame:
    if not any(column.hasnans for _, column in table.items()):
        return table
    gaps = table.isna()
    incomplete = gaps.any(axis=1)
    counts = ", ".join(f"{name!r}: {count:,}" for name, count in gaps.sum().items() if count)
    if incomplete.all():
        raise InputError(
            f"No row of '{file}' has a value in every chosen column: there are empty or NA cells ({counts}). "
            "Fill them in, or choose other columns."
        )
    notice = about_rows(
        table.index[incomplete],
        "Left out {count:,} of {total:,} rows with empty or NA cells ({by_column}): row {rows}.",
        "Left out {count:,} of {total:,} rows with empty or NA cells ({by_column}): rows {rows}.",
        count=incomplete.sum(),
        total=len(table),
        by_column=counts,
    )
    print(notice)
    return table[~incomplete]
