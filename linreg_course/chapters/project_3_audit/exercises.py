"""The audit. tests/course/chapters/test_audit.py holds each range to the sound methods that it must let through."""

from typing import Any

import numpy as np

import linreg_helpers as lh
from linreg_course.checker.kinds import Milestone
from linreg_course.checker.milestones import Fault, flat
from linreg_helpers import datasets

from .findings import WITHDRAWN_NEEDLESSLY, Finding, Verdict, conclusion

CONTINENTS = ["Africa", "Americas", "Asia", "Europe", "Oceania"]  # not words
# On any rows, the previous life expectancy gives an RMSE below this, and a model without it one above.
LEAKY_RMSE = 3.0
# Formulas that the test countries choose score below this there. Fewer than 2 in 100 honest choices do.
LUCKY_RMSE = 5.5
REPORTED_COLUMNS = [0, 2, 4]

PER_DECADE = Finding(
    name="per_decade",
    sound=(3.15, 3.4),
    reported=(15.5, 16),
    lesson="Repaired: descent had not arrived. Its loss looked flat only because the bias was crawling.",
    attempts={
        "`per_decade` is better, but your descent has not arrived either. Compare it with the exact solver.": (
            3.4,
            15.5,
        ),
        "`per_decade` is the gain in one year. A decade has ten.": (0.31, 0.34),
    },
)
CORRELATION = Finding(
    name="correlation",
    sound=(0.8, 0.815),
    otherwise="The report's `{name}` was right: for 2007, and with the logarithm of income.",
)
GAP = Finding(
    name="europe_minus_africa",
    sound=(22.7, 23),
    reported=(21, 21.5),
    lesson="Repaired: the continents were numbered by the alphabet, and a line was forced through them.",
    attempts={"`europe_minus_africa` should be for 2007 alone.": (23.01, 23.1)},
)
ESTIMATE = Finding(
    name="estimate_at_5000",
    sound=(65, 67.5),
    otherwise="The report's `{name}` was right: for 2007, from the logarithm of income.",
)
WITHIN = Finding(
    name="within",
    sound=(10, 22),
    reported=(1, 1.3),
    lesson="Repaired: that range was for the mean of such countries. One country needs a prediction interval. "
    "Even that is rough: the largest misses are all countries that live shorter lives than it says.",
    attempts={"`within` is about one RMSE. A range that holds 95 countries in 100 needs about two.": (6, 8)},
)
PER_DOUBLING = Finding(
    name="per_doubling",
    sound=(5.75, 5.9),
    otherwise="The report's `{name}` was right. Give it for all the rows together, with one decimal.",
)
TO_EACH_SIDE = Finding(
    name="to_each_side",
    sound=(0.4, 0.6),
    reported=(0.19, 0.21),
    lesson="Repaired: a country's twelve rows are not independent, so the interval was far too narrow.",
    attempts={
        "`to_each_side` is one standard error. A 95% interval reaches about two.": (0.23, 0.27),
        "`to_each_side` is the whole width. Give half of it.": (0.9, 1.1),
        "`to_each_side` comes from five groups, which are too few. Which rows really belong together?": (
            1.3,
            2.6,
        ),
    },
)
PROGRAMME = Finding(
    name="programme_adds",
    sound=(0.9, 1.4),
    reported=(5.75, 5.9),
    lesson="Repaired: a weight was read as a cause. With the country and the year held fixed, far less is left. "
    "Even that need not be a cause, so say so in your report.",
    if_withdrawn="Repaired: a weight was read as a cause. Only an experiment, or a diagram that you can defend, "
    "could say what a programme does.",
    otherwise="`{name}` has changed, but it still compares rows that differ in much more than income.",
)
IN_2100 = Finding(
    name="life_in_2100",
    sound=None,
    reported=(98.5, 99),
    if_withdrawn="Repaired: 2100 is far beyond the data, and the gains were already slowing down.",
    otherwise="`{name}` has changed. But another curve would give another number, and no row can tell which is right.",
)


def _countries_of(table: Any, name: str) -> set[str]:
    if "country" not in getattr(table, "columns", ()):
        raise Fault(f"`{name}` must be a table with the column `country`, such as `countries.iloc[rows]`.")
    if table.empty:
        raise Fault(f"`{name}` has no rows.")
    return set(table["country"])


def trends(per_decade: Any, correlation: Any, gap: Any) -> str:
    return conclusion([PER_DECADE.verdict(per_decade), CORRELATION.verdict(correlation), GAP.verdict(gap)])


