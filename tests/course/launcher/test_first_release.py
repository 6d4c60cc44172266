"""A copy made by release 0.1.0, whose code comes from this repository's history."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from chapters import NOTEBOOKS, NUMBERED, exercise_cells, printed, run
from history import checked_out
from nbformat.v4 import new_code_cell, new_output
from stand_in import cells, contents, edit

from linreg_course.checker.verdicts import read_verdicts
from linreg_course.launcher.update import update

RELEASE = "6d861fe"
DESCENT = "03_gradient_descent.ipynb"
ANSWER = """x, y = np.array([1, 3]), np.array([2.5, 4.5])
answer = 1 - 0.1 * np.mean((x - y) * x), -0.1 * np.mean(x - y)
check("step_by_hand", answer)"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = checked_out(RELEASE, tmp_path_factory.mktemp("release"))
    copy = (
        "import pathlib; from linreg_helpers.course_copy import update; update(pathlib.Path('my-course'), [])"
    )
    subprocess.run([sys.executable, "-c", copy], cwd=folder, check=True)
    return folder


def test_an_untouched_copy_becomes_a_new_one(release, tmp_path):
    old, new = shutil.copytree(release / "my-course", tmp_path / "old"), tmp_path / "new"
    list(update(old)), list(update(new))
    files = contents(old)
    assert [name for name, content in contents(new).items() if files[name] != content] == [
        ".linreg-course.json"
    ]


@pytest.mark.parametrize("made_by", ["my-course", "notebooks"], ids=["the command", "nbgitpuller"])
def test_a_copy_with_work_in_it_updates_and_runs(release, tmp_path, made_by):
    mine = shutil.copytree(release / made_by, tmp_path / "mine")
    old_lesson = cells(mine / DESCENT)[21].source.replace("0.01", "0.02")
    edit(mine / DESCENT, [("c03-18", new_code_cell("x"))], **{"c03-18": ANSWER, "c03-21": old_lesson})
    notebook = nbformat.read(mine / DESCENT, 4)
    notebook.cells[18].outputs = [new_output("display_data", {"text/plain": "✓ Correct. Well done."})]
    nbformat.write(notebook, mine / DESCENT)
    list(update(mine))

    notebook = nbformat.read(mine / DESCENT, 4)
    assert "Answers: 1. Edited cells: 1. Added cells: 1." in notebook.cells[0].source
    assert old_lesson in [cell.source for cell in notebook.cells]
    assert "slideshow" not in (mine / DESCENT).read_text(encoding="utf-8")
    assert "of 4 solved" not in printed(*notebook.cells)
    assert read_verdicts(mine.glob("*.ipynb")) == ({"step_by_hand": True}, [])
    assert [path.name for path in mine.glob("*.ipynb") if cells(path)[0].id == "update-notice"] == [DESCENT]

    text = printed(*run(notebook, mine).cells)
    assert "limit: 0.0581" in text and "1 of 5 solved" in text


def test_work_on_a_part_that_moved_to_chapter_15_follows_it(release, tmp_path):
    mine = shutil.copytree(release / "my-course", tmp_path / "mine")
    edit(
        mine / "06_many_features.ipynb", [("c06-40", new_code_cell("my_note = 1"))], **{"c06-53": "mine = 2"}
    )
    list(update(mine))
    solver = [cell.source for cell in cells(mine / NUMBERED[15].name)]
    assert solver[solver.index("plots.projection()") + 1] == "my_note = 1" and "mine = 2" in solver
    assert NUMBERED[15].name in cells(mine / "06_many_features.ipynb")[0].source


def test_ids_are_unique_and_released_exercises_keep_theirs(release):
    today = [nbformat.read(path, 4) for path in NOTEBOOKS]
    ids = [cell.id for notebook in today for cell in notebook.cells]
    assert len(ids) == len(set(ids))
    exercises = {name: cell.id for notebook in today for name, cell in exercise_cells(notebook).items()}
    for path in release.glob("notebooks/*.ipynb"):
        assert all(
            exercises[name] == cell.id for name, cell in exercise_cells(nbformat.read(path, 4)).items()
        )
