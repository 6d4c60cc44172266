"""Run a cell as a notebook would, and give back its outputs in a notebook's form."""

import ast
import inspect
import operator
import pickle
import re
import sys
import traceback
from contextlib import suppress
from dataclasses import replace
from pprint import pformat
from typing import Any

from linreg_course.checker.feedback import Note
from linreg_course.checker.host import Host, use_host
from linreg_course.checker.keyboard import advice_on_signs
from linreg_course.checker.trial import Endless
from linreg_course.checker.verdicts import checked_names
from linreg_helpers.errors import InputError

from .memory import CELL, TOO_LARGE, Above, Memory, execute, seed_chance, statements
from .screen import collected, show

# IPython's `name?` and `name??`, on a line of their own. They may also stand before the name.
QUESTION = re.compile(r"(?m)^(?:([\w.]+) *(\?\??)|(\?\??) *([\w.]+)) *$")

# A browser has no processes. So the page first asks for a verdict without the search for slips. Then it asks
# for one with it, and ends and restarts its Python if that takes too long.
SITE = Host(
    show=show,
    run_safely=operator.call,
    edit_the_function="Edit the function, then press Check again.",
    fill_in_the_code="Replace each `...` with your code, then press Check again.",
    fill_in_the_answer="Replace the `...` with your answer, then press Check again.",
    go_step_by_step="Go through it one step at a time, or press Hint.",
    ask_for_next_hint="Press Hint again for another.",
    ask_for_solution="Still stuck? Press Solution.",
    define_first="`{name}` is not defined yet. Press Check in its own exercise, and get that working first.",
    import_first="`{name}` is not imported. Add an `import` line.",
    write_step_first="Your step function is not written yet. Write it above, and press Check.",
    look_up_progress="It is in the menu, and at the end of each chapter.",
)
SITE_WITHOUT_SEARCH = replace(SITE, run_safely=lambda *_: None)


def run(cell: str, code: str, above: Above = (), search: bool = True, seed: int = 0) -> dict[str, Any]:
    """The outputs, the names that it leaves otherwise than the original does, and any library that it lacked."""
    use_host(SITE_WITHOUT_SEARCH)  # for the checks above, whose verdicts nobody sees
    memory = Memory(above)
    use_host(SITE if search else SITE_WITHOUT_SEARCH)
    memory.import_for(cell)
    namespace, lacks = memory.namespace, None
    namespace.pop("answer", None)  # or a forgotten `answer =` would hand in an earlier exercise's
    namespace["__describe__"] = _describe
    original = {name: _state(value) for name, value in memory.after_the_original(cell).items()}
    seed_chance(seed)
    with collected() as outputs:
        for lesson, error in memory.failures[:1]:
            _tell_of_failure(lesson, error, memory)
        try:
            value = execute(*statements(QUESTION.sub(_as_call, code)), namespace)
            if value is not None and not isinstance(value, Note) and not code.rstrip().endswith(";"):
                print(pformat(value, sort_dicts=False) if type(value) in (dict, list, tuple) else repr(value))
        except BaseException as error:
            name, lines, lacks = type(error).__name__, _explained(error, memory), _lacking(error, memory)
            outputs.append({"output_type": "error", "ename": name, "evalue": lines[-1], "traceback": lines})
            advice = advice_on_signs(error)
            if advice:
                Note("Tip.", advice).show()
    changed = [name for name in {*original, *namespace} if original.get(name) != _state(namespace.get(name))]
    return {"outputs": outputs, "changed": changed, "lacks": lacks}


def _state(value: Any) -> object:
    """Equal for two values that are surely alike."""
    with suppress(Exception):
        if inspect.isfunction(value) and value.__module__ == "__main__":
            return ast.dump(ast.parse(inspect.getsource(value)))
        return pickle.dumps(value)
    return id(value)


def _as_call(question: re.Match[str]) -> str:
    name, marks = question[1] or question[4], question[2] or question[3]
    return f"__describe__({name}, {name!r}, {marks == '??'})"  # not words


def _describe(thing: Any, name: str, with_source: bool) -> None:
    if with_source:
        with suppress(OSError, TypeError):  # the page has the course's source, but not NumPy's
            print(inspect.getsource(thing), end="")
            return
    with suppress(ValueError, TypeError):
        name += str(inspect.signature(thing))
    print(f"{name}\n\n{inspect.getdoc(thing) or 'It has no description.'}")


def _tell_of_failure(code: str, error: BaseException, memory: Memory) -> None:
    Note(
        "A cell above could not follow your edits.",
        "Its saved values were used in its place. Here are its first line, and what stopped it.",
        f"{code.strip().splitlines()[0]}\n{_explained(error, memory)[-1]}",
    ).show()


def _lacking(error: BaseException, memory: Memory) -> str | None:
    if isinstance(error, ModuleNotFoundError):
        return (error.name or "").partition(".")[0]
    if isinstance(error, NameError):
        library = memory.libraries.get(error.name or "")
        return None if library in sys.modules else library
    return None


def _explained(error: BaseException, memory: Memory) -> list[str]:
    if isinstance(error, InputError):
        return error._render_traceback_()
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(CELL)]
    places = [
        f"line {frame.lineno}:  {frame.line}" for frame in own[-3:] if "__describe__" not in str(frame.line)
    ]
    library = _lacking(error, memory)
    if library:
        return [*places, f"This needs {library}, which is not on this page. It has only Python and NumPy."]
    if isinstance(error, NameError) and memory.libraries.get(error.name or "") == TOO_LARGE:
        return [
            *places,
            f"{error.name} is too large to be kept for other cells. Edit the cell that makes it.",
        ]
    if isinstance(error, Endless):
        return [*places, "This calls a function from an exercise above, whose code had to be stopped."]
    if isinstance(error, NameError) and error.name in memory.not_run:
        return [*places, f"{error.name} is set in an exercise above. Press Run or Check there first."]
    if isinstance(error, NameError) and own and checked_names(own[-1].line or ""):  # a line that is hidden
        return [
            f"The check looks for the name {error.name}, which your code does not set. Keep the starting code's names."
        ]
    said = "".join(traceback.format_exception_only(error))[:2000].splitlines()
    if isinstance(error, SyntaxError) and error.lineno:
        said[0] = f"line {error.lineno}:"
        if (error.text or "").startswith(("%", "!")):
            said.append(
                "A line that starts with % or ! is a command of Jupyter's. This page has only Python."
            )
    return [*places, *said]
