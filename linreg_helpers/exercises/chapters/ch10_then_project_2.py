"""The learner's model is a function, so a leak shows in how it behaves."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

import linreg_helpers as lh

from ... import datasets
from ...inputs import Array, seeded
from ...inputs.trial import Endless, attempt, outside_variables, where_it_failed
from ..compare import as_array
from ..crashes import advice_on
from ..kinds import Function, Milestone
from ..milestones import Fault, flat, score_fault

ROWS = 1030
ZEROS = "Some mixes have 0 slag, fly ash or plasticiser, and you cannot divide by 0 or take its logarithm."
LOG_GOAL, FINAL_GOAL = 7.6, 6.9


def _concrete() -> tuple[Any, Array, Array]:
    table = datasets.concrete()
    return (
        table.drop(columns=["mix", "strength_mpa"]),
        table["strength_mpa"].to_numpy(),
        table["mix"].to_numpy(),
    )


def _folds(given: Any) -> Array:
    if isinstance(given, list) and given and isinstance(given[0], tuple | np.ndarray):
        raise Fault(
            "Those are lists of row numbers. `fold` needs one number for each row: which fold it is in."
        )
    fold, mix = flat(given, "fold", ROWS), _concrete()[2]
    names, sizes = np.unique(fold, return_counts=True)
    if len(names) != 5 or not np.isfinite(names).all():
        raise Fault(f"`fold` should hold five different numbers, such as 0 to 4. Yours holds {len(names)}.")
    if torn := sum(np.ptp(fold[mix == m]) > 0 for m in np.unique(mix)):
        raise Fault(
            f"This is a leak: {torn} of the mixes have rows in more than one fold. The model would be tested on a "
            "mix that it has seen at another age, but the laboratory will ask about new mixes."
        )
    if sizes.min() < ROWS / 10:
        raise Fault(f"One fold has only {sizes.min()} rows. Make the five about equal in size.")
    return fold


def folds(fold: Any) -> str:
    _folds(fold)
    return "Every mix stays in one fold."


def scores(fold: Any, baseline_rmse: Any, raw_rmse: Any) -> str:
    fold, (table, y, _) = _folds(fold), _concrete()
    X, rounds = table.to_numpy(dtype=float), [fold == k for k in np.unique(fold)]
    for name, given, features in [("baseline_rmse", baseline_rmse, 0 * X), ("raw_rmse", raw_rmse, X)]:
        e = [lh.least_squares(features[~out], y[~out]).predict(features[out]) - y[out] for out in rounds]
        (value,), right = flat(given, name, 1), np.sqrt(np.mean(np.concatenate(e) ** 2))
        meanings = {
            "is a leak: it comes from a fit to all the rows. Fit again in every round, without that round's fold.": (
                lh.rmse(y, lh.least_squares(features, y).predict(features))
            ),
            "is the mean of five RMSEs. Pool the residuals, and take the root last.": (
                float(np.mean([np.sqrt(np.mean(part**2)) for part in e]))
            ),
            "is the MSE. Take its square root.": right**2,
        }
        unknown = "does not fit your folds. Use the eight columns of `concrete_X`, and predict each row once."
        if fault := score_fault(value, right, meanings, 0.005, unknown):
            raise Fault(f"`{name}` {fault}")
    return ""


def _advice(error: BaseException, table: Any) -> str:
    if isinstance(error, KeyError) or type(error).__name__ == "InvalidIndexError":
        names = ", ".join(f"`{name}`" for name in table.columns)
        return f'The tables give their columns by name, as in `X_train["water"]`. The names are {names}.'
    if isinstance(error, ValueError) and not advice_on(error):
        return f"Your function stopped with an error. If a value is infinite or missing, do not drop its row. {ZEROS}"
    return advice_on(error) or "Your function stopped with an error."


def _predictions(model: Function, X_train: Any, y_train: Array, X_new: Any) -> Array:
    trial = attempt(model, (X_train, y_train, X_new))
    if isinstance(trial.error, Endless):
        raise Fault(
            "Your function ran for several seconds, and was stopped. `lh.ridge` is quicker than a long loop."
        )
    if trial.error:
        raise Fault(_advice(trial.error, X_new), where_it_failed(model, trial.error))
    if as_array(trial.result) is None:
        raise Fault(
            "Your function should return the predictions for `X_new`, as in `return model.predict(…)`."
        )
    y_pred = flat(trial.result, "the result", len(X_new))
    if not np.abs(y_pred).max() < 100 * y_train.max():
        raise Fault(
            "Your predictions are enormous, or not numbers. If you use descent, it diverged: standardise, and lower "
            f"the rate. Did you change `X_new` just as you changed `X_train`? {ZEROS}"
        )
    return y_pred


def _unchanged(model: Function, given: tuple[Any, ...], y_pred: Array) -> bool:
    again = as_array(attempt(model, given).result)
    return again is not None and again.size == y_pred.size and np.allclose(again.ravel(), y_pred, atol=0.01)


@contextmanager
def _whole_tables_emptied(model: Function) -> Iterator[list[str]]:
    """A function may take the columns' names from the notebook's data, but not its numbers."""
    outside, namespace = outside_variables(model), getattr(model, "__globals__", {})
    empty = {
        name: value[:0]
        for name, value in outside.items()
        if hasattr(type(value), "shape") and value.shape[:1] == (ROWS,)
    }
    empty |= {name: None for name, value in outside.items() if isinstance(value, lh.Standardizer)}
    namespace.update(empty)
    try:
        yield sorted(empty)
    finally:
        namespace.update({name: outside[name] for name in empty})


def _honest_rmse(model: Any) -> float:
    """On the same folds for everyone, so that a lucky split cannot reach the goal."""
    if not callable(model):
        raise Fault("Hand in the function itself: its name, with no brackets or arguments after it.")
    (X, y, mix), y_pred = _concrete(), np.zeros(ROWS)
    for k in range(5):
        out = mix % 5 == k
        y_pred[out] = _predictions(model, X[~out], y[~out], X[out])
    with _whole_tables_emptied(model) as names:
        if names and not _unchanged(model, (X[~out], y[~out], X[out]), y_pred[out]):
            raise Fault(
                f"This is a leak: your predictions depend on `{'` or `'.join(names)}`, which is made from every "
                "row, the held-out ones too. Use only the function's arguments."
            )
    # With shuffled labels there is nothing to learn, so any skill has come from somewhere else.
    if lh.r2(y[out], _predictions(model, X[~out], seeded(0).permutation(y[~out]), X[out])) > 0.5:
        raise Fault(
            "This is a leak: your predictions stay good when `y_train` is shuffled. Fit inside the function."
        )
    if not _unchanged(model, (X[~out], y[~out], X[out][::5]), y_pred[out][::5]):
        raise Fault(
            "A row's prediction changes with the other rows in `X_new`. Learn means and spreads from `X_train` alone, "
            "and give anything random a fixed seed."
        )
    return lh.rmse(y, y_pred)


def _reaching(goal: float, advice: str) -> Function:
    def judge(model: Any) -> str:
        rmse = _honest_rmse(model)
        found = f"On the checker's five folds by mix, your RMSE is {rmse:.2f}."
        if rmse > _concrete()[1].std():
            raise Fault(
                f"{found} That is worse than the baseline. Did you change `X_new` just as you changed `X_train`? "
                "If you took the logarithm of the labels, did you undo it?"
            )
        if rmse > goal:
            raise Fault(f"{found} No leak was found, but the goal is {goal}. {advice}")
        return found

    return judge


EXERCISES = [
    Milestone(
        name="concrete_folds",
        judge=folds,
        results=("fold",),
        hints=[
            "What will be new about the rows that the laboratory asks about? Look at the column `mix`.",
            "All the rows of one mix need the same fold number. `% 5` gives the remainder after dividing by 5.",
        ],
        why="So your scores will be about new mixes, as the question is.",
    ),
    Milestone(
        name="concrete_scores",
        judge=scores,
        results=("fold", "baseline_rmse", "raw_rmse"),
        earlier=1,
        hints=[
            "This is chapter 10's `pooled_rmse`. Keep the predictions too: you will want to plot them.",
            "For each k, fit on the rows where `fold != k`, and store predictions where `fold == k`. "
            "The baseline predicts the mean of that round's training labels.",
        ],
        why="Those are the two scores to beat.",
    ),
    Milestone(
        name="concrete_curve",
        judge=_reaching(
            LOG_GOAL, "Plot your residuals against each column. Which plot has the clearest shape?"
        ),
        results=("curved_model",),
        hints=[
            "Plot the residuals against each of the eight columns in turn. One plot bends sharply.",
            "Concrete gains more from day 3 to day 7 than from day 28 to day 56. Which curve has that shape?",
            "Replace `age_days` by its logarithm, in both `X_train` and `X_new`.",
        ],
        why="One well-chosen column did that, and the residuals showed you which.",
    ),
    Milestone(
        name="concrete_products",
        judge=_reaching(
            FINAL_GOAL,
            "No single new column is enough: you may need many products, made by two loops. Keep any penalty small.",
        ),
        results=("best_model",),
        hints=[
            "Plot the residuals against the predictions, and against age for mixes with and without slag.",
            "Effects that depend on each other are interactions. Add the product of every pair of columns.",
            "Keep the logarithm of age. Standardise the new columns by `X_train`, and try small ridge penalties.",
        ],
        why="It is still a linear model. All that you changed is its columns.",
    ),
]
