"""Predictions that need no model. A forecast knows the same labels as the model does, and no later ones."""

import numpy as np
import pandas as pd

from linreg_helpers.inputs import Array

from .cross_validation import Fold
from .study import Study

SEASONS = {"the last week, repeated": pd.Timedelta(days=7), "the last year, repeated": pd.Timedelta(days=365)}


def series_numbers(study: Study, table: pd.DataFrame) -> pd.Series:
    """0, 1, 2, … for each row of a time split."""
    return table.groupby(study.series_columns).ngroup() if study.series_columns else pd.Series(0, table.index)


def baselines(study: Study, table: pd.DataFrame, folds: list[Fold]) -> dict[str, Array]:
    """Each baseline's predictions for the folds' held-out rows, which are among those of the table."""
    means = [np.full(len(held_out), train[study.target].mean()) for train, held_out in folds]
    found = {"the mean": np.concatenate(means)}
    if study.split == "time":
        found |= _naive_forecasts(study, table, [held_out.index for _, held_out in folds])
    return found


def _naive_forecasts(study: Study, table: pd.DataFrame, parts: list[pd.Index]) -> dict[str, Array]:
    rows = pd.DataFrame(
        {"time": table[study.split_by], "series": series_numbers(study, table), "y": table[study.target]}
    )
    history = rows.groupby(["time", "series"], as_index=False).mean()
    futures = [rows.loc[part] for part in parts]
    pasts = [history[history["time"] < future["time"].min()] for future in futures]
    found = {"the last value": np.concatenate(list(map(_last_value, pasts, futures)))}

    if pd.api.types.is_datetime64_any_dtype(rows["time"]):
        step = history["time"].drop_duplicates().diff().median()
        shortest_past = futures[0]["time"].min() - history["time"].min()
        for name, season in SEASONS.items():
            if step < season <= shortest_past:
                forecasts = [_last_season(*pair, season, step) for pair in zip(pasts, futures, strict=True)]
                found[name] = np.concatenate(forecasts)

    # A model that is handed each row's previous label must beat simply repeating that.
    previous = rows.sort_values("time").groupby("series")["y"].shift().dropna()
    for name in study.numbers:
        if len(previous) and np.array_equal(table[name][previous.index], previous):
            found["the value just before"] = np.concatenate([table[name][part] for part in parts])
    return found


def _last_value(past: pd.DataFrame, future: pd.DataFrame) -> Array:
    """A series with no past gets the mean of the others."""
    last = past.groupby("series")["y"].last()
    return future["series"].map(last).fillna(last.mean()).to_numpy()


def _last_season(past: pd.DataFrame, future: pd.DataFrame, season: pd.Timedelta, step: pd.Timedelta) -> Array:
    """Go back by whole seasons until the past is reached, and take the nearest value there."""
    ahead = future["time"] - past["time"].max() - step / 2  # half a step allows for leap years
    then = future["time"] - np.ceil(ahead / season) * season
    wanted = future[["series"]].assign(time=then.astype(past["time"].dtype)).sort_values("time")
    nearest = pd.merge_asof(wanted, past, on="time", by="series", direction="nearest")["y"]
    values = nearest.set_axis(wanted.index)[future.index].to_numpy()
    return np.where(np.isnan(values), _last_value(past, future), values)
