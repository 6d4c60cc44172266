"""Find the row of column names, and the chosen columns in it."""

import re
from difflib import get_close_matches
from statistics import median_low

from ...inputs.errors import InputError
from .cells import Sheet, fold, listing


def find_header(sheets: list[Sheet], names: list[str], file: str) -> tuple[Sheet, int]:
    """The sheet, and the position in its head of the row that holds all the names."""
    wanted = set(map(_key, names))
    found = []
    for sheet in sheets:
        rows = [i for i, row in enumerate(sheet.head) if wanted <= set(map(_key, row))]
        if rows:  # a lone cell may be a title that repeats a column's name
            found.append((sheet, next((i for i in rows if _filled(sheet.head[i]) > 1), rows[0])))
    if not found:
        raise _unknown_columns(sheets, names, file)
    if len(found) > 1 and found[0][0].title is not None:
        titles = [sheet.title for sheet, _ in found]
        raise InputError(
            f"Several sheets of '{file}' have these columns: {listing(titles)}. "
            f"Choose one, as in sheet={titles[0]!r}."
        )
    return found[0]


def find_columns(header: list[str], names: list[str], file: str) -> dict[str, int]:
    """The position of each name. An exact spelling wins, so that "x" and "X" can be two columns."""
    positions: dict[str, int] = {}
    for name in names:
        matches = [i for i, cell in enumerate(header) if cell == name.strip()]
        matches = matches or [i for i, cell in enumerate(header) if _key(cell) == _key(name)]
        if len(matches) > 1:
            raise InputError(
                f"'{file}' has {len(matches)} columns named {name!r}. Give each its own name. "
                f"Its columns are: {listing(filter(None, header))}."
            )
        if matches[0] in positions.values():
            raise InputError(
                f"The column {name!r} is chosen twice. Name each column once. "
                f"The columns of '{file}' are: {listing(filter(None, header))}."
            )
        positions[name] = matches[0]
    return positions


def guess_header(sheet: Sheet) -> int:
    """With no names to go by: the fullest row of words above the first full row that has a number."""
    head = sheet.head
    sizes = [_filled(row) for row in head]
    typical = median_low([size for size in sizes if size > 1] or [1])
    full = [i for i, size in enumerate(sizes) if size >= max(typical - 1, min(typical, 2))]
    first_data = next((i for i in full[1:] if _has_number(head[i]) and sizes[i] >= typical), len(head))
    words = [i for i in range(first_data) if not _has_number(head[i]) and sizes[i] > typical / 2]
    if not words:
        return full[0]
    # On a tie, the first row of the last block: notes above the table end in an empty row.
    return max(words, key=lambda i: (sizes[i], sizes[:i].count(0) if first_data < len(head) else 0, -i))


def _key(name: str) -> str:
    return fold(name).replace(" ", "")


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _has_number(row: list[str]) -> bool:
    return any(re.fullmatch(r"[-+.]?\d[\d\s.,:/eE+-]*", cell) for cell in row)


def _unknown_columns(sheets: list[Sheet], names: list[str], file: str) -> InputError:
    wanted = set(map(_key, names))

    def overlap(row: list[str]) -> int:
        return len(wanted.intersection(map(_key, row)))

    # The guess comes first in each list, and so wins unless another row has more of the names.
    rows = [(sheet, max([sheet.head[guess_header(sheet)], *sheet.head], key=overlap)) for sheet in sheets]
    best, header = max(rows, key=lambda pair: overlap(pair[1]))
    known = {_key(cell): cell for cell in header if cell}
    unknown = [name for name in names if _key(name) not in known]
    message = f"'{file}' has no column named {listing(unknown)}."
    if close := get_close_matches(_key(unknown[0]), known, n=1):
        message += f" Did you mean {known[close[0]]!r}?"
    if best.title is None:
        message += f" Its columns are: {listing(known.values())}."
    else:
        message += "".join(f" Sheet {s.title!r} has: {listing(filter(None, row))}." for s, row in rows)
    if best.guessed_encoding:
        message += f" If these look garbled, the file is not {best.guessed_encoding}: pass encoding=."
    if best.separator and len(header) == 1:
        message += " Columns must be separated by commas, semicolons, tabs or |."
    return InputError(message)
