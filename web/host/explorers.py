"""A scene's Stage, with sliders in the terms of <input type="range">."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import log10
from typing import Any

from linreg_course import scenes
from linreg_course.drawing.controls import ChoiceSlider, Control, LogSlider, Slider, TickBox
from linreg_course.drawing.numbers import plain
from linreg_course.drawing.scene import Scene
from linreg_course.drawing.stage import Stage, View
from linreg_course.drawing.svg import Box

from .memory import Above, Memory
from .screen import collected


@dataclass
class Call:
    """A cell's `explore.name(…)`. A function cannot be stored, so it is looked up among the learner's."""

    name: str
    arguments: dict[str, Any]
    functions: dict[str, str]
    boxes: dict[str, Sequence[Box]] = field(default_factory=dict)  # for each drawing of its panels

    def scene(self, above: Above = ()) -> Scene:
        theirs = Memory(above).namespace
        functions = {key: theirs.get(name, lambda *_: ...) for key, name in self.functions.items()}
        with collected():
            return getattr(scenes, self.name)(**self.arguments, **functions)


CALLS: dict[str, Call] = {}  # by cell id


def as_input(control: Control) -> View:
    match control:
        case Slider() | LogSlider():
            return {"type": "range", "min": control.low, "max": control.high, "step": control.step}
        case ChoiceSlider():
            return {"type": "range", "min": 0, "max": len(control.choices) - 1, "step": 1}
        case TickBox():
            return {"type": "checkbox"}


def value_at(control: Control, position: Any) -> Any:
    match control:
        case Slider():
            return float(position)
        case LogSlider():
            return 10.0**position
        case ChoiceSlider():
            return control.choices[position]
        case TickBox():
            return position


def position_and_words(control: Control, value: Any) -> tuple[Any, str]:
    match control:
        case Slider():
            return float(value), f"{value:z.{control.decimals}f}"
        case LogSlider():
            return log10(value), plain(value)
        case ChoiceSlider():
            return list(control.choices).index(value), plain(value)
        case TickBox():
            return bool(value), ""


def view_of(stage: Stage) -> View:
    controls = {name: position_and_words(c, stage.values[name]) for name, c in stage.scene.controls.items()}
    return stage.view() | {"controls": controls, "values": _packed(stage)}


@lru_cache(16)
def _stage(cell: str, drawing: str, above: Above) -> Stage:
    return Stage(CALLS[cell].scene(above), CALLS[cell].boxes[drawing])


def _packed(stage: Stage) -> str:
    return b64encode(pickle.dumps(stage.values)).decode()


def act(cell: str, drawing: str, action: View, above: Above = (), values: str = "") -> View:
    """`values` comes from the last view, and brings a new Stage to where the old one was."""
    stage = _stage(cell, drawing, tuple(map(tuple, above)))
    if values and values != _packed(stage):
        stage.change(pickle.loads(b64decode(values)))
    name = action.get("slide")
    if name:
        stage.change({name: value_at(stage.scene.controls[name], action["to"])})
    else:
        stage.act(action)
    return view_of(stage)
