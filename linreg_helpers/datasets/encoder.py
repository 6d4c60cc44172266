"""Chapter 12: from a table of numbers, categories and dates to the matrix X, and back to words."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from ..features import one_hot
from ..inputs import Array, as_labels
from ..inputs.errors import InputError, explained
from ..model import Model
from .study import Study
from .table.cells import spelling_among

MOST_CATEGORIES, MOST_LISTED = 100, 5
DAY = pd.Timedelta(days=1)
Row = Mapping[str, Any]


class Encoder:
    """Learns from the training rows alone: each category's values, each date's origin, every range."""

    @explained
    def __init__(self, study: Study, train: pd.DataFrame) -> None:
        self._study = study
        self._ranges = {name: (train[name].min(), train[name].max()) for name in study.numbers + study.dates}
        self._middles = {name: train[name].quantile(0.5, interpolation="lower") for name in self._ranges}
        self._shares = {name: train[name].value_counts(normalize=True) for name in study.categories}
        self._target_spread = float(train[study.target].std(ddof=0))
        self.names = list(study.numbers)
        for name, shares in self._shares.items():
            if len(shares) > min(MOST_CATEGORIES, len(train) - 1):
                raise InputError(
                    f"{name!r} has {len(shares):,} different values in {len(train):,} rows, too many for a "
                    f"category (at most {MOST_CATEGORIES}, with several rows each). "
                    "If it holds numbers or dates, list it as such. If it only names each row, leave it out."
                )
            self.names += [f"({name} is {value}, not {shares.index[0]})" for value in shares.index[1:]]
        self.names += [f"({name}, in days after {_shown(self._ranges[name][0])})" for name in study.dates]
        if not self.names:
            raise InputError("Every feature has the same value in all training rows. Choose one that varies.")
        if len(train) < len(self.names) + 2:
            raise InputError(
                f"{len(train)} training rows are too few for {len(self.names)} weights and a bias: the model "
                "could match any labels exactly, and so would learn nothing. Use fewer features or more rows."
            )
        self._largest = np.abs(self.transform(train)).max(axis=0)

    @explained
    def transform(self, table: pd.DataFrame) -> Array:
        """One row of X for each row of the table."""
        blocks = [table[self._study.numbers].to_numpy(dtype=float)]
        for name, shares in self._shares.items():
            known = table[name].isin(shares.index)
            block = one_hot(table[name].where(known, shares.index[0]), list(shares.index))
            if not known.all():
                block[~known] = shares.to_numpy()[1:]
                strangers = table[name][~known].unique()
                listed = ", ".join(map(repr, strangers[:MOST_LISTED])) + ", …" * (
                    len(strangers) > MOST_LISTED
                )
                print(
                    f"{name}: {listed} never occurred in training. {(~known).sum():,} row(s) count as average."
                )
            blocks.append(block)
        blocks += [
            ((table[name] - self._ranges[name][0]) / DAY).to_numpy()[:, None] for name in self._study.dates
        ]
        return np.hstack(blocks)

    def example_rows(self) -> list[dict[str, Any]]:
        """A typical row, and one that lies beyond the training range where a feature has a range."""
        typical = self._middles | {name: shares.index[0] for name, shares in self._shares.items()}
        beyond = [
            typical | {name: high + (high - low)} for name, (low, high) in self._ranges.items() if high > low
        ]
        return [{name: _as_typed(value) for name, value in row.items()} for row in [typical, *beyond[:1]]]

    def new_rows(self, rows: Row | Sequence[Row]) -> Array:
        """X for rows typed as dictionaries. Prints a notice for each value outside the training range."""
        rows = [rows] if isinstance(rows, Mapping) else rows
        if (
            not isinstance(rows, list | tuple)
            or not rows
            or not all(isinstance(row, Mapping) for row in rows)
        ):
            raise InputError(f"Give a list with one dictionary per row, such as {self.example_rows()[:1]}.")
        table = pd.DataFrame([self._checked(row, number) for number, row in enumerate(rows, 1)])
        for name, (low, high) in self._ranges.items():
            for number, value in enumerate(table[name], 1):
                if not low <= value <= high:
                    print(
                        f"Careful with row {number}: {name} = {_shown(value)} lies outside the training range, "
                        f"{_shown(low)} to {_shown(high)}."
                    )
        return self.transform(table)

    def _checked(self, row: Row, number: int) -> dict[str, Any]:
        given = {spelling_among(str(name), self._study.features): value for name, value in row.items()}
        checked: dict[str, Any] = {}
        for name in self._study.features:
            value, place = given.get(name), f"{name!r} in row {number}"
            if value is None:
                raise InputError(f"There is no {place}. Every row needs: {', '.join(self._study.features)}.")
            if name in self._shares:
                checked[name] = spelling_among(str(value), self._shares[name].index)
            elif name in self._study.dates:
                moment = pd.to_datetime(str(value), format="ISO8601", errors="coerce")
                if not isinstance(value, str | date) or pd.isna(moment) or moment.tzinfo:
                    raise InputError(
                        f'Write {place} as year-month-day in quotes, like "2026-03-31", not {value!r}.'
                    )
                checked[name] = moment
            elif np.ndim(value):
                raise InputError(f"{place} must be one number. Give each row a dictionary of its own.")
            else:
                checked[name] = as_labels(value, place)[0]
        return checked

    @explained
    def equation(self, model: Model) -> str:
        """A raw-unit model in the table's own words, with enough digits to be used as printed."""
        largest_term = max(abs(model.b), *np.abs(model.w * self._largest), self._target_spread)
        digits = 4 + int(np.ceil(np.log10(largest_term / self._target_spread)))
        terms = [
            f"  {'-' if weight < 0 else '+'} {abs(weight):.{digits}g} × {name}"
            for weight, name in zip(model.w, self.names, strict=True)
        ]
        remark = [f"Careful: {model.caution}. Is a feature constant, or a mix of others?"] * bool(
            model.caution
        )
        return "\n".join([f"{self._study.target} = {model.b:.{digits}g}", *terms, *remark])


def _as_typed(value: Any) -> float | str:
    return float(_shown(value)) if isinstance(value, float) else _shown(value)


def _shown(value: Any) -> str:
    return f"{value:.14g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
