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
    numbers,
    varied,
)
from linreg_helpers import datasets
from linreg_helpers.inputs import Array


def r2(y: Array, y_pred: Array) -> float:
    model_error = np.mean((y_pred - y) ** 2)
    baseline_error = np.mean((y.mean() - y) ** 2)
    return 1 - model_error / baseline_error


def _good_and_bad_predictions(random: np.random.RandomState, n: int) -> tuple[Array, Array]:
    y = varied(random, n, n)
    return y, np.round(0.7 * y + numbers(random, n) * (1.5 if n == 7 else 0.2), 1)


def sports_car() -> Scalar:
    x, y = datasets.arrays("cars", "horsepower", "mpg")
    model = lh.least_squares(np.log(x), np.log(y))
    return np.exp(model.predict([np.log(400)])[0])


def _at_400(of_x: Function, of_y: Function) -> Scalar:
    x, y = datasets.arrays("cars", "horsepower", "mpg")
    return lh.least_squares(of_x(x), of_y(y)).predict([of_x(400)])[0]


def _from_raw_400() -> Scalar:
    x, y = datasets.arrays("cars", "horsepower", "mpg")
    return lh.least_squares(np.log(x), np.log(y)).predict([400])[0]


def huber_line(x: Array, y: Array, delta: float, learning_rate: float, steps: int) -> tuple[float, float]:
    w, b = 0.0, 0.0
    for _ in range(steps):
        pull = np.clip(w * x + b - y, -delta, delta)
        w, b = w - learning_rate * np.mean(pull * x), b - learning_rate * np.mean(pull)
    return w, b


def _descending(slopes: Function) -> Function:
    """slopes(e, x, delta) gives dw and db."""

    def faulty(x: Array, y: Array, delta: float, learning_rate: float, steps: int) -> tuple[float, float]:
        w, b = 0.0, 0.0
        for _ in range(steps):
            dw, db = slopes(w * x + b - y, x, delta)
            w, b = w - learning_rate * dw, b - learning_rate * db
        return w, b

    return faulty


def _pulled_by(pull: Function) -> Function:
    return _descending(lambda e, x, delta: (np.mean(pull(e, delta) * x), np.mean(pull(e, delta))))


def _with_outliers(random: np.random.RandomState, n: int) -> Inputs:
    y = np.append([9.5, -7.5, 0.4], varied(random, n, n - 3) / 2)
    return varied(random, n, n), y, 1 + n / 8, 0.05 / n, n // 2 + 1


