from collections.abc import Callable

import numpy as np

from linreg_course.chapters import slips
from linreg_course.checker.kinds import ByHand, Coding, Function, Question, Scalar, varied
from linreg_helpers.inputs import Array

UPSIDE_DOWN = "The fraction for w is upside down: the squares of x go below the line."
UNCENTRED = "You used x and y as they are. Subtract each one's mean first."
PLUS = "The bias is ȳ minus w·x̄, and yours adds."


def closed_form(x: Array, y: Array) -> tuple[float, float]:
    dx, dy = x - x.mean(), y - y.mean()
    w = np.sum(dx * dy) / np.sum(dx**2)
    return w, y.mean() - w * x.mean()


def _with_weight(weight: Callable[..., float]) -> Function:
    def faulty(x: Array, y: Array) -> tuple[float, float]:
        w = weight(x=x, y=y, dx=x - x.mean(), dy=y - y.mean())
        return w, y.mean() - w * x.mean()

    return faulty


def _with_bias(bias: Callable[[float, float, float], float]) -> Function:
    def faulty(x: Array, y: Array) -> tuple[float, float]:
        w, _ = closed_form(x, y)
        return w, bias(w, x.mean(), y.mean())

    return faulty


def _through_the_ends(x: Array, y: Array) -> tuple[float, float]:
    w = (y[-1] - y[0]) / (x[-1] - x[0])
    return w, y[0] - w * x[0]


def _points_near_a_line(random: np.random.RandomState, n: int) -> tuple[Array, Array]:
    x, bias = varied(random, n, n), -9 if n > 10 else 0
    return x, (-1) ** n * 2 * x + varied(random, n, n) + bias


def through_origin(x: Array, y: Array) -> Scalar:
    return np.sum(x * y) / np.sum(x**2)


def correlation(x: Array, y: Array) -> Scalar:
    dx, dy = x - x.mean(), y - y.mean()
    return np.mean(dx * dy) / (x.std() * y.std())


def _mean_product(x: Array, y: Array) -> Scalar:
    return np.mean((x - x.mean()) * (y - y.mean()))


