"""What can be said for certain about a wrong function from its results alone."""

import inspect
from collections.abc import Iterator, Sequence

import numpy as np

from .compare import Column, as_array, as_parts, same
from .grading import run
from .kinds import Coding, Function, Inputs

# For a function with one result.
ABOUT_THE_RESULT = {
    "right": "Your result is right.",
    "not finite": "Your result contains NaN or infinity. Look for a division by zero, or numbers that explode.",
    "rounded": "Your result is right in its first digits only. Use an exact formula, with no rounding or estimate.",
    "column": "Your result starts right, but goes wrong in column {column}, counting from 1.",
    "array": "Your result should be a single number, but it is an array of shape {shape}.",
    "number": "Your result is a single number, where shape {expected} is expected.",
    "shape": "Your result has shape {shape}, where shape {expected} is expected.",
    "sign": "Your result has the right size but the opposite sign.",
    "factor": "Your result is always {factor} times the right value.",
    "factor with n": "Your result is always {factor} times the right value (n is the number of samples).",
}
# The same remarks, for one result among several.
ABOUT_A_NAMED_RESULT = {
    "right": "`{name}` is right.",
    "not finite": "`{name}` contains NaN or infinity. Look for a division by zero, or numbers that explode.",
    "rounded": "`{name}` is right in its first digits only. Use an exact formula, with no rounding or estimate.",
    "column": "`{name}` starts right, but goes wrong in column {column}, counting from 1.",
    "array": "`{name}` should be a single number, but it is an array of shape {shape}.",
    "number": "`{name}` is a single number, where shape {expected} is expected.",
    "shape": "`{name}` has shape {shape}, where shape {expected} is expected.",
    "sign": "`{name}` has the right size but the opposite sign.",
    "factor": "`{name}` is always {factor} times the right value.",
    "factor with n": "`{name}` is always {factor} times the right value (n is the number of samples).",
}
# Each of these is by position, where -1 is the last.
UNUSED_ELEMENT = {
    0: "The first element of `{name}` has no effect on your result, but it should.",
    1: "The second element of `{name}` has no effect on your result, but it should.",
    -1: "The last element of `{name}` has no effect on your result, but it should.",
}
UNUSED_ROW = {
    0: "The first row of `{name}` has no effect on your result, but it should.",
    1: "The second row of `{name}` has no effect on your result, but it should.",
    -1: "The last row of `{name}` has no effect on your result, but it should.",
}
UNUSED_COLUMN = {
    0: "The first column of `{name}` has no effect on your result, but it should.",
    1: "The second column of `{name}` has no effect on your result, but it should.",
    -1: "The last column of `{name}` has no effect on your result, but it should.",
}


def result_clue(exercise: Coding, actual: list[Column], expected: list[Column]) -> str:
    if exercise.facts:
        inputs = exercise.cases()[0]
        statements = exercise.facts(
            as_parts(exercise.reference(*inputs), len(exercise.results) or 1), *inputs
        )
        untrue = [text for text, held in zip(statements, np.min(actual[0], axis=0), strict=True) if not held]
        return " ".join(untrue)
    if not exercise.results:
        return _remark(None, actual[0], expected[0], exercise.sizes) or ""
    names = exercise.results
    remarks = [_remark(*each, exercise.sizes) for each in zip(names, actual, expected, strict=True)]
    if not any(remarks):
        return ""
    return " ".join(remark or f"`{name}` is wrong." for name, remark in zip(names, remarks, strict=True))


def reaction_clue(exercise: Coding, function: Function, actual: list[Column]) -> str:
    usable = not (exercise.facts or exercise.picks) and all(
        np.isfinite(values).all() for column in actual for values in column
    )
    return next(_reactions(exercise, function), "") if usable else ""


def _sentence(kind: str, name: str | None, **blanks: object) -> str:
    """`name` is None if the function has only one result."""
    sentences = ABOUT_A_NAMED_RESULT if name else ABOUT_THE_RESULT
    return sentences[kind].format(name=name, **blanks)


