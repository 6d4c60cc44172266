"""The learner's choice of columns and split, checked before anything is fitted."""

import json
from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from linreg_course.tables import read_table
from linreg_course.tables.cells import as_names, fold
from linreg_helpers.errors import InputError
from linreg_helpers.inputs import Array


def _key(name: str) -> str:
    """Case does not count, except in a symbol: T and t are two columns."""
    return fold(name) if len(name.strip()) > 1 else name.strip()


def _among(names: str | Sequence[str], argument: str, allowed: list[str]) -> list[str]:
    """The names as they are spelled in `allowed`."""
    spellings, names = {_key(name): name for name in allowed}, as_names(names, argument)
    for name in names:
        if _key(name) not in spellings:
            advice = f"To do without, use {argument}=[]."
            if not allowed:
                raise InputError(f"{argument} names {name!r}, but can take only numbers. {advice}")
            raise InputError(f"{argument} names {name!r}, but can take only: {', '.join(allowed)}. {advice}")
    return [spellings[_key(name)] for name in names]


def as_code(value: str | list[str]) -> str:
    """For a line that the learner will paste."""
    return json.dumps(value, ensure_ascii=False)


class Study:
    """What to predict, from which columns, how to hold rows back, and which columns to compute from the others."""

    def __init__(
        self,
        target: str,
        numbers: str | Sequence[str] = (),
        categories: str | Sequence[str] = (),
        dates: str | Sequence[str] = (),
        split: str | None = None,
        split_by: str | None = None,
        *,
        series: str | None = None,
        logs: str | Sequence[str] = (),
        squares: str | Sequence[str] = (),
        interactions: Sequence[Sequence[str]] = (),
        penalty: float = 0,
    ) -> None:
        if not isinstance(target, str):
            raise InputError(f'target is one column name in quotes, such as "price", not {target!r}.')
        self.target = target
        self.numbers = as_names(numbers, "numbers")
        self.categories = as_names(categories, "categories")
        self.dates = as_names(dates, "dates")
        self.features = self.numbers + self.categories + self.dates
        self._check_features()

        self.split_was_chosen = split is not None
        self.split = "random" if split is None else str(split).strip().lower()
        self.split_by = self._column(split_by, "split_by")
        self.series = self._column(series, "series")
        self.series_columns = (
            [self.series] if self.series else []
        )  # `prepare` may find them among the categories
        self._check_split()

        self.logs = list(dict.fromkeys(_among(logs, "logs", [*self.numbers, target])))
        self.squares = list(dict.fromkeys(_among(squares, "squares", self.numbers + self.dates)))
        self.interactions = self._pairs(interactions)
        if (
            isinstance(penalty, bool)
            or not isinstance(penalty, int | float | np.number)
            or not 0 <= penalty < np.inf
        ):
            raise InputError(f"penalty is 0, or a positive number such as 0.1, not {penalty!r}.")
        self.penalty: float = float(penalty)

    def _check_features(self) -> None:
        keys = [_key(name) for name in self.features]
        if not keys:
            raise InputError("Name at least one feature to predict from, in numbers, categories or dates.")
        if _key(self.target) in keys:
            raise InputError(
                f"{self.target!r} is both the target and a feature. A model that is handed the answer scores "
                "perfectly and learns nothing. Remove it from the features."
            )
        for name in self.features:
            if keys.count(_key(name)) > 1:
                raise InputError(
                    f"{name!r} is listed twice. Name each feature once, in one of the three lists."
                )

    def _column(self, name: str | None, argument: str) -> str | None:
        """Spelled as the feature is, if it is one."""
        if name is None:
            return None
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"{argument} is one column name in quotes, or None, not {name!r}.")
        if _key(name) == _key(self.target):
            raise InputError(f"{argument} cannot be the target: a split must not depend on the answers.")
        return next((feature for feature in self.features if _key(feature) == _key(name)), name)

    def _check_split(self) -> None:
        if self.split not in ("random", "time", "group"):
            raise InputError(f'split must be "random", "time" or "group", not {self.split!r}.')
        if self.split == "random" and self.split_by:
            raise InputError('split_by goes with split="time" or split="group". A random split needs None.')
        if self.split != "random" and not self.split_by:
            raise InputError(f'A {self.split} split needs split_by="a column\'s name".')
        if self.split == "time" and self.split_by in self.categories:
            raise InputError(
                f"A time split needs {self.split_by!r} in order, so list it under numbers or dates."
            )
        if self.series and self.split != "time":
            raise InputError('series goes with split="time". For any other split, use series=None.')
        if self.series and _key(self.series) == _key(str(self.split_by)):
            raise InputError(
                'series says whose row it is, such as "country". The time goes in split_by alone.'
            )

    def _pairs(self, interactions: Sequence[Sequence[str]]) -> list[tuple[str, str]]:
        if not isinstance(interactions, list | tuple) or any(isinstance(pair, str) for pair in interactions):
            raise InputError('interactions is a list of pairs, such as [("area", "garden")].')
        pairs = [_among(pair, "interactions", self.features) for pair in interactions]
        if any(len(pair) != 2 or pair[0] == pair[1] for pair in pairs):
            raise InputError(
                "Each interaction names two different features. For a feature times itself, use squares."
            )
        return list({frozenset(pair): (pair[0], pair[1]) for pair in pairs}.values())

    @property
    def has_changes(self) -> bool:
        return bool(self.logs or self.squares or self.interactions)

    def arguments(self) -> dict[str, Any]:
        """Those that make this study again."""
        names = (
            "target numbers categories dates split split_by series "  # not words
            "logs squares interactions penalty"
        )
        return {name: getattr(self, name) for name in names.split()}

    def without_changes(self) -> "Study":
        return Study(self.target, self.numbers, self.categories, self.dates, self.split, self.split_by)

    @property
    def label_name(self) -> str:
        return f"log({self.target})" if self.target in self.logs else self.target

    @property
    def predicts_median(self) -> bool:
        """Undoing a logarithm turns a mean into a median, if the noise on the logarithm is symmetric."""
        return self.target in self.logs

    def labels(self, table: pd.DataFrame) -> Array:
        """On the scale on which the model is fitted."""
        y = table[self.target].to_numpy(dtype=float)
        return np.log(y) if self.target in self.logs else y

    def in_units(self, labels: Array) -> Array:
        """Back from that scale. A wild prediction stays small enough to be squared."""
        return np.exp(np.clip(labels, -300, 300)) if self.target in self.logs else labels

    def read(self, path: str | PathLike[str], **options: Any) -> pd.DataFrame:
        """The features, the target, and the columns that the split needs. The options go to `read_table`."""
        columns, categories, dates = [*self.features, self.target], [*self.categories], [*self.dates]
        if self.series and self.series not in columns:
            categories.append(self.series)
        if self.split_by and self.split_by not in columns:
            kind = categories if self.split == "group" else dates
            kind.append(self.split_by)
        try:
            return read_table(path, columns, categories=categories, dates=dates, **options)
        except InputError as error:
            if dates == self.dates or repr(self.split_by) not in str(error):
                raise
            advice = f"(If {self.split_by!r} holds plain numbers, list it under numbers too.)"
            raise InputError(f"{error}\n{advice}") from None

    def __repr__(self) -> str:
        lines = [f"Target: {self.target}", f"Features: {', '.join(self.features)}"]
        if self.split_by:
            lines.append(f"Split: {self.split} by {self.split_by}")
        else:
            lines.append("Split: random")
        if self.series:
            lines.append(f"Series: {self.series}")
        if self.has_changes:
            changes = [f"log({name})" for name in self.logs] + [f"{name}²" for name in self.squares]
            changes += [" × ".join(pair) for pair in self.interactions]
            lines.append(f"Changes: {', '.join(changes)}")
        if self.penalty:
            lines.append(f"Penalty: {self.penalty:g}")
        return "\n".join(lines)
