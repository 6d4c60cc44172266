"""Chapter 12's predictions, their ranges and their file."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from linreg_course.study.encoder import Encoder
from linreg_course.study.table_model import TableModel
from linreg_helpers import datasets
from linreg_helpers.datasets import Study

AREA, BASEMENT, YEAR, PRICE = "Living area (sq ft)", "Basement (sq ft)", "Year built", "Price ($)"
HOUSES = Study(PRICE, [AREA, BASEMENT, YEAR], "Central air", "Month sold")


@pytest.mark.parametrize("n", [50, 100, 1000])
@pytest.mark.parametrize("logs", [[], ["x", "y"]])
def test_ranges_hold_in_every_fifth_of_skewed_curved_prices(n, logs):
    random, held = np.random.RandomState(0), []
    for _ in range(40):
        x = np.exp(0.55 * random.randn(n + 500))
        table = pd.DataFrame({"x": x, "y": x**1.6 * np.exp(0.25 * random.randn(len(x)))})
        model = TableModel.fit(Encoder.fit(Study("y", "x", logs=logs), table[:n]), table[:n])
        y_pred, low, high = model.ranges(table[n:])
        inside = table["y"][n:].between(low, high).to_numpy()
        held.append(inside[np.argsort(y_pred)].reshape(5, -1).mean(axis=1))
    assert np.mean(held, axis=0).min() >= 0.9 and np.mean(held) > 0.94
    if logs:  # the right model, whose ranges have no reason to be wider than needed
        assert np.mean(held) < 0.975


def test_a_small_file_names_one_level(prepare):
    predictions = prepare(datasets.cars().head(18), "mpg", "horsepower").model.predict({"horsepower": 150})
    assert repr(predictions).count("% range") == 1 and "94% range" in repr(predictions)


def test_the_count_of_ranges_that_held_is_from_the_test_rows(prepare):
    t = np.arange(200)
    table = pd.DataFrame({"t": t, "y": np.sin(t) + 10 * (t >= 176)})
    assert "6 of 30 test rows (20%)" in prepare(table, "y", "t", split="time", split_by="t").model.checked


def test_with_a_logged_target_a_prediction_is_a_median_and_is_called_so(prepare):
    x, noise = np.random.RandomState(0).randn(2, 2000)
    data = prepare(pd.DataFrame({"x": x, "y": np.exp(x + 1.5 * noise)}), "y", "x", logs="y")
    predictions = data.model.predict(data.table)
    assert (predictions.table["prediction"] > data.table["y"]).mean() == pytest.approx(0.5, abs=0.03)
    saved = Path(predictions.save("p.csv")).read_text("utf-8")
    for text in [predictions, saved, data.weights, data.comparison, data.comparison.largest_misses()]:
        assert "median" in str(text)


def test_typed_rows_are_read_like_a_files(prepare):
    table = pd.DataFrame({"size": np.arange(40) % 7, "shop": list("AAAB") * 10})
    table["day"] = pd.Timestamp("2026-01-01") + pd.to_timedelta(np.arange(40) % 5, "D")
    table["y"] = 0.5 + table["size"] + 8 * (table["shop"] == "B") + 100 * table["day"].dt.day
    model = prepare(table, "y", "size", "shop", "day").model
    rows = [{"SIZE": 2, "shop": "b ", "day": "2026-01-03"}, {"size": 9, "shop": "Z", "day": "2025-12-31"}]
    found = model.predict(rows).table
    assert found["prediction"].tolist() == pytest.approx([310.5, 9.5 + 8 / 4]) and found["note"][1] == ""
    assert found["note"][2].count("outside the training range") == 2 and "'Z' never" in found["note"][2]
    for change, words in [({"day": "03/04/2026"}, "year-month-day"), ({"size": "2 m2"}, "only numbers")]:
        with pytest.raises(ValueError, match=f"row Bob.*{words}"):
            model.predict(pd.DataFrame([rows[1], rows[1] | change], ["Ann", "Bob"]).loc[["Bob"]])


def test_rows_typed_for_another_file_get_a_note(prepare):
    predictions = prepare(datasets.cars(), "mpg", "horsepower", "origin").model.predict([{"area": 120}])
    assert predictions.table["prediction"].isna().all()
    assert "no value for 'horsepower', 'origin'" in repr(predictions)
    assert "No prediction" in Path(predictions.save("p.csv")).read_text("utf-8")


def test_a_negative_number_with_an_exponent_stays_a_number(prepare):
    Path("new.csv").write_text("horsepower,other\n-1e-05,-1+cmd\n90,-2E+3\n")
    saved = prepare(datasets.cars(), "mpg", "horsepower").model.predict("new.csv").save("p.csv")
    assert pd.read_csv(saved).iloc[:, :2].to_numpy().tolist() == [[-1e-05, "'-1+cmd"], [90, "-2E+3"]]


def test_new_rows_keep_their_names_and_one_bad_row_spoils_no_other(prepare):
    model = prepare(datasets.cars(), "mpg", "horsepower", logs="horsepower").model
    named = model.predict(pd.DataFrame({"horsepower": [90, 900]}, ["Ann", "Bob"]))
    assert named.table.index.tolist() == ["Ann", "Bob"] and '"Ann",90' in Path(named.save("p.csv")).read_text(
        "utf-8"
    )
    assert np.ptp(named.table.iloc[1, 1:3]) >= 2 * model.interval.overall - 1e-9
    with pytest.raises(ValueError, match="ends in .csv"):
        named.save("p.xlsx")
    Path("new.csv").write_text("id,horsepower\na,0\nb,90\n")
    found = model.predict("new.csv").table
    assert "logarithm" in found["note"][2] and found["prediction"][3] == named.table["prediction"]["Ann"]
    Path("new.csv").write_text('id,horsepower\na,"1,234"\n')
    with pytest.raises(ValueError, match=" new_reading = "):
        model.predict("new.csv")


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


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"logs": "doors"}, "can take only: x, y"),
        ({"squares": "y"}, "can take only: x"),
        ({"interactions": ["x", "doors"]}, "list of pairs"),
        ({"interactions": [("x", "X")]}, "can take only|two different"),
        ({"logs": "x"}, r"is 0 in row 2, .*logs=\[\]"),
    ],
)
def test_changes_that_cannot_be_made(prepare, changes, words):
    with pytest.raises(ValueError, match=words):
        prepare(
            doors(["a", "b"] * 2).assign(x=lambda t: t["x"] * (t.index > 0)), "y", "x", "doors", **changes
        )
