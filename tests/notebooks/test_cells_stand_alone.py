"""A lesson cell gives the same output whenever it is run, whatever the learner has done with short names."""

import copy
import random
from collections import Counter

from chapters import WITH_A_COUNT, code_cells, every_chapter, exercise_cells, lesson_cells, printed, read, run
from nbformat.v4 import new_code_cell

from linreg_course.catalogue import BY_NAME
from linreg_course.checker.kinds import Coding
from linreg_course.launcher.names import names_set, names_used
from linreg_helpers.exercises import solution

SHORT_NAMES = """
    A H J X Z a b d e h i j k m n s v w x y z dw db eta lr rate steps theta y_hat area areas price prices
    cost loss mse error errors score scores mean scale data table rows order labels weights history
    train valid test model line best predict result values penalty scaler layer optimiser random
"""
USUAL_NAMES = {
    *SHORT_NAMES.split(),
    *(f"{name}_{part}" for name in "XZxy" for part in ("train", "valid", "test", "new", "pred")),
    *BY_NAME,
    *(name for e in BY_NAME.values() if isinstance(e, Coding) for name in e.reference.__code__.co_varnames),
} - {"torch"}


def scratch_work(names):
    """What it can do: change an array in place, and then use its name for something else."""
    return new_code_cell(f"""
for _name in {sorted(names)}:
    if isinstance(globals().get(_name), __import__("numpy").ndarray) and globals()[_name].flags.writeable:
        globals()[_name][...] = 7
    globals()[_name] = __import__("numpy").array([1, 3])
""")


def shown(cell):
    """Words and pictures, without the id of a live widget."""
    return printed(cell), [output.get("data", {}).get("text/html") for output in cell.outputs]


@every_chapter
def test_a_name_that_outlives_its_cell_is_specific_and_bound_once(number):
    notebook = read(number)
    names = [(names_set([cell]), names_used([cell]) - names_set([cell])) for cell in lesson_cells(notebook)]
    times_bound = Counter(name for bound, _ in names for name in bound)
    lasting = {name for _, taken in names for name in taken}
    assert {name for name in lasting if times_bound[name] > 1 or name in USUAL_NAMES} == set()
    assert times_bound.keys() & exercise_cells(notebook).keys() == set(), "it would replace an answer"


@every_chapter
def test_solutions_pass_in_place_and_lessons_survive_them_scratch_work_and_any_order(number, tmp_path):
    notebook = read(number)
    # test_projects.py has the projects' solutions.
    exercises = exercise_cells(notebook) if "project" not in str(number) else {}
    for name, cell in exercises.items():
        cell.source = f"{solution(name).listing}\n{cell.source.splitlines()[-1]}"
    lessons = [cell for cell in lesson_cells(notebook) if not cell.metadata.get("tags")]
    stored = {cell.id: printed(cell) for cell in lessons}
    again = [copy.deepcopy(cell) for cell in random.Random(number).sample(lessons, len(lessons))]
    for cell in again:
        cell.metadata.repeats, cell.id = cell.id, f"{cell.id}-again"
    in_order, notebook.cells = code_cells(notebook), []
    for cell in in_order:
        notebook.cells += [cell, scratch_work(USUAL_NAMES - exercises.keys())]
    for cell in again:
        notebook.cells += [scratch_work(USUAL_NAMES), cell]

    run(notebook, tmp_path)
    if exercises:
        assert [name for name, cell in exercises.items() if printed(cell).count("✓ Correct.") != 1] == []
        count = len(WITH_A_COUNT[number])
        assert f"{count} of {count} solved" in printed(*in_order)
    assert {cell.id: printed(cell) for cell in lessons} == stored
    first = {cell.id: shown(cell) for cell in lessons}
    assert [cell.id for cell in again if shown(cell) != first[cell.metadata.repeats]] == []
