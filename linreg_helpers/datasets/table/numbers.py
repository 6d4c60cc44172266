"""Read a column of numbers, as people write them."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from .cells import GAPS, STARTS_WITH_A_NUMBER, bad_cell, quote
from .options import Options

# Not NFKC, which would turn 10² into 102.
PLAIN = str.maketrans("０１２３４５６７８９．，＋－−’\xa0\u202f\u2009％￥", "0123456789.,+--'   %¥", "\u200b")
DRESSED = re.compile(r"([-+(]?) ?([$€£¥₹]?) ?([-(]?)([\d.,].*?) ?([$€£¥₹%]?)(\)?)")


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    western = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if group == "," else ""
    digits = rf"(?:\d+|{western}{indian})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[+-]?(?:{digits})(?:[eE][+-]?\d+)?", re.ASCII)


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def _undress(text: str) -> tuple[str, str]:
    """($7,361) is -7,361 with the symbol $. Text that is no number gives an empty one."""
    text, symbol = text if text.isascii() else text.translate(PLAIN), ""
    if not (text[:1].isdigit() and text[-1].isdigit()) and (parts := DRESSED.fullmatch(text)):
        before, first, inner, digits, last, close = parts.groups()
        if ("(" in before + inner) == bool(close):
            text, symbol = (before + inner).replace("(", "-") + digits, first + last
    return (text, symbol) if PATTERNS["."].fullmatch(text) or PATTERNS[","].fullmatch(text) else ("", "")


def marks_that_fit(texts: Iterable[str], options: Options) -> list[str]:
    """The decimal marks that suit every number among the texts."""
    plain = [text for text in texts if PATTERNS["."].fullmatch(text) or PATTERNS[","].fullmatch(text)]
    return [mark for mark in options.decimal or ".," if all(map(PATTERNS[mark].fullmatch, plain))]


def read_numbers(cells: pd.Series, separator: str | None, options: Options) -> tuple[pd.Series, pd.Series]:
    """The cells as floats, with NaN for gaps and for text, and the cells that hold such text."""
    stored = cells.dtype.kind in "if"  # already numbers
    codes, distinct = (np.arange(len(cells)), cells) if stored else pd.factorize(cells)
    values, unread = np.append(np.full(len(distinct), np.nan), np.nan), np.zeros(len(distinct) + 1, bool)
    if stored:
        values[:-1] = distinct
    else:
        gaps, found = GAPS | {str(word).strip().lower() for word in options.missing}, {}
        for i, cell in enumerate(distinct.tolist()):
            if not isinstance(cell, str):  # a workbook's own number
                values[i] = cell
            elif cell.lower() not in gaps:
                found[i] = _undress(cell)
        unread[[i for i, (text, _) in found.items() if not text]] = True
        if found := {i: parts for i, parts in found.items() if parts[0]}:
            firsts = cells.dropna().drop_duplicates().iloc[list(found)]
            texts, symbols = zip(*found.values(), strict=True)
            mark = _decimal_mark(firsts, texts, symbols[0], separator, options)
            values[list(found)] = [float(text.translate(TO_PYTHON[mark])) for text in texts]
            _check_symbols(firsts, symbols, values[list(found)], np.isfinite(values).sum() > len(found))
    for word in options.missing:
        if text := _undress(str(word))[0]:
            values[values == float(text.translate(TO_PYTHON[marks_that_fit([text], Options())[0]]))] = np.nan
    unread |= np.isinf(values)
    return pd.Series(np.where(unread, np.nan, values)[codes], cells.index), cells[unread[codes]]


def _check_symbols(cells: pd.Series, symbols: tuple[str, ...], values: np.ndarray, plain_too: bool) -> None:
    kinds = [*dict.fromkeys([*symbols, *([""] if plain_too else [])])]
    # A price may lack its $, but 0.05 beside 5% could be the same or a hundredth of it.
    if len([*filter(None, kinds)]) > 1 or ("%" in kinds and len(kinds) > 1):
        rare = min(filter(None, kinds), key=symbols.count)
        raise bad_cell(
            cells[np.array(symbols) == rare],
            "is in another unit than other cells. Write the whole column one way.",
        )
    if dressed := [i for i, cell in enumerate(cells) if symbols[i] or cell.endswith(")")]:
        i = min(dressed, key=lambda i: values[i] >= 0)
        print(
            f"Column {cells.name!r}: read {quote(cells.iloc[i])} as {values[i]:.12g}, and the others likewise."
        )


def _decimal_mark(
    cells: pd.Series, texts: tuple[str, ...], symbol: str, separator: str | None, options: Options
) -> str:
    fits = {mark: np.array([bool(PATTERNS[mark].fullmatch(text)) for text in texts]) for mark in ".,"}
    marks = [mark for mark in options.decimal or ".," if fits[mark].all()]
    if not marks and options.decimal:
        raise bad_cell(
            cells[~fits[options.decimal]], f'is not a number with "{options.decimal}" as its decimal mark.'
        )
    if not marks:
        rare, common = sorted((cells[~fits["."]], cells[~fits[","]]), key=len)
        other = f"{quote(common.iloc[0])} in row {common.index[0]}"
        raise bad_cell(rare, f"has another decimal mark than {other}. Write the whole column one way.")
    doubtful = [i for i, text in enumerate(texts) if "." in text or "," in text]
    if len(marks) == 1 or not doubtful:
        return marks[0]
    commas, example = any("," in text for text in texts), texts[doubtful[0]]
    if commas and symbol in ("$", "£", "¥", "₹"):  # where these are spent, a comma marks thousands
        return "."
    point, comma = (
        options.answer(f"For {float(example.translate(TO_PYTHON[m])):g}", decimal=m) for m in ".,"
    )
    if (
        separator in (",", " ", "  ") and not commas
    ):  # such files are written by programs, with decimal points
        print(f"Column {cells.name!r}: read the point in {quote(example)} as a decimal point.{comma}")
        return "."
    raise bad_cell(
        cells.iloc[doubtful],
        "could mean two numbers, and nothing in the column settles which.",
        point + comma,
    )


def not_numbers(unread: pd.Series, count: int, options: Options) -> Exception:
    """The error for text in a column that has `count` cells."""
    words, advice = [str(word) for word in unread.unique()], "is not a finite number."
    answers = options.answer(f"To leave out row {unread.index[0]}", skip_rows=[int(unread.index[0])])
    if STARTS_WITH_A_NUMBER.match(words[0]):
        advice += " Keep just the number, with no unit."
    elif len(words) <= 5:
        answers = options.answer("If that marks a gap", missing=words) + answers
    if len(unread) == count:
        answers = ""
        if not re.fullmatch(r"\W*[\d.,]+ ?[^\d\s/-]\S*", words[0]):  # unlike "12 m2"
            advice = (
                "is not a number. A target must be one. For a feature, there are also categories= and dates=."
            )
    return bad_cell(unread, advice, answers)


def point_out_stand_ins(values: pd.Series, options: Options) -> None:
    """Instruments write an impossible number, such as −200, for a gap. It cannot be proved, so it stays."""
    for odd in {values.min(), values.max()} if len(values) > 5 else ():
        rest, count = values[values != odd], int((values == odd).sum())
        if (count > 1 or re.fullmatch(r"-?9{3,}(\.9*|\.0)", str(odd))) and len(set(rest.iloc[:999])) >= 5:
            gap, (low, high) = (rest - odd).abs().min(), rest.quantile([0.05, 0.95])
            if gap > 2 * (high - low) > 0 or (odd <= -9 and rest.min() >= 0 and gap > (high - low) / 20):
                print(
                    f"Column {values.name!r}: {odd:.12g} occurs in {count:,} of the rows, far from all other values."
                    + options.answer(
                        "If it stands for a gap", missing=[int(odd) if odd % 1 == 0 else float(odd)]
                    )
                )
