"""Run a learner's function once, on copies, and record everything that happened."""

import ast
import copy
import dis
import inspect
import linecache
import random
import re
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from functools import lru_cache
from io import StringIO
from itertools import islice
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

Function = Callable[..., Any]
DATA_TYPES = (np.ndarray, list, dict, set, np.random.RandomState, np.random.Generator)
MOST_SECONDS, MOST_LINES = 2, 20_000


class Endless(BaseException):
    """Not an Exception, which the learner's own `except Exception` would swallow."""


@dataclass
class Trial:
    result: Any = None
    error: BaseException | None = None
    printed: str = ""
    changed_input: int | None = None


def attempt(function: Function, inputs: tuple[Any, ...], caller: Function | None = None) -> Trial:
    """A `caller` is run in the function's place, and may call it many times."""
    arguments, trial = copy.deepcopy(inputs), Trial()
    with _protected_variables(function), _without_bare_excepts(function), quietly() as output:
        try:
            with stopped(function, _too_long()):
                trial.result = (caller or function)(*arguments)
                if isinstance(trial.result, Iterator):
                    trial.result = list(islice(trial.result, MOST_LINES))
        except (Exception, SystemExit, Endless) as error:
            trial.error = error
    trial.printed = output.getvalue()
    changed = [not np.array_equal(before, after) for before, after in zip(inputs, arguments, strict=True)]
    trial.changed_input = changed.index(True) if any(changed) else None
    return trial


def is_placeholder(result: Any) -> bool:
    return all(part is ... for part in (result if isinstance(result, tuple) and result else (result,)))


@contextmanager
def quietly() -> Iterator[StringIO]:
    """Collect what is printed, and leave the random generators as they were."""
    states = np.random.get_state(), random.getstate()
    with redirect_stdout(StringIO()) as output, warnings.catch_warnings(action="ignore"):
        try:
            yield output
        finally:
            np.random.set_state(states[0])
            random.setstate(states[1])


@contextmanager
def stopped(function: Function, when: Callable[[int, FrameType], bool]) -> Iterator[None]:
    """Count the learner's own lines. Unlike a signal, this works on Windows, in any thread and in a browser."""
    namespace = getattr(inspect.unwrap(function), "__globals__", vars(sys.modules["__main__"]))
    lines, earlier = 0, sys.gettrace()

    def watch(frame: FrameType, event: str, _argument: Any) -> Any:
        nonlocal lines
        if frame.f_globals is not namespace:
            return None
        if event == "call" and _has_an_empty_loop(frame.f_code):
            frame.f_trace_opcodes = True
        lines += 1
        if when(lines, frame):
            raise Endless("stopped, because it was still running")
        return watch

    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(earlier)


@lru_cache
def _has_an_empty_loop(code: CodeType) -> bool:
    """In Python 3.11, `while True: pass` is one instruction that jumps to itself, and never starts a line."""
    return any(
        step.opcode in dis.hasjrel and step.argval == step.offset for step in dis.get_instructions(code)
    )


@contextmanager
def _without_bare_excepts(function: Function) -> Iterator[None]:
    """An `except:` would swallow Endless, and Python stops counting lines once that has been raised."""
    functions = [inspect.unwrap(function), *outside_variables(function).values()]
    namespace = getattr(functions[0], "__globals__", None)
    originals = {
        f: f.__code__ for f in functions if isinstance(f, FunctionType) and f.__globals__ is namespace
    }
    for own, code in originals.items():
        own.__code__ = _catching_less(code)
    try:
        yield
    finally:
        for own, code in originals.items():
            own.__code__ = code


def _catching_less(code: CodeType) -> CodeType:
    source = "".join(linecache.getlines(code.co_filename))
    narrowed = re.sub(r"(?m)^(\s*)except( +BaseException)? *(as +\w+ *)?:", r"\1except Exception \3:", source)
    if narrowed == source:
        return code
    waiting = [compile(narrowed, code.co_filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)]
    for each in waiting:
        if (each.co_qualname, each.co_firstlineno) == (
            code.co_qualname,
            code.co_firstlineno,
        ) and each.co_name != "<lambda>":
            return each
        waiting += [inner for inner in each.co_consts if isinstance(inner, CodeType)]
    return code


def _too_long() -> Callable[[int, FrameType], bool]:
    """The clock starts after the first lines, which may hold a slow import. Slow lines get longer."""
    start = 0.0

    def is_over(lines: int, _frame: FrameType) -> bool:
        nonlocal start
        start = time.monotonic() if lines <= 10 else start
        return time.monotonic() - start > (MOST_SECONDS if lines > MOST_LINES else 3 * MOST_SECONDS)

    return is_over


def outside_variables(function: Function) -> dict[str, Any]:
    """The notebook's variables that the function names, itself or through other functions there."""
    if not isinstance(function, FunctionType):
        return {}
    found: dict[str, Any] = {}
    waiting = [function.__code__]
    while waiting:
        code = waiting.pop()
        waiting += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        for name in _global_names(code) & function.__globals__.keys() - found.keys():
            value = found[name] = function.__globals__[name]
            if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
                waiting.append(value.__code__)
    return found


def _global_names(code: CodeType) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname.endswith("_GLOBAL")}


@contextmanager
def _protected_variables(function: Function) -> Iterator[None]:
    """Lend the function copies of the notebook's data, and put the originals back afterwards."""
    namespace = getattr(function, "__globals__", {})
    originals, names = outside_variables(function), set(namespace)
    for name, value in originals.items():
        if isinstance(value, DATA_TYPES) or hasattr(type(value), "iloc"):  # or a pandas table
            with suppress(TypeError):  # a list may hold something that cannot be copied
                namespace[name] = copy.deepcopy(value)
    try:
        yield
    finally:
        for created in outside_variables(function).keys() - names:
            del namespace[created]
        namespace.update(originals)


def where_it_failed(function: Function, error: BaseException) -> str:
    """The last line of the learner's own code that ran, and the error."""
    namespace = getattr(inspect.unwrap(function), "__globals__", None)
    frames = zip(
        traceback.walk_tb(error.__traceback__), traceback.extract_tb(error.__traceback__), strict=True
    )
    own = [summary for (frame, _), summary in frames if frame.f_globals is namespace]
    place = f"line {own[-1].lineno}, in {own[-1].name}:  {own[-1].line}\n" if own else ""
    return f"{place}{type(error).__name__}: {error!s:.400}"
