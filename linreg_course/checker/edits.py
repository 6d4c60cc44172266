"""Every small edit of a piece of code, each with words for the slip that it would undo."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

from .moves import moves
from .syntax import as_code, changed, parsed

Slips = Iterator[tuple[str, str]]  # the kind of slip, and the code without it

# Likeliest first. The words name the learner's own code, and never what should replace it. An edit that works
# proves that a change helps, and not how the slip came about, so most of them say "try".
KINDS = {
    "column": (
        "Look at line {number}, `{line}`: `{piece}` is a column or a row. "
        "When that meets a flat array, NumPy pairs every sample with every other."
    ),
    "dot": (
        "Look at line {number}, `{line}`: the dot product in `{piece}` has already added up its terms, "
        "so there is nothing left to average."
    ),
    "uncalled": "Look at line {number}, `{line}`: `{piece}` is a function. Without brackets after it, it does not run.",
    "whole": "Look at line {number}, `{line}`: `{piece}` is several things, and you need only one of them.",
    "arrays": (
        "Look at line {number}, `{line}`: `and`, `or` and `not` take one value at a time, "
        "and in `{piece}` they get a whole array."
    ),
    "together": (
        "Look at line {number}, `{line}`: `{piece}` gets several arguments, where it needs one that holds them all."
    ),
    "shared": (
        "Look at line {number}, `{line}`: this makes one list or array, which is then shared. "
        "A change in one place shows in all the others."
    ),
    "overwrite": (
        "Look at line {number}, `{line}`: it replaces a variable, "
        "so the next pass of the loop no longer has the original."
    ),
    "restart": (
        "Look at line {number}, `{line}`: every pass of the loop starts from the same old value, "
        "so only the last pass counts."
    ),
    "forget": "Look at line {number}, `{line}`: a later pass of the loop can undo here what an earlier pass has found.",
    "copy": "Look at line {number}, `{line}`: it changes only the loop's own variable. The array stays as it was.",
    "repeats": "Look at line {number}, `{line}`: `{piece}` holds each value many times, so the loop repeats itself.",
    "over": "Look at line {number}, `{line}`: try a loop over numbers, and not over `{piece}` itself.",
    "compare": "Look at line {number}, `{line}`: `==` only compares two values. It stores nothing.",
    "branch": "Look at line {number}, `{line}`: it runs only when the condition holds. Try it outside the `if`.",
    "record": (
        "Look at line {number}, `{line}`: the value that you compare with never changes, "
        "even when a better one is found."
    ),
    "leave": "Look at line {number}, `{line}`: it is inside the loop. Try it outside, where it runs only once.",
    "enter": "Look at line {number}, `{line}`: it is outside the loop. Try it inside, where it runs on every pass.",
    "lost": "Look at line {number}, `{line}`: it works out a value, which is then thrown away.",
    "update": (
        "Look at line {number}, `{line}`: try another way to store its result. "
        "Should it replace the old value, add to it, or take from it?"
    ),
    "order": "Look at line {number}, `{line}`: try it at another moment, by changing the order of your lines.",
    "call": "Look at line {number}, `{line}`: try another function in `{piece}`.",
    "axis": (
        "Look at line {number}, `{line}`: try another axis in `{piece}`. "
        "Do you want one result for each column, each row, or the whole?"
    ),
    "range": "Look at line {number}, `{line}`: try another start or end in `{piece}`.",
    "swap": "Look at line {number}, `{line}`: try the parts of `{piece}` in another order.",
    "operator": "Look at line {number}, `{line}`: try another operator or sign in `{piece}`.",
    "brackets": (
        "Look at line {number}, `{line}`: try moving the brackets in `{piece}`, "
        "so that things happen in another order."
    ),
    "name": "Look at line {number}, `{line}`: try another variable for one `{piece}`.",
    "target": "Look at line {number}, `{line}`: try storing its result under another name.",
    "size": "Look at line {number}, `{line}`: try another size in place of `{piece}`.",
    "extra": "Look at line {number}, `{line}`: try leaving out a part of `{piece}`.",
    "number": "Look at line {number}, `{line}`: try another number in place of `{piece}`.",
    "fixed": "Look at line {number}, `{line}`: `{piece}` is a fixed number. Try one that depends on the arguments.",
    "missing": "Look at line {number}, `{line}`: try one more step on `{piece}`.",
    "needless": "Look at line {number}, `{line}`: try without this line.",
    "term": "Look at line {number}, `{line}`: try one more term or factor in `{piece}`.",
    "value": "Look at line {number}, `{line}`: try another calculation in place of `{piece}`.",
}
OPERATORS = [["+", "-", "*", "/", "@"], ["&", "|"], ["<", "<=", ">", ">="], ["==", "!="], ["and", "or"]]
CALLS = [
    ["sum", "mean", "max", "min", "any", "all"], ["max", "min", "maximum", "minimum"], ["std", "var", "mean"],
    ["argmax", "argmin"], ["hstack", "vstack", "column_stack", "array"], ["zeros", "ones"],
    ["abs", "square", "sqrt", "sign"], ["dot", "multiply", "outer"], ["append", "extend"],
    ["median", "mean"],
    ["eig", "eigh"], ["eigvals", "eigvalsh"], ["ceil", "floor"], ["log", "log10", "exp"],
]  # fmt: skip
ADDITIONS = [
    "-{}", "{} ** 2", "{} ** 0.5", "{} / 2", "2 * {}", "1 - {}", "{} - 1", "{} + 1", "{}.T", "abs({})",
    "np.mean({})", "np.sum({})", "np.max({})", "np.any({}, axis=1)", "np.array({})", "np.ravel({})",
]  # fmt: skip


@dataclass
class Edit:
    kind: str
    at: Any  # the node that has the slip
    holder: Any  # `holder[key]` is what changes
    key: str | int
    new: Any  # code, or a list of statements

    @contextmanager
    def made(self) -> Iterator[None]:
        old = self.holder[self.key]
        new = parsed(self.new, self.at) if isinstance(self.new, str) else self.new
        self.holder[self.key] = new.value if isinstance(old, ast.expr) else new
        try:
            yield
        finally:
            self.holder[self.key] = old

    def signature(self) -> tuple[str, ...]:
        """What goes and what comes, wherever that is."""
        if not isinstance(self.new, str):
            return (self.kind, str(id(self)))
        old, new = tokens(ast.unparse(self.at)), tokens(self.new)
        return (self.kind, *sorted(old - new), "→", *sorted(new - old))


def tokens(code: str) -> Counter[str]:
    """Without those that depend on style alone."""
    return Counter(re.findall(r"\w+|[<>]=|[-+*/@<>&|^]+", code.replace("np.", "")))


def slots(node: Any) -> Iterator[tuple[Any, Any]]:
    """Where each part of the node is kept: `holder[key]` is that part."""
    for field, value in ast.iter_fields(node):
        if field not in ("func", "returns", "annotation"):
            places: list[tuple[Any, Any]] = (
                [(value, i) for i in range(len(value))] if isinstance(value, list) else [(vars(node), field)]
            )
            yield from ((holder, key) for holder, key in places if isinstance(holder[key], ast.AST))


def edits(node: Any, names: list[str]) -> Iterator[Edit]:
    """`names` are the variables in scope. The first is the function's first argument."""
    if isinstance(node, ast.Attribute) and _is_library(node.value, names):
        return
    if isinstance(node, ast.Call):
        yield from edits(node.func, names)  # the `e` of `e.mean()`
    for field in ("body", "orelse"):
        block = getattr(node, field, None)
        if isinstance(block, list):
            yield from (Edit(kind, at, vars(node), field, mended) for kind, at, mended in moves(block))
    if isinstance(node, ast.For | ast.comprehension) and isinstance(node.iter, ast.Name):
        yield Edit("repeats", node.iter, vars(node), "iter", f"np.unique({node.iter.id})")
        for numbers in ("range(len({}))", "range({})"):
            yield Edit("over", node.iter, vars(node), "iter", numbers.format(node.iter.id))
    for holder, key in slots(node):
        child = holder[key]
        slips = (_statements if isinstance(child, ast.stmt) else _expressions)(child, names)
        yield from (Edit(kind, child, holder, key, code) for kind, code in slips)
        yield from edits(child, names)


