"""Judge a learner's function: against the reference, then the known mistakes, then general clues."""

import inspect
from collections.abc import Sequence
from numbers import Number

import numpy as np

from ..inputs.trial import (
    Endless,
    Trial,
    attempt,
    is_placeholder,
    outside_variables,
    where_it_failed,
    written_constants,
)
from ..scaling import Standardizer
from .compare import Column, as_array, as_parts, describe, factor_clue, same, shape_clue
from .crashes import UNFINISHED, explain_crash
from .feedback import Feedback, correct, not_attempted, unexplained, wrong
from .kinds import Coding, Function, Inputs
from .source import is_untouched

CHAPTER_SIZES = (50, 40, 400, 500)
NEVER_ENDS = (
    "Your function did not finish, so it was stopped. Look for a loop whose condition never becomes false."
)


def judge_function(exercise: Coding, function: Function) -> Feedback:
    names = list(inspect.signature(exercise.reference).parameters)
    if not callable(function):
        return wrong("Hand in the function itself: its name, with no brackets or arguments after it.")
    if is_untouched(exercise, function):
        return not_attempted("Edit the function, then run the cell again.")
    cases, trials = exercise.cases(), []
    for inputs in cases:
        trials.append(trial := attempt(function, inputs))
        if isinstance(trial.error, Endless):
            return wrong(NEVER_ENDS, f"{where_it_failed(function, trial.error)}{_printed(trial)}")
    if all(isinstance(trial.error, NotImplementedError) or is_placeholder(trial.result) for trial in trials):
        return not_attempted("Replace each `...` with your code, then run the cell again.")

    changed = next((trial.changed_input for trial in trials if trial.changed_input is not None), None)
    in_place = "" if changed is None else (
        f"Your function changes its input `{names[changed]}` in place, which would damage the caller's data. "
        "Make a new array: `a = a - c` does, while `a -= c` and `a[i] = …` do not."
    )  # fmt: skip
    actual, expected = _columns(exercise, trials, cases), _run(exercise, exercise.reference, cases)
    assert expected is not None
    if actual and all(map(same, actual, expected)):
        return wrong(in_place) if in_place else correct(exercise.why)

    failure = next((trial.error for trial in trials if trial.error), None)
    listing = where_it_failed(function, failure) if failure else ""
    clue = (
        (actual and _known_mistake(exercise, actual, expected, cases))
        or _fixed_size(exercise, function)
        or _outside_data(function, failure)
        or (explain_crash(function, failure, names) if failure else _unusable(exercise, trials, cases))
        or _ignored_input(exercise, function, cases[0], names)
        or (actual and _general_clue(exercise, actual, expected, cases))
    )
    if not failure:
        listing = (
            _sizes(cases[0], trials[0], names) if exercise.facts else _example(exercise, cases, trials, names)
        )
    outside = [name for name, value in outside_variables(function).items() if isinstance(value, Number)]
    if outside:
        listing += (
            f"\nYour function reads {', '.join(sorted(outside))} from the notebook, not from its arguments."
        )
    listing += _printed(trials[0])
    if clue or in_place:
        return wrong(f"{clue or ''} {in_place}".strip(), listing.strip())
    return unexplained("The result differs from the right one. Try this small case by hand:", listing)


def _printed(trial: Trial) -> str:
    return trial.printed and f"\nYour function printed:\n{trial.printed:.500}"


def _columns(exercise: Coding, trials: Sequence[Trial], cases: Sequence[Inputs]) -> list[Column] | None:
    """Each result over all the cases; None if any trial failed or returned something of another form."""
    rows = []
    for trial, inputs in zip(trials, cases, strict=True):
        parts = None if trial.error else as_parts(trial.result, len(exercise.results) or 1)
        if parts is None:
            return None
        if exercise.facts:
            parts = [np.array(list(exercise.facts(parts, *inputs).values()), dtype=np.float64)]
        rows.append([np.sort(part, axis=None) for part in parts] if exercise.any_order else parts)
    return [list(column) for column in zip(*rows, strict=True)]


def _run(exercise: Coding, function: Function, cases: Sequence[Inputs]) -> list[Column] | None:
    return _columns(exercise, [attempt(function, inputs) for inputs in cases], cases)


def _known_mistake(
    exercise: Coding, actual: list[Column], expected: list[Column], cases: Sequence[Inputs]
) -> str | None:
    known = [(text, _run(exercise, version, cases)) for text, version in exercise.wrong_versions()]
    versions = [(text, columns) for text, columns in known if columns]
    for text, columns in versions:
        if all(map(same, actual, columns)):
            return text
    if len(actual) == 2 and all(map(same, actual[::-1], expected)):
        return f"Both results are right, but swapped. Return `{', '.join(exercise.results)}`, in that order."
    if len(actual) == 1:
        return None

    # A slip may touch only one of the results, or each may have its own. Name it only if no other fits.
    remarks = []
    for j, name in enumerate(exercise.results):
        fitting = {text for text, columns in versions if same(actual[j], columns[j])}
        if same(actual[j], expected[j]):
            remarks.append(f"`{name}` is right.")
        elif len(fitting) == 1:
            remarks.append(f"Look at `{name}`. {fitting.pop()}")
        else:
            return None
    return " ".join(remarks)


