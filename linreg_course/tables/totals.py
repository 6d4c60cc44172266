"""Rows that sum up other rows.

A row labelled as a total or a mean that does add up is left out. Any other row that is so labelled, and any of the
last few rows that equals a sum, mean or standard deviation of the samples above it, is asked about.
"""

import re

import numpy as np
import pandas as pd

from linreg_helpers.errors import InputError
from linreg_helpers.inputs import Array

from .cells import about_rows, as_text, cells_where, is_text, listing
from .options import Options
from .rows import MOST_ROWS_IN_AN_ANSWER

LABEL = re.compile(
    r"\W*(?:(?:.+ |sub-?)?(?:totals?|average|avg|mean)|total (?:for|of) .+|sum|median|min(?:imum)?|max(?:imum)?"
    r"|totale|totaal|totaux|suma|summe|somme|gesamt\w*|итого|всего|[合总總小共] ?[计計]|总和|汇总|平均值?|합계)\W*",
    re.IGNORECASE,
)
NEVER_PROVED = re.compile(r"\W*(?:median|min|max)\w*\W*", re.IGNORECASE)  # these are no sum or mean
LAST_FEW, FEWEST_SAMPLES = 5, 3


def total_rows(cells: pd.DataFrame, numbers: pd.DataFrame, options: Options) -> pd.Index:
    """The rows to leave out. `numbers` has the chosen number columns."""
    has_numbers = numbers.notna().any(axis=1)
    if not options.totals or not has_numbers.any():
        return cells.index[:0]
    if not has_numbers.all():
        numbers = numbers[has_numbers]
    labels = _labels(cells).drop(options.keep_rows, errors="ignore")
    labels = labels.loc[labels.index.intersection(numbers.index)]

    with np.errstate(all="ignore"):  # a sum that overflows simply equals nothing
        # Average is also a grade, and then a few of its rows add up by chance: all with one label must.
        adds_up = _adds_up(numbers, labels.index).groupby(labels).transform("all")
        adds_up &= ~cells_where(labels, lambda label: NEVER_PROVED.fullmatch(as_text(label)))
        doubtful = labels.index[~adds_up].union(_last_statistics(numbers, labels.index, options))
    doubtful = numbers.loc[doubtful].dropna().index  # a row with a gap is left out in any case
    if len(doubtful):
        raise _question(doubtful, labels[labels.index.isin(doubtful)], options)
    return labels.index[adds_up]


def _labels(cells: pd.DataFrame) -> pd.Series:
    """The word, such as Total, of each row that has one in any column."""
    labels = pd.Series(index=cells.index[:0], dtype=object)
    for _, column in cells.items():
        if is_text(column):
            labelled = cells_where(column, lambda cell: LABEL.fullmatch(as_text(cell)))
            labels = labels.combine_first(column[labelled].astype(object))
    return labels


def _adds_up(numbers: pd.DataFrame, rows: pd.Index) -> pd.Series:
    """For each of the rows: is every number in it the sum or the mean of its block, or of all the samples?"""
    if rows.empty:
        return pd.Series(index=rows, dtype=bool)
    is_sample = pd.Series(~numbers.index.isin(rows), numbers.index)
    block = (is_sample & ~is_sample.shift(fill_value=True)).cumsum()  # each ends with its labelled rows
    samples, values = numbers.where(is_sample), numbers.loc[rows].to_numpy()
    by_block = samples.groupby(block)

    fits = np.isnan(values)
    for sums in (by_block.sum().loc[block[rows]], samples.sum()):
        fits |= _equals_sum(values, sums.to_numpy())
    for means in (by_block.mean().loc[block[rows]], samples.mean()):
        fits |= _equals(values, means.to_numpy())
    return pd.Series(fits.all(axis=1), rows)


def _last_statistics(numbers: pd.DataFrame, labelled: pd.Index, options: Options) -> list[int]:
    """Those of the last few rows in which every number is a statistic of the samples above."""
    is_sample, found = np.ones(len(numbers), bool), []
    is_sample[numbers.index.get_indexer(labelled)] = False
    columns = [column.to_numpy() for _, column in numbers.items()]
    for i in np.flatnonzero(is_sample)[-LAST_FEW:]:
        above = is_sample[:i]
        if numbers.index[i] in options.keep_rows:
            continue
        if all(_is_statistic(column[i], column[:i][above & ~np.isnan(column[:i])]) for column in columns):
            # Among small whole numbers, many samples equal the rounded mean.
            repeats_a_sample = np.all([column[:i] == column[i] for column in columns], axis=0)[above].any()
            if not repeats_a_sample:
                is_sample[i] = False
                found.append(numbers.index[i])
    return found


def _is_statistic(value: Array, samples: Array) -> bool:
    if len(samples) < FEWEST_SAMPLES:
        return False
    n, total, spread = len(samples), samples.sum(), samples.std()
    statistics = np.array([total / n, spread, spread * np.sqrt(n / (n - 1))])
    return bool(_equals_sum(value, total) or _equals(value, statistics).any())


def _equals(values: Array, exact: Array) -> np.ndarray:
    """To the digits that each value shows."""
    last_digit = np.full(np.shape(values), 1e-6)
    for places in range(5, -1, -1):
        last_digit[np.round(values, places) == values] = 10.0**-places
    return np.abs(values - exact) <= last_digit / 2 + 1e-9 * np.abs(exact)


def _equals_sum(values: Array, exact: Array) -> np.ndarray:
    """A file may hold its samples rounded, and their sum from before the rounding."""
    return _equals(values, exact) | np.isclose(values, exact, rtol=0.001, atol=0)


def _question(rows: pd.Index, labels: pd.Series, options: Options) -> InputError:
    message = "Are these samples, or totals or statistics of other rows? "
    message += about_rows(rows, "Look at row {rows}.", "Look at rows {rows}.")
    if len(labels):
        message += (
            f" The word {listing(labels.unique(), 3)} suggests a summary, but the numbers do not prove it."
        )
    if len(labels) < len(rows):
        message += " One of the last rows equals the sum, mean or standard deviation of those above, maybe by chance."
    if len(rows) <= MOST_ROWS_IN_AN_ANSWER:
        leave_out = options.answer("To leave out, pass {code}", {"skip_rows": rows.tolist()})
        keep = options.answer("To keep, pass {code}", {"keep_rows": rows.tolist()})
        return InputError(message + leave_out + keep)
    keep = options.answer("If the file has no totals, pass {code}", {"totals": False})
    return InputError(f"{message} If they are summaries, delete them in a copy of the file.{keep}")
