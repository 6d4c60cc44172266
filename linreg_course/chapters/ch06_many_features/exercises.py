import numpy as np

import linreg_helpers as lh
from linreg_course.chapters import slips
from linreg_course.checker.kinds import (
    ByHand,
    Coding,
    Function,
    OnData,
    Question,
    Scalar,
    columns_for,
    varied,
)
from linreg_helpers import datasets
from linreg_helpers.inputs import Array


def matrix_gradient(X: Array, y: Array, w: Array, b: float) -> tuple[Array, Scalar]:
    e = X @ w + b - y
    return X.T @ e / len(y), np.mean(e)


def powers(x: Array, degree: int) -> Array:
    return np.column_stack([x**k for k in range(1, degree + 1)])


def matrix_inputs(random: np.random.RandomState, n: int) -> tuple[Array, Array, Array, float]:
    d = columns_for(n)
    return varied(random, n, n, d), 7 * varied(random, n, n), varied(random, n, d), (-1) ** n * (1.5 + n / 10)


def _times(factor: Function) -> Function:
    return lambda X, *rest: [factor(X) * slope for slope in matrix_gradient(X, *rest)]


def _with_dw(slope: Function) -> Function:
    def faulty(X: Array, y: Array, w: Array, b: float) -> tuple[Array, Scalar]:
        e = X @ w + b - y
        return slope(X, e), e.mean()

    return faulty


def _slopes_from(X: Array, e: Array) -> tuple[Array, Scalar]:
    return X.T @ e / len(X), e.mean()


WRONG_MATRIX_GRADIENTS: dict[str, list[Function]] = {
    slips.SUMMED_GRADIENT: [_times(len)],
    slips.DOUBLED: [_times(lambda X: 2)],
    slips.HALVED: [_times(lambda X: 0.5)],
    slips.FLIPPED: [_times(lambda X: -1)],
    slips.DIVIDED_TWICE: [_times(lambda X: 1 / len(X))],
    "You divided by the number of features. Divide by the number of samples, `len(y)`.": [
        _times(lambda X: len(X) / X.shape[1])
    ],
    slips.NO_BIAS: [lambda X, y, w, b: matrix_gradient(X, y, w, 0)],
    "You added the bias once per feature. It is added once per sample.": [
        lambda X, y, w, b: matrix_gradient(X, y, w, b * len(w))
    ],
}
# These give `dw` another shape, so nothing can be added to them.
MISSHAPEN_GRADIENTS: dict[str, list[Function]] = {
    "You averaged all the weights' slopes into one number. You need one for each feature: `X.T @ e`, divided by n.": [
        _with_dw(lambda X, e: np.mean(X.T @ e)),
        _with_dw(lambda X, e: np.mean(X.T * e)),
    ],
    slips.BROADCAST: [
        lambda X, y, w, b: _slopes_from(X, (X @ w + b)[:, None] - y),
        lambda X, y, w, b: _slopes_from(X, X @ w + b - y[:, None]),
    ],
}


def dummies(values: Array, categories: list[str]) -> Array:
    columns = [values == name for name in categories[1:]]
    return np.column_stack(columns).astype(float)


def _colours(random: np.random.RandomState, n: int) -> tuple[Array, list[str]]:
    """In the largest case, one category never occurs."""
    categories = ["red", "blue", "green", "white", "black", "pink"][: columns_for(n) + 1]
    occurring = np.delete(categories, 2) if n > 20 else categories
    return random.permutation(np.resize(occurring, n)), categories


def two_car_slopes() -> tuple[Scalar, Scalar]:
    pounds, origin, y = datasets.arrays("cars", "weight_lb", "origin", "mpg")
    x, american = pounds / 1000, origin == "America"
    w = lh.least_squares(np.column_stack([x, american, x * american]), y).w
    return w[0], w[0] + w[2]


def _one_car_slope() -> tuple[Scalar, Scalar]:
    pounds, origin, y = datasets.arrays("cars", "weight_lb", "origin", "mpg")
    X = np.column_stack([pounds / 1000, origin == "America"])
    slope = lh.least_squares(X, y).w[0]
    return slope, slope


