"""The site's Python, which runs in a worker. It stands where JupyterLab's kernel stands.

A request carries all that its answer depends on, so the worker can be ended and started again at any time.
"""

import json
import pickle
import sys
from types import ModuleType
from typing import Any

from linreg_course.catalogue import Chapter
from linreg_course.checker.host import use_host
from linreg_course.checker.verdicts import Verdicts
from linreg_course.summary import course_of, summarise

from . import cells, explorers, memory


class Undrawable(ModuleType):
    """Stands for `plots` and `explore`, so that a lesson's imports work, and only a call to draw fails."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise ModuleNotFoundError(name="matplotlib")


def settle_in(chapter: bytes) -> None:
    """Make the page the checker's host, with what the build has saved of one chapter."""
    use_host(cells.SITE)
    for name in ["linreg_helpers.plots", "linreg_helpers.explore"]:
        sys.modules[name] = Undrawable(name)
    saved, calls = pickle.loads(chapter)
    memory.SAVED.update(saved)
    explorers.CALLS.update(calls)


def progress(chapter: Chapter | None, verdicts: Verdicts) -> str:
    possible = {
        number: [e for e in exercises if not e.needs] for number, exercises in course_of(chapter).items()
    }
    return summarise(chapter, verdicts, {number: some for number, some in possible.items() if some}).as_html()


def answer(request: str) -> str:
    call, arguments = json.loads(request)
    calls: dict[str, Any] = {"run": cells.run, "act": explorers.act, "progress": progress}
    return json.dumps(calls[call](**arguments), separators=(",", ":"))
