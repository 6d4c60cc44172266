"""Run a chapter's lesson cells, and keep what its page will need in a browser."""

import ast
import inspect
import pickle
import re
import zlib
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib
import nbformat
import numpy as np

import linreg_helpers as lh
from linreg_course import scenes
from linreg_course.catalogue import BY_NAME
from linreg_course.checker.host import use_host
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import for_a_phone
from linreg_helpers.inference import Uncertainty

from ..host.cells import SITE
from ..host.explorers import Call
from ..host.memory import TOO_LARGE, Saved, execute, statements
from ..host.screen import collected
from .live import Data, exercise_data, explorer_data, film_of
from .parts import Parts, parts_of

CHECK = re.compile(r"""(?s)(.*?)\s*\n(check\(["'](\w+)["'][^\n]*\))\s*""")
PROGRESS = re.compile(r"(?m)^progress\((.*)\)$")
COURSE_DATA = (lh.Model, lh.Run, lh.Standardizer, Uncertainty)
PLAIN = (np.ndarray, np.generic, np.random.RandomState, int, float, str, range, *COURSE_DATA)
MOST_BYTES = 300_000  # that one variable may add to a page's download


@dataclass
class Prepared:
    """By cell id, in the chapter's order."""

    saved: dict[str, Saved] = field(default_factory=dict)
    calls: dict[str, Call] = field(default_factory=dict)
    lessons: dict[str, Data] = field(default_factory=dict)
    exercises: dict[str, Data] = field(default_factory=dict)
    explorers: dict[str, Data] = field(default_factory=dict)
    phone_pictures: dict[str, bytes] = field(default_factory=dict)
    lacks: dict[str, str] = field(
        default_factory=dict
    )  # the library that keeps a cell from running on the page
    problems: list[str] = field(default_factory=list)

    def for_the_worker(self) -> bytes:
        return pickle.dumps([self.saved, self.calls], 4)


def prepare(path: Path) -> Prepared:
    notebook: Any = nbformat.read(path, 4)
    is_first, prepared, kernel = path.name.startswith("00_"), Prepared(), Kernel()
    matplotlib.use("agg")
    use_host(SITE)
    with TemporaryDirectory() as scratch, chdir(scratch), collected():  # some chapters write files
        for cell in notebook.cells:
            if cell.cell_type != "code" or "not-on-the-site" in cell.metadata.get("tags", ()):
                continue
            check = CHECK.fullmatch(cell.source)
            # A worked solution's checks belong to its lesson. The first notebook's is there to be tried.
            if check and ("exercise" in cell.metadata.get("tags", ()) or is_first):
                prepared.exercises[cell.id] = exercise_data(BY_NAME[check[3]], check[1], check[2], cell)
                prepared.saved[cell.id] = Saved(check[1])
            elif not PROGRESS.search(cell.source):
                _prepare_lesson(cell.id, parts_of(cell.source), kernel, prepared)
    if is_first:  # the front page plays its first explorer
        first = next(iter(prepared.calls))
        prepared.explorers[first]["film"] = film_of(prepared.calls[first])
    return prepared


def _prepare_lesson(cell: str, parts: Parts, kernel: "Kernel", prepared: Prepared) -> None:
    kernel.namespace.start_cell()
    imported: set[str] = set()
    try:
        kernel.run(parts.head)
        imported |= kernel.namespace.written
        kernel.run(parts.code)
        if parts.tail.lstrip().startswith("explore."):
            prepared.calls[cell] = kernel.call(parts.tail.strip())
            prepared.explorers[cell] = explorer_data(prepared.calls[cell])
        elif parts.tail:
            with for_a_phone():
                picture = kernel.run(parts.tail)
            if isinstance(picture, Picture):
                prepared.phone_pictures[cell] = picture.png
    except (ModuleNotFoundError, NameError) as error:
        # The site can be built without PyTorch. The cells that need it then leave nothing in memory.
        kernel.lacks_torch = kernel.lacks_torch or error.name == "torch"
        if not kernel.lacks_torch:
            raise
        prepared.lacks[cell] = "torch"
    prepared.saved[cell] = kernel.saved(parts)
    names = {"reads": sorted(kernel.namespace.read), "writes": sorted(kernel.namespace.written - imported)}
    prepared.lessons[cell] = names | {"head": parts.head, "code": parts.code, "tail": parts.tail}


class Watched(dict[str, Any]):
    """A namespace that notes which names a cell sets, and which it takes from the cells above."""

    def start_cell(self) -> None:
        self.read: set[str] = set()
        self.written: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        value = super().__getitem__(name)
        if name not in self.written:
            self.read.add(name)
        return value

    def __setitem__(self, name: str, value: Any) -> None:
        self.written.add(name)
        super().__setitem__(name, value)


class Kernel:
    def __init__(self) -> None:
        self.namespace = Watched(__name__="__main__")
        self.lacks_torch = False
        self._pickles: dict[bytes, bytes] = {}  # equal values become one object, which is stored once

    def run(self, code: str) -> Any:
        return execute(*statements(code), self.namespace)

    def saved(self, parts: Parts) -> Saved:
        saved = Saved(parts.code, parts.head)
        for name in sorted(self.namespace.written & self.namespace.keys()):
            value = self.namespace.get(name)
            library = _library_of(value)
            if library:
                saved.libraries[name] = library
                continue
            pickled = pickle.dumps(value, 4)
            if len(zlib.compress(pickled)) > MOST_BYTES:
                saved.libraries[name] = TOO_LARGE
            else:
                saved.values[name] = self._pickles.setdefault(pickled, pickled)
        return saved

    def call(self, code: str) -> Call:
        written: Any = ast.parse(code, mode="eval").body
        call, named = Call(written.func.attr, {}, {}), {each.arg: each.value for each in written.keywords}
        bound = inspect.signature(getattr(scenes, call.name)).bind(*written.args, **named)
        data = {name for name, value in self.namespace.items() if not callable(value)}
        for key, part in bound.arguments.items():
            if isinstance(part, ast.Name) and part.id not in data:  # such as the learner's `step`
                call.functions[key] = part.id
            else:
                call.arguments[key] = eval(ast.unparse(part), self.namespace)
        return call


def _library_of(value: Any) -> str | None:
    """Where a value comes from, unless it is plain data, which the page can be given."""
    if type(value) is dict:
        return _library_of(list(value.items()))
    if type(value) in (list, tuple, set):
        return next(filter(None, map(_library_of, value)), None)
    if isinstance(value, np.ndarray) and value.dtype == object:
        return _library_of(value.ravel().tolist())
    if value is None or isinstance(value, PLAIN):
        return None
    module = inspect.getmodule(value) or inspect.getmodule(type(value))
    library = module.__name__.partition(".")[0] if module else ""
    # The course's own objects that are not plain data are chapter 12's, which hold tables.
    return "pandas" if library == "linreg_course" else library or "builtins"
