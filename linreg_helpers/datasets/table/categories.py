"""Read a column of labels."""

import unicodedata

import pandas as pd

from .cells import UnsavedFormula, bad_cell, fold, is_spreadsheet_error, listing

# Fewer than for numbers, and in exact case: "None" is a kind of garage, "NA" a continent, "Nan" a province.
MISSING = ["", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"]


def read_categories(cells: pd.Series) -> pd.Series:
    """The cells as text, without the empty ones. Each label takes its commonest spelling."""
    cells = cells[~cells.isin(MISSING)]
    broken = [isinstance(cell, UnsavedFormula) or is_spreadsheet_error(cell) for cell in cells.tolist()]
    if any(broken):
        raise bad_cell(cells[broken], "is not a label.")

    labels: dict[str, str] = {}
    label_of, merged = {}, []
    for cell in cells.value_counts(sort=False).sort_values(ascending=False, kind="stable").index:
        tidy = " ".join(unicodedata.normalize("NFC", cell).split())
        label_of[cell] = labels.setdefault(fold(cell).removesuffix("."), tidy)
        if label_of[cell] != tidy:
            merged.append(cell)
    if merged:
        targets = listing((label_of[cell] for cell in merged), 8)
        print(f"Column {cells.name!r}: read {listing(merged, 8)} as {targets}.")
    if "na" in labels:
        print(f"Column {cells.name!r}: kept {labels['na']!r} as a category. If it means missing, empty it.")
    return cells.map(label_of).astype(str)
