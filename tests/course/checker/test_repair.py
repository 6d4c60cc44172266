"""Slips that no exercise declares: the line is found, and the inputs let no small edit through."""

import ast
import math
import operator
from dataclasses import replace
from textwrap import dedent

import numpy as np
import pytest
from answer_sets import run_cell
from test_exercises import named

from linreg_course.catalogue import BY_CHAPTER, BY_NAME
from linreg_course.checker import host, repair, trial
from linreg_course.checker.compare import as_array, same
from linreg_course.checker.grading import Grader, run
from linreg_course.checker.kinds import Coding
from linreg_course.checker.program import program_of
from linreg_course.checker.trial import quietly
from linreg_helpers.exercises import check


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    # test_isolation.py has the other process.
    monkeypatch.setattr(host, "_host", replace(host.JUPYTER, run_safely=operator.call))
    monkeypatch.setattr(trial, "MOST_SECONDS", 0.3)


def checked(code, **notebook):
    """As a cell would: the last function is the answer."""
    code = dedent(code).strip() + "\n"
    name = ast.parse(code).body[-1].name
    return check(name, run_cell(code, math=math, **notebook)[name])


LOOP = """
def train_line(x, y, learning_rate, epochs):
    w, b = 0, 0
    for _ in range(epochs):
        e = w * x + b - y
        w = w - learning_rate * np.mean(e * x)
        b = b - learning_rate * np.mean(e)
    return w, b
"""
TWO_LOOPS = """
def gradient(x, y, w, b):
    dw, db = 0, 0
    for i in range(len(x)):
        dw += (w * x[i] + b - y[i]) * x[i]
    for j in range(len(x)):
        db += w * x[j] + b - y[j]
    return dw / len(x), db / len(x)
"""
FORMULA = """
def closed_form(x, y):
    dx = x - x.mean()
    w = np.sum(dx * y) / np.sum(dx**2)
    b = y.mean() - w * x.mean()
    return w, b
"""
RANGES = """
def outside_range(X_train, X_new):
    low = X_train.min(axis=0)
    high = X_train.max(axis=0)
    return ((X_new < low) | (X_new > high)).any(axis=1)
"""
W, B = FORMULA.splitlines(True)[3:5]
SLIPS = {
    "update after the loop": (LOOP, {"        w =": "    w =", "        b =": "    b ="}, [5], "outside the loop"),
    "b after the loop": (LOOP, {"        b =": "    b ="}, [6], "outside the loop"),
    "return in the loop": (LOOP, {"    return": "        return"}, [7], "inside the loop"),
    "b never stored": (LOOP, {"b = b -": "b -"}, [6], "thrown away"),
    "an earlier loop's index": (TWO_LOOPS, {"x[j]": "x[i]"}, [6], "variable for one `i`"),
    "a range's start": (TWO_LOOPS, {"j in range(": "j in range(1, "}, [5], "start or end"),
    "= for +=": (TWO_LOOPS, {"dw +=": "dw ="}, [4], "store its result"),
    "a fixed size": (TWO_LOOPS, {"db / len(x)": "db / 50"}, [7], "`50`"),
    "two slips": (TWO_LOOPS, {"dw +=": "dw =", "b - y[j]": "b + y[j]"}, [4, 6], "operator or sign"),
    "b before w": (FORMULA, {W + B: B + W}, [3], "order of your lines"),
    "the mean of a dot product": (LOOP, {"e * x": "e @ x"}, [5], "already added"),
    "a column, then a sum": (FORMULA, {"dx * y": "dx * y.reshape(-1, 1)"}, [3], "pairs every sample"),
    "ranges of the new rows": (RANGES, {"= X_train": "= X_new"}, [2], "Line 3 needs the same change"),
    "a bracket": ("def cost(x, y, w, b):\n    return np.mean((w * x + (b - y) ** 2)) / 2", {}, [2], "brackets"),
    "a default value": ("def mse(y, y_pred, k=1 / 1):\n    return k * np.mean((y + y_pred) ** 2)", {}, [2], "sign"),
    "abs": ("def predict(x, w, b):\n    return abs(w * x + b)", {}, [2], "leaving out a part"),
}  # fmt: skip


@pytest.mark.parametrize(("code", "changes", "lines", "words"), SLIPS.values(), ids=SLIPS)
def test_the_wrong_line_is_found(code, changes, lines, words):
    assert not changes or checked(code).passed
    for old, new in changes.items():
        assert old in code
        code = code.replace(old, new)
    feedback = checked(code)
    assert not feedback.passed and words in feedback.text
    assert [n for n in range(1, 9) if f"Look at line {n}," in feedback.text] == lines


