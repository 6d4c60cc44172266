"""The site's Python, which runs in a worker. It stands where JupyterLab's kernel stands.

A request carries all that its answer depends on, so the worker can be ended and started again at any time.
"""

import json
import pickle
from typing import Any

from linreg_helpers.exercises.catalogue import BY_CHAPTER, Chapter
from linreg_helpers.exercises.feedback import Note
from linreg_helpers.exercises.summary import summarise
from linreg_helpers.exercises.verdicts import Verdicts
from linreg_helpers.inputs.phrases import HOW

from . import cells, explorers

ON_THE_SITE = {
    "check": "press Check again",
    "hint": "press Hint",
    "next hint": "Press Hint again",
    "solution": "Press Solution",
    "define": "Press Check in its own exercise, and get that working first",
    "import": "Add an `import` line",
    "redraw": "and press Check",
}


def settle_in(lessons: bytes = b"") -> None:
    """Make the course's package at home on a page, for the rest of this process."""
    HOW.update(ON_THE_SITE)
    Note.show = cells.show  # type: ignore[method-assign, assignment]
    if lessons:
        memories, calls = pickle.loads(lessons)
        cells.LESSONS.update(memories)
        explorers.CALLS.update(calls)


def progress(chapter: Chapter | None, verdicts: Verdicts) -> str:
    possible = {number: [e for e in exercises if not e.needs] for number, exercises in BY_CHAPTER.items()}
    return summarise(chapter, verdicts, {number: some for number, some in possible.items() if some}).as_html()


def answer(request: str) -> str:
    call, arguments = json.loads(request)
    calls: dict[str, Any] = {"run": cells.run, "act": explorers.act, "progress": progress}
    return json.dumps(calls[call](**arguments), separators=(",", ":"))
