"""Edits that put a value from the solution in place of a piece of the learner's code."""

import ast
from collections.abc import Iterator
from typing import Any

from .edits import Edit, slots
from .syntax import as_code, names_in

CALCULATIONS = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call, ast.Subscript)


def grafts(function: Any, solution: Any) -> Iterator[Edit]:
    """The smallest pieces first. A piece must be made from sound values alone, or the slip could lie before it."""
    if not all(isinstance(line, ast.Assign | ast.Return) for line in function.body):
        return  # a loop or a branch may change a value afterwards
    arguments = [argument.arg for argument in function.args.args]
    values = _written_out(solution, arguments)[0]
    meanings = _written_out(function, arguments)[1]
    doubtful = {
        name
        for name in names_in(function, ast.Store)
        if meanings.get(name) not in values and not meanings.get(name, "").startswith("(len(")
    }
    places = [(holder, key) for node in ast.walk(function) for holder, key in slots(node)]
    for holder, key in sorted(places, key=lambda place: len(ast.unparse(place[0][place[1]]))):
        piece = holder[key]
        is_everything = (
            len(function.body) == 1 and piece is function.body[0].value
        )  # which would tell nothing
        if _is_a_calculation(piece) and doubtful.isdisjoint(names_in(piece)) and not is_everything:
            yield from (Edit("value", piece, holder, key, value) for value in values)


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
