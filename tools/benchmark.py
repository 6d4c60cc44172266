"""Measure the course: python tools/benchmark.py [PART ...] (Linux).

Prints Markdown tables for the docs. Needs Chromium and: pip install -e ".[test]"
The site's parts measure what tools/build_site.py built last.
"""

import argparse
import os
import platform
from importlib.metadata import version

from benchmarks import browser, classroom, homework, languages, reader, site, solvers

# Each part yields the rows of a table, with the heading first.
PARTS = {
    "designs": browser.designs,
    "chapters": browser.chapters,
    "memory": browser.memory,
    "own-data": browser.own_data,
    "site-load": site.loading,
    "site-frames": site.frames,
    "site-run": site.running,
    "languages": languages.against_english,
    "reader": reader.against_pandas,
    "libraries": solvers.against_libraries,
    "growth": solvers.growth,
    "class": classroom.at_work,
    "homework": homework.collecting,
}
PACKAGES = [
    "jupyterlab",
    "ipykernel",
    "ipywidgets",
    "anywidget",
    "matplotlib",
    "numpy",
    "pandas",
    "scikit-learn",
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all by default")
    names = parser.parse_args().parts or list(PARTS)
    unknown = [name for name in names if name not in PARTS]
    if unknown:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")

    print(
        f"{os.cpu_count()} cores, Python {platform.python_version()}",
        *(f"{p} {version(p)}" for p in PACKAGES),
        sep=", ",
    )
    for name in names:
        print(f"\n{name}, starting at load average {os.getloadavg()[0]:.1f}\n")
        for number, row in enumerate(PARTS[name]()):
            print("|", " | ".join(row), "|" + f"\n{'|---' * len(row)}|" * (number == 0), flush=True)
