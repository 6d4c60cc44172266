"""Other ways to give chapter 3's descent a slider. These run in the chapter's kernel."""

import sys
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.figure import Figure

import linreg_helpers as lh
from linreg_helpers import datasets, explore
from linreg_helpers.explore.controls import LAST_STEP, rate_slider
from linreg_helpers.explore.live import Reading

x, y = datasets.toy_houses()
plt.switch_backend("inline")  # lets `display` show a figure


def _rate() -> Any:
    slider = rate_slider(lh.max_stable_rate(x))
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
    """The usual way: a new inline figure at each move. The explorer's own code builds it."""

    def draw(learning_rate: float) -> None:
        def show(figure: Figure, _description: str, update: Callable[..., Reading], **_: Any) -> None:
            reading = update(learning_rate=learning_rate, steps=LAST_STEP)
            figure.set_dpi(100)  # matplotlib's default: about a quarter of an explorer's pixels
            # Words first: printed after the image, they would make ipywidgets send it once more.
            print(reading.numbers, reading.sentence, sep="\n", flush=True)
            display(figure)

        # The explorer's own sliders would be sent to the browser anew at each move, which would be unfair.
        stubs = {"rate_slider": lambda _: None, "steps_slider": lambda _: None, "Explorer": show}
        with patch.multiple(sys.modules[explore.descent.__module__], **stubs):  # type: ignore[call-overload]
            explore.descent(x, y)

    widgets.interact(draw, learning_rate=_rate())
