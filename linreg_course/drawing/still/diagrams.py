"""Figures of ideas, with no data behind them."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..inputs import Array, as_count
from ..scenes.looks import (
    AMBER,
    BLUE,
    GREY,
    INK,
    PALE,
    RED,
    Look,
)
from ..scenes.parts import segments
from .picture import Picture
from .style import panels, styled

Point = tuple[float, float]


def _box(ax: Axes, place: Point, text: str, colour: str) -> None:
    frame = {"boxstyle": "round,pad=0.6", "facecolor": "white", "edgecolor": colour, "linewidth": 2}
    ax.text(*place, text, ha="center", va="center", bbox=frame, linespacing=1.4)


def _arrow(ax: Axes, start: Point, end: Point, colour: str = GREY) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=look)


@styled
def learning_loop() -> Picture:
    figure, (ax,) = panels(height=2.7)
    _box(ax, (5, 4.2), "MODEL\nWhat do I predict?", RED)
    _box(ax, (8.2, 0.9), "LOSS\nHow wrong was it?", AMBER)
    _box(ax, (1.8, 0.9), "OPTIMISER\nWhat should change?", BLUE)
    for start, end, place, text in [
        ((6.5, 3.7), (8.0, 1.8), (8.5, 2.9), "predictions"),
        ((6.6, 0.9), (3.5, 0.9), (5.1, 1.15), "one number"),
        ((2.0, 1.8), (3.5, 3.7), (1.3, 2.9), "new w and b"),
    ]:
        _arrow(ax, start, end)
        ax.text(*place, text, ha="center", style="italic")
    ax.set(xlim=(0, 10), ylim=(0, 5.1))
    ax.set_axis_off()
    return Picture(
        figure,
        "A triangle of arrows: the model sends predictions to the loss, the loss sends one number to the "
        "optimiser, and the optimiser sends a new w and b to the model.",
    )


@styled
def projection() -> Picture:
    figure, (ax,) = panels(height=2.8)
    ax.fill([0, 7.5, 10, 2.5], [0, 0, 2.2, 2.2], color=PALE, alpha=0.45, linewidth=0)
    origin, shadow, tip = (2.0, 0.8), (6.6, 1.3), (6.6, 4.4)
    _arrow(ax, origin, tip, BLUE)
    _arrow(ax, origin, shadow, RED)
    _arrow(ax, tip, shadow, AMBER)
    ax.plot([6.3, 6.3, 6.6], [1.27, 1.62, 1.65], color=INK, linewidth=1)
    ax.text(4.2, 2.9, "labels y", ha="right")
    ax.text(6.8, 3.1, "residuals e = ŷ − y")
    ax.text(6.8, 1.2, "best ŷ")
    ax.text(1.0, 0.17, "every prediction that the columns can make", style="italic")
    ax.set(xlim=(0, 10), ylim=(0, 4.6))
    ax.set_axis_off()
    return Picture(
        figure,
        "The arrow y points out of a flat sheet of possible predictions. The best prediction lies straight "
        "below its tip, and the residual arrow meets the sheet at a right angle.",
    )


def _table(
    ax: Axes, table: Array, left: float, top: float, title: str, colour: str, marked: ArrayLike
) -> None:
    for (i, j), value in np.ndenumerate(table):
        wanted = np.broadcast_to(marked, table.shape)[i, j]
        square = (left + j + np.array([0, 1, 1, 0]), top + i + np.array([0, 0, 1, 1]))
        ax.fill(*square, facecolor=colour if wanted else "white", edgecolor=GREY, alpha=0.4)
        weight = "bold" if wanted else "normal"
        ax.text(left + j + 0.5, top + i + 0.5, f"{value:g}", ha="center", va="center", weight=weight)
    ax.text(left + table.shape[1] / 2, -0.35, title, ha="center")


@styled
def row_times_vector(X: ArrayLike, w: ArrayLike, row: int = 0) -> Picture:
    X, w = np.asarray(X, dtype=float), np.ravel(w)
    (n, d), products = X.shape, X @ w
    chosen = np.arange(n)[:, None] == range(n)[row]
    figure, (ax,) = panels(height=2.5)
    _table(ax, X, 0, 0, f"X: ({n}, {d})", BLUE, chosen)
    _table(ax, w[:, None], d + 1.2, (n - d) / 2, f"w: ({d},)", AMBER, True)
    _table(ax, products[:, None], d + 3.4, 0, f"X @ w: ({n},)", RED, chosen)
    for place, sign in [(d + 0.6, "@"), (d + 2.8, "=")]:
        ax.text(place, n / 2, sign, ha="center", va="center", size=16)
    terms = " + ".join(
        f"{x:g} × ({v:g})" if v < 0 else f"{x:g} × {v:g}" for x, v in zip(X[row], w, strict=True)
    )
    ax.text(d / 2 + 2.2, max(n, d) + 0.7, working := f"{terms} = {products[row]:g}", ha="center", size=12)
    ax.set(ylim=(max(n, d) + 1, -1), aspect="equal")
    ax.set_axis_off()
    return Picture(
        figure, f"One shaded row of X meets the vector w, and gives one entry of the result: {working}."
    )


@styled
def broadcasting(y_pred: ArrayLike, y: ArrayLike) -> Picture:
    """What NumPy makes of a column of predictions minus a flat array of labels."""
    y_pred, y = np.ravel(y_pred), np.ravel(y)
    n = len(y)
    figure, (ax,) = panels(height=2.5)
    _table(ax, y_pred[:, None], 0, 0, f"ŷ: ({n}, 1)", RED, True)
    _table(ax, y[None, :], 2, (n - 1) / 2, f"y: ({n},)", BLUE, True)
    _table(ax, y_pred[:, None] - y, n + 3, 0, f"ŷ − y: ({n}, {n})", AMBER, np.eye(n))
    for place, sign in [(1.5, "−"), (n + 2.5, "=")]:
        ax.text(place, n / 2, sign, ha="center", va="center", size=16)
    ax.set(ylim=(n + 0.1, -1), aspect="equal")
    ax.set_axis_off()
    return Picture(
        figure,
        f"A column of {n} predictions minus a row of {n} labels gives a {n} by {n} table. "
        "Only its shaded diagonal holds the real residuals.",
    )


@styled
def network(neurons: int) -> Picture:
    """One input, a hidden layer, and one output."""
    heights = np.linspace(-1, 1, as_count(neurons, "neurons", 2, 100))
    figure, (ax,) = panels(height=3.2)
    for end in (0, 2):
        ax.plot(*segments(end, 0, 1, heights), color=GREY, linewidth=0.9)
    circles: Look = {"linestyle": "none", "marker": "o", "markerfacecolor": "white", "markeredgewidth": 1.8}
    ax.plot(np.ones(neurons), heights, color=AMBER, markersize=min(150 / neurons, 26), **circles)
    for at, name, colour in [(0, "x", BLUE), (2, "ŷ", RED)]:
        ax.plot(at, 0, color=colour, markersize=28, **circles)
        ax.text(at, 0, name, ha="center", va="center", size=12)
    for at, title in enumerate(
        ["input", f"{neurons} neurons, each\nh = tanh(wx + b)", "output\nŷ = w·h + b"]
    ):
        ax.text(at, 1.25, title, ha="center", va="bottom")
    ax.set(xlim=(-0.4, 2.4), ylim=(-1.15, 1.75))
    ax.set_axis_off()
    return Picture(
        figure,
        f"One input is joined to each of {neurons} neurons, and each of those is joined to one output.",
    )