def test_a_slip_in_a_function_that_is_called():
    step = "def step(x, y, w, b, rate):\n    dw, db = gradient(x, y, w, b)\n    return w - rate * dw, b - rate * db"
    text = checked(TWO_LOOPS.replace("x[j]", "x[i]") + step).text
    assert "Look at line 6," in text and "That line is in `gradient`." in text


def test_a_helper_that_passes_its_own_exercise_is_not_blamed():
    step = "def step(x, y, w, b, rate):\n    dw, db = gradient(x, y, w, b)\n    return w + rate * dw, b + rate * db"
    text = checked(TWO_LOOPS + step).text
    assert "in `gradient`" not in text and "line 10" in text


@pytest.mark.parametrize("tries", [1, 30, 300])
def test_a_search_that_is_cut_short_names_nothing(monkeypatch, tries):
    monkeypatch.setattr(repair, "MOST_TRIES", tries)
    assert "Look at line" not in checked(TWO_LOOPS.replace("dw +=", "dw =")).text


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("predict(x, w, b)", "w * x - b"),
        ("predict(x, w, b)", "w * (x + b)"),
        ("predict(x, w, b)", "w + x + b"),
        ("mse(y, p)", "np.mean((p - y) * 2)"),
        ("mse(y, p)", "np.mean(p - y**2)"),
        ("cost(x, y, w, b)", "1 / 2 * len(x) * np.sum((w * x + b - y) ** 2)"),
        ("cost(x, y, w, b)", "np.mean((y - w * x + b) ** 2) / 2"),
        ("gradient(x, y, w, b)", "np.mean(w * x + b - y * x), np.mean(w * x + b - y)"),
        ("braking_slope(x, y, w)", "np.mean(((w * x) ** 2 - y) * x**2)"),
        ("through_origin(x, y)", "np.sum(x * y) / np.sum(x) ** 2"),
        ("powers(x, degree)", "np.column_stack([x * k for k in range(1, degree + 1)])"),
        ("standardize(A, B)", "(A - A.mean()) / A.std(0), (B - A.mean()) / A.std(0)"),
        ("standardize(A, B)", "A - A.mean(0) / A.std(0), B - A.mean(0) / A.std(0)"),
        ("raw_units(w, b, mean, scale)", "w / scale, b + np.sum(w / scale * mean)"),
        ("raw_units(w, b, mean, scale)", "w / scale, np.sum(b - w / scale * mean)"),
        ("r2(y, p)", "(1 - np.mean((p - y) ** 2)) / np.var(y)"),
        ("r2(y, p)", "1 - np.mean(p - y) ** 2 / np.var(y)"),
        ("outside_range(X, new)", "np.any((new < X.min()) | (new > X.max()), axis=1)"),
    ],
)
def test_a_bracket_an_axis_or_an_operator_needs_no_declaration(header, line):
    assert "Look at line 2" in checked(f"def {header}:\n    return {line}").text


def test_the_answer_is_not_given_away(monkeypatch):
    monkeypatch.setattr(repair, "MOST_TRIES", 20_000)
    text = checked(TWO_LOOPS.replace("b - y[j]", "b + y[j]").replace("x[j]", "x[i]")).text
    assert "Look at line 6" in text and "x[j]" not in text and "- y" not in text


@pytest.mark.parametrize(
    ("code", "right", "false"),
    [
        (LOOP.replace("        b = b - learning_rate * np.mean(e)\n", ""), "`b`", "never move"),
        (FORMULA.replace(W + B, B + W), "before any line", "starting value"),
        ("def predict(x, w, b):\n    return wx + b", "`w * x`", "spelling"),
        ("def r2(y, y_pred):\n    return 1 - mse(y, y_pred) / y.var()", "from chapter 2", "spelling"),
        ("def mse(y, y_pred):\n    return np.mean((ypred - y) ** 2)", "Did you mean `y_pred`", "cells above"),
        (
            "def shuffled_split(x, y, n):\n    r = np.random.permutation(len(x))\n"
            "    return r[:n], r[:n], r[n:], r[n:]",
            "row numbers",
            "another order",
        ),
        ("def closed_form(x, y):\n    return np.linalg.lstsq(x[:, None], y)[0]", "column of ones", "NaN"),
        ("def mse(y, y_pred):\n    return np.linalg.norm(y - y_pred) / len(y)", "norm", "NaN"),
        (
            "def mse(y, y_pred):\n    return 10**400",
            "infinity",
            "Overflow",
        ),
    ],
)
def test_advice_fits_the_slip(code, right, false):
    text = checked(code).text
    assert right in text and false not in text


def test_gradients_that_pile_up():
    code = LOOP.replace("0, 0\n", "0, 0\n    dw = db = 0\n").replace(
        "        w = w", "        dw, db = dw + np.mean(e * x), db + np.mean(e)\n        w = w"
    )
    code = code.replace("* np.mean(e * x)", "* dw").replace("* np.mean(e)", "* db")
    assert "pile up" in checked(code).text


