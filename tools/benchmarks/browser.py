"""Run All, sliders and memory, in real JupyterLab."""

import random
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import pandas as pd
import psutil
from lab import CURRENT, Lab, running_lab
from playwright.sync_api import Locator

from . import Table

HERE = Path(__file__).resolve().parent
DESCENT, OWN_DATA = "03_gradient_descent.ipynb", "12_your_own_data.ipynb"
NUMBERS = [f"x{i}" for i in range(8)]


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


def first_knob(lab: Lab, code: str) -> Locator:
    """The first slider under the cell with this code: on screen, focused and watched."""
    area = lab.page.locator(f'.jp-Cell[data-windowed-list-index="{lab.select(code)}"] .jp-Cell-outputArea')
    knob = area.locator(".noUi-handle").first
    knob.focus()
    # After a run of over a second, JupyterLab redraws its toolbar at every slider move, until a shorter run.
    time.sleep(1.2)
    ask(lab, "0")
    lab.page.evaluate("stopwatch.quiet(document.body)")
    area.evaluate("area => { area.scrollIntoView({block: 'center'}); stopwatch.watch(area) }")
    return knob


def moves(knob: Locator, count: int) -> list[tuple[float, int]]:
    """Milliseconds and bytes for each step of one notch, away and back again, after two to warm up."""
    at_start = knob.get_attribute("aria-valuenow") == knob.get_attribute("aria-valuemin")
    results = []
    for key in (["ArrowRight", "ArrowLeft"] if at_start else ["ArrowLeft", "ArrowRight"]) * (count // 2 + 1):
        time.sleep(random.uniform(0, 1 / 60))  # spreads the presses over the screen's refresh
        knob.page.keyboard.press(
            key, delay=70
        )  # as long as a finger would, which keeps Playwright idle meanwhile
        results.append(knob.page.evaluate("stopwatch.response()"))
    return results[2:]


def summary(results: list[tuple[float, int]]) -> list[str]:
    times, sizes = np.transpose(results)
    return [*(f"{ms:.0f} ms" for ms in np.percentile(times, [50, 95])), f"{sizes.mean() / 1000:.1f} kB"]


def designs() -> Table:
    """They take turns in one cell of chapter 3, so that a busy moment hits them all."""
    yield "Design", "Median", "p95", "Per frame"
    results: dict[str, list[tuple[float, int]]] = defaultdict(list)
    with measuring_lab() as lab, run_in_new_kernel(lab, DESCENT):
        ask(lab, f"__import__('sys').path.append({str(HERE.parent)!r}) or 0")
        code = "explore.descent("
        for design, count in [("explorer", 20), ("floor", 20), ("interact", 8)] * 3:
            lab.type_into(code, code := f"from benchmarks import baselines; baselines.{design}()")
            lab.command("notebook:run-cell")
            results[design] += moves(first_knob(lab, code), count)
    yield from ([design, *summary(measured)] for design, measured in results.items())


def chapters() -> Table:
    yield "Chapter", "Run All", "Explorer", "Median", "p95", "Per frame"
    with measuring_lab() as lab:
        for path in sorted(lab.folder.glob("*.ipynb")):
            text = path.read_text(encoding="utf-8")
            if "import torch" not in text:
                with run_in_new_kernel(lab, path.name) as seconds:
                    start = [str(int(path.name[:2])), f"{seconds:.1f} s"]
                    for name in re.findall(r"explore\.(\w+)\(", text):
                        yield [*start, f"`{name}`", *summary(moves(first_knob(lab, f"explore.{name}("), 20))]
                        start = ["", ""]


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
    yield "File", "Rows", "Size", "Run All", "Peak kernel memory", "Slider median", "p95", "Per frame"
    with measuring_lab() as lab:
        for rows, kind in [(50, "csv"), (100_000, "csv"), (1_000_000, "csv"), (100_000, "xlsx")]:
            rng, file = np.random.default_rng(0), lab.folder / f"table.{kind}"
            table = pd.DataFrame(rng.uniform(0, 10_000, (rows, len(NUMBERS))).round(2), columns=NUMBERS)
            table["region"] = rng.choice(["North", "South", "East", "West"], rows)
            table["day"] = np.datetime64("2016-01-01") + rng.integers(0, 3650, rows)
            getattr(table, "to_csv" if kind == "csv" else "to_excel")(file, index=False)

            notebook: Any = nbformat.read(lab.folder / OWN_DATA, 4)
            for cell in notebook.cells:
                cell.source = cell.source.replace("datasets.example_file()", repr(file.name))
                if cell.source.startswith("study = "):
                    cell.source = f"study = datasets.Study('x0', {NUMBERS[1:]}, 'region', 'day')"
            nbformat.write(notebook, lab.folder / (name := f"{kind}_{rows}.ipynb"))
            with run_in_new_kernel(lab, name) as seconds:
                peak = ask(lab, "__import__('resource').getrusage(0).ru_maxrss") * 1024
                sizes = [
                    f"{rows:,}",
                    f"{file.stat().st_size / 1e6:.0f} MB",
                    f"{seconds:.1f} s",
                    f"{peak / 1e6:,.0f} MB",
                ]
                yield [f".{kind}", *sizes, *summary(moves(first_knob(lab, "explore.training("), 20))]
