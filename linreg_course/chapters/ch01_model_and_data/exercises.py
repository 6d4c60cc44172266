from typing import Any

import numpy as np

from linreg_course.chapters import slips
from linreg_course.checker.kinds import ByHand, Coding, OnData, Question, Scalar, numbers, varied
from linreg_helpers import datasets
from linreg_helpers.inputs import Array


def predict(x: Array, w: float, b: float) -> Array:
    return w * x + b


def parameters(random: np.random.RandomState, n: int) -> list[float]:
    """w and b, with another pair of signs in each case."""
    return (numbers(random, 2) * {7: [-1, 1], 12: [1, -1], 23: [-0.137, -13.7]}.get(n, 1)).tolist()


def shuffled_split(x: Array, y: Array, n_train: int) -> tuple[Array, ...]:
    order = np.random.RandomState(0).permutation(len(x))
    train, test = order[:n_train], order[n_train:]
    return x[train], y[train], x[test], y[test]


def split_facts(parts: list[Array], x: Array, y: Array, n_train: int) -> dict[str, bool]:
    x_train, y_train, x_test, y_test = (np.ravel(part) for part in parts)
    areas, prices = np.append(x_train, x_test), np.append(y_train, y_test)
    pairs, are_values = set(zip(x, y, strict=True)), {*areas, *prices} <= {*x, *y}
    in_order = are_values and set(areas) <= set(x) and set(prices) <= set(y)
    # A block of neighbours has two edges, even if it wraps round from the last row to the first.
    blocks = [np.isin(x[np.argsort(key)], x_train) for key in (x, y)]
    mixed = all(np.sum(block != np.roll(block, 1)) > 2 for block in blocks)
    swapped = {*y_train} <= {*x} and {*x_test} <= {*y}
    train_is_full = len(x_train) == len(y_train) == n_train
    test_has_the_rest = len(x_test) == len(y_test) == len(x) - len(x_train)
    still_paired = pairs >= set(zip(areas, prices, strict=False))
    # One slip must not make the later statements false too.
    return {
        "The results should hold areas and prices from `x` and `y`.": are_values,
        "The order should be `x_train, y_train, x_test, y_test`.": not swapped,
        "`x_train` and `x_test` should hold areas, and the other two should hold prices.": (
            in_order or not are_values
        ),
        "The training set should have `n_train` houses.": train_is_full or not in_order,
        "The test set should have all the other houses.": test_has_the_rest or not in_order,
        "No house should be used twice.": len(set(areas)) == len(areas) or not in_order,
        "Every area should keep its own price.": still_paired or not in_order,
        "The rows should be shuffled before the cut.": mixed or not in_order or len(x_train) != n_train,
        "The results should be flat arrays.": all(part.ndim == 1 for part in parts),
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


def dealers_rule() -> Scalar:
    x, y = datasets.arrays("cars", "weight_lb", "mpg")
    w = -8 / 1000
    b = 31 - w * 2000
    return np.mean(np.abs(w * x + b - y))


def _car_residuals(w: float, b: float) -> Array:
    x, y = datasets.arrays("cars", "weight_lb", "mpg")
    return w * x + b - y


EXERCISES = [
    Coding(
        name="predict",
        reference=predict,
        inputs=lambda random, n: (varied(random, n, n), *parameters(random, n)),
        hints=[
            "The model is ŷ = wx + b. Python needs a `*` for the multiplication.",
            "NumPy applies `w * x` to every area at once, so one line that starts with `return` is enough.",
        ],
        why="NumPy multiplies every area by w and adds b to each, giving one prediction per house.",
        mistakes={
            slips.NO_BIAS: lambda x, w, b: w * x,
            "You swapped the two parameters: w multiplies x, and b is added.": lambda x, w, b: b * x + w,
            "Your line is always the chapter's, 2.5x + 5. Use the `w` and `b` that are passed in.": (
                lambda x, w, b: 2.5 * x + 5
            ),
            "You combined all the houses into one number. Return one prediction per house.": [
                lambda x, w, b: np.sum(w * x + b),
                lambda x, w, b: np.sum(w * x) + b,
                lambda x, w, b: np.mean(w * x + b),
            ],
        },
    ),
    ByHand(
        name="one_residual",
        answer=2 * 4 + 3 - 14,
        hints=["First find the prediction, ŷ = wx + b.", "ŷ = 2 × 4 + 3 = 11, and the residual is ŷ − y."],
        why="The prediction is 2 × 4 + 3 = 11, so the residual is 11 − 14 = −3. A negative residual means that "
        "the line predicts too little.",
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
        sizes=(31, 36, 45, 64),
        inputs=lambda random, n: (
            np.sort(varied(random, n, n)),
            10 * varied(random, n, n),
            {31: 20, 36: 12, 45: 34}.get(n, n // 2),
        ),
        hints=[
            "Shuffle the row numbers, not the data: `np.random.RandomState(0).permutation(len(x))`.",
            "Cut that list of row numbers in two with `[:n_train]` and `[n_train:]`.",
            "Use the same row numbers for both arrays: `x[train]` and `y[train]`, then the same for `test`.",
        ],
        why="One shuffled list of row numbers indexes both arrays, so every area keeps its own price.",
        mistakes={
            "Your training houses stand next to each other in the data. Shuffle the rows before you cut.": _cut,
            "Your results are not values of the `x` and `y` that were passed in. Take them from those arguments. "
            "If you have row numbers, use them to pick: `x[train]`.": (
                lambda x, y, n_train: _cut(_order(x), _order(x), n_train)
            ),
            "Areas and prices no longer belong together. Shuffle one list of row numbers, and use it for both.": [
                lambda x, y, n_train: _cut(x[_order(x)], y[_order(x, 1)], n_train),
                lambda x, y, n_train: _cut(x[_order(x)], y, n_train),
            ],
            "Some houses appear twice. Make one permutation, and take both sets from it.": (
                _drawn_with_replacement
            ),
            "The test set has the wrong size. It should hold every house that is not in the training set.": (
                _skipping_a_row
            ),
            "The results are in another order. Return `x_train, y_train, x_test, y_test`.": (
                lambda *inputs: [shuffled_split(*inputs)[j] for j in (0, 2, 1, 3)]
            ),
        },
    ),
    OnData(
        name="dealers_rule",
        reference=dealers_rule,
        hints=[
            "w is the change in mpg for one more pound. Is it positive or negative?",
            "b is the prediction at 0 pounds, not at 2,000. Solve 31 = w × 2000 + b.",
            "With w = −0.008 and b = 47, take the mean of `np.abs(y_pred - y)`.",
        ],
        why="The rule is the line ŷ = −0.008x + 47. A weight can be negative, and a bias need not describe a real car.",
        mistakes={
            "You used 31 as the bias. That is the prediction at 2,000 pounds, and b is the prediction at 0.": (
                lambda: np.abs(_car_residuals(-0.008, 31)).mean()
            ),
            "Your line rises. Heavier cars go fewer miles, so w is negative.": (
                lambda: np.abs(_car_residuals(0.008, 15)).mean()
            ),
            "Your w is per 1,000 pounds, but x is in single pounds. Divide it by 1,000.": (
                lambda: np.abs(_car_residuals(-8, 47)).mean()
            ),
            "Your line is right, but positive and negative residuals cancel. Drop the signs with `np.abs`.": (
                lambda: _car_residuals(-0.008, 47).mean()
            ),
            "Those are w and b, and they are right. Now use them: the answer is the average miss.": lambda: (
                -0.008,
                47,
            ),
            "That is the total of the misses. Take their mean.": lambda: np.abs(
                _car_residuals(-0.008, 47)
            ).sum(),
            "You dropped the sign after averaging, when the residuals had already cancelled. Drop it before.": (
                lambda: abs(_car_residuals(-0.008, 47).mean())
            ),
            "That is the mean of the squares. Here, average the sizes of the misses.": (
                lambda: np.mean(_car_residuals(-0.008, 47) ** 2)
            ),
            "That is the root of the mean square. Here, average the sizes of the misses.": (
                lambda: np.sqrt(np.mean(_car_residuals(-0.008, 47) ** 2))
            ),
            "Your bias is 15. A lighter car goes further, so the prediction at 0 pounds is above 31.": (
                lambda: np.abs(_car_residuals(-0.008, 15)).mean()
            ),
        },
    ),
]
