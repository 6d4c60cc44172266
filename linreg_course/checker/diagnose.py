"""Judge a learner's function: against the reference, then known mistakes, small edits and general clues."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from numbers import Number

import numpy as np

from linreg_helpers.scaling import Standardizer

from .clues import reaction_clue, result_clue
from .compare import Column, as_array, describe, same
from .crashes import UNFINISHED, explain_crash
from .feedback import Feedback, correct, not_attempted, not_checked, unexplained, wrong
from .grading import columns_of, known_mistakes, run
from .host import current_host
from .kinds import Coding, Function, Inputs
from .repair import find_slips
from .source import is_untouched
from .trial import Endless, Trial, attempt, is_placeholder, outside_variables, where_it_failed

NEVER_ENDS = (
    "Your function did not finish, so it was stopped. Look for a loop whose condition never becomes false."
)
IN_PLACE = (
    "Note that your function changes its input `{name}` in place, so the caller's array changes too. "
    "`a -= c` and `a[i] = …` do that, while `a = a - c` makes a new array."
)


def judge_function(exercise: Coding, function: Function) -> Feedback:
    names = list(inspect.signature(exercise.reference).parameters)
    if not callable(function):
        return wrong("Hand in the function itself: its name, with no brackets or arguments after it.")
    if is_untouched(function, exercise.starter):
        return not_attempted(current_host().edit_the_function)
    cases, trials = exercise.cases(), []
    missing = attempt(exercise.reference, cases[0]).error
    if isinstance(missing, ModuleNotFoundError):
        return not_checked(
            f"This exercise needs `{missing.name}`, which is not installed. "
            "Run the chapter's first code cell: it shows the command that installs it."
        )
    for inputs in cases:
        trial = attempt(function, inputs)
        trials.append(trial)
        if isinstance(trial.error, Endless):
            slips = find_slips(exercise, function)
            return wrong(
                f"{NEVER_ENDS}\n{slips or ''}".strip(),
                f"{where_it_failed(function, trial.error)}{_printed(trial)}",
            )
    if all(isinstance(trial.error, NotImplementedError) or is_placeholder(trial.result) for trial in trials):
        return not_attempted(current_host().fill_in_the_code)

    changed = next((trial.changed_input for trial in trials if trial.changed_input is not None), None)
    in_place = "" if changed is None else IN_PLACE.format(name=names[changed])
    actual, expected = columns_of(exercise, trials, cases), run(exercise, exercise.reference, cases)
    assert expected is not None
    if actual and all(map(same, actual, expected)):
        return correct(f"{exercise.why}\n{in_place}".strip())

    failure = next((trial.error for trial in trials if trial.error), None)
    listing = where_it_failed(function, failure) if failure else ""
    declared = _known_mistake(exercise, trials, expected, cases)
    crash = explain_crash(exercise, function, failure) if failure else None
    clue = declared or _outside_data(function, failure) or crash or _unusable(exercise, trials, cases)
    slips = find_slips(exercise, function, already_named=bool(declared))
    if actual and not clue:
        clue = result_clue(exercise, actual, expected)
        if not slips:
            clue = " ".join(filter(None, [clue, reaction_clue(exercise, function, actual)]))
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
    said = "\n".join(filter(None, [clue, slips]))
    if said:
        return replace(wrong(said, listing.strip()), mistake=declared or said)
    if failure:
        return unexplained("Your code stopped with an error:", listing)
    return unexplained("The result differs from the right one, as in this case:", listing)


def _printed(trial: Trial) -> str:
    start = "\n".join(trial.printed[:500].splitlines()[:10])
    if not start:
        return ""
    if start != trial.printed.rstrip("\n"):
        start += "\n…"
    return f"\nYour function printed:\n{start}"


def _known_mistake(
    exercise: Coding, trials: Sequence[Trial], expected: list[Column], cases: Sequence[Inputs]
) -> str | None:
    too_few = not (columns_of(exercise, trials, cases) or exercise.facts)
    actual = columns_of(replace(exercise, results=()) if too_few else exercise, trials, cases)
    if not actual:
        return None
    versions = known_mistakes(exercise, too_few)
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
    if columns_of(exercise, trials, cases) or any(trial.error for trial in trials):
        return None
    if any(trial.result is None for trial in trials):
        if trials[0].printed:
            return (
                "Your function gives back `None`. Printing a value shows it, but only `return` hands it back."
            )
        return "Your function gives back `None`. Either no `return` is reached, or what it returns is still `None`."
    if isinstance(trials[0].result, tuple) and any(part is ... for part in trials[0].result):
        return UNFINISHED
    if exercise.results:
        return f"Return {len(exercise.results)} numerical results: `return {', '.join(exercise.results)}`."
    return "Your function should return only numbers: one number, or one array of them."


def _example(exercise: Coding, cases: Sequence[Inputs], trials: Sequence[Trial], names: list[str]) -> str:
    """The smallest case that goes wrong."""
    for inputs, trial in zip(cases, trials, strict=True):
        right = attempt(exercise.reference, inputs)
        mine, wanted = columns_of(exercise, [trial], [inputs]), columns_of(exercise, [right], [inputs])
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
