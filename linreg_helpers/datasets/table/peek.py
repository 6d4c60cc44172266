"""A first look at a file whose column names are not known yet."""

import os
from itertools import zip_longest

import pandas as pd

from .categories import check_encoding
from .files import open_sheets
from .header import guess_header
from .options import Options


class Preview(pd.DataFrame):
    """A table that a notebook shows in full and to the letter: no <b> turns bold, no $a$ into maths."""

    def _repr_html_(self) -> str:
        return self.to_html(escape=True, border=0, classes="tex2jax_ignore mathjax_ignore")


def peek_table(
    path: str | os.PathLike[str], *, encoding: str | None = None, sheet: str | None = None
) -> pd.DataFrame:
    """The first five rows of a file, as text, under the names by which its columns can be read."""
    options = Options(encoding=encoding, sheet=sheet)
    source, *others = open_sheets(path, options)
    if source.title is not None and others:
        answers = "".join(options.answer(f"For {other.title!r}", sheet=other.title) for other in others[:8])
        print(f"Showing sheet {source.title!r}.{answers}")
    top, names = guess_header(source)
    numbers = [i for i, row in enumerate(source.head, 1) if i > top and any(row)][:5]
    rows = [
        [" ".join(cell.split()) for cell in row] for row in [names, *(source.head[n - 1] for n in numbers)]
    ]
    check_encoding(sum(rows, []), source.encodings, options, may_stop=False)
    grid = pd.DataFrame(zip_longest(*rows, fillvalue="")).T
    grid = grid.loc[:, (grid != "").any()]
    return Preview(grid.iloc[1:].to_numpy(), pd.Index(numbers, name="row"), grid.iloc[0].tolist(), dtype=str)
