"""Read a column of dates, all in one order of day, month and year.

Every format is spelled out: left to guess, pandas changes the order from one cell to the next.
"""

import re
from datetime import date

import pandas as pd

from .cells import GAPS, as_text, bad_cell, fold, for_each_cell, quote
from .options import Options

TIME = re.compile(r"[t ](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|[+-]\d\d(?::?\d\d)?))?)$")
NAMED = ["%d %b %Y", "%b %d %Y", "%b %Y", "%Y %b %d", "%Y %b", "%d %b %y", "%b %d %y", "%b ' %y"]
CLEAR = ["%Y %m %d", "%Y %m", "%m %Y", "%Y", *NAMED, *(form.replace("%b", "%B") for form in NAMED)]
YEAR_FIRST = ("year_first", True)
# By the option, and its value, that chooses each.
ORDERS = {
    ("day_first", True): ["%d %m %Y", "%d %m %y"],
    ("day_first", False): ["%m %d %Y", "%m %d %y"],
    YEAR_FIRST: ["%y %m %d"],
}


def read_dates(cells: pd.Series, options: Options) -> pd.Series:
    """The cells as datetime64, with NaT for gaps."""
    gaps = GAPS | {str(mark).lower() for mark in options.missing_for(cells.name)}
    firsts = cells.dropna().drop_duplicates().astype(object)  # each different value, in its first row
    firsts = firsts[[as_text(cell).lower() not in gaps for cell in firsts]]
    parts = pd.DataFrame([_split(as_text(cell)) for cell in firsts], firsts.index, ["day", "time"], object)
    moments = pd.to_datetime("2000-01-01 " + parts["time"], format="mixed", utc=True, errors="coerce")
    clock = moments.dt.tz_localize(None).dt.as_unit("us") - pd.Timestamp("2000-01-01")
    readings = [_parse(parts["day"], forms) + clock for forms in ORDERS.values()]

    unread = firsts[pd.concat(readings, axis=1).isna().all(axis=1)]
    if len(unread):
        answer = options.answer_for_gaps(cells.name, [as_text(unread.iloc[0])]) if len(unread) < 5 else ""
        advice = (
            "{cell} is not a date that can be read. Write it like 2026-04-30, or format the column as dates."
        )
        raise bad_cell(unread, advice, answer)
    dates = _in_one_order(readings, firsts, options)
    two_digit_year = ~parts["day"].str.contains(r"\d{4}").astype(bool)
    return for_each_cell(cells, firsts, _in_century(dates, two_digit_year, firsts, options))


def _in_one_order(readings: list[pd.Series], cells: pd.Series, options: Options) -> pd.Series:
    """`readings` has the cells read in each of the ORDERS."""
    allowed = dict(zip(ORDERS, readings, strict=True))
    if options.year_first:
        allowed = {YEAR_FIRST: allowed[YEAR_FIRST]}
    elif options.day_first is not None:
        order = ("day_first", bool(options.day_first))
        allowed = {order: allowed[order]}

    fitting = {order: dates for order, dates in allowed.items() if dates.notna().all()}
    if not fitting:
        best = max(allowed.values(), key=pd.Series.count)
        if len(allowed) == 1:
            problem = "{cell} has day, month and year in another order than the one that you gave. Write them one way."
            raise bad_cell(cells[best.isna()], problem)
        problem = "{cell} has day, month and year in another order than {other}. Write them one way."
        raise bad_cell(cells[best.isna()], problem, other=quote(as_text(cells[best.notna()].iloc[0])))
    first = next(iter(fitting.values()))
    differ = pd.concat([dates != first for dates in fitting.values()], axis=1).any(axis=1)
    if differ.any():
        answers = "".join(
            options.answer(
                "For {date}, pass {code}", {option: value}, date=f"{dates[differ].iloc[0]:%d %B %Y}"
            )
            for (option, value), dates in fitting.items()
        )
        raise bad_cell(cells[differ], "{cell} could mean more than one date.", answers)
    return first


def _in_century(dates: pd.Series, short: pd.Series, cells: pd.Series, options: Options) -> pd.Series:
    """pandas reads a two-digit year as one from 1969 to 2068. One that is then beyond next year is in doubt."""
    if options.last_year:
        for centuries, rows in dates[short].groupby((options.last_year - dates[short].dt.year) // 100):
            dates[rows.index] = rows + pd.DateOffset(years=100 * int(str(centuries)))
        return dates
    future = short & (dates.dt.year > date.today().year + 1)
    if future.any():
        year = dates[future].iloc[0].year
        past = options.answer(
            "For {year}, with no date after this year, pass {code}",
            {"last_year": date.today().year},
            year=year - 100,
        )
        ahead = options.answer("For {year}, pass {code}", {"last_year": 2068}, year=year)
        raise bad_cell(cells[future], "{cell} could be in either century.", past + ahead)
    return dates


def _split(cell: str) -> tuple[str, str]:
    """The parts of the date with a space between them, and the time of day."""
    day, time = re.sub(r"sept\b", "sep", fold(cell)), "00:00"
    match = TIME.search(day)
    if match:
        day, time = day[: match.start()], match[1].upper()
    if re.fullmatch(r"\d{8}|(19|20)\d{4}", day):
        day = f"{day[:4]} {day[4:6]} {day[6:]}"
    if re.fullmatch(r"\d+[.,]\d|\d{4}[.,]\d+|now|today", day):
        return "", time  # 2020.5 is more likely mid-year than May, and pandas would take "now" at its word
    # Jan-22 is a month, while Jan 22 may be a day.
    day = re.sub(r"^([a-z]+)(?:-| ?')(\d\d)$", r"\1 ' \2", day)
    return re.sub(r"[-/.,年月日 ]+", " ", day).strip(), time


def _parse(days: pd.Series, order: list[str]) -> pd.Series:
    distinct = pd.Series(days.unique(), days.unique(), dtype=object)
    dates = pd.Series(pd.NaT, distinct.index, dtype="datetime64[us]")
    for form in CLEAR + order:
        left = distinct[dates.isna()]
        if len(left):
            dates[left.index] = pd.to_datetime(left, format=form, errors="coerce").dt.as_unit("us")
    return dates.reindex(days).set_axis(days.index)
