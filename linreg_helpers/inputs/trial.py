"""Run a learner's function once, on copies, and record everything that happened."""

import copy
import dis
import inspect
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from io import StringIO
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

Function = Callable[..., Any]
DATA_TYPES = (np.ndarray, list, dict, set, np.random.RandomState, np.random.Generator)
# Both must pass before a function is stopped, so that neither a slow import nor a slow computer is taken for a loop.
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
    with _protected_variables(function), redirect_stdout(StringIO()) as output, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            with _time_limit(function):
                trial.result = (caller or function)(*arguments)
                if isinstance(trial.result, Iterator):
                    trial.result = list(trial.result)
        except (Exception, SystemExit, Endless) as error:
            trial.error = error
    trial.printed = output.getvalue()
    changed = [not np.array_equal(before, after) for before, after in zip(inputs, arguments, strict=True)]
    trial.changed_input = changed.index(True) if any(changed) else None
    return trial


def is_placeholder(result: Any) -> bool:
    return all(part is ... for part in (result if isinstance(result, tuple) and result else (result,)))


@contextmanager
def _time_limit(function: Function) -> Iterator[None]:
    """Watch the learner's own lines. Unlike a signal, this works on Windows, in any thread and in a browser."""
    namespace = getattr(inspect.unwrap(function), "__globals__", vars(sys.modules["__main__"]))
    lines, deadline, earlier = 0, time.monotonic() + MOST_SECONDS, sys.gettrace()

    def watch(frame: FrameType, _event: str, _argument: Any) -> Any:
        nonlocal lines
        if frame.f_globals is not namespace:
            return None
        lines += 1
        if lines > MOST_LINES and time.monotonic() > deadline:
            raise Endless(f"still running after {MOST_SECONDS} seconds")
        return watch

    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(earlier)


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


def written_constants(function: Function) -> list[Any]:
    """The literals in the function's code. From Python 3.14, `co_consts` leaves out small integers."""
    steps = dis.get_instructions(function) if isinstance(function, FunctionType) else ()
    return [step.argval for step in steps if step.opname in ("LOAD_CONST", "LOAD_SMALL_INT")]


def _global_names(code: CodeType) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname.endswith("_GLOBAL")}


@contextmanager
def _protected_variables(function: Function) -> Iterator[None]:
    """Lend the function copies of the notebook's data, and put the originals back afterwards."""
    namespace = getattr(function, "__globals__", {})
    originals, names, random_state = outside_variables(function), set(namespace), np.random.get_state()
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
        np.random.set_state(random_state)


def where_it_failed(function: Function, error: BaseException) -> str:
    """The last line of the learner's own code that ran, and the error."""
    namespace = getattr(inspect.unwrap(function), "__globals__", None)
    frames = zip(
        traceback.walk_tb(error.__traceback__), traceback.extract_tb(error.__traceback__), strict=True
    )
    own = [summary for (frame, _), summary in frames if frame.f_globals is namespace]
    place = f"line {own[-1].lineno}, in {own[-1].name}:  {own[-1].line}\n" if own else ""
    return f"{place}{type(error).__name__}: {error!s:.400}"
