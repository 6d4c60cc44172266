"""Other ways to give chapter 3's descent a slider. These run in a chapter's kernel."""

from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython.display import display

from linreg_course import scenes
from linreg_course.drawing.controls import LAST_STEP
from linreg_course.drawing.still.backdrop import draw_mark, scene_figure
from linreg_course.drawing.still.style import in_house_style
from linreg_course.widget.sliders import as_widget
from linreg_helpers import datasets, explore

x, y = datasets.toy_houses()
SCENE = scenes.descent(x, y)
plt.switch_backend("inline")  # lets `display` show a figure


def _rate() -> Any:
    slider = as_widget(SCENE.controls["learning_rate"])
    slider.layout.flex = "none"  # made to stretch along a row, it would stretch down a column
    return slider


def explorer() -> Any:
    shown = explore.descent(x, y)
    shown.controls["steps"].value = LAST_STEP
    return shown


def floor() -> Any:
    """The least that a slider handled in the kernel can do."""
    rate, label = _rate(), widgets.Label()
    rate.observe(lambda change: setattr(label, "value", str(change.new)), "value")
    return widgets.VBox([rate, label])


def interact() -> None:
    """The usual way: a new inline figure at each move, here of the explorer's own scene."""

    @in_house_style
    def draw(learning_rate: float) -> None:
        frame = SCENE.frame({"learning_rate": learning_rate, "steps": LAST_STEP})
        figure, axes = scene_figure(SCENE)
        for ax, marks in zip(axes, frame.marks, strict=True):
            for mark in marks:
                draw_mark(ax, mark)
        figure.set_dpi(100)  # matplotlib's default: about a quarter of an explorer's pixels
        # Words first: printed after the image, they would make ipywidgets send it once more.
        print(frame.reading.numbers, frame.reading.sentence, sep="\n", flush=True)
        display(figure)

    widgets.interact(draw, learning_rate=_rate())
