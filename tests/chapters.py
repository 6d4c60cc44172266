"""Reading and running the notebooks, for the tests."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from linreg_course.catalogue import BY_CHAPTER, OPTIONAL, PRIMER, WARM_UPS

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
# 3, "primer", "project 1" or "solution 1"
NUMBERED = {
    int(path.name[:2]) if path.name[0].isdigit() else " ".join(path.stem.split("_")[:2]): path
    for path in NOTEBOOKS
}
NUMBERED[PRIMER] = NUMBERED.pop("primer numpy")
WITH_A_COUNT = OPTIONAL | BY_CHAPTER
IN_ORDER = [0, *WITH_A_COUNT]
every_notebook = pytest.mark.parametrize("number", NUMBERED, ids=[path.stem for path in NUMBERED.values()])
every_chapter = pytest.mark.parametrize("number", IN_ORDER, ids=[NUMBERED[n].stem for n in IN_ORDER])


def read(number):
    return nbformat.read(NUMBERED[number], as_version=4)


def code_cells(notebook):
    """All but the set-up checks, which describe the reader's computer and so are stored unrun."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [cell for cell in cells if "skip-execution" not in cell.metadata.get("tags", ())]


def lesson_cells(notebook):
    """The cells whose output does not depend on the learner's answers."""
    return [
        cell
        for cell in code_cells(notebook)
        if not re.search(r"\b(check|hint|progress|your_step)\(", cell.source)
    ]


def exercise_cells(notebook):
    tagged = [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ())]
    return {re.search(r'check\("(\w+)"', cell.source)[1]: cell for cell in tagged}


def declared(number):
    """All that the notebook's cells with the tag `exercise` check, in order."""
    return [*WARM_UPS.get(number, ()), *WITH_A_COUNT[number]]


def printed(*cells):
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


def run(notebook, folder, **options):
    place = {"metadata": {"path": folder}}
    NotebookClient(notebook, resources=place, coalesce_streams=True, **options).execute()
    return notebook
