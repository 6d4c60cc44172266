"""A lesson cell gives the same output whenever it is run, whatever the learner has done with short names."""

import copy
import random
import symtable
from collections import Counter

from chapters import code_cells, every_chapter, exercise_cells, lesson_cells, printed, read, run
from nbformat.v4 import new_code_cell

from linreg_helpers.exercises.catalogue import BY_NAME
from linreg_helpers.exercises.kinds import Coding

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

# What scratch work can do: change an array in place, and then use its name for something else.
SCRATCH_WORK = f"""
for _name in {sorted(USUAL_NAMES)}:
    if isinstance(globals().get(_name), __import__("numpy").ndarray) and globals()[_name].flags.writeable:
        globals()[_name][...] = 7
    globals()[_name] = __import__("numpy").array([1, 3])
"""


def shown(cell):
    """Words and pictures, without the id of a live widget."""
    return printed(cell), [output.get("data", {}).get("text/html") for output in cell.outputs]


def bound_and_read(cell):
    """The global names that a cell sets, and those that it takes from other cells."""
    scopes = [top := symtable.symtable(cell.source, cell.id, "exec")]
    for scope in scopes:
        scopes += scope.get_children()
    bound = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_local()}
    used = {s.get_name() for scope in scopes for s in scope.get_symbols() if s.is_global()}
    return bound, used - bound


@every_chapter
def test_a_name_that_outlives_its_cell_is_specific_and_bound_once(number):
    notebook = read(number)
    names = [bound_and_read(cell) for cell in lesson_cells(notebook)]
    times_bound = Counter(name for bound, _ in names for name in bound)
    lasting = {name for _, taken in names for name in taken}
    assert {name for name in lasting if times_bound[name] > 1 or name in USUAL_NAMES} == set()
    assert times_bound.keys() & exercise_cells(notebook).keys() == set(), "it would replace an answer"


@every_chapter
def test_lessons_survive_scratch_work_and_any_order(number, tmp_path):
    notebook = read(number)
    lessons = [cell for cell in lesson_cells(notebook) if not cell.metadata.get("tags")]
    stored = {cell.id: printed(cell) for cell in lessons}
    again = [copy.deepcopy(cell) for cell in random.Random(number).sample(lessons, len(lessons))]
    for cell in again:
        cell.metadata.repeats, cell.id = cell.id, f"{cell.id}-again"
    cells = [*code_cells(notebook), *again]
    notebook.cells = [each for cell in cells for each in (cell, new_code_cell(SCRATCH_WORK))]

    run(notebook, tmp_path)
    assert {cell.id: printed(cell) for cell in lessons} == stored
    first = {cell.id: shown(cell) for cell in lessons}
    assert [cell.id for cell in again if shown(cell) != first[cell.metadata.repeats]] == []
