"""From a file and a few column names to a table that is ready to fit.

A row is left out, or a value changed, only on proof or on the learner's word. In doubt, the reader stops and asks.
"""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import pandas as pd

from ...inputs.errors import InputError
from .categories import check_encoding, read_categories
from .cells import STARTS_WITH_A_NUMBER, as_names, as_text, comment_rows, is_words, listing, name_rows
from .dates import read_dates
from .files import open_sheets
from .header import find_column, find_header
from .numbers import not_numbers, point_out_stand_ins, read_numbers
from .options import Options
from .summaries import summary_rows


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
    encoding, sheet       such as "cp1251", or the name of a sheet
    missing               what marks a gap, such as [-200, "NR"]
    skip_rows, keep_rows  the numbers of rows that are no samples, or that are
    """
    known = list(vars(Options()))
    for unknown in answers.keys() - known:
        guess = "".join(f" Did you mean {name!r}?" for name in get_close_matches(unknown, known, n=1))
        raise InputError(f"There is no reading option {unknown!r}.{guess} The options are: {listing(known)}.")
    options = Options(**answers)
    lists = {
        "number": as_names(columns, "columns"),
        "category": as_names(categories, "categories"),
        "date": as_names(dates, "dates"),
    }
    if not (wanted := [name for names in lists.values() for name in names]):
        raise InputError('Name at least one column, as in columns=["area", "price"].')
    sheets, file = open_sheets(path, options), os.fspath(path)
    source, top, header = find_header(sheets, wanted, file, options)
    names, kinds = _choose(header, lists, file)

    cells = source.below(top, len(header), kinds).dropna(how="all")
    if cells.empty:
        raise InputError(f"'{file}' has column names in row {top}, but no data below them.")
    cells = _leave_out(cells, cells.index.intersection(options.skip_rows), "named in skip_rows")
    cells = _leave_out(cells, _notes(cells, kinds, options), "units, comments or other text, with no number")

    numbers, unread = pd.DataFrame(index=cells.index), {}
    for j in (j for j, kind in kinds.items() if kind == "number"):
        numbers[j], unread[j] = read_numbers(cells[j].rename(names[j]), source.separator, options)
    cells = _leave_out(
        cells, summary_rows(cells, numbers, options), "totals or statistics of other rows, not samples"
    )

    table = pd.DataFrame(index=cells.index.rename("row"))
    for j, name in names.items():
        if kinds[j] == "number":
            if len(words := unread[j][unread[j].index.isin(cells.index)]):
                raise not_numbers(words, cells[j].count(), options)
            table[name] = numbers[j]
            point_out_stand_ins(table[name].dropna(), options)
        elif kinds[j] == "date":
            table[name] = read_dates(cells[j].rename(name), options)
        else:
            table[name] = read_categories(cells[j].rename(name), options)
            if all(map(str.isascii, wanted)):  # otherwise the names have proved the encoding
                check_encoding(
                    table[name].dropna().unique().tolist(), source.encodings, options, may_stop=True
                )
    return _complete_rows(table, file).astype({names[j]: str for j in names if kinds[j] == "category"})


def read_as_text(path: str | os.PathLike[str], wanted: list[str], **answers: Any) -> pd.DataFrame:
    """Every column and row of the table that has the wanted columns, as it is written. Numbered like `read_table`'s."""
    options = Options(**answers)
    source, top, header = find_header(open_sheets(path, options), wanted, os.fspath(path), options)
    cells = source.below(top, len(header), dict.fromkeys(range(len(header)), "category")).dropna(how="all")
    return cells.reindex(columns=range(len(header))).map(as_text).set_axis(header, axis=1).rename_axis("row")


def _choose(
    header: list[str], lists: dict[str, list[str]], file: str
) -> tuple[dict[int, str], dict[int, str]]:
    """The name and the kind of each chosen column, by its position."""
    names, kinds = dict[int, str](), dict[int, str]()
    for kind, chosen in lists.items():
        for name in chosen:
            j = find_column(header, name, file)
            if kind == "number" and j in names:
                raise InputError(
                    f"The column {name!r} is chosen twice. The columns of '{file}' are: {listing(header)}."
                )
            if kinds.get(j, kind) not in (kind, "number"):
                raise InputError(f"{name!r} is in both categories and dates. Choose one.")
            names[j], kinds[j] = names.get(j, name), kind
    return names, kinds


def _leave_out(cells: pd.DataFrame, rows: pd.Index, why: str) -> pd.DataFrame:
    if len(rows):
        print(f"Left out {name_rows(rows)}: {why}.")
    return cells.drop(rows) if len(rows) else cells


def _notes(cells: pd.DataFrame, kinds: dict[int, str], options: Options) -> pd.Index:
    """Comments, a first row of units, and rows with words in their first cell alone. None can be a sample."""
    rows, numeric = list(comment_rows(cells)), [j for j, kind in kinds.items() if kind == "number"]
    if cells.shape[1] > 1 and len(cells) > len(rows) + 1:
        (number, first), (_, second) = cells.drop(rows).head(2).iterrows()
        if any(is_words(first[j]) and not is_words(second[j]) for j in numeric) and not any(
            STARTS_WITH_A_NUMBER.match(as_text(cell)) for cell in first
        ):
            rows.append(number)
        if cells[0].dtype == object and (numeric or len(kinds) > 1):
            lone = cells[0][cells.iloc[:, 1:].isna().all(axis=1)]
            rows += (
                list(lone.index[[is_words(cell) for cell in lone]]) if 2 * len(lone) < len(cells) + 2 else []
            )
    return cells.index.intersection(rows).difference(options.keep_rows)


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
