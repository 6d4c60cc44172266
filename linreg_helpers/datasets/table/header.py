"""Find the row of column names, and the chosen columns in it."""

import re
from difflib import get_close_matches
from itertools import zip_longest
from statistics import median_low

from ...inputs.errors import InputError
from .cells import GAPS, Sheet, fold, listing
from .options import Options

NUMBER = re.compile(r"[-+(]?[$€£¥]?[-.]?\d[\d\s.,:/eE+-]*[%€)]?")


def guess_header(sheet: Sheet) -> tuple[int, list[str]]:
    """With no names to go by: the number of the row above the data, and the columns' names."""
    head, sizes = sheet.head, [sum(map(bool, row)) for row in sheet.head]
    plain = [i for i, row in enumerate(head) if sizes[i] and not row[0].startswith("#")]
    typical = median_low([sizes[i] for i in plain if sizes[i] > 1] or [1])
    full = [i for i in plain if sizes[i] > typical / 2]
    first = next((i for i in full if _is_sample(head[i], head[i + 1 :])), None)
    above = [i for i in full if first is None or i < first][: None if first is not None else 1]
    if first and not above and sizes[first - 1] == typical:  # names in a comment
        above = [first - 1]
    if not above:
        return first or 0, _named([""] * max(map(_width, head[first:])), True)
    # On a tie, the first row of the last block: notes above the table end in an empty row.
    best = min(
        above,
        key=lambda i: (
            abs(_width(head[i]) - _width(head[first or i])) > 1,
            -sizes[:i].count(0),
            -sizes[i],
            i,
        ),
    )
    return best + 1, _named(head[best])


def _width(row: list[str]) -> int:
    return max((j for j, cell in enumerate(row, 1) if cell), default=0)


def _named(row: list[str], whole: bool = False) -> list[str]:
    return [cell or f"column {j}" for j, cell in enumerate(row if whole else row[: _width(row)], 1)]


def _is_sample(row: list[str], later: list[list[str]]) -> bool:
    """It has numbers, and no word above a column of numbers. Years, or pandas' 0, 1, 2, are names."""
    numbers = [int(cell) if cell.isdecimal() else -1 for cell in row if NUMBER.fullmatch(cell)]
    years = len(numbers) > 1 and numbers == sorted(set(numbers)) and numbers[0] >= 1900 and numbers[-1] < 2100
    if years or numbers == list(range(len(numbers))) and len(numbers) not in (1, 2):
        return False
    return not any(
        top.lower() not in GAPS
        and not NUMBER.fullmatch(top)
        and 2 * len([*filter(NUMBER.fullmatch, rest)]) > len(rest)
        for top, *rest in zip_longest(row, *filter(any, later[:20]), fillvalue="")
    )


def find_header(
    sheets: list[Sheet], names: list[str], file: str, options: Options
) -> tuple[Sheet, int, list[str]]:
    """The sheet, the number of the row above the data, and the names of all the columns."""
    wanted, found, seen = set(map(_key, names)), [], []
    for sheet in sheets:
        guess = guess_header(sheet)
        # A row of nothing but numbers is a sample, and a lone cell may be a title that repeats a column's name.
        rows = [
            (i, _named(row))
            for i, row in enumerate(sheet.head, 1)
            if not all(map(NUMBER.fullmatch, filter(None, row)))
        ]
        rows = [*sorted(rows, key=lambda row: (len(row[1]) == 1, row[1][0].startswith("#"))), guess]
        if all(re.fullmatch(r"column\d+", key) for key in wanted):
            rows = [guess, *(row for row in rows if row[1] == sheet.head[row[0] - 1])]
        overlaps = [len(wanted.intersection(map(_key, row))) for _, row in rows]
        seen.append(
            (sheet, rows[overlaps.index(max(overlaps))][1] if max(overlaps) else guess[1], max(overlaps))
        )
        if len(wanted) in overlaps:
            found.append((sheet, *rows[overlaps.index(len(wanted))]))
    if len(found) > 1 and found[0][0].title is not None:
        answers = "".join(
            options.answer(f"For {sheet.title!r}", sheet=sheet.title) for sheet, *_ in found[:8]
        )
        raise InputError(
            f"Several sheets of '{file}' have these columns: {listing(s.title for s, *_ in found)}.{answers}"
        )
    if found:
        return found[0]

    best, header, _ = max(seen, key=lambda each: each[2])
    if len(wanted) > 1 and wanted <= {_key(next(filter(None, row), "")) for row in best.head}:
        raise InputError(
            f"'{file}' has {listing(names)} down its first column, so its variables are in rows. The reader needs "
            "a column for each. In a spreadsheet, copy the table and use Paste Special → Transpose."
        )
    known = {_key(cell): cell for cell in header}
    unknown = [name for name in names if _key(name) not in known]
    message = f"'{file}' has no column named {listing(unknown)}."
    if close := get_close_matches(_key(unknown[0]), known, n=1):
        message += f" Did you mean {known[close[0]]!r}?"
    if best.title is None:
        message += f" Its columns are: {listing(header)}."
    else:
        message += "".join(f" Sheet {sheet.title!r} has: {listing(row)}." for sheet, row, _ in seen)
    if best.encodings:
        message += options.answer(
            f"If these look garbled, it is not {best.encodings[0]}. For Russian", encoding="cp1251"
        )
    raise InputError(message)


def find_column(header: list[str], name: str, file: str) -> int:
    """An exact spelling wins, so that "t" and "T" can be two columns."""
    matches = [j for j, cell in enumerate(header) if cell == name.strip()]
    matches = matches or [j for j, cell in enumerate(header) if _key(cell) == _key(name)]
    if len(matches) > 1:
        raise InputError(
            f"'{file}' has {len(matches)} columns named {name!r}. Give each its own name. "
            f"Its columns are: {listing(header)}."
        )
    return matches[0]


def _key(name: str) -> str:
    return fold(name).replace(" ", "").lstrip("#") or name
