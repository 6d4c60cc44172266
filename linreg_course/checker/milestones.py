"""Judge a project's step by its results alone."""

from typing import Any

import numpy as np

from linreg_helpers.inputs import Array

from .compare import as_array
from .feedback import Feedback, correct, not_attempted, wrong
from .kinds import Milestone
from .source import is_untouched


class Fault(Exception):
    """A sentence for the learner, and perhaps a listing."""


def judge_milestone(step: Milestone, answer: Any) -> Feedback:
    parts = answer if len(step.results) > 1 else [answer]
    if not isinstance(parts, tuple | list) or len(parts) != len(step.results):
        return wrong(f'The last line must be `check("{step.name}", ({", ".join(step.results)}))`.')
    if all(part is ... or (callable(part) and is_untouched(part)) for part in parts[step.earlier :]):
        return not_attempted("Write your code in this cell, and replace each `...` with a result.")
    for i, (name, part) in enumerate(zip(step.results, parts, strict=True)):
        if part is ... and i < step.earlier:
            return wrong(f"`{name}` is still `...`. It comes from an earlier step.")
        if part is ...:
            return wrong(f"`{name}` is still `...`.")
    try:
        with np.errstate(all="ignore"):
            return correct(f"{step.judge(*parts)} {step.why}".strip())
    except Fault as fault:
        return wrong(*fault.args)


def flat(value: Any, name: str, size: int | None = None) -> Array:
    values = as_array(value)
    if values is None or not values.size:
        raise Fault(f"`{name}` must hold a number." if size == 1 else f"`{name}` must hold numbers.")
    if values.size != max(values.shape, default=1) or size not in (None, values.size):
        if size is None:
            raise Fault(f"`{name}` should be a flat list of numbers, but it has the shape {values.shape}.")
        if size == 1:
            raise Fault(f"`{name}` should be one number, but it has the shape {values.shape}.")
        raise Fault(f"`{name}` should be {size} numbers, but it has the shape {values.shape}.")
    return values.ravel()


def nearest(value: float, meanings: dict[str, float], tolerance: float) -> str | None:
    """What the value is most like, if it is within the tolerance of anything."""
    gaps = {meaning: abs(value / known - 1) for meaning, known in meanings.items()}
    best = min(gaps, key=gaps.__getitem__)
    return best if gaps[best] < tolerance else None


def score_fault(
    value: float, right: float, meanings: dict[str, float], tolerance: float, unknown: str
) -> str | None:
    """A leak may move a score less than rounding does, so within the tolerance only an exact match is named."""
    meaning = nearest(value, {"": right} | meanings, 1e-7)
    if meaning:
        return meaning
    if abs(value / right - 1) < tolerance:
        return None
    return nearest(value, meanings, 0.005) or unknown
