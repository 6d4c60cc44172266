"""Run All, sliders and memory, in real JupyterLab."""

import random
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import psutil
from lab import CURRENT, Lab, running_lab
from nbformat.v4 import new_code_cell
from playwright.sync_api import Locator, Page

from . import Table
from .reader import NUMBERS, write_table

HERE = Path(__file__).resolve().parent
DESCENT, OWN_DATA = "03_gradient_descent.ipynb", "12_your_own_data.ipynb"
Timings = list[tuple[float, int, float]]  # as stopwatch.js gives them
KNOB, RING = ".noUi-handle", '.handle[tabindex="0"]'


@contextmanager
def measuring_lab() -> Iterator[Lab]:
    with running_lab(settings={}) as lab:
        lab.page.add_init_script(path=HERE / "stopwatch.js")
        lab.page.on(
            "dialog", lambda dialog: dialog.accept()
        )  # a notebook that has been run counts as unsaved
        yield lab


@contextmanager
def run_in_new_kernel(lab: Lab, name: str) -> Iterator[float]:
    """Gives the seconds that Run All took. The kernel is stopped afterwards, so as to disturb no later figure."""
    lab.open(name)
    lab.page.evaluate("stopwatch.quiet(document.body)")
    start = time.perf_counter()
    lab.run_all()
    yield time.perf_counter() - start
    lab.page.evaluate(f"{CURRENT}.sessionContext.shutdown()")


def ask(lab: Lab, number: str) -> int:
    """The value of a Python expression in the kernel."""
    request = {"code": "", "silent": True, "user_expressions": {"it": number}}
    call = f"async r => (await {CURRENT}.sessionContext.session.kernel.requestExecute(r).done).content"
    return int(lab.page.evaluate(call, request)["user_expressions"]["it"]["data"]["text/plain"])


def watched(lab: Lab, code: str) -> Locator:
    """The output of the cell with this code: on screen, and watched."""
    area = lab.page.locator(f'.jp-Cell[data-windowed-list-index="{lab.select(code)}"] .jp-Cell-outputArea')
    area.locator(f"{KNOB}, {RING}").first.wait_for()
    area.evaluate("area => { area.scrollIntoView({block: 'center'}); stopwatch.watch(area) }")
    lab.page.evaluate("stopwatch.quiet(document.body)")
    return area


def first_knob(lab: Lab, code: str) -> Locator:
    return watched(lab, code).locator(KNOB).first