def _statements(node: Any, names: list[str]) -> Slips:
    match node:
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as place, [ast.Eq()], [value])):
            yield "compare", f"{ast.unparse(place)} = {as_code(value)}"
        case ast.Expr(value) if not as_code(value).startswith("(print("):
            used = [word for word in re.findall(r"\w+", as_code(value)) if word in names]
            for target in [*used, *map(", ".join, pairwise(used))]:
                yield "lost", f"{target} = {as_code(value)}"
            yield "lost", f"return {as_code(value)}"
        case ast.Assign([ast.Name() | ast.Subscript() as target], value) | ast.AugAssign(target, _, value):
            yield from (
                ("update", f"{ast.unparse(target)} {op} {as_code(value)}") for op in ("=", "+=", "-=")
            )
            sign = ast.unparse(node).removeprefix(ast.unparse(target))
            yield from (("target", name + sign) for name in names if isinstance(target, ast.Name))
        case ast.Assign([ast.Tuple([first, second])], value):
            yield "swap", f"{as_code(second)}, {as_code(first)} = {as_code(value)}"


def _expressions(node: Any, names: list[str]) -> Slips:
    is_read = isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    if not is_read or isinstance(node, ast.Slice | ast.Starred | ast.FormattedValue) or _has_slice(node):
        return
    code, size = as_code(node), f"len({names[0]})"
    match node:
        case ast.Name(name):
            yield from (("name", other) for other in names if other != name)
            yield from (("missing", f"{name}[{index}]") for index in names if index in ("i", "j", "k"))
            if name not in names or name in ("n", "m", "N", "size"):
                yield from (("size", f"len({other})") for other in names)
        case ast.Constant(bool(value)):
            yield "operator", f"{not value}"
        case ast.Constant(int(value) | float(value)):
            yield from (
                ("number", f"{other}")
                for other in dict.fromkeys([value - 1, value + 1, 0, 1, 2, 0.5])
                if other != value
            )
            yield "number", "np.inf"
            if value > 2:
                yield from [("fixed", size), ("fixed", f"2 * {size}")]
            yield from (("fixed", name) for name in names)
        case ast.BinOp(left, _, right) | ast.Compare(left, [_], [right]) | ast.BoolOp(_, [left, right]):
            yield from _operations(node, left, right)
        case ast.UnaryOp(ast.Not(), operand):
            yield from [("arrays", f"~{as_code(operand)}"), ("operator", as_code(operand))]
        case ast.UnaryOp(_, operand) | ast.Attribute(operand, "T"):
            yield "operator" if isinstance(node, ast.UnaryOp) else "extra", as_code(operand)
        case ast.Attribute(value, "size") | ast.Subscript(ast.Attribute(value, "shape")):
            yield from (("size", other) for other in [size, f"{as_code(value)}.shape[1]"])
        case ast.Attribute(value) if not _is_library(value, names):
            yield "uncalled", f"{code}()"
        case ast.Subscript(value) if not _is_library(value, names):  # NumPy never finishes with a bare np.c_
            yield from _subscripts(node, names)
        case ast.Call():
            yield from _calls(node, names)
        case ast.Tuple(parts) | ast.List(parts):
            for i, j in combinations(range(len(parts)), 2):
                swapped = [parts[{i: j, j: i}.get(k, k)] for k in range(len(parts))]
                yield "swap", ast.unparse(changed(node, elts=swapped))
    if isinstance(node, ast.Call):
        yield "whole", f"{code}[0]"
    if isinstance(node, ast.Name | ast.BinOp | ast.Call | ast.Subscript):
        yield from (
            ("missing", form.format(code)) for form in [*ADDITIONS, f"{{}} / {size}", f"{{}} * {size}"]
        )
        rows = [f"{code}[:{name}]" for name in names if name.startswith("n_")]
        terms = [f"{code} {op} {name}" for name in names for op in "+-*/" if not isinstance(node, ast.Name)]
        yield from [*(("missing", other) for other in rows), *(("term", other) for other in terms)]


