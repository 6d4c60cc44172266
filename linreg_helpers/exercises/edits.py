"""Every small edit of a piece of code, each with words for the slip that it would undo."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

Slips = Iterator[tuple[str, str]]  # the kind of slip, and the code without it

# Likeliest first. The words name the learner's own code, and never what should replace it.
KINDS = {
    "column": "`{}` is a column or a row. When that meets a flat array, NumPy pairs every sample with every other.",
    "dot": "the dot product in `{}` has already added up its terms, so there is nothing left to average.",
    "leave": "it is inside the loop, but should run only once.",
    "enter": "it is outside the loop, but is needed on every pass.",
    "lost": "it works out a value, which is then thrown away.",
    "update": "check how it stores its result: does it replace the old value, add to it, or take from it?",
    "order": "it runs at the wrong moment. Check the order of your lines.",
    "call": "`{}` uses the wrong function for this job.",
    "axis": "`{}` works along the wrong axis. Do you want one result for each column, each row, or the whole?",
    "range": "`{}` starts or stops in the wrong place.",
    "swap": "the parts of `{}` are in the wrong order.",
    "operator": "`{}` has a wrong operator or sign.",
    "brackets": "the brackets in `{}` make things happen in the wrong order.",
    "name": "`{}` is the wrong variable in one place.",
    "target": "it stores its result under one name, and your code then reads another.",
    "size": "`{}` is not the size that is needed here. Take that from the right argument.",
    "extra": "`{}` does something that is not wanted.",
    "number": "the number `{}` is wrong here.",
    "fixed": "`{}` is a fixed number, but this should depend on the arguments.",
    "missing": "something is missing from `{}`.",
    "needless": "this line makes the result wrong.",
    "term": "a term or a factor is missing from `{}`.",
}
OPERATORS = [["+", "-", "*", "/", "@"], ["&", "|"], ["<", "<=", ">", ">="], ["==", "!="], ["and", "or"]]
CALLS = [
    ["sum", "mean", "max", "min", "any", "all"], ["max", "min", "maximum", "minimum"], ["std", "var", "mean"],
    ["argmax", "argmin"], ["hstack", "vstack", "column_stack", "array"], ["zeros", "ones"],
    ["abs", "square", "sqrt", "sign"], ["dot", "multiply"], ["append", "extend"],
    ["eig", "eigh"], ["eigvals", "eigvalsh"],
]  # fmt: skip
ADDITIONS = ["-{}", "{} ** 2", "{} / 2", "2 * {}", "np.mean({})", "np.sum({})", "abs({})", "{}.T", "1 - {}"]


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
        new = _parsed(self.new, self.at) if isinstance(self.new, str) else self.new
        self.holder[self.key] = new.value if isinstance(old, ast.expr) else new
        try:
            yield
        finally:
            self.holder[self.key] = old

    def gist(self) -> tuple[str, ...]:
        """What goes and what comes, wherever that is."""
        if not isinstance(self.new, str):
            return (self.kind, str(id(self)))
        old, new = tokens(ast.unparse(self.at)), tokens(self.new)
        return (self.kind, *sorted(old - new), "→", *sorted(new - old))


def tokens(code: str) -> Counter[str]:
    """Without those that depend on style alone."""
    return Counter(re.findall(r"\w+|[<>]=|[-+*/@<>&|^]+", code.replace("np.", "")))


def edits(node: Any, names: list[str]) -> Iterator[Edit]:
    """`names` are the variables in scope. The first is the function's first argument."""
    for field, value in ast.iter_fields(node):
        if field == "func" and isinstance(value, ast.Attribute) and not _is_library(value.value, names):
            yield from edits(value, names)  # the `e` of `e.mean()`
        if field in ("func", "returns", "annotation"):
            continue
        slots: list[tuple[Any, Any]] = (
            [(value, i) for i in range(len(value))] if isinstance(value, list) else [(vars(node), field)]
        )
        if field in ("body", "orelse") and isinstance(value, list):
            yield from (Edit(kind, at, vars(node), field, block) for kind, at, block in _moves(value))
        for holder, key in slots:
            if isinstance(child := holder[key], ast.AST):
                slips = (_statements if isinstance(child, ast.stmt) else _expressions)(child, names)
                yield from (Edit(kind, child, holder, key, code) for kind, code in slips)
                yield from edits(child, names)