def model(training_table: Any, test_table: Any, expected_rmse: Any) -> str:
    split = Verdict(
        "repaired", "Repaired: the test must be on whole countries that the model has never seen."
    )
    if _countries_of(training_table, "training_table") & _countries_of(test_table, "test_table"):
        split = Verdict("still wrong")  # not words
    leak = Finding(
        name="expected_rmse",
        sound=(LEAKY_RMSE, 9.5),
        reported=(0.5, LEAKY_RMSE),
        lesson="Repaired: the previous life expectancy is a leak. A country without records does not have it. "
        "(The check cannot see your model, only that its RMSE is plausible. Sound models give about 6.)",
        attempts={
            "`expected_rmse` may be honest, but the model is poor. What can a dummy variable for each country say "
            "about a new one?": (9.5, 25)
        },
        otherwise="`{name}` should be an RMSE in years.",
    )
    return conclusion([split, leak.verdict(expected_rmse)])


def _test_rmse(columns: list[int]) -> float:
    """Of a formula that is fitted to all the report's training countries."""
    latest = datasets.countries().query("year == 2007")  # not words
    candidates = np.column_stack(
        [
            lh.polynomial_features(np.log2(latest["income_usd"]), 3),
            lh.polynomial_features(np.log2(latest["population"]), 2),
            lh.one_hot(latest["continent"], CONTINENTS),
        ]
    )
    X, y = candidates[:, columns], latest["life_years"].to_numpy()
    train, test = lh.random_split(len(latest), seed=3)
    return lh.rmse(y[test], lh.least_squares(X[train], y[train]).predict(X[test]))


def _choice(best_columns: Any, formula_rmse: Any) -> Verdict:
    if best_columns is None or formula_rmse is None:
        return WITHDRAWN_NEEDLESSLY
    given = flat(best_columns, "best_columns")
    if not np.isin(given, range(9)).all():
        raise Fault("`best_columns` should list column numbers from 0 to 8, such as `[0, 5, 6]`.")
    columns = np.unique(given).astype(int).tolist()
    (claimed,), rmse = flat(formula_rmse, "formula_rmse", 1), _test_rmse(columns)
    if not abs(claimed - rmse) < 0.06:
        return Verdict(
            "spoilt",
            "`formula_rmse` does not belong to your columns. Fit them to all 114 of the report's training "
            "countries, and score them on its 28 test countries.",
        )
    if columns == REPORTED_COLUMNS:
        return Verdict("still wrong")  # not words
    if rmse < LUCKY_RMSE:
        return Verdict(
            "spoilt",
            "Your columns are among the luckiest for the test countries, as happens when those take part in the "
            "choice. If they did not, it was chance: cross-validation chooses more steadily than one validation set.",
        )
    return Verdict(
        "repaired", "Repaired: the test set chose among 511 formulas, so the winner's score was partly luck."
    )


def formula(best_columns: Any, formula_rmse: Any, estimate: Any, within: Any) -> str:
    return conclusion(
        [_choice(best_columns, formula_rmse), ESTIMATE.verdict(estimate), WITHIN.verdict(within)]
    )


def advice(*given: Any) -> str:
    findings = [PER_DOUBLING, TO_EACH_SIDE, PROGRAMME, IN_2100]
    return conclusion([finding.verdict(value) for finding, value in zip(findings, given, strict=True)])


AFTER_CHAPTER = 17
EXERCISES = [
    Milestone(
        name="audit_trends",
        needs="pandas",
        judge=trends,
        results=("per_decade", "correlation", "europe_minus_africa"),
        hints=[
            "Test each finding in a second, simpler way. What do plain means of the rows say?",
            "Two findings are wrong. For one, print the run itself. For the other, look at what the column holds.",
            "Compare descent with `lh.least_squares`. And a category needs dummy variables, not the numbers 0 to 4.",
        ],
        why="",
    ),
    Milestone(
        name="audit_model",
        needs="pandas",
        judge=model,
        results=("training_table", "test_table", "expected_rmse"),
        hints=[
            "Read again what the charity wants this model for. There are two mistakes.",
            "Go through the columns: will the charity know each one? And how new to the model is a test row?",
            "Drop `previous` and the country columns: a new country has neither. Split with `lh.group_split`.",
        ],
        why="",
    ),
    Milestone(
        name="audit_formula",
        needs="pandas",
        judge=formula,
        results=("best_columns", "formula_rmse", "estimate_at_5000", "within"),
        hints=[
            "Two of the three findings are wrong. Both promise too small an error.",
            "How often was the test set used? And is the range about a mean, or about one country?",
            "Choose the columns on validation rows, and test once. The range needs a prediction interval.",
        ],
        why="",
    ),
    Milestone(
        name="audit_advice",
        needs="pandas",
        judge=advice,
        results=("per_doubling", "to_each_side", "programme_adds", "life_in_2100"),
        hints=[
            "Only one of the four findings is right. Read the words as carefully as the code.",
            "Are there really 1,704 independent rows? Who decided each country's income? Where does the data end?",
            "Give `lh.uncertainty` the countries as `groups`. The last two findings cannot be supported.",
        ],
        why="",
    ),
]
