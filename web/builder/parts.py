"""A code cell's three parts: its first imports, its lesson, and the last calls that only draw."""

import ast
import re
from dataclasses import dataclass

DRAWS = re.compile(r"(plots|explore)\.")
ONLY_LOADS = re.compile(r"[\w, ]+ = datasets\.\w+\([^()]*\)")


@dataclass(frozen=True)
class Parts:
    """One after another, they are the cell's source."""

    head: str
    code: str
    tail: str

    @property
    def has_a_lesson(self) -> bool:
        """Loading a data set only to draw it is none."""
        lines = [ast.unparse(statement) for statement in ast.parse(self.code).body]
        if self.tail:
            return not all(map(ONLY_LOADS.fullmatch, lines))
        return bool(lines)


def parts_of(source: str) -> Parts:
    body, lines = ast.parse(source).body, source.splitlines(keepends=True)
    start, end = 0, len(lines)
    while body and isinstance(body[0], ast.Import | ast.ImportFrom):
        start = body.pop(0).end_lineno or 0
    while body and DRAWS.match(ast.unparse(body[-1])):
        end = body.pop().lineno - 1
    head, middle = "".join(lines[:start]), "".join(lines[start:end])
    # The empty lines around the lesson go with its neighbours.
    head += middle.removesuffix(middle.lstrip("\n"))
    code = middle.strip("\n")
    return Parts(head, code, source[len(head) + len(code) :])
