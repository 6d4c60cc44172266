"""Judge a learner's function: against the reference, then the known mistakes, then general clues."""

import inspect
from collections.abc import Sequence
from numbers import Number

import numpy as np

from .compare import Column, as_parts, describe, factor_clue, same, shape_clue
from .feedback import Feedback, correct, not_attempted, unexplained, wrong
from .kinds import Coding, Function, Inputs
from .source import is_untouched
from .trial import Trial, attempt, outside_variables, where_it_failed

CHAPTER_SIZES = (50, 40, 400, 500)


def judge_function(exercise: Coding, function: Function) -> Feedback:
    names = list(inspect.signature(exercise.reference).parameters)
    if not callable(function):
        return wrong("Hand in the function itself: its name, with no brackets or arguments after it.")
    if is_untouched(exercise, function):
        return not_attempted("Edit the function, then run the cell again.")
    cases = exercise.cases()
    trials = [attempt(function, inputs) for inputs in cases]
    if all(_is_placeholder(trial) for trial in trials):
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
        or (_crash(function, failure, names) if failure else _unusable(exercise, trials, cases))
        or _ignored_input(exercise, function, cases[0], names)
        or (actual and _general_clue(exercise, actual, expected, cases))
    )
    if not failure and not exercise.facts:
        listing = _example(exercise, cases, trials, names)
    outside = [n for n, v in outside_variables(function).items() if isinstance(v, np.ndarray | Number)]
    if outside:
        listing += (
            f"\nYour function reads {', '.join(sorted(outside))} from the notebook, not from its arguments."
        )
    if clue or in_place:
        return wrong(f"{clue or ''} {in_place}".strip(), listing.strip())
    return unexplained("The result differs from the right one. Try this small case by hand:", listing)


def _is_placeholder(trial: Trial) -> bool:
    parts = trial.result if isinstance(trial.result, tuple) and trial.result else (trial.result,)
    return isinstance(trial.error, NotImplementedError) or all(part is ... for part in parts)


def _columns(exercise: Coding, trials: Sequence[Trial], cases: Sequence[Inputs]) -> list[Column] | None:
    """Each result over all the cases; None if any trial failed or returned something of another form."""
    rows = []
    for trial, inputs in zip(trials, cases, strict=True):
        parts = None if trial.error else as_parts(trial.result, len(exercise.results) or 1)
        if parts is None:
            return None
        if exercise.facts:
            parts = [np.array(list(exercise.facts(parts, *inputs).values()), dtype=np.float64)]
        rows.append([np.sort(np.atleast_1d(part)) for part in parts] if exercise.any_order else parts)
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
    for n in CHAPTER_SIZES:
        cases = [exercise.inputs(np.random.RandomState(seed), n) for seed in range(3)]
        actual, expected = _run(exercise, function, cases), _run(exercise, exercise.reference, cases)
        others = _run(exercise, function, [inputs := exercise.inputs(np.random.RandomState(0), n + 1)])
        others_expected = _run(exercise, exercise.reference, [inputs])
        if actual and expected and all(map(same, actual, expected)):
            if others and others_expected and all(map(same, others, others_expected)):
                return None
            return (
                f"Your function is right for exactly {n} samples, but not for other sizes. "
                "Take the size from its arguments, with `len`."
            )
    return None


def _crash(function: Function, error: BaseException, names: list[str]) -> str:
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        return f"Your function must take these arguments, in this order: `{', '.join(names)}`."
    except ValueError:  # a built-in function has no signature to read
        pass
    if isinstance(error, NameError):
        return "Your code uses a name that Python does not know. Check its spelling, and run the cells above."
    if isinstance(error, TypeError) and "ellipsis" in str(error):
        return "There is still a `...` in your function, waiting to be replaced."
    if isinstance(error, TypeError) and ("xor" in str(error) or "for ^" in str(error)):
        return "In Python, a power is written `e ** 2`. The sign `^` means something else."
    return "Your code stopped with an error:"


def _unusable(exercise: Coding, trials: Sequence[Trial], cases: Sequence[Inputs]) -> str | None:
    if _columns(exercise, trials, cases):
        return None
    if any(trial.result is None for trial in trials):
        printing = " Printing a value shows it, but does not hand it back." if trials[0].printed else ""
        return (
            f"Your function returns nothing. It needs a `return` that is reached for every input.{printing}"
        )
    if isinstance(trials[0].result, tuple) and any(part is ... for part in trials[0].result):
        return "There is still a `...` in your function, waiting to be replaced."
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
