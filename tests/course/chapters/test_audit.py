"""Project 3: the report's own results fail without saying where, and sound repairs in any style pass."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from chapters import read
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GroupShuffleSplit, ShuffleSplit

import linreg_helpers as lh
from linreg_helpers import datasets
from linreg_helpers.exercises import check

countries = datasets.countries()
countries = countries.assign(
    log_income=np.log2(countries["income_usd"]), log_people=np.log2(countries["population"])
)
latest = countries.query("year == 2007")
SOUND = {
    "audit_trends": (3.26, 0.81, 22.8),
    "audit_formula": ([0, 5, 6, 7, 8], 6.9, 66.3, 14),
    "audit_advice": (5.8, 0.5, None, None),
}


def with_one(step, place, value):
    return check(step, (*SOUND[step][:place], value, *SOUND[step][place + 1 :]))


def fitted(formula, table=countries, **options):
    return smf.ols(f"life_years ~ {formula}", table).fit(**options)


def reported():
    """The numbers in bold, in each part's findings."""
    findings = [cell.source for cell in read("project 3").cells if "> **Finding" in cell.source]
    return [[float(number) for number in re.findall(r"\*\*(\d+\.\d+)", text)] for text in findings]


def test_the_reports_own_results_have_nine_mistakes_and_no_check_says_where():
    trends, (rmse,), formula, advice = reported()
    train, test = lh.random_split(len(countries))
    answers = {
        "audit_trends": trends,
        "audit_model": (countries.iloc[train], countries.iloc[test], rmse),
        "audit_formula": ([0, 2, 4], *formula),
        "audit_advice": advice,
    }
    said = [check(step, answer).text for step, answer in answers.items()]
    assert said == [f"{count} of the report's mistakes are still in your results." for count in (2, 2, 2, 3)]


def test_the_findings_are_what_the_reports_code_prints():
    notebook = read("project 3")
    shown = "".join(output.get("text", "") for cell in notebook.cells for output in cell.get("outputs", ()))
    assert {number for part in reported() for number in part} <= set(
        map(float, re.findall(r"\d+\.\d+", shown))
    )


@pytest.mark.parametrize(
    ("step", "part", "offset"), [("audit_trends", 0, 0), ("audit_formula", 2, 1), ("audit_advice", 3, 0)]
)
def test_each_mistake_is_seen_by_itself(step, part, offset):
    for place, value in enumerate(reported()[part], offset):
        feedback = with_one(step, place, value)
        if (step, place) == ("audit_formula", 1):  # a score goes with its columns
            feedback = check(step, ([0, 2, 4], value, *SOUND[step][2:]))
        assert feedback.passed == (value == SOUND[step][place])
        assert feedback.passed or feedback.text.startswith("One of the report's mistakes")


def test_sound_repairs_of_the_trends():
    means = countries.groupby("year")["life_years"].mean()
    z = (countries["year"] - 1980) / 20
    descended = lh.gradient_descent(z, countries["life_years"], 0.5, 200).model.w[0] / 2
    for per_decade in [10 * fitted("year").params["year"], (means[2007] - means[1952]) / 5.5, descended, 3.3]:
        assert with_one("audit_trends", 0, per_decade).passed
    for gap in [fitted("C(continent)", latest).params["C(continent)[T.Europe]"], 23]:
        assert with_one("audit_trends", 2, gap).passed
    assert "has not arrived either" in with_one("audit_trends", 0, 14.3).text
    assert "can support" in with_one("audit_trends", 1, None).text


@pytest.mark.parametrize("seed", range(20))
def test_each_of_the_models_two_mistakes_is_seen_whatever_the_split_and_the_columns(seed):
    table = countries.assign(previous=countries.groupby("country")["life_years"].shift()).dropna()
    columns = [["log_income"], ["log_income", "year", "continent"], ["log_income", "year", "log_people"]][
        seed % 3
    ]
    for leaky in (False, True):
        X, y = pd.get_dummies(table[columns + ["previous"] if leaky else columns]), table["life_years"]
        for splitter in (ShuffleSplit, GroupShuffleSplit):
            groups = table["country"] if splitter is GroupShuffleSplit else None
            train, test = next(splitter(1, test_size=0.2, random_state=seed).split(X, y, groups))
            y_pred = LinearRegression().fit(X.iloc[train], y.iloc[train]).predict(X.iloc[test])
            feedback = check(
                "audit_model", (table.iloc[train], table.iloc[test], lh.rmse(y.iloc[test], y_pred))
            )
            left = int(leaky) + int(groups is None)
            assert feedback.passed == (left == 0)
            assert ["Repaired", "One of the report's", "2 of the report's"][left] in feedback.text


