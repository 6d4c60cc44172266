"""What a page's script is told of an exercise or an explorer, so that it can show them before Python arrives."""

from typing import Any

from linreg_course.catalogue import WARM_UPS
from linreg_course.checker.kinds import Exercise, Milestone, Question
from linreg_course.drawing.stage import Stage, View
from linreg_course.drawing.still.backdrop import draw_scene
from linreg_course.drawing.still.style import PHONE_INCHES
from linreg_course.exercises import _hints_given
from linreg_helpers.exercises import check, hint, solution

from ..host.explorers import Call, as_input, view_of
from ..host.screen import Output, collected

Data = dict[str, Any]


def exercise_data(exercise: Exercise, starter: str, check_line: str, cell: Any) -> Data:
    # The check's own import is hidden with it.
    if starter.startswith("from linreg_helpers.exercises"):  # not words
        imports, _, starter = starter.partition("\n")
        starter, check_line = starter.lstrip(), f"{imports}\n{check_line}"
    data: Data = {"name": exercise.name, "starter": starter, "check": check_line, "needs": exercise.needs}
    is_warm_up = any(exercise in questions for questions in WARM_UPS.values())
    data["counts"] = "exercise" in cell.metadata.get("tags", ()) and not exercise.needs and not is_warm_up
    data["isStep"] = isinstance(exercise, Milestone)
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


def explorer_data(call: Call) -> Data:
    scene, drawings = call.scene(), {}
    # Several panels are rearranged on a phone. A single one is drawn again, or its labels would shrink too far.
    widths = {"wide": None, "narrow": PHONE_INCHES} if len(scene.panels) == 1 else {"wide": None}
    for name, inches in widths.items():
        _, backdrops, call.boxes[name] = draw_scene(scene, inches)
        stage = Stage(scene, call.boxes[name])
        drawings[name] = {"fixed": stage.layout() | {"backdrops": backdrops}, "view": view_of(stage)}
    controls = [[name, control.label, as_input(control)] for name, control in scene.controls.items()]
    return {"drawings": drawings, "controls": controls, "runsAnswers": bool(call.functions)}


def film_of(call: Call) -> list[View]:
    """Every view that Play shows."""
    stage = Stage(call.scene(), call.boxes["wide"])
    stage.act({"play": "again"})
    views = [view_of(stage)]
    while not views[-1]["ended"]:
        stage.act({"play": "on"})
        views.append(view_of(stage))
    return views
