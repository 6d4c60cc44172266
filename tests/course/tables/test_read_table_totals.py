"""Totals: left out when a label and the arithmetic agree, and asked about when only one of them speaks."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_read_table import CLEAN, VALUES, in_empty_folder, read, refusal, save  # noqa: F401
from test_read_table_doubts import csv, pasted, samples

from linreg_helpers import datasets

NAMED = "name,area,price\na,50,150.5\nb,80,230\nc,65,199\n"
PROVED = {
    "total": NAMED + "Total,195,579.5\n",
    "chinese": NAMED + "合计,195,579.5\n",
    "rounded mean": NAMED + "Average,65,193.2\n",
    "a mean and a sum": NAMED + "TOTAL:,65,579.5\n",
    "longer label": NAMED + "Total for 2026,195,579.5\n",
    "label in a number column": CLEAN + "Total,579.5\n",
    "on top": NAMED.replace("\na,", "\nTotal,195,579.5\na,"),
    "subtotals": NAMED.replace("\nc,", "\nTotal,130,380.5\nMean,65,190.25\nc,") + "Total,65,199\n",
    "named subtotals": NAMED.replace("\nc,", "\nNorth total,130,380.5\nc,") + "Grand Total,195,579.5\n",
    "footnote": CLEAN + "Total,579.5\n\nSource: the land registry\n",
}


def named(values):
    return [[f"p{i}", *row] for i, row in enumerate(values)]


@pytest.mark.parametrize("text", PROVED.values(), ids=PROVED)
def test_a_labelled_row_that_adds_up_is_left_out_with_a_notice(text, capsys):
    assert read(text).to_numpy().tolist() == VALUES
    assert "totals" in capsys.readouterr().out


@pytest.mark.parametrize("place", [0, 7, 30])
@pytest.mark.parametrize("label", ["Total", "Average", "Median", "Max"])
def test_any_other_labelled_row_is_asked_about(label, place):
    rows = named(samples())
    rows.insert(place, [label, 8, 58])
    skip, keep = pasted(refusal(text := csv(rows)))
    assert read(text, **skip).to_numpy().tolist() == samples().tolist()
    assert len(read(text, **keep)) == 31


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("labels", [["", "", ""], ["Summa", "Keskiarvo", "標準偏差"]])
def test_a_last_row_that_equals_a_statistic_is_asked_about(labels, seed):
    values = samples(seed)
    foot = np.round([values.sum(axis=0), values.mean(axis=0), values.std(axis=0, ddof=1)], 2)
    text = csv(named(values) + [[label, *row] for label, row in zip(labels, foot, strict=True)])
    assert pasted(refusal(text)) == [{"skip_rows": [32, 33, 34]}, {"keep_rows": [32, 33, 34]}]


@pytest.mark.parametrize(
    "text",
    [
        "area,price\n1,2\n2,4\n3,6\n",
        "area,price\n0,0\n0,0\n0,0\n0,0\n",
        "area,price\n1,2.1\n2,3.9\n3,6.2\n6,14.1\n",
        "film,area,price\nUp,50,150\nTotal Recall,80,230\nMin Li,65,100\n",
        *(csv([(i, 2 * i + 1) for i in range(1, n)], "area,price") for n in range(4, 12)),
    ],
)
def test_other_rows_are_samples(text, capsys):
    assert len(read(text)) == text.count("\n") - 1
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("seed", range(5))
def test_a_grade_called_average_takes_one_answer_and_loses_no_row(seed):
    """Among small whole numbers, some of its rows equal the rounded mean by chance."""
    values = np.random.RandomState(seed).randint(0, 2 + seed, (300, 2))
    text = csv([["Good", "Average", "Poor"][i % 3], *row] for i, row in enumerate(values))
    (answer,) = pasted(refusal(text))
    assert read(text, **answer).to_numpy().tolist() == values.tolist()


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=1, max_size=12))
def test_a_row_with_no_such_label_is_never_dropped(rows):
    text, options = csv(named(rows)), {}
    while True:
        try:
            assert read(text, **options).to_numpy().tolist() == [list(row) for row in rows]
            return
        except ValueError as error:
            options = pasted(str(error))[1]


def test_a_file_to_predict_has_no_totals():
    model = datasets.prepare(datasets.Study("price", ["area"]), save(csv(named(samples())))).model
    Path("new.csv").write_text("name,area\na,4\nb,8\nc,12\nd,16\nAverage,10\n")
    predictions = model.predict("new.csv").table["prediction"]
    assert predictions.iloc[-1] == pytest.approx(predictions.iloc[:-1].mean())


def test_a_person_called_max_is_asked_about_even_at_the_mean():
    with pytest.raises(ValueError, match="Look at row 4"):
        datasets.read_table(save("name,x,y\nAnn,1,10\nBob,3,30\nMax,2,20\n"), ["x", "y"])


def test_samples_above_the_header_are_pointed_out(capsys):
    assert len(datasets.read_table(save("1,2\n3,5\nx,y\n4,9\n6,1\n"), ["x", "y"])) == 2
    assert "rows 1, 2, above the column names in row 3" in capsys.readouterr().out
