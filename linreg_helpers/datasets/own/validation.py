"""Folds and baselines that fit the way in which a study is split."""

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, TimeSeriesSplit

from ...exact import least_squares
from ...inputs import Array
from ...model import Model
from ...penalties import ridge
from ...scaling import Standardizer
from ...splits import Rows, group_numbers, k_fold
from .encoder import Encoder
from .study import Study

FOLDS, MOST_ROWS = 5, 20_000
LAST_MEAN = "the last time's mean"
SEASONS = {
    "a week before": pd.DateOffset(weeks=1),
    "a year before": pd.DateOffset(years=1),
    "52 weeks before": pd.DateOffset(weeks=52),
}
Folds = list[tuple[Rows, Rows]]


def fit(X: Array, y: Array, penalty: float) -> Model:
    """Ridge on standardised columns, given back in the columns' own units."""
    if not penalty:
        return least_squares(X, y)
    scaler = Standardizer.fit(X)
    return scaler.to_raw_units(ridge(scaler.transform(X), y, penalty))


def affordable(table: pd.DataFrame) -> pd.DataFrame:
    return table.sample(MOST_ROWS, random_state=0) if len(table) > MOST_ROWS else table


def folds(study: Study, table: pd.DataFrame) -> Folds:
    if study.split_kind == "random":
        return k_fold(len(table), FOLDS)
    if study.split_kind == "group":
        groups = group_numbers(table[study.split_by])
        return list(GroupKFold(min(FOLDS, groups.max() + 1)).split(table, groups=groups))
    # The later half of the times, a part at a time, each from all that came before it.
    times = pd.factorize(table[study.split_by], sort=True)[0]
    count = times.max() + 1
    size, earlier = max(count // (2 * FOLDS), 1), np.arange(count)
    rounds = (
        TimeSeriesSplit(min(FOLDS, count // 2), test_size=size).split(earlier)
        if count > 3
        else [(earlier[:-1], earlier[-1:])]
    )
    return [(np.flatnonzero(np.isin(times, a)), np.flatnonzero(np.isin(times, b))) for a, b in rounds]


def held_out(encoder: Encoder, table: pd.DataFrame, rounds: Folds, penalties: list[float]) -> Array:
    """For each penalty, the predictions of the rounds' held-out rows, one round after another. On the model's scale."""
    y, parts = encoder.study.labels(table), []
    for train, out in rounds:
        X = encoder.for_fold(table.iloc[train]).matrix(table)
        parts.append([fit(X[train], y[train], penalty).predict(X[out]) for penalty in penalties])
    return np.hstack(parts)


def repeats(study: Study, table: pd.DataFrame) -> pd.DataFrame:
    """For a time split, each row's forecasts that only repeat earlier labels: a column for each way to do it."""
    if study.split_kind != "time":
        return pd.DataFrame(index=table.index)
    when, y = table[study.split_by], table[study.target]
    # With several rows at a time, such as one for each shop, a row's past is that of its own series.
    names = [study.series] if study.series else study.categories * bool(when.duplicated().any())
    series = table.groupby(names).ngroup() if names else pd.Series(0, table.index)
    means = y.groupby([when, series]).mean()

    def at(values: pd.Series, times: pd.Series) -> pd.Series:
        return values.reindex(pd.MultiIndex.from_arrays([times, series])).set_axis(table.index)

    everyone = when.map(y.groupby(when).mean().shift())
    last = at(means.groupby(level=1).shift(), when).fillna(everyone)
    found = {"the last value" if len(means) == len(table) else LAST_MEAN: last}
    if pd.api.types.is_datetime64_any_dtype(when):
        for name, ago in SEASONS.items():
            then = at(means, when - ago)
            if then.notna().mean() > 0.3 and not any(map(then.fillna(last).equals, found.values())):
                found[name] = then.fillna(last)
    return pd.DataFrame(found)
