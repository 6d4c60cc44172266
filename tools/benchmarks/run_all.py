"""Run All in a new kernel: each chapter, against a notebook that only imports and draws one plot."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from lab import Lab

from . import notebook, report

BARE_RUNS = 3  # every ratio rests on this one figure
CHAPTERS = [number for number in range(13) if number != 11]  # 11 needs PyTorch, an optional extra
BARE = [
    "import ipywidgets\nimport matplotlib.pyplot as plt\nimport numpy as np\nimport pandas",
    "plt.plot(np.arange(50));",
]


@contextmanager
def compiled_libraries() -> Iterator[None]:
    """pip compiles what it installs, but uv does not. Compiling in every kernel would flatter the ratios."""
    modules = (
        "pandas, matplotlib.pyplot, sklearn.linear_model, linreg_helpers.explore, linreg_helpers.exercises"
    )
    with (
        TemporaryDirectory() as cache,
        patch.dict(os.environ, PYTHONPYCACHEPREFIX=cache, PYTHONDONTWRITEBYTECODE=""),
    ):
        subprocess.check_call([sys.executable, "-c", f"import {modules}"])
        yield


def seconds(lab: Lab, name: str) -> float:
    with notebook.opened(lab, name):
        return notebook.run_all(lab)


def main() -> None:
    report.header("Notebook", "Run All", "÷ bare")
    with compiled_libraries(), notebook.measuring_lab() as lab:
        bare = median(
            seconds(lab, notebook.write(lab, f"bare_{run}.ipynb", BARE)) for run in range(BARE_RUNS)
        )
        report.row("bare", f"{bare:.2f} s", "1.0")
        for number in CHAPTERS:
            taken = seconds(lab, name := notebook.chapter(lab, number))
            report.row(name.removesuffix(".ipynb"), f"{taken:.2f} s", f"{taken / bare:.1f}")
