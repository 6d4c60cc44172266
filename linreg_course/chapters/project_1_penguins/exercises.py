"""Each step is judged on the learner's own split, so any sound method passes."""

from typing import Any

import numpy as np

import linreg_helpers as lh
from linreg_course.checker.kinds import Milestone
from linreg_course.checker.milestones import Fault, flat, nearest, score_fault
from linreg_helpers import datasets
from linreg_helpers.inputs import Array
from linreg_helpers.splits import Rows
from linreg_helpers.surface import CostSurface

BIRDS = 342
DIVERGED = "Your descent diverged: the learning rate is above the limit, or the step has the wrong sign."
SPLITS_LEVEL = 1e-4  # of the Kolmogorov–Smirnov tests, so at most 3 random splits in 10,000 are refused

_latest_training_rows: list[int] = []  # the last step's check is not given them


def _penguins() -> tuple[Array, Array]:
    flipper, mass = datasets.arrays("penguins", "flipper_length_mm", "body_mass_g")
    return flipper, mass


def chance_of_differing(first: Array, second: Array) -> float:
    """The two-sample Kolmogorov–Smirnov test's p-value, by Smirnov's formula for a small one."""
    both = np.concatenate([first, second])
    shares = [
        np.searchsorted(np.sort(sample), both, side="right") / len(sample) for sample in (first, second)
    ]
    largest_gap = np.abs(shares[0] - shares[1]).max()
    return float(2 * np.exp(-2 * largest_gap**2 * len(first) * len(second) / len(both)))


def _rows(given: Any, name: str) -> Rows:
    rows = flat(given, name)
    if len(rows) == BIRDS and np.isin(rows, (0, 1)).all():  # a mask
        rows = np.flatnonzero(rows).astype(float)
    if len(rows) == 1:
        raise Fault(
            f"`{name}` is one number. It should be a list of row numbers, with one for each penguin in the set."
        )
    if not np.isin(rows, range(BIRDS)).all() or np.isin(rows, _penguins()[0]).all():
        raise Fault(f"`{name}` should hold row numbers, from 0 to {BIRDS - 1}, and not the measurements.")
    if len(np.unique(rows)) < len(rows):
        raise Fault(f"`{name}` names some penguins twice. Shuffle the row numbers once, and cut them in two.")
    return rows.astype(int)


def _sets(train_rows: Any, test_rows: Any) -> tuple[Rows, Rows]:
    train, test = _rows(train_rows, "train_rows"), _rows(test_rows, "test_rows")
    shared = len(np.intersect1d(train, test))
    if shared:
        raise Fault(
            f"This is a leak: the two sets share {shared} of their rows. A test row must be new to the model."
        )
    if len(train) < BIRDS / 2 or len(test) < 30:
        raise Fault(
            f"You have {len(train)} rows to train and {len(test)} to test. "
            "Train on at least half of the penguins, and keep at least 30 for the test."
        )
    _latest_training_rows[:] = train
    return train, test


def split(train_rows: Any, test_rows: Any) -> str:
    train, test = _sets(train_rows, test_rows)
    x, y = _penguins()
    ways_to_differ = {
        "Your test rows come from one part of the table, which is sorted by species.": np.arange(
            BIRDS, dtype=float
        ),
        "Your two sets have very different flippers.": x,
        "Your two sets have very different masses.": y,
    }
    chances = {
        sentence: chance_of_differing(values[train], values[test])
        for sentence, values in ways_to_differ.items()
    }
    clearest = min(chances, key=chances.__getitem__)
    if chances[clearest] < SPLITS_LEVEL:
        raise Fault(f"{clearest} A random split would hardly ever do that. Shuffle before you cut.")
    return f"{len(train)} penguins to train, and {len(test)} to test."


