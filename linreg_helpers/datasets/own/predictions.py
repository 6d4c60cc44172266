"""Predictions beside the rows that they are for, to read or to save."""

import csv
import os
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..saving import no_formula, save_text
from .digits import shown
from .terms import as_written

MOST_SHOWN = 5


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """`table` has the columns prediction, low, high and note, for each of the `given` rows."""

    given: pd.DataFrame
    table: pd.DataFrame
    target: str
    level: float
    heading: str

    def save(self, path: str | os.PathLike[str]) -> str:
        """As CSV: all the given columns, and then ours. An existing file is never replaced."""
        names = [
            f"predicted {self.target}",
            *(f"{end} of {self.level:.0%} range" for end in ("low", "high")),
            "careful",
        ]
        ours = self.table.set_axis(names, axis=1)
        for name in names[:3]:  # six digits of the range's width are more than enough
            ours[name] = ours[name].round(
                5 - int(np.log10((self.table["high"] - self.table["low"]).min() or 1e-9) // 1)
            )
        named = self.given.index.name != "row" and not isinstance(self.given.index, pd.RangeIndex)
        table = pd.concat(
            [self.given.reset_index(drop=not named, allow_duplicates=True), ours.reset_index(drop=True)],
            axis=1,
        )
        table = table.rename(columns=lambda name: no_formula(str(name)))
        table = table.map(lambda cell: no_formula(cell) if isinstance(cell, str) else cell)
        text = table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        return save_text(path, ".csv", text, "utf-8-sig")  # Excel needs the mark to see UTF-8

    def __repr__(self) -> str:
        lines = [self.heading]
        for i, (row, y_pred, low, high, note) in enumerate(self.table.head(MOST_SHOWN).itertuples()):
            values = self.given.iloc[i].dropna()
            lines += [
                "",
                f"row {row}: "
                + ", ".join(f"{name} = {as_written(value)}" for name, value in values.items())[:300],
            ]
            if predicted := not np.isnan(y_pred):
                y_pred, low, high = (
                    shown(v, max(y_pred - low, abs(y_pred) * 1e-5)) for v in (y_pred, low, high)
                )
                lines.append(f"  predicted {self.target}: {y_pred}   {self.level:.0%} range: {low} to {high}")
            lines += [f"  Careful: {note}"] * bool(note)
            lines += ["  So this range may be too narrow."] * (bool(note) and predicted)
        if len(rest := self.table.iloc[MOST_SHOWN:]):
            lines += [
                "",
                f"{len(rest):,} more row(s), {rest['note'].astype(bool).sum():,} with a warning. Save them to see all.",
            ]
        return "\n".join(lines)
