"""A finished model: it takes rows in the learner's own columns, and gives predictions with ranges."""

import os
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import pandas as pd

from linreg_course.tables.cells import listing, spelling_among
from linreg_course.tables.options import called
from linreg_course.tables.read import read_as_text, read_table
from linreg_helpers.inputs import Array
from linreg_helpers.model import Model

from .cross_validation import fit, folds, held_out_predictions, held_out_rows
from .encoder import Encoder
from .extrapolation import UsualRows
from .predictions import Predictions
from .ranges import PredictionInterval
from .terms import as_written
from .typed_rows import TypedRows, as_given, typed_features


@dataclass(frozen=True, eq=False, repr=False)
class TableModel:
    encoder: Encoder
    model: Model
    interval: PredictionInterval
    usual: UsualRows
    source: str = ""  # what it was fitted to
    checked: str = ""  # how its ranges did on the test rows
    reading: dict[str, Any] = field(default_factory=dict)  # what must mean the same in a file to predict

    @classmethod
    def fit(cls, encoder: Encoder, table: pd.DataFrame) -> Self:
        study, encoder = encoder.study, encoder.with_categories_of(table)
        all_folds = folds(study, table)
        y_pred = held_out_predictions(encoder, all_folds, [study.penalty])[0]
        interval = PredictionInterval.fit(study.labels(held_out_rows(all_folds)), y_pred)
        model = fit(encoder.matrix(table), study.labels(table), study.penalty)
        return cls(encoder, model, interval, UsualRows.fit(study, table))

    def ranges(self, table: pd.DataFrame) -> Array:
        """Three rows, in the target's units: the predictions, and the low and the high ends of their ranges."""
        y_pred = self.model.predict(self.encoder.matrix(table))
        widths = self.interval.half_widths(y_pred, self.usual.is_unusual(table))
        return self.encoder.study.in_units(np.array([y_pred, y_pred - widths, y_pred + widths]))

    def example_rows(self) -> list[dict[str, Any]]:
        """A typical row, and one that lies beyond the training range, if a feature has a range."""
        rows = [self.encoder.typical_row()]
        for name, (low, _, high) in self.usual.ranges.items():
            if high > low:
                rows.append(rows[0] | {name: high + (high - low)})
                break
        return [{name: _as_typed(value) for name, value in row.items()} for row in rows]

    def predict(self, rows: TypedRows | str | os.PathLike[str], **reading: Any) -> Predictions:
        """For dictionaries, a DataFrame, or a file with the features' columns. The options go to `read_table`."""
        study = self.encoder.study
        if isinstance(rows, str | os.PathLike):
            reading = self.reading | {"totals": False} | reading
            with called("new_reading"):
                table = read_table(
                    rows, study.features, categories=study.categories, dates=study.dates, **reading
                )
                given = read_as_text(rows, study.features, **reading)
            table = table.reindex(given.index)
            gaps = dict.fromkeys(
                _incomplete(table), "No prediction: a value is missing, or this row is a note."
            )
        else:
            given = as_given(rows, self.example_rows()[0])
            table = typed_features(given, study)
            gaps = {
                i: f"No prediction: this row has no value for {listing(table.columns[table.iloc[i].isna()])}."
                for i in _incomplete(table)
            }
        results = self._results(table.reset_index(drop=True), gaps).set_axis(given.index)
        kind = "predicted median" if study.predicts_median else "predicted"  # not words
        name = f"{kind} {study.target}"
        return Predictions(given, results, name, self.interval.level, f"{self}\n{self.checked}")

    def _results(self, table: pd.DataFrame, gaps: dict[int, str]) -> pd.DataFrame:
        """The rows, and the notes on their gaps, are numbered from 0."""
        study, notes = self.encoder.study, dict(gaps)
        for name in study.numbers:
            if name in study.logs:
                problem = f"No prediction: {name!r} is not positive, so it has no logarithm."
                notes |= dict.fromkeys(table.index[table[name] <= 0], problem)

        results = pd.DataFrame(np.nan, table.index, ["prediction", "low", "high"])
        usable = self._spelled_as_in_training(table.drop(index=list(notes)))
        if len(usable):
            ranges = self.ranges(usable)
            results.loc[usable.index] = ranges.T
            for row, doubt in [*self.usual.doubts(usable, ranges[0]), *self._new_categories(usable)]:
                notes[row] = f"{notes.get(row, '')} {doubt}".strip()
        return results.assign(note=[notes.get(row, "") for row in table.index])

    def _spelled_as_in_training(self, table: pd.DataFrame) -> pd.DataFrame:
        table = table.copy()
        for name, known in self.encoder.shares.items():
            table[name] = table[name].map(
                {value: spelling_among(value, known) for value in table[name].unique()}
            )
        return table

    def _new_categories(self, table: pd.DataFrame) -> list[tuple[Any, str]]:
        return [
            (row, f"{name} {value!r} never occurred in training, so it counts as average.")
            for name, known in self.encoder.shares.items()
            for row, value in table[name][~table[name].isin(known)].items()
        ]

    def save(self, path: str | os.PathLike[str]) -> str:
        """As JSON. docs/your-own-model.md has the format. An existing file is never replaced."""
        from .model_file import save_model  # which imports this class

        return save_model(self, path)

    def __repr__(self) -> str:
        return f"A model of {self.encoder.study.target}, from {self.source}."


def _incomplete(table: pd.DataFrame) -> list[int]:
    """The positions of the rows with a gap."""
    return np.flatnonzero(table.isna().any(axis=1)).tolist()


def _as_typed(value: Any) -> float | str:
    return float(as_written(value)) if isinstance(value, float) else as_written(value)