def timed(page: Page, actions: list[Callable[[], None]], count: int) -> Timings:
    """Milliseconds and bytes for each action, taken in turn, after two to warm up."""
    results = []
    for action in actions * (count // 2 + 1):
        time.sleep(random.uniform(0, 1 / 60))  # spreads them over the screen's refresh
        action()
        results.append(page.evaluate("stopwatch.response()"))
    return results[2:]


def moves(knob: Locator, count: int) -> Timings:
    """One notch away, and back again."""
    knob.focus()
    at_start = knob.get_attribute("aria-valuenow") == knob.get_attribute("aria-valuemin")
    keys = ["ArrowRight", "ArrowLeft"] if at_start else ["ArrowLeft", "ArrowRight"]
    # As long as a finger would press, which keeps Playwright idle meanwhile.
    return timed(knob.page, [partial(knob.page.keyboard.press, key, delay=70) for key in keys], count)


def drags(ring: Locator, count: int) -> Timings:
    """With the button held down, 20 pixels away and back again."""
    page, box = ring.page, ring.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def move(by: int) -> None:
        page.mouse.move(x + by, y + by)
        time.sleep(0.07)

    move(0)
    page.mouse.down()
    results = timed(page, [partial(move, 20), partial(move, 0)], count)
    page.mouse.up()
    return results


def summary(results: Timings) -> list[str]:
    times, sizes, _ = np.transpose(results)
    return [*(f"{ms:.0f} ms" for ms in np.percentile(times, [50, 95])), f"{sizes.mean() / 1000:.1f} kB"]


def add_baselines(lab: Lab, name: str, *designs: str) -> None:
    """Put them in cells of their own at the end of a chapter, for Run All to show."""
    notebook: Any = nbformat.read(lab.folder / name, 4)
    set_up = f"import sys; sys.path.append({str(HERE.parent)!r}); from benchmarks import baselines"
    notebook.cells[-1:-1] = map(new_code_cell, [set_up, *(f"baselines.{design}()" for design in designs)])
    nbformat.write(notebook, lab.folder / name)


def designs() -> Table:
    """Straight after Run All. They take turns, so that a busy moment hits them all."""
    yield "Design", "Median", "p95", "Per frame"
    results: dict[str, Timings] = defaultdict(list)
    counts = {"explorer": 20, "floor": 20, "interact": 8}
    with measuring_lab() as lab:
        add_baselines(lab, DESCENT, *counts)
        with run_in_new_kernel(lab, DESCENT):
            for design, count in [*counts.items()] * 3:
                results[design] += moves(first_knob(lab, f"baselines.{design}()"), count)
    yield from ([design, *summary(measured)] for design, measured in results.items())


def chapters() -> Table:
    """Every slider and every ring, beside a floor in the same chapter."""
    yield "Chapter", "Run All", "Explorer", "Its slowest control", "Median", "p95", "Per frame", "× floor"
    with measuring_lab() as lab:
        for path in sorted(lab.folder.glob("*.ipynb")):
            names = re.findall(r"explore\.(\w+)\(", path.read_text(encoding="utf-8"))
            if names:
                add_baselines(lab, path.name, "floor")
                with run_in_new_kernel(lab, path.name) as seconds:
                    start = [str(int(path.name[:2])), f"{seconds:.1f} s"]
                    for name in names:
                        yield [*start, f"`{name}`", *slowest_control(lab, f"explore.{name}(")]
                        start = ["", ""]


def slowest_control(lab: Lab, code: str) -> list[str]:
    """The slowest of several noisy medians is partly bad luck, so it is measured afresh, in turns with the floor."""
    area = watched(lab, code)
    controls = [(c, how) for kind, how in [(KNOB, moves), (RING, drags)] for c in area.locator(kind).all()]
    control, measure = max(controls, key=lambda each: np.median(each[1](each[0], 16), axis=0)[0])
    floor, results = [], []
    for _ in range(8):
        floor += moves(first_knob(lab, "baselines.floor()"), 10)
        watched(lab, code)
        results += measure(control, 10)
    name = str(control.get_attribute("aria-label")).partition(",")[0]
    return [name, *summary(results), f"{np.median(results, axis=0)[0] / np.median(floor, axis=0)[0]:.2f}"]


def memory() -> Table:
    yield "Chapter 3's kernel", "Resident memory"
    with measuring_lab() as lab, run_in_new_kernel(lab, DESCENT):
        kernel = psutil.Process(ask(lab, "__import__('os').getpid()"))

        def reading(moment: str) -> list[str]:
            return [moment, f"{kernel.memory_info().rss / 1e6:.0f} MB"]

        yield reading("After Run All")
        first_knob(lab, "explore.descent(").evaluate("knob => stopwatch.sweep(knob, 2000)")
        yield reading("After 2,000 slider moves")
        for _ in range(50):
            lab.command("notebook:run-cell")
        yield reading("After 50 more runs of the explorer's cell")


def own_data() -> Table:
    """Chapter 12, with the two edits that a learner makes, on ten columns."""
    yield "File", "Rows", "Size", "Run All", "Peak kernel memory"
    with measuring_lab() as lab:
        for rows, kind in [(50, "csv"), (100_000, "csv"), (1_000_000, "csv"), (100_000, "xlsx")]:
            file = write_table(lab.folder, rows, kind)
            notebook: Any = nbformat.read(lab.folder / OWN_DATA, 4)
            for cell in notebook.cells:
                cell.source = cell.source.replace("datasets.example_file()", repr(file.name))
                if cell.source.startswith("study = "):
                    cell.source = f"study = datasets.Study('x0', {NUMBERS[1:]}, 'region', 'day', 'random')"
            name = f"{kind}_{rows}.ipynb"
            nbformat.write(notebook, lab.folder / name)
            with run_in_new_kernel(lab, name) as seconds:
                peak = ask(lab, "__import__('resource').getrusage(0).ru_maxrss") * 1024
                sizes = [
                    f"{rows:,}",
                    f"{file.stat().st_size / 1e6:.0f} MB",
                    f"{seconds:.1f} s",
                    f"{peak / 1e6:,.0f} MB",
                ]
                yield [f".{kind}", *sizes]
