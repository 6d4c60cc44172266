import numpy as np

from linreg_course.chapters import slips
from linreg_course.chapters.ch01_model_and_data.exercises import parameters
from linreg_course.checker.kinds import ByHand, Coding, Function, Question, Scalar, varied
from linreg_helpers.inputs import Array

SQUARED_LATE = "You squared after adding up, when the residuals have already cancelled."
NOT_SQUARED = "The residuals are not squared, so those above and below the line cancel."
ABSOLUTE = "You took absolute values. This score uses squares."
SQUARED_APART = "You squared predictions and labels separately. Subtract first, then square the difference."
NORM = "You used the length of the residuals, their norm. That is a square root, and this score has none."
NO_MEAN = "You have the loss of each sample. Now take their mean, to get one number."


def mse(y: Array, y_pred: Array) -> Scalar:
    e = y_pred - y
    return np.mean(e**2)


def cost(x: Array, y: Array, w: float, b: float) -> Scalar:
    e = w * x + b - y
    return np.mean(e**2) / 2


def _half_or_not(faulty: Function) -> list[Function]:
    return [faulty, lambda *line: 2 * faulty(*line)]


def line_inputs(random: np.random.RandomState, n: int) -> tuple[Array, Array, float, float]:
    w, b = parameters(random, n)
    return varied(random, n, n), 4 * varied(random, n, n), w, b


