"""Each weight in the table's own units, with its interval, and what can be concluded from it."""

import numpy as np
import pandas as pd

from ...exact import least_squares
from ...inference import uncertainty
from ...inputs import Array
from ...scaling import Standardizer
from ...splits import Rows
from .digits import Report, aligned, shown
from .encoder import Encoder

FEWEST_GROUPS, PERIODS, FEWEST_FRESH_TIMES = 6, 8, 20
MOST_REMARKS = 4
MUCH_INFLATED = 5  # the usual limit for the variance inflation factor


def weights_report(encoder: Encoder, table: pd.DataFrame, penalty: float, file_name: str) -> Report:
    study, X, y = encoder.study, encoder.matrix(table), encoder.study.labels(table)
    model = least_squares(X, y)
    groups, method = _groups(encoder, table, model.predict(X) - y)
    given = study.split_kind == "random" or groups is not None
    intervals = uncertainty(X, y, groups=groups).intervals() if given else np.full((X.shape[1], 2), np.nan)
    percent, terms = study.target in study.logs, encoder.terms()

    rows, remarks = [["", f"Change in {study.target}", "95% interval", ""]], []
    for term, w, interval, twin in zip(terms, model.w, intervals, _twins(X), strict=True):
        with np.errstate(over="ignore"):
            effects = term.step * np.array([w, *interval])
            effect, low, high = 100 * np.expm1(effects) if percent else effects
        known = np.isfinite(interval).all()
        within = max(min(high - effect, effect - low), abs(effect) * 1e-5) if known else effect
        value, low_text, high_text = (shown(v, within, "+") + "%" * percent for v in (effect, low, high))
        if known:
            rows.append(
                [
                    term.change,
                    value,
                    f"{low_text} to {high_text}",
                    "lost in the noise" * bool(low <= 0 <= high),
                ]
            )
        elif not given:
            rows.append([term.change, value, "unknown", ""])
        else:
            alone = f"rests on one {'row' if groups is None else 'group or period'}"
            constant = not np.ptp(X[:, len(rows) - 1])
            rows.append([term.change, "?", "", "never varies" if constant else alone if twin is None else ""])
        if twin is not None and given:
            rows[-1][-1] = "lost in multicollinearity" if not known or low <= 0 <= high else ""
            remarks.append(" and ".join(sorted([term.name, terms[twin].name])) + " are hard to tell apart.")
    lines = [
        f"From {len(table):,} rows of {file_name}:",
        "",
        aligned(rows, (0, 3)),
        "",
        *[*dict.fromkeys(remarks)][:MOST_REMARKS],
        method,
    ]
    if study.interactions:
        lines.append(
            "A feature in an interaction has this effect where its partner is at the middle, or the reference."
        )
    if penalty:
        lines.append(
            f"These are the weights with no penalty. The predictions use ridge, with λ = {penalty:g}."
        )
    return Report("\n".join(lines))


def _groups(encoder: Encoder, table: pd.DataFrame, e: Array) -> tuple[Rows | None, str]:
    """The sets of rows that may share their noise, and a sentence on the method."""
    study = encoder.study
    if study.split_kind == "random":
        return None, "The intervals allow for uneven noise. They assume that the rows are independent."
    order = pd.factorize(table[study.split_by], sort=True)[0]
    count = int(order.max()) + 1
    if study.split_kind == "group":
        if count < FEWEST_GROUPS:
            return (
                None,
                f"No intervals can be given: {study.split_by} has {count} groups, and they need {FEWEST_GROUPS}.",
            )
        return (
            order,
            f"The intervals allow for uneven noise, and for rows being alike within {study.split_by}.",
        )
    by_time = np.bincount(order, e) / np.bincount(order)
    memory = max(float(by_time[1:] @ by_time[:-1] / (by_time @ by_time or 1)), 0)
    if count * (1 - memory) / (1 + memory) < FEWEST_FRESH_TIMES:
        why = (
            "the residuals drift slowly through time"
            if count >= FEWEST_FRESH_TIMES
            else f"there are only {count} times"
        )
        return None, f"No intervals can be given: {why}. So we cannot say how exact these weights are."
    return (
        order * PERIODS // count,
        f"The intervals allow for uneven noise, and for rows being alike when near in {study.split_by}.",
    )


def _twins(X: Array) -> list[int | None]:
    """For each column that the others nearly reproduce, the one that is most like it."""
    Z = Standardizer.fit(X).transform(X)
    correlations = Z.T @ Z / len(Z)
    inverse = np.linalg.inv(correlations + 1e-9 * np.eye(Z.shape[1]))
    others = np.abs(correlations - np.eye(len(inverse)))
    return [
        int(others[j].argmax()) if inverse[j, j] > MUCH_INFLATED and Z[:, j].any() else None
        for j in range(len(inverse))
    ]
