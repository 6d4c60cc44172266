"""A model's columns: what a number, a date or a category becomes, and the products of such columns.

A saved model finds its weights by these names, so a change to a name needs a new format of the file.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from linreg_helpers.inputs import Array

from .order import in_natural_order

DAY = pd.Timedelta(days=1)


class Range(NamedTuple):
    """Of numbers, or of dates."""

    low: Any
    middle: Any
    high: Any

    @classmethod
    def of(cls, column: pd.Series) -> "Range":
        return cls(column.min(), column.quantile(0.5, interpolation="lower"), column.max())


@dataclass(frozen=True)
class Term:
    name: str
    values: Array
    change: str = ""  # a change of the column that a reader can picture,
    step: float = 1  # and its size


# number_terms, log_terms and date_terms each give two terms: the feature's own column, and the same measured from
# its middle. Squares and products use the second, so that the first's weight is the feature's slope at its middle.


def number_terms(name: str, column: pd.Series, known: Range) -> tuple[Term, Term]:
    values, span = column.to_numpy(dtype=float), known.high - known.low
    step = 1.0
    if span and not 0.5 <= span < 1e4:
        step = 10 ** np.floor(np.log10(span) - 1)
    own = Term(name, values, f"{name}: {step:,.12g} more", step)
    return own, Term(f"({name} − {as_written(known.middle)})", values - known.middle)


def log_terms(name: str, column: pd.Series, known: Range) -> tuple[Term, Term]:
    values = np.log(column.to_numpy(dtype=float))
    own = Term(f"log({name})", values, f"{name}: 10% more", np.log(1.1))
    centred_name = f"log({name} / {as_written(known.middle)})"  # not words
    return own, Term(centred_name, values - np.log(known.middle))


def date_terms(name: str, column: pd.Series, known: Range) -> tuple[Term, Term]:
    middle = as_written(known.middle)
    if known.high - known.low > 365 * DAY:
        days, change = 365.25, f"{name}: a year later"
        centred_name = f"(years from {name} {middle})"  # not words
    else:
        days, change = 1, f"{name}: a day later"
        centred_name = f"(days from {name} {middle})"  # not words
    after_first = ((column - known.low) / DAY).to_numpy(dtype=float)
    from_middle = ((column - known.middle) / DAY / days).to_numpy(dtype=float)
    own = Term(f"({name}, in days after {as_written(known.low)})", after_first, change, days)  # not words
    return own, Term(centred_name, from_middle)


def dummy_terms(name: str, column: pd.Series, shares: dict[str, float], reference: str) -> list[Term]:
    """A value that training never saw counts as the average: each dummy gets its share of the training rows."""
    values = in_natural_order(shares)
    places = pd.Index(values).get_indexer(pd.Index(column))
    seen = np.isin(places, [place for place, value in enumerate(values) if shares[value] > 0])
    return [
        Term(
            dummy_name(name, value, reference),
            np.where(seen, places == place, shares[value]),
            f"{name}: {value}, not {reference}",
        )
        for place, value in enumerate(values)
        if value != reference
    ]


def dummy_name(name: str, value: str, reference: str) -> str:
    return f"({name} is {value}, not {reference})"  # not words


def product_term(a: Term, b: Term) -> Term:
    name = f"{a.name}²" if a is b else f"{a.name} × {b.name}"
    return Term(name, a.values * b.values, name)


def as_written(value: Any) -> str:
    return f"{value:.14g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
