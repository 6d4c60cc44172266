"""Read a column of dates, all in one order of day and month.

Every format is spelled out: left to guess, pandas changes the order from one cell to the next.
"""

import re

import pandas as pd

from .cells import bad_cell, fold, quote, without_gaps

TIME = re.compile(r"[t ](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|[+-]\d\d(?::?\d\d)?))?)$")
CLEAR = ["%Y %m %d", "%Y %m", "%m %Y", "%Y", "%d %b %y"] + [
    form.replace("%b", month) for form in ("%d %b %Y", "%b %d %Y", "%b %Y") for month in ("%b", "%B")
]
DAY_FIRST = ["%d %m %Y", "%d %m %y"]
MONTH_FIRST = ["%m %d %Y", "%m %d %y"]
YEAR_FIRST = ["%y %m %d"]  # never chosen: it only casts doubt on the other two


def read_dates(cells: pd.Series, day_first: bool | None) -> pd.Series:
    """The cells as datetime64, without the empty ones."""
    cells = without_gaps(cells)
    split = {cell: _split(cell) for cell in cells.unique()}
    parts = [split[cell] for cell in cells.tolist()]
    days = pd.Series([day for day, _ in parts], cells.index, dtype=object)
    times = pd.Series(["2000-01-01 " + time for _, time in parts], cells.index, dtype=object)
    moments = pd.to_datetime(times, format="mixed", utc=True, errors="coerce").dt.tz_localize(None)
    clock = moments.dt.as_unit("us") - pd.Timestamp("2000-01-01")

    by_day, by_month, by_year = (
        _parse(days, order) + clock for order in (DAY_FIRST, MONTH_FIRST, YEAR_FIRST)
    )
    if (neither := by_day.isna() & by_month.isna()).any():
        raise bad_cell(
            cells[neither],
            "is not a date that can be read. Write it like 2026-04-30, or format the column as dates.",
        )
    if day_first is not None:
        dates = by_day if day_first else by_month
        if dates.isna().any():
            raise bad_cell(cells[dates.isna()], f"is not a date with day_first={day_first}. Check both.")
        return dates

    readings = [dates for dates in (by_day, by_month) if dates.notna().all()]
    if not readings:
        rare, common = sorted((cells[by_day.isna()], cells[by_month.isna()]), key=len)
        raise bad_cell(
            rare,
            f"has day and month in another order than {quote(common.iloc[0])} in row {common.index[0]}. "
            "Write the whole column one way.",
        )
    for other in [*readings[1:], by_year]:
        if other.notna().all() and (differ := other != readings[0]).any():
            raise bad_cell(
                cells[differ],
                f"could mean {readings[0][differ].iloc[0]:%d %B %Y} or {other[differ].iloc[0]:%d %B %Y}. "
                "Pass day_first=True for day/month/year, or day_first=False for month/day/year. "
                "A year that comes first needs four digits.",
            )
    return readings[0]


def _split(cell: str) -> tuple[str, str]:
    """The parts of the date with a space between them, and the time of day."""
    day, time = fold(cell), "00:00"
    if match := TIME.search(day):
        day, time = day[: match.start()], match[1].upper()
    if day.isdigit() and len(day) == 8:
        return f"{day[:4]} {day[4:6]} {day[6:]}", time
    if re.fullmatch(r"\d+[.,]\d", day) or re.fullmatch(r"\d{4}[.,]\d+", day):
        return "", time  # 2020.5 is more likely mid-year than May
    return re.sub(r"[-/.,年月日 ]+", " ", day).strip(), time


def _parse(days: pd.Series, order: list[str]) -> pd.Series:
    distinct = pd.Series(days.unique(), days.unique(), dtype=object)
    dates = pd.Series(pd.NaT, distinct.index, dtype="datetime64[us]")
    for form in CLEAR + order:
        # pandas reads these two words as the present moment, whatever the format.
        left = distinct[dates.isna() & ~distinct.isin(["now", "today"])]
        if left.empty:
            break
        dates[left.index] = pd.to_datetime(left, format=form, errors="coerce").dt.as_unit("us")
    return dates.reindex(days).set_axis(days.index)
