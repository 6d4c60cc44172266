"""Chapter 12: from a file and a study to the three sets, in one call that every cell can afford to make."""

import hashlib
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from ..inputs import Array
from ..inputs.errors import InputError
from .encoder import Encoder
from .study import Study
from .table.files import read_bytes


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """A file's usable rows, as tables and as numbers."""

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
        with redirect_stdout(StringIO()) as notices:
            table = study.read(path, **options)
            train, valid, test = sets = study.split(table)
            encoder = Encoder(study, train)
            X_train, X_valid, X_test = (encoder.transform(rows) for rows in sets)
        y_train, y_valid, y_test = (rows[study.target].to_numpy() for rows in sets)
        _latest[key] = Prepared(
            Path(path).name, table, train, valid, test, encoder,
            X_train, X_valid, X_test, y_train, y_valid, y_test, notices.getvalue(),
        )  # fmt: skip
    return _latest[key]
