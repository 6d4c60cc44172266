"""Split a text file into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from io import BytesIO, StringIO, TextIOWrapper
from itertools import islice
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd

from ...inputs.errors import InputError
from .cells import HEAD_ROWS, Sheet, as_text, check_size, comment_rows, name_rows, quote
from .numbers import marks_that_fit
from .options import Options

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252", "cp950", "cp932"]
# A tie goes to the earlier one, since commas and spaces also occur inside values. "  " is two spaces or more.
SEPARATORS = ["\t", ";", ",", "|", "  ", " "]
HEAD_CHARACTERS = 1_000_000


def text_sheets(data: bytes, name: str, options: Options) -> list[Sheet]:
    csv.field_size_limit(2**31 - 1)  # split at the wrong separator, a whole file can be one field
    sheets = []
    for text, encodings in _readings(data, name, options):
        separators, splits = SEPARATORS, []
        if line := re.match(r'"?sep=(.)"?[,;\t]*(\r\n?|\n)', text, re.IGNORECASE):
            separators, text = [line[1]], text[line.end() :]  # Excel neither shows nor numbers this line
        for separator in separators:
            rows = islice(_rows(StringIO(_tidy(text[:HEAD_CHARACTERS], separator), ""), separator), HEAD_ROWS)
            head = [[cell.strip() for cell in row] for row in rows]
            splits.append(
                Sheet(head, partial(_below, text, separator, head, options), None, separator, encodings)
            )
        sheets += sorted(splits, key=_regularity, reverse=True)
    return sheets


def _readings(data: bytes, name: str, options: Options) -> list[tuple[str, list[str]]]:
    """The text in each encoding that fits. The learner's column names will choose between them."""
    if options.encoding is None:
        # The default threshold is meant for prose, and rejects tables that are mostly punctuation.
        matches = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0)
        ranked = sorted(
            matches, key=lambda m: (m.encoding != "utf_8", round(m.chaos, 2), ENCODINGS.index(m.encoding))
        )
        texts = {
            match.encoding: str(match)
            for match in ranked[: 1 if ranked and "utf" in ranked[0].encoding else None]
        }
    else:
        try:
            texts = {"utf": data.decode(options.encoding)}
        except (LookupError, TypeError):
            raise InputError(
                f'encoding={options.encoding!r} is unknown. Try "utf-8", "cp1252" or "gbk".'
            ) from None
        except UnicodeError:
            texts = {}
    if not (texts := {encoding: text for encoding, text in texts.items() if "\0" not in text}):
        raise InputError(
            f"'{name}' cannot be read as {options.encoding or 'plain'} text: it has invalid or NUL characters. "
            'Save it as "CSV UTF-8" or .xlsx, or name its encoding.'
            + options.answer("For example", encoding="utf-16-le")
        )
    return [
        (text.lstrip("\ufeff"), [] if "utf" in e else list(dict.fromkeys([e, *texts])))
        for e, text in texts.items()
    ]


def _tidy(text: str, separator: str) -> str:
    if separator.startswith(" "):
        # Without the margins, and with a leading "#" joined to the name that it comments out.
        text = re.sub(r"(?m)^[ \t]+|(?<=^#) +|(?<![ \t])[ \t]+(?=\r|$)", "", text)
        text = re.sub(r"[ \t]{2,}|\t", "\t", text) if separator == "  " else text.replace("\t", " ")
    return text


