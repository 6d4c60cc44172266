"""Read a column of numbers, as people write them."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from linreg_helpers.errors import InputError

from .cells import GAPS, STARTS_WITH_A_NUMBER, bad_cell, for_each_cell, is_text, quote
from .options import Options

# Not NFKC, which would turn 10² into 102.
PLAIN = str.maketrans("０１２３４５６７８９．，＋－−’\xa0\u202f\u2009％￥", "0123456789.,+--'   %¥", "\u200b")
WITH_SYMBOL = re.compile(r"([-+(]?) ?([$€£¥₹]?) ?([-(]?)([\d.,].*?) ?([$€£¥₹%]?)(\)?)")


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    western = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if group == "," else ""
    digits = rf"(?:\d+|{western}{indian})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[+-]?(?:{digits})(?:[eE][+-]?\d+)?", re.ASCII)


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def _is_number(text: str) -> bool:
    return bool(PATTERNS["."].fullmatch(text) or PATTERNS[","].fullmatch(text))


def _number_and_symbol(text: str) -> tuple[str, str]:
    """($7,361) is -7,361 with the symbol $. Text that is no number gives an empty one."""
    if _is_number(text):
        return text, ""
    parts = WITH_SYMBOL.fullmatch(text.translate(PLAIN))
    if parts:
        outer_sign, symbol_before, inner_sign, digits, symbol_after, close = parts.groups()
        sign = outer_sign + inner_sign
        number = sign.replace("(", "-") + digits
        if ("(" in sign) == bool(close) and _is_number(number):
            return number, symbol_before + symbol_after
    return "", ""


def _as_float(number: str, mark: str) -> float:
    return float(number.translate(TO_PYTHON[mark]))


def marks_that_fit(texts: Iterable[Any], decimal: str | None = None) -> list[str]:
    """The decimal marks that suit every number among the texts."""
    numbers = [_number_and_symbol(text)[0] for text in texts if isinstance(text, str)]
    return [mark for mark in decimal or ".," if all(map(PATTERNS[mark].fullmatch, filter(None, numbers)))]


def read_numbers(
    cells: pd.Series, separator: str | None, marks_in_file: set[str], options: Options
) -> tuple[pd.Series, pd.Series]:
    """The cells as floats, with NaN for gaps and for other text, and the cells that hold such text."""
    missing = options.missing_for(cells.name)
    if is_text(cells):
        firsts = cells.dropna().drop_duplicates().astype(object)  # each different value, in its first row
        gaps = GAPS | {str(mark).strip().lower() for mark in missing}
        written = np.array([isinstance(cell, str) for cell in firsts], bool)
        texts = firsts[written][[cell.lower() not in gaps for cell in firsts[written]]]
        read = _read_texts(texts, not written.all(), separator, marks_in_file, options)
        read_or_stored = pd.concat([read, firsts[~written].astype(float)])
        values = for_each_cell(cells, firsts[read_or_stored.index], read_or_stored).to_numpy(float)
        unread = cells.isin(texts[read.isna()]).to_numpy()
    else:
        values, unread = cells.to_numpy(float), np.zeros(len(cells), bool)

    stand_ins = [_number_and_symbol(str(mark))[0] for mark in missing]
    is_gap = np.isin(
        values, [_as_float(number, marks_that_fit([number])[0]) for number in stand_ins if number]
    )
    infinite = np.isinf(values)
    return pd.Series(np.where(is_gap | infinite, np.nan, values), cells.index), cells[unread | infinite]


def _read_texts(
    texts: pd.Series,
    beside_stored_numbers: bool,
    separator: str | None,
    marks_in_file: set[str],
    options: Options,
) -> pd.Series:
    """With NaN for each text that is no number."""
    parts = pd.DataFrame(list(map(_number_and_symbol, texts)), texts.index, ["number", "symbol"], object)
    parts = parts[parts["number"] != ""]
    if parts.empty:
        return pd.Series(np.nan, texts.index)
    cells, symbols = texts[parts.index], parts["symbol"]
    mark = _decimal_mark(cells, parts["number"], symbols.iloc[0], separator, marks_in_file, options)
    values = pd.Series([_as_float(number, mark) for number in parts["number"]], parts.index)

    # A price may lack its $, but 5 beside 5% could be the same or a hundred times as much.
    units = symbols[symbols != ""].value_counts()
    some_are_bare = beside_stored_numbers or (symbols == "").any()
    if len(units) > 1 or ("%" in units and some_are_bare):
        problem = "{cell} is in another unit than other cells. Write the whole column one way."
        raise bad_cell(cells[symbols == units.index[-1]], problem)
    if "%" in units and options.percent_as_fraction:
        values /= 100
    changed = values[(symbols != "") | np.array([cell.endswith(")") for cell in cells])]
    if len(changed):
        row = changed.sort_values().index[0]  # so that a negative one is shown, if there is one
        print(
            f"Column {cells.name!r}: read {quote(cells[row])} as {values[row]:.12g}, and the others likewise."
        )
    return values.reindex(texts.index)


def _decimal_mark(
    cells: pd.Series,
    numbers: pd.Series,
    symbol: str,
    separator: str | None,
    marks_in_file: set[str],
    options: Options,
) -> str:
    misfits = {mark: cells[[not PATTERNS[mark].fullmatch(number) for number in numbers]] for mark in ".,"}
    given = options.decimal_for(cells.name)
    if given and len(misfits[given]):
        raise bad_cell(
            misfits[given], '{cell} is not a number with "{mark}" as its decimal mark.', mark=given
        )
    if given:
        return given
    rare, common = sorted(misfits.values(), key=len)
    if len(rare):
        problem = "{cell} has another decimal mark than {other} in row {row}. Write the whole column one way."
        raise bad_cell(rare, problem, other=quote(common.iloc[0]), row=common.index[0])
    if len(common):
        return "," if len(misfits["."]) else "."

    doubtful = numbers[["." in number or "," in number for number in numbers]]
    if doubtful.empty:
        return "."
    has_commas = any("," in number for number in doubtful)
    if has_commas and symbol in ("$", "£", "¥", "₹"):  # with these currencies, a comma marks thousands
        return "."
    answers = {}
    for mark in ".,":
        # An answer for the whole file must not contradict another column.
        by_column = isinstance(options.decimal, dict) or marks_in_file - {mark}
        decimal = {**(options.decimal or {}), cells.name: mark} if by_column else mark
        value = _as_float(doubtful.iloc[0], mark)
        answers[mark] = options.answer("For {value:g}, pass {code}", {"decimal": decimal}, value=value)
    if separator in (",", " ", "  ") and not has_commas and "," not in marks_in_file:
        # Such files are written by programs, with decimal points.
        print(
            f"Column {cells.name!r}: read the point in {quote(doubtful.iloc[0])} as a decimal point.{answers[',']}"
        )
        return "."
    problem = "{cell} could mean two numbers, and nothing in the column settles which."
    raise bad_cell(cells[doubtful.index], problem, answers["."] + answers[","])


def not_numbers(unread: pd.Series, count: int, options: Options) -> InputError:
    """The error for text in a column that has `count` cells."""
    words, row = [str(word) for word in unread.unique()], int(unread.index[0])
    has_unit = re.fullmatch(r"\W*[\d.,]+ ?[^\d\s/-]\S*", words[0])  # such as "12 m2"
    if len(unread) == count and not has_unit:
        problem = "{cell} is not a number. A target must be one. For a feature, there are also categories= and dates=."
        return bad_cell(unread, problem)
    leave_out = ""
    if len(unread) < count:
        leave_out = options.answer("To leave out row {row}, pass {code}", {"skip_rows": [row]}, row=row)
    if STARTS_WITH_A_NUMBER.match(words[0]):
        return bad_cell(
            unread, "{cell} is not a finite number. Keep just the number, with no unit.", leave_out
        )
    return bad_cell(
        unread, "{cell} is not a finite number.", options.answer_for_gaps(unread.name, words[:5]) + leave_out
    )


def point_out_stand_ins(column: pd.Series, options: Options) -> None:
    """Instruments write an impossible number, such as −200, for a gap. It cannot be proved, so it stays."""
    values = column.dropna().to_numpy()
    for extreme in {values.min(), values.max()} if len(values) else ():
        count = np.count_nonzero(values == extreme)
        all_nines = re.fullmatch(r"-?9{3,}(\.9*|\.0)", str(extreme))
        if count >= len(values) / 4 or (count < 2 and not all_nines):
            continue
        others = values[values != extreme]
        low, high = others.min(), others.max()
        far = max(low - extreme, extreme - high) > high - low > 0
        if far or extreme < 0 <= low:
            mark = int(extreme) if extreme % 1 == 0 and abs(extreme) < 1e15 else float(extreme)
            print(
                f"Column {column.name!r}: {mark} occurs in {count:,} of the rows, and all other values lie between "
                f"{low:.12g} and {high:.12g}.{options.answer_for_gaps(column.name, [mark])}"
            )
