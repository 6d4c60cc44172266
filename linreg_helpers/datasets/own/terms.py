"""A model's columns: each feature, and the logarithms, squares and products that its study declares."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from ...inputs import Array
from .study import Study, logarithm

DAY = pd.Timedelta(days=1)


@dataclass(frozen=True)
class Term:
    name: str
    values: Array
    change: str  # a change of the column that a reader can picture,
    step: float = 1  # and its size


def terms(
    study: Study, table: pd.DataFrame, ranges: Mapping[str, Any], shares: Mapping[str, pd.Series]
) -> list[Term]:
    """`ranges` has each number's and date's low, middle and high, and `shares` each category's, the reference first.

    Squares and products are measured from the middle. That changes no prediction, and leaves the feature's own
    weight with a meaning: its slope there.
    """
    own, centred = {}, {}
    for name in study.numbers + study.dates:
        low, middle, high = ranges[name]
        at = f", at {as_written(middle)}" * (name in study.squares)
        if name in study.dates:
            days, unit = (365.25, "year") if high - low > 365 * DAY else (1, "day")
            label = f"({name}, in days after {as_written(low)})"
            own[name] = [
                Term(label, ((table[name] - low) / DAY).to_numpy(), f"{name}: a {unit} later{at}", days)
            ]
            label, values = f"({unit}s from {name} {as_written(middle)})", (table[name] - middle) / DAY / days
        elif name in study.logs:
            own[name] = [Term(f"log({name})", logarithm(table[name]), f"{name}: 10% more{at}", np.log(1.1))]
            label, values = f"log({name} / {as_written(middle)})", own[name][0].values - np.log(middle)
        else:
            span = (high - low) or 1
            step = 1.0 if 0.5 <= span < 1e4 else 10 ** np.floor(np.log10(span) - 1)
            own[name] = [
                Term(name, table[name].to_numpy(dtype=float), f"{name}: {step:,.12g} more{at}", step)
            ]
            label, values = f"({name} − {as_written(middle)})", table[name] - middle
        centred[name] = [Term(label, np.asarray(values, dtype=float), label)]
    for name, share in shares.items():
        known = table[name].isin(share.index[share > 0]).to_numpy()
        codes = share.index.get_indexer(pd.Index(table[name]))
        own[name] = centred[name] = [
            Term(
                f"({name} is {value}, not {share.index[0]})",
                np.where(known, codes == j, share.iloc[j]),  # a category that is new counts as the average
                f"{name}: {value}, not {share.index[0]}",
            )
            for j, value in enumerate(share.index)
            if j
        ]

    found = [term for name in study.features for term in own[name]]
    for first, second in [*((name, name) for name in study.squares), *study.interactions]:
        for a, b in product(centred[first], centred[second]):
            label = f"{a.name}²" if a is b else f"{a.name} × {b.name}"
            found.append(Term(label, a.values * b.values, label))
    return found


def as_written(value: Any) -> str:
    return f"{value:.14g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
