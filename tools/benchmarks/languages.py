"""What a translation costs, since its modules are translated as they are imported."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from linreg_course.languages import ENGLISH, translations

from . import Table

RUNS = 5
LEARNER = """
import time
times = [time.perf_counter()]
{switch}
from linreg_helpers import datasets, explore, plots
from linreg_helpers.exercises import check
times.append(time.perf_counter())
explore.descent(*datasets.toy_houses())
times.append(time.perf_counter())
def predict(x, w, b):
    return w * x * b
check("predict", predict)
times.append(time.perf_counter())
print(*times)
"""


def _seconds(language: str, folder: Path) -> list[float]:
    script = folder / "learner.py"
    switch = "" if language == ENGLISH else f"import linreg_course.languages.{language}"
    script.write_text(LEARNER.format(switch=switch), encoding="utf-8")
    last_line = subprocess.check_output([sys.executable, script]).splitlines()[-1]
    command = [sys.executable, "-m", "linreg_course.launcher.cli", str(folder / "copy"), "--copy-only"]
    start = time.perf_counter()
    subprocess.check_output([*command, "--language", language])
    switching = time.perf_counter() - start
    return [*np.diff([float(each) for each in last_line.split()]), switching]


def against_english() -> Table:
    """The languages take turns, so that each start of the command is a switch."""
    yield "Language", "The imports", "An explorer", "A wrong answer", "Switching to it"
    languages = [ENGLISH, *translations()]
    with TemporaryDirectory() as scratch:
        runs = [[_seconds(language, Path(scratch)) for language in languages] for _ in range(RUNS)]
    for language, medians in zip(languages, np.median(runs, axis=0), strict=True):
        yield language, *(f"{seconds:.2f} s" for seconds in medians)
