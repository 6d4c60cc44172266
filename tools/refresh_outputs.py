"""Run notebooks and store their outputs: `python tools/refresh_outputs.py [NOTEBOOK ...]` (default: all).

With nothing changed, a second refresh on the same machine leaves every file byte-identical.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from answer_frames import attach_frames
from nbclient import NotebookClient

from linreg_course.checker.verdicts import KEY
from linreg_course.launcher.server import drop_live_outputs

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
TIMED = "nbval-ignore-output"


def refresh(path: Path) -> None:
    notebook: Any = nbformat.read(path, as_version=4)
    # Timings differ on every run, so a timed cell keeps its stored output until someone clears it.
    timings = {cell.id: cell.outputs for cell in notebook.cells if TIMED in cell.metadata.get("tags", ())}
    with TemporaryDirectory() as scratch:  # some chapters write files
        client = NotebookClient(
            notebook, record_timing=False, coalesce_streams=True, store_widget_state=False
        )
        client.execute(cwd=scratch)

    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        cell.metadata.pop(KEY, None)  # the verdicts from trying an exercise while editing
        if timings.get(cell.id):
            cell.outputs = timings[cell.id]
    drop_live_outputs(notebook)
    attach_frames(notebook)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for notebook_path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        print(notebook_path.name, flush=True)
        refresh(notebook_path)
