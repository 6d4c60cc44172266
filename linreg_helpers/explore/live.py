"""The one live-figure mechanism: a backdrop drawn once, and an overlay redrawn at each slider move."""

import gc
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

from ..plots.picture import Picture, as_png, drawn
from ..plots.style import GREY, RED
from .controls import shown_value
from .overlay import SVG_DPI, as_svg


@dataclass(frozen=True)
class Reading:
    """What an explorer says under its picture. Both parts are plain text."""

    numbers: str
    sentence: str
    colour: str = GREY

    def as_html(self) -> str:
        # Room for three lines and a bit, so that the page does not jump as the sentence changes.
        return (
            f'<div class="reading mathjax_ignore" style="border-left:4px solid {self.colour};margin-top:0.4em;'
            'padding:0.1em 0.7em;line-height:1.45;min-height:4.5em;font-variant-numeric:tabular-nums">'
            f"<b>{escape(self.numbers)}</b><br>{escape(self.sentence)}</div>"
        )


class Explorer:
    """A figure with controls. `update` takes their values, moves the animated artists and returns a Reading."""

    def __init__(
        self, figure: Figure, description: str, update: Callable[..., Reading], **controls: Any
    ) -> None:
        self.controls, self._figure, self._update = controls, figure, update
        self._artists = figure.findobj(lambda artist: artist.get_animated())

        canvas = drawn(figure)
        backdrop = as_png(canvas)
        self.reading = update(**self.values)
        for artist in self._artists:
            figure.draw_artist(artist)
        self.picture = Picture(canvas, description)
        settings = ", ".join(
            f"{control.description} = {shown_value(control)}" for control in controls.values()
        )
        self._still = (
            f"<div><i>A saved picture, at {settings}. For the sliders, choose Run → Run All Cells.</i></div>"
            f"{self.reading.as_html()}"
        )
        self._still_text = f"{description}\n{self.reading.numbers}\n{self.reading.sentence}"
        figure.set_dpi(SVG_DPI)

        layer = {"grid_area": "1 / 1", "width": "100%", "margin": "0", "min_width": "0"}
        image = widgets.Image(value=backdrop, layout=layer | {"align_self": "flex-start"})
        self.overlay = widgets.HTML(layout=layer)
        stack = widgets.GridBox([image, self.overlay], layout={"grid_template_columns": "100%"})
        row = widgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        self.widget = widgets.VBox([row, stack], layout={"max_width": self.picture.width, "width": "100%"})
        self.widget.add_class("linreg-explorer")
        self._redraw()
        for control in controls.values():
            control.observe(self._redraw, "value")
        _replace_earlier_run(self)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _redraw(self, _change: object = None) -> None:
        try:
            self.reading = self._update(**self.values)
            svg = as_svg(self._figure, self._artists)
        except Exception as error:  # ipywidgets would hide it in the log console
            self.reading = Reading(
                "This picture could not be drawn.", f"{type(error).__name__}: {error}", RED
            )
            svg = as_svg(self._figure, [])
        # Picture and words travel in one message, so they can never disagree.
        picture = f'<div role="img" aria-label="{escape(self.picture.description)}">{svg}</div>'
        self.overlay.value = picture + self.reading.as_html()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The live widget, and a still picture for wherever widgets cannot run."""
        still = {"text/html": self.picture._repr_html_() + self._still, "text/plain": self._still_text}
        return self.widget._repr_mimebundle_(**options) | still | {"image/png": self.picture._repr_png_()}

    def close(self) -> None:
        """Release the widgets and the figure, even though IPython's Out[…] keeps this object."""
        _close_tree(self.widget)
        vars(self).clear()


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
    """ipywidgets keeps every widget for ever, so close those that this cell made the last time it ran."""
    shell: Any = get_ipython()
    request = getattr(shell, "parent_header", None)
    if not request:
        return
    cell = request["metadata"].get("cellId") or request["content"].get("code", "")
    run = request["header"]["msg_id"]
    earlier_run, explorers = _shown_by_cell.get(cell, (run, []))
    if earlier_run != run:
        while explorers:
            explorers.pop().close()
        gc.collect()  # figures refer to themselves, so their pixels would pile up until Python next looks
    _shown_by_cell[cell] = run, [*explorers, explorer]
