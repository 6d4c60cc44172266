"""Reading and running the notebooks, for the tests."""

import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


def read(number):
    return nbformat.read(NOTEBOOKS[number], as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def exercise_cells(notebook):
    tagged = [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ())]
    return {re.search(r'check\("(\w+)"', cell.source)[1]: cell for cell in tagged}


def printed(*cells):
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


def run(notebook, folder):
    NotebookClient(notebook, resources={"metadata": {"path": folder}}, coalesce_streams=True).execute()
    return notebook
