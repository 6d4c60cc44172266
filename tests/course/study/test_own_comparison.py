"""Chapter 12's comparison with baselines, against scikit-learn and by simulation."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import bootstrap
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict

import linreg_helpers as lh
from linreg_course.study.baselines import baselines
from linreg_course.study.comparison import UNCHANGED, Comparison
from linreg_course.study.encoder import Encoder
from linreg_course.study.scores import score_table
from linreg_helpers import datasets
from linreg_helpers.datasets import Study


def compared(table, *arguments, **choices):
    """Without a file, for speed."""
    return Comparison(Encoder.fit(Study(*arguments, **choices), table), table, "").table


def forecasts(table, known, **choices):
    """The baselines for the rows after the first `known`."""
    study = Study("y", **{"dates": "t", "split": "time", "split_by": "t"} | choices)
    return baselines(study, table.sample(frac=1, random_state=0), [(table[:known], table[known:])])


def test_cross_validation_is_scikit_learns_and_never_sees_the_test_rows(prepare):
    cars, names = datasets.cars(), ["horsepower", "weight_lb"]
    data = prepare(cars, "mpg", names)
    rows = pd.concat([data.train, data.valid])
    theirs = cross_val_predict(LinearRegression(), rows[names], rows["mpg"], cv=lh.k_fold(len(rows)))
    assert data.comparison.table["rmse"][UNCHANGED] == pytest.approx(lh.rmse(rows["mpg"], theirs))
    cars.loc[data.test.index - 2, "mpg"] += 5
    pd.testing.assert_frame_equal(prepare(cars, "mpg", names).comparison.table, data.comparison.table)


def test_the_interval_of_a_difference_is_near_the_bootstraps():
    x, noise = np.random.RandomState(0).randn(2, 500)
    y = x + noise
    found = score_table(y, {"zero": 0 * y}, {"model": x}, np.arange(500)).loc["model", ["low", "high"]]
    theirs = bootstrap(
        (noise, y), lambda a, b, axis: np.sqrt(np.mean(a**2, axis)) - np.sqrt(np.mean(b**2, axis)),
        paired=True, n_resamples=2000, random_state=0,
    )  # fmt: skip
    assert found.tolist() == pytest.approx(theirs.confidence_interval, abs=0.008)


def test_pure_noise_gets_no_penalty_and_rarely_seems_to_beat_the_mean(prepare):
    random = np.random.RandomState(0)
    tables = [pd.DataFrame(random.randn(32, 4), columns=list("abcy")) for _ in range(100)]
    assert sum(compared(table, "y", list("abc"))["high"][UNCHANGED] < 0 for table in tables) <= 3
    data = prepare(tables[0], "y", list("abc"))
    assert data.weights.table["weight"].to_numpy()[:3] == pytest.approx(
        LinearRegression().fit(data.X, data.y).coef_
    )


def test_a_small_sure_gain_is_shown_as_one():
    x, noise = np.random.RandomState(0).randn(2, 5000)
    row = compared(pd.DataFrame({"x": x, "y": 0.25 * x + noise}), "y", "x").loc[UNCHANGED]
    assert row["low"] < 1 - np.hypot(1, 0.25) < row["high"] < 0


def test_the_learners_penalty_is_the_one_that_is_marked_and_tested(prepare):
    data = prepare(datasets.cars(), "mpg", "weight_lb", penalty=30)
    assert re.search(r"penalty=30 .*← yours", repr(data.comparison))
    assert re.search(r"your model +\S+ +\S+ +0\.0\d", data.test_score)


def test_unrelated_random_walks_rarely_beat_the_last_value():
    random, wins = np.random.RandomState(0), 0
    for _ in range(100):
        table = pd.DataFrame(random.randn(120, 2).cumsum(axis=0), columns=["x", "y"]).assign(
            t=np.arange(120.0)
        )
        wins += compared(table, "y", "x", split="time", split_by="t")["high"][UNCHANGED] < 0
    assert wins <= 3


@pytest.mark.parametrize(
    ("times", "choices"),
    [
        (pd.date_range("2020-01-01", periods=40), {"dates": "when"}),
        (
            pd.date_range("2020-01-01", periods=40)[np.random.RandomState(0).permutation(40)],
            {"dates": "when"},
        ),
        (pd.date_range("2020-01-01", periods=40)[::-1].strftime("%m/%d/%Y"), {}),
        (np.arange(1980, 2020), {}),
        (1980 + np.arange(40) / 12, {"numbers": ["x", "when"]}),
    ],
)
def test_a_row_per_date_asks_for_the_split_and_both_answers_work(prepare, times, choices):
    table = pd.DataFrame(np.random.RandomState(0).rand(40, 2), columns=["x", "y"]).assign(when=times)
    choices = {"numbers": "x"} | choices
    with pytest.raises(ValueError, match='split="time", split_by="when",\n.*split="random"'):
        prepare(table, "y", **choices)
    assert "by when" in repr(prepare(table, "y", split="time", split_by="when", **choices).comparison)
    assert "at random" in repr(prepare(table, "y", split="random", **choices).comparison)


@pytest.mark.parametrize("column", [np.arange(40), 1001 + np.arange(40), 1990 + np.arange(40) // 4])
def test_row_numbers_and_shared_years_are_no_series(prepare, column):
    table = pd.DataFrame(np.random.RandomState(0).rand(40, 2), columns=["x", "y"]).assign(id=column)
    assert len(prepare(table, "y", "x").table) == 40


@pytest.mark.parametrize(
    ("step", "name", "period", "known"),
    [
        ("MS", "year", 12, 36),
        ("ME", "year", 12, 47),
        ("QS", "year", 4, 9),
        ("D", "week", 7, 30),
        ("h", "week", 168, 400),
    ],
)
def test_naive_forecasts_know_nothing_after_the_training_rows(step, name, period, known):
    y = np.random.RandomState(0).rand(known + 4 * period)
    found = forecasts(
        pd.DataFrame({"t": pd.date_range("2017-01-01", periods=len(y), freq=step), "y": y}), known
    )
    assert list(found) == ["the mean", "the last value", f"the last {name}, repeated"]
    assert found["the last value"].tolist() == [y[known - 1]] * 4 * period
    assert found[f"the last {name}, repeated"].tolist() == np.tile(y[known - period : known], 4).tolist()


def test_a_trend_beats_a_last_value_that_is_as_old_as_its_own_data():
    t = np.arange(480.0)
    table = pd.DataFrame({"t": t, "y": t + 3 * np.sin(t / 8)})
    assert compared(table, "y", "t", split="time", split_by="t")["high"][UNCHANGED] < 0


def test_a_model_that_is_given_the_previous_label_must_beat_it():
    y = np.random.RandomState(0).randn(61).cumsum()
    table = pd.DataFrame({"t": pd.date_range("2020-01-01", periods=60), "y": y[1:], "before": y[:-1]})
    assert forecasts(table, 50, numbers="before")["the value just before"].tolist() == y[50:-1].tolist()


def test_each_shop_repeats_its_own_past():
    days = pd.date_range("2020-01-01", periods=5)
    rows = [(day, shop, 100 * i + day.day) for day in days for i, shop in enumerate("abc")]
    table = pd.DataFrame([*rows, (days[-1], "new", 0)], columns=["t", "shop", "y"])
    assert forecasts(table, 9, series="shop")["the last value"].tolist() == [3, 103, 203] * 2 + [103]


def test_a_panel_without_its_series_is_told_of_it(prepare):
    shop, t = np.divmod(np.arange(400), 40)
    table = pd.DataFrame({"t": t, "shop": shop, "y": 10 * shop + np.random.RandomState(0).randn(400)})
    assert 'series="country"' in repr(prepare(table, "y", "t", split="time", split_by="t").comparison)
    named = prepare(table, "y", "t", split="time", split_by="t", series="SHOP")
    assert named.comparison.table["low"][UNCHANGED] > 0 and "Careful" not in repr(named.comparison)


@pytest.mark.parametrize("split", ["random", "time", "group"])
@pytest.mark.parametrize("levels", [3, 4, 7, 14])
def test_the_smallest_files_get_every_report(prepare, split, levels):
    x, y = np.random.RandomState(levels).rand(2, 14)
    table = pd.DataFrame({"x": x, "y": y, "k": 2000 + np.arange(14) % levels})
    data = prepare(table, "y", "x", split=split, split_by=None if split == "random" else "k")
    text = "\n".join(
        map(str, [data.comparison, data.test_score, data.weights, data.model.predict({"x": 0.5})])
    )
    assert "% range" in text and not re.search(r"\b(inf|nan)\b", text)


@pytest.mark.parametrize("order", [["shop", "year"], ["year", "shop"]])
def test_a_panel_is_asked_about_with_its_series(prepare, order):
    shop, t = np.divmod(np.arange(300), 10)
    table = pd.DataFrame(np.random.RandomState(0).rand(300, 2), columns=["x", "y"]).assign(
        shop=shop, year=2000 + t
    )
    with pytest.raises(ValueError, match='split="time", split_by="year", series="shop",'):
        prepare(table.sort_values(order), "y", "x")


def test_all_results_use_the_same_series(prepare):
    shop, t = np.divmod(np.arange(100), 20)
    table = pd.DataFrame({"t": t, "shop": shop, "y": 10 * shop + np.random.RandomState(0).randn(100)})
    data = prepare(table, "y", "t", "shop", split="time", split_by="t")
    assert "same shop count as one series" in repr(data) and "same shop (cluster" in repr(data.weights)
    assert data.comparison.table["rmse"]["baseline: the last value"] < 3
    last_row_twice = prepare(pd.concat([table, table.tail(1)]), "y", "t", "shop", split="time", split_by="t")
    for report in (last_row_twice.comparison, last_row_twice.weights):
        assert 'series="country"' in repr(report)
