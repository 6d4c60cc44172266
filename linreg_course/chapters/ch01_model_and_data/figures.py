"""Chapter 1's still figures."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import (
    AMBER,
    AREA,
    BLUE,
    FIT,
    HERE,
    INDIGO,
    INK,
    RED,
    RESIDUAL,
    TRAINING,
    VALIDATION,
)
from linreg_course.drawing.numbers import padded
from linreg_course.drawing.parts import Pair, best_parameters, one_feature, segments
from linreg_course.drawing.still.axes import house_axes
from linreg_course.drawing.still.diagrams import draw_arrow, draw_box
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, panels, styled
from linreg_helpers.inputs import Array
from linreg_helpers.metrics import mae
from linreg_helpers.model import Model


@styled
def houses(x: ArrayLike, y: ArrayLike) -> Picture:
    x, y = one_feature(x, y)
    figure, (ax,) = panels(height=3.1)
    house_axes(ax, x, y)
    if best_parameters(x, y)[0] > 0:
        return Picture(figure, f"Price against area for {len(x)} houses: a rising band of scattered points.")
    return Picture(figure, f"Price against area for {len(x)} houses: scattered points that do not rise.")


@styled
def slope_and_intercept(w: float, b: float) -> Picture:
    figure, (ax,) = panels(height=3.1)
    x = np.array([0.0, 5.0])
    ax.plot(x, w * x + b, **FIT)
    ax.plot(0, b, clip_on=False, zorder=5, **HERE)
    ax.plot([2, 3, 3], [2 * w + b, 2 * w + b, 3 * w + b], color=INK, linewidth=1.3)
    for text, place, offset in [
        (f"at x = 0 the height is b = {b:g}", (0, b), (10, -14)),
        ("1 across", (2.5, 2 * w + b), (-22, -14)),
        (f"w = {w:g} up", (3, 2.5 * w + b), (6, -4)),
    ]:
        ax.annotate(text, place, offset, textcoords="offset points")
    ax.set(xlabel=AREA, ylabel="prediction ŷ ($10,000)", xlim=x, ylim=padded([0, b, 5 * w + b], 0.02))
    if w < 0:
        return Picture(figure, f"A line that starts at height {b:g} and falls by {-w:g} for each 1 across.")
    return Picture(figure, f"A line that starts at height {b:g} and climbs by {w:g} for each 1 across.")


@styled
def residual_gaps(x: ArrayLike, y: ArrayLike, w: float, b: float, axes: Sequence[str] = ()) -> Picture:
    x, y = one_feature(x, y)
    figure, (ax,) = panels()
    ax.plot(*segments(x, y, x, w * x + b), label="residuals", **RESIDUAL)
    ends = house_axes(ax, x, y, "samples" if axes else "houses")  # words
    ax.plot(ends, w * ends + b, label=f"ŷ = {w:.3g}x + {b:.3g}", **FIT)
    ax.set_ylim(padded([*y, *(w * x + b), y[0] if axes else 0], 0.12))
    if axes:
        ax.set(xlabel=axes[0], ylabel=axes[1])
    legend(figure)
    above = np.sum(y > w * x + b)
    return Picture(
        figure, f"A line with a vertical gap to each point. {above} of {len(x)} points lie above it."
    )


@styled
def memoriser(train: Pair, new: Pair, memorise: Callable[[Array], Array], line: Model) -> Picture:
    x, y = one_feature(*train)
    figure, axes = panels(2, sharey=True)
    fine = np.linspace(x.min(), x.max(), 1500)
    for ax, title in zip(axes, ["On the houses it has seen", "On new houses"], strict=True):
        house_axes(ax, x, y, None)
        ax.plot(fine, memorise(fine), label="memoriser", color=INDIGO, linewidth=1.1)
        ax.plot(fine, line.predict(fine), label="line", **FIT)
        ax.set_title(title)
        ax.label_outer()
    axes[0].plot(x, y, label="training houses", **TRAINING)
    misses = [
        mae(prices, predict(areas))
        for areas, prices in [(x, y), one_feature(*new)]
        for predict in (memorise, line.predict)
    ]
    axes[1].plot(*new, label="new houses", zorder=1, alpha=0.45, **VALIDATION)
    legend(figure)
    return Picture(
        figure,
        "The memoriser's and the line's predictions, over the training houses and over new ones. On the training "
        f"houses they miss by {misses[0]:.2g} and {misses[1]:.2g} on average, and on new ones by {misses[2]:.2g} "
        f"and {misses[3]:.2g}.",
    )


@styled
def learning_loop() -> Picture:
    figure, (ax,) = panels(height=2.7)
    draw_box(ax, (5, 4.2), "MODEL\nWhat do I predict?", RED)
    draw_box(ax, (8.2, 0.9), "LOSS\nHow wrong was it?", AMBER)
    draw_box(ax, (1.8, 0.9), "OPTIMISER\nWhat should change?", BLUE)
    for start, end, place, text in [
        ((6.5, 3.7), (8.0, 1.8), (8.5, 2.9), "predictions"),  # words
        ((6.6, 0.9), (3.5, 0.9), (5.1, 1.15), "one number"),
        ((2.0, 1.8), (3.5, 3.7), (1.3, 2.9), "new w and b"),
    ]:
        draw_arrow(ax, start, end)
        ax.text(*place, text, ha="center", style="italic")
    ax.set(xlim=(0, 10), ylim=(0, 5.1))
    ax.set_axis_off()
    return Picture(
        figure,
        "A triangle of arrows: the model sends predictions to the loss, the loss sends one number to the "
        "optimiser, and the optimiser sends a new w and b to the model.",
    )
