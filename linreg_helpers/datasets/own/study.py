"""The learner's choice of columns and split, checked before anything is fitted."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from ...inputs import Array
from ...inputs.errors import InputError, explained
from ...scaling import spread
from ...splits import group_split, random_split, time_split
from ..table import read_table
from ..table.cells import as_names, fold

SHARES = (0.7, 0.15, 0.15)
FEWEST_ROWS = 14  # leaves two rows each to validate and to test


def _key(name: str) -> str:
    """Case does not count, except in a symbol: T and t are two columns."""
    return fold(name) if len(name.strip()) > 1 else name.strip()


def _among(names: str | Sequence[str], argument: str, allowed: list[str]) -> list[str]:
    spellings, names = {_key(name): name for name in allowed}, as_names(names, argument)
    for name in names:
        if _key(name) not in spellings:
            raise InputError(
                f"{argument} names {name!r}, but can take only: {', '.join(allowed) or 'numbers'}."
            )
    return [spellings[_key(name)] for name in names]


def logarithm(column: pd.Series) -> Array:
    if len(bad := column[column <= 0]):
        raise InputError(
            f"{column.name!r} is {bad.iloc[0]:g} in row {bad.index[0]}, and only positive numbers have a logarithm. "
            "If that value is right, take the column out of logs."
        )
    return np.log(column.to_numpy(dtype=float))


class Study:
    """What to predict, from which columns, how to hold rows back, and which columns to compute from the others."""

    def __init__(
        self,
        target: str,
        numbers: str | Sequence[str] = (),
        categories: str | Sequence[str] = (),
        dates: str | Sequence[str] = (),
        split: str = "random",
        split_by: str | None = None,
        *,
        series: str | None = None,
        logs: str | Sequence[str] = (),
        squares: str | Sequence[str] = (),
        interactions: Sequence[Sequence[str]] = (),
    ) -> None:
        if not isinstance(target, str):
            raise InputError(f'target is one column name in quotes, such as "price", not {target!r}.')
        self.target, self.numbers = target, as_names(numbers, "numbers")
        self.categories, self.dates = as_names(categories, "categories"), as_names(dates, "dates")
        self.features = self.numbers + self.categories + self.dates
        keys = [_key(name) for name in self.features]
        if not keys:
            raise InputError("Name at least one feature to predict from, in numbers, categories or dates.")
        if _key(target) in keys:
            raise InputError(
                f"{target!r} is both the target and a feature. A model that is handed the answer scores "
                "perfectly and learns nothing. Remove it from the features."
            )
        for name, key in zip(self.features, keys, strict=True):
            if keys.count(key) > 1:
                raise InputError(
                    f"{name!r} is listed twice. Name each feature once, in one of the three lists."
                )

        self.split_kind = str(split).strip().lower()
        if self.split_kind not in ("random", "time", "group"):
            raise InputError(f'split must be "random", "time" or "group", not {split!r}.')
        if (self.split_kind == "random") != (split_by is None) or not isinstance(split_by, str | None):
            raise InputError(
                'A "time" or "group" split needs split_by="a column\'s name". A "random" one needs None.'
            )
        if split_by and _key(split_by) == _key(target):
            raise InputError("split_by cannot be the target: a split must not depend on the answers.")
        spellings = dict(zip(keys, self.features, strict=True))
        self.split_by = split_by and spellings.get(_key(split_by), split_by)
        if self.split_kind == "time" and self.split_by in self.categories:
            raise InputError(f"A time split needs {split_by!r} in order, so list it under numbers or dates.")
        if series is not None and (self.split_kind != "time" or not isinstance(series, str)):
            raise InputError('series goes with a time split, and is one column name, such as "country".')
        self.series = series and spellings.get(_key(series), series)

        self.logs = list(dict.fromkeys(_among(logs, "logs", [*self.numbers, target])))
        self.squares = list(dict.fromkeys(_among(squares, "squares", self.numbers + self.dates)))
        if not isinstance(interactions, list | tuple) or any(isinstance(pair, str) for pair in interactions):
            raise InputError('interactions is a list of pairs, such as [("area", "garden")].')
        pairs = [_among(pair, "interactions", self.features) for pair in interactions]
        if any(len(pair) != 2 or pair[0] == pair[1] for pair in pairs):
            raise InputError(
                "Each interaction names two different features. For a feature times itself, use squares."
            )
        self.interactions = list({frozenset(pair): (pair[0], pair[1]) for pair in pairs}.values())

    @property
    def has_changes(self) -> bool:
        return bool(self.logs or self.squares or self.interactions)

    def state(self) -> dict[str, Any]:
        """The arguments that make this study again."""
        kept = "target numbers categories dates split_by series logs squares interactions"
        return {name: getattr(self, name) for name in kept.split()} | {"split": self.split_kind}

    def plain(self) -> "Study":
        return Study(self.target, self.numbers, self.categories, self.dates, self.split_kind, self.split_by)

    @property
    def label_name(self) -> str:
        return f"log({self.target})" if self.target in self.logs else self.target

    def labels(self, table: pd.DataFrame) -> Array:
        """On the scale on which the model is fitted."""
        return logarithm(table[self.target]) if self.target in self.logs else table[self.target].to_numpy()

    def in_units(self, labels: Array) -> Array:
        """Back from that scale. A wild prediction stays small enough to be squared."""
        return np.exp(np.clip(labels, -300, 300)) if self.target in self.logs else labels

    def read(self, path: str | PathLike[str], target: bool = True, **options: Any) -> pd.DataFrame:
        """The chosen columns of the file or, with target=False, the features alone. The options go to `read_table`."""
        columns, categories, dates = [*self.features, *[self.target] * target], self.categories, self.dates
        if target and self.series and self.series not in columns:
            categories = [*categories, self.series]
        if not self.split_by or self.split_by in columns or not target:
            return read_table(path, columns, categories=categories, dates=dates, **options)
        columns.append(self.split_by)
        if self.split_kind == "group":
            return read_table(path, columns, categories=[*categories, self.split_by], dates=dates, **options)
        try:
            return read_table(path, columns, categories=categories, dates=[*dates, self.split_by], **options)
        except InputError as error:
            advice = f"(If {self.split_by!r} holds plain numbers, such as years, list it under numbers too.)"
            raise InputError(f"{error}\n{advice}") from None

    @explained
    def split(self, table: pd.DataFrame, seed: int = 0) -> list[pd.DataFrame]:
        """The training, validation and test rows."""
        if len(table) < FEWEST_ROWS:
            raise InputError(
                f"There are only {len(table)} usable rows. It takes at least {FEWEST_ROWS} to train, validate "
                "and test, and a few dozen before the scores mean much."
            )
        if self.split_by and table[self.split_by].nunique() < len(SHARES):
            raise InputError(
                f"{self.split_by!r} has fewer than three different values, and training, validation and test "
                "each need their own. Split by a finer column, or use a random split."
            )
        if self.split_kind == "random":
            parts = random_split(len(table), SHARES, seed)
        elif self.split_kind == "time":
            parts = time_split(table[self.split_by], SHARES)
        else:
            parts = group_split(table[self.split_by], SHARES, seed)
        labels = table[self.target].to_numpy()[parts[0]]
        if not spread(labels):
            raise InputError(
                f"{self.target!r} is {labels[0]:g} in every training row, so there is nothing to predict. "
                "Choose a target that varies."
            )
        return [table.iloc[rows] for rows in parts]

    def __repr__(self) -> str:
        by = f" by {self.split_by}" if self.split_by else ""
        changes = [f"log({name})" for name in self.logs] + [f"{name}²" for name in self.squares]
        changes += [" × ".join(pair) for pair in self.interactions]
        text = f"Target: {self.target}\nFeatures: {', '.join(self.features)}\nSplit: {self.split_kind}{by}"
        return text + f"\nChanges: {', '.join(changes)}" * bool(changes)
