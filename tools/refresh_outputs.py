"""Run notebooks and store their outputs: `python tools/refresh_outputs.py [NOTEBOOK ...]` (default: the English).

A translated notebook is first made anew from the English one.
With nothing changed, a second refresh on the same machine leaves every file byte-identical.
"""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from translation.prose import notebook_in

from linreg_course.checker.verdicts import KEY
from linreg_course.languages import ENGLISH, speak, translations
from linreg_course.launcher.server import drop_live_outputs

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
TIMED = "nbval-ignore-output"


def refresh(path: Path) -> None:
    language = path.parent.name if path.parent.name in translations() else ENGLISH
    notebook: Any = nbformat.read(path, as_version=4) if path.exists() else nbformat.v4.new_notebook()
    # Timings differ on every run, so a timed cell keeps its stored output until someone clears it.
    timings = {cell.id: cell for cell in notebook.cells if TIMED in cell.metadata.get("tags", ())}
    if language != ENGLISH:
        notebook = notebook_in(language, f"notebooks/{path.name}")
    with TemporaryDirectory() as scratch:  # some chapters write files
        client = NotebookClient(
            notebook, record_timing=False, coalesce_streams=True, store_widget_state=False
        )
        client.execute(cwd=scratch)

    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        cell.metadata.pop(KEY, None)  # the verdicts from trying an exercise while editing
        if cell.id in timings and timings[cell.id].outputs and timings[cell.id].source == cell.source:
            cell.outputs = timings[cell.id].outputs
    drop_live_outputs(notebook)
    speak(language)
    import_module("answer_frames").attach_frames(notebook)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for notebook_path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        print(notebook_path.name, flush=True)
        refresh(notebook_path)
