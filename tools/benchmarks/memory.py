"""The kernel's resident memory as chapter 3's explorer is used, and as its cell is run again and again."""

from collections.abc import Callable

import psutil
from lab import Lab

from . import notebook, report
from .sliders import DESCENT, prepared

Work = Callable[[], object]
MOVES, RERUNS, READINGS = 2000, 50, 5
# Sweeps 100 notches to and fro, waiting for each picture so that ipywidgets merges no two moves.
SWEEP = """async (knob, moves) => {
    const output = knob.closest(".linreg-explorer").querySelector(".widget-html");
    for (let move = 0; move < moves; move++) await new Promise(done => {
        new MutationObserver((_, observer) => done(observer.disconnect()))
            .observe(output, {subtree: true, childList: true});
        knob.dispatchEvent(new KeyboardEvent("keydown", {key: move % 200 < 100 ? "ArrowRight" : "ArrowLeft"}));
    });
}"""


def move(lab: Lab) -> Work:
    slider = prepared(lab, DESCENT)
    slider.press("Home")
    return lambda: slider.knob.evaluate(SWEEP, MOVES // READINGS)


def rerun(lab: Lab) -> Work:
    index = notebook.cell_with(lab, "explore.descent(")

    def work() -> None:
        for _ in range(RERUNS // READINGS):
            notebook.run_cell(lab, index)

    return work


def follow(lab: Lab, name: str, prepare: Callable[[Lab], Work]) -> None:
    """In a new kernel, read the memory after Run All and after each share of the work."""
    with notebook.opened(lab, notebook.chapter(lab, DESCENT.chapter)):
        notebook.run_all(lab)
        kernel, work = psutil.Process(notebook.ask(lab, "os.getpid()", "import os")), prepare(lab)
        sizes = [kernel.memory_info().rss]
        for _ in range(READINGS):
            work()
            sizes.append(kernel.memory_info().rss)
    report.row(name, *(f"{size / 1e6:.1f} MB" for size in sizes))


def main() -> None:
    report.header("Share done", *(f"{part / READINGS:.0%}" for part in range(READINGS + 1)))
    with notebook.measuring_lab() as lab:
        follow(lab, f"{MOVES:,} slider moves", move)
        follow(lab, f"{RERUNS} re-runs of the cell", rerun)
