"""A small course whose editions the tests can change, and a learner's copy of it."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

START, DESCENT, FEATURES = "00_start_here.ipynb", "03_descent.ipynb", "06_features.ipynb"


def exercise(name, id_=None):
    return new_code_cell(
        f'answer = ...\ncheck("{name}", answer)', id=id_ or name, metadata={"tags": ["exercise"]}
    )


def lesson(id_):
    output = nbformat.v4.new_output("stream", text=f"stored {id_}")
    return new_code_cell(f"print({id_!r})", id=id_, outputs=[output], execution_count=1)


def write(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)


def cells(path):
    return nbformat.read(path, 4).cells


def sources(path):
    return [cell.source for cell in cells(path)]


def edit(path, add=(), **changes):
    """Give cells, named by id, a new source, or None to delete them. `add` holds (id above, new cell)."""
    notebook = nbformat.read(path, 4)
    for above, cell in add:
        ids = [None, *(cell.id for cell in notebook.cells)]
        notebook.cells.insert(ids.index(above), cell)
    for cell in notebook.cells:
        cell.source = changes.get(cell.id, cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source is not None]
    nbformat.write(notebook, path)


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def make_course(source):
    notebooks = source / "notebooks"
    notebooks.mkdir(parents=True)
    (source / "docs" / ".ipynb_checkpoints").mkdir(parents=True)
    write(notebooks / START, new_markdown_cell("[sheet](../docs/formulas.md)", id="welcome"))
    write(
        notebooks / DESCENT,
        new_markdown_cell("Descent", id="title"),
        lesson("slope"),
        exercise("step"),
        lesson("limit"),
    )
    write(notebooks / FEATURES, lesson("matrix"), exercise("powers"))
    write(notebooks / "Untitled.ipynb", lesson("scratch"))
    (source / "docs" / "formulas.md").write_text(f"[descent](../notebooks/{DESCENT})")
    (source / "docs" / ".ipynb_checkpoints" / "formulas-checkpoint.md").write_text("stale")
    return notebooks


@pytest.fixture
def course(tmp_path, monkeypatch):
    """The folder of the originals."""
    monkeypatch.setattr("linreg_course.launcher.course.SOURCE", tmp_path / "source")
    monkeypatch.chdir(tmp_path)
    return make_course(tmp_path / "source")


@pytest.fixture
def mine(course, tmp_path):
    from linreg_course.launcher.update import update

    list(update(tmp_path / "my-course"))
    return tmp_path / "my-course"