def _remark(name: str | None, actual: Column, expected: Column, sizes: Sequence[int]) -> str | None:
    if same(actual, expected):
        return _sentence("right", name)
    if not all(np.isfinite(values).all() for values in actual):
        return _sentence("not finite", name)
    clue = _shape_clue(name, actual, expected) or _factor_clue(name, actual, expected, sizes)
    if not clue and all(np.allclose(a, e, rtol=1e-3, atol=0) for a, e in zip(actual, expected, strict=True)):
        return _sentence("rounded", name)
    if clue or actual[0].ndim != 2:
        return clue
    for j in range(actual[0].shape[1]):
        if not same([table[:, j : j + 1] for table in actual], [table[:, j : j + 1] for table in expected]):
            return _sentence("column", name, column=j + 1) if j else None
    return None


def _reactions(exercise: Coding, function: Function) -> Iterator[str]:
    """Change the inputs in one way at a time, and see whether the result follows as the reference's does.

    A remark must hold in every case. A function that picks or limits ignores an input in some cases only.
    """
    cases, names = exercise.cases(), list(inspect.signature(exercise.reference).parameters)
    numeric = [j for j, value in enumerate(cases[0]) if as_array(value) is not None]

    def follows(inputs: Inputs, changed: Inputs) -> list[bool | None]:
        """Does the reference's result change, and does the function's?"""
        both = [run(exercise, candidate, [inputs, changed]) for candidate in (exercise.reference, function)]
        return [not all(same([a], [b]) for a, b in columns) if columns else None for columns in both]

    def ignores(j: int, part: tuple[int, int] | None = None) -> bool:
        return all(follows(inputs, _nudged(inputs, j, part)) == [True, False] for inputs in cases)

    ignored = [f"`{names[j]}`" for j in numeric if ignores(j)]
    listed = ", ".join(ignored)
    if len(ignored) == 1:
        yield f"Your result stays the same when {listed} changes, but it should not."
    elif ignored:
        yield f"Your result stays the same when any one of {listed} changes, but it should not."
    for j in numeric:
        if isinstance(cases[0][j], np.ndarray):
            by_axis = [UNUSED_ROW, UNUSED_COLUMN] if cases[0][j].ndim > 1 else [UNUSED_ELEMENT]
            for axis, sentences in enumerate(by_axis):
                for position, sentence in sentences.items():
                    if ignores(j, (axis, position)):
                        yield sentence.format(name=names[j])
    inputs, rows = cases[1], exercise.sizes[1]
    reversed_rows = tuple(v[::-1] if np.shape(v)[:1] == (rows,) else v for v in inputs)
    if follows(inputs, reversed_rows) == [False, True]:
        yield "Your result changes when the same samples come in another order. Every sample should count alike."


def _nudged(inputs: Inputs, j: int, part: tuple[int, int] | None) -> Inputs:
    """With input j changed: all of it, or only the part at (axis, position)."""
    value = inputs[j]
    nudge = 1 if isinstance(value, int) else 0.37 * np.abs(value) ** 1.5 + 0.1
    if part:
        axis, position = part
        nudge = np.where(np.indices(value.shape)[axis] == position % value.shape[axis], nudge, 0)
    return (*inputs[:j], value + nudge, *inputs[j + 1 :])


def _shape_clue(name: str | None, actual: Column, expected: Column) -> str | None:
    for a, e in zip(actual, expected, strict=True):
        if a.shape == e.shape or a.size == e.size == 1:
            continue
        if e.ndim == 0:
            return _sentence("array", name, shape=a.shape)
        if a.ndim == 0:
            return _sentence("number", name, expected=e.shape)
        clue = _sentence("shape", name, shape=a.shape, expected=e.shape)
        if e.ndim == 1 and a.shape == (e.size, 1):
            clue += " A column, (n, 1), broadcasts against flat arrays: flatten it with `.ravel()`."
        return clue
    return None


def _factor_clue(name: str | None, actual: Column, expected: Column, sizes: Sequence[int]) -> str | None:
    """A factor that holds on every input: a constant, or a constant times or over n."""
    scale = float(np.sum(actual[-1] * expected[-1]) / (np.sum(expected[-1] ** 2) or np.nan))
    for power in (0, 1, -1):
        factor = scale / sizes[-1] ** power
        scaled = [factor * n**power * e for n, e in zip(sizes, expected, strict=True)]
        if not (np.isfinite(factor) and factor and same(actual, scaled)):
            continue
        if power == 0 and np.isclose(factor, -1):
            return _sentence("sign", name)
        times = f"{factor:.4g}" + {0: "", 1: " × n", -1: " / n"}[power]
        times = times.removeprefix("1 × ")
        if power:
            return _sentence("factor with n", name, factor=times)
        return _sentence("factor", name, factor=times)
    return None
