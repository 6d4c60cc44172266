"""The learner's word on what a file leaves in doubt, and the lines that give it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any, Self

import numpy as np

from linreg_helpers.errors import InputError

from .cells import listing, name_key

_VARIABLE = ContextVar("variable", default="reading")


@dataclass
class Options:
    """docs/your-own-data.md describes each. `decimal` and `missing` may be dictionaries by column name."""

    decimal: Any = None
    day_first: bool | None = None
    year_first: bool = False
    last_year: int | None = None
    percent_as_fraction: bool = True
    encoding: str | None = None
    sheet: str | None = None
    missing: Any = field(default_factory=list)
    skip_rows: Any = field(default_factory=list)
    keep_rows: Any = field(default_factory=list)
    last_row: int | None = None
    totals: bool = True

    @classmethod
    def from_answers(cls, answers: Mapping[str, Any]) -> Self:
        known = [option.name for option in fields(cls)]
        for name in answers.keys() - known:
            raise InputError(
                f"There is no reading option {name!r}.{did_you_mean(name, known)} The options are: {listing(known)}."
            )
        return cls(**answers)

    def __post_init__(self) -> None:
        self.skip_rows = _as_list(self.skip_rows, Integral, "skip_rows", "[31, 32]")
        self.keep_rows = _as_list(self.keep_rows, Integral, "keep_rows", "[9]")
        for row in set(self.skip_rows) & set(self.keep_rows):
            raise InputError(f"Row {row} is in both skip_rows and keep_rows. Choose one.")
        if isinstance(self.missing, Mapping):
            self.missing = {str(name): _as_gap_marks(marks) for name, marks in self.missing.items()}
        else:
            self.missing = _as_gap_marks(self.missing)

        marks = self.decimal.values() if isinstance(self.decimal, Mapping) else [self.decimal]
        if any(mark not in (None, ".", ",") for mark in marks):
            raise InputError(f'decimal must be "." or ",", not {self.decimal!r}.')
        for name in ("day_first", "year_first", "percent_as_fraction", "totals"):
            if getattr(self, name) not in (None, True, False):
                raise InputError(f"{name} must be True or False, not {getattr(self, name)!r}.")
        if self.last_year not in (None, *range(1900, 2200)):
            raise InputError(f"last_year must be a year such as 1999, not {self.last_year!r}.")
        if not isinstance(self.last_row, Integral | None):
            raise InputError(f"last_row must be a row's number, such as 40, not {self.last_row!r}.")

    def check_columns(self, header: list[str]) -> None:
        """An answer for a misspelled column would otherwise do nothing."""
        for option, answer in [("decimal", self.decimal), ("missing", self.missing)]:
            for name in answer if isinstance(answer, Mapping) else ():
                if name_key(name) not in map(name_key, header):
                    raise InputError(f"{option} names {name!r}, but the columns are: {listing(header)}.")

    def decimal_for(self, column: object) -> str | None:
        return _for_column(self.decimal, str(column))

    def missing_for(self, column: object) -> list[Any]:
        return _for_column(self.missing, str(column)) or []

    def answer(self, advice: str, changes: Mapping[str, Any], **blanks: object) -> str:
        """A line to add to a message, with the code for a call and for chapter 12. Earlier answers stay in it.

        The changes go in the advice's blank {code}. No full stop follows them, as it would be copied too.
        """
        changes = dict(changes)
        defaults = vars(Options())
        earlier = {name: value for name, value in vars(self).items() if value != defaults[name]}
        for name in changes.keys() & {"skip_rows", "keep_rows"}:
            changes[name] = earlier.get(name, []) + changes[name]
        keywords = ", ".join(f"{name}={_typed(value)}" for name, value in changes.items())
        entries = ", ".join(f'"{name}": {_typed(value)}' for name, value in (earlier | changes).items())
        in_a_call = advice.format(code=keywords, **blanks)
        in_the_chapter = f"In chapter 12:  {_VARIABLE.get()} = {{{entries}}}"
        return f"\n  {in_a_call}   {in_the_chapter}"

    def answer_for_gaps(self, column: object, marks: list[Any]) -> str:
        """A word marks a gap in every column. A number does so in one, as it may be a real value in another."""
        by_column = self.missing or {}
        if isinstance(self.missing, list) and (self.missing or isinstance(marks[0], str)):
            return self.answer(
                "If it marks a gap in any column, pass {code}", {"missing": self.missing + marks}
            )
        return self.answer(
            "If it marks a gap, pass {code}",
            {"missing": by_column | {column: self.missing_for(column) + marks}},
        )


@contextmanager
def called(variable: str) -> Iterator[None]:
    """The name under which chapter 12 keeps the options for the file that is being read."""
    earlier = _VARIABLE.set(variable)
    try:
        yield
    finally:
        _VARIABLE.reset(earlier)


def did_you_mean(name: str, known: list[str]) -> str:
    spellings = {name_key(other): other for other in known}
    close = get_close_matches(name_key(name), spellings, n=1)
    return f" Did you mean {spellings[close[0]]!r}?" if close else ""


def _for_column(answer: Any, column: str) -> Any:
    if not isinstance(answer, Mapping):
        return answer
    if len(column) == 1:  # T and t are two columns
        return answer.get(column)
    return next((value for name, value in answer.items() if name_key(name) == name_key(column)), None)


def _as_gap_marks(given: Any) -> list[Any]:
    return _as_list(given, (str, Real), "missing", '[-999, "NR"]')  # not words


def _as_list(given: Any, kinds: Any, name: str, example: str) -> list[Any]:
    values = list(given) if np.iterable(given) and not isinstance(given, str) else [given]
    if not all(isinstance(value, kinds) for value in values):
        raise InputError(f"{name} must be a list such as {example}, not {given!r}.")
    return [value.item() if isinstance(value, np.generic) else value for value in values]


def _typed(value: Any) -> str:
    return repr(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