EXERCISES = [
    ByHand(
        name="mse_by_hand",
        answer=(1 + 9 + 4) / 3,
        hints=[
            "Find the three residuals, prediction minus label.",
            "They are 1, −3 and 2. Square, add, divide by 3.",
        ],
        why="The residuals are 1, −3 and 2. So the MSE is (1 + 9 + 4) / 3 = 14/3, about 4.67.",
        mistakes={
            slips.SUMMED: 14,
            "The residuals cancelled. Square each one before you add them.": 0,
            ABSOLUTE: 2,
            "That is half the MSE. The MSE has no ½.": 14 / 6,
            "A square is never negative: (−3)² is +9.": (1 - 9 + 4) / 3,
            "You divided by 2, but there are three houses.": 7,
        },
    ),
    Coding(
        name="mse",
        reference=mse,
        inputs=lambda random, n: (varied(random, n, n), varied(random, n, n)),
        hints=[
            "Read the name backwards: error, squared, mean.",
            "Start with `e = y_pred - y`. Then `e**2` squares every residual, and `np.mean` averages.",
        ],
        why="Subtract, square, then average: squaring first is what stops the residuals from cancelling.",
        mistakes={
            slips.SUMMED: lambda y, p: np.sum((p - y) ** 2),
            "That is half the MSE. The ½ belongs to the cost J, not to the MSE.": lambda y, p: mse(y, p) / 2,
            "You added up the squares and halved them. The MSE divides by n, and has no ½.": (
                lambda y, p: np.sum((p - y) ** 2) / 2
            ),
            "You took a square root at the end. The MSE stays in squared units.": lambda y, p: (
                mse(y, p) ** 0.5
            ),
            SQUARED_LATE: [
                lambda y, p: np.mean(p - y) ** 2,
                lambda y, p: np.sum(p - y) ** 2 / len(y),
                lambda y, p: np.sum(p - y) ** 2,
            ],
            NOT_SQUARED: [lambda y, p: np.mean(p - y), lambda y, p: np.mean(y - p)],
            ABSOLUTE: lambda y, p: np.mean(np.abs(p - y)),
            SQUARED_APART: [lambda y, p: np.mean(p**2 - y**2), lambda y, p: np.mean(y**2 - p**2)],
            NO_MEAN: [lambda y, p: (p - y) ** 2, lambda y, p: (p - y) ** 2 / len(y)],
            slips.DIVIDED_TWICE: lambda y, p: mse(y, p) / len(y),
            slips.SAMPLE_SPREAD: lambda y, p: np.sum((p - y) ** 2) / (len(y) - 1),
            slips.BROADCAST: [lambda y, p, k=k: mse(y, p[:, None]) * len(y) ** k for k in (0, 1, 2)],
            NORM: [lambda y, p, k=k: np.linalg.norm(p - y) / len(y) ** k for k in (0, 1)],
        },
    ),
    Coding(
        name="cost",
        reference=cost,
        inputs=line_inputs,
        hints=[
            "Three moves: predict from x, take the MSE against y, and halve it.",
            "The residuals are `w * x + b - y`.",
        ],
        why="The data is passed in unchanged every time, so this is really a function of w and b.",
        mistakes={
            "That is the MSE. The cost J is half of it.": lambda *line: 2 * cost(*line),
            "You halved twice, or halved the residuals before squaring. J has a single ½, outside the square.": (
                lambda *line: cost(*line) / 2
            ),
            slips.SUMMED: (lambda x, *rest: cost(x, *rest) * len(x)),
            "That is the sum of the squares. Divide it by 2n.": lambda x, *rest: cost(x, *rest) * 2 * len(x),
            slips.DIVIDED_TWICE: lambda x, *rest: cost(x, *rest) / len(x),
            slips.NO_BIAS: _half_or_not(lambda x, y, w, b: cost(x, y, w, 0)),
            "You swapped the two parameters: w multiplies x, and b is added.": lambda x, y, w, b: cost(
                x, y, b, w
            ),
            "You compared the areas with the prices. Predict first: `w * x + b`.": (
                lambda x, y, w, b: cost(x, y, 1, 0)
            ),
            SQUARED_LATE: _half_or_not(lambda x, y, w, b: np.mean(w * x + b - y) ** 2 / 2),
            NOT_SQUARED: _half_or_not(lambda x, y, w, b: np.mean(w * x + b - y) / 2),
            ABSOLUTE: lambda x, y, w, b: np.mean(np.abs(w * x + b - y)) / 2,
            NO_MEAN: _half_or_not(lambda x, y, w, b: (w * x + b - y) ** 2 / 2),
            slips.BROADCAST: [
                *_half_or_not(lambda x, y, w, b: cost(x[:, None], y, w, b)),
                *_half_or_not(lambda x, y, w, b: cost(x[:, None], y, w, b) * len(x)),
            ],
            NORM: [
                *_half_or_not(lambda x, y, w, b: np.linalg.norm(w * x + b - y) / 2),
                *_half_or_not(lambda x, y, w, b: np.linalg.norm(w * x + b - y) / 2 / len(x)),
            ],
        },
    ),
    Question(
        name="same_contour",
        answer="c",
        hints=[
            "What do the two axes of the contour map show?",
            "A point is a line, and its height is that line's cost.",
        ],
        why="Each point is a whole line, scored on all the houses, and a contour joins equal scores.",
        mistakes={
            "a": "Houses live on the other picture, whose axes are area and price. Here the axes are w and b.",
            "b": "A miss belongs to one house. The height of this map averages over all of them.",
            "d": "A different w or b gives different predictions. Only their average squared miss is the same.",
        },
    ),
    ByHand(
        name="one_price",
        answer=((3 + 4 + 5 + 8 + 30) / 5, 5),
        results=("price_by_mse", "price_by_mae"),
        hints=[
            "Make candidates with `np.linspace(0, 30, 301)`, score each, and find the best with `np.argmin`.",
            "The MSE of a candidate c is `np.mean((c - prices) ** 2)`. For the MAE, use `np.abs`.",
        ],
        why="The mean, 10, has the lowest MSE. The middle value, or median, 5, has the lowest MAE. "
        "Only the mean is pulled by the 30.",
        mistakes={
            "The mean is best for the MSE only. Compute the MAE at 10, and at some lower prices.": (10, 10),
            "The middle value is best for the MAE only. Compute the MSE at 5, and at some higher prices.": (
                5,
                5,
            ),
            "Those are the lowest scores. Give the two prices at which they are reached.": (102.8, 6.2),
        },
    ),
]
