"""Which rows under the header belong to the table: not notes, not a second table, and with every field in place."""

import pandas as pd

from linreg_helpers.errors import InputError

from .cells import (
    STARTS_WITH_A_NUMBER,
    Body,
    about_rows,
    as_text,
    cells_where,
    is_text,
    is_words,
    listing,
    name_key,
    quote,
)
from .header import Header
from .options import Options

MOST_ROWS_IN_AN_ANSWER = 20


def table_rows(body: Body, header: Header, kinds: dict[int, str], options: Options) -> pd.DataFrame:
    """`kinds` says of each chosen column, by its position, whether it holds numbers, categories or dates."""
    cells = body.cells.loc[: options.last_row]
    numberless = _numberless(cells)
    empty = numberless.index[numberless.count(axis=1) == 0]
    if len(empty):
        cells = cells.drop(empty)
    cells = leave_out(
        cells,
        cells.index.intersection(options.skip_rows),
        "Left out row {rows}: named in skip_rows.",
        "Left out rows {rows}: named in skip_rows.",
    )

    has_words = numberless.loc[numberless.index.intersection(cells.index)].map(is_words).astype(bool)
    has_words = has_words.drop(options.keep_rows, errors="ignore")
    need_numbers = [j for j, kind in kinds.items() if kind != "category"]
    in_place_of_numbers = has_words.index[has_words[need_numbers].any(axis=1)]
    notes = cells.index[:0]
    if len(header.names) > 1 and len(cells) > 1:
        notes = in_place_of_numbers.intersection(cells.index[:1])  # units, right under the names
    if len(kinds) > 1:  # then a row of one cell has a gap, and could not be used in any case
        one_cell = numberless.index[numberless.count(axis=1) == 1]
        notes = notes.union(has_words.index[has_words.any(axis=1)].intersection(one_cell))
    cells = leave_out(
        cells,
        notes,
        "Left out row {rows}: units or notes, with no number.",
        "Left out rows {rows}: units or notes, with no number.",
    )

    _check_one_table(cells, numberless, in_place_of_numbers, header, list(kinds), options)
    if body.field_counts is not None and len(cells):
        _check_fields(cells, body.field_counts.reindex(cells.index), header, options)
    return cells.iloc[:, : len(header.names)]


def leave_out(cells: pd.DataFrame, rows: pd.Index, one: str, several: str) -> pd.DataFrame:
    """`one` and `several` are the notice to print, for one row and for more."""
    if rows.empty:
        return cells
    print(about_rows(rows, one, several))
    return cells.drop(rows)


def _numberless(cells: pd.DataFrame) -> pd.DataFrame:
    """The rows in which no cell starts with a number."""
    # A column of numbers rules out most rows at once, so those come first.
    for j, _ in sorted(cells.items(), key=lambda item: is_text(item[1])):
        if is_text(cells[j]):
            column = cells[j].astype(object)  # with only the values of the rows that are left
            cells = cells[~cells_where(column, lambda cell: STARTS_WITH_A_NUMBER.match(as_text(cell)))]
        else:
            cells = cells[cells[j].isna()]
    return cells.astype(object)


def _check_one_table(
    cells: pd.DataFrame,
    numberless: pd.DataFrame,
    worded: pd.Index,
    header: Header,
    chosen: list[int],
    options: Options,
) -> None:
    """A second table starts with the same names again or, after a break, with words where numbers belong."""
    rows = numberless.loc[numberless.index[numberless.count(axis=1) > 1].intersection(cells.index[1:-1])]
    names = [name_key(header.names[j]) for j in chosen]
    named_again = rows
    for j, name in zip(chosen, names, strict=True):
        spellings = [cell for cell in named_again[j].dropna().unique() if name_key(cell) == name]
        named_again = named_again[named_again[j].isin(spellings)]
    worded = worded.intersection(rows.index)
    after_a_break = [row for row in worded if row - 1 not in cells.index and row - 1 not in options.skip_rows]

    starts = named_again.index.union(pd.Index(after_a_break, int))
    if len(starts):
        last_row = int(cells.index[cells.index < starts[0]][-1])
        raise InputError(
            f"A second table starts at row {starts[0]}, which reads {_as_written(cells.loc[starts[0]], header)}."
            + options.answer("For the first table alone, pass {code}", {"last_row": last_row})
            + options.answer("If all are parts of one table, pass {code}", {"skip_rows": starts.tolist()})
        )


def _as_written(row: pd.Series, header: Header) -> str:
    separator = header.sheet.separator or ", "
    return quote(separator.join(map(as_text, row.loc[: row.last_valid_index()])))


def _check_fields(cells: pd.DataFrame, counts: pd.Series, header: Header, options: Options) -> None:
    """A separator too many or too few moves every later value into the wrong column."""
    width, separator = len(header.names), str(header.sheet.separator)
    usual = max(width, counts.mode()[0])  # data rows may all end in a separator that the header lacks
    too_short = (counts > 1) & (counts < width)
    too_long = cells.iloc[:, width:].notna().any(axis=1)
    if cells[width - 1].hasnans:  # then an empty extra field may be the last column, pushed out
        too_long |= counts > usual
    # Between spaces, a gap leaves no trace of which column it is in.
    wrong = cells.index[too_long | too_short] if separator.startswith(" ") else cells.index[too_long]

    if len(wrong):
        row = wrong[0]
        message = f"Row {row} has {counts[row]} fields, but the header has {width}. "
        message += f"It reads {_as_written(cells.loc[row], header)}. "
        if too_long[row]:
            message += (
                f"Put quotation marks around any value that contains {separator!r}, and name every column."
            )
        else:
            message += "Write NA in each gap, and give each column a name of one word."
        if len(wrong) == len(cells):
            advice = (
                "To do without the header, and call the columns 'column 1', 'column 2' and so on, pass {code}"
            )
            above = [
                number for number, cells in header.sheet.head.items() if number <= header.row and any(cells)
            ]
            message += options.answer(advice, {"skip_rows": above})
        elif len(wrong) == 1:
            message += options.answer(
                "To leave out row {row}, pass {code}", {"skip_rows": wrong.tolist()}, row=row
            )
        elif len(wrong) <= MOST_ROWS_IN_AN_ANSWER:
            message += options.answer(
                "To leave out rows {rows}, pass {code}", {"skip_rows": wrong.tolist()}, rows=listing(wrong, 8)
            )
        raise InputError(message)
    uneven = cells.index[too_short | (counts > usual)]
    if len(uneven):
        notice = about_rows(
            uneven,
            "Check row {rows}: not {width} fields, as in the header, so values may have shifted.",
            "Check rows {rows}: not {width} fields, as in the header, so values may have shifted.",
            width=width,
        )
        print(notice)
