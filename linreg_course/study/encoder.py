"""From a table of numbers, categories and dates to the matrix X."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Self

import numpy as np
import pandas as pd

from linreg_course.explained import explained
from linreg_helpers.errors import InputError
from linreg_helpers.inputs import Array
from linreg_helpers.model import Model

from .study import Study
from .terms import Range, Term, as_written, date_terms, dummy_terms, log_terms, number_terms, product_term

MOST_CATEGORIES, MOST_COLUMNS = 100, 1000


@dataclass(frozen=True, eq=False, repr=False)
class Encoder:
    """What the training rows decide: where numbers and dates are measured from, and each category's values."""

    study: Study
    ranges: dict[str, Range]
    shares: dict[str, dict[str, float]]
    references: dict[str, str]

    @classmethod
    def fit(cls, study: Study, train: pd.DataFrame) -> Self:
        ranges = {name: Range.of(train[name]) for name in study.numbers + study.dates}
        shares = {name: _shares(train[name]) for name in study.categories}
        commonest = {name: max(share, key=share.__getitem__) for name, share in shares.items()}
        encoder = cls(study, ranges, shares, commonest)
        encoder._check_size(len(train))
        return encoder

    def _check_size(self, rows: int) -> None:
        for name, shares in self.shares.items():
            if len(shares) > min(MOST_CATEGORIES, rows - 1):
                raise InputError(
                    f"{name!r} has {len(shares):,} different values in {rows:,} training rows, too many for a "
                    f"category (at most {MOST_CATEGORIES}, with several rows each). "
                    "If it holds numbers or dates, list it as such. If it only names each row, leave it out."
                )
        columns = len(self.names)
        if not columns:
            raise InputError("Every feature has the same value in all training rows. Choose one that varies.")
        if columns > MOST_COLUMNS:
            raise InputError(
                f"This study makes {columns:,} columns, and the limit is {MOST_COLUMNS:,}. "
                "Use fewer categories or interactions."
            )
        if rows < columns + 2:
            raise InputError(
                f"{rows} training rows are too few for {columns} weights and a bias: the model "
                "could match any labels exactly, and so would learn nothing. Use fewer features or more rows."
            )

    def with_categories_of(self, rows: pd.DataFrame) -> Self:
        """For a fit to other rows. The references stay, so a column's name always means the same."""
        shares = {
            name: dict.fromkeys(known, 0.0) | _shares(rows[name]) for name, known in self.shares.items()
        }
        return replace(self, shares=shares)

    def terms(self, table: pd.DataFrame | None = None) -> list[Term]:
        study, own, centred = self.study, {}, {}
        if table is None:
            table = pd.DataFrame([self.typical_row()])
        for name, known in self.ranges.items():
            if name in study.dates:
                term, from_middle = date_terms(name, table[name], known)
            elif name in study.logs:
                term, from_middle = log_terms(name, table[name], known)
            else:
                term, from_middle = number_terms(name, table[name], known)
            if name in study.squares:
                term = replace(term, change=f"{term.change}, at {as_written(known.middle)}")
            own[name], centred[name] = [term], [from_middle]
        for name, shares in self.shares.items():
            own[name] = centred[name] = dummy_terms(name, table[name], shares, self.references[name])

        terms = [term for name in study.features for term in own[name]]
        for first, second in [(name, name) for name in study.squares] + study.interactions:
            terms += [product_term(a, b) for a, b in product(centred[first], centred[second])]
        return terms

    @property
    def names(self) -> list[str]:
        return [term.name for term in self.terms()]

    def matrix(self, table: pd.DataFrame) -> Array:
        return np.column_stack([term.values for term in self.terms(table)])

    def typical_row(self) -> dict[str, Any]:
        row = {name: known.middle for name, known in self.ranges.items()} | self.references
        return {name: row[name] for name in self.study.features}

    @explained
    def equation(self, model: Model) -> str:
        """A raw-unit model in the table's own words, with enough digits to be used as printed."""
        lines = [f"{self.study.label_name} = {model.b:.15g}"]
        for weight, name in zip(model.w, self.names, strict=True):
            sign = "-" if weight < 0 else "+"
            lines.append(f"  {sign} {abs(weight):.15g} × {name}")
        question = "Is a feature constant, or a mix of others?"
        if not model.unique:
            lines.append(f"Careful: the weights are not unique: others fit equally well. {question}")
        elif model.shaky:
            lines.append(
                f"Careful: some columns almost copy others, so their weights are unreliable. {question}"
            )
        return "\n".join(lines)


def _shares(column: pd.Series) -> dict[str, float]:
    return {str(value): share for value, share in column.value_counts(normalize=True).items()}
