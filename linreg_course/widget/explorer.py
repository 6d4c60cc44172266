"""A scene as a JupyterLab widget."""

import gc
import json
from base64 import b64encode
from collections.abc import Callable
from functools import wraps
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from linreg_course.drawing.controls import Control, TickBox
from linreg_course.drawing.numbers import plain
from linreg_course.drawing.scene import Reading, Scene
from linreg_course.drawing.stage import Stage, View
from linreg_course.drawing.still.backdrop import draw_scene
from linreg_course.explained import Arguments, explained
from linreg_course.languages import code_of
from linreg_course.shell import running_shell

from .sliders import as_widget


def _source(name: str) -> str:
    return code_of(Path(__file__).with_name(name))


class StageWidget(anywidget.AnyWidget):
    _esm = _source("stage.js") + _source("widget.js")  # anywidget takes a single module
    _css = Path(__file__).with_name("stage.css").read_text(encoding="utf-8")
    fixed = traitlets.Dict().tag(sync=True)
    view = traitlets.Unicode().tag(sync=True)  # JSON: a dict would be walked several times on its way


class Explorer:
    def __init__(self, scene: Scene) -> None:
        self.picture, backdrops, boxes = draw_scene(scene)
        self.stage = Stage(scene, boxes)
        self._first_reading = self.reading
        pictures = [f"data:image/png;base64,{b64encode(png).decode()}" for png in backdrops]
        self.canvas = StageWidget(fixed=self.stage.layout() | {"backdrops": pictures})
        self.canvas.on_msg(self._on_action)
        self._answered = 0
        self._show()

        self.controls = {name: as_widget(control) for name, control in scene.controls.items()}
        for name, control in self.controls.items():
            control.observe(lambda change, name=name: self._on_slide(name, change.new), "value")
        row = widgets.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        self.widget = widgets.VBox(
            [row, self.canvas], layout={"max_width": self.picture.width, "width": "100%"}
        )
        self.widget.add_class("linreg-explorer")
        _replace_earlier_run(self)

    @property
    def reading(self) -> Reading:
        return self.stage.frame.reading

    def _on_slide(self, name: str, value: Any) -> None:
        if value != self.stage.values[name]:  # otherwise the slider is only following the pointer
            self.stage.change({name: value})
            self._show()

    def _on_action(self, _widget: Any, action: View, _buffers: Any) -> None:
        self._answered += 1
        self.stage.act(action)
        self._show()
        for name, control in self.controls.items():
            control.value = self.stage.values[name]

    def _show(self) -> None:
        # The page waits for this count to change, even after an action that changes nothing else.
        self.canvas.view = json.dumps(self.stage.view() | {"answered": self._answered}, separators=(",", ":"))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The live widget, and a still picture for wherever widgets cannot run."""
        reading = self._first_reading
        settings = ", ".join(map(_setting, self.stage.scene.controls.values()))
        saved = f"A saved picture, at {settings}." if settings else "A saved picture."
        words = (
            f"<div><i>{saved} "
            "To make it live, choose Run → Run All Cells.</i></div>"
            f'<div class="reading mathjax_ignore" style="border-left:4px solid {reading.colour};margin-top:0.4em;'
            f'padding:0.1em 0.7em"><b>{escape(reading.numbers)}</b><br>{escape(reading.sentence)}</div>'
        )
        return self.widget._repr_mimebundle_(**options) | {
            "text/html": self.picture._repr_html_() + words,
            "text/plain": f"{self.picture.description}\n{reading.numbers}\n{reading.sentence}",
            "image/png": self.picture._repr_png_(),
        }

    def close(self) -> None:
        """Release the widgets and the pictures, even though IPython's Out[…] keeps this object."""
        _close_tree(self.widget)
        vars(self).clear()


def live(make_scene: Callable[Arguments, Scene]) -> Callable[Arguments, Explorer]:
    @wraps(make_scene)
    def make_explorer(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Explorer:
        return Explorer(make_scene(*args, **kwargs))

    return explained(make_explorer)


def _setting(control: Control) -> str:
    if not isinstance(control, TickBox):
        return f"{control.label} = {plain(control.value)}"
    return f"{control.label} = yes" if control.value else f"{control.label} = no"


def _close_tree(widget: Any) -> None:
    for part in [
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ]:
        if part is not None:
            _close_tree(part)
    widget.close()


_shown_by_cell: dict[str, tuple[str, list[Explorer]]] = {}


def _replace_earlier_run(explorer: Explorer) -> None:
    """ipywidgets keeps every widget for ever, so close those that this cell made the last time it ran.

    Without a cell id, a rerun cannot be told from another cell with the same code, so nothing is closed.
    """
    request = getattr(running_shell(), "parent_header", None)
    if not request or not request["metadata"].get("cellId"):
        return
    cell = request["metadata"]["cellId"]
    run = request["header"]["msg_id"]
    earlier_run, explorers = _shown_by_cell.get(cell, (run, []))
    if earlier_run != run:
        while explorers:
            explorers.pop().close()
        gc.collect()  # figures refer to themselves, so their pixels would pile up until Python next looks
    _shown_by_cell[cell] = run, [*explorers, explorer]
