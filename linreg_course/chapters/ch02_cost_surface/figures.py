"""Chapter 2's still figures."""

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import AMBER, GUIDE, MINIMUM, TRAINING_CURVE
from linreg_course.drawing.numbers import plain, rounded
from linreg_course.drawing.parts import best_parameters, line_numbers, one_feature
from linreg_course.drawing.still.backdrop import draw_panel
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, new_figure, on_a_phone, panels, styled
from linreg_course.drawing.valley import (
    contour_heights,
    map_panel,
    parameter_sizes,
    shaded,
    with_ones,
)
from linreg_helpers.inputs import Array
from linreg_helpers.surface import CostSurface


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

    rows, columns = (2, 1) if on_a_phone() else (1, 2)
    figure = new_figure(9, 3.7 * rows)
    figure.set_layout_engine("constrained", hspace=0.08)  # the layout overlooks a 3-D axis's labels
    side = figure.add_subplot(rows, columns, 1, projection="3d", computed_zorder=False)
    side.plot_surface(*grid(33), color="0.93", shade=False, edgecolor="0.5", linewidth=0.3)
    side.plot(*best, surface.cost(best), zorder=5, **MINIMUM)
    side.view_init(24, -72)
    side.set(title="From the side", xlabel="weight w", ylabel="bias b", zlabel="cost J")
    for axis in (side.yaxis, side.zaxis):
        axis.set_rotate_label(True)  # which matplotlib leaves out for a short one
    side.locator_params(nbins=3)
    above = figure.add_subplot(rows, columns, 2)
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
