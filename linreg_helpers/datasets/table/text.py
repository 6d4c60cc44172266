"""Split a CSV, TSV or TXT file into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

import charset_normalizer
import numpy as np
import pandas as pd

from ...inputs.errors import InputError
from .cells import HEAD_ROWS, Sheet, check_size, name_rows, quote

ENCODINGS = ["utf_8", "gb18030", "utf_16", "cp1252"]
SEPARATORS = "\t;,|"  # a tie goes to the earlier one, since commas also occur inside numbers


def text_sheets(data: bytes, name: str, encoding: str | None) -> list[Sheet]:
    """The file split at each possible separator, likeliest first."""
    text, guess = _decode(data, name, encoding)
    separators = SEPARATORS
    if line := re.match(r'"?sep=(.)"?[,;\t]*(\r\n?|\n)', text, re.IGNORECASE):
        separators, text = line[1], text[line.end() :]  # Excel neither shows nor numbers this line
    utf8 = text.encode()
    sheets = []
    for separator in separators:
        head = [[cell.strip() for cell in row] for row in islice(_rows(utf8, separator), HEAD_ROWS)]
        below = partial(_below, utf8, separator)
        sheets.append(Sheet(head, below, separator=separator, guessed_encoding=guess))
    return sorted(sheets, key=_regularity, reverse=True)


def _decode(data: bytes, name: str, encoding: str | None) -> tuple[str, str | None]:
    guess = None
    if encoding is None:
        # The default threshold is meant for prose, and rejects tables that are mostly punctuation.
        match = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
        text = None if match is None else str(match)
        if match is not None and not match.encoding.startswith("utf"):
            guess = match.encoding
    else:
        try:
            text = data.decode(encoding)
        except (LookupError, TypeError):
            raise InputError(f'encoding={encoding!r} is unknown. Try "utf-8", "cp1252" or "gbk".') from None
        except UnicodeError:
            text = None
    if text is None or "\0" in text:
        raise InputError(
            f"'{name}' cannot be read as {encoding or 'plain'} text: it has invalid or NUL characters. "
            'Save it as "CSV UTF-8" or .xlsx, or name its encoding, as in encoding="utf-16-le".'
        )
    return text.lstrip("\ufeff"), guess


def _rows(utf8: bytes, separator: str) -> Iterator[list[str]]:
    """Rows with just the fields they have. pandas pads short rows, so it cannot count them."""
    lines = io.TextIOWrapper(io.BytesIO(utf8), encoding="utf-8", newline="")
    done = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            yield row
            done += 1
    except csv.Error:  # a field over csv's size limit
        raise _open_quote(done + 1) from None


def _open_quote(row: int) -> InputError:
    return InputError(f'Row {row} has a cell that does not end. Look for a quotation mark (") left open.')


def _regularity(sheet: Sheet) -> int:
    """How many rows split into the same number of fields."""
    return max(Counter(len(row) for row in sheet.head if len(row) > 1).values(), default=0)


def _below(utf8: bytes, separator: str, header: int) -> pd.DataFrame:
    counts = np.fromiter(map(len, _rows(utf8, separator)), int)
    check_size(len(counts), counts.max())
    try:
        cells = pd.read_csv(
            io.BytesIO(utf8),
            sep=separator,
            header=None,
            names=range(counts.max()),
            index_col=False,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,  # keeps the row numbers true
            skipinitialspace=True,
        )
    except pd.errors.ParserError:
        raise _open_quote(len(counts)) from None
    cells.index += 1
    fields = pd.Series(counts, cells.index)
    names = cells.iloc[header, : counts[header]].str.strip().tolist()
    cells = cells.iloc[header + 1 :]
    if b'"' in utf8:
        _check_quotes(cells, len(names), separator)
    cells = pd.DataFrame(
        {i: list(map(str.strip, cells[i].tolist())) for i in cells}, cells.index, dtype=object
    )
    cells = cells[_has_text(cells)]
    if len(cells):
        _check_fields(cells, fields[cells.index], names, separator)
    return cells.iloc[:, : len(names)]


def _has_text(cells: pd.DataFrame) -> "pd.Series[bool]":
    return cells.astype(bool).any(axis=1)


def _check_fields(cells: pd.DataFrame, fields: pd.Series, names: list[str], separator: str) -> None:
    """A separator too many or too few moves every later value into the wrong column."""
    width = len(names)
    usual = max(width, fields.mode()[0])  # data rows may all end in a separator that the header lacks
    too_long = _has_text(cells.iloc[:, width:])
    if (cells[width - 1] == "").any():  # then an empty extra field may be this column, pushed out
        too_long |= fields > usual
    if too_long.any():
        row = cells.index[too_long][0]
        values = cells.loc[row].tolist()[: fields[row]]
        column = next((i for i in range(width, len(values)) if values[i]), width)
        raise InputError(
            f"Row {row} has {len(values)} fields, but the header has {width}: column {column + 1} holds "
            f"{quote(values[column])} and has no name. The row reads {quote(separator.join(values))}. "
            f"Put quotation marks around any value that contains {separator!r}, or name the extra column."
        )
    named = max(i for i, name in enumerate(names, 1) if name)
    uneven = fields.index[(fields > 1) & (fields < named) | (fields > usual)]
    if len(uneven):
        print(f"Check {name_rows(uneven)}: not {named} fields, as in the header, so values may have shifted.")


def _check_quotes(cells: pd.DataFrame, width: int, separator: str) -> None:
    """Two stray quotation marks turn all the rows between them into one cell."""
    for _, column in cells.items():
        for row, cell in column[["\n" in cell or "\r" in cell for cell in column.tolist()]].items():
            if cell.count(separator) >= (cell.count("\n") or cell.count("\r")) * (width - 1):
                print(f'Check row {row}: a stray quotation mark (") may have made one cell of {quote(cell)}.')
                return
