"""Chapters 3 and 4: gradient descent on one feature."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..datasets.generated import TRUE_B, TRUE_W
from ..inputs import Array
from ..plots import style
from ..plots.line import true_line
from ..plots.parts import best_parameters, contour_axes, error_axes, house_axes, one_feature, segments
from ..plots.style import BEST, FIT, HERE, RED, legend, panels, styled
from ..surface import CostSurface
from .controls import LAST_STEP, STEP_LADDER, ladder, rate_slider, steps_slider
from .live import Explorer, Reading
from .overlay import moving
from .story import line_numbers, number, steps_up_to, verdict, visible_part

PATH = {"color": RED, "linewidth": 1.2}
HEADROOM = 6  # how far above its starting value the MSE may climb before it leaves the chart


class MovingLine:
    """The current line, with faint copies of earlier ones: they show a diverging line swinging away."""

    def __init__(self, ax: Axes, ends: Array) -> None:
        self._ends = ends
        self._earlier = moving(ax, color=RED, linewidth=0.8, alpha=0.35, label="earlier steps")
        self._now = moving(ax, label="now", **FIT)

    def show(self, k: np.ndarray, theta: Array, steps: int) -> None:
        w, b = theta[np.isin(k, STEP_LADDER)].T
        left, right = self._ends
        self._earlier.set_data(*segments(left, w * left + b, right, w * right + b))
        self._now.set_data(self._ends, theta[-1, 0] * self._ends + theta[-1, 1])
        self._now.set_visible(k[-1] == steps)
        self._earlier.set_alpha(0.35 if k[-1] == steps else 0.8)


@styled
def descent(x: ArrayLike, y: ArrayLike) -> Explorer:
    """The loss curve, the fitted line and the path over the cost, for any learning rate and step count."""
    x, y = one_feature(x, y)
    surface = CostSurface(x, y)
    start, lowest = 2 * surface.cost(np.array([[0, 0], best_parameters(x, y)]))
    ceiling = HEADROOM * start or 1.0

    figure, (curve_ax, fit_ax, map_ax) = panels(3)
    error_axes(curve_ax, LAST_STEP, (max(lowest / 1.6, ceiling * 1e-9), ceiling))
    curve_ax.axhline(lowest, label="lowest possible MSE", **BEST)
    curve, curve_end = moving(curve_ax, **style.TRAINING_CURVE), moving(curve_ax, clip_on=False, **HERE)
    line = MovingLine(fit_ax, house_axes(fit_ax, x, y))
    contour_axes(map_ax, x, y)
    path, here = moving(map_ax, **PATH), moving(map_ax, **HERE)
    first_steps = moving(map_ax, **style.but(style.TRAINING, color=RED, markersize=3.5))
    for ax, title in zip(figure.axes, ["Loss curve", "Fitted line", "Path on the cost J"], strict=True):
        ax.set_title(title)
    legend(figure)

    def update(learning_rate: float, steps: int) -> Reading:
        k, theta = visible_part(surface, learning_rate, steps, ceiling)
        mse = 2 * surface.cost(theta)
        curve.set_data(k, mse)
        leaves_at = np.interp(np.log(ceiling), np.log(mse[-2:]), k[-2:]) if mse[-1] > ceiling else k[-1]
        curve_end.set_data([leaves_at], np.minimum(mse[-1:], ceiling))
        curve_end.set_marker("^" if mse[-1] > ceiling else "o")
        line.show(k, theta, steps)
        path.set_data(*theta.T)
        first_steps.set_data(*theta[:8].T)
        here.set_data(*theta[-1:].T)
        here.set_visible(k[-1] == steps)
        last = surface.path(learning_rate, steps)
        numbers = f"{line_numbers(last)}, MSE = {number(2 * surface.cost(last))}"
        if not np.isfinite(surface.cost(last)):
            numbers = "the MSE is too large for the computer to store"
        if k[-1] < steps:
            numbers += f" (off the chart since step {k[-1]:,})"
        return Reading(f"Step {steps:,}: {numbers}", *verdict(surface, learning_rate, steps))

    description = (
        "Three views of one run of gradient descent: the MSE falling step by step, the line moving onto "
        "the houses, and the path of w and b dropping into a valley and turning toward its lowest point."
    )
    rate = rate_slider(surface.stable_limit)
    return Explorer(figure, description, update, learning_rate=rate, steps=steps_slider(100))


def one_after_the_other(surface: CostSurface, rate: float, steps: int) -> Array:
    """θ after each half-step, when b's slope is measured only after w has moved."""
    theta = np.zeros((2 * steps + 1, 2))
    for half in range(2 * steps):
        theta[half + 1] = theta[half]
        theta[half + 1, half % 2] -= rate * surface.gradient(theta[half])[half % 2]
    return theta


