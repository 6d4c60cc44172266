import numpy as np

import linreg_helpers as lh
from linreg_course.chapters import slips
from linreg_course.chapters.ch03_gradient_descent.exercises import WRONG_STEPS, Two, gradient, step
from linreg_course.checker.kinds import Coding, Function, OnData, Question, Scalar, varied
from linreg_helpers import datasets
from linreg_helpers.inputs import Array


def train_line(x: Array, y: Array, learning_rate: float, epochs: int) -> Two:
    w, b = 0.0, 0.0
    for _ in range(epochs):
        e = w * x + b - y
        w, b = w - learning_rate * np.mean(e * x), b - learning_rate * np.mean(e)
    return w, b


def _looping(update: Function, extra_epochs: int = 0) -> Function:
    def faulty(x: Array, y: Array, rate: float, epochs: int) -> Two:
        w, b = 0.0, 0.0
        for _ in range(epochs + extra_epochs):
            w, b = update(x, y, w, b, rate)
        return w, b

    return faulty


def _piling_up(x: Array, y: Array, rate: float, epochs: int, share: float) -> Array:
    line, slopes = np.zeros((2, 2))
    for _ in range(epochs):
        slopes = share * slopes + gradient(x, y, *line)
        line = line - rate * slopes
    return line


def held_out_mse(x: Array, y: Array, n_train: int) -> Scalar:
    x_train, y_train = x[:n_train], y[:n_train]
    x_test, y_test = x[n_train:], y[n_train:]
    line = lh.least_squares(x_train, y_train)
    e = line.predict(x_test) - y_test
    return np.mean(e**2)


def faulty_held_out_mse(x: Array, y: Array, n_train: int) -> Scalar:
    x_train, y_train = x[:n_train], y[:n_train]
    x_test, y_test = x[-n_train:], y[-n_train:]
    line = lh.least_squares(x_train, y_train)
    e = line.predict(x_test) - y_test
    return np.mean(e) ** 2


def _scoring(fit_on: str, score_on: str, square_late: bool = False) -> Function:
    def faulty(x: Array, y: Array, n_train: int) -> Scalar:
        rows = {
            "train": slice(n_train),
            "test": slice(n_train, None),
            "overlap": slice(-n_train, None),
            "short": slice(n_train + 1, None),
            "all": slice(None),
        }
        e = lh.least_squares(x[rows[fit_on]], y[rows[fit_on]]).predict(x[rows[score_on]]) - y[rows[score_on]]
        return np.mean(e) ** 2 if square_late else np.mean(e**2)

    return faulty


def garage_worth() -> Scalar:
    x, y = datasets.arrays("ames", "garage_sqft", "price_usd")
    run = lh.gradient_descent(x / 1000, y, learning_rate=1, steps=2000)  # or the chapter's train_model
    return run.model.w[0] / 1000


def _worth(column: str, rate: float) -> Scalar:
    x, y = datasets.arrays("ames", column, "price_usd")
    return lh.gradient_descent(x / 1000, y, rate, 2000).model.w[0] / 1000


def _without_a_bias() -> Scalar:
    x, y = datasets.arrays("ames", "garage_sqft", "price_usd")
    return x @ y / (x @ x)


