"""How soon the built site can be read and used, and how quickly its explorers follow."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from lab import CHROMIUM
from playwright.sync_api import Locator, Page, sync_playwright
from served import SITE, serving

from . import Table
from .browser import HERE, RING, Timings, drags

LOADS = 5
LABEL = "control => control.ariaLabel?.split(',')[0] ?? control.previousSibling.textContent"
WHEN_LIVE = """new Promise(function look(done) {
  if (document.querySelector("fieldset:disabled")) setTimeout(look, 10, done);
  else done([performance.getEntriesByName("first-contentful-paint")[0].startTime, performance.now()]);
})"""
EVERY_PICTURE = (
    """Promise.all([...document.images].map((image) => ((image.loading = "eager"), image.decode())))"""
)
TIME_A_RUN = """(cell) => new Promise((done) => {
  const start = performance.now();
  cell.querySelector(".run").click();
  (function look() {
    if (cell.querySelector(".waiting")) setTimeout(look, 1);
    else done([cell.id, performance.now() - start]);
  })();
})"""


@contextmanager
def new_browser() -> Iterator[Page]:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser.new_page(viewport={"width": 1280, "height": 720})


def chapters() -> list[str]:
    pages = sorted(SITE.glob("notebooks/*.html"))
    return [page.name for page in pages if 'class="linreg-explorer"' in page.read_text(encoding="utf-8")]


def cold_load(name: str, megabits: float | None, edition: str = "") -> list[float]:
    """Milliseconds until the text is painted and until every explorer is live, and all the bytes of a full read."""
    sent: list[int] = []
    with serving(sent=sent, megabits=megabits) as address, new_browser() as page:
        page.goto(f"{address}{edition}notebooks/{name}")
        times = page.evaluate(WHEN_LIVE)
        page.evaluate(EVERY_PICTURE)
        return [*times, sum(sent)]


def loading() -> Table:
    yield "Chapter", "Line", "Text", "All sliders live", "Downloaded"
    for line, megabits in [("10 Mbit/s", 10), ("Loopback", None)]:
        third = np.max([cold_load("03_gradient_descent.html", megabits) for _ in range(LOADS)], axis=0)
        worst = np.max([third, *(cold_load(name, megabits) for name in chapters())], axis=0)
        chinese = cold_load("03_gradient_descent.html", megabits, "zh/")
        for label, (text, live, size) in {
            "3": third,
            "3, in Chinese": chinese,
            "The worst of any": worst,
        }.items():
            yield label, line, f"{text / 1000:.2f} s", f"{live / 1000:.1f} s", f"{size / 1e6:.1f} MB"


def running() -> Table:
    """Every cell that has a Run button, and then each again below an edit of the chapter's first."""
    yield "Run", "Cells", "Median", "Slowest", "In"
    times: dict[str, dict[str, float]] = {"As it stands": {}, "Below an edit": {}}
    with serving() as address, new_browser() as page:
        for name in chapters():
            page.goto(f"{address}notebooks/{name}")
            page.evaluate(WHEN_LIVE)
            cells = page.locator("main .lesson:has(.run)").all()
            if not cells:
                continue
            times["As it stands"] |= dict(cell.evaluate(TIME_A_RUN) for cell in cells)
            cells[0].get_by_role("button", name="Edit").click()
            page.keyboard.insert_text("# edited\n")
            times["Below an edit"] |= dict(cell.evaluate(TIME_A_RUN) for cell in cells)
    for label, by_cell in times.items():
        slowest = max(by_cell, key=by_cell.__getitem__)
        median = np.median([*by_cell.values()])
        yield label, str(len(by_cell)), f"{median:.0f} ms", f"{by_cell[slowest] / 1000:.1f} s", slowest


def sweep(knob: Locator, count: int) -> Timings:
    """From end to end, so that no frame comes from a cache."""
    notches = knob.evaluate("k => Math.round((k.max - k.min) / k.step)")
    start, results = knob.input_value(), []
    for notch in np.unique(np.linspace(0, notches - 1, count).round()).tolist():
        knob.evaluate("(k, notch) => { k.value = Number(k.min) + notch * k.step; k.focus() }", notch)
        time.sleep(random.uniform(0, 1 / 60))  # spreads them over the screen's refresh
        knob.page.keyboard.press("ArrowRight", delay=70)
        results.append(knob.page.evaluate("stopwatch.response()"))
    knob.evaluate("(k, start) => { k.value = start; k.dispatchEvent(new Event('input')) }", start)
    return results


def frames() -> Table:
    yield "Chapter", "Explorer", "Its slowest control", "A frame", "p95", "On screen", "p95"
    with serving() as address, new_browser() as page:
        page.add_init_script(path=HERE / "stopwatch.js")
        for name in chapters():
            page.goto(f"{address}notebooks/{name}")
            page.evaluate(WHEN_LIVE)
            for cell in page.locator(".lesson:has(.linreg-explorer)").all():
                cell.evaluate("cell => { cell.scrollIntoView({block: 'center'}); stopwatch.watch(cell) }")
                measured = {
                    control.evaluate(LABEL): np.transpose(measure(control, 40))
                    for kind, measure in [("[type=range]", sweep), (RING, drags)]
                    for control in cell.locator(kind).all()
                }
                label, (shown, _, work) = max(measured.items(), key=lambda each: np.median(each[1][2]))
                explorer = (
                    cell.evaluate("cell => cell.textContent").partition("explore.")[2].partition("(")[0]
                )
                times = [f"{ms:.0f} ms" for each in (work, shown) for ms in np.percentile(each, [50, 95])]
                yield str(int(name[:2])), f"`{explorer}`", label, *times
