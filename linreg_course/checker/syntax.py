"""Small steps between Python's code and its trees."""

import ast
from copy import copy
from typing import Any


def as_code(node: Any) -> str:
    """In brackets, so that it can stand anywhere."""
    return f"({ast.unparse(node)})"


def parsed(code: str, place: Any) -> Any:
    """One statement, with the line and column of `place`."""
    statement = ast.parse(code).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


def changed(node: Any, **fields: Any) -> Any:
    twin = copy(node)
    vars(twin).update(fields)
    return twin


def names_in(node: Any, context: type[ast.expr_context] = ast.Load) -> list[str]:
    """The variables that it reads or, with ast.Store, those that it sets."""
    found = [
        part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, context)
    ]
    return list(dict.fromkeys(found))
