"""Split a text file into cells."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import chardet
import numpy as np
import pandas as pd
from packaging.version import Version

from linreg_helpers.errors import InputError

from .cells import GAPS, HEAD_ROWS, Body, Sheet, cells_where, is_text, quote
from .numbers import marks_that_fit
from .options import Options

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
# A tie goes to the earlier one, since commas and spaces also occur inside values. "  " is two spaces or more.
SEPARATORS = ["\t", ";", ",", "|", "  ", " "]
HEAD_CHARACTERS = 1_000_000
MAX_CELLS = 50_000_000  # short rows are padded, so a small file could otherwise fill the memory
# Before 3.1, pandas reads a long number exactly only if it is asked to.
EXACT: dict[str, Any] = {"float_precision": "round_trip"} if Version(pd.__version__) < Version("3.1") else {}


def text_sheets(data: bytes, name: str, options: Options) -> list[Sheet]:
    """The text split at each separator, the most regular split first."""
    text, guessed_encoding = _decode(data, name, options)
    separators = SEPARATORS
    declared = re.match(r'"?sep=([\t -~])"?[,;\t]*(\r\n?|\n)', text, re.IGNORECASE)
    if declared:  # Excel neither shows nor numbers this line
        separators, text = [declared[1]], text[declared.end() :]

    sheets, skipped = [], set(options.skip_rows)
    top = StringIO(text[:HEAD_CHARACTERS], "").readlines()
    for separator in separators:
        lines = (_tidy(line, separator) for line in top)
        with _rows(lines, separator) as rows:
            kept = ((number, row) for number, row in enumerate(rows, 1) if number not in skipped)
            head = {number: [cell.strip() for cell in row] for number, row in islice(kept, HEAD_ROWS)}
        below = partial(_below, text, separator, head, options)
        sheets.append(Sheet(head, below, separator=separator, guessed_encoding=guessed_encoding))
    return sorted(sheets, key=_regularity, reverse=True)


def point_out_encoding(sheet: Sheet, labels: Iterable[str], options: Options) -> None:
    """For a file that is not Unicode, show how it was read: by a label, or else by a cell near the top."""
    if sheet.guessed_encoding:
        samples = [text for text in chain(labels, *sheet.head.values()) if not text.isascii()]
        shown = f" A sample of its text: {quote(samples[0])}." if samples else ""
        print(
            f"The file is not Unicode, and was read as {sheet.guessed_encoding}.{shown}\n{encoding_advice(options)}"
        )


def encoding_advice(options: Options) -> str:
    return (
        'If its text is garbled or unreadable, name its encoding: "cp1250" (Central European), "cp1251" (Cyrillic), '
        '"cp1252" (Western European), "gbk" or "big5" (Chinese), or "cp932" (Japanese).'
        + options.answer("For example, pass {code}", {"encoding": "cp1250"})
    )


def _decode(data: bytes, name: str, options: Options) -> tuple[str, str | None]:
    """The text, and its encoding if that is a guess."""
    encoding = options.encoding
    if encoding is None:
        found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
        encoding = found["encoding"]
    if options.encoding:
        problem = f"'{name}' cannot be read as {options.encoding} text: it has invalid or NUL characters."
    else:
        problem = f"'{name}' cannot be read as plain text: it has invalid or NUL characters."
    unreadable = InputError(f'{problem} Save it as "CSV UTF-8" or .xlsx.\n{encoding_advice(options)}')
    if encoding is None:
        raise unreadable
    try:
        text = data.decode(encoding).lstrip("\ufeff")
    except (LookupError, TypeError):
        raise InputError(f'encoding={encoding!r} is unknown. Try "utf-8", "cp1252" or "gbk".') from None
    except UnicodeError:
        raise unreadable from None
    if "\0" in text:  # pandas would cut a cell short there
        raise unreadable
    is_guess = options.encoding is None and not encoding.startswith(("ascii", "utf"))
    return text, encoding if is_guess else None


def _tidy(text: str, separator: str) -> str:
    """Columns that are lined up with spaces lose their margins, and get one character between them."""
    if not separator.startswith(" "):
        return text
    text = re.sub(r"(?<![^\r\n])[ \t]+|(?<![ \t])[ \t]+(?![^\r\n])", "", text)
    text = re.sub(r"(?<![^\r\n])# +", "#", text)  # names in a comment must not gain a column
    return re.sub(r"[ \t]{2,}|\t", "\t", text) if separator == "  " else text.replace("\t", " ")


def _delimiter(separator: str) -> str:
    return "\t" if separator == "  " else separator


@contextmanager
def _rows(lines: Iterable[str], separator: str) -> Iterator[Iterator[list[str]]]:
    # Split at the wrong separator, a whole file can be one field. The limit belongs to the process.
    limit = csv.field_size_limit(2**31 - 1)
    try:
        yield csv.reader(lines, delimiter=_delimiter(separator), skipinitialspace=True)
    finally:
        csv.field_size_limit(limit)


def _regularity(sheet: Sheet) -> int:
    """How many rows split into the same number of fields. Any text has some spaces, so those need most rows."""
    rows = [row for row in sheet.head.values() if row and not row[0].startswith("#")]
    alike = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    if sheet.separator in ("  ", " ") and 2 * alike <= len(rows):
        return -1
    return alike


def _count_fields(lines: bytes, separator: str) -> np.ndarray:
    """For each row. pandas pads short rows, so it cannot count them."""
    others = bytes(set(range(256)) - set(f'{_delimiter(separator)}"\r\n'.encode()))
    # Many times quicker than a parser: keep only the punctuation, and drop the quotes that enclose none.
    punctuation = lines.translate(None, others).replace(b'""', b"")
    has_lone_returns = b"\r" in punctuation and lines.count(b"\r") != lines.count(b"\r\n")
    if b'"' in punctuation or has_lone_returns or separator == " ":
        with _rows(StringIO(lines.decode(), ""), separator) as rows:
            return np.fromiter(map(len, rows), int)
    line_ends = np.flatnonzero(np.frombuffer(punctuation.replace(b"\r", b""), np.uint8) == ord("\n"))
    return np.diff(line_ends, prepend=-1)


def _below(
    text: str,
    separator: str,
    head: dict[int, list[str]],
    options: Options,
    header_row: int,
    header_width: int,
    number_columns: Mapping[int, str],
) -> Body:
    text = _tidy(text, separator)
    top = StringIO(text[:HEAD_CHARACTERS], "")
    with _rows(top, separator) as rows:
        list(islice(rows, header_row))
    start = len(text[: top.tell()].encode())
    lines = text.encode() if text.endswith(("\n", "\r")) else f"{text}\n".encode()

    counts = _count_fields(lines, separator)[header_row:]
    if not len(counts):
        return Body(pd.DataFrame(columns=range(header_width)))
    numbers = pd.RangeIndex(header_row + 1, header_row + 1 + len(counts))
    width = max(header_width, counts.max())
    if len(counts) * width > MAX_CELLS:
        raise InputError(
            f"The table spans {len(counts):,} rows and {width:,} columns; the limit is {MAX_CELLS:,} cells. "
            "Copy the rows and columns you need into a new file."
        )

    # pandas reads numbers many times faster than we read text. We keep them if the first rows prove its decimal mark.
    first_rows = [row for number, row in head.items() if number > header_row]
    marks = {
        j: marks_that_fit([row[j] for row in first_rows if j < len(row)], options.decimal_for(name))
        for j, name in number_columns.items()
    }
    mark = "," if [","] in marks.values() and separator != "," else "."
    with TemporaryDirectory() as folder:  # pandas reads a file on several cores, but not bytes in memory
        file = Path(folder, "rows.csv")
        file.write_bytes(memoryview(lines)[start:])
        read = partial(_read_csv, file, separator, numbers, width, mark)
        cells = read(number_columns)
        proved = [j for j in number_columns if _is_proved(cells[j], marks[j] == [mark])]
        if len(proved) < len(number_columns):
            cells = read(proved)
    if b'"' in lines:
        _point_out_swallowed_rows(cells, separator, header_width)
    tidy = {j: _stripped(column) if is_text(column) else column for j, column in cells.items()}
    return Body(pd.DataFrame(tidy, copy=False), pd.Series(counts, numbers))


def _read_csv(
    file: Path, separator: str, numbers: pd.Index, width: int, mark: str, numeric: Container[int]
) -> pd.DataFrame:
    gaps = [spelling for gap in GAPS for spelling in (gap, gap.upper(), gap.title())] + ["NaN"]
    empty: dict[Any, list[str]] = {j: gaps if j in numeric else [""] for j in range(width)}
    try:
        # A column that turns out to hold both numbers and text is read again, as text.
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            cells = pd.read_csv(
                file,
                sep=_delimiter(separator),
                header=None,
                names=range(width),
                dtype={j: object for j in range(width) if j not in numeric},
                na_values=empty,
                keep_default_na=False,
                decimal=mark,
                skip_blank_lines=False,
                skipinitialspace=True,
                **EXACT,
            )
        return cells.set_axis(numbers)
    except ValueError:
        raise InputError(
            f'Row {numbers[-1]} has a cell that does not end. Look for a quotation mark (") left open.'
        ) from None


def _is_proved(column: pd.Series, mark_is_proved: bool) -> bool:
    return column.dtype == np.int64 or (column.dtype == float and mark_is_proved)


def _point_out_swallowed_rows(cells: pd.DataFrame, separator: str, width: int) -> None:
    """Two stray quotation marks turn all the rows between them into one cell."""

    def holds_rows(cell: str) -> bool:
        breaks = cell.count("\n") or cell.count("\r")
        return breaks > 0 and cell.count(separator) >= breaks * (width - 1)

    for _, column in cells.items():
        if is_text(column):
            for row, cell in column[cells_where(column, holds_rows)].head(1).items():
                print(f'Check row {row}: a stray quotation mark (") may have made one cell of {quote(cell)}.')


def _stripped(column: pd.Series) -> pd.Series:
    """As a categorical, so that later steps look at each different value once."""
    codes, values = pd.factorize(column.to_numpy())
    new_codes, stripped = pd.factorize(np.array([value.strip() or None for value in values.tolist()], object))
    different = pd.Categorical.from_codes(new_codes, pd.Index(stripped, dtype=object))
    return pd.Series(different.take(codes, allow_fill=True), column.index)
