"""Chapter 12 on ever larger CSV files of ten columns."""

import sys

import nbformat
from benchmark_reader import NUMBERS, write
from lab import Lab

from . import notebook, report
from .sliders import MOVES, RATE, Case, prepared

ROWS = [50, 100_000, 1_000_000]
STUDY = f"study = datasets.Study({NUMBERS[0]!r}, {NUMBERS[1:]}, categories=['region'], dates=['day'])"
PEAK = "resource.getrusage(resource.RUSAGE_SELF).ru_maxrss"
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


def chapter_on(lab: Lab, rows: int) -> str:
    """A copy of the chapter with the two edits that a learner makes: the file and its columns."""
    write(lab.folder / "table.csv", rows)
    copy = nbformat.read(lab.folder / notebook.chapter(lab, 12), 4)
    code = [cell for cell in copy.cells if cell.cell_type == "code"]
    (file_cell,) = (cell for cell in code if "datasets.example_file()" in cell.source)
    (study_cell,) = (cell for cell in code if "datasets.Study(" in cell.source)
    file_cell.source = file_cell.source.replace("datasets.example_file()", "'table.csv'")
    study_cell.source = STUDY
    nbformat.write(copy, lab.folder / (name := f"rows_{rows}.ipynb"))
    return name


def main() -> None:
    report.header("Rows", "Run All", "Peak kernel memory", "Slider median", "p95", "Per frame")
    with notebook.measuring_lab() as lab:
        for rows in ROWS:
            with notebook.opened(lab, chapter_on(lab, rows)):
                seconds = notebook.run_all(lab)
                response = prepared(lab, Case(12, "training", RATE, {"steps": 2000})).response(2 * MOVES)
                peak = notebook.ask(lab, PEAK, "import resource") * PEAK_UNIT
                report.row(f"{rows:,}", f"{seconds:.1f} s", f"{peak / 1e6:,.0f} MB", *response.cells())
