"""Ways to divide rows into sets. Each returns row numbers, so that X[rows] and y[rows] stay paired."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError
from .inputs import as_count, as_labels, seeded

Rows = NDArray[np.intp]
MOST_ROWS = 10**8


def random_split(n: int, shares: Sequence[float] = (0.8, 0.2), seed: int = 0) -> list[Rows]:
    """Shuffle the row numbers 0 … n − 1, and cut them into one set per share."""
    order = seeded(seed).permutation(_as_row_count(n, 1))
    return _cut(order, np.arange(n), shares, "{sets} sets need at least {sets} rows, not {count}.")


def time_split(times: ArrayLike, shares: Sequence[float] = (0.8, 0.2)) -> list[Rows]:
    """The earliest rows first, the latest last. Rows with the same time stay together."""
    times = _as_keys(times, "times")
    if times.dtype.kind not in "biufmM" and any(isinstance(time, str) for time in times):
        raise InputError("times must be numbers or dates: text sorts by its letters. Try pandas.to_datetime.")
    order = np.argsort(times, kind="stable")
    return _cut(order, times[order], shares, "{sets} sets need at least {sets} different times, not {count}.")


def group_split(groups: ArrayLike, shares: Sequence[float] = (0.8, 0.2), seed: int = 0) -> list[Rows]:
    """Shuffle whole groups, so that no group has rows in two sets. The shares count rows, roughly."""
    group_of_row = group_numbers(groups)
    sizes, random = np.bincount(group_of_row), seeded(seed)
    wanted = np.cumsum(as_labels(shares, "shares"))

    def misfit(turns: Rows) -> float:
        reached = np.cumsum(sizes[np.argsort(turns)]) / len(group_of_row)
        return max(float(np.abs(reached[:, None] - wanted).min(axis=0).max()), 0.05)

    # With a few uneven groups, one shuffle may miss the shares badly. Take the first that is within 5%.
    turn = min((random.permutation(len(sizes)) for _ in range(20)), key=misfit)[group_of_row]
    order = np.argsort(turn, kind="stable")
    return _cut(order, turn[order], shares, "{sets} sets need at least {sets} groups, not {count}.")


def k_fold(n: int, k: int = 5, seed: int = 0) -> list[tuple[Rows, Rows]]:
    """k pairs (training rows, held-out rows). Every row is held out exactly once."""
    order = seeded(seed).permutation(_as_row_count(n, 2))
    folds = np.array_split(order, as_count(k, "k", 2, n))
    return [(np.concatenate(folds[:i] + folds[i + 1 :]), fold) for i, fold in enumerate(folds)]


def group_numbers(groups: ArrayLike) -> Rows:
    """0, 1, 2, … in order of first appearance."""
    numbers: dict[Any, int] = {}
    return np.array([numbers.setdefault(g, len(numbers)) for g in _as_keys(groups, "groups").tolist()])


def _as_row_count(n: int, least: int) -> int:
    try:
        return as_count(n, "n", least, MOST_ROWS)
    except InputError:
        raise InputError(
            f"n, the number of rows, must be a whole number from {least} to {MOST_ROWS:,}, not {n!r}."
        ) from None


def _as_keys(values: ArrayLike, name: str) -> NDArray[Any]:
    keys = np.asarray(values)
    if keys.ndim != 1 or keys.size == 0:
        raise InputError(f"{name} needs one value per row, but has shape {keys.shape}.")
    as_given = np.asarray(values, dtype=object) if keys.dtype.kind in "OU" else keys
    try:
        missing = np.any(as_given != as_given) or (as_given.dtype.kind == "O" and None in as_given.tolist())
    except TypeError:  # pandas' NA refuses to be true or false
        missing = True
    if missing:
        raise InputError(f"{name} has missing values. Drop those rows or fill them in first.")
    return keys


def _cut(order: Rows, keys: NDArray[Any], shares: Sequence[float], if_too_few: str) -> list[Rows]:
    """Cut as near to the shares as possible, but only where the key changes."""
    fractions = as_labels(shares, "shares")
    if len(fractions) < 2 or fractions.min() <= 0 or abs(fractions.sum() - 1) > 1e-9:
        raise InputError(f"shares must be two or more positive parts of 1, such as (0.8, 0.2), not {shares}.")
    gaps = np.flatnonzero(keys[1:] != keys[:-1]) + 1
    if len(gaps) + 1 < len(fractions):
        raise InputError(if_too_few.format(sets=len(fractions), count=len(gaps) + 1))
    cuts = [0]
    for done, wanted in enumerate(np.cumsum(fractions)[:-1] * len(order), 2):
        choices = gaps[: len(gaps) - (len(fractions) - done)]  # leave something for every later set
        choices = choices[choices > cuts[-1]]
        cuts.append(choices[np.abs(choices - wanted).argmin()])
    return np.split(order, cuts[1:])