EXERCISES = [
    Coding(
        name="train_line",
        reference=train_line,
        results=("w", "b"),
        inputs=lambda random, n: (
            varied(random, n, n),
            (-1) ** n * 10 + varied(random, n, n),
            0.004 + n / 10000,
            2 + n // 2,
        ),
        hints=[
            "Set w and b to zero before the loop, and return them after it.",
            "Inside `for _ in range(epochs):`, compute the residuals afresh from the current w and b.",
            "Then update both: `w, b = w - learning_rate * np.mean(e * x), b - learning_rate * np.mean(e)`.",
        ],
        why="Each pass recomputes the residuals from the latest line, then moves both parameters together.",
        mistakes={
            **{
                sentence: [_looping(update) for update in updates]
                for sentence, updates in WRONG_STEPS.items()
            },
            "The gradients pile up from step to step. Start each step's gradient from zero.": [
                lambda x, y, rate, epochs: _piling_up(x, y, rate, epochs, 1),
                lambda x, y, rate, epochs: _piling_up(x, y, rate, epochs, 1 / len(x)),
            ],
            "`b` stays at zero. Each step must update it too, and store the new value.": (
                _looping(lambda x, y, w, b, rate: (step(x, y, w, b, rate)[0], b))
            ),
            "Your result is that of a single step, however many epochs there are.": (
                lambda x, y, rate, epochs: step(x, y, 0, 0, rate)
            ),
            "Every step uses the first gradient. It must be found again in each pass, from the latest line.": (
                lambda x, y, rate, epochs: np.multiply(-rate * epochs, gradient(x, y, 0, 0))
            ),
            "You take one step too few. `range(epochs)` runs exactly `epochs` times.": _looping(step, -1),
            "You take one step too many. `range(epochs)` runs exactly `epochs` times.": _looping(step, 1),
            "You always run the chapter's 2,000 epochs. Use the `epochs` that is passed in.": (
                lambda x, y, rate, epochs: train_line(x, y, rate, 2000)
            ),
        },
    ),
    Coding(
        name="held_out_mse",
        reference=held_out_mse,
        starter=faulty_held_out_mse,
        sizes=(7, 10, 16, 23),
        inputs=lambda random, n: (varied(random, n, n), varied(random, n, n), n - 2 - n // 5 - n % 3),
        hints=[
            "One bug is in module 1, the data, and one in module 5, the score.",
            "With 10 rows and `n_train = 7`, which rows does `x[-7:]` pick?",
            "In the last line, is it the mean of the squares, or the square of the mean?",
        ],
        why="The test rows start where the training rows end, and residuals are squared before averaging.",
        mistakes={
            "Both bugs are still there. Check which rows are tested, and what is squared.": (
                _scoring("train", "overlap", square_late=True)
            ),
            "The score is right now. But some of your test rows are training rows too.": _scoring(
                "train", "overlap"
            ),
            "The split is right now. But you square the mean, when the residuals have already cancelled.": (
                _scoring("train", "test", square_late=True)
            ),
            "You score the training rows. Score the ones that the model has not seen.": _scoring(
                "train", "train"
            ),
            "The model is fitted on the test rows too, so they are no longer unseen.": [
                _scoring("all", "test"),
                _scoring("test", "test"),
            ],
            "One row is in neither set. The test rows start at `n_train` itself.": _scoring("train", "short"),
            "You divided by the wrong count. Divide by the number of test rows.": [
                lambda x, y, n_train: held_out_mse(x, y, n_train) * (1 - n_train / len(x)),
                lambda x, y, n_train: held_out_mse(x, y, n_train) * (len(x) / n_train - 1),
            ],
            slips.SUMMED: lambda x, y, n_train: held_out_mse(x, y, n_train) * (len(x) - n_train),
        },
    ),
    Question(
        name="new_units",
        answer="a",
        hints=[
            "What happened to the limit when square feet became thousands of square feet?",
            "Larger x makes the valley's walls steeper, in proportion to x².",
        ],
        why="Areas 10 times larger make the walls about 100 times steeper, so the limit is about 0.0006.",
        mistakes={
            "b": "The best line is the same, but the route is not: the slope for w is the mean of e·x, and x grew.",
            "c": "The steps for w do get longer, but there is a limit to how long they may be, and it has fallen.",
            "d": "A change of units cannot change which line is best. It only relabels the axis.",
        },
    ),
    OnData(
        name="garage_worth",
        reference=garage_worth,
        otherwise="Draw your loss curve. If it rises, rescale or lower the rate. If it is still falling, even slowly, "
        "train for longer. If it is flat, check how you undo your rescaling.",
        hints=[
            "Divide the garage areas by 1,000, and ask `lh.max_stable_rate` for the limit.",
            "Train at about half the limit, until the loss curve is flat. Then undo the division, in the weight.",
        ],
        why="That is twice the figure for living area! But houses with large garages are large in other ways too. "
        "Chapter 6 separates the two.",
        mistakes={
            "That is per thousand square feet. Divide the weight by 1,000.": lambda: 1000 * garage_worth(),
            "That is the figure for living area. Use the column `garage_sqft`.": lambda: _worth(
                "living_sqft", 0.1
            ),
            "Descent has not arrived: at the rate 0.01 it is still crawling. Raise the rate, or train for longer.": (
                lambda: _worth("garage_sqft", 0.01)
            ),
            "That is the slope of a line through 0. If your model has a bias, it has hardly moved: "
            "rescale the areas to about 1.": _without_a_bias,
        },
    ),
]
