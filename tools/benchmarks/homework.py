"""Collect a made-up class's homework. `make_class` also serves the tests, and a look at the page."""

import copy
import random
import subprocess
import sys
import time
import zipfile
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbformat.v4 import new_output

from linreg_course.catalogue import BY_NAME
from linreg_course.checker.verdicts import KEY, checked_names, label
from linreg_course.launcher import course, hand_out
from linreg_helpers import datasets, plots

ASSIGNMENT = ["03_gradient_descent.ipynb", "04_normal_equation.ipynb", "project_1_penguins.ipynb"]


def _answer(cell: Any, chance: random.Random) -> None:
    """Most learners solve it, often after a mistake. The first mistakes of the list are the commonest."""
    name, luck = checked_names(cell.source)[-1], chance.random()
    if luck < 0.1:
        return
    cell.source, cell.outputs = f"# my answer\n{cell.source}", []
    if luck < 0.15:
        return
    known = getattr(BY_NAME[name], "mistakes", {})
    sentences = [text if len(text) > 1 else known[text] for text in known]
    made = (
        sorted({sentences[min(int(chance.expovariate(0.8)), len(known) - 1)] for _ in range(2)})
        if known
        else []
    )
    passed = luck > 0.3
    cell.metadata[KEY] = {
        "format": 1,
        "verdicts": {name: passed},
        "mistakes": {name: made[: chance.randrange(3)]},
    }
    cell.outputs = [
        new_output("display_data", {}, metadata=label(exercise=name, attempted=True, passed=passed))
    ]


def make_class(folder: Path, size: int, whole_course: bool = False) -> None:
    """Half of the learners hand in a folder, and half a zip."""
    notebooks = course.chapters() if whole_course else hand_out.contents(ASSIGNMENT)[0]
    picture = {"image/png": b64encode(plots.houses(*datasets.toy_houses()).png).decode()}
    for number in range(1, size + 1):
        chance, files = random.Random(number), {}
        for name, original in notebooks.items():
            notebook = copy.deepcopy(original)
            for cell in notebook.cells:
                if "exercise" in cell.metadata.get("tags", ()):
                    _answer(cell, chance)
                elif cell.source.startswith("# Your"):
                    cell.source, cell.outputs = "plt.show()", [new_output("display_data", picture)]
                elif "adds about …" in cell.source:
                    cell.source = cell.source.replace("…", str(chance.randrange(45, 55)), 1)
            files[name] = nbformat.v4.writes(notebook)
        learner = folder / f"Learner {number:03}"
        folder.mkdir(parents=True, exist_ok=True)
        if number % 2:
            learner.mkdir()
            for name, text in files.items():
                (learner / name).write_text(text, encoding="utf-8")
        else:
            with zipfile.ZipFile(
                learner.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED, compresslevel=1
            ) as archive:
                for name, text in files.items():
                    archive.writestr(f"homework/{name}", text)


def collecting() -> Iterator[list[str]]:
    yield ["Hand-ins", "On disk", "Time", "Page"]
    for size, whole_course in [(30, False), (300, False), (30, True)]:
        with TemporaryDirectory() as scratch:
            make_class(Path(scratch, "in"), size, whole_course)
            on_disk = sum(path.stat().st_size for path in Path(scratch).rglob("*"))
            start = time.perf_counter()
            command = [sys.executable, "-m", "linreg_course.launcher.cli", "--progress", "in"]
            subprocess.run(command, cwd=scratch, check=True, capture_output=True)
            yield [
                f"{size}, of the whole course" if whole_course else f"{size}, of two chapters and a project",
                f"{on_disk / 1e6:.0f} MB",
                f"{time.perf_counter() - start:.1f} s",
                f"{Path(scratch, 'progress.html').stat().st_size / 1e6:.1f} MB",
            ]
