from collections.abc import Callable

import numpy as np

from linreg_course.chapters import slips
from linreg_course.chapters.ch02_cost_surface.exercises import line_inputs
from linreg_course.checker.kinds import ByHand, Coding, Function, Question, Scalar, varied
from linreg_helpers.inputs import Array

Two = tuple[Scalar, Scalar]


def gradient(x: Array, y: Array, w: float, b: float) -> Two:
    e = w * x + b - y
    return np.mean(e * x), np.mean(e)


def step(x: Array, y: Array, w: float, b: float, learning_rate: float) -> Two:
    e = w * x + b - y
    dw, db = np.mean(e * x), np.mean(e)
    return w - learning_rate * dw, b - learning_rate * db


def _times(factor: Callable[[int], float]) -> Function:
    return lambda x, y, w, b: np.multiply(factor(len(x)), gradient(x, y, w, b))


def _from_residuals(slopes: Callable[[Array, Array], object]) -> Function:
    return lambda x, y, w, b: slopes(w * x + b - y, x)


WRONG_GRADIENTS: dict[str, list[Function]] = {
    slips.SUMMED_GRADIENT: [_times(lambda n: n)],
    slips.DOUBLED: [_times(lambda n: 2)],
    slips.HALVED: [_times(lambda n: 0.5)],
    "Your gradient is 2n times too large. Take a mean, not a sum, and drop the 2: J's ½ cancels it.": [
        _times(lambda n: 2 * n)
    ],
    slips.DIVIDED_TWICE: [_times(lambda n: 1 / n)],
    slips.NO_BIAS: [lambda x, y, w, b: gradient(x, y, w, 0)],
    "The slope for w lacks its factor x: it is the mean of `e * x`.": [
        _from_residuals(lambda e, x: (e.mean(), e.mean()))
    ],
    "The slope for b has no factor x: raising b lifts every prediction equally, so it is the mean of `e`.": [
        _from_residuals(lambda e, x: (np.mean(e * x), np.mean(e * x)))
    ],
    "In effect you averaged e and x separately. Multiply each residual by its own x first, and then average.": [
        _from_residuals(lambda e, x: (e.mean() * x.mean(), e.mean()))
    ],
    slips.BROADCAST: [
        lambda x, y, w, b: gradient(x, y[:, None], w, b),
        lambda x, y, w, b: np.multiply(len(x), gradient(x, y[:, None], w, b)),
        lambda x, y, w, b: np.multiply(
            len(x), (np.mean((w * x + b - y)[:, None] * x), np.mean(w * x + b - y))
        ),
    ],
    "You squared the residuals. The square belongs to the cost; its slope uses plain e.": [
        _from_residuals(lambda e, x: (np.mean(e**2 * x), np.mean(e**2)))
    ],
    "You have one value per house. The gradient is their mean.": [_from_residuals(lambda e, x: (e * x, e))],
}
FLIPPED_AND_DOUBLED = (
    "Your gradient is flipped and doubled. Use `e = y_pred - y`, with no 2: J's ½ cancels it."
)


def step_with(slopes: Function) -> Function:
    def faulty(x: Array, y: Array, w: float, b: float, rate: float) -> Two:
        dw, db = slopes(x, y, w, b)
        return w - rate * dw, b - rate * db

    return faulty


def _w_first(x: Array, y: Array, w: float, b: float, rate: float) -> Two:
    w = step(x, y, w, b, rate)[0]
    return w, step(x, y, w, b, rate)[1]


def _b_first(x: Array, y: Array, w: float, b: float, rate: float) -> Two:
    b = step(x, y, w, b, rate)[1]
    return step(x, y, w, b, rate)[0], b


def _house_by_house(x: Array, y: Array, w: float, b: float, rate: float) -> Two:
    for i in range(len(x)):
        w, b = step(x[i : i + 1], y[i : i + 1], w, b, rate)
    return w, b


WRONG_STEPS: dict[str, list[Function]] = {
    **{sentence: [step_with(g) for g in versions] for sentence, versions in WRONG_GRADIENTS.items()},
    slips.UPHILL: [step_with(_times(lambda n: -1))],
    FLIPPED_AND_DOUBLED: [step_with(_times(lambda n: -2))],
    slips.ONE_AFTER_THE_OTHER: [_w_first, _b_first],
    "You move w and b after each house. One step averages the slopes of all the houses, and moves once.": [
        _house_by_house,
        lambda x, y, w, b, rate: _house_by_house(x, y, w, b, rate / len(x)),
    ],
    "Each parameter is moving by the other's slope. `dw` goes with w, and `db` with b.": [
        step_with(lambda *line: gradient(*line)[::-1])
    ],
    "You left out the learning rate. Multiply each slope by it.": [
        lambda x, y, w, b, rate: step(x, y, w, b, 1)
    ],
    "You used the chapter's rate, 0.01. Use the `learning_rate` that is passed in.": [
        lambda x, y, w, b, rate: step(x, y, w, b, 0.01)
    ],
    "You kept only the change. The new value is the old value minus the change.": [
        lambda x, y, w, b, rate: np.multiply(rate, gradient(x, y, w, b)),
        lambda x, y, w, b, rate: np.multiply(-rate, gradient(x, y, w, b)),
    ],
}


