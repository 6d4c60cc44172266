"""A table of scores, with each model's difference from the best baseline and an interval for it."""

import numpy as np
import pandas as pd
from scipy.stats import t

from linreg_helpers.inputs import Array
from linreg_helpers.metrics import mae, r2, rmse
from linreg_helpers.splits import Rows

from .cross_validation import Fold, held_out_rows
from .digits import aligned, shown, shown_with_a_digit
from .study import Study


def independent_units(study: Study, folds: list[Fold]) -> Rows:
    """A number for each held-out row. Rows whose misses may go together share one: a group, or a period."""
    sizes = [len(held_out) for _, held_out in folds]
    if study.split == "group":
        return pd.factorize(held_out_rows(folds)[study.split_by])[0]
    if study.split == "time":
        return np.repeat(np.arange(len(folds)), sizes)
    return np.arange(sum(sizes))


def score_table(y: Array, baselines: dict[str, Array], models: dict[str, Array], units: Rows) -> pd.DataFrame:
    best = min(baselines.values(), key=lambda y_pred: rmse(y, y_pred))
    rows = {}
    for name, y_pred in baselines.items():
        rows[f"baseline: {name}"] = _scores(y, y_pred)
    for name, y_pred in models.items():
        difference = rmse(y, y_pred) - rmse(y, best)
        margin = _margin(_influence(y, y_pred) - _influence(y, best), units)
        interval = {"difference": difference, "low": difference - margin, "high": difference + margin}
        rows[name] = _scores(y, y_pred) | interval
    return pd.DataFrame.from_dict(rows, orient="index")


def _scores(y: Array, y_pred: Array) -> dict[str, float]:
    return {"rmse": rmse(y, y_pred), "mae": mae(y, y_pred), "r2": r2(y, y_pred)}


def _influence(y: Array, y_pred: Array) -> Array:
    """How far each row pulls the RMSE up or down, to first order (the delta method)."""
    squares = (y_pred - y) ** 2
    if not squares.any():
        return squares
    return (squares - squares.mean()) / (2 * np.sqrt(squares.mean()) * len(y))


def _margin(influence: Array, units: Rows) -> float:
    """Half of a 95% interval, from the clustered standard error."""
    by_unit = np.bincount(units, influence)
    count = len(by_unit)
    if count < 2:
        return np.nan
    return float(t.ppf(0.975, count - 1) * np.sqrt(count) * by_unit.std(ddof=1))


def scores_as_text(table: pd.DataFrame, chosen: str) -> str:
    """With an arrow at the chosen model."""
    best = str(table["rmse"][table["difference"].isna()].idxmin())
    within = max(table["rmse"].min() / 10, table["rmse"][best] * 1e-4)
    has_intervals = table["low"].notna().any()
    rows = [["", "RMSE", "MAE", "R²", "difference", "95% interval" if has_intervals else "", ""]]  # words
    for name, score in table.iterrows():
        errors = [shown(score["rmse"], within), shown(score["mae"], within)]
        difference, low, high = (
            shown_with_a_digit(score[key], within, "+") for key in ("difference", "low", "high")
        )
        rows.append(
            [
                str(name),
                *errors,
                shown(score["r2"], max(abs(score["r2"]) / 10, 0.1)),
                "" if np.isnan(score["difference"]) else difference,
                "" if np.isnan(score["low"]) else f"{low} to {high}",
                "← yours" if name == chosen else "",
            ]
        )
    meaning = f"The difference is a model's RMSE minus that of “{best}”, the best of the baselines."
    if not has_intervals:
        meaning += (
            "\nIt has no interval, as these rows are one period or group. Another may be very different."
        )
    return f"{aligned(rows, words=(0, 6))}\n\n{meaning}"
