"""Saved notebooks are the record of progress: each check's output carries its verdict, and so does its cell.

docs/updates.md gives the format. Nothing here runs any of a notebook's code.
"""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

KEY, FORMAT = "linreg_course", 1
MAX_BYTES = 100_000_000
# What reading a file can raise, when it may hold anything.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
# For each exercise that has been attempted: is it solved?
Verdicts = dict[str, bool]


def label(**facts: object) -> dict[str, Any]:
    """Metadata for an output."""
    return {KEY: {"format": FORMAT, **facts}}


def checked_names(source: str) -> list[str]:
    return re.findall(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["']""", source, re.MULTILINE)


def is_summary(output: dict[str, Any]) -> bool:
    """Did `progress` show this?"""
    labelled = output.get("metadata", {}).get(KEY, {}).get("summary")
    from_first_release = re.match(r"Chapter \d+: \d+ of \d+ solved\.", _text(output))  # 0.1.0 had no labels
    return bool(labelled or from_first_release)


def read_verdicts(paths: Iterable[Path]) -> tuple[Verdicts, list[Path]]:
    """The best verdict on each exercise in these notebooks, and the files that could not be read."""
    verdicts: Verdicts = {}
    damaged = []
    for path in paths:
        try:
            if not path.is_file() or path.stat().st_size > MAX_BYTES:
                raise ValueError
            cells = json.loads(path.read_bytes())["cells"]
            # The first notebook only demonstrates the checker, and has no cell with this tag.
            if any("exercise" in cell["metadata"].get("tags", ()) for cell in cells):
                for name, passed in [found for cell in cells for found in verdicts_of(cell)]:
                    verdicts[name] = passed or verdicts.get(name, False)
        except (OSError, *DAMAGE):
            damaged.append(path)
    return verdicts, damaged


def verdicts_of(cell: dict[str, Any]) -> list[tuple[str, bool]]:
    kept = cell["metadata"].get(KEY, {}).get("verdicts", {})
    return [(name, passed is True) for name, passed in kept.items()] + _verdicts_shown(cell)


def mistakes_of(cell: dict[str, Any]) -> list[tuple[str, str]]:
    """Each exercise and named mistake that this cell has shown, now or earlier."""
    kept = cell["metadata"].get(KEY, {}).get("mistakes", {})
    found = [(name, str(mistake)) for name in kept for mistake in kept[name]]
    return found + [
        (facts["exercise"], str(facts["mistake"])) for facts in _labels(cell) if "mistake" in facts
    ]


def _labels(cell: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        output["metadata"][KEY] for output in cell.get("outputs", ()) if KEY in output.get("metadata", ())
    ]


def _verdicts_shown(cell: dict[str, Any]) -> list[tuple[str, bool]]:
    outputs, labels = cell.get("outputs", ()), _labels(cell)
    if labels:
        return [(facts["exercise"], facts["passed"] is True) for facts in labels if facts.get("attempted")]
    # Release 0.1.0 stored only the words, which begin with a mark.
    marks = [text[0] for text in map(_text, outputs) if text.startswith(("✓", "✗", "○"))]
    named = zip(checked_names("".join(cell["source"])), marks, strict=False)
    return [(name, mark == "✓") for name, mark in named if mark != "○"]


def _text(output: dict[str, Any]) -> str:
    return "".join(output.get("data", {}).get("text/plain", ""))
