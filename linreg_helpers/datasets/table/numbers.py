"""Read a column of numbers, written with a decimal point or a decimal comma."""

import re

import numpy as np
import pandas as pd

from ...inputs.errors import InputError
from .cells import StoredNumber, bad_cell, quote, without_gaps

# Not NFKC, which would turn 10² into 102.
PLAIN = str.maketrans("０１２３４５６７８９．，＋－−’\xa0\u202f\u2009", "0123456789.,+--'   ", "\u200b")


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    western = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if group == "," else ""
    digits = rf"(?:\d+|{western}{indian})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[+-]?(?:{digits})(?:[eE][+-]?\d+)?", re.ASCII)


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def read_numbers(cells: pd.Series, decimal: str | None, separator: str | None) -> pd.Series:
    """The cells as floats, without the empty ones."""
    cells = without_gaps(cells)
    values = cells.to_numpy(copy=True)
    typed = np.array([not isinstance(cell, StoredNumber) for cell in values], bool)
    texts = [cell if cell.isascii() else cell.translate(PLAIN) for cell in values[typed]]
    mark = _decimal_mark(cells[typed], texts, decimal, separator)
    if texts:  # one translation for the whole column is several times quicker than one a cell
        values[typed] = "\n".join(texts).translate(TO_PYTHON[mark]).split("\n")
    numbers = values.astype(float)
    if not np.isfinite(numbers).all():
        raise bad_cell(cells[~np.isfinite(numbers)], "is too large to calculate with. Correct it.")
    return pd.Series(numbers, cells.index)


def _decimal_mark(cells: pd.Series, texts: list[str], decimal: str | None, separator: str | None) -> str:
    """The one mark that makes a number of every cell."""
    joined = "".join(texts)
    if "." not in joined and "," not in joined:
        decimal = "."  # either would do
    marks = [mark for mark in decimal or ".," if all(map(PATTERNS[mark].fullmatch, texts))]
    if not marks:
        raise _not_numbers(cells, texts, decimal)
    if len(marks) == 1:
        return marks[0]
    doubtful = cells[["." in text or "," in text for text in texts]]
    if separator == "," and "," not in joined:  # programs that separate with commas write decimal points
        print(
            f"Column {cells.name!r}: read the point in {quote(doubtful.iloc[0])} as a decimal point. "
            'If it marks thousands, pass decimal=",".'
        )
        return "."
    point, comma = (float(doubtful.iloc[0].translate(PLAIN).translate(TO_PYTHON[mark])) for mark in ".,")
    raise bad_cell(
        doubtful,
        "could mean two numbers, and nothing in the column settles which. "
        f'Pass decimal="." for {point:g}, or decimal="," for {comma:g}.',
    )


def _not_numbers(cells: pd.Series, texts: list[str], decimal: str | None) -> InputError:
    fits = {mark: np.array([bool(PATTERNS[mark].fullmatch(text)) for text in texts]) for mark in ".,"}
    neither = ~fits["."] & ~fits[","]
    if neither.any():
        advice = "Keep just the number, with no unit or symbol, or empty the cell to leave the row out."
        if neither.all():
            advice += " If this column holds labels or dates, name it in categories= or dates=."
        return bad_cell(cells[neither], f"is not a finite number. {advice}")
    if decimal:
        return bad_cell(cells[~fits[decimal]], f'is not a number with decimal="{decimal}". Check both.')
    rare, common = sorted((cells[~fits["."]], cells[~fits[","]]), key=len)
    return bad_cell(
        rare,
        f"has another decimal mark than {quote(common.iloc[0])} in row {common.index[0]}. "
        "Write the whole column one way.",
    )