@pytest.mark.parametrize(
    "body",
    [
        "i += 0",
        "try:\n            i = len(y)\n        except:\n            pass\n        i = 0",
        "__import__('time').sleep(0.01)",
        "while True: pass",
        "try:\n            while True:\n                i = 0\n        except:\n            pass",
        "try:\n            while True: pass\n        except BaseException as error:\n            continue",
    ],
)
def test_an_endless_loop_is_stopped_and_its_printing_shown(body):
    feedback = checked(
        f"def mse(y, y_pred):\n    i = 0\n    print('start')\n    while i < 3:\n        {body}"
    )
    assert "did not finish" in feedback.text and "printed:\nstart" in feedback.listing


def test_code_that_does_more_than_calculate_is_not_edited(tmp_path):
    code = "def mse(y, y_pred):\n    with open(log, 'a') as f:\n        f.write('.')\n"
    code += "    return np.mean((y + y_pred) ** 2)"
    assert "Look at line" not in checked(code, log=str(tmp_path / "log")).text
    assert set((tmp_path / "log").read_text()) == {"."} and len(list(tmp_path.iterdir())) == 1


def test_an_edit_that_grows_without_end_is_dropped():
    code = "def powers(x, degree):\n    c, k = x, 2\n    while k < degree:\n        c = np.append(c, c)\n"
    code += "        k = k * k\n    return c"
    assert not checked(code).passed


def test_an_edit_that_puts_a_list_inside_itself_is_dropped():
    code = "def powers(x, degree):\n    columns = []\n    for k in range(degree):\n"
    code += "        columns.append(x**k * x * k)\n"
    assert "line 4" in checked(code + "    return np.column_stack(columns)").text


def test_a_right_line_is_not_blamed_for_a_slip_that_it_could_hide():
    text = checked(LOOP.replace("w = w -", "w = w +").replace("b = b -", "b = b +")).text
    assert "uphill" in text and "line 4" not in text


def test_the_search_leaves_the_random_generator_alone():
    np.random.seed(0)
    checked("def mse(y, y_pred):\n    np.random.rand()\n    return np.mean((y + y_pred) ** 2)")
    assert np.random.rand() == np.random.RandomState(0).rand()


@pytest.mark.only_with_all
@pytest.mark.parametrize("exercise", [e for e in BY_NAME.values() if isinstance(e, Coding)], ids=named)
def test_no_edit_of_the_solution_passes_unless_it_is_right_on_fresh_inputs_too(exercise):
    """Fresh inputs of other sizes, with the sign of each array and each decimal number turned at random."""
    random, fresh = np.random.RandomState(1), []
    for n in [*exercise.sizes[1:], exercise.sizes[-1] + 1, exercise.sizes[-1] + 6] * 2:
        names = exercise.reference.__code__.co_varnames
        free = [name in ("x", "X", "y", "y_pred", "w", "b", "mean", "values", "Z") for name in names]
        if exercise in BY_CHAPTER[17]:  # where y is 0 or 1
            free = [turn and name != "y" for name, turn in zip(names, free, strict=True)]
        inputs = zip(exercise.inputs(random, n), free, strict=False)
        fresh.append(
            tuple(v * random.choice([-1, 1]) if turn and as_array(v) is not None else v for v, turn in inputs)
        )
    expected, grade, caught = run(exercise, exercise.reference, fresh), Grader(exercise).mark, 0
    with quietly():
        for edit in (program := program_of(exercise.reference)).edits():
            with edit.made():
                function = program.function()
            if grade(function) < 1:
                caught += 1
            else:
                actual = run(exercise, function, fresh)
                assert actual and all(map(same, actual, expected)), (edit.at.lineno, edit.new)
    assert caught > 40


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("closed_form", lambda x, y: (w := abs(np.polyfit(x, y, 1)[0]), y.mean() - w * x.mean())),
        ("predict", lambda x, w, b: np.round(w * x + b, 2)),
        ("shuffled_split", lambda x, y, n: BY_NAME["shuffled_split"].reference(x, y, 2 * len(x) // 3)),
        (
            "shuffled_split",
            lambda x, y, n: [np.roll(v, 1)[r] for r in (slice(n), slice(n, None)) for v in (x, y)],
        ),
        ("outside_range", lambda X, new: BY_NAME["outside_range"].reference(X[:, :2], new[:, :2])),
        ("soft_threshold", lambda v, t: np.where(abs(v) == t, v, BY_NAME["soft_threshold"].reference(v, t))),
        ("largest_rate", lambda X: BY_NAME["largest_rate"].reference(X[:, :2])),
        ("raw_units", lambda w, b, m, s: (w / s, b - (w / s * m)[:2].sum())),
    ],
)
def test_answers_that_are_right_only_for_some_inputs_fail(name, answer):
    assert not check(name, answer).passed
