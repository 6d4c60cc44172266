"""Print results as Markdown, a row at a time, since a whole table can take minutes."""

import os
import platform
import subprocess
from importlib.metadata import version

import psutil
from lab import CHROMIUM

PACKAGES = [
    "jupyterlab",
    "ipykernel",
    "ipywidgets",
    "matplotlib",
    "numpy",
    "pandas",
    "scikit-learn",
    "bqplot",
]


def machine() -> str:
    browser = (
        subprocess.getoutput(f"'{CHROMIUM}' --version 2>/dev/null") if CHROMIUM else "Playwright's Chromium"
    )
    return (
        f"{os.cpu_count()} cores ({platform.machine()}), {psutil.virtual_memory().total / 1e9:.0f} GB, "
        f"{platform.system()}, Python {platform.python_version()}, {browser}\n"
        + ", ".join(f"{package} {version(package)}" for package in PACKAGES)
    )


def header(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)
