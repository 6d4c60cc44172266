"""Edits of a whole block of lines. Each gives the kind of slip, the line that has it, and the mended block."""

import ast
from collections.abc import Iterator
from typing import Any

from .syntax import as_code, changed, names_in, parsed

Moves = Iterator[tuple[str, Any, list[Any]]]


def moves(block: list[Any]) -> Moves:
    for i, line in enumerate(block):
        before, after = block[:i], block[i + 1 :]
        yield "needless", line, before + after or [parsed("pass", line)]
        for j in range(len(after)):
            yield "order", line, [*before, *after[: j + 1], line, *after[j + 1 :]]
        if isinstance(line, ast.Assign) and len(line.targets) > 1:
            separate = [changed(line, targets=[target]) for target in line.targets]
            yield "shared", line, [*before, *separate, *after]
        if isinstance(line, ast.If):
            for kind, at, lines in _mended_branches(line):
                yield kind, at, [*before, *lines, *after]
        if isinstance(line, ast.For | ast.While):
            yield from _across_the_loops_edge(before, line, after)
            for kind, at, lines in _mended_loops(line):
                yield kind, at, [*before, *lines, *after]


def _mended_branches(branch: Any) -> Moves:
    """Each gives the lines that take the place of the `if`."""
    if len(branch.body) > 1 and not branch.orelse:
        yield "branch", branch.body[-1], [changed(branch, body=branch.body[:-1]), branch.body[-1]]
    match branch.test:
        case ast.Compare(score, [_], [ast.Name(record)]) if record not in names_in(branch, ast.Store):
            keeping = parsed(f"{record} = {as_code(score)}", branch)
            yield "record", branch, [changed(branch, body=[*branch.body, keeping])]


def _across_the_loops_edge(before: list[Any], loop: Any, after: list[Any]) -> Moves:
    body = loop.body
    for k in range(1, len(body)):
        yield "leave", body[k], [*before, changed(loop, body=body[:k]), *body[k:], *after]
        yield "leave", body[0], [*before, *body[:k], changed(loop, body=body[k:]), *after]
    for k in range(len(after)):
        yield "enter", after[0], [*before, changed(loop, body=body + after[: k + 1]), *after[k + 1 :]]
    for k in reversed(range(len(before))):
        others = before[:k] + before[k + 1 :]
        yield "enter", before[k], [*others, changed(loop, body=[before[k], *body]), *after]
        yield "enter", before[k], [*before[:k], changed(loop, body=before[k:] + body), *after]


def _mended_loops(loop: Any) -> Moves:
    """What one pass hands to the next. Each gives the lines that take the loop's place."""
    assignments = [line for line in loop.body if isinstance(line, ast.Assign)]

    def ending_with(*code: str) -> Any:
        return changed(loop, body=[*loop.body, *(parsed(line, loop) for line in code)])

    # x = x[rows], where every pass should start from the first x
    replacing = [line for line in assignments if set(names_in(line, ast.Store)) & set(names_in(line.value))]
    if replacing:
        names = ", ".join(name for line in replacing for name in names_in(line, ast.Store))
        yield "overwrite", replacing[0], [parsed(f"_first = {names}", loop), ending_with(f"{names} = _first")]

    # new_w = w - …, where the next pass still reads w
    unread = [line for line in assignments if set(names_in(line, ast.Store)).isdisjoint(names_in(loop))]
    updates = [line for line in unread if isinstance(getattr(line.value, "left", None), ast.Name)]
    if updates:
        handed_on = [f"{line.value.left.id} = {ast.unparse(line.targets[0])}" for line in updates]  # type: ignore[attr-defined]
        yield "restart", updates[0], [ending_with(*handed_on)]

    # flag = True, where a later pass sets it back
    for i, line in enumerate(loop.body):
        if isinstance(line, ast.If):
            leaving = changed(line, body=[*line.body, ast.copy_location(ast.Break(), line)])
            last = (line.orelse or line.body)[0]
            yield "forget", last, [changed(loop, body=[*loop.body[:i], leaving, *loop.body[i + 1 :]])]

    # for value in values: value = …
    if isinstance(loop, ast.For) and isinstance(loop.target, ast.Name) and isinstance(loop.iter, ast.Name):
        lines = [part for part in ast.walk(loop) if isinstance(part, ast.Assign | ast.AugAssign)]
        setting = [line for line in lines if loop.target.id in names_in(line, ast.Store)]
        if setting:
            storing = ending_with(f"{as_code(loop.iter)}[_place] = {loop.target.id}", "_place += 1")
            yield "copy", min(setting, key=lambda line: line.lineno), [parsed("_place = 0", loop), storing]
