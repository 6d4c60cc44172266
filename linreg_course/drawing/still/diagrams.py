"""Boxes and arrows, for figures of ideas."""

from matplotlib.axes import Axes

from linreg_course.drawing.looks import GREY

Point = tuple[float, float]


def draw_box(ax: Axes, place: Point, text: str, colour: str) -> None:
    frame = {"boxstyle": "round,pad=0.6", "facecolor": "white", "edgecolor": colour, "linewidth": 2}
    ax.text(*place, text, ha="center", va="center", bbox=frame, linespacing=1.4)


def draw_arrow(ax: Axes, start: Point, end: Point, colour: str = GREY) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=look)
