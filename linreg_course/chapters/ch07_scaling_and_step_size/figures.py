"""Chapter 7's still figures."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import (
    BLUE,
    FIT,
    GUIDE,
    HERE,
    INDIGO,
    RED,
    RIVAL,
)
from linreg_course.drawing.parts import best_parameters, one_feature
from linreg_course.drawing.still.backdrop import draw_panel
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, panels, styled
from linreg_course.drawing.valley import map_panel, parameter_sizes, shaded
from linreg_helpers.surface import CostSurface


@styled
def eigen_directions(x: ArrayLike, y: ArrayLike) -> Picture:
    x, y = one_feature(x, y)
    surface, best = CostSurface(x, y), best_parameters(x, y)
    figure, (ax,) = panels(height=3.4)
    unit = 0.19 * parameter_sizes(x, y).max()
    valley = map_panel("", best + unit * np.array([[-8, -4], [8, 5]]), shape=9 / 16, margin=0.01)
    draw_panel(ax, shaded(valley, x, y))
    for direction, curvature, (name, colour) in zip(
        surface.directions,
        surface.curvatures,
        [("across", RED), ("along", INDIGO)],  # words
        strict=True,
    ):
        tip = best + 3.2 * unit * direction * np.sign(direction.sum())
        ax.annotate("", tip, tuple(best), arrowprops={"arrowstyle": "-|>", "color": colour, "linewidth": 2.5})
        frame = {"facecolor": "white", "edgecolor": colour, "boxstyle": "round"}
        text = f"{name}:\ncurvature {curvature:.4g}"
        ax.annotate(text, tip, (8, 0), textcoords="offset points", bbox=frame, va="center")
    return Picture(
        figure, "Two arrows at right angles leave the minimum: one across the valley, one along it."
    )


@styled
def step_factors(curvatures: Sequence[float]) -> Picture:
    """What one step multiplies the error by, in the flattest and the steepest direction."""
    flat, steep = min(curvatures), max(curvatures)
    rate = np.array([0, 2.4 / steep])
    figure, (ax,) = panels()
    ax.axhspan(-1, 1, color=BLUE, alpha=0.1, linewidth=0, label="the error shrinks")
    ax.axhline(0, **GUIDE)
    ax.plot(rate, 1 - rate * flat, label="along the valley", **RIVAL)
    ax.plot(rate, 1 - rate * steep, label="across the valley", **FIT)
    for factor, text, offset in [
        (0, "lands on the floor", (8, 7)),
        (-1, f"the limit, {2 / steep:.3g}", (4, 9)),
    ]:
        ax.plot((1 - factor) / steep, factor, **HERE)
        ax.annotate(text, ((1 - factor) / steep, factor), offset, textcoords="offset points")
    ax.set(xlabel="learning rate η", ylabel="error factor per step", xlim=(0, 2.6 / steep), yticks=[-1, 0, 1])
    legend(figure)
    return Picture(
        figure,
        "As the learning rate grows, the factor across the valley falls from 1 through 0 to −1 at the limit, "
        f"while the factor along the valley falls to {1 - 2 * flat / steep:.3g}.",
    )