EXERCISES = [
    ByHand(
        name="line_by_hand",
        answer=(5 / 2, 3 - 5 / 2),
        results=("w", "b"),
        hints=[
            "The means are x̄ = 1 and ȳ = 3. Make the same table as above.",
            "The x − x̄ are −1, 0, 1, and the y − ȳ are −2, −1, 3. The products add to 5, the squares to 2.",
        ],
        why="The means are x̄ = 1 and ȳ = 3. The products of the distances from them add up to 5, and the squares"
        " of x − x̄ to 2. So w = 5/2, and b = 3 − (5/2) × 1 = 1/2.",
        mistakes={
            UPSIDE_DOWN: (2 / 5, 3 - 2 / 5),
            UNCENTRED: (14 / 5, 3 - 14 / 5),
            PLUS: (5 / 2, 3 + 5 / 2),
            "w is right. But the best line need not pass through (0, 1): use b = ȳ − w·x̄.": (5 / 2, 1),
        },
    ),
    Coding(
        name="closed_form",
        reference=closed_form,
        results=("w", "b"),
        inputs=_points_near_a_line,
        hints=[
            "Start with the distances from the means: `dx = x - x.mean()`, and the same for y.",
            "w is `np.sum(dx * dy)` divided by `np.sum(dx**2)`. Then b comes from w and the two means.",
        ],
        why="w compares how x and y vary together with how x varies alone, and b puts the line through (x̄, ȳ).",
        mistakes={
            UPSIDE_DOWN: _with_weight(lambda dx, dy, **_: dx @ dx / (dx @ dy)),
            UNCENTRED: _with_weight(lambda x, y, **_: x @ y / (x @ x)),
            "Your line is forced through (0, 0). The normal equation needs a column of ones, for the bias.": [
                lambda x, y: (x @ y / (x @ x), 0),
                lambda x, y: x @ y / (x @ x),
            ],
            "The bottom of the fraction uses x itself. It needs the squares of x − x̄.": (
                _with_weight(lambda x, dx, dy, **_: dx @ dy / (x @ x))
            ),
            "The bottom of the fraction uses y. It needs the squares of x − x̄.": (
                _with_weight(lambda dx, dy, **_: dx @ dy / (dy @ dy))
            ),
            "One half of the fraction is a sum and the other a mean. Use the same for both.": [
                _with_weight(lambda dx, dy, **_: dx @ dy / np.mean(dx**2)),
                _with_weight(lambda dx, dy, **_: np.mean(dx * dy) / (dx @ dx)),
            ],
            "One half of the fraction divides by n − 1, as `np.cov` does, and the other by n, as `np.var` does.": (
                _with_weight(lambda x, y, **_: np.cov(x, y)[0, 1] / np.var(x))
            ),
            "Your line joins two of the houses. The best line takes all of them into account.": [
                _with_weight(lambda x, y, **_: (y[-1] - y[0]) / (x[-1] - x[0])),
                _through_the_ends,
            ],
            "That weight is the correlation, which has no units. Divide by the squares of x − x̄ alone.": (
                _with_weight(lambda x, y, **_: np.corrcoef(x, y)[0, 1])
            ),
            "You divided house by house. Add up the top and the bottom separately, and divide once.": [
                _with_weight(lambda dx, dy, **_: np.sum(dy / dx)),
                _with_weight(lambda dx, dy, **_: np.mean(dy / dx)),
                _with_weight(lambda dx, dy, **_: dx * dy / dx**2),
            ],
            "You added up the distances before squaring, and they cancel to 0. Square first.": (
                _with_weight(lambda dx, dy, **_: np.sum(dx * dy) / np.sum(dx) ** 2)
            ),
            "The two means are swapped in the bias. It is ȳ − w·x̄.": _with_bias(lambda w, x, y: x - w * y),
            "The bias is not ȳ alone: that is the line's height at x̄, not at 0.": _with_bias(
                lambda w, x, y: y
            ),
        },
    ),
    Question(
        name="two_gaps",
        answer="c",
        hints=[
            "Which of the two gaps is left, once descent agrees with the formula?",
            "The formula is exact for these houses, and their prices contain noise.",
        ],
        why="What remains is the gap between this data's best line and the truth, and only data narrows it.",
        mistakes={
            "a": "Descent already stands at the minimum, where both slopes are zero. More steps go nowhere.",
            "b": "The learning rate changes how you reach the minimum, not where it is.",
            "d": "This cost has a single minimum, so every start leads to the same line.",
        },
    ),
    Coding(
        name="through_origin",
        reference=through_origin,
        inputs=lambda random, n: (varied(random, n, n), varied(random, n, n)),
        hints=[
            "There is one parameter, so there is one normal equation: mean(e·x) = 0, with e = w·x − y.",
            "Multiply out: w·mean(x²) − mean(x·y) = 0. Now solve for w.",
        ],
        why="It is our formula with distances measured from (0, 0), the point through which this line must pass.",
        mistakes={
            "That is the slope of a line with a bias. With no b to solve for, no means are subtracted.": (
                lambda x, y: np.polyfit(x, y, 1)[0]
            ),
            "You solved mean(e) = 0, which is the equation for b. The one for w is mean(e·x) = 0.": (
                lambda x, y: y.mean() / x.mean()
            ),
            "You averaged y / x. That is a fair guess, but it does not give the lowest MSE. Set the slope to zero.": (
                lambda x, y: np.mean(y / x)
            ),
            "The fraction is upside down.": lambda x, y: 1 / through_origin(x, y),
            "The bottom holds the squares of x, not of y.": lambda x, y: through_origin(y, x),
        },
    ),
    Coding(
        name="correlation",
        reference=correlation,
        inputs=lambda random, n: (varied(random, n, n), 3 * varied(random, n, n)),
        hints=[
            "Start with the distances from the means, as in `closed_form`. Take the mean of their products.",
            "Divide that by both spreads. `x.std()` is the spread of x.",
        ],
        why="Dividing by both spreads removes both units, so r is the same in metres or in inches.",
        mistakes={
            "That is the mean of the products, which still has units. Divide it by both spreads.": _mean_product,
            "That is the slope w. For r, divide by the spread of x and the spread of y, once each.": (
                lambda x, y: closed_form(x, y)[0]
            ),
            "You divided by the squares of the spreads. Use `std`, and not `var`.": (
                lambda x, y: _mean_product(x, y) / (x.var() * y.var())
            ),
            "You divided by one spread, and multiplied by the other. Put brackets around both.": [
                lambda x, y: _mean_product(x, y) / x.std() * y.std(),
                lambda x, y: _mean_product(x, y) / y.std() * x.std(),
            ],
            UNCENTRED: lambda x, y: np.mean(x * y) / (x.std() * y.std()),
            slips.SUMMED: lambda x, y: len(x) * correlation(x, y),
            "You always get 0. Multiply the two distances first, and only then take one mean.": (
                lambda x, y: 0.0
            ),
        },
    ),
    ByHand(
        name="second_test",
        answer=70 + 0.6 * (90 - 70),
        hints=[
            "The two spreads are equal, so the slope w is simply r.",
            "The line passes through the mean point, (70, 70). These pupils are 20 above the mean.",
        ],
        why="They were 20 above the mean, and we expect 0.6 × 20 = 12 above it next time. "
        "A teacher who had praised them might now think that praise does harm.",
        mistakes={
            "They would keep their 90 only if r were 1. Part of a very high mark is luck.": 90,
            "You multiplied the whole mark by r. Multiply only its distance from the mean.": 0.6 * 90,
            "They would fall all the way to the mean only if r were 0.": 70,
            "That is their distance above the mean. Add the mean to it.": 0.6 * 20,
            "They keep the share r of their lead. You let them lose that share.": 70 + 0.4 * 20,
        },
    ),
]
