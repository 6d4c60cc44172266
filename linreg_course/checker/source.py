"""Reading functions as text: to show a solution, and to recognise an untouched exercise."""

import ast
import inspect
from textwrap import dedent
from typing import Any

from .kinds import Function


def without_annotations(function: Function, name: str) -> str:
    """The function as a beginner would write it, under the exercise's name."""
    source = dedent(inspect.getsource(function))
    definition: Any = ast.parse(source).body[0]
    header = f"def {name}({', '.join(inspect.signature(function).parameters)}):"  # not words
    return "\n".join([header, *source.splitlines()[definition.body[0].lineno - 1 :]])


def as_cell(function: Function) -> str:
    """A function without arguments, as lines that set `answer`."""
    body = dedent(inspect.getsource(function).partition("\n")[2])
    return body.replace("return ", "answer = ").strip()  # not words


def is_untouched(function: Function, starter: Function | None = None) -> bool:
    """Is the body still the starter's, or only a placeholder?"""
    try:
        body = _statements(function)
    except (OSError, TypeError, SyntaxError):  # no source to read, as for code typed at a bare prompt
        return False
    if starter:
        return body == _statements(starter)
    return body in ([], ["pass"], ["return ..."])  # not words


def _statements(function: Function) -> list[str]:
    definition = ast.parse(dedent(inspect.getsource(function))).body[0]
    if not isinstance(definition, ast.FunctionDef):
        raise TypeError("not a def")
    said = [s for s in definition.body if not (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))]
    return [ast.unparse(statement) for statement in said]