def braking_slope(x: Array, y: Array, w: float) -> Scalar:
    e = w * x**2 - y
    return np.mean(e * x**2)


EXERCISES = [
    Coding(
        name="gradient",
        reference=gradient,
        results=("dw", "db"),
        inputs=line_inputs,
        hints=[
            "Both slopes are built from the residuals, so compute those first.",
            "With `e = w * x + b - y`, the slope for b is the mean of e.",
            "For w, multiply each residual by its own area before taking the mean: `np.mean(e * x)`.",
        ],
        why="Both slopes average the residuals; for w, each residual counts in proportion to its x.",
        mistakes={
            **WRONG_GRADIENTS,
            slips.FLIPPED: _times(lambda n: -1),
            FLIPPED_AND_DOUBLED: _times(lambda n: -2),
            "The sign is flipped, and you summed. Use `e = y_pred - y`, and take a mean.": _times(
                lambda n: -n
            ),
        },
    ),
    ByHand(
        name="step_by_hand",
        answer=(1 + 0.1 * 3, 0 + 0.1 * 1.5),
        results=("w", "b"),
        hints=[
            "The predictions are 1 and 3. Find the two residuals.",
            "They are −1.5 and −1.5, so dw = (−1.5 × 1 − 1.5 × 3) / 2 = −3, and db = −1.5.",
        ],
        why="Both residuals are −1.5, so dw = (−1.5 × 1 − 1.5 × 3) / 2 = −3, and db = −1.5. Then w = 1 − 0.1 × "
        "(−3) = 1.3, and b = 0 − 0.1 × (−1.5) = 0.15. The line was too low, so both rose.",
        mistakes={
            slips.UPHILL: (0.7, -0.15),
            "Your step is double the right one. Take the mean over the two houses, not the sum, and add no factor 2.": (
                1.6,
                0.3,
            ),
            "Those are the two slopes. Now take the step: subtract 0.1 times each from the old value.": (
                -3,
                -1.5,
            ),
            slips.ONE_AFTER_THE_OTHER: (1.3, 0.09),
            "The slope for w lacks its factor x: it is the mean of e·x.": (1.15, 0.15),
        },
    ),
    Coding(
        name="step",
        reference=step,
        results=("w", "b"),
        inputs=lambda random, n: (*line_inputs(random, n), 0.02 + n / 1000),
        hints=[
            "First compute both slopes, as in the `gradient` exercise. Only then change anything.",
            "The new weight is `w - learning_rate * dw`, and the bias follows the same pattern.",
        ],
        why="Both slopes come from the old w and b, and each parameter then moves against its own slope.",
        mistakes={
            **WRONG_STEPS,
            "That is the gradient. Use it to return the new w and b.": lambda x, y, w, b, rate: gradient(
                x, y, w, b
            ),
        },
    ),
    Question(
        name="rising_loss",
        answer="b",
        hints=[
            "Which of the four kinds of run has a loss that grows at every step?",
            "A step that overshoots the valley lands higher up the opposite wall.",
        ],
        why="Steady growth is the mark of a rate above the limit. If even a tiny rate climbs, check the signs.",
        mistakes={
            "a": "Each step makes things worse by the same factor, so more steps only make the numbers overflow.",
            "c": "The steps are already too long: they jump over the valley. Longer ones explode faster.",
            "d": "The limit depends on the data, not on the start. Above it, the smallest error across the "
            "valley grows at every step.",
        },
    ),
    Coding(
        name="braking_slope",
        reference=braking_slope,
        inputs=lambda random, n: (varied(random, n, n), 7 * varied(random, n, n), (-1) ** n * (0.5 + n / 10)),
        hints=[
            "Only link 1 of the chain changes. Raise w by h: by how much does the residual w·x² − y grow?",
            "It grows by h·x². Link 2 still multiplies by e. Then take the mean over the cars.",
        ],
        why="Whatever multiplies a weight in the model also multiplies the residual in that weight's slope.",
        mistakes={
            "You multiplied e by x, as for the line. In this model, w multiplies x².": (
                lambda x, y, w: np.mean((w * x**2 - y) * x)
            ),
            "You used the slope of w·x² along x. The data is fixed: we nudge w, and not x.": [
                lambda x, y, w: np.mean((w * x**2 - y) * 2 * w * x),
                lambda x, y, w: np.mean((w * x**2 - y) * 2 * x),
            ],
            "Your residual belongs to a straight line. This model predicts `w * x**2`.": [
                lambda x, y, w: np.mean((w * x - y) * x**2),
                lambda x, y, w: np.mean((w * x - y) * x),
            ],
            "That is the mean residual. Link 1 is missing: how fast does e change with w?": (
                lambda x, y, w: np.mean(w * x**2 - y)
            ),
            slips.SUMMED_GRADIENT: lambda x, y, w: len(x) * braking_slope(x, y, w),
            slips.DOUBLED: lambda x, y, w: 2 * braking_slope(x, y, w),
            slips.FLIPPED: lambda x, y, w: -braking_slope(x, y, w),
        },
    ),
]
