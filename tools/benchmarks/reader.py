"""The table reader beside plain pandas, which checks nothing."""

import timeit
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from linreg_helpers import datasets

from . import Table

NUMBERS = [f"x{i}" for i in range(8)]


def write_table(folder: Path, rows: int, kind: str) -> Path:
    """Eight columns of numbers, one of categories and one of dates."""
    rng, file = np.random.default_rng(0), folder / f"table.{kind}"
    table = pd.DataFrame(rng.uniform(0, 10_000, (rows, len(NUMBERS))).round(2), columns=NUMBERS)
    table["region"] = rng.choice(["North", "South", "East", "West"], rows)
    table["day"] = np.datetime64("2016-01-01") + rng.integers(0, 3650, rows)
    getattr(table, "to_csv" if kind == "csv" else "to_excel")(file, index=False)
    return file


def against_pandas() -> Table:
    yield "File", "Rows", "`read_table`", "pandas", "Ratio"
    for rows, kind in [(1_000_000, "csv"), (100_000, "xlsx")]:
        with TemporaryDirectory() as folder:
            file = write_table(Path(folder), rows, kind)
            ours = partial(datasets.read_table, file, NUMBERS, categories=["region"], dates=["day"])
            plain = (
                partial(pd.read_csv, file)
                if kind == "csv"
                else partial(pd.read_excel, file, engine="calamine")
            )
            times = [min(timeit.repeat(read, number=1, repeat=5)) for read in (ours, plain)]
            yield (
                f".{kind}",
                f"{rows:,}",
                *(f"{seconds:.2f} s" for seconds in times),
                f"{times[0] / times[1]:.1f}",
            )
