"""What a beginner's mistake in a course call looks like."""

import numpy as np
import pytest
from chapters import run
from nbformat.v4 import new_code_cell, new_notebook

import linreg_helpers as lh
from linreg_helpers import datasets, plots

SET_UP = """
import linreg_helpers as lh
from linreg_helpers import datasets, explore, plots
from linreg_helpers.exercises import check
x, y = datasets.toy_houses()
"""
SLIPS = {
    "lh.least_squares(x, y[:40])": "X has 50 rows but y has 40.",
    "lh.mse(y, ...)": "y_pred is still `...`.",
    "lh.Model(2, [1, 2])": "A model has one bias",
    "check('gradeint', 1)": "Did you mean 'gradient'",
    "datasets.peek_table('hoses.csv')": "There is no file 'hoses.csv'.",
    "datasets.prepare(x, y)": "The study comes first",
    "plots.residual_gaps(x, y, w='2', b=3)": "residual_gaps(x, y, w, b, axes) stopped with",
    "explore.descent(x)": "missing 1 required positional argument: 'y'",
}


def test_a_notebook_shows_the_sentence_and_the_learners_own_line(tmp_path):
    cells = [new_code_cell(f"before = 1\n{slip}") for slip in SLIPS]
    own_error = new_code_cell("int('seven')")
    run(new_notebook(cells=[new_code_cell(SET_UP), *cells, own_error]), tmp_path, allow_errors=True)
    for cell, (slip, words) in zip(cells, SLIPS.items(), strict=True):
        ((sentence, place),) = [output.traceback for output in cell.outputs]
        assert words in sentence and place == f"    line 2:  {slip}"
    assert "Traceback" in "".join(own_error.outputs[0].traceback), "Python's own errors stay as they are"


@pytest.mark.parametrize("overflow", [np.nan, np.inf])
@pytest.mark.parametrize(
    "use",
    [
        *(lambda bad, metric=metric: metric([1, 2], bad) for metric in (lh.mse, lh.rmse, lh.mae, lh.r2)),
        lambda bad: lh.Model(bad, 0),
        lambda bad: plots.residuals({"Training": ([1, 2], bad)}),
        lambda bad: plots.training_report(bad, datasets.toy_houses(), datasets.toy_houses(), 1, 1),
    ],
)
def test_the_results_of_a_diverged_run_are_not_told_to_drop_a_row(use, overflow):
    with pytest.raises(ValueError, match="diverged: lower the learning rate") as refusal:
        use([1, overflow])
    assert "drop" not in str(refusal.value).lower()


def test_a_model_can_be_written_by_hand():
    assert lh.Model(2, 3).predict([7]).tolist() == [17]
