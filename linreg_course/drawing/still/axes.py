"""Pieces that several still figures share."""

import numpy as np
from matplotlib.axes import Axes

from linreg_course.drawing.looks import GUIDE
from linreg_course.drawing.numbers import Limits
from linreg_course.drawing.parts import house_panel, loss_panel
from linreg_helpers.inputs import Array

from .backdrop import draw_panel


def house_axes(ax: Axes, x: Array, y: Array, label: str | None = "houses") -> Array:  # words
    """Returns the two ends of x."""
    panel = house_panel(x, y, label=label)
    draw_panel(ax, panel)
    return np.array(panel.x.limits)


def error_axes(ax: Axes, last_step: int, limits: Limits, steps: str = "steps") -> None:  # words
    draw_panel(ax, loss_panel("", last_step, limits, steps))


def residual_axes(ax: Axes, units: str = "") -> None:
    ax.axhline(0, **GUIDE)
    ax.set(xlabel=f"prediction ŷ{units}", ylabel=f"residual ŷ − y{units}")
