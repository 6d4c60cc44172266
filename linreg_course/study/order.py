"""The order in which a reader expects a category's values."""

import calendar
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial


def in_natural_order(values: Iterable[str]) -> list[str]:
    """Months and weekdays by the calendar, numbers by size, and other text by the alphabet, with Q2 before Q10."""
    values = sorted(values)
    for names in (calendar.month_name[1:], calendar.day_name[:]):
        with suppress(ValueError):
            return sorted(values, key=partial(_place_among, names))
    with suppress(ValueError):
        return sorted(values, key=lambda value: float(value.replace(",", ".")))
    return sorted(values, key=lambda value: re.sub(r"\d+", lambda n: n[0].zfill(20), value.casefold()))


def _place_among(names: list[str], value: str) -> int:
    """A name may be cut short, as in Sept. Raises a ValueError if it is none of them."""
    start = value.casefold().removesuffix(".")
    return [len(start) >= 3 and name.casefold().startswith(start) for name in names].index(True)
