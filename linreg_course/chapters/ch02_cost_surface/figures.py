"""Chapters 2 and 3: the cost as a landscape, and walks down it."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..descent import gradient_descent
from ..inputs import Array
from ..run import Run
from ..scenes.descent import descent_chart
from ..scenes.looks import (
    AMBER,
    BEST,
    FIT,
    GUIDE,
    HERE,
    MINIMUM,
    RED,
    TRAINING_CURVE,
)
from ..scenes.numbers import plain, round_step, rounded, snapped
from ..scenes.parts import (
    best_parameters,
    line_numbers,
    one_feature,
    step_axis,
)
from ..scenes.story import on_the_chart
from ..scenes.valley import contour_heights, landmarks, map_panel, parameter_sizes, shaded, with_ones
from ..surface import CostSurface
from .backdrop import draw_axis, draw_panel
from .parts import error_axes
from .picture import Picture
from .style import legend, panels, styled


@styled
def loss_shapes() -> Picture:
    e = np.linspace(-3, 3, 201)
    figure, axes = panels(3, height=2.7, sharey=True)
    shapes = {"e: can be negative": e, "|e|: a corner at 0": np.abs(e), "e²: smooth": e**2}
    for ax, (title, loss) in zip(axes, shapes.items(), strict=True):
        ax.axhline(0, **GUIDE)
        ax.plot(e, loss, color=AMBER, linewidth=2.5)
        ax.set(title=title, xlabel="residual e")
    axes[0].set_ylabel("score for one house")
    return Picture(figure, "Three scores for a residual: a line that goes negative, a V, and a smooth U.")


@styled
def cost_slices(x: ArrayLike, y: ArrayLike, w: float, b: float) -> Picture:
    """The cost as w alone changes, and as b alone changes, by the same amounts."""
    x, y = one_feature(x, y)
    surface, far = CostSurface(x, y), np.abs([w, b, *(best_parameters(x, y) - [w, b]) * 3]).max()
    figure, axes = panels(2, height=3, sharey=True)
    change = np.linspace(-1, 1, 101) * (0.6 * far or 1)
    for j, (name, title) in enumerate(
        [("weight w", f"Vary w, hold b = {b:g}"), ("bias b", f"Vary b, hold w = {w:g}")]
    ):
        theta = np.array([w, b]) + np.outer(change, np.eye(2)[j])
        axes[j].plot(theta[:, j], surface.cost(theta), **TRAINING_CURVE)
        axes[j].set(title=title, xlabel=name)
    axes[0].set(ylabel="cost J", ylim=(0, None))
    bend = plain(rounded(np.mean(x**2), 2))
    return Picture(
        figure, f"On the same scale, the cost is a U that bends {bend} times as much along w as along b."
    )


@styled
def cost_landscape(x: ArrayLike, y: ArrayLike) -> Picture:
    x, y = one_feature(x, y)
    surface, best, reach = CostSurface(x, y), best_parameters(x, y), parameter_sizes(x, y)
    panel = map_panel("From above: contours of J", [best - reach, best + reach], shape=1.2, margin=0.15)

    def grid(points: int) -> tuple[Array, Array, Array]:
        w, b = np.meshgrid(*(np.linspace(*axis.limits, points) for axis in (panel.x, panel.y)))
        return w, b, surface.cost(np.dstack([w, b]))

    figure = Figure(figsize=(9, 3.7), layout="constrained")
    side = figure.add_subplot(1, 2, 1, projection="3d", computed_zorder=False)
    side.plot_surface(*grid(33), color="0.93", shade=False, edgecolor="0.5", linewidth=0.3)
    side.plot(*best, surface.cost(best), zorder=5, **MINIMUM)
    side.view_init(24, -72)
    side.set(title="From the side", xlabel="weight w", ylabel="bias b", zlabel="cost J")
    side.locator_params(nbins=3)
    above = figure.add_subplot(1, 2, 2)
    draw_panel(above, shaded(panel, x, y))
    levels = surface.cost(best) + contour_heights(panel, with_ones(x), best)[3:]
    above.contour(*grid(200), levels, linewidths=0).clabel(
        fmt=lambda J: plain(rounded(J, 2)), fontsize=9, colors="0.1"
    )
    legend(figure)
    return Picture(
        figure,
        "The cost over w and b, as a 3-D trough, and from above as ovals around one lowest point at "
        f"{line_numbers(best, 1)}.",
    )


@styled
def slopes(x: ArrayLike, y: ArrayLike) -> Picture:
    """The cost along w at b = 0, with the slope at three places."""
    x, y = one_feature(x, y)
    surface, bottom = CostSurface(x, y), float(x @ y / (x @ x))
    reach = abs(bottom) or 1.0
    figure, (ax,) = panels(height=3.2)
    w = bottom + np.linspace(-1.22, 1.04, 100) * reach
    ax.plot(w, surface.cost(np.outer(w, [1, 0])), **TRAINING_CURVE)
    for away, offset in [(-1, (14, 0)), (-0.35, (12, 10)), (0.6, (-14, 4))]:
        at = snapped(bottom + away * reach, round_step(reach / 4))
        theta, near = np.array([at, 0.0]), np.array([-0.18, 0.18]) * reach
        height, slope = surface.cost(theta), surface.gradient(theta)[0]
        ax.plot(at + near, height + slope * near, **FIT)
        ax.plot(at, height, **HERE)
        text = f"slope {'−' if slope < 0 else '+'}{plain(abs(round(slope) if abs(slope) > 10 else slope))}\n"
        text += "go right →" if slope < 0 else "← go left"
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
    limit = CostSurface(x, y).stable_limit
    rates = [
        rounded(share * limit, digits) for share, digits in [(0.009, 1), (0.34, 1), (0.912, 3), (1.033, 3)]
    ]
    valley = shaded(map_panel("", landmarks(x, y), shape=0.8, margin=0.32), x, y)
    chart = descent_chart(x, y, 20, 1.5 * float(np.mean(y**2)))
    for (path, curve), name, rate in zip(
        axes.T, ["Too slow", "About right", "Zig-zag", "Divergent"], rates, strict=True
    ):
        run = gradient_descent(x, y, rate, 20)
        draw_panel(path, valley)
        shown = 7 if run.status == "diverged" else None  # more would be a solid band of stripes
        path.plot(run.w[:shown, 0], run.b[:shown], ".-", color=RED, linewidth=0.8, markersize=3)
        path.set(title=f"{name}: {rate:g}", ylabel="")
        path.locator_params(axis="x", nbins=3)
        error_axes(curve, 20, chart.y.limits)
        curve.plot(2 * run.cost, **TRAINING_CURVE)
        curve.set_ylabel("")
    axes[0, 0].set_ylabel("bias b")
    axes[1, 0].set_ylabel("MSE (log)")
    return Picture(
        figure,
        "Twenty steps at four learning rates. At {:g} the path has not reached the valley floor. At {:g} "
        "it drops in and turns toward the minimum. At {:g} it bounces between the walls but settles. "
        "At {:g} the bounces grow and the MSE climbs.".format(*rates),
    )


@styled
def parameter_history(x: ArrayLike, y: ArrayLike, run: Run) -> Picture:
    figure, axes = panels(2, height=3, sharey=True)
    shown = slice(
        on_the_chart(run.cost, 100 * run.cost[0])
    )  # a diverging run ends in numbers too large to draw
    histories, sentences = {"The weight w": run.w[shown, 0], "The bias b": run.b[shown]}, []
    for ax, (title, values), best in zip(axes, histories.items(), best_parameters(x, y), strict=True):
        draw_axis(ax.xaxis, step_axis(len(values) - 1))
        ax.plot(values, label="during descent", **FIT)
        ax.axhline(best, label="value at the lowest cost", **BEST)
        ax.set_title(title)
        far = np.flatnonzero(np.sign(best) * values >= 0.95 * abs(best))
        when = f"takes {far[0]:,} steps" if far.size else f"fails, in {len(values) - 1:,} steps,"
        sentences.append(f"{title} {when} to get 95% of the way to its best value.")
    axes[0].set_ylabel("value")
    legend(figure)
    return Picture(figure, " ".join(sentences))
