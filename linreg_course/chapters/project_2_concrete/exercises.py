"""The learner's model is scored on mixes that they never had, so no leak can improve that score."""

from typing import Any

import numpy as np

import linreg_helpers as lh
from linreg_course.checker.compare import as_array
from linreg_course.checker.crashes import advice_on
from linreg_course.checker.kinds import Function, Milestone
from linreg_course.checker.milestones import Fault, flat, score_fault
from linreg_course.checker.trial import Endless, attempt, where_it_failed
from linreg_helpers import datasets
from linreg_helpers.inputs import Array, seeded

ROWS = 779
ZEROS = "Some mixes have 0 slag, fly ash or plasticiser, and you cannot divide by 0 or take its logarithm."
LOG_GOAL, FINAL_GOAL = 8.0, 7.2
RESAMPLES = 2000


def _concrete() -> tuple[Any, Array, Array]:
    table = datasets.concrete_project()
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
    torn = sum(np.ptp(fold[mix == m]) > 0 for m in np.unique(mix))
    if torn:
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
        leak = (
            f"`{name}` is a leak: it comes from a fit to all the rows. "
            "Fit again in every round, without that round's fold."
        )
        meanings = {
            leak: lh.rmse(y, lh.least_squares(features, y).predict(features)),
            f"`{name}` is the mean of five RMSEs. Pool the residuals, and take the root last.": (
                float(np.mean([np.sqrt(np.mean(part**2)) for part in e]))
            ),
            f"`{name}` is the MSE. Take its square root.": right**2,
        }
        unknown = (
            f"`{name}` does not fit your folds. "
            "Use the eight columns of `concrete_X`, and predict each row once."
        )
        fault = score_fault(value, right, meanings, 0.005, unknown)
        if fault:
            raise Fault(fault)
    return ""


def _advice(error: BaseException, table: Any) -> str:
    if isinstance(error, KeyError) or type(error).__name__ == "InvalidIndexError":
        names = ", ".join(f"`{name}`" for name in table.columns)
        return (
            f'The tables give their columns by name, as in `X_train["water"]`. The names are {names}. '
            "The rows of `X_new` are in none of your own tables."
        )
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
    result = as_array(trial.result)
    if result is None:
        raise Fault(
            "Your function should return the predictions for `X_new`, as in `return model.predict(…)`."
        )
    if result.squeeze().shape != (len(X_new),):
        raise Fault(
            f"Your function's result should be {len(X_new)} numbers, but it has the shape {result.shape}."
        )
    y_pred = result.ravel()
    if not np.abs(y_pred).max() < 100 * y_train.max():
        raise Fault(
            "Your predictions are enormous, or not numbers. If you use descent, it diverged: standardise, and lower "
            f"the rate. Did you change `X_new` just as you changed `X_train`? {ZEROS}"
        )
    return y_pred


def _sealed_score(model: Function) -> tuple[float, float, float]:
    """The RMSE, and its 95% interval from a bootstrap of whole families of mixes."""
    from linreg_helpers.datasets.sealed import sealed_concrete  # it needs pandas

    X, y, _ = _concrete()
    sealed = sealed_concrete()
    squares = (_predictions(model, X, y, sealed[X.columns]) - sealed["strength_mpa"]) ** 2
    families = squares.groupby(sealed["family"])
    sums, sizes = families.sum().to_numpy(), families.size().to_numpy()
    drawn = seeded(0).randint(len(sums), size=(RESAMPLES, len(sums)))
    low, high = np.quantile(np.sqrt(sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1)), [0.025, 0.975])
    return np.sqrt(squares.mean()), low, high


def _reaching(goal: float, claim_name: str, advice: str) -> Function:
    def judge(model: Any, claimed: Any) -> str:
        if not callable(model):
            raise Fault("Hand in the function itself: its name, with no brackets or arguments after it.")
        (claim,) = flat(claimed, claim_name, 1)
        rmse, low, high = _sealed_score(model)
        found = (
            f"You found an RMSE of {claim:.2f}. On the sealed mixes it is {rmse:.2f}, "
            f"and with other such mixes it could well be {low:.1f} to {high:.1f}."
        )
        if rmse > _concrete()[1].std():
            raise Fault(
                f"{found} That is worse than the baseline. Did you change `X_new` just as you changed `X_train`? "
                "If you took the logarithm of the labels, did you undo it?"
            )
        if not claim >= low:
            raise Fault(
                f"{found} So your own score promises more than your model keeps. "
                "Did the labels of a held-out fold help to make a column, to choose one, or to fit the model?"
            )
        if rmse > goal:
            raise Fault(f"{found} The goal is {goal}. {advice}")
        return found

    return judge


AFTER_CHAPTER = 10
EXERCISES = [
    Milestone(
        name="concrete_folds",
        needs="pandas",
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
        needs="pandas",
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
        needs="pandas",
        judge=_reaching(
            LOG_GOAL,
            "curved_rmse",
            "Plot your residuals against each column. Which plot has the clearest shape?",
        ),
        results=("curved_model", "curved_rmse"),
        hints=[
            "Plot the residuals against each of the eight columns in turn. One plot bends sharply.",
            "Concrete gains more from day 3 to day 7 than from day 28 to day 56. Which curve has that shape?",
            "Replace `age_days` by its logarithm, in both `X_train` and `X_new`.",
        ],
        why="The residuals can show which column needs another shape.",
    ),
    Milestone(
        name="concrete_products",
        needs="pandas",
        judge=_reaching(
            FINAL_GOAL,
            "best_rmse",
            "Plot your new residuals against each column again. Which plots still bend?",
        ),
        results=("best_model", "best_rmse"),
        hints=[
            "Keep the logarithm of age. Plot the new residuals against each column, and look for a bend.",
            "A bend needs a square or a root. If an ingredient's effect depends on age, it needs a product.",
            "Try the square root of the plasticiser, and slag times the logarithm of age.",
        ],
        why="A linear model can follow curves, if its columns do.",
    ),
]
