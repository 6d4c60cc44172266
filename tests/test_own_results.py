"""What chapter 12 reports: weights, comparisons, ranges, predictions and saved models."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict

import linreg_helpers as lh
from linreg_helpers import datasets
from linreg_helpers.datasets import Encoder, Study
from linreg_helpers.datasets.own.digits import shown
from linreg_helpers.datasets.own.table_model import TableModel
from linreg_helpers.datasets.own.weights import weights_report

AREA, BASEMENT, YEAR, PRICE = "Living area (sq ft)", "Basement (sq ft)", "Year built", "Price ($)"
HOUSES = Study(PRICE, [AREA, BASEMENT, YEAR], "Central air", "Month sold")


@pytest.fixture
def prepare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def prepare(table, *arguments, reading=None, **choices):
        table.to_csv("mine.csv", index=False)
        return datasets.prepare(Study(*arguments, **choices), "mine.csv", **reading or {})

    return prepare


def line_of(report, start):
    return next(line for line in str(report).splitlines() if line.startswith(start)).removeprefix(start)


def numbers(report, start):
    return [
        float(text.replace(",", "")) for text in re.findall(r"[+-]?\d[\d,]*\.?\d*", line_of(report, start))
    ]


def report_on(table, *arguments, **choices):
    return weights_report(Encoder(Study(*arguments, **choices), table), table, 0, "")


def test_the_examples_weak_weights_are_called_so():
    report = datasets.prepare(HOUSES, datasets.example_file()).weights
    assert "lost in the noise" in line_of(report, "Central air") and "lost in" in line_of(
        report, "Month sold"
    )
    assert "lost" not in line_of(report, AREA) and "-1,000 " in line_of(report, "Central air")


def test_declared_columns_agree_with_a_statsmodels_formula(prepare):
    cars = datasets.cars()
    data = prepare(
        cars, "mpg", ["horsepower", "weight_lb"], "origin",
        logs=["MPG", "weight_lb"], squares="horsepower", interactions=[("origin", "weight_lb")],
    )  # fmt: skip
    hp, lb = (cars[name].quantile(0.5, interpolation="lower") for name in ("horsepower", "weight_lb"))
    formula = f"np.log(mpg) ~ horsepower + I((horsepower - {hp})**2) + np.log(weight_lb / {lb}) * C(origin)"
    theirs = smf.ols(formula, cars).fit(cov_type="HC3", use_t=True)
    for start, name, step in [
        (f"horsepower: 1 more, at {hp}", "horsepower", 1),
        ("weight_lb: 10% more", f"np.log(weight_lb / {lb})", np.log(1.1)),
        ("origin: Japan, not America", "C(origin)[T.Japan]", 1),
    ]:
        wanted = 100 * np.expm1(step * np.array([theirs.params[name], *theirs.conf_int().loc[name]]))
        assert numbers(data.weights, start) == pytest.approx(wanted, abs=np.ptp(wanted) / 30)
    new = cars.head(3).assign(horsepower=70)  # its square follows
    assert data.model.predict(new).table["prediction"].tolist() == pytest.approx(
        np.exp(theirs.predict(new)).tolist()
    )


def test_multicollinearity_and_weights_that_cannot_be_checked():
    a, b, c, noise = np.random.RandomState(0).randn(4, 60)
    table = pd.DataFrame(
        {"a": a, "twin": a + 0.01 * b, "c": c, "flat": 1.0, "kind": ["x"] * 59 + ["y"], "y": a + c + noise}
    )
    report = report_on(table, "y", ["a", "twin", "c", "flat"], "kind")
    assert "lost in multicollinearity" in line_of(report, "twin") and "a and twin are hard" in report
    assert "never varies" in line_of(report, "flat") and "one row" in line_of(report, "kind")
    assert "lost" not in line_of(report, "c:")


def drifting(random, n, memory):
    values = random.randn(n + 100)
    for i in range(1, len(values)):
        values[i] += memory * values[i - 1]
    return values[100:]


@pytest.mark.parametrize(
    ("n", "memory", "fewest_given"),
    [(40, 0, 0.9), (100, 0.5, 0.9), (400, 0.8, 0.9), (60, 0.7, 0), (200, 1, 0)],
)
def test_intervals_in_time_hold_or_are_withheld(n, memory, fewest_given):
    random, given, wrong = np.random.RandomState(0), 0, 0
    for _ in range(200):
        table = pd.DataFrame(
            {"t": np.arange(n) * 1.0, "x": drifting(random, n, memory), "y": drifting(random, n, memory)}
        )
        report = report_on(table, "y", ["x", "t"], split="time", split_by="t")
        given += (has := "No intervals" not in report)
        wrong += has and "lost" not in line_of(report, "x:")
    assert given >= fewest_given * 200 and wrong <= 0.08 * 200


def test_intervals_by_group_hold_or_are_withheld():
    random, group, wrong = np.random.RandomState(0), np.arange(120) % 12, 0
    for _ in range(200):
        x, y = random.randn(2, 12)[:, group] + 0.3 * random.randn(2, 120)
        table = pd.DataFrame({"g": group.astype(str), "x": x, "y": y})
        wrong += "lost" not in line_of(report_on(table, "y", "x", split="group", split_by="g"), "x:")
    assert wrong <= 0.08 * 200
    assert "No intervals" in report_on(table[group < 4], "y", "x", split="group", split_by="g")


@pytest.mark.parametrize("n", [20, 40, 300])
@pytest.mark.parametrize("logs", [[], ["x", "y"]])
def test_ranges_hold_95_times_in_100_also_at_the_wide_end_of_a_funnel(n, logs):
    random, held = np.random.RandomState(0), []
    for _ in range(60):
        x = random.uniform(1, 10, n + 200)
        table = pd.DataFrame({"x": x, "y": x * np.exp(0.2 * random.randn(len(x)))})
        _, low, high = TableModel.fit(Study("y", "x", logs=logs), table[:n], 0).ranges(table[n:])
        inside = table["y"][n:].between(low, high)
        held.append([inside.mean(), inside[x[n:] > 8].mean()])
    overall, wide_end = np.mean(held, axis=0)
    assert 0.935 < overall < 0.98 and (n < 100 or wide_end > 0.92)


def test_cross_validation_is_scikit_learns_and_never_sees_the_test_rows(prepare):
    data = prepare(cars := datasets.cars(), "mpg", ["horsepower", "weight_lb"])
    rows = pd.concat([data.train, data.valid])
    theirs = cross_val_predict(LinearRegression(), rows.iloc[:, :2], rows["mpg"], cv=lh.k_fold(len(rows)))
    assert numbers(data.comparison, "your columns, unchanged")[0] == pytest.approx(
        lh.rmse(rows["mpg"], theirs), abs=0.006
    )
    cars.loc[data.test.index - 2, "mpg"] += 5
    assert repr(prepare(cars, "mpg", ["horsepower", "weight_lb"]).comparison) == repr(data.comparison)


def test_a_small_file_is_told_about_luck_and_gets_a_penalty(prepare):
    random, praised, penalised = np.random.RandomState(0), 0, 0
    for _ in range(40):
        table = pd.DataFrame(random.randn(32, 9).round(3), columns=[*"abcdefgh", "y"])
        data = prepare(table, "y", list("abcdefgh"), reading={"keep_rows": range(99)})
        praised += "your model is better" in repr(data.comparison)
        penalised += data.comparison.penalty > 0
    assert praised <= 2 and penalised >= 36 and "only 5 rows" in data.test_score


def test_a_forecast_must_beat_repeating_the_past(prepare):
    months = pd.date_range("2010-01", periods=120, freq="MS")
    sales = (
        100
        + 0.3 * np.arange(120)
        + 20 * np.sin(np.arange(120) * np.pi / 6)
        + np.random.RandomState(0).randn(120)
    )
    data = prepare(
        pd.DataFrame({"m": months, "y": sales}).sample(frac=1, random_state=0),
        "y",
        dates="m",
        split="time",
        split_by="m",
    )
    assert (
        "a year before, your model is worse" in repr(data.comparison) and "does not beat" in data.test_score
    )
    assert numbers(data.test_score, "baseline: a year before")[0] == pytest.approx(
        lh.rmse(sales[-18:], sales[-30:-12]), abs=0.06
    )
    assert numbers(data.test_score, "baseline: the last value")[0] == pytest.approx(
        lh.rmse(sales[-18:], sales[-19:-1]), abs=0.06
    )


def test_each_shop_repeats_its_own_past(prepare):
    table = pd.DataFrame(
        [(t, s, 100 * i + t**2) for t in range(30) for i, s in enumerate("abc")], columns=["t", "shop", "y"]
    )
    data = prepare(table, "y", "t", "shop", split="time", split_by="t", reading={"keep_rows": range(99)})
    rows = data.comparison.rows
    assert (rows["y"] - data.comparison.predictions["the last value"]).tolist() == (
        2 * rows["t"] - 1
    ).tolist()


def test_a_series_that_is_no_feature_sets_the_baseline_and_its_absence_is_noticed(prepare):
    random = np.random.RandomState(0)
    table = pd.DataFrame(
        [(t, f"c{i}", 10 * i + t + random.randn()) for t in range(20) for i in range(120)],
        columns=["t", "c", "y"],
    )
    table["x"] = table["y"] + 100 * random.randn(len(table))
    assert 'series="country"' in repr(prepare(table, "y", ["x", "t"], split="time", split_by="t").comparison)
    named = prepare(table, "y", ["x", "t"], split="time", split_by="t", series="C")
    assert "the last value, your model is worse" in repr(named.comparison) and "Careful" not in repr(
        named.comparison
    )
    assert datasets.load_model(named.model.save("m.json")).encoder.study.series == "C"


def test_the_column_named_as_a_twin_is_the_most_alike():
    a, b, *noise = np.random.RandomState(0).randn(6, 200)
    table = pd.DataFrame({"a": a, "a2": a + 0.2 * noise[0], "b": b, "y": noise[3]})
    table["b2"] = b + 0.2 * noise[0] + 0.01 * noise[1]
    assert re.findall(r"(\w+) and (\w+) are hard", report_on(table, "y", ["a", "a2", "b", "b2"])) == [
        ("a", "a2"),
        ("b", "b2"),
    ]


def test_new_rows_keep_their_names_and_one_bad_row_spoils_no_other(prepare):
    model = prepare(datasets.cars(), "mpg", "horsepower", logs="horsepower").model
    named = model.predict(pd.DataFrame({"horsepower": [90, 900]}, ["Ann", "Bob"]))
    assert named.table.index.tolist() == ["Ann", "Bob"] and '"Ann",90' in Path(named.save("p.csv")).read_text(
        "utf-8"
    )
    assert np.ptp(named.table.iloc[1, 1:3]) >= 2 * model.reach.overall - 1e-9
    with pytest.raises(ValueError, match="ends in .csv"):
        named.save("p.xlsx")
    Path("new.csv").write_text("id,horsepower\na,0\nb,90\n")
    found = model.predict("new.csv").table
    assert "logarithm" in found["note"][2] and found["prediction"][3] == named.table["prediction"]["Ann"]
    Path("new.csv").write_text('id,horsepower\na,"1,234"\n')
    with pytest.raises(ValueError, match=" new_reading = "):
        model.predict("new.csv")


def test_ranges_that_fail_on_the_test_rows_say_so(prepare):
    t = np.arange(200)
    table = pd.DataFrame({"t": t, "y": np.random.RandomState(0).randn(200) + 10 * (t > 175)})
    assert "too few" in prepare(table, "y", "t", split="time", split_by="t").model.checked


@pytest.mark.parametrize(("area", "basement", "year"), [(600, 0, 1875), (560, 2500, 1990)])
def test_an_unusual_combination_of_ordinary_values(area, basement, year):
    model = datasets.prepare(HOUSES, datasets.example_file()).model
    typical = model.example_rows()[0]
    notes = model.predict([typical, typical | {AREA: area, BASEMENT: basement, YEAR: year}]).table["note"]
    assert notes[1] == "" and "Taken together" in notes[2] and "training range" not in notes[2]


def doors(spellings):
    return pd.DataFrame({"x": np.random.RandomState(0).rand(40), "doors": spellings * 10}).assign(
        y=lambda t: t["x"] + np.tile([20, 40, 20, 40], 10)
    )


@pytest.mark.parametrize("stored", [["2.0", "4.0"] * 2, ["2", "4"] * 2, ["2", "4.0", "2.0", "4"]])
@pytest.mark.parametrize("typed", [2, 2.0, "2", "2.0", np.int64(2), "2,0"])
def test_a_whole_number_is_one_category_however_it_is_written(prepare, stored, typed):
    model = prepare(doors(stored), "y", "x", "doors").model
    pd.DataFrame({"x": [0.5], "doors": [typed]}).to_csv("new.csv")
    for rows in ({"x": 0.5, "doors": typed}, "new.csv"):
        assert model.predict(rows).table[["prediction", "note"]].iloc[0].tolist() == [pytest.approx(20.5), ""]


def test_tomorrows_file_keeps_every_row_and_its_text(prepare):
    model = prepare(doors(["two", "four"] * 2), "y", "x", "doors", reading={"missing": [-999]}).model
    text = "Tomorrow\nid;X;Doors;=name\n007;0,5;TWO;=1+1\n008;-999;four;李明\n\n009;-0,25;six;a, b\n"
    Path("new.csv").write_text(text, encoding="utf-8")
    predictions = model.predict("new.csv")
    assert predictions.save("new.csv") == predictions.save("new.csv") == "new_2.csv"
    assert Path("new.csv").read_text(encoding="utf-8") == text
    with open("new_2.csv", encoding="utf-8-sig", newline="") as file:
        head, first, gap, odd = csv.reader(file)
    assert head[:5] == ["id", "X", "Doors", "'=name", "predicted y"]
    assert (
        first[:4] == ["007", "0,5", "TWO", "'=1+1"]
        and float(first[4]) == pytest.approx(20.5)
        and not first[-1]
    )
    assert gap[3:5] == ["李明", ""] and "is missing" in gap[-1]
    assert odd[1] == "-0,25" and "'six' never occurred" in odd[-1] and "outside the training range" in odd[-1]


def test_a_saved_model_predicts_the_same(tmp_path):
    study = Study(
        PRICE, [AREA, YEAR], "Neighborhood", "Month sold", logs=[PRICE, AREA], squares=["Month sold"]
    )
    data = datasets.prepare(study, datasets.example_file())
    loaded = datasets.load_model(data.model.save(tmp_path / "m.json"))
    for rows in (datasets.example_file(), data.model.example_rows(), data.test):
        pd.testing.assert_frame_equal(loaded.predict(rows).table, data.model.predict(rows).table)
    assert loaded.save(tmp_path / "m.json") == (tmp_path / "m.json").as_posix()


FORMAT_1 = {
    "kind": "linreg-course model", "format": 1, "source": "40 rows of a.csv",
    "study": {"target": "y", "numbers": ["x"], "categories": ["c"], "dates": ["d"], "split_by": None, "series": None,
              "logs": ["y"], "squares": ["x"], "interactions": [["x", "c"]], "split": "random"},
    "bias": 1, "weights": [["x", 0.1], ["c", 0.2], ["d", 0.01], ["x²", 0.03], ["x × c", 0.04]], "penalty": 0,
    "range": {"predictions": [0, 9], "widths": [0.5, 0.5], "overall": 0.7, "level": 0.95}, "checked": "", "missing": [],
    "low, middle and high": {"x": [0, 2, 9], "d": ["2026-01-01", "2026-02-01", "2026-03-01"], "y": [1, 5, 99]},
    "shares of the categories": {"c": {"a": 0.6, "b": 0.4}},
    "usual rows": {"centre": [0.5, 0.5], "metric": [[1, 0], [0, 1]], "limit": 7},
    "sizes": {"columns": [9, 1, 59, 49, 7], "labels": 1},
}  # fmt: skip


def test_format_1_stays_readable(tmp_path):
    (file := tmp_path / "m.json").write_text(json.dumps(FORMAT_1))
    found = datasets.load_model(file).predict({"x": 5, "c": "b", "d": "2026-01-11"}).table.iloc[0, :3]
    assert found.tolist() == pytest.approx(
        np.exp(1 + 0.5 + 0.2 + 0.1 + 0.27 + 0.12 + np.array([0, -0.5, 0.5]))
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"format": 2}, "later release"),
        ({"weights": [["x", 1]]}, "damaged"),
        ({"bias": "a"}, "damaged"),
        ({"kind": 1}, "not a model"),
    ],
)
def test_other_model_files_are_refused(tmp_path, content, words):
    (file := tmp_path / "m.json").write_text(json.dumps(FORMAT_1 | content))
    with pytest.raises(ValueError, match=words):
        datasets.load_model(file)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"logs": "doors"}, "can take only: x, y"),
        ({"squares": "y"}, "can take only: x"),
        ({"interactions": ["x", "doors"]}, "list of pairs"),
        ({"interactions": [("x", "X")]}, "can take only|two different"),
        ({"logs": "x"}, "is 0 in row 2"),
    ],
)
def test_changes_that_cannot_be_made(prepare, changes, words):
    with pytest.raises(ValueError, match=words):
        prepare(
            doors(["a", "b"] * 2).assign(x=lambda t: t["x"] * (t.index > 0)), "y", "x", "doors", **changes
        )


@pytest.mark.parametrize("split", ["random", "time", "group"])
@pytest.mark.parametrize("levels", [3, 4, 7, 14])
def test_the_smallest_files_get_every_report(prepare, split, levels):
    x, y = np.random.RandomState(levels).rand(2, 14)
    table = pd.DataFrame({"x": x, "y": y, "k": 2000 + np.arange(14) % levels})
    data = prepare(table, "y", "x", split=split, split_by=None if split == "random" else "k")
    text = "\n".join(
        map(str, [data.comparison, data.test_score, data.weights, data.model.predict({"x": 0.5})])
    )
    assert "% range" in text and not re.search(r"\binf\b", text)


@pytest.mark.parametrize(
    ("value", "within", "text"),
    [
        (2178070.4, 51234, "2,178,000"),
        (-1206.45, 11000, "-1,000"),
        (0.370866, 6, "0.4"),
        (1.23456e-7, 2e-9, "0.0000001235"),
        (-0.01, 5, "0.0"),
    ],
)
def test_digits(value, within, text):
    assert shown(value, within) == text
