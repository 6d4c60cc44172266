import numpy as np

from linreg_course.chapters import slips
from linreg_course.chapters.ch06_many_features.exercises import matrix_inputs
from linreg_course.checker.kinds import (
    ByHand,
    Coding,
    Function,
    Inputs,
    OnData,
    Question,
    Scalar,
    columns_for,
    numbers,
    varied,
)
from linreg_helpers import datasets
from linreg_helpers.inputs import Array


def standardize(X_train: Array, X_test: Array) -> tuple[Array, Array]:
    mean, scale = X_train.mean(axis=0), X_train.std(axis=0)
    return (X_train - mean) / scale, (X_test - mean) / scale


def _scaled(formula: Function) -> Function:
    """formula(X, train, test) scales one of the two sets."""
    return lambda train, test: [formula(X, train, test) for X in (train, test)]


def raw_units(w: Array, b: float, mean: Array, scale: Array) -> tuple[Array, float]:
    w_raw = w / scale
    return w_raw, b - np.sum(w_raw * mean)


def largest_rate(X: Array) -> float:
    X_ones = np.column_stack([X, np.ones(len(X))])
    H = X_ones.T @ X_ones / len(X)
    return 2 / np.linalg.eigh(H)[0].max()


def _curvature(X: Array) -> Array:
    X_ones = np.column_stack([X, np.ones(len(X))])
    return X_ones.T @ X_ones / len(X)


def one_epoch(
    Z: Array, y: Array, w: Array, b: float, learning_rate: float, size: int
) -> tuple[Array, Scalar]:
    for start in range(0, len(y), size):
        Z_batch, y_batch = Z[start : start + size], y[start : start + size]
        e = Z_batch @ w + b - y_batch
        w = w - learning_rate * Z_batch.T @ e / len(e)
        b = b - learning_rate * np.mean(e)
    return w, b


def _epoch_inputs(random: np.random.RandomState, n: int) -> Inputs:
    Z, y, w, b = matrix_inputs(random, n)
    return Z, y, w, b, 0.01 if n < 10 else 0.004, {4: 3, 7: 2, 12: 4}.get(n, 5)


def _epoch(
    starts: Function = lambda n, size: range(0, n, size), count: Function = lambda rows, size, n: rows
) -> Function:
    def faulty(Z: Array, y: Array, w: Array, b: float, rate: float, size: int) -> tuple[Array, Scalar]:
        for start in starts(len(y), size):
            batch, labels = Z[start : start + size], y[start : start + size]
            w, b = one_epoch(batch, labels, w, b, rate * len(labels) / count(len(labels), size, len(y)), size)
        return w, b

    return faulty


def _with_slope(slope: Function) -> Function:
    def faulty(Z: Array, y: Array, w: Array, b: float, rate: float, size: int) -> tuple[Array, Scalar]:
        for start in range(0, len(y), size):
            batch = Z[start : start + size]
            e = batch @ w + b - y[start : start + size]
            w, b = w - rate * slope(batch, e), b - rate * e.mean()
        return w, b

    return faulty


def _unsliced(Z: Array, y: Array, w: Array, b: float, rate: float, size: int) -> tuple[Array, Scalar]:
    steps = len(range(0, len(y), size))
    return one_epoch(np.tile(Z, (steps, 1)), np.tile(y, steps), w, b, rate, len(y))


def _in_batches(batches: Function) -> Function:
    """batches(n, size) gives each batch's rows."""

    def faulty(Z: Array, y: Array, w: Array, b: float, rate: float, size: int) -> tuple[Array, Scalar]:
        for rows in batches(len(y), size):
            w, b = one_epoch(Z[rows], y[rows], w, b, rate, len(y))
        return w, b

    return faulty


def _shuffled(seed: int) -> Function:
    return lambda n, size: np.split(np.random.RandomState(seed).permutation(n), range(size, n, size))


