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


def newest_houses() -> Scalar:
    x, y, year = datasets.arrays("ames", "living_sqft", "price_usd", "year_built")
    train, test = year < 2000, year >= 2000
    model = lh.least_squares(x[train], y[train])
    return np.mean(model.predict(x[test]) - y[test])


def _mean_miss(fit_on_all: bool = False, without_2000: bool = False, flipped: bool = False) -> Scalar:
    fit_before = 9999 if fit_on_all else 2000
    score_from = 2001 if without_2000 else 2000
    e = _misses(fit_before, score_from)
    return -e.mean() if flipped else e.mean()


def _misses(fit_before: int, score_from: int = 2000) -> Array:
    x, y, year = datasets.arrays("ames", "living_sqft", "price_usd", "year_built")
    train, test = year < fit_before, year >= score_from
    return lh.least_squares(x[train], y[train]).predict(x[test]) - y[test]


def pooled_rmse(X: Array, y: Array, fold: Array) -> Scalar:
    y_pred = np.zeros(len(y))
    for k in np.unique(fold):
        model = lh.least_squares(X[fold != k], y[fold != k])
        y_pred[fold == k] = model.predict(X[fold == k])
    return np.sqrt(np.mean((y_pred - y) ** 2))


def _uneven_folds(random: np.random.RandomState, n: int) -> Inputs:
    k = {7: 2, 11: 3, 17: 5}.get(n, 4)
    return varied(random, n, n, 1 + n // 10), varied(random, n, n), random.permutation(np.arange(n) % k)


def _combining(combine: Function, fit_on: Function = np.not_equal, score_on: Function = np.equal) -> Function:
    """combine gets each fold's residuals."""

    def faulty(X: Array, y: Array, fold: Array) -> Scalar:
        rounds = [(fit_on(fold, k), score_on(fold, k)) for k in np.unique(fold)]
        return combine([lh.least_squares(X[a], y[a]).predict(X[b]) - y[b] for a, b in rounds])

    return faulty


def _pooled(parts: list[Array]) -> Scalar:
    return np.sqrt(np.mean(np.concatenate(parts) ** 2))


def _in_fold_order(X: Array, y: Array, fold: Array) -> Scalar:
    y_pred = [lh.least_squares(X[fold != k], y[fold != k]).predict(X[fold == k]) for k in np.unique(fold)]
    return lh.rmse(y, np.concatenate(y_pred))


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
        why="The column is now chosen, and the line fitted, without any use of the test rows.",
        mistakes={
            "The leak is still there: the column is chosen with the test labels in view.": (
                _using("all", "train", "test")
            ),
            "You sliced the columns, so the leak remains. Slice the rows instead.": (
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
    ByHand(
        name="with_the_rise",
        answer=(140 + 20, 60 + 20),
        results=("summer", "winter"),
        hints=[
            "The mean of last year is 100, and that of the year before is 80. How large was the rise?",
            "Add that rise to each of last year's two numbers.",
        ],
        why="Sales rose by 20 on average, so we add 20 to each of last year's seasons. A model must beat this.",
        mistakes={
            "That repeats last year. Add last year's rise to both numbers.": (140, 60),
            "That is the rise of the whole year's total. Each season gets the rise of the mean.": (180, 100),
            "You lost the seasons. Start from the same season last year, and not from the mean.": (120, 120),
            "You gave each season its own rise. Our baseline adds the same rise to both: that of the year's mean.": (
                170,
                70,
            ),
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
            "The row at the cutoff is in neither set. It belongs to the test set.": _rows_where(
                np.less, np.greater
            ),
            "The row at the cutoff is in both sets. It belongs to the test set alone.": _rows_where(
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
            "a": "Nearly every test patient has other visits in training, so the model could just recognise people.",
            "c": "That tests the next visit of a known patient. The clinic asked about new patients.",
            "d": "Cross-validation over rows repeats the random split five times, with the same flaw each time.",
        },
    ),
    OnData(
        name="newest_houses",
        reference=newest_houses,
        hints=[
            "A mask picks the rows: `x[year < 2000]`. With `>=` you get all the others.",
            "Fit `lh.least_squares` on the old houses. Then take the mean of prediction minus price, for the new ones.",
        ],
        why="The model is too low by a quarter of the price. On a random split, the mean residual would be near 0.",
        mistakes={
            **in_any_combination(
                _mean_miss,
                fit_on_all="The new houses are in your training set. That is a leak: fit on the old ones alone.",
                without_2000="Houses built in 2000 itself are missing from your test set.",
                flipped=slips.FLIPPED,
            ),
            "That is the mean over all the houses. Score only the new ones.": lambda: _misses(2000, 0).mean(),
            "Houses built in 2000 itself belong to the test set.": lambda: _misses(2001, 2001).mean(),
            "That is the mean absolute error. Keep the signs, to see in which direction the model is wrong.": (
                lambda: np.abs(_misses(2000)).mean()
            ),
        },
    ),
    Coding(
        name="pooled_rmse",
        reference=pooled_rmse,
        inputs=_uneven_folds,
        sizes=(7, 11, 17, 23),
        hints=[
            "`np.unique(fold)` lists the folds. For each k, fit on `X[fold != k]`, and predict `X[fold == k]`.",
            "Keep every prediction, as in `y_pred[fold == k] = …`. After the loop, compute one RMSE from all of them.",
        ],
        why="Every row is predicted once, by a model that has not seen it, and every row counts equally.",
        mistakes={
            "You averaged the folds' RMSEs, which comes out too low. Pool all the residuals, and take the root last.": (
                _combining(lambda parts: np.mean([_pooled([e]) for e in parts]))
            ),
            "You averaged the folds' MSEs. The folds differ in size here, so pool the residuals themselves.": (
                _combining(lambda parts: np.sqrt(np.mean([np.mean(e**2) for e in parts])))
            ),
            "That is the MSE. Take its square root.": lambda *given: pooled_rmse(*given) ** 2,
            "Each model is fitted on all the rows, so it has seen those that it predicts.": (
                _combining(_pooled, fit_on=lambda fold, k: fold >= 0)
            ),
            "You fit on one fold and score on the others. It should be the other way round.": (
                _combining(_pooled, np.equal, np.not_equal)
            ),
            "You fit and score on the same rows. Fit where `fold != k`, and score where `fold == k`.": [
                _combining(_pooled, np.equal, np.equal),
                _combining(_pooled, np.not_equal, np.not_equal),
            ],
            "Only one fold counts in your result. Keep the residuals of every round.": [
                _combining(lambda parts: _pooled(parts[-1:])),
                _combining(lambda parts: _pooled(parts[:1])),
            ],
            "Your predictions are in the order of the folds, but `y` is in the order of the rows. "
            "Compare each prediction with its own label.": _in_fold_order,
            "The last fold is left out. `np.unique(fold)` lists every fold.": (
                _combining(lambda parts: _pooled(parts[:-1]))
            ),
        },
    ),
]
