"""Run an exercise's cell as a notebook would, and give back its outputs in a notebook's form."""

import ast
import linecache
import operator
import pickle
import sys
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field, replace
from io import StringIO
from itertools import count
from textwrap import dedent
from typing import Any

from linreg_course.checker.host import Host, use_host
from linreg_course.checker.verdicts import checked_names
from linreg_helpers.errors import InputError

Output = dict[str, Any]
Earlier = Sequence[tuple[str, bool]]  # each exercise above: its code, and whether that code is known to end
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
MOST_PRINTED = 10_000
CELL = "<cell "


@dataclass
class Lesson:
    """What the lesson cells have left in a notebook's memory, by the time that it reaches some cell."""

    code: list[str] = field(default_factory=list)  # for its imports and functions
    values: dict[str, bytes] = field(default_factory=dict)  # pickled
    installed_only: set[str] = field(default_factory=set)  # the names of everything else


LESSONS: dict[str, Lesson] = {}  # by cell id
_runs = count(1)


class Outputs(StringIO):
    """Takes the place of the screen, and keeps printed text and notes in their order."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: list[Output] = []
        self._room = MOST_PRINTED

    def write(self, text: str) -> int:
        if text and self._room > 0:
            if not self.shown or self.shown[-1]["output_type"] != "stream":
                self.shown.append({"output_type": "stream", "name": "stdout", "text": ""})
            self.shown[-1]["text"] += text[: self._room]
            if len(text) >= self._room:
                self.shown[-1]["text"] += "\n… and more\n"
            self._room -= len(text)
        return len(text)


def show(html: str, text: str, metadata: Output | None = None) -> None:
    if isinstance(sys.stdout, Outputs):
        data = {"text/html": html, "text/plain": text}
        sys.stdout.shown.append({"output_type": "display_data", "data": data, "metadata": metadata or {}})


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
)
SITE_WITHOUT_SEARCH = replace(SITE, run_safely=lambda *_: None)


@contextmanager
def collected() -> Iterator[list[Output]]:
    # A warning is shown once for each place, and each run is to show it afresh.
    with redirect_stdout(Outputs()) as outputs, redirect_stderr(outputs), warnings.catch_warnings():
        yield outputs.shown


def statements(code: str) -> tuple[list[ast.stmt], str]:
    """With a file name, under which tracebacks and the checker find the source."""
    file, code = f"{CELL}{next(_runs)}>", dedent(code) + "\n"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    return ast.parse(code, file).body, file


def execute(body: list[ast.stmt], file: str, namespace: dict[str, Any]) -> None:
    exec(compile(ast.Module(body, []), file, "exec"), namespace)


def memory(lesson: Lesson, earlier: Earlier = ()) -> dict[str, Any]:
    """A new one for each run, so that nothing depends on what was run before a reload."""
    namespace = {"__name__": "__main__"} | {
        name: pickle.loads(value) for name, value in lesson.values.items()
    }
    with collected():
        for code, ends in [*((code, False) for code in lesson.code), *earlier]:
            with suppress(Exception):  # it may be half written
                body, file = statements(code)
                for statement in body:
                    if ends or isinstance(statement, DEFINITIONS):
                        with suppress(BaseException):  # its own cell shows the error
                            execute([statement], file, namespace)
    return namespace


def run(cell: str, code: str, earlier: Earlier = (), search: bool = True) -> list[Output]:
    use_host(SITE if search else SITE_WITHOUT_SEARCH)
    namespace = memory(LESSONS[cell], earlier)
    namespace.pop("answer", None)  # or a forgotten `answer =` would hand in an earlier exercise's
    with collected() as outputs:
        try:
            execute(*statements(code), namespace)
        except BaseException as error:
            name, lines = type(error).__name__, _explained(error, LESSONS[cell])
            outputs.append({"output_type": "error", "ename": name, "evalue": lines[-1], "traceback": lines})
    return outputs


def _explained(error: BaseException, lesson: Lesson) -> list[str]:
    if isinstance(error, InputError):
        return error._render_traceback_()
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(CELL)]
    places = [f"line {frame.lineno}:  {frame.line}" for frame in own[-3:]]
    if isinstance(error, ModuleNotFoundError) or getattr(error, "name", None) in lesson.installed_only:
        return [*places, f"{error.name} is not on this page, which has only Python and NumPy."]  # type: ignore[attr-defined]
    if (
        isinstance(error, NameError) and own and checked_names(own[-1].line or "")
    ):  # a line that the page hides
        return [
            f"The check looks for the name {error.name}, which your code does not set. Keep the starting code's names."
        ]
    said = "".join(traceback.format_exception_only(error))[:2000].splitlines()
    if isinstance(error, SyntaxError) and error.lineno:
        said[0] = f"line {error.lineno}:"
        if set("−×÷·²") & set(error.text or ""):
            said.append("Python needs the keyboard's own signs: - * / and **.")
    return [*places, *said]
