import numpy as np

import linreg_helpers as lh

from ...inputs import Array
from ...splits import Rows
from ..kinds import Coding, Function, Question, varied


def split_by_time(times: Array, cutoff: float) -> tuple[Rows, Rows]:
    rows = np.arange(len(times))
    return rows[times < cutoff], rows[times >= cutoff]


def _unsorted_times(random: np.random.RandomState, n: int) -> tuple[Array, float]:
    """In the larger cases, some rows share a time. In one, no row lies at the cutoff."""
    return 2000 + random.permutation(n).astype(float) % 9, {5: 2003.0, 8: 2002.5, 13: 2002.0}.get(n, 2007.0)


def _rows_where(train: Function, test: Function) -> Function:
    return lambda times, cutoff: [np.flatnonzero(rule(times, cutoff)) for rule in (train, test)]


def honest_score(X: Array, y: Array, n_train: int) -> float:
    X_train, y_train = X[:n_train], y[:n_train]
    likeness = [abs(np.corrcoef(column, y_train)[0, 1]) for column in X_train.T]
    best = X[:, np.argmax(likeness)]
    model = lh.least_squares(best[:n_train], y_train)
    return lh.mse(y[n_train:], model.predict(best[n_train:]))


def leaky_score(X: Array, y: Array, n_train: int) -> float:
    likeness = [abs(np.corrcoef(column, y)[0, 1]) for column in X.T]
    best = X[:, np.argmax(likeness)]
    model = lh.least_squares(best[:n_train], y[:n_train])
    return lh.mse(y[n_train:], model.predict(best[n_train:]))


def _using(choose: str, fit: str, score: str, size: Function = np.abs) -> Function:
    def faulty(X: Array, y: Array, n_train: int) -> float:
        rows = {"train": slice(n_train), "test": slice(n_train, None), "all": slice(None)}
        likeness = size(np.corrcoef(y[rows[choose]], X[rows[choose]].T)[0, 1:])
        best = X[:, np.argmax(likeness)]
        model = lh.least_squares(best[rows[fit]], y[rows[fit]])
        return lh.mse(y[rows[score]], model.predict(best[rows[score]]))

    return faulty


EXERCISES = [
    Coding(
        name="honest_score",
        reference=honest_score,
        starter=leaky_score,
        sizes=(8, 11, 16, 23),
        inputs=lambda random, n: (varied(random, n, n, 5 + 2 * n // 3), varied(random, n, n), n // 2 + n % 3),
        hints=[
            "Before the last line, which lines touch rows from `n_train` onward?",
            "Choosing a column is learning. Compute `likeness` from `X[:n_train]` and `y[:n_train]`.",
        ],
        why="The column is now chosen, and the line fitted, without a glance at the test rows.",
        mistakes={
            "The leak is still there: the column is chosen with the test labels in view.": (
                _using("all", "train", "test")
            ),
            "You sliced the columns, so the leak remains. Slice the rows first: `X[:n_train].T`.": (
                lambda X, y, n_train: leaky_score(X[:, :n_train], y, n_train)
            ),
            "Now the column is chosen on the test rows alone, an even bigger leak.": _using(
                "test", "train", "test"
            ),
            "The leak is gone, but so is `abs`. A strongly negative correlation predicts just as well.": (
                _using("train", "train", "test", np.asarray)
            ),
            "The choice is honest, but the line is now fitted on test rows too.": _using(
                "train", "all", "test"
            ),
            "The choice is honest, but the score now includes training rows.": [
                _using("train", "train", "train"),
                _using("train", "train", "all"),
            ],
        },
    ),
    Coding(
        name="split_by_time",
        reference=split_by_time,
        results=("train_rows", "test_rows"),
        sizes=(5, 8, 13, 23),
        inputs=_unsorted_times,
        tidy=lambda rows: np.sort(rows, axis=None),
        hints=[
            "`times < cutoff` is an array of True and False, one per row.",
            "With `rows = np.arange(len(times))`, `rows[times < cutoff]` keeps the row numbers where it is True.",
        ],
        why="Comparing times, not positions, works however the rows are ordered.",
        mistakes={
            "The row at the cutoff itself belongs to the test set: training is strictly before it.": (
                _rows_where(np.less_equal, np.greater)
            ),
            "The row at the cutoff is in neither set. Use `>=` for the test set.": _rows_where(
                np.less, np.greater
            ),
            "The row at the cutoff is in both sets. Use `<` for the training set.": _rows_where(
                np.less_equal, np.greater_equal
            ),
            "You train on the future and test on the past. Swap the two.": _rows_where(
                np.greater_equal, np.less
            ),
            "You cut by position, but the rows are not in time order. Compare each row's time with the cutoff.": (
                lambda times, cutoff: np.split(np.arange(len(times)), [np.sum(times < cutoff)])
            ),
            "Rows with the same time all get the first one's number. Loop over the row numbers, not the times.": (
                lambda times, cutoff: [
                    [list(times).index(t) for t in times[rows]] for rows in split_by_time(times, cutoff)
                ]
            ),
            "Those are the times themselves. Return their row numbers.": (
                lambda times, cutoff: (times[times < cutoff], times[times >= cutoff])
            ),
            "Those are True/False masks. Turn each into row numbers with `np.flatnonzero(mask)`.": (
                lambda times, cutoff: (times < cutoff, times >= cutoff)
            ),
        },
    ),
    Question(
        name="which_split",
        answer="b",
        hints=["Who will the model meet, once it is in use?", "Make the test rows new in the same way."],
        why="The model will meet new patients, so the test set must consist of patients whom it has never seen.",
        mistakes={
            "a": "Nearly every test patient would have other visits in training, so recognising people would pay.",
            "c": "That tests the next visit of a known patient. The clinic asked about new patients.",
            "d": "Cross-validation over rows repeats the random split five times, with the same flaw each time.",
        },
    ),
]
