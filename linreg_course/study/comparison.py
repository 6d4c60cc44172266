"""Models and baselines, scored by cross-validation in the target's own units."""

from dataclasses import replace

import numpy as np
import pandas as pd

from linreg_helpers.inputs import Array

from .baselines import baselines
from .cross_validation import MOST_ROWS, folds, held_out_predictions, held_out_rows
from .digits import Report, shown
from .encoder import Encoder
from .scores import independent_units, score_table, scores_as_text

PENALTIES = {0, 0.01, 0.1, 1}
UNCHANGED, CHANGED = "your columns, unchanged", "with your changes"


class Comparison:
    """`table` has a row for each model and baseline. `rows` are the held-out rows that they predicted."""

    def __init__(self, encoder: Encoder, table: pd.DataFrame, file_name: str) -> None:
        study = encoder.study
        self._study, self._file_name = study, file_name
        all_folds = folds(study, table)
        self.rows = held_out_rows(all_folds)

        self._predictions = {}
        if study.has_changes:
            unchanged = replace(encoder, study=study.without_changes())
            self._predictions[UNCHANGED] = held_out_predictions(unchanged, all_folds, [0])[0]
        penalties = sorted(PENALTIES | {study.penalty})
        fits = held_out_predictions(encoder, all_folds, penalties)
        for penalty, y_pred in zip(penalties, fits, strict=True):
            self._predictions[self._name(penalty)] = study.in_units(y_pred)
        self._chosen = self._name(study.penalty)
        self._y_pred = fits[penalties.index(study.penalty)]

        self.table = score_table(
            self.rows[study.target].to_numpy(),
            baselines(study, table, all_folds),
            self._predictions,
            independent_units(study, all_folds),
        )
        self._fold_count, self._notes = len(all_folds), self._notes_on(table)

    def _name(self, penalty: float) -> str:
        if penalty:
            return f"and with penalty={penalty:.12g}"
        return CHANGED if self._study.has_changes else UNCHANGED

    def _notes_on(self, table: pd.DataFrame) -> list[str]:
        study, notes = self._study, []
        if len(table) > MOST_ROWS:
            notes.append(f"The folds come from a random {MOST_ROWS:,} of the {len(table):,} rows.")
        if study.target in study.logs:
            notes.append(f"With the target in logs, the model predicts the median of {study.target}.")
        if study.split == "time" and table.duplicated(study.split_by).any() and not study.series_columns:
            notes.append(
                "Careful: several rows share a time, so these baselines repeat their mean. If each row belongs to\n"
                'one shop, country or the like, name that column in the study, as in series="country".'
            )
        return notes

    def residuals(self) -> dict[str, tuple[Array, Array]]:
        """For a plot against the predictions: each title's labels and predictions, on the scale of its fit."""
        chosen = self._study.labels(self.rows), self._y_pred
        if not self._study.has_changes:
            return {"Your columns, unchanged": chosen}
        unchanged = self.rows[self._study.target].to_numpy(), self._predictions[UNCHANGED]
        return {"Your columns, unchanged": unchanged, "With your changes": chosen}

    @property
    def units(self) -> list[str]:
        return ["", "logarithm"] if self._study.target in self._study.logs else []  # words

    def feature_residuals(self) -> tuple[pd.DataFrame, Array]:
        """For a plot against the features: the time and each feature, and the chosen model's residuals."""
        study, columns = self._study, {}
        if study.split == "time":
            columns[study.split_by] = self.rows[study.split_by]
        for name in study.features:
            if name in study.logs:
                columns[f"log({name})"] = self.rows[name].transform(np.log)
            else:
                columns[name] = self.rows[name]
        return pd.DataFrame(columns), self._y_pred - study.labels(self.rows)

    def largest_misses(self, count: int = 3) -> Report:
        y, y_pred = self.rows[self._study.target].to_numpy(), self._predictions[self._chosen]
        lines = [f"In {self._file_name}:"]
        for i in np.argsort(-np.abs(y_pred - y))[:count]:
            row = self.rows.index[i]
            if self._study.predicts_median:
                lines.append(f"row {row}: actual {y[i]:,.12g}, predicted median {shown(y_pred[i])}")
            else:
                lines.append(f"row {row}: actual {y[i]:,.12g}, predicted {shown(y_pred[i])}")
        return Report("\n".join(lines))

    def __repr__(self) -> str:
        file, rows, split_by = self._file_name, len(self.rows), self._study.split_by
        if split_by:
            title = f"{file}: {rows:,} held-out rows, in {self._fold_count} folds, by {split_by}"
        else:
            title = f"{file}: {rows:,} held-out rows, in {self._fold_count} folds, at random"
        return "\n".join([title, "", scores_as_text(self.table, self._chosen), *self._notes])