def _without_the_dummy() -> tuple[Scalar, Scalar]:
    pounds, origin, y = datasets.arrays("cars", "weight_lb", "origin", "mpg")
    x = pounds / 1000
    w = lh.least_squares(np.column_stack([x, x * (origin == "America")]), y).w
    return w[0], w.sum()


def _reference_marked_last(values: Array, categories: list[str]) -> Array:
    table = dummies(values, categories)
    table[values == categories[0], -1] = 1
    return table


def _car_weights() -> Array:
    pounds, origin, y = datasets.arrays("cars", "weight_lb", "origin", "mpg")
    x, american = pounds / 1000, origin == "America"
    return lh.least_squares(np.column_stack([x, american, x * american]), y).w


def explained_by_others(X: Array, j: int) -> float:
    column, others = X[:, j], np.delete(X, j, axis=1)
    model = lh.least_squares(others, column)
    return lh.r2(column, model.predict(others))


def _fit_score(X: Array, y: Array) -> float:
    return lh.r2(y, lh.least_squares(X, y).predict(X))


def _closest_other(X: Array, j: int) -> Scalar:
    correlations = np.atleast_2d(np.corrcoef(X.T))[j]
    return np.abs(np.delete(correlations, j)).max()


EXERCISES = [
    ByHand(
        name="matrix_by_hand",
        answer=(2 * 3 - 1 + 4, 5 * 3 - 4 + 4),
        results=("first", "second"),
        hints=["Each row of X gives one prediction.", "The first is 2 × 3 + 1 × (−1) + 4."],
        why="Row by row: 6 − 1 + 4 = 9, and 15 − 4 + 4 = 15.",
        mistakes={
            slips.NO_BIAS: (5, 11),
            "You went down the columns. A prediction uses one row: one sample's features.": (5, 3),
            "You added the bias once per feature. It is added once per sample.": (13, 19),
            "The second weight is −1, so the second feature is subtracted.": (11, 23),
        },
    ),
    Question(
        name="held_fixed",
        answer="b",
        hints=["What else is in that model?", "A weight compares samples that agree on the other features."],
        why="A weight compares houses that agree on the model's other features, in that feature's own units.",
        mistakes={
            "a": "That would be the weight of `year_built` alone. Here, size and garage are held fixed.",
            "c": "The data compares different houses at about one time. It never follows a house as it ages.",
            "d": "One weight is per year and the other per square foot, so their sizes cannot be compared.",
        },
    ),
    Coding(
        name="powers",
        reference=powers,
        inputs=lambda random, n: (varied(random, n, n), {4: 3, 7: 5, 12: 2}.get(n, 4)),
        hints=[
            "Make a list of the columns: `x**1`, `x**2`, and so on.",
            "`range(1, degree + 1)` gives the powers, and `np.column_stack` stands the columns side by side.",
        ],
        why="Each power is one column, so the result has shape (n, degree).",
        mistakes={
            "Your powers run from 0 to degree − 1. They must run from 1 to `degree`.": (
                lambda x, degree: x[:, None] ** np.arange(degree)
            ),
            "The highest power is missing. Remember that a `range` stops before its end.": lambda x, degree: (
                powers(x, degree - 1)
            ),
            "You included x⁰, a column of ones. The bias already does that job.": (
                lambda x, degree: x[:, None] ** np.arange(degree + 1)
            ),
            "Your powers are rows. Each sample needs a row, and each power a column.": (
                lambda x, degree: powers(x, degree).T
            ),
            "The columns run from high to low. Start with x itself.": lambda x, degree: powers(x, degree)[
                :, ::-1
            ],
            "You have only the highest power. Every power from 1 up needs a column.": [
                lambda x, degree: x**degree,
                lambda x, degree: x[:, None] ** degree,
            ],
            "You always stop at x², as the chapter did. Use the `degree` that is passed in.": (
                lambda x, degree: powers(x, 2)
            ),
            "The columns are joined end to end. Stand them side by side with `np.column_stack`.": (
                lambda x, degree: powers(x, degree).T.ravel()
            ),
        },
    ),
    Coding(
        name="dummies",
        reference=dummies,
        inputs=_colours,
        hints=[
            "`values == name` gives True or False for each sample, and these count as 1 and 0.",
            "Make one such column for each name in `categories[1:]`, and join them with `np.column_stack`.",
        ],
        why="A sample of the first category has 0 in every column, so the bias describes it.",
        mistakes={
            "You made a column for the reference too. Leave out the first category: the bias covers it.": (
                lambda values, categories: dummies(values, ["", *categories])
            ),
            "You left out the last category. The reference is the first.": (
                lambda values, categories: dummies(values, ["", *categories[:-1]])
            ),
            "Your categories are rows. Each sample needs a row, and each category a column.": (
                lambda values, categories: dummies(values, categories).T
            ),
            "You numbered the categories 0, 1, 2. That claims an order. Give each its own column of 0s and 1s.": (
                lambda values, categories: [categories.index(value) for value in values]
            ),
            "You found the categories in `values`, in alphabetical order. Use the list `categories`, as it is.": (
                lambda values, categories: dummies(values, sorted(set(values)))
            ),
            "Your 0s and 1s are swapped. A 1 means that the sample is in that category.": (
                lambda values, categories: 1 - dummies(values, categories)
            ),
            "Samples of the reference category get a 1 in the last column, and they should have none. "
            "As a column's number, −1 means the last.": _reference_marked_last,
            "All your rows are the same. Are they one list? A list that is multiplied, as in `[row] * "
            "n`, holds one row n times.": (
                lambda values, categories: np.tile(dummies(values, categories).max(axis=0), (len(values), 1))
            ),
        },
    ),
    OnData(
        name="two_car_slopes",
        reference=two_car_slopes,
        results=("others", "american"),
        hints=[
            "You need three columns: `x`, the dummy variable, and their product.",
            "The first weight is the slope where the dummy is 0. Where it is 1, the product's weight is added to that.",
        ],
        why="The product's weight is the difference between the two slopes. But be careful: American cars are also "
        "the heavy ones, and the curve is flatter there. Add a column `x**2`, and the difference changes its sign.",
        mistakes={
            "Your second number is only the difference between the slopes. Add the first to it.": (
                lambda: np.diff(two_car_slopes(), prepend=0)
            ),
            "A dummy variable alone gives two parallel lines. Add its product with `x`.": _one_car_slope,
            "You have the product, but not the dummy variable itself. That forces both lines to start at one height.": (
                _without_the_dummy
            ),
            "Those slopes are per pound. Give them per 1,000 pounds.": lambda: np.divide(
                two_car_slopes(), 1000
            ),
            "Your second number is the dummy variable's weight, which moves the line up or down. "
            "The product's weight changes the slope.": lambda: _car_weights()[:2],
            "You added the dummy variable's weight to the slope. Add the product's weight.": (
                lambda: np.cumsum(_car_weights()[:2])
            ),
        },
    ),
    Coding(
        name="matrix_gradient",
        reference=matrix_gradient,
        results=("dw", "db"),
        inputs=matrix_inputs,
        hints=[
            "The residuals are `X @ w + b - y`, with shape (n,).",
            "`dw` needs shape (d,). `X.T` has shape (d, n), so `X.T @ e` fits. Then divide by n.",
        ],
        why="Each row of `X.T` is one feature, so `X.T @ e / n` is chapter 3's mean(e·x) for all of them at once.",
        mistakes=WRONG_MATRIX_GRADIENTS | MISSHAPEN_GRADIENTS,
    ),
    Coding(
        name="explained_by_others",
        reference=explained_by_others,
        inputs=lambda random, n: (varied(random, n, n + 2, columns_for(n) + 1), n % 3),
        hints=[
            "Column j is the label now, and all the other columns are the features.",
            "Fit `lh.least_squares`, and give `lh.r2` the column first, and then the model's `predict(others)`.",
        ],
        why="Near 1, the column has almost no variation of its own, and the fit has little to judge its weight by.",
        mistakes={
            "You always get 1. Is column j still among the features? It then predicts itself.": (
                lambda X, j: _fit_score(X, X[:, j])
            ),
            "You looked at one other column at a time. Fit one model on all of them together.": [
                _closest_other,
                lambda X, j: _closest_other(X, j) ** 2,
            ],
            "That is the share that the others do not explain. Return R² itself.": (
                lambda X, j: 1 - explained_by_others(X, j)
            ),
            "`lh.r2` takes the real values first, and the predictions second.": (
                lambda X, j: 2 - 1 / explained_by_others(X, j)
            ),
        },
    ),
]
