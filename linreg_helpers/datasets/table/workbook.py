"""Turn the sheets of an .xlsx, .xls or .ods workbook into cells."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from html import unescape
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pandas as pd
from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

from ...inputs.errors import InputError
from .cells import HEAD_ROWS, Sheet, UnsavedFormula, as_text, check_size, fold, listing

FORMULA = re.compile(
    r'<c\b(?=[^>]* r="([A-Z]+)(\d+)")([^>]*)>\s*<f[^>]*?(?:/>|>([^<]*)</f>)\s*(?:<v>([^<]*))?'
)


@contextmanager
def unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # each library has several kinds of error for a damaged file
        raise InputError(
            f"'{name}' cannot be opened ({error!s:.80}). It may be damaged, have a password, or have a stray cell "
            "far from the table. Copy the table into a new file, and save it as .xlsx or CSV."
        ) from error


def workbook_sheets(data: bytes, name: str, sheet: str | None) -> list[Sheet]:
    """The sheet with this name, or else every visible one, largest first."""
    with unpacking(name):
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        titles = [page.name for page in book.sheets_metadata if page.visible == SheetVisibleEnum.Visible]
        if sheet is not None and not (titles := [t for t in book.sheet_names if fold(t) == fold(str(sheet))]):
            raise InputError(
                f"'{name}' has no sheet named {sheet!r}. Its sheets are: {listing(book.sheet_names)}."
            )
        sheets = []
        for title in titles:
            page = book.get_sheet_by_name(title, load_merged_cells=False)
            check_size(page.total_height + 1, page.total_width + 1)
            head = page.to_python(False, HEAD_ROWS, preserve_errors=True)
            sheets.append(
                Sheet(
                    [[as_text(_cell(v)) for v in row] for row in head],
                    partial(_below, data, name, page),
                    title,
                )
            )
    return sorted(sheets, key=lambda found: -sum(map(bool, sum(found.head, []))))


def _cell(value: Any) -> float | str:
    if type(value) in (float, int):
        return float(value)
    text = value.value if isinstance(value, CellError) else str(value).strip().removesuffix(" 00:00:00")
    return (text.upper() if isinstance(value, bool) else text) or float("nan")


def _below(data: bytes, name: str, page: Any, header: int, width: int, _kinds: object) -> pd.DataFrame:
    with unpacking(name):
        rows = dict(
            enumerate(
                (list(map(_cell, row[:width])) for row in page.to_python(False, preserve_errors=True)), 1
            )
        )
        for number, column, formula in _unsaved_formulas(data, page.name):
            if column < width:
                rows.setdefault(number, [float("nan")] * width)[column] = formula
    cells = pd.DataFrame(list(rows.values()), list(rows), dtype=object).loc[header + 1 :]
    return cells.astype({j: float for j in cells if pd.api.types.infer_dtype(cells[j]) == "floating"})


def _unsaved_formulas(data: bytes, title: str) -> Iterator[tuple[int, int, UnsavedFormula]]:
    """Programs that write formulas without calculating them store nothing, or 0 for all. calamine cannot tell."""
    if not data.startswith(b"PK") or "xl/workbook.xml" not in (archive := ZipFile(BytesIO(data))).namelist():
        return
    entry = next(
        s
        for s in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        if s.get("name") == title
    )
    key = next(value for attribute, value in entry.items() if attribute.endswith("}id"))
    part = next(
        r.attrib["Target"]
        for r in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        if r.get("Id") == key
    )
    xml = archive.read(part[1:] if part.startswith("/") else f"xl/{part}")
    found = FORMULA.findall(xml.decode()) if b"<f" in xml else []
    all_zero = all(result == "0" for *_, result in found)
    for letters, number, attributes, formula, result in found:
        if all_zero or not (result or 't="str"' in attributes):  # "str": the result is an empty text
            column = sum((ord(letter) - 64) * 26**i for i, letter in enumerate(letters[::-1])) - 1
            yield int(number), column, UnsavedFormula(f"={unescape(formula)}")
