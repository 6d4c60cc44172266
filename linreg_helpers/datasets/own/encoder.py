"""From a table of numbers, categories and dates to the matrix X, and what is unusual about new rows."""

import copy
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
import pandas as pd

from ...inputs import Array
from ...inputs.errors import InputError, explained
from ...model import Model
from ..table.cells import listing, spelling_among
from .study import Study
from .terms import Term, as_written, terms
from .typed_rows import Rows, as_table

MOST_CATEGORIES, MOST_COLUMNS, MOST_LISTED = 100, 1000, 5
USUAL_SHARE = 0.975  # of the training rows, whose combinations of values count as usual


class Encoder:
    """Learns from the training rows alone: each category's values, each date's origin, every range."""

    @explained
    def __init__(self, study: Study, train: pd.DataFrame) -> None:
        self.study = study
        self._ranges = {
            name: (train[name].min(), train[name].quantile(0.5, interpolation="lower"), train[name].max())
            for name in [*study.numbers, *study.dates, study.target]
        }
        self._shares = {name: train[name].value_counts(normalize=True) for name in study.categories}
        for name, shares in self._shares.items():
            if len(shares) > min(MOST_CATEGORIES, len(train) - 1):
                raise InputError(
                    f"{name!r} has {len(shares):,} different values in {len(train):,} rows, too many for a "
                    f"category (at most {MOST_CATEGORIES}, with several rows each). "
                    "If it holds numbers or dates, list it as such. If it only names each row, leave it out."
                )
        if not (d := len(self.names)):
            raise InputError("Every feature has the same value in all training rows. Choose one that varies.")
        if d > MOST_COLUMNS:
            raise InputError(
                f"This study makes {d:,} columns, and the limit is {MOST_COLUMNS:,}. "
                "Use fewer categories or interactions."
            )
        if len(train) < d + 2:
            raise InputError(
                f"{len(train)} training rows are too few for {d} weights and a bias: the model "
                "could match any labels exactly, and so would learn nothing. Use fewer features or more rows."
            )
        self._largest = np.abs(self.transform(train)).max(axis=0)
        self._target_spread = float(study.labels(train).std())
        places = self._places(train)
        self._centre = places.mean(axis=0)
        self._metric = np.linalg.pinv((places - self._centre).T @ (places - self._centre) / len(train))
        self._usual = float(np.quantile(self._distances(train), USUAL_SHARE, method="lower"))

    def terms(self, table: pd.DataFrame | None = None) -> list[Term]:
        table = pd.DataFrame([self._typical()]) if table is None else table
        return terms(self.study, table, self._ranges, self._shares)

    @property
    def names(self) -> list[str]:
        return [term.name for term in self.terms()]

    def matrix(self, table: pd.DataFrame) -> Array:
        return np.column_stack([term.values for term in self.terms(table)])

    @explained
    def transform(self, table: pd.DataFrame) -> Array:
        """One row of X for each row of the table. Prints a notice for categories that are new."""
        for name, shares in self._shares.items():
            if len(new := table[name][~table[name].isin(shares.index)]):
                listed = listing(new.unique(), MOST_LISTED)
                print(f"{name}: {listed} never occurred in training. {len(new):,} row(s) count as average.")
        return self.matrix(table)

    def for_fold(self, train: pd.DataFrame) -> Self:
        """With the same columns, but knowing only the categories of these rows."""
        other = copy.copy(self)
        other._shares = {
            name: train[name].value_counts(normalize=True).reindex(shares.index, fill_value=0)
            for name, shares in self._shares.items()
        }
        return other

    def _typical(self) -> dict[str, Any]:
        middles = {name: self._ranges[name][1] for name in self.study.numbers + self.study.dates}
        return middles | {name: shares.index[0] for name, shares in self._shares.items()}

    def example_rows(self) -> list[dict[str, Any]]:
        """A typical row, and one that lies beyond the training range where a feature has a range."""
        typical = self._typical()
        beyond = [
            typical | {name: high + (high - low)}
            for name, (low, _, high) in self._ranges.items()
            if high > low and name in typical
        ]
        return [{name: _as_typed(value) for name, value in row.items()} for row in [typical, *beyond[:1]]]

    def as_known(self, table: pd.DataFrame) -> pd.DataFrame:
        """With each category spelled as it was in training."""
        table = table.copy()
        for name, shares in self._shares.items():
            table[name] = table[name].map({v: spelling_among(v, shares.index) for v in table[name].unique()})
        return table

    def new_rows(self, rows: Rows) -> Array:
        """X for a DataFrame, or for rows typed as dictionaries. Prints a notice for each unusual row."""
        table = self.as_known(as_table(rows, self.study, self.example_rows()[:1]))
        for number, doubt in sorted(self.doubts(table)):
            print(f"Careful with row {number}: {doubt}")
        return self.transform(table)

    def unusual(self, table: pd.DataFrame) -> Any:
        """True for each row that is outside a range, or far from the training rows in its combination of values."""
        outside = np.any(np.abs(self._places(table) - 0.5) > 0.5, axis=1)
        return outside | (self._distances(table) > self._usual * (1 + 1e-9))

    def doubts(self, table: pd.DataFrame) -> Iterator[tuple[Any, str]]:
        """The rows, by their index, whose numbers and dates are unlike the training rows', each with a sentence."""
        unusual = pd.Series(self.unusual(table), table.index)
        for name in self.study.numbers + self.study.dates:
            low, _, high = self._ranges[name]
            unusual &= (inside := table[name].between(low, high))
            for row, value in table[name][~inside].items():
                known = f"{as_written(low)} to {as_written(high)}"
                yield row, f"{name} = {as_written(value)} lies outside the training range, {known}."
        for row in table.index[unusual]:
            yield (
                row,
                f"Taken together, its values are more unusual than {USUAL_SHARE:.1%} of the training rows.",
            )

    def other_doubts(self, table: pd.DataFrame, y_pred: Array) -> Iterator[tuple[Any, str]]:
        """New categories, and predictions unlike any label."""
        for name, shares in self._shares.items():
            for row, value in table[name][~table[name].isin(shares.index)].items():
                yield row, f"{name} {value!r} never occurred in training, so it counts as average."
        low, _, high = self._ranges[self.study.target]
        for row in table.index[(y_pred < low) | (y_pred > high)]:
            yield (
                row,
                f"The prediction lies outside the training labels, {as_written(low)} to {as_written(high)}.",
            )

    def _places(self, table: pd.DataFrame) -> Array:
        """The numbers and dates, each as a share of its range."""
        places = np.zeros((len(table), len(names := self.study.numbers + self.study.dates)))
        for j, name in enumerate(names):
            low, _, high = self._ranges[name]
            places[:, j] = (table[name] - low) / (high - low) if high > low else 0
        return places

    def _distances(self, table: pd.DataFrame) -> Array:
        """Mahalanobis's, squared: it is large against the grain of the correlations, as leverage is."""
        away = self._places(table) - self._centre
        return np.sum(away @ self._metric * away, axis=1)

    @explained
    def equation(self, model: Model) -> str:
        """A raw-unit model in the table's own words, with enough digits to be used as printed."""
        largest_term = max(abs(model.b), *np.abs(model.w * self._largest), self._target_spread)
        digits = 4 + int(np.ceil(np.log10(largest_term / self._target_spread)))
        lines = [
            f"  {'-' if weight < 0 else '+'} {abs(weight):.{digits}g} × {name}"
            for weight, name in zip(model.w, self.names, strict=True)
        ]
        remark = [f"Careful: {model.caution}. Is a feature constant, or a mix of others?"] * bool(
            model.caution
        )
        return "\n".join([f"{self.study.label_name} = {model.b:.{digits}g}", *lines, *remark])

    def state(self) -> dict[str, Any]:
        """For a model's file."""
        return {
            "low, middle and high": {
                name: [v.isoformat() if name in self.study.dates else float(v) for v in values]
                for name, values in self._ranges.items()
            },
            "shares of the categories": {name: shares.to_dict() for name, shares in self._shares.items()},
            "usual rows": {
                "centre": self._centre.tolist(),
                "metric": self._metric.tolist(),
                "limit": self._usual,
            },
            "sizes": {"columns": self._largest.tolist(), "labels": self._target_spread},
        }

    @classmethod
    def from_state(cls, study: Study, state: dict[str, Any]) -> Self:
        self, usual = cls.__new__(cls), state["usual rows"]
        self.study = study
        self._ranges = {
            name: tuple(map(pd.Timestamp if name in study.dates else float, values))
            for name, values in state["low, middle and high"].items()
        }
        self._shares = {name: pd.Series(state["shares of the categories"][name]) for name in study.categories}
        self._centre, self._usual = np.array(usual["centre"], dtype=float), float(usual["limit"])
        self._metric = np.array(usual["metric"], dtype=float).reshape(2 * self._centre.shape)
        self._largest, self._target_spread = np.array(state["sizes"]["columns"]), state["sizes"]["labels"]
        return self


def _as_typed(value: Any) -> float | str:
    return float(as_written(value)) if isinstance(value, float) else as_written(value)
