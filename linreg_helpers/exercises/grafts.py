"""Edits that put a value from the solution in place of a piece of the learner's code."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from .edits import Edit, slots
from .syntax import as_code, names_in

CALCULATIONS = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call, ast.Subscript)


def grafts(function: Any, solution: Any) -> Iterator[Edit]:
    """The smallest pieces first. None bypasses a line that the solution lacks: that may hold the real slip."""
    arguments = [argument.arg for argument in function.args.args]
    values = _written_out(solution, arguments)[0]
    own_meanings = _written_out(function, arguments)[1]
    sound = {
        name for name, meaning in own_meanings.items() if meaning in values or meaning.startswith("(len(")
    }
    needed = _needed(function) - sound
    places = [(holder, key) for node in ast.walk(function) for holder, key in slots(node)]
    pieces = [(holder, key) for holder, key in places if _is_a_calculation(holder[key])]
    for holder, key in sorted(pieces, key=lambda place: len(ast.unparse(place[0][place[1]]))):
        piece = holder[key]
        if len(function.body) == 1 and piece is getattr(function.body[0], "value", None):
            continue  # "all of it" tells nothing
        for value in values:
            edit = Edit("value", piece, holder, key, value)
            with edit.made():
                keeps_every_line = needed <= _needed(function)
            if keeps_every_line:
                yield edit


def _is_a_calculation(node: Any) -> bool:
    return isinstance(node, CALCULATIONS) and not isinstance(getattr(node, "ctx", None), ast.Store)


def _written_out(function: Any, arguments: list[str]) -> tuple[list[str], dict[str, str]]:
    """Each calculation before the function's first loop, and each variable, in terms of these arguments alone."""
    meanings = dict(zip([argument.arg for argument in function.args.args], arguments, strict=False))

    class WriteOut(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return ast.parse(meanings.get(node.id, node.id), mode="eval").body

    values: list[str] = []
    for line in function.body:
        if not isinstance(line, ast.Assign | ast.Return) or not line.value:
            break
        value = WriteOut().visit(ast.parse(as_code(line.value), mode="eval").body)
        values += [as_code(part) for part in ast.walk(value) if isinstance(part, CALCULATIONS)]
        target: Any = line.targets[0] if isinstance(line, ast.Assign) else None
        if isinstance(target, ast.Name):
            meanings[target.id] = as_code(value)
        elif isinstance(target, ast.Tuple):
            for i, name in enumerate(names_in(target, ast.Store)):
                meanings[name] = as_code(ast.Subscript(value, ast.Constant(i), ast.Load()))
                values.append(meanings[name])
    return list(dict.fromkeys(values)), meanings


def _needed(function: Any) -> set[str]:
    """The function's own variables on which its result depends."""
    sources: dict[str, list[str]] = defaultdict(list)
    waiting = []
    for node in ast.walk(function):
        if isinstance(node, ast.Return):
            waiting += names_in(node)
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                for name in names_in(target, ast.Store) or names_in(target):
                    sources[name] += names_in(node)
        elif isinstance(node, ast.AugAssign | ast.Expr):  # total += …, or scores.append(…)
            for name in names_in(node) + names_in(node, ast.Store):
                sources[name] += names_in(node)
    needed: set[str] = set()
    while waiting:
        name = waiting.pop()
        if name not in needed:
            needed.add(name)
            waiting += sources[name]
    return needed & set(names_in(function, ast.Store))
