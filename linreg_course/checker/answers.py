"""Judge an answer that is a number or a letter."""

import unicodedata
from dataclasses import replace
from typing import Any

import numpy as np

from .compare import as_array
from .feedback import Feedback, correct, not_attempted, unexplained, wrong
from .host import current_host
from .kinds import ByHand, Question

THREE_DIGITS = 0.005


def _is_blank(answer: Any) -> bool:
    parts = answer if isinstance(answer, tuple) else (answer,)
    return all(p is ... or p is None or (isinstance(p, str) and not p.strip(" .?")) for p in parts)


def judge_numbers(exercise: ByHand, answer: Any) -> Feedback:
    if _is_blank(answer):
        return not_attempted(current_host().fill_in_the_answer)
    if isinstance(answer, tuple | list) and any(part is ... for part in answer):
        return wrong("There is still a `...` to replace.")
    given, count = as_array(answer), len(exercise.results) or 1
    names = ", ".join(exercise.results)
    request = f"Give {count} numbers, `{names}`." if count > 1 else "Give one number."
    if given is None:
        parts = answer if isinstance(answer, tuple | list) else [answer]
        if not any(isinstance(part, str) for part in parts):
            return wrong(request)
        if count > 1:
            return wrong(f"Give {count} numbers, `{names}`, without quotes.")
        return wrong("Give one number, without quotes.")

    def matches(value: Any, tolerance: float = THREE_DIGITS) -> np.ndarray:
        if np.size(value) != given.size:
            return np.array(False)
        return np.isclose(given.ravel(), value, rtol=tolerance, atol=1e-9) | rounds_to(value, 0.008)

    def rounds_to(value: Any, tolerance: float) -> np.ndarray:
        rounded = np.any([given.ravel() == np.round(value, decimals) for decimals in range(6)], axis=0)
        return rounded & np.isclose(given.ravel(), value, rtol=tolerance, atol=0)

    right = matches(exercise.answer)
    if right.all():
        return correct(exercise.why)
    for sentence, value in exercise.mistakes.items():
        if matches(value).all() or (np.size(value) == given.size and rounds_to(value, 0.05).all()):
            # A number alone cannot prove how it came about.
            return replace(wrong(f"Your answer matches a known mistake. {sentence}"), mistake=sentence)
    if given.size > 2 * count + 1:
        return wrong(
            f"{request} Yours is an array of {given.size:,}. Is a last step missing, such as a mean or a maximum?"
        )
    if given.size != count:
        if given.size > count and np.all(given == np.round(given)):
            return wrong(
                f"{request} A comma separates numbers. Write a point for decimals, and no comma in `1200`."
            )
        return wrong(request)
    if not np.isfinite(given).all():
        return unexplained(
            f"Your answer is not a finite number: something has grown too large, or is undefined. "
            f"{exercise.otherwise}".strip()
        )
    if matches(np.negative(exercise.answer)).all():
        return wrong("The size is right, but the sign is not.")
    for power in range(1, 7):
        factor = 10**power
        if matches(np.multiply(exercise.answer, factor)).all():
            return wrong(
                f"The digits are right, but your answer is {factor:,} times too large. Check its units."
            )
        if matches(np.divide(exercise.answer, factor)).all():
            return wrong(
                f"The digits are right, but your answer is {factor:,} times too small. Check its units."
            )
    if count == 2 and matches(np.flip(exercise.answer)).all():
        return wrong(f"Both numbers are right, but swapped. The order is `{names}`.")
    if matches(exercise.answer, 10 * THREE_DIGITS).all():
        close = (
            "That is close, but not close enough. If you rounded, keep three digits, as in 12.3 or 0.0123."
        )
        return unexplained(f"{close} {exercise.otherwise}".strip())
    if right.any():
        return wrong(
            " ".join(
                f"`{n}` is right." if ok else f"`{n}` is wrong."
                for n, ok in zip(exercise.results, right, strict=True)
            )
        )
    return unexplained(exercise.otherwise or current_host().go_step_by_step.format(name=exercise.name))


def judge_choice(exercise: Question, answer: Any) -> Feedback:
    if _is_blank(answer):
        return not_attempted(
            'Replace the `...` with a letter in quotes, such as `"a"`, then run the cell again.'
        )
    typed = unicodedata.normalize("NFKC", answer) if isinstance(answer, str) else ""  # ｂ becomes b
    letter = typed.strip(" ().。").lower()
    if letter == exercise.answer:
        return correct(exercise.why)
    if letter in exercise.mistakes:
        return wrong(exercise.mistakes[letter])
    letters = ", ".join(f'`"{option}"`' for option in sorted([exercise.answer, *exercise.mistakes]))
    return wrong(f"Answer with one letter, in quotes: {letters}.")