def _subscripts(node: Any, names: list[str]) -> Slips:
    value, index = as_code(node.value), ast.unparse(node.slice)
    yield "column" if "None" in index or "newaxis" in index else "extra", value
    if isinstance(node.slice, ast.Tuple):
        return
    yield from [("axis", f"{value}[:, {index}]"), ("axis", f"{value}[{index}, {index}]")]
    if not isinstance(node.slice, ast.Slice):
        yield from (("range", f"{value}[{rows}]") for rows in [f"{index}:", f":{index}", "1:"])
        return
    ends = [ast.unparse(end) for end in ast.iter_child_nodes(node.slice)]
    for end in [*ends, *(name for name in names if name.startswith("n"))]:
        yield from [("range", f"{value}[:{end}]"), ("range", f"{value}[{end}:]")]
    if node.slice.lower and node.slice.upper:
        yield "range", f"{value}[{ends[0]} : {ends[0]} + {ends[1]}]"


def _operations(node: Any, left: Any, right: Any) -> Slips:
    a, b, sign = as_code(left), as_code(right), _sign(node)
    group = next((group for group in OPERATORS if sign in group), ["*", "/"])
    yield from (("operator", f"{a} {other} {b}") for other in group if other != sign)
    if sign in ("and", "or"):
        yield "arrays", f"{a} & {b}" if sign == "and" else f"{a} | {b}"
    if sign == "/":
        yield "operator", f"np.linalg.solve({b}, {a})"
    if sign == "*" and isinstance(left, ast.List) and len(left.elts) == 1:
        yield "shared", f"[{as_code(left.elts[0])} for _ in range({b})]"
    if sign in ("*", "^") and isinstance(right, ast.Constant | ast.Name):
        yield "operator", f"{a} ** {b}"
    if sign in ("-", "/", "@", "**"):
        yield "swap", f"{b} {sign} {a}"
    yield from [] if isinstance(node, ast.Compare) else [("extra", a), ("extra", b)]
    match left:
        case ast.BinOp():
            yield "brackets", f"{as_code(left.left)} {_sign(left)} ({as_code(left.right)} {sign} {b})"
            yield "brackets", f"({as_code(left.left)} {sign} {b}) {_sign(left)} {as_code(left.right)}"
            if sign != "*":
                yield "operator", f"{as_code(left.left)} {_sign(left)} {as_code(left.right)} * {b}"
        case ast.Call(_, [inner, *rest]) if not isinstance(inner, ast.Starred):
            yield (
                "brackets",
                as_code(changed(left, args=[parsed(f"{as_code(inner)} {sign} {b}", node).value, *rest])),
            )
        case ast.Call(ast.Attribute(inner) as method, []):
            outer = changed(method, value=parsed(f"{as_code(inner)} {sign} {b}", node).value)
            yield "brackets", as_code(changed(left, func=outer))
    if isinstance(right, ast.BinOp):
        yield "brackets", f"({a} {sign} {as_code(right.left)}) {_sign(right)} {as_code(right.right)}"