def scaling(train_rows: Any, test_rows: Any, z_train: Any, z_test: Any) -> str:
    (train, test), (x, _) = _sets(train_rows, test_rows), _penguins()
    z, z_new = flat(z_train, "z_train", len(train)), flat(z_test, "z_test", len(test))
    factor, shift = np.polyfit(x[train], np.nan_to_num(z), 1)
    if not np.ptp(z) or not np.allclose(factor * x[train] + shift, z, rtol=0, atol=1e-4 * np.ptp(z)):
        raise Fault(
            "`z_train` should be the flipper lengths of `train_rows`, in that order, shifted and divided."
        )
    if not np.allclose(factor * x[test] + shift, z_new, rtol=0, atol=1e-4 * np.ptp(z)):
        raise Fault(
            "The two sets are scaled differently. Use the training set's numbers for the test set too."
        )
    leaks = {
        ("mean", "test"): "You scaled by the test rows' mean. That is a leak: use the training rows' mean.",
        (
            "mean",
            "all",
        ): "You scaled by the mean of all the rows. That is a small leak: use the training rows'.",
        (
            "spread",
            "test",
        ): "You scaled by the test rows' spread. That is a leak: use the training rows' spread.",
        (
            "spread",
            "all",
        ): "You scaled by the spread of all the rows. That is a small leak: use the training rows'.",
    }
    used: list[tuple[str, Any, float]] = [("mean", np.mean, -shift / factor), ("spread", np.std, 1 / factor)]
    for statistic, measure, value in used:
        sources = {"training": measure(x[train]), "test": measure(x[test]), "all": measure(x)}
        source = nearest(value, sources, 1e-7)
        is_round = np.isclose(value, round(value))  # such as 200, which a mean may equal by chance
        if source == "test" and not is_round:
            raise Fault(leaks[statistic, "test"])
        if source == "all":
            raise Fault(leaks[statistic, "all"])
    steepest, flattest = CostSurface(z, z).curvatures
    if steepest > 5000 * flattest:
        raise Fault(
            "With this feature, descent needs more than ten thousand steps, even at a good rate. "
            f"Your values run from {z.min():.3g} to {z.max():.3g}. They should spread from about −2 to about 2."
        )
    return (
        f"Your stable limit is {2 / steepest:.3g}. In millimetres it was {lh.max_stable_rate(x[train]):.1e}."
    )


def descent(train_rows: Any, test_rows: Any, history: Any) -> str:
    (train, _), (x, y) = _sets(train_rows, test_rows), _penguins()
    losses = flat(history, "history")
    if len(losses) < 2:
        raise Fault("`history` should hold the training MSE after every step. Append to it inside your loop.")
    lowest, of_all = (lh.mse(y[r], lh.least_squares(x[r], y[r]).predict(x[r])) for r in (train, slice(None)))
    if not losses[-1] <= 1.001 * losses[0]:
        raise Fault(DIVERGED)
    meanings = {
        "": lowest,
        "This is a leak: you trained on all the penguins, and so on the test set too.": of_all,
        "Your history holds J. Record the MSE, which is twice as large.": lowest / 2,
        "Your history holds the square root of the MSE. Record the MSE itself.": lowest**0.5,
        "Your history holds the sum of the squares. Record their mean.": lowest * len(train),
        "Your masses are in kilograms. Keep them in grams.": lowest / 1e6,
    }
    flat_at_the_end = np.isclose(losses[-1], losses[-2], rtol=1e-6)
    meaning = nearest(losses[-1], meanings, 1e-4)
    if flat_at_the_end and meaning:
        raise Fault(meaning)
    if losses[-1] < 0.999 * lowest:
        raise Fault(
            f"No line has an MSE below {lowest:,.0f} on your training rows. Check what you record, and on which rows."
        )
    if losses[-1] > 1.001 * lowest:
        raise Fault(
            f"Your MSE ends at {losses[-1]:,.0f}, and the best line has {lowest:,.0f}. "
            + (
                "It has stopped falling. Are both w and b updated, and are the masses in the same order as `z_train`?"
                if flat_at_the_end
                else "Descent has not arrived yet. Take more steps, or use about half of the limit as your rate."
            )
        )
    return f"Your MSE fell from {losses[0]:,.0f} to {losses[-1]:,.0f}."


