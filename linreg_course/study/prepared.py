"""From a file and a study to the three sets and all results, in one call that every cell can afford to make."""

import copy
import hashlib
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cached_property
from io import StringIO
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from linreg_course.tables.cells import listing
from linreg_course.tables.files import read_bytes
from linreg_course.tables.options import Options
from linreg_course.tables.read import first_rows
from linreg_helpers.errors import InputError
from linreg_helpers.inputs import Array

from .baselines import baselines
from .comparison import Comparison
from .cross_validation import three_sets
from .encoder import Encoder
from .scores import independent_units, score_table, scores_as_text
from .study import Study
from .suitability import ask_about_time, check_logs, check_size, check_target, find_series
from .table_model import TableModel
from .weights import Weights


class Analysis:
    """A file's usable rows, as tables and as numbers. Each result is computed when it is first asked for."""

    def __init__(self, study: Study, path: str | PathLike[str], answers: dict[str, Any]) -> None:
        self.study, self.file_name = study, Path(path).name
        self._options = Options.from_answers(answers)
        with redirect_stdout(StringIO()) as notices:
            self.table = study.read(path, **answers)
            check_size(study, self.table)
            check_target(study, self.table)
            check_logs(study, self.table)
            if not study.split_was_chosen:
                ask_about_time(
                    study, self.table, first_rows(path, study.features, self._options), self._options
                )
            study.series_columns = find_series(study, self.table)
            self.train, self.valid, self.test = sets = three_sets(study, self.table)
            self.encoder = Encoder.fit(study, self.train)
            self._point_out_new_categories()
        self.notices = notices.getvalue()
        self.X_train, self.X_valid, self.X_test = map(self.encoder.matrix, sets)
        self.y_train, self.y_valid, self.y_test = map(study.labels, sets)

    def _point_out_new_categories(self) -> None:
        for name, known in self.encoder.shares.items():
            new = self.table[name][~self.table[name].isin(known)]
            if len(new):
                print(
                    f"{name}: {listing(new.unique(), 5)} never occurred in training. "
                    f"{len(new):,} row(s) count as average until the model is fitted to them."
                )

    @cached_property
    def _before_test(self) -> pd.DataFrame:
        return pd.concat([self.train, self.valid])

    @cached_property
    def comparison(self) -> Comparison:
        """Cross-validation on all the rows but the test set."""
        return Comparison(self.encoder, self._before_test, self.file_name)

    @cached_property
    def _test_ranges(self) -> Array:
        return TableModel.fit(self.encoder, self._before_test).ranges(self.test)

    @cached_property
    def test_score(self) -> str:
        study, one_fold = self.study, [(self._before_test, self.test)]
        y_pred, _, _ = self._test_ranges
        scores = score_table(
            self.test[study.target].to_numpy(),
            baselines(study, self.table, one_fold),
            {"your model": y_pred},
            independent_units(study, one_fold),
        )
        return f"On {len(self.test):,} test rows:\n\n{scores_as_text(scores, chosen='')}"

    @cached_property
    def model(self) -> TableModel:
        """Fitted to all the rows."""
        _, low, high = self._test_ranges
        rounding = 1e-9 * self.table[self.study.target].std()
        held = self.test[self.study.target].between(low - rounding, high + rounding).sum()
        gap_marks = {name: self._options.missing_for(name) for name in self.study.features}
        return replace(
            TableModel.fit(self.encoder, self.table),
            source=f"{len(self.table):,} rows of {self.file_name}",
            checked=f"Ranges made in this way held the real value in {held:,} of {len(low):,} test rows "
            f"({held / len(low):.0%}).",
            reading={
                "missing": {name: marks for name, marks in gap_marks.items() if marks} or [],
                "percent_as_fraction": self._options.percent_as_fraction,
            },
        )

    @cached_property
    def weights(self) -> Weights:
        return Weights(self.model.encoder, self.model.model, self.table, self.model.source)

    @property
    def X(self) -> Array:
        """All the rows, with a column for each of the final model's weights."""
        return self.model.encoder.matrix(self.table)

    @property
    def y(self) -> Array:
        return self.study.labels(self.table)


def _copy_of(name: str) -> Any:
    return cached_property(lambda prepared: copy.deepcopy(getattr(prepared._analysis, name)))


class Prepared:
    """One caller's view of an analysis. It hands out copies, so a change in place spoils no later cell."""

    file_name = _copy_of("file_name")
    study = _copy_of("study")
    table = _copy_of("table")
    train = _copy_of("train")
    valid = _copy_of("valid")
    test = _copy_of("test")
    encoder = _copy_of("encoder")
    X = _copy_of("X")
    X_train = _copy_of("X_train")
    X_valid = _copy_of("X_valid")
    X_test = _copy_of("X_test")
    y = _copy_of("y")
    y_train = _copy_of("y_train")
    y_valid = _copy_of("y_valid")
    y_test = _copy_of("y_test")
    comparison = _copy_of("comparison")
    test_score = _copy_of("test_score")
    model = _copy_of("model")
    weights = _copy_of("weights")

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def __repr__(self) -> str:
        sets = self._analysis
        return (
            f"{sets.notices}{sets.file_name}: {len(sets.train):,} rows to train, "
            f"{len(sets.valid):,} to validate, {len(sets.test):,} to test"
        )


_latest: dict[str, Analysis] = {}


def prepare(study: Study, path: str | PathLike[str], **options: Any) -> Prepared:
    """Read the file, split it, and encode it by its training rows. The options go to `read_table`.

    The work is reused for as long as the file's contents, the study and the options stay the same.
    """
    if not isinstance(study, Study):
        raise InputError("The study comes first, and then the file: prepare(study, path).")
    key = repr([hashlib.sha256(read_bytes(path)).digest(), path, vars(study), options])
    if key not in _latest:
        _latest.clear()
        # Some results are computed later, and by then the learner may have changed these.
        _latest[key] = Analysis(copy.deepcopy(study), path, copy.deepcopy(options))
    return Prepared(_latest[key])
