"""The checker, on the kinds of answer that no exercise declares."""

import sys
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from linreg_course import exercises
from linreg_course.checker import repair
from linreg_helpers import max_stable_rate
from linreg_helpers.exercises import check, hint, progress

notebook_y = np.arange(4.0)
notebook_log = []
notebook_count = 0


@pytest.fixture
def no_source(monkeypatch):
    """As when no edit repairs the code. test_repair.py has the other case."""
    monkeypatch.setattr(repair, "program_of", lambda function: None)


def with_loops(x, y, w, b):
    dw = db = 0
    for xi, yi in zip(x, y, strict=True):
        dw += (w * xi + b - yi) * xi / len(x)
        db += (w * xi + b - yi) / len(x)
    return [dw, db]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("gradient", with_loops),
        ("gradient", lambda *line: np.array(with_loops(*line))),
        ("gradient", lambda *line: np.float32(with_loops(*line))),
        ("gradient", lambda *line: [np.array([slope]) for slope in with_loops(*line)]),
        ("predict", lambda x, w, b: [w * v + b for v in x]),
        ("predict", lambda x, w, b: (w * v + b for v in x)),
        ("predict", lambda x, w, b: pd.Series(x) * w + b),
        ("closed_form", lambda x, y: np.polyfit(x, y, 1)),
        ("largest_rate", lambda X: np.complex128(max_stable_rate(X))),
        (
            "shuffled_split",
            lambda x, y, n: [v[r] for r in np.split(np.argsort(np.sin(9 * x)), [n]) for v in (x, y)],
        ),
        ("split_by_time", lambda t, c: np.split(np.argsort(t), [np.sum(t < c)])),
        ("split_by_time", lambda t, c: (np.where(t < c), np.where(t >= c))),
        ("mse_by_hand", 4.67),
        ("mse_by_hand", Fraction(14, 3)),
        ("which_set", " B. "),
    ],
)
def test_any_correct_style_passes(name, answer):
    assert check(name, answer).passed


def forgets_return(y, y_pred):
    print(np.mean((y_pred - y) ** 2))


def in_place(y, y_pred):
    y_pred -= y
    return np.mean(y_pred**2)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("mse", forgets_return, "Printing a value"),
        ("mse_by_hand", (1.3, ...), "still a `...`"),
        ("which_set", 5.0, "in quotes"),
        ("mse", lambda y, p: np.mean((p - y)[1:] ** 2), "first element of `y` has no effect"),
        ("mse", lambda y, p: np.average((p - y) ** 2, weights=np.arange(len(y)) + 1), "in another order"),
        ("mse", lambda y, p: 337.3869, "stays the same when any one of `y`, `y_pred` changes"),
        ("mse", lambda y, p: np.mean((p - y) ^ 2), "`x ** 2`"),
        ("mse", lambda y, p: 3 * np.mean((p - y) ** 2), "always 3 times"),
        ("mse", lambda y, p: 3 * np.sum((p - y) ** 2), "always 3 × n times"),
        ("mse", lambda y, p: -np.mean((p - y) ** 2), "opposite sign"),
        ("mse", lambda y, p: np.mean((p - y) ** 2) / 0, "NaN or infinity"),
        ("mse", lambda y, p: "12", "only numbers"),
        ("soft_threshold", lambda v, t: max(v - t, 0), "np.maximum"),
        ("soft_threshold", lambda v, t: np.max(v - t, 0) + np.min(v + t, 0), "np.maximum"),
        ("matrix_gradient", lambda X, y, w, b: (w @ X, 0), "`.T` is missing"),
        ("outside_range", lambda X, new: new < X.min(0) | new > X.max(0), "in brackets"),
        ("mse", lambda y, p: (p - y).mean / 2, "needs brackets"),
        ("mse", lambda y: 0, "`y, y_pred`"),
        ("mse", 12.5, "the function itself"),
        ("predict", lambda x, w, b: (w * x + b)[:, None], "ravel"),
        ("predict", lambda x, w, b: w * x + 5, "when `b` changes"),
        ("gradient", lambda *line: with_loops(*line)[::-1], "swapped"),
        ("gradient", lambda *line: with_loops(*line)[0], "return dw, db"),
        ("gradient", lambda *line: (with_loops(*line)[0], ...), "still a `...`"),
        (
            "gradient",
            lambda x, *r: np.multiply(with_loops(x, *r), [1, len(x)]),
            "`dw` is right. `db` is always n times",
        ),
        (
            "gradient",
            lambda *line: np.multiply(with_loops(*line), [1, 2]),
            "`dw` is right. Look at `db`. Your",
        ),
        ("gradient", lambda *line: np.add(with_loops(*line), [1, 0]), "`dw` is wrong. `db` is right."),
        ("step_by_hand", (0.15, 1.3), "swapped"),
        ("step_by_hand", (1.3, 7), "`w` is right. `b` is wrong."),
        ("mse_by_hand", (4, 67), "a point for decimals"),
    ],
)
def test_general_clues(name, answer, words, no_source):
    feedback = check(name, answer)
    assert not feedback.passed and words in feedback.mistake


