"""A first look at a file whose column names are not known yet."""

import os
from itertools import zip_longest

import pandas as pd

from .cells import listing
from .files import open_sheets
from .header import guess_header


class Preview(pd.DataFrame):
    """A table that a notebook shows in full and to the letter: no <b> turns bold, no $a$ into maths."""

    def _repr_html_(self) -> str:
        return self.to_html(escape=True, border=0, classes="tex2jax_ignore mathjax_ignore")


def peek_table(
    path: str | os.PathLike[str], *, encoding: str | None = None, sheet: str | None = None
) -> pd.DataFrame:
    """The first five rows of a CSV or .xlsx file, as text, under the row that looks most like its header."""
    sheets = open_sheets(path, encoding, sheet)
    source = sheets[0]
    if source.title is not None and len(sheets) > 1:
        source = max(sheets, key=lambda found: sum(sum(map(bool, row)) for row in found.head))
        others = listing(found.title for found in sheets if found is not source)
        print(f"Showing sheet {source.title!r}. To see another, pass sheet= one of: {others}.")
    header = guess_header(source)
    names = source.head[header]
    numbers = [i + 1 for i, row in enumerate(source.head) if i > header and any(row)][:5]
    rows = [
        [" ".join(cell.split()) for cell in row] for row in [names, *(source.head[n - 1] for n in numbers)]
    ]
    grid = pd.DataFrame(zip_longest(*rows, fillvalue="")).T
    grid = grid.loc[:, (grid != "").any()]
    return Preview(grid.iloc[1:].to_numpy(), pd.Index(numbers, name="row"), grid.iloc[0].tolist(), dtype=str)
