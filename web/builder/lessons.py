"""Run a chapter's lesson cells, and keep what its exercises and explorers will need in a browser."""

import ast
import inspect
import pickle
import re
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
from linreg_course.checker.kinds import Exercise, Question
from linreg_course.drawing.stage import Stage
from linreg_course.drawing.still.backdrop import draw_scene
from linreg_course.exercises import _hints_given
from linreg_helpers.exercises import check, hint, solution

from ..host.cells import DEFINITIONS, Lesson, Output, collected, execute, statements
from ..host.explorers import Call, as_input, view_of

CHECK = re.compile(r"""(?s)(.*?)\s*\n(check\(["'](\w+)["'][^\n]*\))\s*""")
EXPLORER = re.compile(r"(?m)^explore\.\w+\(")
ONLY_SHOWS = re.compile(r"plots\.|hint\(|progress\(")
PLAIN = (np.ndarray, np.number, int, float, str, lh.Model, lh.Run, lh.Standardizer)
PHONE_INCHES = 4.4
MOST_BYTES = 300_000  # for one variable
Data = dict[str, Any]  # for the page's script


@dataclass
class Prepared:
    """By cell id."""

    lessons: dict[str, Lesson] = field(default_factory=dict)
    calls: dict[str, Call] = field(default_factory=dict)
    exercises: dict[str, Data] = field(default_factory=dict)
    explorers: dict[str, Data] = field(default_factory=dict)


def prepare(path: Path) -> Prepared:
    notebook: Any = nbformat.read(path, 4)
    cells, prepared = [cell for cell in notebook.cells if cell.cell_type == "code"], Prepared()
    # A worked solution's checks belong to its lesson. The first notebook's is there to be tried.
    for cell in cells:
        parts = CHECK.fullmatch(cell.source)
        if parts and ("exercise" in cell.metadata.get("tags", ()) or path.name.startswith("00_")):
            prepared.exercises[cell.id] = _exercise(BY_NAME[parts[3]], parts[1], parts[2], cell)
    editors = {id for id, exercise in prepared.exercises.items() if exercise["kind"] == "editor"}
    live = [i for i, cell in enumerate(cells) if cell.id in editors or EXPLORER.search(cell.source)]

    matplotlib.use("agg")
    memory = Memory()
    with TemporaryDirectory() as scratch, chdir(scratch), collected():  # some chapters write files
        for cell in cells[: max(live, default=-1) + 1]:
            call = EXPLORER.search(cell.source)
            if cell.id in editors:
                prepared.lessons[cell.id] = memory.lesson()
            elif call:
                memory.run(cell.source[: call.start()])
                prepared.lessons[cell.id] = memory.lesson()
                prepared.calls[cell.id] = memory.call(cell.source[call.start() :])
                prepared.explorers[cell.id] = _explorer(prepared.calls[cell.id], prepared.lessons[cell.id])
            elif cell.id not in prepared.exercises and not memory.lacks_torch:
                memory.run(cell.source)
    return prepared


class Memory:
    def __init__(self) -> None:
        self.namespace: dict[str, Any] = {}
        self.code: list[str] = []
        self.lacks_torch = False
        self._pickles: dict[bytes, bytes] = {}  # equal values become one object, which is stored once

    def run(self, code: str) -> None:
        body, file = statements(code)
        if any(isinstance(statement, DEFINITIONS) for statement in body):
            self.code.append(code)
        try:
            execute([part for part in body if not ONLY_SHOWS.match(ast.unparse(part))], file, self.namespace)
        except ModuleNotFoundError as error:
            if error.name != "torch":  # which the site can be built without
                raise
            self.lacks_torch = True

    def lesson(self) -> Lesson:
        plain = {name: pickle.dumps(value, 4) for name, value in self.namespace.items() if _is_plain(value)}
        values = {n: self._pickles.setdefault(p, p) for n, p in plain.items() if len(p) <= MOST_BYTES}
        return Lesson([*self.code], values, self.namespace.keys() - values.keys())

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


def _is_plain(value: Any) -> bool:
    if type(value) is dict:
        return _is_plain(list(value.items()))
    if type(value) in (list, tuple):
        return all(map(_is_plain, value))
    return isinstance(value, PLAIN) and getattr(value, "dtype", None) != np.dtype(object)


def _exercise(exercise: Exercise, starter: str, check_line: str, cell: Any) -> Data:
    """Hints, solutions and the verdicts on choices are asked for now, so that the page has them at once."""
    if starter.startswith("from linreg_helpers.exercises"):  # the check's own import is hidden with it
        imports, _, starter = starter.partition("\n")
        starter, check_line = starter.lstrip(), f"{imports}\n{check_line}"
    data: Data = {"name": exercise.name, "starter": starter, "check": check_line, "needs": exercise.needs}
    data["counts"] = "exercise" in cell.metadata.get("tags", ()) and not exercise.needs
    if exercise.needs:
        data["kind"] = "listing"
    else:
        data["kind"] = "choice" if isinstance(exercise, Question) else "editor"
    _hints_given.clear()
    data["hints"] = [hint(exercise.name).as_html() for _ in exercise.hints]
    data["solution"] = solution(exercise.name).as_html()
    if isinstance(exercise, Question):
        letters = sorted([exercise.answer, *exercise.mistakes])
        data["verdicts"] = {letter: _verdict(exercise.name, letter) for letter in letters}
    return data


def _verdict(name: str, letter: str) -> list[Output]:
    with collected() as outputs:
        check(name, letter)
    return outputs


def _explorer(call: Call, lesson: Lesson) -> Data:
    scene, drawings = call.scene(lesson, ()), {}
    # Several panels stack on a phone. A single one is drawn again, or its labels would shrink too far.
    widths = {"wide": None, "narrow": PHONE_INCHES} if len(scene.panels) == 1 else {"wide": None}
    for name, inches in widths.items():
        _, backdrops, call.boxes[name] = draw_scene(scene, inches)
        stage = Stage(scene, call.boxes[name])
        drawings[name] = {"fixed": stage.layout() | {"backdrops": backdrops}, "view": view_of(stage)}
    controls = [[name, control.label, as_input(control)] for name, control in scene.controls.items()]
    return {"drawings": drawings, "controls": controls, "runsAnswers": bool(call.functions)}