EXERCISES = [
    ByHand(
        name="rmse_and_mae",
        answer=(13**0.5, 2.5),
        results=("rmse", "mae"),
        hints=["The sizes are 1, 1, 1 and 7.", "Their squares add up to 52, and the sizes themselves to 10."],
        why="The sizes of the misses are 1, 1, 1 and 7. Their squares add up to 52, so RMSE = √(52/4), about "
        "3.61, and MAE = 10/4. The one large miss lifts the RMSE well above the MAE.",
        mistakes={
            "The first number is the MSE. Take its square root.": (13, 2.5),
            "The MAE ignores signs: −1 counts as 1.": (13**0.5, 2),
            "For the RMSE, take the mean first and the square root last.": (52**0.5 / 4, 2.5),
            "You added up, but did not divide by the four samples.": (52**0.5, 10),
        },
    ),
    Coding(
        name="r2",
        reference=r2,
        inputs=_good_and_bad_predictions,
        hints=[
            "You need two MSEs: the model's, and that of predicting `y.mean()` for every sample.",
            "Divide the model's by the baseline's, and subtract the result from 1.",
        ],
        why="R² is the share of the baseline's squared error that the model removes.",
        mistakes={
            "That is the squared correlation. It forgives predictions that are all too high, and can never be "
            "negative. It equals R² only for a least-squares fit on its own training rows.": (
                lambda y, p: np.corrcoef(y, p)[0, 1] ** 2
            ),
            "That is the correlation, not R². Compare the two MSEs instead.": lambda y, p: np.corrcoef(y, p)[
                0, 1
            ],
            "That is the share of the error that remains. Subtract it from 1.": lambda y, p: 1 - r2(y, p),
            "The fraction is upside down: the model's error goes on top.": lambda y, p: (
                1 - 1 / (1 - r2(y, p))
            ),
            "The baseline must come from the labels, and yours comes from the predictions.": [
                lambda y, p: r2(p, y),
                lambda y, p: 1 - np.sum((p - y) ** 2) / np.sum((p.mean() - y) ** 2),
                lambda y, p: 1 - np.sum((p - y) ** 2) / np.sum((p - y.mean()) ** 2),
            ],
            "Your baseline predicts 0. It should predict the mean of y.": (
                lambda y, p: 1 - np.sum((p - y) ** 2) / np.sum(y**2)
            ),
            "One half of the fraction is a sum and the other a mean. Use the same for both.": [
                lambda y, p: 1 - np.sum((p - y) ** 2) / np.var(y),
                lambda y, p: 1 - np.mean((p - y) ** 2) / np.var(y) / len(y),
            ],
            "You measured how much the predictions vary, not how wrong they are.": [
                lambda y, p: np.mean((p - y.mean()) ** 2) / np.var(y),
                lambda y, p: np.var(p) / np.var(y),
            ],
            "`np.var` of the residuals removes their mean, and so forgives a constant error. Use their MSE.": (
                lambda y, p: 1 - np.var(p - y) / np.var(y)
            ),
            "You cut the result off at 0. A model worse than the mean has a negative R².": (
                lambda y, p: max(0, r2(y, p))
            ),
            "The baseline's error is the variance of y. You used its square root, the spread.": (
                lambda y, p: 1 - np.mean((p - y) ** 2) / y.std()
            ),
            slips.BROADCAST: lambda y, p: r2(y, p[:, None]),
        },
    ),
    Question(
        name="diagnose",
        answer="c",
        hints=[
            "In which plot does the average residual change from left to right?",
            "A missing curve makes an arch.",
        ],
        why="C is an arch, so a curve is missing. A is a funnel, and B is healthy.",
        mistakes={
            "a": "A is a funnel. Its residuals average zero everywhere, so the line is right: only the noise grows.",
            "b": "B is an even band, with no pattern left to learn. An x² column would only fit noise.",
        },
    ),
    Coding(
        name="huber_line",
        reference=huber_line,
        results=("w", "b"),
        inputs=_with_outliers,
        hints=[
            "Start from chapter 3's loop: the residuals, both slopes, and then the update.",
            "Replace the residuals by `np.clip(e, -delta, delta)`, and use those in both slopes.",
        ],
        why="One changed line gives a new loss. It has no closed form, but descent does not need one.",
        mistakes={
            "That is plain least squares. Limit the residuals before you use them.": _pulled_by(
                lambda e, _: e
            ),
            "You limited the residuals on one side only. They must stay between −δ and δ.": [
                _pulled_by(np.minimum),
                _pulled_by(lambda e, delta: np.maximum(e, -delta)),
            ],
            "You ignore the large residuals. They still pull, with the strength δ.": [
                _pulled_by(lambda e, delta: np.where(np.abs(e) <= delta, e, 0)),
            ],
            "Only one of your two slopes uses the limited residuals. Both must.": [
                _descending(lambda e, x, delta: (np.mean(np.clip(e, -delta, delta) * x), np.mean(e))),
                _descending(lambda e, x, delta: (np.mean(e * x), np.mean(np.clip(e, -delta, delta)))),
            ],
            "You limited the two slopes. Limit each residual, before you take the means.": (
                _descending(lambda e, x, delta: np.clip([np.mean(e * x), np.mean(e)], -delta, delta))
            ),
            slips.UPHILL: _pulled_by(lambda e, delta: -np.clip(e, -delta, delta)),
            "You limited `e * x`. Limit `e` first, and then multiply by `x`.": _descending(
                lambda e, x, delta: (
                    np.mean(np.clip(e * x, -delta, delta)),
                    np.mean(np.clip(e, -delta, delta)),
                )
            ),
            "Your lower limit is 0. A negative residual pulls too, down to −δ.": (
                _pulled_by(lambda e, delta: np.clip(e, 0, delta))
            ),
            "The slope for w needs the factor `x`, as in chapter 3.": (
                _descending(lambda e, x, delta: [np.mean(np.clip(e, -delta, delta))] * 2)
            ),
            slips.SUMMED_GRADIENT: _pulled_by(lambda e, delta: len(e) * np.clip(e, -delta, delta)),
        },
    ),
    OnData(
        name="sports_car",
        reference=sports_car,
        hints=[
            "Fit `np.log` of the mpg from `np.log` of the horsepower.",
            "That model takes a logarithm and gives a logarithm. So give it `np.log(400)`, and finish with `np.exp`.",
        ],
        why="This model levels off and never goes below zero, so its answer is possible. It is still an "
        "extrapolation: no car in the data can confirm it.",
        mistakes={
            "That is the logarithm of the prediction. Undo it with `np.exp`.": lambda: np.log(sports_car()),
            "Your answer is nearly 0. Did you give the model 400? It was fitted on logarithms: give it "
            "`np.log(400)`.": (lambda: 0),
            "Give the model `np.log(400)`, and not 400. Then undo the logarithm of its result with `np.exp`.": (
                _from_raw_400
            ),
            "`np.exp` undoes `np.log`, but you fitted on `np.log10`. Use one kind throughout.": (
                lambda: np.exp(_at_400(np.log10, np.log10))
            ),
            "`10 **` undoes `np.log10`, but you fitted on `np.log`. Undo that with `np.exp`.": (
                lambda: 10 ** _at_400(np.log, np.log)
            ),
            "That is the plain straight line. Take the logarithm of both columns.": (
                lambda: _at_400(np.asarray, np.asarray)
            ),
            "You took the logarithm of the mpg only. Take it of the horsepower too.": (
                lambda: np.exp(_at_400(np.asarray, np.log))
            ),
            "You took the logarithm of the horsepower only. Take it of the mpg too.": (
                lambda: _at_400(np.log, np.asarray)
            ),
        },
    ),
    Question(
        name="cause",
        answer="d",
        hints=[
            "Why do some fires get more firefighters?",
            "Remember the penguins: what is missing from the model?",
        ],
        why="Large fires bring both more firefighters and more damage. The model predicts well and explains nothing.",
        mistakes={
            "a": "That reads the weight as a cause. The data never compared sending more or fewer to the same fire.",
            "b": "The weight can be exactly right as a description: fires with more firefighters do cost more.",
            "c": "More of the same data would only pin down the same misleading weight more precisely.",
        },
    ),
]
