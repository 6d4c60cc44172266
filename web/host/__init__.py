"""The site's Python, which runs in a worker. It stands where JupyterLab's kernel stands.

A request carries all that its answer depends on, so the worker can be ended and started again at any time.
"""

import json
import pickle
from typing import Any

from linreg_course.catalogue import BY_CHAPTER, Chapter
from linreg_course.checker.host import use_host
from linreg_course.checker.verdicts import Verdicts
from linreg_course.summary import summarise

from . import cells, explorers


def settle_in(lessons: bytes = b"") -> None:
    """Make the page the checker's host, for the rest of this process."""
    use_host(cells.SITE)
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