def _moves(block: list[Any]) -> Iterator[tuple[str, Any, list[Any]]]:
    for i, line in enumerate(block):
        before, after = block[:i], block[i + 1 :]
        yield "needless", line, before + after or [_parsed("pass", line)]
        for j in range(len(after)):
            yield "order", line, [*before, *after[: j + 1], line, *after[j + 1 :]]
        if not isinstance(line, ast.For | ast.While):
            continue
        for k in range(1, len(body := line.body)):
            yield "leave", body[k], [*before, _with(line, body=body[:k]), *body[k:], *after]
            yield "leave", body[0], [*before, *body[:k], _with(line, body=body[k:]), *after]
        for k in range(len(after)):
            yield "enter", after[0], [*before, _with(line, body=body + after[: k + 1]), *after[k + 1 :]]
        for k in reversed(range(i)):
            others = before[:k] + before[k + 1 :]
            yield "enter", before[k], [*others, _with(line, body=[before[k], *body]), *after]
            yield "enter", before[k], [*before[:k], _with(line, body=before[k:] + body), *after]


def _statements(node: Any, names: list[str]) -> Slips:
    match node:
        case ast.Expr(value) if not _code(value).startswith("(print("):
            used = [word for word in re.findall(r"\w+", _code(value)) if word in names]
            for target in [*used, *map(", ".join, pairwise(used))]:
                yield "lost", f"{target} = {_code(value)}"
            yield "lost", f"return {_code(value)}"
        case ast.Assign([ast.Name() | ast.Subscript() as target], value) | ast.AugAssign(target, _, value):
            yield from (("update", f"{ast.unparse(target)} {op} {_code(value)}") for op in ("=", "+=", "-="))
            sign = ast.unparse(node).removeprefix(ast.unparse(target))
            yield from (("target", name + sign) for name in names if isinstance(target, ast.Name))
        case ast.Assign([ast.Tuple([first, second])], value):
            yield "swap", f"{_code(second)}, {_code(first)} = {_code(value)}"


def _expressions(node: Any, names: list[str]) -> Slips:
    is_read = isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    if not is_read or isinstance(node, ast.Slice | ast.Starred | ast.FormattedValue) or _has_slice(node):
        return
    code, size = _code(node), f"len({names[0]})"
    match node:
        case ast.Name(name):
            yield from (("name", other) for other in names if other != name)
            yield from [] if name in names else [("size", size)]
        case ast.Constant(bool(value)):
            yield "operator", f"{not value}"
        case ast.Constant(int(value) | float(value)):
            yield from (
                ("number", f"{other}")
                for other in dict.fromkeys([value - 1, value + 1, 0, 1, 2, 0.5])
                if other != value
            )
            yield from (("fixed", other) for other in [size, f"2 * {size}"] * (value > 2) + names)
        case ast.BinOp(left, _, right) | ast.Compare(left, [_], [right]) | ast.BoolOp(_, [left, right]):
            yield from _operations(node, left, right)
        case ast.UnaryOp(_, operand) | ast.Attribute(operand, "T"):
            yield "operator" if isinstance(node, ast.UnaryOp) else "extra", _code(operand)
        case ast.Attribute(value, "size") | ast.Subscript(ast.Attribute(value, "shape")):
            yield from (("size", other) for other in [size, f"{_code(value)}.shape[1]"])
        case ast.Subscript(value, index):
            text = ast.unparse(index)
            yield "column" if "None" in text or "newaxis" in text else "extra", _code(value)
            sizes = [name for name in names if name.startswith("n")]
            ends = (
                [ast.unparse(end) for end in ast.iter_child_nodes(index)]
                if isinstance(index, ast.Slice)
                else []
            )
            rows = [f"{a}{b}" for end in [*ends, *sizes] for a, b in [(":", end), (end, ":")] if ends]
            yield from (("range", f"{_code(value)}[{text}]") for text in rows)
            yield from [("axis", f"{_code(value)}[:, {text}]")] if not isinstance(index, ast.Tuple) else []
        case ast.Call():
            yield from _calls(node, names)
        case ast.Tuple(parts) | ast.List(parts):
            for i, j in combinations(range(len(parts)), 2):
                swapped = [parts[{i: j, j: i}.get(k, k)] for k in range(len(parts))]
                yield "swap", ast.unparse(_with(node, elts=swapped))
    if isinstance(node, ast.Name | ast.BinOp | ast.Call | ast.Subscript):
        yield from (("missing", form.format(code)) for form in [*ADDITIONS, f"{{}} / {size}"])
        rows = [f"{code}[:{name}]" for name in names if name.startswith("n_")]
        terms = [f"{code} {op} {name}" for name in names for op in "+-*/" if not isinstance(node, ast.Name)]
        yield from [*(("missing", other) for other in rows), *(("term", other) for other in terms)]


