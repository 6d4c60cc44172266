"""A first look at a file whose column names are not known yet."""

import os
from itertools import zip_longest
from typing import Any

import pandas as pd

from .files import open_sheets
from .header import guess_header
from .options import Options
from .text import point_out_encoding


class Preview(pd.DataFrame):
    """A table that a notebook shows in full and to the letter: no <b> turns bold, no $a$ into maths."""

    def _repr_html_(self) -> str:
        return self.to_html(escape=True, border=0, classes="tex2jax_ignore mathjax_ignore")  # not words


def peek_table(path: str | os.PathLike[str], **answers: Any) -> pd.DataFrame:
    """The first five rows of a file, as text, under the names by which its columns can be read.

    It takes the options of `read_table`, and heeds encoding, sheet and skip_rows.
    """
    options = Options.from_answers(answers)
    sheet, *others = open_sheets(path, options)
    if sheet.title is not None and others:
        lines = "".join(
            options.answer("For {sheet!r}, pass {code}", {"sheet": other.title}, sheet=other.title)
            for other in others[:8]
        )
        print(f"Showing sheet {sheet.title!r}.{lines}")
    point_out_encoding(sheet, [], options)
    header = guess_header(sheet)
    numbers = [number for number, row in sheet.head.items() if number > header.row and any(row)][:5]
    rows = [header.names, *(sheet.head[number] for number in numbers)]
    columns = zip_longest(*([" ".join(cell.split()) for cell in row] for row in rows), fillvalue="")
    grid = pd.DataFrame(columns, dtype=object).T
    grid = grid.loc[:, (grid != "").any()]
    return Preview(grid.iloc[1:].to_numpy(), pd.Index(numbers, name="row"), grid.iloc[0].tolist(), dtype=str)
