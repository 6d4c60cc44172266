"""Read a column of labels."""

import re
import unicodedata

import pandas as pd

from .cells import (
    GAPS,
    SPREADSHEET_ERROR,
    UnsavedFormula,
    as_text,
    bad_cell,
    for_each_cell,
    label_key,
    listing,
)
from .options import Options

# Fewer than for numbers, and in exact case: "None" is a kind of garage, "NA" a continent, "Nan" a province.
CERTAIN_GAPS = ["", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"]
# In a symbol such as m or mW, or a genotype such as Aa, AaBb or A/a, the case is the meaning.
SYMBOL = re.compile(r"(?i:[a-z]|(([a-z])[/|]?\2 ?)+)|(?=.{2,4}$).*[a-z][A-Z].*")


def read_categories(cells: pd.Series, options: Options) -> pd.Series:
    """The cells as text, with NaN for gaps. Spellings of one word take the commonest."""
    counts = cells.value_counts(sort=False).reindex(cells.dropna().unique().tolist())
    gaps = [*CERTAIN_GAPS, *map(as_text, options.missing_for(cells.name))]
    labels = {}
    for cell in counts.sort_values(ascending=False, kind="stable").index.tolist():
        text = as_text(cell)
        if text in gaps:
            continue
        if isinstance(text, UnsavedFormula) or SPREADSHEET_ERROR.fullmatch(text):
            raise bad_cell(cells[cells == cell], "{cell} is not a label.")
        labels[cell] = " ".join(unicodedata.normalize("NFC", text).split())

    spellings: dict[str, list[str]] = {}
    for label in dict.fromkeys(labels.values()):
        spellings.setdefault(label_key(label), []).append(label)
    merged, apart = dict[str, str](), []
    for commonest, *others in spellings.values():
        if others and any(map(SYMBOL.fullmatch, [commonest, *others])):
            apart += [commonest, *others]
        else:
            merged |= dict.fromkeys(others, commonest)

    if merged:
        print(f"Column {cells.name!r}: read {listing(merged, 8)} as {listing(merged.values(), 8)}.")
    if apart:
        print(
            f"Column {cells.name!r}: kept {listing(apart, 8)} apart. If some mean the same, spell them the same."
        )
    doubtful = [label for label in dict.fromkeys(labels.values()) if label.lower() in GAPS]
    if doubtful:
        answer = options.answer_for_gaps(cells.name, doubtful)
        print(f"Column {cells.name!r}: kept {listing(doubtful)} as a category.{answer}")
    final = pd.Series([merged.get(label, label) for label in labels.values()], dtype=str)
    return for_each_cell(cells, list(labels), final)
