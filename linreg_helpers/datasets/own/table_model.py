"""A finished model: it takes rows in the learner's own columns, and can be kept in a file."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from ...inputs import Array
from ...inputs.errors import InputError
from ...model import Model
from ..saving import save_text
from ..table.files import read_bytes
from ..table.options import called
from ..table.read import read_as_text
from .encoder import Encoder
from .predictions import Predictions
from .ranges import Reach
from .study import Study
from .typed_rows import Rows, as_table
from .validation import affordable, fit, folds, held_out

KIND, FORMAT = "linreg-course model", 1


@dataclass(frozen=True, eq=False, repr=False)
class TableModel:
    encoder: Encoder
    model: Model
    penalty: float
    reach: Reach
    source: str = ""  # what it was fitted to
    checked: str = ""  # how its ranges did on the test rows
    missing: list[Any] = field(default_factory=list)  # the marks for a gap in the file that it came from

    @classmethod
    def fit(cls, study: Study, table: pd.DataFrame, penalty: float) -> Self:
        encoder, sample = Encoder(study, table), affordable(table)
        rounds = folds(study, sample)
        y = study.labels(sample)[np.concatenate([out for _, out in rounds])]
        reach = Reach.fit(y, held_out(encoder, sample, rounds, [penalty])[0])
        return cls(encoder, fit(encoder.matrix(table), study.labels(table), penalty), penalty, reach)

    def ranges(self, table: pd.DataFrame) -> Array:
        """Three rows, in the target's units: the predictions, and the low and the high ends of their ranges."""
        y_pred = self.model.predict(self.encoder.matrix(table))
        return self.encoder.study.in_units(
            y_pred + np.outer([0, -1, 1], self.reach.at(y_pred, self.encoder.unusual(table)))
        )

    def example_rows(self) -> list[dict[str, Any]]:
        return self.encoder.example_rows()

    def predict(self, rows: Rows | str | os.PathLike[str], **reading: Any) -> Predictions:
        """For dictionaries, a DataFrame, or a file with the features' columns. The options go to `read_table`."""
        study = self.encoder.study
        if isinstance(rows, str | os.PathLike):
            reading = {"missing": self.missing, "totals": False} | reading
            with called("new_reading"):
                table = study.read(rows, target=False, **reading)
                given = read_as_text(rows, study.features, **reading)
            positive = (table[[name for name in study.logs if name in study.numbers]] > 0).all(axis=1)
            results = self._results(table[positive] if positive.any() else table).reindex(given.index)
            results.loc[table.index[~positive], "note"] = (
                "No prediction: only positive numbers have a logarithm."
            )
            results = results.fillna({"note": "No prediction: a value is missing, or this row is a note."})
        else:
            results = self._results(as_table(rows, study, self.example_rows()[:1]))
            if isinstance(rows, pd.DataFrame):
                given = rows
            else:
                given = pd.DataFrame(rows if isinstance(rows, list | tuple) else [rows], results.index)
            results.index = given.index
        return Predictions(given, results, study.target, self.reach.level, f"{self}\n{self.checked}")

    def _results(self, table: pd.DataFrame) -> pd.DataFrame:
        table = self.encoder.as_known(table)
        y_pred, low, high = self.ranges(table)
        notes = dict.fromkeys(table.index, "")
        for row, doubt in [*self.encoder.doubts(table), *self.encoder.other_doubts(table, y_pred)]:
            notes[row] = f"{notes[row]} {doubt}".strip()
        return pd.DataFrame(
            {"prediction": y_pred, "low": low, "high": high, "note": notes.values()}, table.index
        )

    def save(self, path: str | os.PathLike[str]) -> str:
        """As JSON. docs/your-own-model.md has the format. An existing file is never replaced."""
        state = {
            "kind": KIND,
            "format": FORMAT,
            "source": self.source,
            "study": self.encoder.study.state(),
            "bias": self.model.b,
            "weights": [[name, w] for name, w in zip(self.encoder.names, self.model.w.tolist(), strict=True)],
            "penalty": self.penalty,
            "range": asdict(self.reach),
            "checked": self.checked,
            "missing": self.missing,
            **self.encoder.state(),
        }
        return save_text(path, ".json", json.dumps(state, indent=2, ensure_ascii=False), "utf-8")

    def __repr__(self) -> str:
        return f"A model of {self.encoder.study.target}, from {self.source}."


def load_model(path: str | os.PathLike[str]) -> TableModel:
    """Read what `save` wrote. The file holds only numbers and names, so loading it runs no code."""
    content, name = read_bytes(path), Path(path).name
    try:
        state = json.loads(content)
        if state["kind"] != KIND:
            raise ValueError("another kind of file")
        if state["format"] == FORMAT:
            encoder = Encoder.from_state(Study(**state["study"]), state)
            weights = Model(np.array([w for _, w in state["weights"]]), state["bias"])
            reach = Reach(**state["range"])
            model = TableModel(
                encoder, weights, state["penalty"], reach, state["source"], state["checked"], state["missing"]
            )
            model.predict(model.example_rows()[:1])  # so that damage shows now
            return model
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"'{name}' is not a model that this course saved, or it has been damaged.") from None
    raise InputError(
        f"'{name}' has format {state['format']!r}, from a later release. Update the course to open it."
    )
