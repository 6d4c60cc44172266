"""From a file and a study to the three sets, in one call that every cell can afford to make."""

import copy
import hashlib
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import cached_property
from io import StringIO
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binom

from ...inputs import Array
from ...inputs.errors import InputError
from ..table.files import read_bytes
from ..table.options import Options
from .comparison import Comparison, test_report
from .digits import Report
from .encoder import Encoder
from .study import Study
from .table_model import TableModel
from .validation import repeats
from .weights import weights_report


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """A file's usable rows, as tables and as numbers, and the results that follow from them."""

    file_name: str
    table: pd.DataFrame
    train: pd.DataFrame
    valid: pd.DataFrame
    test: pd.DataFrame
    encoder: Encoder
    X_train: Array
    X_valid: Array
    X_test: Array
    y_train: Array
    y_valid: Array
    y_test: Array
    notices: str
    options: dict[str, Any]

    @property
    def study(self) -> Study:
        return self.encoder.study

    @cached_property
    def _before_test(self) -> pd.DataFrame:
        return pd.concat([self.train, self.valid])

    @cached_property
    def _repeats(self) -> pd.DataFrame:
        return repeats(self.study, self.table)

    @cached_property
    def comparison(self) -> Comparison:
        """Cross-validation on all the rows but the test set."""
        return Comparison(self.study, self._before_test, self._repeats, self.file_name)

    @cached_property
    def _tested(self) -> tuple[Array, str]:
        """The test rows' predictions, and a sentence on how often their ranges held."""
        tested = TableModel.fit(self.study, self._before_test, self.comparison.penalty)
        y, (y_pred, low, high), level = (
            self.test[self.study.target],
            tested.ranges(self.test),
            tested.reach.level,
        )
        rounding = 1e-9 * self.table[self.study.target].std()
        held = int(y.between(low - rounding, high + rounding).sum())
        said = f"On the test rows, {level:.0%} ranges like these held the real value {held:,} times in {len(y):,}."
        too_few = held / len(y) < level - 0.02 and binom.cdf(held, len(y), level) < 0.05
        return y_pred, said + " That is too few, so expect larger misses than the ranges say." * bool(too_few)

    @cached_property
    def test_score(self) -> str:
        target, together = (
            self.study.target,
            self.test[self.study.split_by] if self.study.split_by else self.test.index,
        )
        predictions = {
            "model": self._tested[0],
            "baseline: the mean": np.full(len(self.test), self._before_test[target].mean()),
        }
        predictions |= {
            f"baseline: {name}": column[self.test.index].to_numpy() for name, column in self._repeats.items()
        }
        return test_report(self.test[target].to_numpy(), predictions, pd.factorize(together)[0])

    @cached_property
    def model(self) -> TableModel:
        """Fitted to all the rows, with the penalty that the comparison chose."""
        return replace(
            TableModel.fit(self.study, self.table, self.comparison.penalty),
            source=f"{len(self.table):,} rows of {self.file_name}",
            checked=self._tested[1],
            missing=Options(**self.options).missing,
        )

    @cached_property
    def weights(self) -> Report:
        return weights_report(self.model.encoder, self.table, self.comparison.penalty, self.file_name)

    def __repr__(self) -> str:
        return (
            f"{self.notices}{self.file_name}: {len(self.train):,} rows to train, "
            f"{len(self.valid):,} to validate, {len(self.test):,} to test"
        )


_latest: dict[str, Prepared] = {}


def prepare(study: Study, path: str | PathLike[str], **options: Any) -> Prepared:
    """Read the file, split it, and encode it by its training rows. The options go to `read_table`.

    The result is reused for as long as the file's contents, the study and the options stay the same.
    """
    if not isinstance(study, Study):
        raise InputError("The study comes first, and then the file: prepare(study, path).")
    key = repr([hashlib.sha256(read_bytes(path)).digest(), path, vars(study), options])
    if key not in _latest:
        _latest.clear()
        study = copy.deepcopy(study)  # some results are computed later, and the learner's own may change
        with redirect_stdout(StringIO()) as notices:
            table = study.read(path, **options)
            train, valid, test = sets = study.split(table)
            encoder = Encoder(study, train)
            X_train, X_valid, X_test = (encoder.transform(rows) for rows in sets)
        y_train, y_valid, y_test = (study.labels(rows) for rows in sets)
        _latest[key] = Prepared(
            Path(path).name, table, train, valid, test, encoder,
            X_train, X_valid, X_test, y_train, y_valid, y_test, notices.getvalue(), options,
        )  # fmt: skip
    return _latest[key]