def _calls(node: Any, names: list[str]) -> Slips:
    name = getattr(node.func, "attr", getattr(node.func, "id", ""))
    is_method = isinstance(node.func, ast.Attribute) and not _is_library(node.func.value, names)
    parts = [node.func.value, *node.args] if is_method else node.args
    if not parts or name == "print" or any(isinstance(part, ast.Starred) for part in parts):
        return
    given, first = [as_code(part) for part in parts], as_code(parts[0])
    rest = ", ".join([*given, *map(ast.unparse, node.keywords)])
    library = "np.linalg" if name.startswith("eig") else "np"
    yield from (("call", f"{library}.{other}({rest})") for group in CALLS if name in group for other in group)
    yield "column" if name in ("reshape", "expand_dims", "unsqueeze", "atleast_2d") else "extra", first
    for keyword in node.keywords:
        fewer = changed(node, keywords=[other for other in node.keywords if other is not keyword])
        yield "axis" if keyword.arg == "axis" else "extra", as_code(fewer)
    if name in CALLS[0] + CALLS[2]:
        if all(keyword.arg == "axis" for keyword in node.keywords):
            yield from (("axis", f"np.{name}({first}, axis={axis})") for axis in (0, 1, None))
        if name == "mean" and ("@" in first or "dot(" in first):
            yield from [("dot", f"np.mean{first.replace('@', '*')}"), ("dot", f"{first} / len({names[0]})")]
        if isinstance(parts[0], ast.BinOp):
            yield (
                "brackets",
                f"np.{name}({as_code(parts[0].left)}) {_sign(parts[0])} {as_code(parts[0].right)}",
            )
    if name in ("range", "arange"):
        for stop in (given[-1], f"{given[-1]} + 1", f"{given[-1]} - 1"):
            yield from (("range", f"{as_code(node.func)}({start}, {stop})") for start in (0, 1))
        yield "range", f"{as_code(node)}[::-1]"
    if name == "len":
        yield from [*(("size", f"len({other})") for other in names), ("size", f"{first}.shape[1]")]
    inner = node.args[0] if len(node.args) == 1 else None
    if isinstance(inner, ast.Call) and inner.args:
        outside_in = changed(inner, args=[changed(node, args=inner.args[:1]), *inner.args[1:]])
        yield "brackets", as_code(outside_in)
    if len(node.args) > 1:
        yield "together", as_code(changed(node, args=[ast.Tuple(node.args, ast.Load())]))
        yield "swap", as_code(changed(node, args=[node.args[1], node.args[0], *node.args[2:]]))


def _is_library(node: Any, names: list[str]) -> bool:
    """As `np` or `np.linalg` is, and `e` in `e.mean()` is not."""
    return (
        _is_library(node.value, names)
        if isinstance(node, ast.Attribute)
        else getattr(node, "id", names[0]) not in names
    )


def _has_slice(node: Any) -> bool:
    return isinstance(node, ast.Tuple) and any(isinstance(part, ast.Slice) for part in node.elts)


def _sign(node: Any) -> str:
    x = ast.Name("x")
    return ast.unparse(changed(node, left=x, right=x, comparators=[x], values=[x, x]))[2:-2]