def _rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Rows with just the fields they have. pandas pads short rows, so it cannot count them."""
    return csv.reader(lines, delimiter=separator.replace("  ", "\t"), skipinitialspace=True)


def _regularity(sheet: Sheet) -> int:
    """How many rows split into the same number of fields. Any text has some spaces, so those need most rows."""
    rows = [row for row in sheet.head if row and not row[0].startswith("#")]
    alike = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    return -1 if sheet.separator in ("  ", " ") and 2 * alike <= len(rows) else alike


def _below(
    text: str,
    separator: str,
    head: list[list[str]],
    options: Options,
    header: int,
    width: int,
    kinds: Mapping[int, str],
) -> pd.DataFrame:
    text = _tidy(text, separator)
    list(islice(_rows(top := StringIO(text[:HEAD_CHARACTERS], ""), separator), header))
    body = text[top.tell() :].encode()
    fields = pd.Series(
        np.fromiter(map(len, _rows(TextIOWrapper(BytesIO(body), "utf-8", newline=""), separator)), int)
    )
    fields.index += header + 1
    if not fields.any():
        return pd.DataFrame()
    check_size(len(fields), span := max(fields.max(), width))

    def read(**choices: Any) -> pd.DataFrame:
        # A first line of full width, and blank lines kept, so that rows and columns keep their numbers.
        source, delimiter = BytesIO(f"{first}\n".encode() + body), separator.replace("  ", "\t")
        plain: dict[str, Any] = {
            "skip_blank_lines": False,
            "skipinitialspace": True,
            "keep_default_na": False,
            "low_memory": False,
        }
        try:
            return (
                pd.read_csv(source, sep=delimiter, **plain | choices)
                .rename(columns=int)
                .set_axis(fields.index)
            )
        except ValueError:
            raise InputError(
                f'Row {fields.index[-1]} has a cell that does not end. Look for a quotation mark (") left open.'
            ) from None

    # pandas reads numbers many times faster than text. Where the first rows prove the decimal mark, it may.
    first = separator.replace("  ", "\t").join(map(str, range(span)))
    numbers = [j for j, kind in kinds.items() if kind == "number"]
    marks = {j: marks_that_fit([row[j] for row in head[header:] if j < len(row)], options) for j in numbers}
    mark = "," if [","] in marks.values() and separator != "," else "."
    texts = {str(j): object for j in kinds if j not in numbers}
    cells = read(
        dtype=texts, decimal=mark, na_values={str(j): ["", "NA"][: 1 + (j in marks)] for j in range(span)}
    )
    unproved = [
        j for j in numbers if cells[j].dtype != np.int64 and (cells[j].dtype != float or marks[j] != [mark])
    ]
    if unproved:
        cells[sorted(unproved)] = read(usecols=unproved, dtype=object, na_values=[""])

    for j, column in cells.select_dtypes(exclude=["number", "bool"]).items():
        codes, distinct = pd.factorize(column)
        # Two stray quotation marks turn all the rows between them into one cell.
        for cell in distinct[distinct.astype(str).str.contains("[\r\n]")] if b'"' in body else ():
            if cell.count(separator) >= (cell.count("\n") or cell.count("\r")) * (width - 1):
                row = (column == cell).idxmax()
                print(f'Check row {row}: a stray quotation mark (") may have made one cell of {quote(cell)}.')
                break
        cells[j] = pd.Series(
            np.array([*(str(c).strip() or np.nan for c in distinct), np.nan], object)[codes],
            cells.index,
            object,
        )
    cells = cells[cells.notna().any(axis=1)]
    checked = cells[~cells.index.isin([*options.skip_rows, *comment_rows(cells)])]
    if len(checked):
        _check_fields(checked, fields[checked.index], width, separator, options)
    return cells.iloc[:, :width]


def _check_fields(
    cells: pd.DataFrame, fields: pd.Series, width: int, separator: str, options: Options
) -> None:
    """A separator too many or too few moves every later value into the wrong column."""
    usual = max(width, fields.mode()[0])  # data rows may all end in a separator that the header lacks
    # If the last column has gaps, an empty extra field may be that column, pushed out.
    too_long = cells.iloc[:, width:].notna().any(axis=1) | (fields > usual) & cells[width - 1].hasnans
    too_short = (fields > 1) & (fields < width)
    spaced = separator.startswith(" ")  # a gap leaves no trace between spaces
    if len(wrong := cells.index[too_long | too_short & spaced]):
        values = quote(separator.join(map(as_text, cells.loc[wrong[0]].iloc[: fields[wrong[0]]])))
        raise InputError(
            f"Row {wrong[0]} has {fields[wrong[0]]} fields, but the header has {width}. It reads {values}. Put "
            f"quotation marks around any value that contains {separator!r}, and give every column a name."
            + (
                options.answer(f"To leave out {name_rows(wrong)}", skip_rows=wrong.tolist())
                if len(wrong) < 20
                else ""
            )
        )
    if len(uneven := fields.index[too_short | (fields > usual)]):
        print(f"Check {name_rows(uneven)}: not {width} fields, as in the header, so values may have shifted.")