def in_turn_converges(surface: CostSurface, rate: float) -> bool:
    """Each half-step multiplies the error by a matrix. Does their product shrink every error?"""
    H = surface.directions.T * surface.curvatures @ surface.directions
    w_step, b_step = (np.eye(2) - rate * np.diag(axis) @ H for axis in np.eye(2))
    return bool(np.abs(np.linalg.eigvals(b_step @ w_step)).max() < 1)


@styled
def update_order(x: ArrayLike, y: ArrayLike) -> Explorer:
    """Updating w and b together, beside updating w first."""
    x, y = one_feature(x, y)
    surface = CostSurface(x, y)
    figure, axes = panels(2, height=3.2)
    paths, dots = [], []
    titles = {"Together (gradient descent)": RED, "w first, then b": style.INDIGO}
    for ax, (title, colour) in zip(axes, titles.items(), strict=True):
        contour_axes(ax, x, y)
        ax.set(title=title, xlim=(-2, 6.7), ylim=(-1.2, 5.8))
        paths.append(moving(ax, color=colour, linewidth=1))
        dots.append(moving(ax, **style.but(HERE, color=colour)))
    start = 2 * surface.cost(np.zeros(2))

    def update(learning_rate: float, steps: int) -> Reading:
        runs = (
            surface.path(learning_rate, np.arange(steps + 1)),
            one_after_the_other(surface, learning_rate, steps),
        )
        for path, dot, theta in zip(paths, dots, runs, strict=True):
            path.set_data(*theta[2 * surface.cost(theta) < 50 * start].T)
            dot.set_data(*np.clip(theta[-1:], -1e3, 1e3).T)
        together, in_turn = (f"b = {number(t[-1, 1])}, MSE = {number(2 * surface.cost(t[-1]))}" for t in runs)
        if learning_rate < surface.stable_limit:
            sentence = "On the left, each move follows the gradient. On the right, each is along one axis."
        elif in_turn_converges(surface, learning_rate):
            sentence = "In this narrow band of rates, gradient descent diverges while w-first converges."
        else:
            sentence = "At this rate both diverge."
        return Reading(f"Together: {together}.   w first: {in_turn}.", sentence)

    description = (
        "Two paths over the same contours. Updating together moves in slanted steps; updating w first "
        "moves in horizontal and vertical ones. Both end up in the valley, heading for the minimum."
    )
    rate = ladder(
        "learning rate", 0.05, [0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.055, 0.058, 0.059, 0.06, 0.07]
    )
    steps = ladder("steps", 20, [k for k in STEP_LADDER if 1 <= k <= 200])
    return Explorer(figure, description, update, learning_rate=rate, steps=steps)


@styled
def closing_in(x: ArrayLike, y: ArrayLike) -> Explorer:
    """Descent at learning rate 0.01, with its distance from the exact solution and from the truth."""
    x, y = one_feature(x, y)
    surface, exact, truth = CostSurface(x, y), best_parameters(x, y), np.array([TRUE_W, TRUE_B])
    figure, (fit_ax, map_ax) = panels(2)
    ends = house_axes(fit_ax, x, y)
    fit_ax.plot(ends, exact[0] * ends + exact[1], label="exact line", **BEST)
    true_line(fit_ax, ends)
    line = moving(fit_ax, label="descent", **style.but(FIT, alpha=0.75))
    fit_ax.set_title("Three lines")

    map_ax.plot(*exact, label="exact (w, b)", **style.MINIMUM)
    map_ax.plot(*truth, label="true (w, b)", **style.TRUE_POINT)
    map_ax.set(title="The same three as points", xlabel="weight w", ylabel="bias b")
    map_ax.set(xlim=(exact[0] - 1.4, exact[0] + 1.6), ylim=(exact[1] - 1.9, exact[1] + 0.3), aspect="equal")
    path, here = moving(map_ax, **PATH), moving(map_ax, **HERE)
    legend(figure)

    def update(steps: int) -> Reading:
        theta = surface.path(0.01, steps_up_to(steps))
        line.set_data(ends, theta[-1, 0] * ends + theta[-1, 1])
        path.set_data(*theta.T)
        here.set_data(*theta[-1:].T)
        first, second = np.linalg.norm([theta[-1] - exact, exact - truth], axis=1)
        sentence = (
            f"Distance from descent to the star: {first:.2g}. From the star to the truth: {second:.2g}."
        )
        return Reading(f"Step {steps:,}: {line_numbers(theta[-1])}", sentence)

    description = (
        "Descent's line approaches the exact line. Seen as points, descent heads for the exact solution, "
        "which lies some way from the truth."
    )
    rungs = [*range(400, 1000, 50), *range(1000, 2000, 100), *range(2000, 5001, 500)]
    return Explorer(figure, description, update, steps=ladder("steps", 500, rungs))
