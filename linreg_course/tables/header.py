"""Find the row of column names, and the chosen columns in it."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_low

from linreg_helpers.errors import InputError

from .cells import GAPS, HEAD_ROWS, Sheet, listing, name_key
from .options import Options, did_you_mean
from .text import encoding_advice

NUMBER = re.compile(r"[-+(]?[$€£¥]?[-.]?\d[\d\s.,:/eE+-]*[%€)]?")


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    row: int  # the number of the row above the data: 0, if they start at the top
    names: list[str]

    def position(self, name: str, file: str) -> int:
        """An exact spelling wins, so that "t" and "T" can be two columns."""
        matches = [j for j, cell in enumerate(self.names) if cell == name.strip()]
        matches = matches or [j for j, cell in enumerate(self.names) if name_key(cell) == name_key(name)]
        if len(matches) > 1:
            raise InputError(
                f"'{file}' has {len(matches)} columns named {name!r}. Give each its own name. "
                f"Its columns are: {listing(self.names)}."
            )
        return matches[0]

    def lacks(self, wanted: list[str]) -> list[str]:
        keys = set(map(name_key, self.names))
        return [name for name in wanted if name_key(name) not in keys]


def find_header(sheets: list[Sheet], wanted: list[str], file: str, options: Options) -> Header:
    """The first row that has all the wanted names."""
    headers = [_closest_header(sheet, wanted) for sheet in sheets]
    complete = [header for header in headers if not header.lacks(wanted)]
    if not complete:
        raise _not_found(headers, wanted, file, options)
    titles = [header.sheet.title for header in complete if header.sheet.title is not None]
    if len(titles) > 1:
        answers = "".join(
            options.answer("For {sheet!r}, pass {code}", {"sheet": title}, sheet=title)
            for title in titles[:8]
        )
        raise InputError(f"Several sheets of '{file}' have these columns: {listing(titles)}.{answers}")
    return complete[0]


def guess_header(sheet: Sheet) -> Header:
    """With no names to go by: the fullest row in the last block of text above the data."""
    head = sheet.head
    filled = {number: len([cell for cell in row if cell]) for number, row in head.items()}
    rows = [number for number in head if filled[number] and not head[number][0].startswith("#")]
    usual = median_low([filled[number] for number in rows if filled[number] > 1] or [1])
    rows = [number for number in rows if filled[number] > usual / 2]  # a title fills fewer cells
    if not rows:
        return Header(sheet, 0, _named(max(head.values(), key=len)))

    first = next(
        (n for i, n in enumerate(rows) if _is_sample(head[n], [head[m] for m in rows[i + 1 :]])), None
    )
    if first is None:
        return Header(sheet, rows[0], _named(head[rows[0]]))
    above = [number for number in rows if number < first]
    if above:
        block_start = max([0] + [number for number in head if number < above[-1] and not filled[number]])
        best = max((number for number in above if number > block_start), key=filled.__getitem__)
        return Header(sheet, best, _named(head[best]))
    if filled.get(first - 1) == usual:  # names in a comment
        return Header(sheet, first - 1, _named(head[first - 1]))
    width = max(len(_named(head[number])) for number in rows)
    return Header(sheet, first - 1, [f"column {j + 1}" for j in range(width)])  # not words


def _is_sample(row: list[str], later: list[list[str]]) -> bool:
    """It has no word above a column of numbers, and its numbers are not names: years, or pandas' 0, 1, 2."""
    numbers = [cell for cell in row if NUMBER.fullmatch(cell)]
    if not numbers:
        return False
    if len(numbers) > 2 and numbers == [str(j) for j in range(len(numbers))]:
        return False
    years = sorted({cell for cell in numbers if re.fullmatch(r"(19|20)\d\d", cell)})
    if len(numbers) > 1 and numbers == years:
        return False
    for top, *column in zip_longest(row, *later, fillvalue=""):
        is_word = top.lower() not in GAPS and not NUMBER.fullmatch(top)
        if is_word and len([cell for cell in column if NUMBER.fullmatch(cell)]) > len(column) / 2:
            return False
    return True


def _named(row: list[str]) -> list[str]:
    width = max((j for j, cell in enumerate(row, 1) if cell), default=0)
    return [cell or f"column {j}" for j, cell in enumerate(row[:width], 1)]  # not words


def _closest_header(sheet: Sheet, wanted: list[str]) -> Header:
    guess = guess_header(sheet)
    if all(re.fullmatch(r"column\d+", name_key(name)) for name in wanted) and not guess.lacks(wanted):
        return guess
    # A row of nothing but numbers is a sample, unless it is the guess.
    headers = [
        Header(sheet, number, _named(row))
        for number, row in sheet.head.items()
        if not all(NUMBER.fullmatch(cell) for cell in row if cell)
    ]
    # A title or a comment may repeat the names, so those come last.
    headers.sort(key=lambda header: (len(header.names) == 1, header.names[0].startswith("#")))
    closest = min([*headers, guess], key=lambda header: len(header.lacks(wanted)))
    return guess if closest.lacks(wanted) == wanted else closest


def _not_found(headers: list[Header], wanted: list[str], file: str, options: Options) -> InputError:
    closest = min(headers, key=lambda header: len(header.lacks(wanted)))
    sheet, unknown = closest.sheet, closest.lacks(wanted)
    first_cells = [next(filter(None, row), "") for row in sheet.head.values()]
    if len(wanted) > 1 and not Header(sheet, 0, first_cells).lacks(wanted):
        return InputError(
            f"'{file}' has {listing(wanted)} down its first column, so its variables are in rows. The reader needs "
            "a column for each. In a spreadsheet, copy the table and use Paste Special → Transpose."
        )

    message = f"'{file}' has no column named {listing(unknown)}.{did_you_mean(unknown[0], closest.names)}"
    if sheet.title is None:
        message += f" Its columns are: {listing(closest.names)}."
    else:
        message += "".join(
            f" Sheet {header.sheet.title!r} has: {listing(header.names)}." for header in headers
        )
    if unknown == wanted and len(sheet.head) == HEAD_ROWS:
        message += f" Names are looked for in the first {HEAD_ROWS} rows that skip_rows does not name."
    if sheet.guessed_encoding:
        message += f"\nThe file was read as {sheet.guessed_encoding}. {encoding_advice(options)}"
    return InputError(message)
