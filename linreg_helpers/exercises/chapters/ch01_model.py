from typing import Any

import numpy as np

from ...inputs import Array
from ..kinds import ByHand, Coding, Question, numbers
from . import slips


def predict(x: Array, w: float, b: float) -> Array:
    return w * x + b


def shuffled_split(x: Array, y: Array, n_train: int) -> tuple[Array, ...]:
    order = np.random.RandomState(0).permutation(len(x))
    train, test = order[:n_train], order[n_train:]
    return x[train], y[train], x[test], y[test]


def split_facts(parts: list[Array], x: Array, y: Array, n_train: int) -> dict[str, bool]:
    x_train, y_train, x_test, y_test = (np.ravel(part) for part in parts)
    areas, prices = np.append(x_train, x_test), np.append(y_train, y_test)
    pairs = set(zip(x, y, strict=True))
    return {
        "the training set has `n_train` houses": len(x_train) == len(y_train) == n_train,
        "the test set has all the other houses": len(x_test) == len(y_test) == len(x) - n_train,
        "the order is `x_train, y_train, x_test, y_test`": set(areas) <= set(x) and set(prices) <= set(y),
        "no house is used twice": len(set(areas)) == len(areas),
        "every area keeps its own price": pairs >= set(zip(areas, prices, strict=False)),
        "the rows are shuffled before the cut": set(x_train) not in (set(x[:n_train]), set(x[-n_train:])),
        "the results are flat arrays": all(part.ndim == 1 for part in parts),
    }


def _order(x: Array, seed: int = 0) -> Any:
    return np.random.RandomState(seed).permutation(len(x))


def _cut(x: Array, y: Array, n_train: int) -> tuple[Array, ...]:
    return x[:n_train], y[:n_train], x[n_train:], y[n_train:]


def _drawn_with_replacement(x: Array, y: Array, n_train: int) -> tuple[Array, ...]:
    rows = np.random.RandomState(0).randint(len(x), size=len(x))
    return _cut(x[rows], y[rows], n_train)


def _skipping_a_row(x: Array, y: Array, n_train: int) -> tuple[Array, ...]:
    x_train, y_train, x_test, y_test = shuffled_split(x, y, n_train)
    return x_train, y_train, x_test[1:], y_test[1:]


EXERCISES = [
    Coding(
        name="predict",
        reference=predict,
        inputs=lambda random, n: (numbers(random, n), *numbers(random, 2).tolist()),
        hints=[
            "The model is ŷ = wx + b. Python needs a `*` for the multiplication.",
            "NumPy applies `w * x` to every area at once, so one line that starts with `return` is enough.",
        ],
        why="NumPy multiplies every area by w and adds b to each, giving one prediction per house.",
        mistakes={
            slips.NO_BIAS: lambda x, w, b: w * x,
            slips.BIAS_IN_BRACKETS: lambda x, w, b: w * (x + b),
            "You swapped the two parameters: w multiplies x, and b is added.": lambda x, w, b: b * x + w,
            "You subtracted the bias. The model adds it.": lambda x, w, b: w * x - b,
            "You added w. It is a price per unit of area, so it multiplies x.": lambda x, w, b: w + x + b,
            "You used the chapter's line, 2.5x + 5. Use the `w` and `b` that are passed in.": (
                lambda x, w, b: 2.5 * x + 5
            ),
            "You combined all the houses into one number. Return one prediction per house.": [
                lambda x, w, b: np.sum(w * x + b),
                lambda x, w, b: np.sum(w * x) + b,
                lambda x, w, b: np.mean(w * x + b),
            ],
            "Only the first house gets a prediction. Is your `return` inside a loop?": [
                lambda x, w, b: w * x[0] + b,
                lambda x, w, b: w * x[:1] + b,
            ],
        },
    ),
    ByHand(
        name="one_residual",
        answer=2 * 4 + 3 - 14,
        hints=["First find the prediction, ŷ = wx + b.", "ŷ = 2 × 4 + 3 = 11, and the residual is ŷ − y."],
        why="11 − 14 = −3. A negative residual means that the line predicts too little.",
        mistakes={
            "The size is right, but the residual is prediction minus label, and it keeps its sign.": 3,
            "That is the prediction. Now subtract the real price.": 11,
            slips.NO_BIAS: 2 * 4 - 14,
            slips.BIAS_IN_BRACKETS: 2 * (4 + 3) - 14,
        },
    ),
    Question(
        name="which_set",
        answer="b",
        hints=[
            "Picking a winner is itself a kind of learning from data.",
            "One set exists for making choices, and another must stay untouched until the choices are made.",
        ],
        why="Choose on the validation set. The test set then scores the winner on houses that played no part.",
        mistakes={
            "a": "The memoriser wins every contest held on the training set, and it is the worse model.",
            "c": "The winner of twenty is partly the luckiest. If the test set picks it, that luck is in your "
            "final score, and no untouched data is left to reveal it.",
            "d": "Most of those houses are training houses, which reward memorising, and the test set is spent too.",
        },
    ),
    Coding(
        name="shuffled_split",
        reference=shuffled_split,
        results=("x_train", "y_train", "x_test", "y_test"),
        facts=split_facts,
        sizes=(21, 26, 33),
        inputs=lambda random, n: (np.sort(numbers(random, n)), 200 + numbers(random, n), 2 * n // 3),
        hints=[
            "Shuffle the row numbers, not the data: `np.random.RandomState(0).permutation(len(x))`.",
            "Cut that list of row numbers in two with `[:n_train]` and `[n_train:]`.",
            "Use the same row numbers for both arrays: `x[train]` and `y[train]`, then the same for `test`.",
        ],
        why="One shuffled list of row numbers indexes both arrays, so every area keeps its own price.",
        mistakes={
            "You cut the rows without shuffling them, so the test set is just the largest houses.": _cut,
            "Areas and prices no longer belong together. Shuffle one list of row numbers, and use it for both.": [
                lambda x, y, n_train: _cut(x[_order(x)], y[_order(x, 1)], n_train),
                lambda x, y, n_train: _cut(x[_order(x)], y, n_train),
            ],
            "Some houses appear twice. Take a permutation, and give the test set the rows after `n_train`.": (
                _drawn_with_replacement
            ),
            "The test set has the wrong size. It is `order[n_train:]`: a slice stops before its end.": (
                _skipping_a_row
            ),
            "The results are in another order. Return `x_train, y_train, x_test, y_test`.": (
                lambda *inputs: [shuffled_split(*inputs)[j] for j in (0, 2, 1, 3)]
            ),
        },
    ),
]
