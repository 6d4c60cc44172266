"""What a worksheet holds besides its values. calamine reads the values, and tells none of this."""

import re
from dataclasses import dataclass, field
from html import unescape
from io import BytesIO, StringIO
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

import xlrd

from .cells import UnsavedFormula

FORMULA = re.compile(
    r'<c\b(?=[^>]* r="([A-Z]+)(\d+)")([^>]*)>\s*<f[^>]*?(?:/>|>([^<]*)</f>)\s*(?:<v>([^<]*))?'
)
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class Layout:
    """Rows are numbered from 1, as in a spreadsheet. Columns are positions, from 0."""

    rows: int = 0  # up to the last filled cell
    columns: int = 0
    hidden: list[range] = field(default_factory=list)
    merged: list[tuple[int, range]] = field(
        default_factory=list
    )  # a column, and rows that are one cell in it
    unsaved: dict[tuple[int, int], UnsavedFormula] = field(default_factory=dict)


def layouts(data: bytes) -> dict[str, Layout]:
    """By the title of the sheet."""
    if not data.startswith(b"PK"):
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO()
        )
        return {sheet.name: _xls_layout(sheet) for sheet in book.sheets()}
    archive = ZipFile(BytesIO(data))
    if "content.xml" in archive.namelist():
        tables = fromstring(archive.read("content.xml")).iter(f"{TABLE}table")
        return {table.get(f"{TABLE}name", ""): _ods_layout(table) for table in tables}

    parts = {
        part.get("Id"): part.attrib["Target"]  # not words
        for part in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    found = {}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        part = next(parts[value] for name, value in sheet.items() if name.endswith("}id"))
        xml = archive.read(part[1:] if part.startswith("/") else f"xl/{part}")
        found[sheet.attrib["name"]] = _xlsx_layout(xml.decode())
    return found


def _xls_layout(sheet: xlrd.sheet.Sheet) -> Layout:
    filled = [i for i in range(sheet.nrows) if any(sheet.row_values(i))]
    return Layout(
        rows=max(filled, default=-1) + 1,
        columns=max(map(sheet.row_len, filled), default=0),
        hidden=[range(i + 1, i + 2) for i, row in sheet.rowinfo_map.items() if row.hidden],
        merged=[(left, range(top + 1, bottom + 1)) for top, bottom, left, _ in sheet.merged_cells],
    )


def _ods_layout(table: Element) -> Layout:
    layout, number = Layout(), 1
    for row in table.iter(f"{TABLE}table-row"):
        numbers = range(number, number + int(row.get(f"{TABLE}number-rows-repeated", 1)))
        if row.get(f"{TABLE}visibility") in ("collapse", "filter"):
            layout.hidden.append(numbers)
        column = 0
        for cell in row:
            height = int(cell.get(f"{TABLE}number-rows-spanned", 1))
            if height > 1:
                layout.merged.append((column, range(number, number + height)))
            column += int(cell.get(f"{TABLE}number-columns-repeated", 1))
            if any(name.endswith("}value-type") for name in cell.attrib):
                layout.rows, layout.columns = numbers[-1], max(layout.columns, column)
        number = numbers.stop
    return layout


def _xlsx_layout(xml: str) -> Layout:
    """By patterns, since parsing a large sheet's XML would take several times as long as reading its values."""
    layout = Layout()
    letters = set(re.findall(r' r="([A-Z]+)\d+"[^>/]*>(?!</)', xml))  # an empty cell closes at once
    layout.columns = max(map(_position, letters), default=-1) + 1
    last_cell = re.match(r'(?s).* r="[A-Z]+(\d+)"[^>/]*>(?!</)', xml)
    layout.rows = int(last_cell[1]) if last_cell else 0

    if "hidden=" in xml:
        hidden = re.findall(r'row (?=[^>]*hidden="(?:1|true)")[^>]*?\br="(\d+)"', xml)
        layout.hidden = [range(int(number), int(number) + 1) for number in hidden]
    for left, top, bottom in re.findall(r'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', xml):
        layout.merged.append((_position(left), range(int(top), int(bottom) + 1)))

    # Programs that write formulas without calculating them store no result, or 0 for every one.
    formulas = FORMULA.findall(xml) if "<f" in xml else []
    all_zero = all(result == "0" for *_, result in formulas)
    for column, number, attributes, formula, result in formulas:
        is_empty_text = 't="str"' in attributes
        if all_zero or not (result or is_empty_text):
            layout.unsaved[int(number), _position(column)] = UnsavedFormula(f"={unescape(formula)}")
    return layout


def _position(letters: str) -> int:
    """0 for column A, and 26 for AA."""
    return sum((ord(letter) - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters))) - 1
