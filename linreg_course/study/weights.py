"""The weights that predict, each with its interval, as a DataFrame and in the table's own units."""

import numpy as np
import pandas as pd
from scipy.stats import t

from linreg_helpers.inference import Uncertainty, uncertainty
from linreg_helpers.model import Model

from .autocorrelation import FEWEST_EFFECTIVE_TIMES, effective_times, uncertainty_in_time
from .baselines import series_numbers
from .digits import aligned, shown, shown_with_a_digit
from .encoder import Encoder
from .terms import Term


class Weights:
    """`table` has weight, standard_error, low, high and p_value, for each column and for the bias."""

    def __init__(self, encoder: Encoder, model: Model, rows: pd.DataFrame, source: str) -> None:
        self._study, self._terms, self._source = encoder.study, encoder.terms(), source
        found, self._method = _uncertainty(encoder, model, rows)
        self._has_intervals = found is not None

        weights = np.append(model.w, model.b)
        errors, degrees_of_freedom = np.full(len(weights), np.nan), np.nan
        if found:
            errors = np.append(found.standard_errors, found.bias_standard_error)
            errors[np.isinf(errors)] = np.nan
            degrees_of_freedom = found.degrees_of_freedom
        margins = t.ppf(0.975, degrees_of_freedom) * errors
        with np.errstate(divide="ignore", invalid="ignore"):  # a perfect fit has no error
            p_values = 2 * t.sf(np.abs(weights / errors), degrees_of_freedom)
        self.table = pd.DataFrame(
            {
                "weight": weights,
                "standard_error": errors,
                "low": weights - margins,
                "high": weights + margins,
                "p_value": p_values,
            },
            [*encoder.names, "bias"],
        )

    def _line(self, term: Term, weight: pd.Series) -> list[str]:
        effects, unit = term.step * weight[["weight", "low", "high"]].to_numpy(), ""
        if self._study.target in self._study.logs:
            effects, unit = 100 * np.expm1(np.minimum(effects, 300)), "%"
        effect, low, high = effects
        if np.isnan(low):
            return [term.change, shown(effect, sign="+") + unit, "none"]  # words
        within = max(min(high - effect, effect - low), abs(effect) * 1e-5)
        effect_text, low_text, high_text = (
            shown_with_a_digit(value, within, "+") + unit for value in effects
        )
        return [term.change, effect_text, f"{low_text} to {high_text}"]

    def __repr__(self) -> str:
        study = self._study
        heading = f"Change in {study.target}"
        if study.target in study.logs:
            heading = f"Change in median {study.target}"
        rows = [["", heading, "95% interval"]]
        rows += [self._line(term, self.table.iloc[j]) for j, term in enumerate(self._terms)]
        lines = [f"From {self._source}:", "", aligned(rows), "", self._method]
        if self._has_intervals and self.table["low"].iloc[:-1].hasnans:
            lines.append(
                "A weight with no interval cannot be checked. Its column never varies, is a mix of other columns,\n"
                "or rests on a single row, group or series."
            )
        if study.interactions:
            lines.append(
                "A feature in an interaction has this effect where its partner is at the middle, or the reference."
            )
        return "\n".join(lines)


def _uncertainty(encoder: Encoder, model: Model, rows: pd.DataFrame) -> tuple[Uncertainty | None, str]:
    """By the method that suits the study, if one does, with a sentence that says which."""
    study = encoder.study
    if study.penalty:
        return None, (
            f"These are ridge's weights, with penalty={study.penalty:g}. They are pulled toward 0 on purpose,\n"
            "so they have no intervals. For intervals, use penalty=0."
        )
    X, y = encoder.matrix(rows), study.labels(rows)
    if study.split == "random":
        method = "The intervals allow for uneven noise (HC3). They assume that the rows are independent."
        return uncertainty(X, y), method
    if study.split == "group":
        return uncertainty(X, y, groups=rows[study.split_by]), _clustered_by([str(study.split_by)])
    series = series_numbers(study, rows)
    if series.nunique() > 1:
        return uncertainty(X, y, groups=series), _clustered_by(study.series_columns)

    times, distinct = pd.factorize(rows[study.split_by], sort=True)
    e = model.predict(X) - y
    if effective_times(e, times) >= FEWEST_EFFECTIVE_TIMES:
        found = uncertainty_in_time(model, X, e, times)
        method = (
            "The intervals allow for uneven noise, and for rows being alike when they are near in time (EWC)."
        )
    elif len(distinct) < FEWEST_EFFECTIVE_TIMES:
        found = None
        method = (
            f"There are no intervals: they need {FEWEST_EFFECTIVE_TIMES} times, and you have {len(distinct)}."
        )
    else:
        found = None
        method = (
            "There are no intervals: the residuals stay above or below zero for long stretches of time.\n"
            "The series has too few such stretches to tell a real effect from a coincidence."
        )
    if len(distinct) < len(rows) and not study.series:
        method += (
            "\nCareful: several rows share a time. If each belongs to one shop, country or the like,\n"
            'name that column in the study, as in series="country". The intervals then allow for it.'
        )
    return found, method


def _clustered_by(columns: list[str]) -> str:
    names = ", ".join(columns)
    if len(columns) == 1:
        method = (
            f"The intervals allow for rows being alike when they have the same {names} (cluster jackknife)."
        )
    else:
        method = (
            f"The intervals allow for rows being alike when they have the same values in all of {names} "
            "(cluster jackknife)."
        )
    return f"{method}\nThey assume that other rows are independent."