def cars_valley() -> Scalar:
    X = np.column_stack(datasets.arrays("cars", "horsepower", "weight_lb"))
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    Z_ones = np.column_stack([Z, np.ones(len(Z))])
    curvatures, directions = np.linalg.eigh(Z_ones.T @ Z_ones / len(Z))
    return curvatures.max() / curvatures.min()


def _car_curvatures(centred: bool, scaled: bool) -> Array:
    X = np.column_stack(datasets.arrays("cars", "horsepower", "weight_lb"))
    if centred:
        X = X - X.mean(axis=0)
    if scaled:
        X = X / X.std(axis=0)
    X_ones = np.column_stack([X, np.ones(len(X))])
    return np.linalg.eigvalsh(X_ones.T @ X_ones / len(X))


EXERCISES = [
    Coding(
        name="standardize",
        reference=standardize,
        results=("Z_train", "Z_test"),
        inputs=lambda random, n: tuple(
            varied(random, n, rows, columns_for(n)) * [10, 1, 0.1, 100, 2][: columns_for(n)]
            for rows in (n, n // 2 + 1)
        ),
        hints=[
            "`X_train.mean(axis=0)` gives one mean per column, and `std` works the same way.",
            "Compute the mean and the spread once, from `X_train`, and use those same numbers on both sets.",
        ],
        why="The mean and spread are part of the model: learned from training rows, then applied to any row.",
        mistakes={
            "The test set is scaled by its own statistics, so the same house would get different z values in "
            "the two sets. Use the training mean and spread for both.": [
                _scaled(lambda X, train, test: (X - X.mean(0)) / X.std(0)),
                _scaled(lambda X, train, test: (X - X.mean(0)) / train.std(0)),
                _scaled(lambda X, train, test: (X - train.mean(0)) / X.std(0)),
            ],
            "Your statistics include the test rows. Learn them from the training rows alone.": (
                _scaled(lambda X, *both: (X - np.vstack(both).mean(0)) / np.vstack(both).std(0))
            ),
            "You divided by the variance. The spread is its square root, `std`.": (
                _scaled(lambda X, train, test: (X - train.mean(0)) / train.var(0))
            ),
            "That is min-max scaling. To standardise, subtract the mean and divide by the spread, `std`.": (
                _scaled(lambda X, train, test: (X - train.min(0)) / np.ptp(train, axis=0))
            ),
            slips.SAMPLE_SPREAD: _scaled(lambda X, train, test: (X - train.mean(0)) / train.std(0, ddof=1)),
            "You divided by the spread, but did not subtract the mean.": _scaled(
                lambda X, train, _: X / train.std(0)
            ),
            "You subtracted the mean, but did not divide by the spread.": _scaled(
                lambda X, train, _: X - train.mean(0)
            ),
            "The test set comes back unscaled. Did you take the statistics after overwriting `X_train`?": (
                lambda train, test: (standardize(train, test)[0], test)
            ),
        },
    ),
    Coding(
        name="raw_units",
        reference=raw_units,
        results=("w_raw", "b_raw"),
        inputs=lambda random, n: (
            varied(random, n, columns_for(n)),
            (-1) ** n * n / 2,
            varied(random, n, columns_for(n)),
            numbers(random, columns_for(n)),
        ),
        hints=[
            "Write out w·(x − mean)/scale + b, and see what multiplies x.",
            "`w / scale` multiplies x. What is left over is b minus the sum of `w / scale * mean`.",
        ],
        why="Both forms make the same predictions: only the numbers that describe them differ.",
        mistakes={
            "You multiplied by the scale. Since z is x divided by it, the weight is divided too.": [
                lambda w, b, mean, scale: raw_units(w, b, mean, 1 / scale),
            ],
            "`w * scale + mean` turns standardised data back into raw data. Weights are not data: "
            "put z = (x − mean) / scale into w·z + b, and see what multiplies x.": [
                lambda w, b, mean, scale: (w * scale + mean, b),
                lambda w, b, mean, scale: (w * scale + mean, b * scale + mean),
            ],
            "Your bias is unchanged. It must change too, because the means were subtracted.": (
                lambda w, b, mean, scale: (w / scale, b)
            ),
            "The bias must be corrected with the raw weights, `w / scale`, not with w.": (
                lambda w, b, mean, scale: (w / scale, b - w @ mean)
            ),
            "The bias is one number: add up the corrections from all the features.": (
                lambda w, b, mean, scale: (w / scale, b - w / scale * mean)
            ),
            "Add up the features' corrections to the bias; do not average them.": (
                lambda w, b, mean, scale: (w / scale, b - np.mean(w / scale * mean))
            ),
        },
    ),
    Coding(
        name="largest_rate",
        reference=largest_rate,
        inputs=lambda random, n: (varied(random, n, n, columns_for(n)) / (4 if n < 20 else 1) - 0.6,),
        hints=[
            "Add a column of ones to X first: the bias has a curvature too.",
            "H is `X_ones.T @ X_ones / n`, and `np.linalg.eigh(H)[0]` gives its eigenvalues. Divide 2 by the largest.",
        ],
        why="The steepest direction is the first to reach a factor of −1, which happens at η = 2 / λmax.",
        mistakes={
            "You left out the column of ones, and with it the bias.": (
                lambda X: 2 / np.linalg.eigvalsh(X.T @ X / len(X)).max()
            ),
            "Your limit is n times too small. H must be divided by n.": lambda X: largest_rate(X) / len(X),
            "That is half the limit. At 1 / λmax the factor is 0; it reaches −1 at 2 / λmax.": (
                lambda X: largest_rate(X) / 2
            ),
            "You used the smallest eigenvalue. `eigh` lists them from small to large.": (
                lambda X: 2 / np.linalg.eigvalsh(_curvature(X)).min()
            ),
            "You used the second eigenvalue. There are d + 1 of them, and the largest comes last.": (
                lambda X: 2 / np.linalg.eigvalsh(_curvature(X))[1]
            ),
            "You used the largest entry of H. The limit needs its largest eigenvalue.": (
                lambda X: 2 / _curvature(X).max()
            ),
            "You have the curvature, or half of it. The limit is 2 divided by it.": [
                lambda X: 2 / largest_rate(X),
                lambda X: 1 / largest_rate(X),
            ],
            "Your H comes from the features' covariances. Use X as it is, with a column of ones.": [
                lambda X, ddof=ddof: 2 / np.linalg.eigvalsh(np.cov(X.T, ddof=ddof)).max() for ddof in (0, 1)
            ],
        },
    ),
    ByHand(
        name="ten_copies",
        answer=2 / 10,
        hints=[
            "Each of the ten weights gets the same step, and all ten steps move the predictions the same way.",
            "They act like one weight with ten times the curvature. To test it, use `np.column_stack([z] * 10)`.",
        ],
        why="Ten equal columns act like one with ten times the curvature, so the limit is 2 / 10. Standardising "
        "does not cure correlated features.",
        mistakes={
            "That is the limit for one copy. With ten, each step moves the predictions ten times as far.": 2,
            "That is the steepest curvature. The limit is 2 divided by it.": 10,
            "That is 1 / λmax, where the factor is 0. The limit is twice that.": 0.1,
            "More copies make the valley steeper, so the limit falls.": 20,
        },
    ),
    OnData(
        name="cars_valley",
        reference=cars_valley,
        hints=[
            "Standardise both columns, add a column of ones, and compute H as in `largest_rate`.",
            "The condition number is the largest eigenvalue divided by the smallest.",
        ],
        why="Heavy cars have strong engines: the correlation is 0.86. Standardising cannot change that, "
        "so the valley is still narrow.",
        mistakes={
            "A condition number of 1 needs features with no correlation. Compute the eigenvalues.": lambda: 1,
            "That is for the raw features. Standardise them first.": (
                lambda: _car_curvatures(False, False).max() / _car_curvatures(False, False).min()
            ),
            "You divided by the spreads, but did not subtract the means.": (
                lambda: _car_curvatures(False, True).max() / _car_curvatures(False, True).min()
            ),
            "That is the largest eigenvalue. Divide it by the smallest.": lambda: _car_curvatures(
                True, True
            ).max(),
            "The fraction is upside down: the largest eigenvalue goes on top.": lambda: 1 / cars_valley(),
        },
    ),
    Coding(
        name="one_epoch",
        reference=one_epoch,
        results=("w", "b"),
        inputs=_epoch_inputs,
        hints=[
            "`range(0, len(y), size)` gives the first row of each batch. Slice both Z and y from there.",
            "Inside the loop, take chapter 6's gradient on the batch alone, and update w and b at once.",
        ],
        why="Each batch takes a whole step, from the parameters that the last batch left.",
        mistakes={
            "You divide by the number of all the rows. A batch's gradient is the mean over that batch.": (
                _epoch(count=lambda rows, size, n: n)
            ),
            "The last batch can be shorter than `size`. Divide by the number of rows that it really has.": (
                _epoch(count=lambda rows, size, n: size)
            ),
            "You summed over the batch, where the gradient takes a mean.": _epoch(count=lambda *_: 1),
            "You averaged all the weights' slopes into one number. Divide `Z_batch.T @ e` by the batch's length.": (
                _with_slope(lambda Z, e: np.mean(Z.T @ e))
            ),
            "The weights' slopes are sums. Divide them by the batch's length, as the bias's mean does.": (
                _with_slope(lambda Z, e: Z.T @ e)
            ),
            "Every step uses all the rows. It should use those of one batch.": _unsliced,
            "The last, shorter batch is left out. Every row is used once in an epoch.": (
                _epoch(lambda n, size: range(0, n - size + 1, size))
            ),
            "Your batches overlap. Each should start `size` rows after the one before.": [
                _epoch(lambda n, size: range(n)),
                _epoch(lambda n, size: range(-(-n // size))),
            ],
            "Only the first batch takes a step. Is your `return` inside the loop?": _epoch(
                lambda n, size: [0]
            ),
            "That is one step on all the rows. Take one step for each batch.": (
                lambda Z, y, w, b, rate, size: one_epoch(Z, y, w, b, rate, len(y))
            ),
            "You start from zeros. Go on from the `w` and `b` that are passed in.": (
                lambda Z, y, w, b, *rest: one_epoch(Z, y, 0 * w, 0, *rest)
            ),
            slips.UPHILL: lambda Z, y, w, b, rate, size: one_epoch(Z, y, w, b, -rate, size),
            "You have `size` batches, as `np.array_split(…, size)` makes. You need batches of `size` rows each.": (
                _in_batches(lambda n, size: np.array_split(np.arange(n), size))
            ),
            "Your batches are of nearly equal length, as `np.array_split` makes them. "
            "Each must have `size` rows, and only the last may have fewer.": [
                _in_batches(lambda n, size: np.array_split(np.arange(n), n // size)),
                _in_batches(lambda n, size: np.array_split(np.arange(n), -(-n // size))),
            ],
            "You shuffle the rows again. They are shuffled already, so take them in order.": [
                _in_batches(_shuffled(seed)) for seed in (0, 1, 42)
            ],
        },
    ),
    Question(
        name="jitter",
        answer="d",
        hints=[
            "At the minimum the full gradient is zero. Is one batch's?",
            "The jitter is step size times noise.",
        ],
        why="Each batch pulls its own way even at the minimum. Shorter steps, or larger batches, calm that.",
        mistakes={
            "a": "At a fixed rate the jitter stays the same size, however long you wait.",
            "b": "Smaller batches give noisier gradients, and so more jitter.",
            "c": "A larger rate turns the same noise into larger jumps.",
        },
    ),
]
