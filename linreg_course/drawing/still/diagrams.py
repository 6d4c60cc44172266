"""Boxes and arrows, for figures of ideas."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import GREY
from linreg_helpers.inputs import Array

Point = tuple[float, float]


def draw_box(ax: Axes, place: Point, text: str, colour: str) -> None:
    frame = {"boxstyle": "round,pad=0.6", "facecolor": "white", "edgecolor": colour, "linewidth": 2}
    ax.text(*place, text, ha="center", va="center", bbox=frame, linespacing=1.4)


def draw_arrow(ax: Axes, start: Point, end: Point, colour: str = GREY) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=look)


def draw_table(
    ax: Axes, table: Array, left: float, top: float, title: str, colour: str, marked: ArrayLike
) -> None:
    """A box for each number, with the marked ones shaded and bold. The y axis must point down."""
    for (i, j), value in np.ndenumerate(table):
        square = (left + j + np.array([0, 1, 1, 0]), top + i + np.array([0, 0, 1, 1]))
        if np.broadcast_to(marked, table.shape)[i, j]:
            fill, weight = colour, "bold"
        else:
            fill, weight = "white", "normal"
        ax.fill(*square, facecolor=fill, edgecolor=GREY, alpha=0.4)
        ax.text(left + j + 0.5, top + i + 0.5, f"{value:.4g}", ha="center", va="center", weight=weight)
    ax.text(left + table.shape[1] / 2, -0.35, title, ha="center")