def test_a_right_result_passes_with_a_note_on_a_changed_input():
    feedback = check("mse", in_place)
    assert feedback.passed and "`y_pred` in place" in feedback.text


def test_a_large_case_is_described_and_not_printed(no_source):
    feedback = check("largest_rate", lambda X: max_stable_rate(X) + (len(X) > 20))
    assert "X = an array of shape (23, 4)" in feedback.listing and len(feedback.listing) < 200


def test_an_unknown_error_gets_an_example_and_no_guess(no_source):
    feedback = check("mse", lambda y, p: np.mean((p - y) ** 4))
    assert not feedback.passed and feedback.mistake is None
    assert "expected:" in feedback.listing and "yours:" in feedback.listing


def test_an_exception_points_at_the_line_and_stays_text():
    def crashes(y, y_pred):
        raise ValueError("<script>$x$`")

    feedback = check("mse", crashes)
    assert 'in crashes:  raise ValueError("<script>' in feedback.listing
    assert "<script>" not in feedback.as_html() and "&lt;script&gt;$x$`" in feedback.as_html()


def test_placeholders_are_not_attempted():
    def passes(y, y_pred):
        """To do."""

    def raises(y, y_pred):
        raise NotImplementedError

    for name, answer in [("mse", passes), ("mse", raises), ("mse", lambda y, p: ...), ("which_set", ...)]:
        feedback = check(name, answer)
        assert (feedback.attempted, feedback.passed, feedback.mistake) == (False, False, None)


def test_checking_changes_no_variable_of_the_learner():
    def meddles(y, y_pred):
        global notebook_count, notebook_new
        notebook_count += 1
        notebook_new = np.random.rand()
        notebook_y[:] = 0
        notebook_log.append(1)
        return np.mean((y_pred - y) ** 2)

    np.random.seed(0)
    assert check("mse", meddles).passed
    assert (notebook_y.tolist(), notebook_log, notebook_count) == ([0, 1, 2, 3], [], 0)
    assert "notebook_new" not in globals()
    assert np.random.rand() == np.random.RandomState(0).rand()


def test_reading_the_notebook_instead_of_an_argument_is_pointed_out():
    assert (
        "reads `notebook_y` from the notebook"
        in check("mse", lambda y, p: np.mean((p - notebook_y) ** 2)).mistake
    )


def test_a_mistyped_name_lists_the_near_ones():
    with pytest.raises(ValueError, match="Did you mean 'gradient'"):
        check("Gradiant", with_loops)


def test_progress_and_hints_start_afresh(monkeypatch):
    monkeypatch.setattr(exercises, "_verdicts", {})
    monkeypatch.setattr(exercises, "_hints_given", Counter())
    check("gradient", with_loops)
    check("rising_loss", "a")
    summary = repr(progress(3))
    assert "1 of 5 solved" in summary and "✗ `rising_loss`" in summary and "○ `step`" in summary
    assert "np.mean" not in repr(hint("gradient"))


def test_what_a_wrong_function_prints_is_shown():
    assert "printed:\n(4,)" in check("mse", lambda y, p: print(y.shape)).listing


def test_a_flat_w_repairs_the_pytorch_loop():
    def flat(Z, y, rate, steps):
        w = np.zeros(Z.shape[1])
        for _ in range(steps):
            w = w - rate * Z.T @ (Z @ w - y) / len(y)
        return w

    assert check("repaired_loop", flat).passed


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "needs `torch`" in check("repaired_loop", lambda Z, y, rate, steps: Z[0]).text


@pytest.mark.parametrize(
    ("name", "answer", "right", "false"),
    [
        ("dealers_rule", np.ones(392), "such as a mean", "comma"),
        ("dealers_rule", (-0.008, 47), "Those are w and b", "comma"),
        ("two_car_slopes", (8.47, 6.85), "the sign", "one step"),
        ("garage_worth", np.nan, "lower the rate", "one step"),
        ("garage_worth", 233.8, "train for longer", "one step"),
        (
            "braking_slope",
            lambda x, y, w: np.mean((w * x**2 + 5e-7 * x**2 - y + 1e-4 * w) * x**2),
            "first digits",
            "sign",
        ),
        ("best_penalty", lambda Z, y, Z2, y2, tried: tried[int(y2[0] > 3)], "", "has no effect"),
    ],
)
def test_advice_fits_the_answer(name, answer, right, false):
    feedback = check(name, answer)
    assert not feedback.passed and right in feedback.text and false not in feedback.text
