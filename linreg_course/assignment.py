"""Which notebooks a teacher has handed out. docs/updates.md gives the formats."""

import json
import re
from contextlib import suppress
from pathlib import Path

from .catalogue import PRIMER, Chapter
from .checker.verdicts import DAMAGE, KEY

RECORD = ".linreg-course.json"


def assignment_in(folder: Path) -> list[str] | None:
    """The file names of a hand-out's notebooks, or None for a copy of the whole course."""
    with suppress(OSError, *DAMAGE):
        return _names(json.loads((folder / RECORD).read_bytes()).get("assignment"))
    # The record is a hidden file, which a zip or an upload often loses. So each notebook has the list too.
    for path in sorted(folder.glob("[!.]*.ipynb")):
        with suppress(OSError, *DAMAGE):
            return _names(json.loads(path.read_bytes())["metadata"][KEY].get("assignment"))
    return None


def _names(stored: list[str] | None) -> list[str] | None:
    return None if stored is None else [str(name) for name in stored]


def chapter_of(file_name: str) -> Chapter | None:
    """3 for 03_gradient_descent.ipynb, or "project 1". A worked solution is no chapter."""
    if file_name.startswith(PRIMER):
        return PRIMER
    found = re.match(r"(project_)?(\d+)_", file_name)
    if not found:
        return None
    return f"project {found[2]}" if found[1] else int(found[2])  # not words
