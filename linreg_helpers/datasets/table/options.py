"""The learner's word on what a file leaves in doubt, and the lines that give it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

from ...inputs.errors import InputError

_VARIABLE = ContextVar("variable", default="reading")


@dataclass
class Options:
    decimal: str | None = None
    day_first: bool | None = None
    year_first: bool = False
    last_year: int | None = None
    encoding: str | None = None
    sheet: str | None = None
    missing: Any = field(default_factory=list)
    skip_rows: Any = field(default_factory=list)
    keep_rows: Any = field(default_factory=list)

    def __post_init__(self) -> None:
        for name, kinds, example in [
            ("missing", (str, Real), '[-999, "NR"]'),
            ("skip_rows", (Integral,), "[31, 32]"),
            ("keep_rows", (Integral,), "[9]"),
        ]:
            given = getattr(self, name)
            values = list(given) if hasattr(given, "__iter__") and not isinstance(given, str) else [given]
            if not all(isinstance(value, kinds) for value in values):
                raise InputError(f"{name} must be a list such as {example}, not {given!r}.")
            setattr(self, name, [getattr(value, "item", lambda v=value: v)() for value in values])
        allowed = {"decimal": (None, ".", ","), "day_first": (None, True, False), "year_first": (True, False)}
        for name, choices in (allowed | {"last_year": (None, *range(1900, 2200))}).items():
            if getattr(self, name) not in choices:
                wanted = " or ".join(map(_typed, choices[-2:]))
                raise InputError(f"{name} must be a value like {wanted}, not {getattr(self, name)!r}.")
        if both := set(self.skip_rows) & set(self.keep_rows):
            raise InputError(f"Row {min(both)} is in both skip_rows and keep_rows. Choose one.")

    def answer(self, meaning: str, **changes: Any) -> str:
        """A line to add to a message, with the code for a call and for chapter 12. Earlier answers stay in it."""
        given = {name: value for name, value in vars(self).items() if value != getattr(Options(), name)}
        changes = {name: given.get(name, []) + v if isinstance(v, list) else v for name, v in changes.items()}
        keywords = ", ".join(f"{name}={_typed(value)}" for name, value in changes.items())
        entries = ", ".join(f'"{name}": {_typed(value)}' for name, value in (given | changes).items())
        return f"\n  {meaning}, pass {keywords}   In chapter 12:  {_VARIABLE.get()} = {{{entries}}}"


@contextmanager
def called(variable: str) -> Iterator[None]:
    """The name under which chapter 12 keeps the options for the file that is being read."""
    earlier = _VARIABLE.set(variable)
    try:
        yield
    finally:
        _VARIABLE.reset(earlier)


def _typed(value: Any) -> str:
    return repr(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
