"""What can be said for certain about a wrong function from its results alone."""

import inspect
from collections.abc import Iterator, Sequence

import numpy as np

from .compare import Column, as_array, as_parts, same
from .grading import run
from .kinds import Coding, Function, Inputs


def result_clue(exercise: Coding, actual: list[Column], expected: list[Column]) -> str:
    if exercise.facts:
        inputs = exercise.cases()[0]
        statements = exercise.facts(
            as_parts(exercise.reference(*inputs), len(exercise.results) or 1), *inputs
        )
        untrue = [text for text, held in zip(statements, np.min(actual[0], axis=0), strict=True) if not held]
        return f"This should hold, but does not: {'; '.join(untrue)}."
    names = [f"`{name}`" for name in exercise.results] or ["Your result"]
    remarks = [_remark(*each, exercise.sizes) for each in zip(names, actual, expected, strict=True)]
    said = [
        remark or f"{name} is wrong." for name, remark in zip(names, remarks, strict=True) if any(remarks)
    ]
    return " ".join(said)


def reaction_clue(exercise: Coding, function: Function, actual: list[Column]) -> str:
    usable = not (exercise.facts or exercise.picks) and all(
        np.isfinite(values).all() for column in actual for values in column
    )
    return next(_reactions(exercise, function), "") if usable else ""


def _remark(what: str, actual: Column, expected: Column, sizes: Sequence[int]) -> str | None:
    if same(actual, expected):
        return f"{what} is right."
    if not all(np.isfinite(values).all() for values in actual):
        return f"{what} contains NaN or infinity. Look for a division by zero, or numbers that explode."
    clue = _shape_clue(what, actual, expected) or _factor_clue(what, actual, expected, sizes)
    if not clue and all(np.allclose(a, e, rtol=1e-3, atol=0) for a, e in zip(actual, expected, strict=True)):
        return (
            f"{what} is right in its first digits only. Use an exact formula, with no rounding or estimate."
        )
    if clue or actual[0].ndim != 2:
        return clue
    for j in range(actual[0].shape[1]):
        if not same([table[:, j : j + 1] for table in actual], [table[:, j : j + 1] for table in expected]):
            return f"{what} starts right, but goes wrong in column {j + 1}, counting from 1." if j else None
    return None


def _reactions(exercise: Coding, function: Function) -> Iterator[str]:
    """Change the inputs in one way at a time, and see whether the result follows as the reference's does."""
    inputs, names = exercise.cases()[1], list(inspect.signature(exercise.reference).parameters)

    numeric = [j for j, value in enumerate(inputs) if as_array(value) is not None]
    arrays = [(j, inputs[j]) for j in numeric if isinstance(inputs[j], np.ndarray)]

    def follows(changed: Inputs) -> list[bool | None]:
        both = [run(exercise, candidate, [inputs, changed]) for candidate in (exercise.reference, function)]
        return [not all(same([a], [b]) for a, b in columns) if columns else None for columns in both]

    def ignores(j: int, where: object = True) -> bool:
        nudge = 1 if isinstance(inputs[j], int) else (0.37 * np.abs(inputs[j]) ** 1.5 + 0.1) * where
        return follows((*inputs[:j], inputs[j] + nudge, *inputs[j + 1 :])) == [True, False]

    ignored = [f"`{names[j]}`" for j in numeric if ignores(j)]
    if ignored:
        yield f"Your result stays the same when {' or '.join(ignored)} changes, but it should not."
    for j, array in arrays:
        for axis, part in enumerate(["row", "column"][: array.ndim] if array.ndim > 1 else ["element"]):
            for end, k in [("first", 0), ("second", 1), ("last", array.shape[axis] - 1)]:
                if ignores(j, np.indices(array.shape)[axis] == k):
                    yield f"The {end} {part} of `{names[j]}` has no effect on your result, but it should."
    rows = exercise.sizes[1]
    if follows(tuple(v[::-1] if np.shape(v)[:1] == (rows,) else v for v in inputs)) == [False, True]:
        yield "Your result changes when the same samples come in another order. Every sample should count alike."


def _shape_clue(what: str, actual: Column, expected: Column) -> str | None:
    for a, e in zip(actual, expected, strict=True):
        if a.shape == e.shape or a.size == e.size == 1:
            continue
        if e.ndim == 0:
            return f"{what} should be a single number, but it is an array of shape {a.shape}."
        if a.ndim == 0:
            return f"{what} is a single number, where shape {e.shape} is expected."
        clue = f"{what} has shape {a.shape}, where shape {e.shape} is expected."
        if e.ndim == 1 and a.shape == (e.size, 1):
            clue += " A column, (n, 1), broadcasts against flat arrays: flatten it with `.ravel()`."
        return clue
    return None


def _factor_clue(what: str, actual: Column, expected: Column, sizes: Sequence[int]) -> str | None:
    """A factor that holds on every input: a constant, or a constant times or over n."""
    scale = float(np.sum(actual[-1] * expected[-1]) / (np.sum(expected[-1] ** 2) or np.nan))
    for power in (0, 1, -1):
        factor = scale / sizes[-1] ** power
        scaled = [factor * n**power * e for n, e in zip(sizes, expected, strict=True)]
        if not (np.isfinite(factor) and factor and same(actual, scaled)):
            continue
        if power == 0 and np.isclose(factor, -1):
            return f"{what} has the right size but the opposite sign."
        times = f"{factor:.4g}" + {0: "", 1: " × n", -1: " / n"}[power]
        times = times.removeprefix("1 × ")
        if power:
            return f"{what} is always {times} times the right value (n is the number of samples)."
        return f"{what} is always {times} times the right value."
    return None
