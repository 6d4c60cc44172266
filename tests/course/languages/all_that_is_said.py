"""Run as a script, since a process speaks one language. It prints all that exercises and explorers say, as JSON."""

import json
import operator
import sys
from dataclasses import replace

from linreg_course.languages import speak

speak(sys.argv[1])

from scene_cases import make, on_stage, scenes, settings  # noqa: E402

from linreg_course.catalogue import BY_NAME  # noqa: E402
from linreg_course.checker.host import JUPYTER, use_host  # noqa: E402
from linreg_course.checker.kinds import ByHand, Coding, OnData, Question  # noqa: E402
from linreg_course.exercises import check, hint, solution  # noqa: E402


def answers(exercise):
    """The right one, and then each declared mistake."""
    if isinstance(exercise, Coding):
        return [exercise.reference, *(wrong for _, wrong in exercise.wrong_versions())]
    if isinstance(exercise, ByHand):
        return [exercise.answer, *exercise.mistakes.values()]
    return [exercise.answer, *exercise.mistakes] if isinstance(exercise, Question) else []


use_host(replace(JUPYTER, show=lambda *_, **__: None, run_safely=lambda *_: None))
verdicts, said = {}, []
for name, exercise in BY_NAME.items():
    if exercise.needs == "PyTorch":
        continue
    feedback = [
        check(name, answer)
        for answer in answers(exercise.worked_out() if isinstance(exercise, OnData) else exercise)
    ]
    verdicts[name] = [[each.passed, bool(each.mistake)] for each in feedback]
    said += map(
        operator.attrgetter("text"), [*feedback, solution(name), *(hint(name) for _ in exercise.hints)]
    )
for name in scenes.__all__:
    scene = make(name)
    layout = on_stage(scene).layout()
    said += [layout["description"], layout["invitation"], *scene.legend()]
    said += [control.label for control in scene.controls.values()]
    said += [text for panel in scene.panels for text in (panel.title, panel.x.label, panel.y.label)]
    for frame in map(scene.frame, settings(scene)):
        said += [
            frame.reading.numbers,
            frame.reading.sentence,
            *(handle.name for handle in frame.handles),
            *frame.buttons,
        ]
print(json.dumps({"verdicts": verdicts, "said": sorted(set(said))}))
