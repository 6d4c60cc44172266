"""Chapter 3's still figures."""

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.descent_run import on_the_chart
from linreg_course.drawing.looks import BEST, FIT, HERE, RED, TRAINING_CURVE
from linreg_course.drawing.numbers import plain, round_step, rounded, snapped
from linreg_course.drawing.parts import best_parameters, one_feature, step_axis
from linreg_course.drawing.still.axes import error_axes
from linreg_course.drawing.still.backdrop import draw_axis, draw_panel
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import PHONE_INCHES, legend, new_figure, on_a_phone, panels, styled
from linreg_course.drawing.valley import (
    landmarks,
    map_panel,
    shaded,
)
from linreg_helpers.descent import gradient_descent
from linreg_helpers.run import Run
from linreg_helpers.surface import CostSurface

from .explorers import descent_chart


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
        size = plain(abs(round(slope) if abs(slope) > 10 else slope))
        text, side = (
            (f"slope −{size}\ngo right →", "left") if slope < 0 else (f"slope +{size}\n← go left", "right")
        )
        ax.annotate(text, (at, float(height)), offset, textcoords="offset points", ha=side)
    ax.set(xlabel="weight w (with b held at 0)", ylabel="cost J", ylim=(0, None))
    return Picture(
        figure,
        "The U-shaped cost along w, with its slope marked at three places: steeply negative far to the "
        "left of the bottom, gently negative near it, and positive to its right.",
    )


@styled
def four_rates(x: ArrayLike, y: ArrayLike) -> Picture:
    x, y = one_feature(x, y)
    if on_a_phone():
        figure = new_figure(PHONE_INCHES, 7.6)
        axes = figure.subplots(4, 2, width_ratios=[1.2, 1]).T
    else:
        figure = new_figure(9, 4.1)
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
    slow, good, zig_zag, divergent = rates
    return Picture(
        figure,
        f"Twenty steps at four learning rates. At {slow:g} the path has not reached the valley floor. "
        f"At {good:g} it drops in and turns toward the minimum. "
        f"At {zig_zag:g} it bounces between the walls but settles. "
        f"At {divergent:g} the bounces grow and the MSE climbs.",
    )


@styled
def parameter_history(x: ArrayLike, y: ArrayLike, run: Run) -> Picture:
    figure, axes = panels(2, height=3, sharey=True)
    # A diverging run ends in numbers too large to draw.
    shown = slice(on_the_chart(run.cost, 100 * run.cost[0]))
    histories = {"The weight w": run.w[shown, 0], "The bias b": run.b[shown]}
    arrives = [
        "The weight w takes {steps:,} steps to get 95% of the way to its best value.",
        "The bias b takes {steps:,} steps to get 95% of the way to its best value.",
    ]
    falls_short = [
        "The weight w fails, in {steps:,} steps, to get 95% of the way to its best value.",
        "The bias b fails, in {steps:,} steps, to get 95% of the way to its best value.",
    ]
    best_values, sentences = best_parameters(x, y), []
    for j, (title, values) in enumerate(histories.items()):
        ax, best = axes[j], best_values[j]
        draw_axis(ax.xaxis, step_axis(len(values) - 1))
        ax.plot(values, label="during descent", **FIT)
        ax.axhline(best, label="value at the lowest cost", **BEST)
        ax.set_title(title)
        far = np.flatnonzero(np.sign(best) * values >= 0.95 * abs(best))
        if far.size:
            sentences.append(arrives[j].format(steps=far[0]))
        else:
            sentences.append(falls_short[j].format(steps=len(values) - 1))
    axes[0].set_ylabel("value")
    legend(figure)
    return Picture(figure, " ".join(sentences))
