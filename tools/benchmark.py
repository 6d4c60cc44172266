"""Measure the course against its speed targets: python tools/benchmark.py [PART ...] (Linux or macOS).

Prints the Markdown tables of docs/performance.md. Needs Chromium and: pip install -e ".[test,benchmark]"
"""

import argparse
import os
import time

from benchmarks import memory, own_data, report, run_all, sliders, solvers

PARTS = {
    "sliders": sliders.main,
    "memory": memory.main,
    "run-all": run_all.main,
    "solvers": solvers.main,
    "own-data": own_data.main,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all by default")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")

    print(report.machine())
    for name in names:
        print(f"\n## {name}\n\nLoad average at the start: {os.getloadavg()[0]:.1f}", flush=True)
        start = time.monotonic()
        PARTS[name]()
        print(f"\nThis part took {time.monotonic() - start:.0f} s.")


if __name__ == "__main__":
    main()
