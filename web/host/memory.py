"""What a notebook's memory would hold at some cell, rebuilt from the cells above it.

The page says what to do with each of those. js/flow.js decides, and lists the ways.
"""

import ast
import copy
import linecache
import pickle
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from textwrap import dedent
from typing import Any, NoReturn

import numpy as np

from linreg_course.checker.trial import Endless
from linreg_helpers.errors import InputError

from .screen import collected

Above = Sequence[Sequence[Any]]  # for each cell: its id, what to do with it, the learner's code, and its seed
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
CELL = "<cell "  # not words
TOO_LARGE = ""  # stands in place of a library, for a value that is left out for its size


@dataclass
class Saved:
    """A cell of the chapter, and what it left in memory when the site was built."""

    code: str  # without its first imports, and without its last calls if they only draw
    imports: str = ""
    values: dict[str, bytes] = field(default_factory=dict)  # pickled
    libraries: dict[str, str] = field(
        default_factory=dict
    )  # for each other name, the library that it is from


SAVED: dict[str, Saved] = {}  # by cell id
_runs = count(1)


def statements(code: str) -> tuple[list[ast.stmt], str]:
    """With a file name, under which tracebacks and the checker find the source."""
    file, code = f"{CELL}{next(_runs)}>", dedent(code) + "\n"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    return ast.parse(code, file).body, file


def execute(body: list[ast.stmt], file: str, namespace: dict[str, Any]) -> Any:
    """The value of the last statement, if that is an expression."""
    if body and isinstance(body[-1], ast.Expr):
        exec(compile(ast.Module(body[:-1], []), file, "exec"), namespace)
        return eval(compile(ast.Expression(body[-1].value), file, "eval"), namespace)
    exec(compile(ast.Module(body, []), file, "exec"), namespace)
    return None


def seed_chance(seed: int) -> None:
    """Code that sets no seed must draw the same numbers each time that it is run again for a cell below it."""
    random.seed(seed)
    np.random.seed(seed)
    # NumPy seeds a new generator, such as `default_rng()`, from this function.
    np.random.bit_generator.randbits = random.Random(seed).getrandbits  # type: ignore[attr-defined]


def _no_input(*_: object) -> NoReturn:
    raise InputError("This page cannot ask a question with input(). Write the value into your code: n = 5")


class Memory:
    """A new one serves each run, so that nothing depends on what was run before a reload."""

    def __init__(self, above: Above) -> None:
        self.namespace: dict[str, Any] = {"__name__": "__main__", "input": _no_input}
        self.libraries: dict[str, str] = {}  # why a lesson's name may be missing
        self.not_run: set[str] = set()  # names that the learner's code would set, if it were run
        self.failures: list[tuple[str, BaseException]] = []  # lesson cells that could not follow an edit
        with collected():
            for cell, way, code, seed in above:
                if way == "restore":
                    self._restore(cell)
                    continue
                seed_chance(seed)
                if way == "lesson":
                    self._run_lesson(cell, SAVED[cell].code if code is None else code)
                elif way == "stopped":
                    self._make_functions_fail(cell, Endless())
                else:
                    self._run_answer(cell, code, whole=way == "answer")

    def after_the_original(self, cell: str) -> dict[str, Any]:
        """The namespace, as it would be after this cell if nobody had edited it."""
        other = copy.copy(self)
        other.namespace = dict(self.namespace)
        if cell in SAVED:
            other._restore(cell)
        return other.namespace

    def _restore(self, cell: str) -> None:
        saved = SAVED[cell]
        for name in saved.libraries:
            self.namespace.pop(name, None)
        self.import_for(cell)
        body, file = statements(saved.code)
        self._try_each([part for part in body if isinstance(part, DEFINITIONS)], file)
        self.namespace |= {name: pickle.loads(value) for name, value in saved.values.items()}

    def _run_lesson(self, cell: str, code: str) -> None:
        try:
            self.import_for(cell)
            execute(*statements(code), self.namespace)
        except BaseException as error:
            self.failures.append((code, error))
            self._restore(cell)

    def import_for(self, cell: str) -> None:
        """The page folds a lesson cell's first imports away, and some are of libraries that it lacks."""
        if cell in SAVED:
            self.libraries |= SAVED[cell].libraries
            self._try_each(*statements(SAVED[cell].imports))

    def _run_answer(self, cell: str, code: str, whole: bool) -> None:
        try:
            body, file = statements(code)
        except (SyntaxError, ValueError):
            self._make_functions_fail(cell, SyntaxError("Its exercise, above, has a syntax error."))
            return
        skipped = [part for part in body if not whole and not isinstance(part, DEFINITIONS)]
        names = [node for part in skipped for node in ast.walk(part) if isinstance(node, ast.Name)]
        self.not_run |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        self._try_each([part for part in body if part not in skipped], file)

    def _make_functions_fail(self, cell: str, error: BaseException) -> None:
        """Whatever calls this exercise's function then tells of the real trouble, and not of a missing name."""

        def fail(*_: object, **__: object) -> NoReturn:
            raise error

        for part in ast.parse(SAVED[cell].code).body:
            if isinstance(part, ast.FunctionDef):
                self.namespace[part.name] = fail

    def _try_each(self, body: list[ast.stmt], file: str) -> None:
        for statement in body:
            with suppress(BaseException):  # its own cell shows the error
                execute([statement], file, self.namespace)