def test_country_columns_on_new_countries_are_named_as_the_trouble():
    train, test = lh.group_split(countries["country"])
    feedback = check("audit_model", (countries.iloc[train], countries.iloc[test], 15))
    assert "dummy variable for each country" in feedback.text


def test_a_choice_by_the_test_countries_fails_and_nearly_any_other_passes():
    people, continents = np.log2(latest["population"]), pd.get_dummies(latest["continent"]).iloc[:, 1:]
    powers = [latest["log_income"] ** k for k in (1, 2, 3)]
    X, y = (
        np.column_stack([*powers, people, people**2, continents, np.ones(142)]),
        latest["life_years"].to_numpy(),
    )
    train, test = lh.random_split(142, seed=3)
    sets = [list(chosen) for size in range(1, 10) for chosen in combinations(range(9), size)]

    def rmse(columns, fit, scored):
        F = X[:, [*columns, 9]]
        return lh.rmse(y[scored], F[scored] @ np.linalg.lstsq(F[fit], y[fit])[0])

    def passes(fit, chooser):
        best = min(sets, key=lambda columns: rmse(columns, fit, chooser))
        return check("audit_formula", (best, round(rmse(best, train, test), 1), 66.3, 14)).passed

    splits = [lh.random_split(114, (0.75, 0.25), seed) for seed in range(20)]
    assert not any(passes(train[fit], test) for fit, _ in splits)
    assert sum(passes(train[fit], train[valid]) for fit, valid in splits) >= 19
    assert "does not belong" in with_one("audit_formula", 1, 9).text


def test_withdrawing_everything_gives_nothing_away():
    said = check("audit_advice", (None, None, None, None)).text
    assert said == "You gave `None` for a finding that these data can support."


def test_sound_ranges_for_one_country():
    fit = fitted("log_income", latest)
    low, high = fit.get_prediction({"log_income": [np.log2(5000)]}).conf_int(obs=True)[0]
    for within in [(high - low) / 2, np.quantile(fit.resid.abs(), 0.95), -np.quantile(fit.resid, 0.025)]:
        assert with_one("audit_formula", 3, within).passed
    assert "needs about two" in with_one("audit_formula", 3, fit.resid.std()).text


def test_sound_repairs_of_the_advice():
    clustered = fitted(
        "log_income", cov_type="cluster", cov_kwds={"groups": countries["country"].factorize()[0]}
    )
    rows = np.arange(len(countries)).reshape(142, 12)
    draws = [rows[np.random.RandomState(seed).randint(142, size=142)].ravel() for seed in range(300)]
    slopes = [np.polyfit(*countries[["log_income", "life_years"]].to_numpy()[draw].T, 1)[0] for draw in draws]
    for reach in [1.96 * clustered.bse["log_income"], 2 * np.std(slopes)]:
        assert with_one("audit_advice", 1, reach).passed
    for controls, enough in [
        ("C(country) + C(year)", True),
        ("C(country) + year", True),
        ("year", False),
        ("C(country)", False),
    ]:
        assert (
            with_one("audit_advice", 2, fitted(f"log_income + {controls}").params["log_income"]).passed
            == enough
        )
    assert "no row can tell" in with_one("audit_advice", 3, 80).text


@pytest.mark.parametrize("columns", [[9], [], "income", [0.5], latest])
def test_unusable_columns_get_a_sentence(columns):
    assert "`best_columns`" in with_one("audit_formula", 0, columns).text


@pytest.mark.parametrize("rows", [np.arange(28), latest[:0], latest[["year"]], None])
def test_unusable_rows_get_a_sentence(rows):
    assert "`test_table`" in check("audit_model", (countries, rows, 6)).text
