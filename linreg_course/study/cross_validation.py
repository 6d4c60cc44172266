"""The three sets, the folds and the fits, in the way that a study asks for."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, TimeSeriesSplit

from linreg_helpers.errors import InputError
from linreg_helpers.exact import least_squares
from linreg_helpers.inputs import Array
from linreg_helpers.model import Model
from linreg_helpers.penalties import ridge
from linreg_helpers.scaling import Standardizer, spread
from linreg_helpers.splits import Rows, group_numbers, group_split, k_fold, random_split, time_split

from .encoder import Encoder
from .study import Study

SHARES = (0.7, 0.15, 0.15)
FOLDS, MOST_ROWS = 5, 20_000
Fold = tuple[pd.DataFrame, pd.DataFrame]  # the rows to fit, and the rows to predict


def three_sets(study: Study, table: pd.DataFrame) -> list[pd.DataFrame]:
    """The training, validation and test rows."""
    if study.split == "random":
        parts = random_split(len(table), SHARES)
    elif study.split == "time":
        parts = time_split(table[study.split_by], SHARES)
    else:
        parts = group_split(table[study.split_by], SHARES)
    labels = table[study.target].to_numpy()[parts[0]]
    if not spread(labels):
        raise InputError(
            f"{study.target!r} is {labels[0]:g} in every training row, so there is nothing to predict. "
            "Choose a target that varies."
        )
    return [table.iloc[rows] for rows in parts]


def folds(study: Study, table: pd.DataFrame) -> list[Fold]:
    """Of a random subsample, if the table is large."""
    if len(table) > MOST_ROWS:
        table = table.sample(MOST_ROWS, random_state=0)
    if study.split == "random":
        pairs = k_fold(len(table), FOLDS)
    elif study.split == "time":
        pairs = _time_folds(table[study.split_by])
    else:
        groups = group_numbers(table[study.split_by])
        pairs = list(GroupKFold(min(FOLDS, groups.max() + 1)).split(table, groups=groups))
    return [(table.iloc[train], table.iloc[held_out]) for train, held_out in pairs]


def _time_folds(column: pd.Series) -> list[tuple[Rows, Rows]]:
    """The later half of the times, a part at a time, each from all that came before it."""
    times, distinct = pd.factorize(column, sort=True)
    count = len(distinct)
    if count <= 3:  # TimeSeriesSplit makes two folds or more
        return [(np.flatnonzero(times < count - 1), np.flatnonzero(times == count - 1))]
    splitter = TimeSeriesSplit(min(FOLDS, count // 2), test_size=max(count // (2 * FOLDS), 1))
    return [
        (np.flatnonzero(np.isin(times, earlier)), np.flatnonzero(np.isin(times, later)))
        for earlier, later in splitter.split(distinct)
    ]


def held_out_rows(all_folds: list[Fold]) -> pd.DataFrame:
    return pd.concat([held_out for _, held_out in all_folds])


def held_out_predictions(encoder: Encoder, all_folds: list[Fold], penalties: Sequence[float]) -> Array:
    """For each penalty, the predictions of `held_out_rows`, on the model's scale."""
    parts = []
    for train, held_out in all_folds:
        known = encoder.with_categories_of(train)
        X, y, X_held_out = known.matrix(train), encoder.study.labels(train), known.matrix(held_out)
        parts.append([fit(X, y, penalty).predict(X_held_out) for penalty in penalties])
    return np.hstack(parts)


def fit(X: Array, y: Array, penalty: float) -> Model:
    """Least squares, or ridge on standardised columns, in the columns' own units."""
    if not penalty:
        return least_squares(X, y)
    scaler = Standardizer.fit(X)
    return scaler.to_raw_units(ridge(scaler.transform(X), y, penalty))
