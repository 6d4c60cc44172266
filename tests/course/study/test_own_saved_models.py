"""Models that are kept in a file, by this release and by earlier ones."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from history import checked_out

from linreg_helpers import datasets
from linreg_helpers.datasets import Study

AREA, YEAR, PRICE = "Living area (sq ft)", "Year built", "Price ($)"


def with_sorted_keys(file):
    Path(file).write_text(json.dumps(json.loads(Path(file).read_bytes()), sort_keys=True))
    return file


def test_a_saved_model_predicts_the_same_in_any_order(tmp_path):
    study = Study(
        PRICE,
        [YEAR, AREA],
        "Neighborhood",
        "Month sold",
        logs=[PRICE, AREA],
        squares=["Month sold"],
        penalty=0.1,
    )
    data, file = datasets.prepare(study, datasets.example_file()), tmp_path / "m.json"
    assert datasets.load_model(data.model.save(file)).save(file) == file.as_posix()
    state = json.loads(file.read_bytes())
    file.write_text(json.dumps(state | {"weights": sorted(state["weights"])}, sort_keys=True))
    loaded = datasets.load_model(file)
    for rows in (datasets.example_file(), data.model.example_rows(), data.test):
        pd.testing.assert_frame_equal(loaded.predict(rows).table, data.model.predict(rows).table)


@pytest.mark.parametrize("as_fraction", [True, False])
def test_a_saved_model_reads_percentages_and_gaps_as_its_own_file_did(prepare, as_fraction):
    rate = np.arange(30) % 9
    table = pd.DataFrame({"rate": [f"{r}%" for r in rate], "y": 2.5 + 10 * rate})
    reading = {"percent_as_fraction": as_fraction, "missing": {"rate": ["NR"], "y": [-1]}}
    model = datasets.load_model(prepare(table, "y", "rate", reading=reading).model.save("m.json"))
    Path("new.csv").write_text("id,rate\na,5%\nb,NR\n")
    assert model.predict("new.csv").table["prediction"].tolist() == pytest.approx([52.5, np.nan], nan_ok=True)


SAVE_WITH_FORMAT_1 = """
from linreg_helpers import datasets

study = datasets.Study(
    "Price ($)", ["Year built", "Living area (sq ft)", "rate"], ["Neighborhood", "Central air"], "Month sold",
    logs=["Price ($)", "Living area (sq ft)"], squares=["Month sold", "Year built"],
    interactions=[("Central air", "Living area (sq ft)")],
)
model = datasets.prepare(study, "old.csv", missing=[-9]).model
model.save("m.json")
model.predict("new.csv").table.to_csv("expected.csv")
"""


def test_a_model_saved_by_the_second_release_predicts_as_it_did(tmp_path, monkeypatch):
    monkeypatch.chdir(checked_out("d34b527", tmp_path))
    houses = pd.read_csv(datasets.example_file())
    houses["rate"] = [f"{k}%" for k in houses[PRICE] // 50_000 + houses.index % 5]
    houses[:400].to_csv("old.csv", index=False)
    houses.loc[500, ["Neighborhood", YEAR]] = "Elsewhere", 2030
    houses.loc[501, YEAR] = -9
    houses[400:].to_csv("new.csv", index=False)
    subprocess.run([sys.executable, "-c", SAVE_WITH_FORMAT_1], check=True)
    assert json.loads(Path("m.json").read_bytes())["format"] == 1

    expected = pd.read_csv("expected.csv").fillna({"note": ""})
    models = [datasets.load_model("m.json"), datasets.load_model(with_sorted_keys("m.json"))]
    for model in [*models, datasets.load_model(models[0].save("again.json"))]:
        found = model.predict("new.csv").table
        assert found.iloc[:, :3].to_numpy() == pytest.approx(
            expected.iloc[:, 1:4].to_numpy(), rel=1e-9, nan_ok=True
        )
        assert found["note"].tolist() == expected["note"].str.replace(" or a total", "").tolist()


FORMAT_1 = {
    "kind": "linreg-course model", "format": 1, "source": "40 rows of a.csv",
    "study": {"target": "y", "numbers": ["x"], "categories": ["c"], "dates": ["d"], "split_by": None, "series": None,
              "logs": ["y"], "squares": ["x"], "interactions": [["x", "c"]], "split": "random"},
    "bias": 1, "weights": [["x", 0.1], ["(c is b, not a)", 0.2], ["(d, in days after 2026-01-01)", 0.01],
                           ["(x − 2)²", 0.03], ["(x − 2) × (c is b, not a)", 0.04]], "penalty": 0,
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
        ({"format": 3}, "later release"),
        ({"weights": [["x", 1]]}, "damaged"),
        ({"bias": "a"}, "damaged"),
        ({"kind": 1}, "not a model"),
    ],
)
def test_other_model_files_are_refused(tmp_path, content, words):
    (file := tmp_path / "m.json").write_text(json.dumps(FORMAT_1 | content))
    with pytest.raises(ValueError, match=words):
        datasets.load_model(file)
