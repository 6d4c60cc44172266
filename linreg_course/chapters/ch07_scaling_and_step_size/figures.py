"""Chapters 6 and 7: curves from a linear model, noise, and the valley's own axes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..features import polynomial_features
from ..model import Model
from ..scenes.looks import (
    AMBER,
    BLUE,
    CROWD,
    FIT,
    GUIDE,
    HERE,
    INDIGO,
    PALE,
    RED,
    RIVAL,
    TRAINING,
    but,
)
from ..scenes.parts import (
    best_parameters,
    one_feature,
)
from ..scenes.valley import map_panel, parameter_sizes, shaded
from ..surface import CostSurface
from .backdrop import draw_panel
from .parts import house_axes
from .picture import Picture
from .style import legend, panels, styled


@styled
def car_curves(horsepower: ArrayLike, mpg: ArrayLike, models: Sequence[Model], up_to: float = 0) -> Picture:
    """A line and a parabola through the cars, continued to `up_to` horsepower."""
    x, y = one_feature(horsepower, mpg)
    figure, (ax,) = panels()
    ax.plot(x, y, label="cars", **but(TRAINING | CROWD, markersize=4))
    fine = np.linspace(x.min(), max(up_to, x.max()), 200)
    for model, (name, look) in zip(models, {"line": RIVAL, "parabola": FIT}.items(), strict=True):
        ax.plot(fine, model.predict(polynomial_features(fine, len(model.w))), label=name, **look)
    ax.set(xlabel="horsepower", ylabel="miles per gallon")
    description = "Fuel economy falls with horsepower and then levels off. The parabola follows the bend."
    if up_to > x.max():
        ax.axhline(0, **GUIDE)
        ax.axvspan(x.max(), up_to, color=PALE, alpha=0.3, linewidth=0, label="no data here")
        description = "Beyond the last car, the line falls below zero and the parabola turns steeply upward."
    legend(figure)
    return Picture(figure, description)


@styled
def noise_bells(x: ArrayLike, y: ArrayLike, spread: float) -> Picture:
    x, y = one_feature(x, y)
    w, b = best_parameters(x, y)
    figure, (ax,) = panels()
    ends = house_axes(ax, x, y)
    ax.plot(ends, w * ends + b, label="line", **FIT)
    e = np.linspace(-3, 3, 60) * spread
    for at in np.quantile(x, [0.12, 0.47, 0.82]):
        bell = at + 0.12 * np.ptp(x) * np.exp(-(e**2) / (2 * spread**2))
        ax.fill_betweenx(w * at + b + e, at, bell, color=AMBER, alpha=0.45, label="how likely each price is")
        ax.plot([at, bell.max()], [w * at + b] * 2, marker="o", markevery=[0], markersize=4, **GUIDE)
    legend(figure)
    return Picture(
        figure, "Three sideways bell curves centred on the line: prices near it are the most likely."
    )


@styled
def eigen_directions(x: ArrayLike, y: ArrayLike) -> Picture:
    x, y = one_feature(x, y)
    surface, best = CostSurface(x, y), best_parameters(x, y)
    figure, (ax,) = panels(height=3.4)
    unit = 0.19 * parameter_sizes(x, y).max()
    valley = map_panel("", best + unit * np.array([[-8, -4], [8, 5]]), shape=9 / 16, margin=0.01)
    draw_panel(ax, shaded(valley, x, y))
    for direction, curvature, (name, colour) in zip(
        surface.directions, surface.curvatures, [("across", RED), ("along", INDIGO)], strict=True
    ):
        tip = best + 3.2 * unit * direction * np.sign(direction.sum())
        ax.annotate("", tip, tuple(best), arrowprops={"arrowstyle": "-|>", "color": colour, "linewidth": 2.5})
        frame = {"facecolor": "white", "edgecolor": colour, "boxstyle": "round"}
        text = f"{name}: curvature {curvature:.4g}"
        ax.annotate(
            text.replace(": ", ":\n"), tip, (8, 0), textcoords="offset points", bbox=frame, va="center"
        )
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
        "while the factor along the valley stays just below 1.",
    )