def _operations(node: Any, left: Any, right: Any) -> Slips:
    a, b, sign = _code(left), _code(right), _sign(node)
    group = next((group for group in OPERATORS if sign in group), ["*", "/"])
    yield from (("operator", f"{a} {other} {b}") for other in group if other != sign)
    if sign in ("*", "^") and isinstance(right, ast.Constant | ast.Name):
        yield "operator", f"{a} ** {b}"
    if sign in ("-", "/", "@", "**"):
        yield "swap", f"{b} {sign} {a}"
    yield from [] if isinstance(node, ast.Compare) else [("extra", a), ("extra", b)]
    match left:
        case ast.BinOp():
            yield "brackets", f"{_code(left.left)} {_sign(left)} ({_code(left.right)} {sign} {b})"
            yield "brackets", f"({_code(left.left)} {sign} {b}) {_sign(left)} {_code(left.right)}"
            if sign != "*":
                yield "operator", f"{_code(left.left)} {_sign(left)} {_code(left.right)} * {b}"
        case ast.Call(_, [inner, *rest]):
            yield (
                "brackets",
                _code(_with(left, args=[_parsed(f"{_code(inner)} {sign} {b}", node).value, *rest])),
            )
        case ast.Call(ast.Attribute(inner) as method, []):
            outer = _with(method, value=_parsed(f"{_code(inner)} {sign} {b}", node).value)
            yield "brackets", _code(_with(left, func=outer))
    if isinstance(right, ast.BinOp):
        yield "brackets", f"({a} {sign} {_code(right.left)}) {_sign(right)} {_code(right.right)}"


def _calls(node: Any, names: list[str]) -> Slips:
    name = getattr(node.func, "attr", getattr(node.func, "id", ""))
    is_method = isinstance(node.func, ast.Attribute) and not _is_library(node.func.value, names)
    parts = [node.func.value, *node.args] if is_method else node.args
    if not parts or name == "print" or any(isinstance(part, ast.Starred) for part in parts):
        return
    given, first = [_code(part) for part in parts], _code(parts[0])
    rest = ", ".join([*given, *map(ast.unparse, node.keywords)])
    library = "np.linalg" if name.startswith("eig") else "np"
    yield from (("call", f"{library}.{other}({rest})") for group in CALLS if name in group for other in group)
    yield "column" if name in ("reshape", "expand_dims", "unsqueeze", "atleast_2d") else "extra", first
    for keyword in node.keywords:
        fewer = _with(node, keywords=[other for other in node.keywords if other is not keyword])
        yield "axis" if keyword.arg == "axis" else "extra", _code(fewer)
    if name in CALLS[0] + CALLS[2]:
        if all(keyword.arg == "axis" for keyword in node.keywords):
            yield from (("axis", f"np.{name}({first}, axis={axis})") for axis in (0, 1, None))
        if name == "mean" and ("@" in first or "dot(" in first):
            yield from [("dot", f"np.mean{first.replace('@', '*')}"), ("dot", f"{first} / len({names[0]})")]
        if isinstance(parts[0], ast.BinOp):
            yield "brackets", f"np.{name}({_code(parts[0].left)}) {_sign(parts[0])} {_code(parts[0].right)}"
    if name in ("range", "arange"):
        for stop in (given[-1], f"{given[-1]} + 1", f"{given[-1]} - 1"):
            yield from (("range", f"{_code(node.func)}({start}, {stop})") for start in (0, 1))
    if name == "len":
        yield from [*(("size", f"len({other})") for other in names), ("size", f"{first}.shape[1]")]
    if len(node.args) > 1:
        yield "swap", _code(_with(node, args=[node.args[1], node.args[0], *node.args[2:]]))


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
    return ast.unparse(_with(node, left=x, right=x, comparators=[x], values=[x, x]))[2:-2]


def _code(node: Any) -> str:
    return f"({ast.unparse(node)})"


def _parsed(code: str, place: Any) -> Any:
    statement = ast.parse(code).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


def _with(node: Any, **fields: Any) -> Any:
    vars(changed := copy(node)).update(fields)
    return changed
