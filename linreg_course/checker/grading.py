"""Run a function on an exercise's inputs, and say how near it comes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from types import FrameType
from typing import Any

import numpy as np

from linreg_helpers.inputs import Array

from .compare import Column, as_parts, element_count, same
from .kinds import Coding, Function, Inputs
from .trial import Endless, Trial, attempt, stopped

MOST_ELEMENTS = (
    5000  # an edit can square a value's size on every pass, and so fill the memory within a few lines
)


def parts_of(exercise: Coding, result: Any, inputs: Inputs) -> list[Array] | None:
    """What is compared; None if the result has another form."""
    parts = as_parts(result, len(exercise.results) or 1)
    if parts and exercise.facts:
        parts = [np.array(list(exercise.facts(parts, *inputs).values()), dtype=np.float64)]
    return parts and [exercise.tidy(part) for part in parts]


def columns_of(exercise: Coding, trials: Sequence[Trial], cases: Sequence[Inputs]) -> list[Column] | None:
    """Each result over all the cases; None if any trial failed or returned something of another form."""
    rows = [
        None if t.error else parts_of(exercise, t.result, inputs)
        for t, inputs in zip(trials, cases, strict=True)
    ]
    return [list(column) for column in zip(*filter(None, rows), strict=True)] if all(rows) else None


def run(exercise: Coding, function: Function, cases: Sequence[Inputs]) -> list[Column] | None:
    return columns_of(exercise, [attempt(function, inputs) for inputs in cases], cases)


def is_right(exercise: Coding, function: Function) -> bool:
    actual, expected = (run(exercise, each, exercise.cases()) for each in (function, exercise.reference))
    return bool(actual and expected and all(map(same, actual, expected)))


@cache
def known_mistakes(exercise: Coding, too_few: bool = False) -> list[tuple[str, list[Column]]]:
    """Each sentence with its results. Some mistakes return `too_few` of them, and are compared as one."""
    judged = replace(exercise, results=()) if too_few else exercise
    known = [(text, run(judged, version, exercise.cases())) for text, version in exercise.wrong_versions()]
    return [(text, columns) for text, columns in known if columns]


class Grader:
    """For edited code, which is run thousands of times and may do anything."""

    def __init__(self, exercise: Coding) -> None:
        self.exercise, self.sizes = exercise, [*exercise.sizes] * 2
        fresh = [exercise.inputs(np.random.RandomState(100 + n), n) for n in exercise.sizes]
        self.cases = exercise.cases() + fresh  # so that no edit passes by luck
        self.right = list(zip(*run(exercise, exercise.reference, self.cases) or [], strict=True))
        self.known_sums = {
            f"{column[0].sum():.5g}" for _, columns in known_mistakes(exercise) for column in columns
        }
        self.known_sums -= {"0", "nan", "inf"}

    def mark(self, function: Function) -> float:
        """1 if it is right on every input, and less the further it is from that."""
        for i, right in enumerate(self.right):
            parts = self._outcome(function, i)
            mark = sum(map(self._nearness, parts, right)) / len(parts) if parts else 0
            if mark < 1:
                return (i + mark) / len(self.cases)
        return 1

    def _outcome(self, function: Function, i: int) -> list[Array] | None:
        def runs_away(lines: int, frame: FrameType) -> bool:
            return (
                lines > 200 * self.sizes[i]
                or max([0, *map(element_count, frame.f_locals.values())]) > MOST_ELEMENTS
            )

        arguments = [value.copy() if isinstance(value, np.ndarray) else value for value in self.cases[i]]
        try:
            with stopped(function, runs_away):
                result = function(*arguments)
            return parts_of(self.exercise, result, self.cases[i])
        except (Exception, SystemExit, Endless):
            return None

    def _nearness(self, part: Array, right: Array) -> float:
        """It only orders the edits to try next: a wrong shape, wrong values, a known mistake, and 1 for right."""
        # A known mistake is one slip from right.
        familiar = 0.4 if f"{part.sum():.5g}" in self.known_sums else 0
        if part.shape != right.shape and not part.size == right.size == 1:
            return 0.1 + familiar + 0.01 / (1 + part.size)
        miss = float(np.abs(part - right).sum() / (np.abs(right).sum() or 1))
        if miss < 1e-4 and same([part], [right]):
            return 1
        return 0.2 + familiar + (0.2 / (1 + miss) if miss >= 0 else 0)
