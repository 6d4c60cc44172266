import numpy as np

import linreg_helpers as lh
from linreg_course.checker.kinds import Coding, Question, columns_for, varied
from linreg_helpers.inputs import Array


def outside_range(X_train: Array, X_new: Array) -> Array:
    low, high = X_train.min(axis=0), X_train.max(axis=0)
    return np.any((X_new < low) | (X_new > high), axis=1)


def _rows_around_the_edges(random: np.random.RandomState, n: int) -> tuple[Array, Array]:
    d = columns_for(n)
    X = varied(random, n, n, d) + 20 * np.arange(d) * (-1) ** n
    low, high, middle = X.min(axis=0), X.max(axis=0), np.round(X.mean(axis=0), 3)
    edges = [low - 0.1, high + 0.1]
    if n > 4:
        edges += [low - 5, high + 5]
    one_outside = [np.where(column, edge, middle) for column in np.eye(d) for edge in edges]
    return X, random.permutation([middle, low, high, high + 30, *one_outside])


def predict_new(X_train: Array, y_train: Array, X_new: Array) -> Array:
    scaler = lh.Standardizer.fit(X_train)
    model = lh.ridge(scaler.transform(X_train), y_train, penalty=0.1)
    return model.predict(scaler.transform(X_new))


def rescaled_again(X_train: Array, y_train: Array, X_new: Array) -> Array:
    Z_train = lh.Standardizer.fit(X_train).transform(X_train)
    model = lh.ridge(Z_train, y_train, penalty=0.1)
    Z_new = lh.Standardizer.fit(X_new).transform(X_new)
    return model.predict(Z_new)


def _scaled_by(rows: Array, X_train: Array, y_train: Array, X_new: Array) -> Array:
    scaler = lh.Standardizer.fit(rows)
    return lh.ridge(scaler.transform(X_train), y_train, 0.1).predict(scaler.transform(X_new))


EXERCISES = [
    Question(
        name="too_good",
        answer="c",
        hints=["When does each column get its value?", "Could you fill in the commission before the sale?"],
        why="The commission is worked out from the price, so it will not exist when you need a prediction.",
        mistakes={
            "a": "The score is real, but useless: nobody knows the commission before the house is sold.",
            "b": "Overfitting shows as a poor test score. This one is excellent, because the answer is in a feature.",
            "d": "Every split would score the same, since the leak sits inside each row.",
        },
    ),
    Question(
        name="baseline_wins",
        answer="b",
        hints=[
            "What does the baseline know about the features?",
            "Nothing. So what have the features added?",
        ],
        why="A model that cannot beat the mean has found nothing useful, and saying so is an honest result.",
        mistakes={
            "a": "New features may help. But if the test RMSE chooses them, it is no longer an honest score.",
            "c": "Trying seeds until the score looks good is fitting to the test set.",
            "d": "Training error makes every model look too good. It says nothing about new rows.",
        },
    ),
    Coding(
        name="outside_range",
        reference=outside_range,
        inputs=_rows_around_the_edges,
        hints=[
            "Find each column's lowest and highest training value, with `axis=0`.",
            "`(X_new < low) | (X_new > high)` marks single values. `np.any(…, axis=1)` then marks rows.",
        ],
        why="One feature beyond its range is enough to make a prediction an extrapolation.",
        mistakes={
            "You mark a row only if every feature is outside. One is enough.": (
                lambda X, new: np.all((new < X.min(0)) | (new > X.max(0)), axis=1)
            ),
            "You check only one end of the range.": [
                lambda X, new: np.any(new > X.max(0), axis=1),
                lambda X, new: np.any(new < X.min(0), axis=1),
            ],
            "A value exactly at the edge was seen in training, so it is inside. Yours counts as outside.": (
                lambda X, new: np.any((new <= X.min(0)) | (new >= X.max(0)), axis=1)
            ),
            "You marked the rows that are inside. True should mean outside.": lambda X, new: (
                1 - outside_range(X, new)
            ),
            "You need one answer per row: is any of its features outside?": [
                lambda X, new: (new < X.min(0)) | (new > X.max(0)),
                lambda X, new: np.any((new < X.min(0)) | (new > X.max(0)), axis=0),
                lambda X, new: np.any(outside_range(X, new)),
            ],
            "All the columns share one range. Each feature needs its own lowest and highest value.": (
                lambda X, new: np.any((new < X.min()) | (new > X.max()), axis=1)
            ),
        },
    ),
    Coding(
        name="predict_new",
        reference=predict_new,
        starter=rescaled_again,
        inputs=lambda random, n: (
            varied(random, n, n, columns_for(n)),
            varied(random, n, n),
            varied(random, n, 2 + n // 5, columns_for(n)),
        ),
        hints=[
            "Give it a single new row. What does standardising make of that row?",
            "The scaler is a part of the model. Fit it once, on the training rows, and use it for both.",
        ],
        why="A row's prediction must not depend on which other rows arrive with it.",
        mistakes={
            "The new rows are still scaled by their own mean and spread.": lambda *given: rescaled_again(
                *given
            ),
            "The model learned from standardised rows, but the new rows reach it with their raw values. "
            "Scale both by the raw training rows.": (
                lambda X, y, new: lh.ridge(lh.Standardizer.fit(X).transform(X), y, 0.1).predict(new)
            ),
            "Nothing is standardised now, so the penalty depends on the units. Keep the scaler.": (
                lambda X, y, new: lh.ridge(X, y, 0.1).predict(new)
            ),
            "The new rows help to fit your scaler. Fit it on the training rows alone.": [
                lambda X, y, new: _scaled_by(np.vstack([X, new]), X, y, new),
                lambda X, y, new: _scaled_by(new, X, y, new),
            ],
        },
    ),
]
