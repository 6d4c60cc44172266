import numpy as np

import linreg_helpers as lh
from linreg_course.chapters import slips
from linreg_course.checker.kinds import (
    ByHand,
    Coding,
    Function,
    Inputs,
    OnData,
    Question,
    Scalar,
    in_any_combination,
    varied,
)
from linreg_helpers import datasets
from linreg_helpers.inputs import Array
from linreg_helpers.splits import Rows


def bootstrap_error(x: Array, y: Array, x_new: float, resamples: Rows) -> Scalar:
    predictions = []
    for rows in resamples:
        line = lh.least_squares(x[rows], y[rows])
        predictions.append(line.predict([x_new])[0])
    return np.std(predictions)


def _resampled(random: np.random.RandomState, n: int) -> Inputs:
    resamples = random.randint(n, size=(3 + n // 6, n))
    resamples[:, 0] = (resamples[:, 1] + 1) % n  # so that each has a line
    return varied(random, n, n), varied(random, n, n), (-1) ** n * (2 + n / 4), resamples


def _from_lines(result: Function, labels: Function = lambda y, rows: y[rows]) -> Function:
    def faulty(x: Array, y: Array, x_new: float, resamples: Rows) -> Scalar:
        w, b = np.transpose([np.polyfit(x[rows], labels(y, rows), 1) for rows in resamples])
        return result(w, w * x_new + b)

    return faulty


def standard_error(x: Array, y: Array) -> Scalar:
    e = lh.least_squares(x, y).predict(x) - y
    s = np.sqrt(np.sum(e**2) / (len(x) - 2))
    return s / np.sqrt(np.sum((x - x.mean()) ** 2))


def bill_interval() -> tuple[Scalar, Scalar]:
    penguins = datasets.penguins()
    fit = lh.uncertainty(penguins[["bill_length_mm", "flipper_length_mm"]], penguins["body_mass_g"])
    low, high = fit.intervals(0.95)[0]
    return low, high


def _first_interval(columns: list[str], robust: bool = True) -> Array:
    penguins = datasets.penguins()
    return lh.uncertainty(penguins[columns], penguins["body_mass_g"], robust).intervals()[0]


def _faulty_error(
    x: Array,
    y: Array,
    by_n: bool = False,
    no_root: bool = False,
    uncentred: bool = False,
    no_line: bool = False,
) -> Scalar:
    e = y - x if no_line else lh.least_squares(x, y).predict(x) - y
    s = np.sqrt(np.sum(e**2) / (len(x) if by_n else len(x) - 2))
    squares = np.sum((x if uncentred else x - x.mean()) ** 2)
    return s / (squares if no_root else np.sqrt(squares))


EXERCISES = [
    Coding(
        name="bootstrap_error",
        reference=bootstrap_error,
        inputs=_resampled,
        hints=[
            "Loop over `resamples`. Each entry is a list of row numbers, so fit a line to `x[rows]` and `y[rows]`.",
            "Keep each line's prediction at `x_new`, and not its weight. Return `np.std` of those.",
        ],
        why="The same recipe gives a standard error for most results, as long as the rows are independent.",
        mistakes={
            "That is the standard error of the weight. Keep each line's prediction at `x_new` instead.": (
                _from_lines(lambda w, y_pred: w.std())
            ),
            "Your predictions leave out the bias. It differs between the resamples too.": (
                lambda x, y, x_new, rows: _from_lines(lambda w, _: np.std(w * x_new))(x, y, x_new, rows)
            ),
            "That is the mean of the predictions. The standard error is their spread.": (
                _from_lines(lambda w, y_pred: y_pred.mean())
            ),
            "That is the variance. Take its square root, or use `np.std`.": _from_lines(
                lambda w, y_pred: y_pred.var()
            ),
            "Do not divide by a square root. The spread of the bootstrap's results is already the standard error.": [
                _from_lines(lambda w, y_pred: y_pred.std() / np.sqrt(len(w))),
                lambda x, *rest: bootstrap_error(x, *rest) / np.sqrt(len(x)),
            ],
            "You resampled x but not y, so the houses have lost their prices. Use the same rows for both.": (
                _from_lines(lambda w, y_pred: y_pred.std(), lambda y, rows: y)
            ),
            "Your result is 0, so all the values whose spread you take are equal. Is each line fitted to its own "
            "rows, and is every prediction kept?": lambda *_: 0,
            slips.SAMPLE_SPREAD: _from_lines(lambda w, y_pred: y_pred.std(ddof=1)),
        },
    ),
    Coding(
        name="standard_error",
        reference=standard_error,
        inputs=lambda random, n: (varied(random, n, n), varied(random, n, n)),
        hints=[
            "Fit the line, and find its residuals. They give s, the estimate of the noise.",
            "s is the square root of Σe² / (n − 2). Divide it by the square root of Σ(x − x̄)².",
        ],
        why="Less noise, more samples, and a wider spread of x all make the weight surer.",
        mistakes={
            "You divided the squared residuals by n − 1. A line has two parameters, so divide by n − 2.": (
                lambda x, y: standard_error(x, y) * np.sqrt(1 - 1 / (len(x) - 1))
            ),
            "That is the square of the standard error. Take the root.": lambda x, y: (
                standard_error(x, y) ** 2
            ),
            "That is s, the size of the noise. Now divide it by the root of Σ(x − x̄)².": (
                lambda x, y: standard_error(x, y) * np.sqrt(len(x) * x.var())
            ),
            "Your result is √n times too large. The bottom needs a sum over the samples, and not a "
            "mean.": lambda x, y: standard_error(x, y) * np.sqrt(len(x)),
            **in_any_combination(
                _faulty_error,
                by_n="You divided the squared residuals by n. The line has used up two samples, so divide by n − 2.",
                no_root="The bottom needs a square root too.",
                uncentred="You did not subtract the mean from x before squaring.",
                no_line="Your residuals are the gaps between y and x. Fit the line, and compare y with "
                "its predictions.",
            ),
        },
    ),
    ByHand(
        name="houses_needed",
        answer=50 * (0.27 / 0.09) ** 2,
        hints=[
            "The interval must become three times narrower.",
            "It shrinks like 1 / √n, so n must grow by 3².",
        ],
        why="The interval must become three times narrower, and it shrinks like 1 / √n. So we need 3² × 50 = 450 "
        "houses. That is why exact answers are expensive.",
        mistakes={
            "Three times the houses makes it only √3 times narrower.": 150,
            "That is the factor. Multiply the 50 houses by it.": 9,
            "That is how many more you need. Give the number in all.": 400,
            "You took the square root of 3. The root is on n, so square the 3.": 50 * 3**0.5,
        },
    ),
    Question(
        name="read_the_table",
        answer="c",
        hints=["Which values does each interval allow?", "An interval around 0 can be narrow, or very wide."],
        why="Both intervals contain 0. But the pool's allows a huge effect, and the door's only tiny ones.",
        mistakes={
            "a": "The pool's interval reaches 45,000. We cannot tell, which is not the same as no effect.",
            "b": "A small p-value says that an effect is not 0, and not that it is large. This one is 2 dollars.",
            "d": "A p-value assumes no effect, and asks how unusual the data is. It is not the chance of no effect.",
        },
    ),
    Question(
        name="which_interval",
        answer="b",
        hints=[
            "Is the question about one house, or about the average of many?",
            "One house has noise of its own.",
        ],
        why="One house has its own noise, which no amount of data removes.",
        mistakes={
            "a": "That says where the mean of many such houses lies. With 10,000 sales, it is far too narrow for one.",
            "c": "That is about the price of one more square metre, and not about the price of a house.",
            "d": "With much data the line is sure. But single houses still lie above and below it.",
        },
    ),
    OnData(
        name="bill_interval",
        needs="pandas and SciPy",
        reference=bill_interval,
        results=("low", "high"),
        otherwise="Compare yours with the bill's row of `lh.uncertainty(X, y).intervals(0.95)`.",
        hints=[
            "To compare penguins with equally long flippers, the flipper must be in the model too.",
            "`lh.uncertainty(X, y).intervals(0.95)` has one row for each column of X.",
        ],
        why="The interval contains 0. Alone, a millimetre of bill goes with 87 g, but the flipper explains most.",
        mistakes={
            "That is for the bill alone. To hold the flipper fixed, put it in the model.": (
                lambda: _first_interval(["bill_length_mm"])
            ),
            "That is the textbook interval. Give the robust one.": (
                lambda: _first_interval(["bill_length_mm", "flipper_length_mm"], robust=False)
            ),
            "That is the row for the flipper. Take the one for the bill.": (
                lambda: _first_interval(["flipper_length_mm", "bill_length_mm"])
            ),
        },
    ),
]
