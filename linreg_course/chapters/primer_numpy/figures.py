"""The primer's still figures: arrays as rows and tables of boxes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import AMBER, BLUE, FIT, GREY, RED, RIVAL, TRAINING, but
from linreg_course.drawing.numbers import padded
from linreg_course.drawing.still.diagrams import draw_table
from linreg_course.drawing.still.fonts import house_fonts
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, panels, styled
from linreg_helpers.errors import InputError
from linreg_helpers.inputs import Array, as_labels

MOST_BOXES = 12  # along either side
INCHES_A_BOX = 0.45


def _as_table(values: ArrayLike) -> Array:
    table = np.atleast_2d(np.asarray(values, dtype=float))
    if table.ndim > 2 or max(table.shape) > MOST_BOXES:
        raise InputError(f"The picture has room for {MOST_BOXES} rows and {MOST_BOXES} columns at most.")
    return table


def _page(left: float, right: float, bottom: float) -> tuple[Figure, Axes]:
    """Axes on which one unit is one box."""
    figure, (ax,) = panels(height=INCHES_A_BOX * (bottom + 1.3))
    ax.set(xlim=(left - 0.1, right + 0.1), ylim=(bottom + 0.1, -1.1), aspect="equal", anchor="W")
    ax.set_axis_off()
    return figure, ax


def _listed(values: ArrayLike) -> str:
    return ", ".join(f"{value:.4g}" for value in np.ravel(values))


@styled
def boxes(arrays: Mapping[str, ArrayLike]) -> Picture:
    """Flat arrays, each under the one before, so that matching places line up."""
    rows = {name: _as_table(as_labels(values, name)) for name, values in arrays.items()}
    figure, ax = _page(-3.5, max(row.size for row in rows.values()), 1.3 * len(rows) - 0.3)
    for k, (name, row) in enumerate(rows.items()):
        draw_table(ax, row, 0, 1.3 * k, "", BLUE, k == len(rows) - 1)
        ax.text(-0.3, 1.3 * k + 0.5, name, ha="right", va="center", family=["monospace", *house_fonts()])
    ax.set_ylim(top=-0.1)
    figure.set_figheight(INCHES_A_BOX * (1.3 * len(rows) + 0.1))
    said = " ".join(f"{name}: {_listed(row)}." for name, row in rows.items())
    return Picture(figure, f"Rows of boxes, one under the other. {said}")


class Picker:
    """Takes square brackets as its array would, and draws what they pick."""

    def __init__(self, array: ArrayLike) -> None:
        self.array = np.asarray(array)

    def __getitem__(self, index: Any) -> Picture:
        return _picked(self.array, index, self.array[index])

    def __repr__(self) -> str:
        return "Add square brackets, as in plots.pick_from(areas)[1:4]."


def pick_from(array: ArrayLike) -> Picker:
    """pick_from(x)[1:4] draws x, with the entries that x[1:4] picks."""
    return Picker(array)


@styled
def _picked(array: Array, index: Any, result: Array) -> Picture:
    marked = np.zeros(array.shape, dtype=bool)
    marked[index] = True
    table, picked = _as_table(array), _as_table(result)
    (n, d), start = table.shape, table.shape[1] + 1.5
    figure, ax = _page(-0.7, start + max(picked.shape[1], 3), max(n, len(picked)) + 0.7)
    draw_table(ax, table, 0, 0, f"shape {array.shape}", AMBER, marked)
    draw_table(ax, picked, start, 0, "", AMBER, True)
    ax.text(start, -0.35, f"picked: shape {result.shape}" if result.ndim else "picked: one number")
    ax.text(d + 0.75, 0.5, "→", ha="center", va="center", size=16)
    for j in range(d):
        ax.text(j + 0.5, n + 0.4, str(j), ha="center", va="center", color=GREY)
    if array.ndim == 2:
        for i in range(n):
            ax.text(-0.4, i + 0.5, str(i), ha="center", va="center", color=GREY)
    said = f"An array of shape {array.shape} as numbered boxes."
    if not result.size:
        return Picture(figure, f"{said} Nothing is picked.")
    return Picture(figure, f"{said} The picked ones are shaded, and hold {_listed(result)}.")


@styled
def means_by_axis(X: ArrayLike) -> Picture:
    X = _as_table(X)
    n, d = X.shape
    down, across = X.mean(axis=0), X.mean(axis=1)
    figure, ax = _page(0, d + 8, n + 2)
    draw_table(ax, X, 0, 0, f"X: {X.shape}", BLUE, False)
    draw_table(ax, down[None, :], 0, n + 1, "", AMBER, True)
    draw_table(ax, across[:, None], d + 1, 0, "", RED, True)
    for j in range(d):
        ax.text(j + 0.5, n + 0.5, "↓", ha="center", va="center", size=14)
    for i in range(n):
        ax.text(d + 0.5, i + 0.5, "→", ha="center", va="center", size=14)
    ax.text(d + 0.3, n + 1.5, "axis=0: a mean for each column", va="center")
    ax.text(d + 2.3, n / 2, "axis=1: a mean for each row", va="center")
    return Picture(
        figure,
        f"Arrows down the columns of X give the means {_listed(down)}. Arrows along its rows give {_listed(across)}.",
    )


@styled
def subtracting(X: ArrayLike, row: ArrayLike) -> Picture:
    """X − row, with the copies of the row that broadcasting imagines."""
    X, row = _as_table(X), as_labels(row, "row")
    n, d = X.shape
    copies = np.broadcast_to(row, X.shape)
    figure, ax = _page(0, 3 * d + 4, n)
    draw_table(ax, X, 0, 0, str(X.shape), BLUE, True)
    draw_table(ax, copies, d + 2, 0, f"{row.shape}, repeated", AMBER, np.arange(n)[:, None] == 0)
    draw_table(ax, X - row, 2 * d + 4, 0, str(X.shape), RED, True)
    for place, sign in [(d + 1, "−"), (2 * d + 3, "=")]:
        ax.text(place, n / 2, sign, ha="center", va="center", size=16)
    return Picture(
        figure, f"The row {_listed(row)} is repeated {n} times, and is subtracted from each row of the table."
    )


@styled
def middle_and_spread(values: ArrayLike) -> Picture:
    """The values along a line, with their mean, median and standard deviation."""
    values = as_labels(values, "values")
    mean, median, spread = values.mean(), np.median(values), values.std()
    figure, (ax,) = panels(height=1.7)
    ax.axvspan(
        mean - spread, mean + spread, color=AMBER, alpha=0.2, linewidth=0, label="mean ± standard deviation"
    )
    ax.axvline(mean, label="mean", **FIT)
    ax.axvline(median, label="median", **RIVAL)
    ax.plot(values, np.zeros(len(values)), **but(TRAINING, markersize=9))
    ax.set(xlim=padded([*values, mean - spread, mean + spread]), yticks=[])
    ax.spines["left"].set_visible(False)
    legend(figure)
    return Picture(
        figure,
        f"{len(values)} dots along a line. Their mean is {mean:.3g}, their median {median:.3g}, "
        f"and their standard deviation {spread:.3g}.",
    )
