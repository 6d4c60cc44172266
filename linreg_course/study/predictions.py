"""Predictions beside the rows that they are for, to read or to save."""

import csv
import os
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_course.saving import no_formula, save_text

from .digits import shown, shown_with_a_digit
from .terms import as_written

MOST_SHOWN = 5


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """`table` has the columns prediction, low, high and note, for each of the `given` rows."""

    given: pd.DataFrame
    table: pd.DataFrame
    name: str  # of the predicted value
    level: float
    heading: str

    def save(self, path: str | os.PathLike[str]) -> str:
        """As CSV: all the given columns, and then ours. An existing file is never replaced."""
        ours, widths = self.table, self.table["high"] - self.table["low"]
        if widths.min() > 0:  # six digits of the narrowest range are more than enough
            ours = ours.round(5 - int(np.floor(np.log10(widths.min()))))
        ends = [f"low of {self.level:.0%} range", f"high of {self.level:.0%} range"]  # not words
        names = [self.name, *ends, "careful"]
        has_labels = self.given.index.name != "row" and not isinstance(self.given.index, pd.RangeIndex)
        given = self.given.reset_index(drop=not has_labels, allow_duplicates=True)
        table = pd.concat([given, ours.set_axis(names, axis=1).reset_index(drop=True)], axis=1)
        table = table.rename(columns=lambda name: no_formula(str(name)))
        table = table.map(lambda cell: no_formula(cell) if isinstance(cell, str) else cell)
        text = table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        return save_text(path, ".csv", text, "utf-8-sig")  # Excel needs a byte-order mark to see UTF-8

    def _lines_on(self, position: int) -> list[str]:
        values = [
            f"{name} = {as_written(value)}" for name, value in self.given.iloc[position].dropna().items()
        ]
        lines = [f"row {self.given.index[position]}: {', '.join(values)[:300]}"]
        y_pred, low, high, note = self.table.iloc[position]
        if np.isnan(y_pred):
            return [*lines, f"  {note}"]
        within = max(y_pred - low, abs(y_pred) * 1e-5)
        interval = f"{self.level:.0%} range: {shown_with_a_digit(low, within)} to {shown(high, within)}"
        lines.append(f"  {self.name}: {shown(y_pred, within)}   {interval}")
        if note:
            lines += [f"  Careful: {note}", "  So this range may be too narrow."]
        return lines

    def __repr__(self) -> str:
        lines = [self.heading]
        for position in range(min(len(self.table), MOST_SHOWN)):
            lines += ["", *self._lines_on(position)]
        rest = self.table["note"].iloc[MOST_SHOWN:]
        if len(rest):
            lines += [
                "",
                f"{len(rest):,} more row(s), {(rest != '').sum():,} with a warning. Save them to see all.",
            ]
        return "\n".join(lines)
