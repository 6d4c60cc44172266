"""Chapter 3: gradient descent on one feature."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.controls import LAST_STEP, ChoiceSlider, rate_slider, safe_rate, steps_slider
from linreg_course.drawing.descent_run import (
    HEADROOM,
    Convergence,
    curve_tip,
    on_the_chart,
    steps_up_to,
    swinging_line,
)
from linreg_course.drawing.looks import BEST, HERE, INDIGO, PATH, RED, TRAINING, TRAINING_CURVE, but
from linreg_course.drawing.numbers import log_padded, number, rounded, snapped
from linreg_course.drawing.parts import (
    best_parameters,
    house_panel,
    level,
    line_numbers,
    loss_panel,
    notch,
    one_feature,
)
from linreg_course.drawing.scene import Frame, Handle, Mark, Panel, Reading, Scene, Values
from linreg_course.drawing.valley import landmarks, map_panel, shaded
from linreg_helpers.inputs import Array
from linreg_helpers.surface import CostSurface

EARLY_STEPS = but(TRAINING, color=RED, markersize=3.5)


def descent_chart(x: Array, y: Array, last_step: int, highest: float) -> Panel:
    """For a loss curve that may start from this MSE, with a line at the lowest possible one."""
    lowest = 2 * float(CostSurface(x, y).cost(best_parameters(x, y)))
    panel = loss_panel("Loss curve", last_step, log_padded([lowest, highest * HEADROOM / 1.6]))
    return replace(panel, marks=[level(panel.x, lowest, BEST, "lowest possible MSE")])


def descent(x: ArrayLike, y: ArrayLike) -> Scene:
    """The loss curve, the fitted line and the path over the cost, for any start, learning rate and step count."""
    x, y = one_feature(x, y)
    surface, fit = CostSurface(x, y), house_panel(x, y, "Fitted line")
    valley = shaded(map_panel("Path on the cost J", landmarks(x, y)), x, y)
    corners = np.array([(w, b) for w in valley.x.limits for b in valley.y.limits])
    chart = descent_chart(x, y, LAST_STEP, max(float(np.mean(y**2)), surface.cost(corners).max() / 2))
    ceiling, grid = chart.y.limits[1], notch(valley, 80)

    def start_at(w: float, b: float) -> Values:
        return {"start": (snapped(w, grid[0]), snapped(b, grid[1]))}

    def draw(learning_rate: float, steps: int, start: tuple[float, float]) -> Frame:
        k = steps_up_to(steps)
        theta = surface.path(learning_rate, k, start)
        mse, last = 2 * surface.cost(theta), theta[-1]
        k, theta, mse = (values[: on_the_chart(mse, ceiling)] for values in (k, theta, mse))
        path = [Mark.at(theta, PATH), Mark.at(theta[:8], EARLY_STEPS)]
        cost = float(surface.cost(last))
        if k[-1] == steps:
            path.append(Mark.at(last, HERE))
        values = f"{line_numbers(last)}, MSE = {number(2 * cost, 4)}"
        if k[-1] < steps and not np.isfinite(cost):
            numbers = f"Step {steps:,}: the MSE is too large to store (off the chart since step {k[-1]:,})"
        elif k[-1] < steps:
            numbers = f"Step {steps:,}: {values} (off the chart since step {k[-1]:,})"
        elif valley.shows(*last):
            numbers = f"Step {steps:,}: {values}"
        else:
            numbers = f"Step {steps:,}: {values} (beyond the edge of the map)"
        return Frame(
            [
                [Mark(k, mse, TRAINING_CURVE), curve_tip(k, mse, ceiling)],
                swinging_line(fit, k, theta, steps),
                path,
            ],
            Reading(numbers, *Convergence(surface, learning_rate, theta[0]).verdict(steps)),
            [Handle(2, *start, "Start of descent", start_at, notch(valley, 20))],
            {2: start_at},
            {"Start from (0, 0)": start_at(0, 0) if any(start) else {}},
        )

    limit = surface.stable_limit
    return Scene(
        "Three views of one run of gradient descent: the MSE falling step by step, the line moving onto "
        "the houses, and the path of w and b dropping into a valley and turning toward its lowest point.",
        [chart, fit, valley],
        draw,
        {"learning_rate": rate_slider(limit, safe_rate(limit)), "steps": steps_slider(100)},
        start_at(0, 0),
        "Click the map to choose where descent starts.",
        play="steps",
    )


def one_at_a_time(surface: CostSurface, rate: float) -> Array:
    """The matrices that multiply the error when w alone moves, and then when b alone does."""
    H = surface.directions.T * surface.curvatures @ surface.directions
    return np.array([np.eye(2) - rate * np.diag(axis) @ H for axis in np.eye(2)])


def update_order(x: ArrayLike, y: ArrayLike) -> Scene:
    """Updating w and b together, beside updating w first."""
    x, y = one_feature(x, y)
    surface, best = CostSurface(x, y), best_parameters(x, y)
    valley = shaded(map_panel("Together (gradient descent)", landmarks(x, y), shape=0.8), x, y)
    limit, ceiling = surface.stable_limit, 25 * float(np.mean(y**2))

    def draw(learning_rate: float, steps: int) -> Frame:
        errors, half_steps = [-best], one_at_a_time(surface, learning_rate)
        for half in range(2 * steps):
            errors.append(half_steps[half % 2] @ errors[-1])
        runs = surface.path(learning_rate, np.arange(steps + 1)), best + np.array(errors)
        marks, endings = [], []
        for theta, colour in zip(runs, (RED, INDIGO), strict=True):
            cost = surface.cost(theta)
            path = Mark.at(theta[: on_the_chart(cost, ceiling)], {"color": colour, "linewidth": 1})
            marks.append([path, Mark.at(theta[-1], but(HERE, color=colour))])
            endings.append(f"b = {number(theta[-1, 1], 4)}, MSE = {number(2 * cost[-1], 4)}")
        if learning_rate < limit:
            sentence = "Together, each move follows the gradient. With w first, each is along one axis."
        elif np.abs(np.linalg.eigvals(half_steps[1] @ half_steps[0])).max() < 1:
            sentence = "At this rate, gradient descent diverges while w-first converges."
        else:
            sentence = "At this rate both diverge."
        return Frame(marks, Reading(f"Together: {endings[0]}.   w first: {endings[1]}.", sentence))

    below = [rounded(share * limit, 1) for share in (1 / 12, 1 / 6, 1 / 3, 1 / 2, 0.7)]
    near = [rounded(share * limit, 2) for share in (0.86, 0.95, 0.995, 1.015, 1.035, 1.2)]
    rate = ChoiceSlider("learning rate", near[0], sorted({*below, *near}))
    return Scene(
        "Two paths over the same contours. Updating together moves in slanted steps; updating w first "
        "moves in horizontal and vertical ones. Both end up in the valley, heading for the minimum.",
        [valley, replace(valley, title="w first, then b")],
        draw,
        {"learning_rate": rate, "steps": steps_slider(20, 1, 200)},
        play="steps",
        height=3.2,
    )
