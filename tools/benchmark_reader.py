"""Time datasets.read_table and take its peak memory: python tools/benchmark_reader.py (Linux or macOS).

Each run is a fresh process, so that one peak does not hide the next.
"""

import multiprocessing
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from linreg_helpers.datasets.table import read_table

NUMBERS = [f"x{i}" for i in range(8)]
CASES = [(100_000, ".csv"), (1_000_000, ".csv"), (100_000, ".xlsx")]
RUNS = 3


def write(path: Path, rows: int) -> None:
    """Ten columns: eight of numbers, one of categories and one of dates."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(0, 10_000, (rows, len(NUMBERS))).round(2), columns=NUMBERS)
    table["region"] = rng.choice(["North", "South", "East", "West"], rows)
    table["day"] = np.datetime64("2016-01-01") + rng.integers(0, 3650, rows)
    if path.suffix == ".csv":
        table.to_csv(path, index=False)
    else:
        table.to_excel(path, index=False)


def measure(path: Path, rows: int) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of processor time, and the peak of the whole process in MB."""
    start, cpu_start = time.perf_counter(), time.process_time()
    table = read_table(path, NUMBERS, categories=["region"], dates=["day"])
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu_start
    assert table.shape == (rows, 10)
    unit = 1 if sys.platform == "darwin" else 1024
    return seconds, cpu, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def in_new_process(job: Callable[[Path, int], Any], path: Path, rows: int) -> Any:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(job, (path, rows))


def main() -> None:
    print("| File | Rows | Size | Time | Processor time | Peak memory |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for rows, suffix in CASES:
            path = Path(folder, f"table{suffix}")
            in_new_process(write, path, rows)
            runs = [in_new_process(measure, path, rows) for _ in range(RUNS)]
            seconds, cpu, peak = map(statistics.median, zip(*runs, strict=True))
            size = path.stat().st_size / 1e6
            print(f"| {suffix} | {rows:,} | {size:.0f} MB | {seconds:.1f} s | {cpu:.1f} s | {peak:,.0f} MB |")


if __name__ == "__main__":
    main()
