"""Every declared exercise: its solution passes, and each declared mistake gets its own sentence."""

import importlib.util
import operator
import re
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from chapters import NUMBERED, WITH_A_COUNT, declared, exercise_cells, read
from history import ROOT
from sklearn.linear_model import Ridge

import linreg_helpers as lh
from linreg_course.catalogue import BY_CHAPTER, BY_NAME, WARM_UPS, add
from linreg_course.checker.diagnose import judge_function
from linreg_course.checker.host import JUPYTER
from linreg_course.checker.kinds import ByHand, Coding, Milestone, OnData
from linreg_course.checker.source import without_annotations
from linreg_helpers import datasets
from linreg_helpers.datasets.columns import SETS
from linreg_helpers.exercises import check, hint, solution

SPECIES = ["Adelie", "Chinstrap", "Gentoo"]


def named(exercise):
    return f"{exercise.name}-pytorch" if exercise in BY_CHAPTER[11] else exercise.name


# test_projects.py has the projects' steps.
EXERCISES = [
    e.worked_out() if isinstance(e, OnData) else e for e in BY_NAME.values() if not isinstance(e, Milestone)
]
every_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=named)


def wrong_answers(exercise):
    if isinstance(exercise, Coding):
        return exercise.wrong_versions()
    if isinstance(exercise, ByHand):
        return list(exercise.mistakes.items())
    return [(sentence, letter) for letter, sentence in exercise.mistakes.items()]


@every_exercise
def test_each_mistake_is_named_and_none_is_taken_for_another(exercise, monkeypatch, pytestconfig):
    if not pytestconfig.getoption("--all"):  # the search through mutations takes nearly all the time
        monkeypatch.setattr("linreg_course.checker.diagnose.find_slips", lambda *_, **__: None)
    # A process for each would take minutes. test_answer_sets.py has them.
    monkeypatch.setattr("linreg_course.checker.host._host", replace(JUPYTER, run_safely=operator.call))
    assert len(wrong_answers(exercise)) >= 2
    for sentence, answer in wrong_answers(exercise):
        feedback = check(exercise.name, answer)
        assert (feedback.passed, feedback.mistake) == (False, sentence)


@every_exercise
def test_hints_come_one_at_a_time_and_the_solution_gives_its_reason(exercise):
    is_warm_up = any(exercise in questions for questions in WARM_UPS.values())
    assert len(exercise.hints) in ([1] if is_warm_up else [2, 3])
    last = [hint(exercise.name) for _ in exercise.hints][-1]
    assert all(text in last.text for text in exercise.hints)
    assert exercise.why in solution(exercise.name).text


@pytest.mark.parametrize("exercise", [e for e in EXERCISES if isinstance(e, Coding)], ids=named)
def test_a_wrong_answer_like_no_other_gets_feedback(exercise):
    def odd(*given):
        right = exercise.reference(*given)
        return [np.cos(part) for part in right] if exercise.results else np.cos(right)

    feedback = check(exercise.name, odd)
    assert feedback.attempted and not feedback.passed


def test_answers_from_real_data_agree_with_another_route():
    cars, ames = datasets.cars(), datasets.ames()
    american, old = cars["origin"] == "America", ames["year_built"] < 2000
    old_line = np.polyfit(ames["living_sqft"][old], ames["price_usd"][old], 1)
    answers = {
        "dealers_rule": np.mean(np.abs(31 - 8 * (cars["weight_lb"] / 1000 - 2) - cars["mpg"])),
        "garage_worth": np.polyfit(ames["garage_sqft"], ames["price_usd"], 1)[0],
        "two_car_slopes": [
            1000 * np.polyfit(cars["weight_lb"][r], cars["mpg"][r], 1)[0] for r in (~american, american)
        ],
        "sports_car": np.exp(
            np.polyval(np.polyfit(np.log(cars["horsepower"]), np.log(cars["mpg"]), 1), np.log(400))
        ),
        "newest_houses": np.mean(np.polyval(old_line, ames["living_sqft"][~old]) - ames["price_usd"][~old]),
    }
    penguins = datasets.penguins()
    flipper, mass = penguins["flipper_length_mm"], penguins["body_mass_g"]
    by_species = lh.uncertainty(np.column_stack([flipper, lh.one_hot(penguins["species"], SPECIES)]), mass)
    at_210 = sm.OLS(mass, sm.add_constant(flipper - 210)).fit()
    Z = lh.Standardizer.fit(X := cars[["horsepower", "weight_lb"]]).transform(X)
    Z = np.column_stack([Z, lh.one_hot(cars["origin"], ["", "America", "Europe", "Japan"])])
    bills = sm.OLS(mass, sm.add_constant(penguins[["bill_length_mm", "flipper_length_mm"]])).fit(
        cov_type="HC3", use_t=True
    )
    answers |= {
        "bill_interval": bills.conf_int().loc["bill_length_mm"],
        "car_pipeline": lh.ridge(Z, cars["mpg"], 0.5).predict(Z)[0],
        "species_gap": (by_species.model.w[2], by_species.standard_errors[2]),
        "one_penguin": at_210.params["const"]
        + np.array([-1.967, 1.967]) * np.hypot(at_210.bse["const"], at_210.scale**0.5),
    }
    r = np.corrcoef(cars["horsepower"], cars["weight_lb"])[0, 1]
    car_fit = sm.OLS(cars["mpg"], sm.add_constant(cars[["weight_lb", "horsepower"]])).fit()
    # A studentised residual is the t statistic of a dummy variable for that one row.
    only_that_car = np.arange(len(cars)) == car_fit.resid.abs().argmax()
    slope = flipper @ mass / (flipper @ flipper)
    moves = [
        (flipper @ mass - f * m) / (flipper @ flipper - f * f) - slope
        for f, m in zip(flipper, mass, strict=True)
    ]
    answers |= {
        "cars_valley": (1 + r) / (1 - r),
        "before_the_training": [
            sm.OLS(men["earnings_1975"], sm.add_constant(1.0 * (men["group"] == "trained")))
            .fit()
            .params.iloc[1]
            for men in (
                datasets.job_training().query(f"group != {other!r}") for other in ("survey", "control")
            )
        ],
        "filled_gap": (60 + 70) / 2,
        "grams_per_millimetre": slope + np.array([-1.967, 1.967]) * np.linalg.norm(moves),
        "heavy_cars": np.average(cars["mpg"], weights=cars["weight_lb"] > 4500),
        "oddest_car": sm.OLS(cars["mpg"], np.column_stack([car_fit.model.exog, only_that_car]))
        .fit()
        .tvalues.iloc[-1],
    }
    assert check("species_gap", (267, 97)).passed and "HC3" in check("species_gap", (267, 95)).text
    assert {e.name for e in BY_NAME.values() if isinstance(e, OnData)} == set(answers)
    assert all(check(name, answer).passed for name, answer in answers.items())


