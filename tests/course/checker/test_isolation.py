"""Whatever edited code does, the learner's Python goes on."""

import os
import time

import numpy as np
import psutil
import pytest
from answer_sets import Answer, feedback_on

from linreg_course.checker import isolation
from linreg_course.checker.isolation import in_another_process


@pytest.fixture(autouse=True)
def no_process_is_left(monkeypatch):
    monkeypatch.setattr(isolation, "MOST_BYTES", 300_000_000)
    before = psutil.Process().children()
    yield
    assert set(psutil.Process().children()) <= set(before)


def test_a_result_comes_back_whatever_is_printed_and_whatever_the_folder_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "random.py").write_text("raise SystemExit")
    assert in_another_process(eval, "os.write(1, b'noise') and np.arange(3).sum()", {"np": np, "os": os}) == 3


@pytest.mark.parametrize(
    "code",
    [
        "np.column_stack(np.c_)",
        "list(np.c_)",
        "sum(range(10**18))",
        "10**10**10",
        "np.ones(10**9)",
        "os.abort()",
    ],
)
def test_it_is_stopped(code, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # for a core file
    monkeypatch.setattr(isolation, "MOST_CPU_SECONDS", 2)
    assert in_another_process(eval, code, {"np": np, "os": os}) is None


def test_an_interrupt_ends_it_too(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(psutil.Process, "memory_info", interrupt)
        in_another_process(time.sleep, 100)


def test_a_verdict_comes_even_if_an_edit_never_ends(monkeypatch):
    monkeypatch.setattr(isolation, "MOST_CPU_SECONDS", 2)
    code = "def mse(y, y_pred):\n    return np.sum((y - y_pred) ** 2) + sum(range(10**18 - 10**18))\n"
    feedback = feedback_on(Answer("mse", False, code))
    assert "n times too large" in feedback.text and "Look at line" not in feedback.text


def test_the_line_is_found_in_code_that_uses_np_c():
    code = "def solve_by_qr(X, y):\n    Q, R = np.linalg.qr(np.c_[X, np.ones(len(X))])\n"
    code += "    return np.linalg.solve(R, Q @ y)\n"
    assert "Look at line 3" in feedback_on(Answer("solve_by_qr", False, code)).text