def score(train_rows: Any, test_rows: Any, line_miss: Any, baseline_miss: Any) -> str:
    (train, test), (x, y) = _sets(train_rows, test_rows), _penguins()
    every, misses = np.arange(BIRDS), []
    # A line through a feature that is always 0 is the mean.
    for name, given, feature in [("line_miss", line_miss, x), ("baseline_miss", baseline_miss, 0 * x)]:

        def miss(fit: Rows, scored: Rows, metric: Any = lh.rmse, feature: Array = feature) -> float:
            return metric(y[scored], lh.least_squares(feature[fit], y[fit]).predict(feature[scored]))

        (value,), right = flat(given, name, 1), miss(train, test)
        meanings = {
            f"`{name}` is a leak: it comes from a fit to all the penguins. Use the training rows alone.": (
                miss(every, test)
            ),
            f"`{name}` is a leak: it comes from a fit to the test rows. Use the training rows alone.": (
                miss(test, test)
            ),
            f"`{name}` is measured on the training rows. Measure it on the test rows.": miss(train, train),
            f"`{name}` is measured on all the rows. Measure it on the test rows.": miss(train, every),
            f"`{name}` is the MSE. Take its square root, to get grams.": right**2,
            f"`{name}` is the mean absolute error. Give the square root of the MSE.": (
                miss(train, test, lh.mae)
            ),
        }
        unknown = f"`{name}` does not fit your split. Predict the test penguins, and take the square root of the MSE."
        fault = score_fault(value, right, meanings, 0.01, unknown)
        if fault:
            raise Fault(fault)
        misses.append(value)
    return f"The flipper cuts the RMSE by {1 - misses[0] / misses[1]:.0%}."


def formula(grams_per_mm: Any, mass_at_210: Any) -> str:
    x, y = _penguins()
    (slope,), (mass,) = flat(grams_per_mm, "grams_per_mm", 1), flat(mass_at_210, "mass_at_210", 1)
    if not np.isfinite([slope, mass]).all():
        raise Fault(DIVERGED)
    if not _latest_training_rows:
        raise Fault("This check needs your split. Check step 2, and then this one again.")
    own = lh.least_squares(x[_latest_training_rows], y[_latest_training_rows])
    of_all = lh.least_squares(x, y)  # a tested method may be fitted again, to all the rows
    # Step 4 accepts a descent that is this far from the best line.
    lines = [line for line in (own, of_all) if abs(slope - line.w[0]) < 1]
    if not lines:
        raise Fault(
            "That is not the slope of your line, in grams per millimetre. "
            "If you divided the lengths by a number, divide w by it too."
        )
    if not any(abs(mass - line.predict([210])[0]) < 20 for line in lines):
        raise Fault(
            "The slope is right, but the mass is not. Scale 210 as you scaled the other lengths, before you predict."
        )
    return f"With all {BIRDS} penguins, the exact slope is {of_all.w[0]:.2f} grams per millimetre."


SETS = ("train_rows", "test_rows")
AFTER_CHAPTER = 5
EXERCISES = [
    Milestone(
        name="penguin_split",
        judge=split,
        results=SETS,
        hints=[
            "Look at the species of the first and the last rows. Is a plain cut fair?",
            "Chapter 1 shuffled the row numbers with `permutation`. Chapter 5 used `lh.random_split`.",
        ],
        why="From now on, the test rows take no part in anything until step 6.",
    ),
    Milestone(
        name="penguin_scaling",
        judge=scaling,
        results=(*SETS, "z_train", "z_test"),
        earlier=2,
        hints=[
            "The lengths are all near 200. What could you subtract, so that they lie around 0?",
            "Subtract the mean of the training lengths, and divide by 10. Use those same two numbers for the test set.",
        ],
        why="Keep the numbers that you used: every new penguin must be scaled by them too.",
    ),
    Milestone(
        name="penguin_descent",
        judge=descent,
        results=(*SETS, "history"),
        earlier=2,
        hints=[
            "Start from w = b = 0. Each step needs the residuals, the two slopes, and an update of both parameters.",
            "The slopes are `np.mean(e * z_train)` and `np.mean(e)`. Append `np.mean(e**2)` to a list at each step.",
            "`lh.max_stable_rate(z_train)` gives the limit. Try half of it, and 1,000 steps.",
        ],
        why="No line does better on your training rows.",
    ),
    Milestone(
        name="penguin_score",
        judge=score,
        results=(*SETS, "line_miss", "baseline_miss"),
        earlier=2,
        hints=[
            "The line predicts `w * z_test + b`. The baseline predicts one number for every penguin.",
            "That number is the mean mass of the training penguins. For each model, take `np.sqrt(np.mean(e**2))`.",
        ],
        why="Both scores come from penguins that neither model has seen.",
    ),
    Milestone(
        name="penguin_formula",
        judge=formula,
        results=("grams_per_mm", "mass_at_210"),
        hints=[
            "Your w is in grams per unit of z. How many millimetres is one unit of z?",
            "Divide w by the number that you divided the lengths by. For the mass, turn 210 into a z first.",
        ],
        why="",
    ),
]
