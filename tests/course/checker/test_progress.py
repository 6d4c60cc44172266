"""Progress is read from saved notebooks."""

import sys
from pathlib import Path

import nbformat
import pytest
from chapters import exercise_cells, printed, read, run
from nbformat.v4 import new_code_cell, new_output
from stand_in import exercise, write

from linreg_course import exercises
from linreg_course.catalogue import BY_NAME, COUNTED
from linreg_course.checker.verdicts import label
from linreg_course.launcher.server import drop_live_outputs
from linreg_helpers.exercises import check, progress

DESCENT = "03_gradient_descent.ipynb"


@pytest.fixture(autouse=True)
def new_kernel(tmp_path, monkeypatch):
    monkeypatch.setattr(exercises, "_verdicts", {})
    monkeypatch.chdir(tmp_path)


def hand_in(path, **verdicts):
    cells = [exercise(name) for name in verdicts]
    for cell, (name, passed) in zip(cells, verdicts.items(), strict=True):
        cell.outputs = [
            new_output("display_data", {}, metadata=label(exercise=name, attempted=True, passed=passed))
        ]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    write(Path(path), *cells, new_code_cell("open('ran', 'w')"))


def test_what_a_kernel_showed_counts_on_the_next_day(tmp_path):
    notebook = read(3)
    cells = exercise_cells(notebook)
    cells["step_by_hand"].source = 'check("step_by_hand", (1, 1))'
    notebook.cells = [notebook.cells[2], summary := new_code_cell("progress(3)"), *cells.values()]
    notebook.cells.append(new_code_cell('for letter in "ab":\n    check("rising" + "_loss", letter)'))
    run(notebook, tmp_path)
    assert "1 of 5 solved" in printed(summary), "a summary on the page follows later checks"

    drop_live_outputs(notebook)
    assert summary.outputs == []
    nbformat.write(notebook, DESCENT)
    assert repr(progress(3)).splitlines() == [
        "Chapter 3: 1 of 5 solved. ",
        "○ `gradient`: not attempted yet",
        "✗ `step_by_hand`: not right yet",
        "○ `step`: not attempted yet",
        "✓ `rising_loss`: solved",
        "○ `braking_slope`: not attempted yet",
    ]
    check("rising_loss", "a")
    assert "1 of 5" in repr(progress(3)), "a later wrong answer undoes nothing"


def test_a_check_counts_before_it_is_saved_and_until_the_exercise_is_started_afresh():
    for answer, state in [("a", "✗"), ("b", "✓"), ("a", "✓"), (..., "○"), ("a", "✗")]:
        check("rising_loss", answer)
        assert f"{state} `rising_loss`" in repr(progress(3))


def test_a_missing_library_is_no_fresh_start(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    feedback = check("repaired_loop", BY_NAME["repaired_loop"].reference)
    assert "not installed" in feedback.text and not feedback.attempted and not feedback.afresh


def test_a_cells_own_record_counts_without_its_outputs():
    solved, tried = exercise("step"), exercise("gradient")
    solved.metadata.linreg_course = {"format": 1, "verdicts": {"step": True}}
    tried.metadata.linreg_course = {"format": 1, "verdicts": {"gradient": False}}
    write(Path(DESCENT), solved, tried)
    assert "Chapter 3: 1 of 5  ✗○✓○○" in repr(progress())


def test_the_whole_course_says_what_to_do_next():
    assert repr(progress()).endswith("Next: `predict`, in chapter 1.")
    hand_in(DESCENT, gradient=True, step_by_hand=False)
    Path("05_pipeline.ipynb").write_text("{")
    text = repr(progress())
    assert f"1 of {len(COUNTED)} solved" in text and "Chapter 3: 1 of 5  ✓✗○○○" in text
    assert "Next: `step_by_hand`, in chapter 3." in text and "cannot be read: 05_pipeline.ipynb" in text
    hand_in("05_pipeline.ipynb", **{name: name != "mse" for name in BY_NAME})
    assert "Next: `mse`, in chapter 2." in repr(progress())
    hand_in("02_cost_surface.ipynb", mse=True)
    assert "every exercise" in repr(progress())


def test_the_first_notebooks_demonstration_solves_nothing(tmp_path):
    notebook = read(0)
    notebook.cells = [cell for cell in notebook.cells if "check(" in cell.source]
    notebook.cells[0].source = notebook.cells[0].source.replace("w * (x + b)", "w * x + b")
    assert "✓ Correct" in printed(*run(notebook, tmp_path).cells)
    nbformat.write(notebook, "00_start_here.ipynb")
    assert "0 of 5" in repr(progress(1))


def test_neither_a_blank_copy_nor_the_demonstration_undoes_a_solution(monkeypatch):
    hand_in("01_model_and_data.ipynb", predict=True, which_set=True)
    check("which_set", ...)
    assert "2 of 5" in repr(progress(1))
    monkeypatch.setenv("JPY_SESSION_NAME", "/my-course/00_start_here.ipynb")
    check("predict", lambda x, w, b: w * (x + b))
    assert "2 of 5" in repr(progress(1))


def test_warm_ups_and_the_primer_leave_the_courses_count_alone():
    check("warm_up_3_1", BY_NAME["warm_up_3_1"].answer)
    check("warm_up_3_2", "z")
    check("read_a_slice", (30, 40))
    assert progress(3).title == "Chapter 3: 0 of 5 solved."
    assert progress().title == f"The whole course: 0 of {len(COUNTED)} solved."
    assert progress("Primer").title == "Primer: 1 of 13 solved."