def _fixed_size(exercise: Coding, function: Function) -> str | None:
    """Right on inputs of a size used in the chapters, though wrong on ours."""

    def right_for(n: int) -> bool:
        cases = [exercise.inputs(np.random.RandomState(seed), n) for seed in range(3)]
        actual, expected = _run(exercise, function, cases), _run(exercise, exercise.reference, cases)
        return bool(actual and expected and all(map(same, actual, expected)))

    constants = [*written_constants(function), *outside_variables(function).values()]
    # A size can hide in the code as 50, 2 * 50 or 1 / 50, or as the length of an array in the notebook.
    sizes = {c for c in constants if isinstance(c, int | float)}
    sizes |= {len(c) for c in constants if isinstance(c, np.ndarray) and c.ndim}
    for n in CHAPTER_SIZES:
        if sizes & {n, 2 * n, 1 / n, 0.5 / n} and right_for(n) and not right_for(n + 1):
            return (
                f"Your function is right for exactly {n} samples, but not for other sizes. "
                "Take the size from its arguments, with `len`."
            )
    return None


def _outside_data(function: Function, failure: BaseException | None) -> str | None:
    data = [
        name
        for name, value in outside_variables(function).items()
        if isinstance(value, np.ndarray | Standardizer)
    ]
    if not data or isinstance(failure, NameError):
        return None
    listed = ", ".join(f"`{name}`" for name in sorted(data))
    return f"Your function reads {listed} from the notebook. It should use only its arguments, and what it computes."


def _unusable(exercise: Coding, trials: Sequence[Trial], cases: Sequence[Inputs]) -> str | None:
    if _columns(exercise, trials, cases):
        return None
    if any(trial.result is None for trial in trials):
        printing = " Printing a value shows it, but does not hand it back." if trials[0].printed else ""
        return (
            f"Your function returns nothing. It needs a `return` that is reached for every input.{printing}"
        )
    if isinstance(trials[0].result, tuple) and any(part is ... for part in trials[0].result):
        return UNFINISHED
    if exercise.results:
        return f"Return {len(exercise.results)} numerical results: `return {', '.join(exercise.results)}`."
    return "Your function should return only numbers: one number, or one array of them."


def _ignored_input(exercise: Coding, function: Function, inputs: Inputs, names: list[str]) -> str | None:
    """Change one argument at a time, and see whether the result follows as the reference's does."""

    def reacts(candidate: Function, j: int) -> bool | None:
        nudge = 1 if isinstance(inputs[j], int) else 0.37 * np.abs(inputs[j]) ** 1.5
        both = _run(exercise, candidate, [inputs, (*inputs[:j], inputs[j] + nudge, *inputs[j + 1 :])])
        return both and not all(np.array_equal(first, second, equal_nan=True) for first, second in both)  # type: ignore[return-value]

    if exercise.facts or not all(
        np.isfinite(part[0]).all() for part in _run(exercise, function, [inputs]) or []
    ):
        return None
    needed = [j for j in range(len(inputs)) if reacts(exercise.reference, j)]
    ignored = [f"`{names[j]}`" for j in needed if reacts(function, j) is False]
    if ignored and len(ignored) == len(needed):
        return "Your function gives the same answer whatever it is given. Compute it from the arguments."
    return (
        f"Your result stays the same when {' or '.join(ignored)} changes, but it should not."
        if ignored
        else None
    )


def _general_clue(
    exercise: Coding, actual: list[Column], expected: list[Column], cases: Sequence[Inputs]
) -> str | None:
    if exercise.facts:
        statements = exercise.facts(
            as_parts(exercise.reference(*cases[0]), len(exercise.results) or 1), *cases[0]
        )
        untrue = [text for text, held in zip(statements, np.min(actual[0], axis=0), strict=True) if not held]
        return f"This should hold, but does not: {'; '.join(untrue)}."
    names = [f"`{name}`" for name in exercise.results] or ["Your result"]
    remarks, informative = [], False
    for what, mine, right in zip(names, actual, expected, strict=True):
        if same(mine, right):
            remark: str | None = f"{what} is right."
        elif not all(np.isfinite(values).all() for values in mine):
            remark = f"{what} contains NaN or infinity. Look for a division by zero, or numbers that explode."
        else:
            remark = shape_clue(what, mine, right) or factor_clue(what, mine, right, exercise.sizes)
        informative |= remark is not None
        remarks.append(remark or f"{what} is wrong.")
    return " ".join(remarks) if informative else None


def _example(exercise: Coding, cases: Sequence[Inputs], trials: Sequence[Trial], names: list[str]) -> str:
    """The smallest case that goes wrong."""
    for inputs, trial in zip(cases, trials, strict=True):
        right = attempt(exercise.reference, inputs)
        mine, wanted = _columns(exercise, [trial], [inputs]), _columns(exercise, [right], [inputs])
        if not (mine and wanted and all(map(same, mine, wanted))):
            lines = [f"{name} = {describe(value)}" for name, value in zip(names, inputs, strict=True)]
            return "\n".join(
                [*lines, f"expected: {describe(right.result)}", f"yours:    {describe(trial.result)}"]
            )
    return ""


def _sizes(inputs: Inputs, trial: Trial, names: list[str]) -> str:
    """Where many answers are right there is no expected value to show, but the sizes still help."""

    def size(value: object) -> str:
        array = as_array(value)
        return f"{array.size} values" if array is not None and array.ndim else describe(value)

    parts = trial.result if isinstance(trial.result, tuple | list) else [trial.result]
    given = ", ".join(f"{name} = {size(value)}" for name, value in zip(names, inputs, strict=True))
    return f"given: {given}\nyours: {', '.join(map(size, parts)):.200}"
