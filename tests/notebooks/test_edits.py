"""A lesson cell still tells the truth after the edits that a curious learner makes."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from chapters import lesson_cells, printed, read, run

from linreg_helpers import datasets


def after(number, old, new, folder):
    """What each lesson cell prints, by its id, once `old` has become `new` in all of them."""
    notebook = read(number)
    notebook.cells = lesson_cells(notebook)
    assert any(old in cell.source for cell in notebook.cells)
    for cell in notebook.cells:
        cell.source = cell.source.replace(old, new)
    run(notebook, folder)
    assert [cell.id for cell in notebook.cells if any(o.get("name") == "stderr" for o in cell.outputs)] == []
    return {cell.id: printed(cell) for cell in notebook.cells}


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", text)]


@pytest.mark.parametrize(
    ("number", "cell", "words"),
    [
        (1, "c01-08", "True"),
        (2, "c02-12", "400 rows"),
        (3, "c03-24", "True"),
        (4, "c04-15", "2.5000"),
        (5, "c05-18", "140 to train"),
        (9, "c09-16", "median score is 0.8"),
    ],
)
def test_more_houses(number, cell, words, tmp_path):
    assert words in after(number, "toy_houses()", "toy_houses(n=200)", tmp_path)[cell]


def test_chapter_13s_formulas_follow_the_number_of_houses(tmp_path):
    said = after(13, "toy_houses()", "toy_houses(n=200)", tmp_path)
    x, y = datasets.toy_houses(n=200)
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    assert numbers_in(said["c13-11"])[-2:] == [round(fit.bse[1], 4)] * 2 == [0.0681] * 2
    mean, _, *ends = fit.get_prediction([1, 7]).summary_frame().iloc[0]
    assert numbers_in(said["c13-33"]) == pytest.approx([mean, *ends[:2], mean, *ends[2:]], abs=0.006)
    assert numbers_in(said["c13-39"]) == [round(fit.HC3_se[1], 4)] * 2


def test_chapter_6_draws_the_columns_that_it_is_given(tmp_path):
    said = after(6, "car_hp**2", "np.log(car_hp)", tmp_path)["c06-17"]
    horsepower, mpg = datasets.arrays("cars", "horsepower", "mpg")
    fitted = (
        sm.OLS(mpg, sm.add_constant(np.column_stack([horsepower, np.log(horsepower)]))).fit().fittedvalues
    )
    assert (
        f"two columns: from {fitted[horsepower.argmin()]:.3g} to {fitted[horsepower.argmax()]:.3g}." in said
    )


def test_chapter_7s_race_can_be_shorter(tmp_path):
    raw, standardised = numbers_in(after(7, "steps = 2000", "steps = 200", tmp_path)["c07-23"])[1:4:2]
    assert raw > 2 * standardised


def test_chapter_15s_likelihood_does_not_underflow(tmp_path):
    most_likely, least_squares = numbers_in(
        after(15, "toy_houses()", "toy_houses(n=5000)", tmp_path)["c06-58"]
    )[:2]
    assert most_likely == least_squares


def test_chapter_15s_star_follows_the_penalty(tmp_path):
    said = after(15, "penalty = 10", "penalty = 1", tmp_path)["c08-36"]
    ends = np.reshape(numbers_in(said)[:8], (4, 2))  # three solvers, and the star
    assert ends[0, 0] < 0 and np.ptp(ends, axis=0).max() < 0.06
