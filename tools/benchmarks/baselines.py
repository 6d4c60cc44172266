"""Other ways to give chapter 3's descent a slider. These run in the chapter's kernel.

All of them get the run from the explorer's closed form, so only the drawing differs.
"""

import sys
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.figure import Figure

from linreg_helpers import datasets, explore
from linreg_helpers.explore.controls import LAST_STEP, STEP_LADDER, rate_slider
from linreg_helpers.explore.descent import HEADROOM
from linreg_helpers.explore.live import Explorer, Reading
from linreg_helpers.explore.story import line_numbers, verdict, visible_part
from linreg_helpers.plots import style
from linreg_helpers.plots.parts import VALLEY_SHADES, best_parameters
from linreg_helpers.surface import CostSurface

INLINE_DPI = 100  # matplotlib's default: about a quarter of the pixels in an explorer's backdrop
x, y = datasets.toy_houses()
surface = CostSurface(x, y)
plt.switch_backend("inline")  # lets `display` show a figure


def _rate() -> Any:
    slider = rate_slider(surface.stable_limit)
    slider.layout.flex = "none"  # made to stretch along a row, it would stretch down a column
    return slider


def floor() -> Any:
    """The least that a slider handled in the kernel can do."""
    rate, label = _rate(), widgets.Label()
    rate.observe(lambda change: setattr(label, "value", str(change.new)), "value")
    return widgets.VBox([rate, label])


def _show_inline(figure: Figure, update: Callable[..., Reading], **values: Any) -> None:
    reading = update(**values)
    figure.set_dpi(INLINE_DPI)
    # Words first: printed after the image, they would make ipywidgets send it once more.
    print(reading.numbers, reading.sentence, sep="\n", flush=True)
    display(figure)


def interact() -> None:
    """The usual way: a new inline figure at each move. The explorer's own code builds it."""

    def draw(learning_rate: float) -> None:
        def show(figure: Figure, _description: str, update: Callable[..., Reading], **controls: Any) -> None:
            _show_inline(figure, update, learning_rate=learning_rate, steps=LAST_STEP)

        # The explorer's own sliders would be sent to the browser anew at each move, which would be unfair.
        stubs = {"rate_slider": lambda _: None, "steps_slider": lambda _: None, "Explorer": show}
        with patch.multiple(sys.modules[explore.descent.__module__], **stubs):  # type: ignore[call-overload]
            explore.descent(x, y)

    widgets.interact(draw, learning_rate=_rate())


def interact_keeping_figure(explorer: Explorer) -> None:
    """The best that `interact` can do for any explorer: its figure is built once, and only rendered again."""
    figure, update = explorer._figure, explorer._update
    figure.set_layout_engine("none")
    for control in explorer.controls.values():
        control.layout.flex = "none"
        control.unobserve(explorer._redraw, "value")
    widgets.interact(lambda **values: _show_inline(figure, update, **values), **explorer.controls)


def bqplot() -> Any:
    """The same three panels, drawn in the browser from the same points."""
    import bqplot as bq

    def panel(title: str, x_scale: Any, y_scale: Any, *marks: tuple[Any, dict[str, Any]]) -> Any:
        return bq.Figure(
            title=title,
            marks=[kind(scales={"x": x_scale, "y": y_scale}, **look) for kind, look in marks],
            axes=[bq.Axis(scale=x_scale), bq.Axis(scale=y_scale, orientation="vertical")],
            layout={"width": "33%", "height": "300px"},
            fig_margin={"top": 40, "bottom": 40, "left": 45, "right": 10},
        )

    best, ends = best_parameters(x, y), np.array([-0.4, 10.4])
    start, lowest = 2 * surface.cost(np.array([[0, 0], best]))
    angle = np.linspace(0, 2 * np.pi, 80)
    ring = np.c_[np.cos(angle), np.sin(angle)] / np.sqrt(surface.curvatures) @ surface.directions
    rings = best + np.multiply.outer([22, 15, 9.5, 5, 2.7, 1.3, 0.6], ring)
    shades = {"fill": "inside", "fill_colors": VALLEY_SHADES[-2::-1], "colors": [style.CONTOUR]}
    red, blue = {"colors": [style.RED]}, {"colors": [style.BLUE]}
    panels = [
        panel(
            "Loss curve",
            bq.LogScale(min=0.5, max=1.3 * LAST_STEP),
            bq.LogScale(min=lowest / 1.6, max=HEADROOM * start),
            (bq.Lines, {"x": [0.5, LAST_STEP], "y": [lowest, lowest], "colors": [style.INK]}),
            (bq.Lines, blue),
            (bq.Scatter, red),
        ),
        panel(
            "Fitted line",
            bq.LinearScale(min=ends[0], max=ends[1]),
            bq.LinearScale(min=-4, max=38),
            (bq.Scatter, {"x": x, "y": y, "default_size": 20} | blue),
            (bq.Lines, {"x": ends, "y": ends, "stroke_width": 0.5} | red),
            (bq.Lines, {"x": ends, "y": ends} | red),
        ),
        panel(
            "Path on the cost J",
            bq.LinearScale(min=-1.5, max=6.5),
            bq.LinearScale(min=-1, max=7),
            (bq.Lines, {"x": rings[..., 0], "y": rings[..., 1], "stroke_width": 0.5} | shades),
            (bq.Lines, red),
            (bq.Scatter, {"default_size": 20} | red),
        ),
    ]
    curve, curve_end, earlier, now, path, dots = (mark for figure in panels for mark in figure.marks[1:])
    rate, words = _rate(), widgets.HTML()

    def update(_change: object = None) -> None:
        k, theta = visible_part(surface, rate.value, LAST_STEP, HEADROOM * start)
        loss = np.c_[np.maximum(k, 0.5), 2 * surface.cost(theta)]
        marked = np.vstack([theta[:8], theta[-1:]])
        for mark, points in [(curve, loss), (curve_end, loss[-1:]), (path, theta), (dots, marked)]:
            with mark.hold_sync():  # one message for a mark, not one for x and one for y
                mark.x, mark.y = points.T.astype(np.float32)
        lines = theta[:, :1] * ends + theta[:, 1:]
        earlier.y, now.y = lines[np.isin(k, STEP_LADDER)], lines[-1]
        words.value = Reading(line_numbers(theta[-1]), *verdict(surface, rate.value, LAST_STEP)).as_html()

    update()
    rate.observe(update, "value")
    return widgets.VBox([rate, widgets.HBox(panels), words])
