"""Chapters 2 and 3: the cost as a landscape, and walks down it."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..descent import gradient_descent
from ..run import Run
from ..surface import CostSurface
from . import style
from .parts import best_parameters, contour_axes, error_axes, grid, one_feature
from .picture import Picture
from .style import BEST, FIT, HERE, RED, TRAINING_CURVE, legend, panels, styled

WIDE_WINDOW = (-4.0, 9.0), (-3.0, 13.0)


@styled
def loss_shapes() -> Picture:
    e = np.linspace(-3, 3, 201)
    figure, axes = panels(3, height=2.7, sharey=True)
    shapes = {"e: can be negative": e, "|e|: a kink at 0": np.abs(e), "e²: smooth": e**2}
    for ax, (title, loss) in zip(axes, shapes.items(), strict=True):
        ax.axhline(0, **style.GUIDE)
        ax.plot(e, loss, color=style.AMBER, linewidth=2.5)
        ax.set(title=title, xlabel="residual e")
    axes[0].set_ylabel("score for one house")
    return Picture(figure, "Three scores for a residual: a line that goes negative, a V, and a smooth U.")


@styled
def cost_slices(x: ArrayLike, y: ArrayLike, w: float, b: float) -> Picture:
    """The cost as w alone changes, and as b alone changes, by the same amounts."""
    surface = CostSurface(*one_feature(x, y))
    figure, axes = panels(2, height=3, sharey=True)
    change = np.linspace(-3, 3, 101)
    for j, (name, title) in enumerate(
        [("weight w", f"Vary w, hold b = {b:g}"), ("bias b", f"Vary b, hold w = {w:g}")]
    ):
        theta = np.array([w, b]) + np.outer(change, np.eye(2)[j])
        axes[j].plot(theta[:, j], surface.cost(theta), **TRAINING_CURVE)
        axes[j].set(title=title, xlabel=name)
    axes[0].set(ylabel="cost J", ylim=(0, None))
    return Picture(figure, "On the same scale, the cost is a steep U along w and a nearly flat one along b.")


@styled
def cost_landscape(x: ArrayLike, y: ArrayLike) -> Picture:
    x, y = one_feature(x, y)
    surface, best, theta = CostSurface(x, y), best_parameters(x, y), grid(WIDE_WINDOW, 33)
    figure = Figure(figsize=(9, 3.7), layout="constrained")
    side = figure.add_subplot(1, 2, 1, projection="3d", computed_zorder=False)
    side.plot_surface(
        *theta.T, surface.cost(theta).T, color="0.93", shade=False, edgecolor="0.5", linewidth=0.3
    )
    side.plot(*best, surface.cost(best), zorder=5, **style.MINIMUM)
    side.view_init(24, -72)
    side.set(
        title="From the side",
        xlabel="weight w",
        ylabel="bias b",
        zlabel="cost J",
        xticks=[0, 5],
        yticks=[0, 5, 10],
        zticks=[0, 500, 1000],
    )
    above = figure.add_subplot(1, 2, 2, title="From above: contours of J")
    contour_axes(above, x, y, WIDE_WINDOW, numbered=True)
    legend(figure)
    return Picture(
        figure,
        "The cost over w and b, as a 3-D trough with steep walls, and from above as long thin ovals "
        f"around one lowest point at w = {best[0]:.1f}, b = {best[1]:.1f}.",
    )


@styled
def slopes(x: ArrayLike, y: ArrayLike) -> Picture:
    """The cost along w at b = 0, with the slope at three places."""
    surface = CostSurface(*one_feature(x, y))
    figure, (ax,) = panels(height=3.2)
    w = np.linspace(-0.7, 6.3, 100)
    ax.plot(w, surface.cost(np.outer(w, [1, 0])), **TRAINING_CURVE)
    for at, offset in [(0, (14, 0)), (2, (12, 10)), (5, (-14, 4))]:
        theta, near = np.array([at, 0.0]), np.array([-0.55, 0.55])
        height, slope = surface.cost(theta), surface.gradient(theta)[0]
        ax.plot(at + near, height + slope * near, **FIT)
        ax.plot(at, height, **HERE)
        text = f"slope {slope:+.0f}\n".replace("-", "−") + ("go right →" if slope < 0 else "← go left")
        ax.annotate(
            text, (at, float(height)), offset, textcoords="offset points", ha="left" if slope < 0 else "right"
        )
    ax.set(xlabel="weight w (with b held at 0)", ylabel="cost J", ylim=(0, None))
    return Picture(
        figure,
        "The U-shaped cost along w, with its slope marked at three places: steeply negative far to the "
        "left of the bottom, gently negative near it, and positive to its right.",
    )


@styled
def four_rates(x: ArrayLike, y: ArrayLike) -> Picture:
    x, y = one_feature(x, y)
    figure = Figure(figsize=(9, 4.1), layout="constrained")
    axes = figure.subplots(2, 4, sharey="row", height_ratios=[1.5, 1])
    rates = {"Too slow": 0.0005, "About right": 0.02, "Zig-zag": 0.053, "Divergent": 0.06}
    for (path, curve), (name, rate) in zip(axes.T, rates.items(), strict=True):
        run = gradient_descent(x, y, rate, 20)
        contour_axes(path, x, y, ((-2.5, 8.5), (-1.5, 7)))
        shown = 7 if run.status == "diverged" else None  # more would be a solid band of stripes
        path.plot(run.w[:shown, 0], run.b[:shown], ".-", color=RED, linewidth=0.8, markersize=3)
        path.set(title=f"{name}: {rate:g}", ylabel="", xticks=[0, 4, 8])
        error_axes(curve, 20, (5, 3000))
        curve.plot(2 * run.cost, **TRAINING_CURVE)
        curve.set_ylabel("")
    axes[0, 0].set_ylabel("bias b")
    axes[1, 0].set_ylabel("MSE (log)")
    return Picture(
        figure,
        "Twenty steps at four learning rates. At 0.0005 the path has not reached the valley floor. At 0.02 "
        "it drops in and turns toward the minimum. At 0.053 it bounces between the walls but settles. "
        "At 0.06 the bounces grow and the MSE climbs off the chart.",
    )


@styled
def parameter_history(x: ArrayLike, y: ArrayLike, run: Run) -> Picture:
    figure, axes = panels(2, height=3, sharey=True)
    histories = {"The weight w": run.w[:, 0], "The bias b": run.b}
    for ax, (title, values), best in zip(axes, histories.items(), best_parameters(x, y), strict=True):
        style.step_axis(ax, len(values) - 1)
        ax.plot(values, label="during descent", **FIT)
        ax.axhline(best, label="value at the lowest cost", **BEST)
        ax.set_title(title)
    axes[0].set_ylabel("value")
    legend(figure)
    return Picture(
        figure,
        "The weight shoots up within ten steps, a little past its best value, and then drifts back. "
        "The bias needs more than a thousand steps to climb to its own.",
    )
