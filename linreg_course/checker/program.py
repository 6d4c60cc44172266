"""A learner's function as code that can be edited, and run in safety."""

import __future__

import ast
import inspect
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import Any

import numpy as np

import linreg_helpers as lh

from .edits import KINDS, Edit, edits, tokens
from .kinds import Function
from .trial import DATA_TYPES, outside_variables

SKIP_ANNOTATIONS = __future__.annotations.compiler_flag
# Edited code is run thousands of times, so it must do nothing but calculate.
LIBRARIES = re.compile(
    r"(numpy|math|random|statistics|torch|sklearn|builtins)\b.*|linreg_helpers(\.(?!plots|explore|exerc|data)\w+)?"
)
EFFECTS = re.compile(
    r"open|input|exit|quit|breakpoint|exec|eval|display|get_ipython|__import__|(save|load|dump|tofile|seterr|set_).*"
)


@dataclass
class Program:
    """The learner's function, and their other functions that it calls, as trees that can be edited and run."""

    trees: dict[str, Any]  # the function itself comes first
    lines: dict[str, list[str]]
    namespace: dict[str, Any]
    sound: set[str] = field(default_factory=set)  # the functions that have passed their own exercises

    def without_functions(self) -> "Program":
        """For another process, which makes them anew from their trees."""
        others = {name: value for name, value in self.namespace.items() if name not in self.trees}
        return replace(self, namespace=others)

    def function(self) -> Function:
        namespace = dict(self.namespace)
        for name, tree in self.trees.items():
            if isinstance(tree, ast.Lambda):
                namespace[name] = eval(compile(ast.Expression(tree), "<edited>", "eval"), namespace)
            else:
                exec(compile(ast.Module([tree], []), "<edited>", "exec", SKIP_ANNOTATIONS), namespace)
                namespace[name] = namespace[tree.name]
        return namespace[next(iter(self.trees))]

    def edits(self) -> list[Edit]:
        """The likeliest first."""
        doubted = [tree for name, tree in self.trees.items() if name not in self.sound]
        found = [edit for tree in doubted for edit in edits(tree, _variables(tree))]
        return sorted(found, key=lambda edit: list(KINDS).index(edit.kind))

    def tokens(self) -> Counter[str]:
        return tokens(" ".join(ast.unparse(tree.body) for tree in self.trees.values()))


def program_of(function: Function) -> Program | None:
    """None if its source is gone, or if it may do more than calculate."""
    if not isinstance(function, FunctionType):
        return None
    outside = outside_variables(function) | dict(inspect.getclosurevars(function).nonlocals)
    program = Program({}, {}, {"np": np, "lh": lh} | outside)
    for name, value in ({function.__name__: function} | outside).items():
        if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
            try:
                program.lines[name] = inspect.findsource(value)[0]
                kind = ast.Lambda if value.__name__ == "<lambda>" else ast.FunctionDef
                (program.trees[name],) = (
                    node
                    for node in ast.walk(ast.parse("".join(program.lines[name])))
                    if isinstance(node, kind) and node.lineno == value.__code__.co_firstlineno
                )
            except (OSError, SyntaxError, ValueError):
                return None
        elif isinstance(value, DATA_TYPES) or not LIBRARIES.fullmatch(_module_of(value)):
            return None
    for node in (node for tree in program.trees.values() for node in ast.walk(tree)):
        imported = [node.module or ""] if isinstance(node, ast.ImportFrom) else []
        imported += [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        word = getattr(node, "id", getattr(node, "attr", ""))
        unstoppable = word == "BaseException" or (isinstance(node, ast.ExceptHandler) and node.type is None)
        if unstoppable or EFFECTS.fullmatch(word) or not all(map(LIBRARIES.fullmatch, imported)):
            return None
    return program if all(map(_variables, program.trees.values())) else None


def _module_of(value: Any) -> str:
    return value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", type(value).__module__)


def _variables(tree: Any) -> list[str]:
    stored = [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return list(dict.fromkeys([node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)] + stored))
