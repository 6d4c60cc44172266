"""Leave out rows that sum up other rows.

The proof is arithmetic, which works in any language, together with a label of the row's own. A word alone proves
nothing, since Average is also a grade and Total a brand.
"""

import re
import warnings

import numpy as np
import pandas as pd

from ...inputs.errors import InputError
from .arithmetic import FOOT, Arithmetic
from .cells import is_words, name_rows
from .options import Options

STATISTIC = re.compile(
    r"(?P<sum>\W*(?:(?:grand |sub[- ]?)?tota(?:ls?|le|al|ux)|sum(?:a|me)?|somme|gesamt.*|итого|всего"
    r"|[合总總小共] ?[计計]|总和|汇总|합계)(?: (?:for|of) .*)?|.+ totals?)\W*"
    r"|(?P<mean>(?:.+ )?(?:average|avg|mean))\W*|(?P<median>median)|(?P<min>min|minimum)|(?P<max>max|maximum)",
    re.IGNORECASE,
)
PROOF = 1e-4  # how rarely chance may give the match


def summary_rows(cells: pd.DataFrame, numbers: pd.DataFrame, options: Options) -> pd.Index:
    """`numbers` has the chosen number columns, under the same keys as in `cells`."""
    numbers = numbers.dropna(how="all").drop(options.keep_rows, errors="ignore").dropna(how="all", axis=1)
    if len(numbers) < 3:
        return numbers.index[:0]
    values, rows = numbers.to_numpy(), np.arange(len(numbers))
    labels, spelled = {}, np.full(len(rows), "", object)
    for j, column in cells.loc[numbers.index].select_dtypes(object).items():
        texts = [cell for cell in column.unique() if isinstance(cell, str) and is_words(cell)]
        labels[j] = column.where(column.isin(texts)).set_axis(rows)
        spelled = np.where(column.isin([*filter(STATISTIC.fullmatch, texts)]), column, spelled)
    meanings = {text: match.lastgroup for text in set(spelled) if (match := STATISTIC.fullmatch(text))}
    words = pd.Series(spelled).map(meanings | {"": ""}).to_numpy("U6")
    labelled, totals = pd.DataFrame(labels, rows).notna().any(axis=1).to_numpy(), words == "sum"

    with warnings.catch_warnings(action="ignore"):  # an overflow or an empty column simply matches nothing
        found = Arithmetic(values, words, labelled).summaries()
        # A word that also labels samples, such as the grade Average, is no evidence.
        ordinary = pd.Series(spelled).isin(set(np.delete(spelled, list(found))) - {""}).to_numpy()
        if found and ordinary.any():
            found = Arithmetic(values, words := np.where(ordinary, "", words), labelled).summaries()
    if not (found or totals.any()):
        return numbers.index[:0]

    chance = pd.Series(found, dtype=float).reindex(rows).to_numpy()
    towering = totals & (values > np.fmax.reduce(values[~totals], initial=-np.inf)).any(axis=1)
    own, shared, repeated, misplaced, suspect = np.zeros((5, len(rows)), bool)
    for j, label in labels.items():
        alone = (label.notna() & ~label.isin(label[np.isnan(chance)])).to_numpy()
        own, shared = own | alone, shared | label.notna().to_numpy() & ~alone
        repeated |= alone & label.duplicated(keep=False).to_numpy()
        misplaced |= alone & (j in numbers)  # a word where a number belongs
        # A Total that does not add up may be out of date. A brand stands among the others, and is no larger.
        at_an_end = ~label.duplicated(keep=False) & np.isin(rows, rows[[0, -1]])
        suspect |= totals & (at_an_end | (label.notna() & ~label.isin(label[~towering]))).to_numpy()
    # Where every sample has a name, a label of its own says little about a row in the middle.
    matched = np.isfinite(chance)
    outer = (rows < np.argmin(matched)) | (rows >= len(rows) - np.argmin(matched[::-1]))
    proved = own & (chance < PROOF) & (outer | repeated | (words != "")) | misplaced
    foot = rows[proved & (rows >= max(len(rows) - FOOT, len(rows) / 2))]
    after = rows > max(foot, default=len(rows))
    doubtful = matched & (own | ~shared) | (chance < PROOF) | suspect | after
    # A row with a gap is left out in any case.
    if len(asked := numbers.index[doubtful & ~proved & np.isfinite(values).all(axis=1)]):
        raise InputError(
            f"Are these samples, or totals or averages of other rows? Look at {name_rows(asked)}."
            + options.answer("To leave out", skip_rows=asked.tolist())
            + options.answer("To keep", keep_rows=asked.tolist())
        )
    return numbers.index[proved]