def test_each_prediction_survives_the_test_that_the_learner_is_told_to_make():
    prices, tried = np.array([3, 4, 5, 8, 30]), np.linspace(0, 30, 301)
    e = tried[:, None] - prices
    assert check("one_price", (tried[np.sum(e**2, 1).argmin()], tried[np.abs(e).sum(1).argmin()])).passed
    x, _ = datasets.toy_houses()
    assert check("ten_copies", lh.max_stable_rate(np.column_stack([(x - x.mean()) / x.std()] * 10))).passed
    assert check("shortest_weights", np.linalg.pinv(np.column_stack([x, 2 * x])) @ (10 * x)).passed
    assert check("shadow", np.array([3, 4]) * np.linalg.lstsq([[3], [4]], [2, 11])[0]).passed
    assert check("steps_needed", next(k for k in range(9999) if 0.998**k < 0.01)).passed
    for Z, y in BY_NAME["penalty_for_zero"].cases():
        penalty = BY_NAME["penalty_for_zero"].reference(Z, y)
        assert lh.lasso(Z, y, 0.999 * penalty).w.any() and not lh.lasso(Z, y, 1.001 * penalty).w.any()
    for X, y, penalty in BY_NAME["ridge_by_formula"].cases():
        theirs = Ridge(alpha=len(y) * penalty).fit(X, y)
        found = BY_NAME["ridge_by_formula"].reference(X, y, penalty)
        assert np.append(*found) == pytest.approx([*theirs.coef_, theirs.intercept_])


def test_every_fact_holds_for_the_reference():
    with_facts = [e for e in BY_NAME.values() if isinstance(e, Coding) and e.facts]
    held = [e.facts(e.reference(*inputs), *inputs) for e in with_facts for inputs in e.cases()]
    assert held and all(all(facts.values()) for facts in held)


def test_every_exercise_cell_is_declared_in_its_chapter():
    in_notebooks = {number: list(exercise_cells(read(number))) for number in NUMBERED}
    wanted = {number: [exercise.name for exercise in declared(number)] for number in WITH_A_COUNT}
    assert {number: names for number, names in in_notebooks.items() if names} == wanted


def test_the_released_chapters_keep_at_least_three_exercises():
    assert min(len(BY_CHAPTER[number]) for number in range(1, 13)) >= 3


def test_two_exercises_cannot_share_a_name():
    with pytest.raises(ValueError, match="'mse', and that name is taken"):
        add(3, BY_NAME["mse"])


def test_the_manuals_example_exercise_works(tmp_path):
    manual = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    (file := tmp_path / "example.py").write_text(
        re.search(r"```python\n(import .*?)```", manual, re.DOTALL)[1]
    )
    spec = importlib.util.spec_from_file_location("linreg_course.chapters.example", file)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    (exercise,) = module.EXERCISES
    assert [judge_function(exercise, wrong).mistake for _, wrong in exercise.wrong_versions()] == list(
        exercise.mistakes
    )
    assert (
        without_annotations(exercise.reference, "mae")
        == "def mae(y, y_pred):\n    return np.mean(np.abs(y_pred - y))"
    )


@pytest.mark.parametrize("name", SETS)
def test_arrays_are_the_columns_that_pandas_reads(name):
    table = getattr(datasets, name)()
    for column, values in zip(table, datasets.arrays(name, *table), strict=True):
        assert values.tolist() == table[column].tolist()
        values[:] = values[0]  # the learner's own copy
    assert datasets.arrays(name, table.columns[-1])[0].tolist() == table.iloc[:, -1].tolist()


@pytest.mark.parametrize("arguments", [["cars"], ["cars", "MPG"], ["cars", ["mpg"]], ["mpg", "cars"]])
def test_arrays_says_what_there_is(arguments):
    with pytest.raises(ValueError, match="mpg, horsepower|ames, anscombe"):
        datasets.arrays(*arguments)
