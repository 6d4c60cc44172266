"""Work on the notebook that is open in a Lab: its cells and its kernel."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from lab import CURRENT, SETTINGS, Lab, running_lab
from playwright.sync_api import Locator

HERE = Path(__file__).resolve().parent
KERNEL = f"{CURRENT}.sessionContext.session.kernel"


@contextmanager
def measuring_lab() -> Iterator[Lab]:
    # The tests lay out every cell at once. A learner's JupyterLab skips those that are off screen.
    defaults = {plugin: values for plugin, values in SETTINGS.items() if "notebook-extension" not in plugin}
    with running_lab(settings=defaults) as lab:
        lab.page.add_init_script(path=HERE / "stopwatch.js")
        # A notebook that has been run counts as unsaved, and would ask before the page is left.
        lab.page.on("dialog", lambda dialog: dialog.accept())
        yield lab


@contextmanager
def opened(lab: Lab, name: str) -> Iterator[None]:
    """The notebook with a new kernel, which is stopped afterwards so that it disturbs no later figure."""
    lab.open(name)
    settle(lab)
    yield
    lab.page.evaluate(f"{CURRENT}.sessionContext.shutdown()")


def chapter(lab: Lab, number: int) -> str:
    return next(lab.folder.glob(f"{number:02}_*.ipynb")).name


def write(lab: Lab, name: str, sources: list[str]) -> str:
    """A notebook of these code cells, on the chapters' kernel."""
    notebook = nbformat.read(lab.folder / chapter(lab, 0), 4)
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(notebook, lab.folder / name)
    return name


def settle(lab: Lab) -> None:
    """Wait until the page has finished rendering its Markdown and formulas."""
    lab.page.evaluate("stopwatch.quiet(document.body, 400)")


def run_all(lab: Lab) -> float:
    """Seconds from Run All until the last cell has finished and its output is painted."""
    start = time.perf_counter()
    lab.run_all()
    lab.page.evaluate("stopwatch.painted()")
    seconds = time.perf_counter() - start
    if errors := lab.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').all_inner_texts():
        raise RuntimeError(f"The notebook did not run cleanly:\n{errors[0]}")
    return seconds


def ask(lab: Lab, expression: str, first: str = "") -> Any:
    """The value of a Python expression in the kernel, after the statements in `first`."""
    request = {"code": first, "silent": True, "user_expressions": {"it": expression}}
    reply = lab.page.evaluate(
        f"async request => (await {KERNEL}.requestExecute(request).done).content", request
    )
    answer = reply.get("user_expressions", {}).get("it", reply)
    if answer["status"] != "ok":
        raise RuntimeError(f"{answer['ename']}: {answer['evalue']}")
    return json.loads(answer["data"]["text/plain"])


def cell_with(lab: Lab, code: str) -> int:
    """The position of the first code cell that holds this code."""
    cells = lab.page.evaluate(
        f"{CURRENT}.model.toJSON().cells.map(c => c.cell_type === 'code' ? c.source : '')"
    )
    return next(index for index, source in enumerate(cells) if code in source)


def run_cell(lab: Lab, index: int) -> None:
    lab.page.evaluate(f"{CURRENT}.content.deselectAll(); {CURRENT}.content.activeCellIndex = {index}")
    lab.command("notebook:run-cell")


def output(lab: Lab, index: int) -> Locator:
    """A cell's output with a slider in it, scrolled into view."""
    area = lab.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"] .jp-Cell-outputArea')
    area.evaluate("area => area.scrollIntoView({block: 'center'})")
    area.locator(".noUi-handle").first.wait_for()
    # After a run of over a second, JupyterLab redraws its toolbar at every slider move, until a shorter run.
    # This short one, after a pause that sets it apart, puts every design on the same footing.
    time.sleep(1.2)
    ask(lab, "0")
    settle(lab)
    area.evaluate("area => area.scrollIntoView({block: 'center'})")
    return area


@contextmanager
def baseline(lab: Lab, index: int, call: str) -> Iterator[Locator]:
    """Show one of baselines.py in a new cell at this position, and take the cell away again."""
    ask(lab, "0", f"import sys; sys.path.append({str(HERE.parent)!r}); from benchmarks import baselines")
    cell = {"cell_type": "code", "source": f"baselines.{call}"}
    lab.page.evaluate(f"cell => {{ {CURRENT}.model.sharedModel.insertCell({index}, cell) }}", cell)
    run_cell(lab, index)
    yield output(lab, index)
    lab.page.evaluate(f"{CURRENT}.model.sharedModel.deleteCell({index})")
