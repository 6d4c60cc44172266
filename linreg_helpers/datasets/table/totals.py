"""Recognise rows that sum up other rows, by their label or by their arithmetic.

A word alone is not enough: "Average" is also a grade, and "total" a kind of eclipse.
"""

import re

import numpy as np
import pandas as pd

from ...inputs.errors import InputError
from .cells import name_rows

_TOTAL = (
    "(?:grand |sub[- ]?)?totals?|sum|totale|totaal|totaux|somme|suma|summe|gesamt(?:summe|ergebnis)?"
    "|insgesamt|итого|всего|[合总總小共] ?[计計]|总和|汇总|합계"
)
_STATISTIC = "average|avg|mean|median|min(?:imum)?|max(?:imum)?|count|std|all|mittelwert|moyenne|平均值?"
TOTAL = re.compile(rf"\W*(?:{_TOTAL})\W*", re.IGNORECASE)
SUMMARY = re.compile(rf"^\W*(?:{_TOTAL}|{_STATISTIC})\b|\b(?:{_TOTAL}|average)\W*$", re.IGNORECASE)
SUM_ROUNDING, MEAN_ROUNDING = 1e-3, 2e-2  # a CSV file holds numbers as they were displayed


def summary_labels(cells: pd.DataFrame) -> pd.Series:
    """For each row that has one, a cell such as "Total", "North total" or "Average"."""
    labels = pd.Series(index=cells.index[:0], dtype=object)
    for _, column in cells.items():
        if re.search(r"[^-+.,:/ 0-9e]", "".join(column.tolist())):  # skips columns of plain numbers quickly
            words = {cell for cell in column.unique() if SUMMARY.search(cell)}
            # Averages do not follow one another; grades do.
            words -= {cell for cell in words & set(column[column == column.shift()]) if not _is_total(cell)}
            labels = pd.concat([labels, column[column.isin(words)]])
    return labels[~labels.index.duplicated()].sort_index()


def totals_by_label(cells: pd.DataFrame, labels: pd.Series, not_text: list[int]) -> pd.Index:
    """The rows whose label is proof enough. These go first, as their cells may not be numbers."""
    labelled = cells.loc[labels.index]
    in_place_of_a_value = labelled[not_text].eq(labels, axis=0).any(axis=1)
    once = ~labels.duplicated(keep=False)
    leads_its_row = labels == [next(filter(None, row)) for row in labelled.to_numpy()]
    last_sample = max(cells.index.difference(labels.index)[-1:], default=np.inf)
    at_the_foot = leads_its_row & (labels.index > last_sample)
    return labels[(once | in_place_of_a_value) & (labels.map(_is_total).astype(bool) | at_the_foot)].index


def totals_by_arithmetic(table: pd.DataFrame, labels: pd.Series) -> pd.Index:
    """Labelled rows that sum up a block beside them, and a first or last row that adds up the rest."""
    numbers = table.select_dtypes(float)
    labels = labels[labels.index.isin(table.index)]
    # An ordinary label adds up now and then by chance, so its rows are judged together.
    is_total = _sums_up_a_block(numbers, labels).groupby(labels).transform("mean") >= 0.5

    doubtful = labels[~is_total & labels.map(_is_total).astype(bool)]
    for label, rows in doubtful.groupby(doubtful):
        doubt = f"{label!r} marks {name_rows(rows.index)}, but the numbers there do not add up other rows."
        kept_as = table.loc[rows.index].select_dtypes(exclude=[float, "datetime"]).iloc[0].dropna()
        if not any(map(_is_total, kept_as)):
            raise InputError(
                f"{doubt} If they are totals, delete them. If not, name that column in categories=."
            )
        print(f"{doubt} Kept as a category.")

    totals = labels[is_total].index
    rest = numbers.drop(totals).dropna(how="all")
    ends = [end for end in [*rest.index[-1:], *rest.index[:1]] if _adds_up_the_rest(rest, end)]
    return totals.union(pd.Index(ends[:1], dtype=int))


def _is_total(label: str) -> bool:
    return bool(TOTAL.fullmatch(label))


def _sums_up_a_block(numbers: pd.DataFrame, labels: pd.Series) -> pd.Series:
    """Compare each labelled row with the unlabelled ones above it, below it, and in the whole table."""
    marked = numbers.index.isin(labels.index)
    rows, samples, block = numbers[marked].to_numpy(), numbers[~marked], marked.cumsum()
    blocks = samples.groupby(block[~marked])
    targets = [(samples.sum().to_numpy(), samples.mean().to_numpy())] + [
        (blocks.sum().reindex(side).to_numpy(), blocks.mean().reindex(side).to_numpy())
        for side in (block[marked] - 1, block[marked])
    ]
    may_be_a_mean = ~labels.map(_is_total).to_numpy(bool)
    found = np.zeros(len(rows), bool)
    for sums, means in targets:
        summed = _near(rows, sums, SUM_ROUNDING)
        found |= (summed & (sums != means)).any(axis=1)  # a true sum, of several rows
        found |= _all_sums_or_means(rows, sums, means) & (summed.any(axis=1) | may_be_a_mean)
    return pd.Series(found, labels.index)


def _adds_up_the_rest(numbers: pd.DataFrame, end: int) -> bool:
    """With no label to go by, ask for more: 1, 2, 3 is a sequence, and ±1 columns add up by chance."""
    row, others = numbers.loc[[end]].to_numpy(), numbers.drop(end)
    sums, means, sizes = others.sum().to_numpy(), others.mean().to_numpy(), others.abs()
    terms = np.where(abs(row) > sizes.max().to_numpy(), (sizes > 0).sum().to_numpy(), 0)
    if (_near(row, sums, 1e-9) & (terms >= 6)).any():
        return True
    summed = _near(row, sums, SUM_ROUNDING) & (terms >= 3)
    return bool(summed.any() and _all_sums_or_means(row, sums, means).all())


def _all_sums_or_means(rows: np.ndarray, sums: np.ndarray, means: np.ndarray) -> np.ndarray:
    fits = _near(rows, sums, SUM_ROUNDING) | _near(rows, means, MEAN_ROUNDING)
    return np.asarray((fits | np.isnan(rows)).all(axis=1) & fits.any(axis=1))


def _near(values: np.ndarray, targets: np.ndarray, tolerance: float) -> np.ndarray:
    return np.asarray(np.isclose(values, targets, rtol=tolerance, atol=0))
