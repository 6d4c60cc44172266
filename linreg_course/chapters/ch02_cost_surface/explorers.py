"""Chapter 2: the cost as squares and as a map, and what one outlier does to it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.chapters.ch01_model_and_data.explorers import least_absolute_line, too_high_or_low
from linreg_course.drawing.controls import Slider
from linreg_course.drawing.looks import AMBER, BEST, FIT, GREEN, HERE, RIVAL, SQUARES, TRAINING, but
from linreg_course.drawing.numbers import number, padded, rounded
from linreg_course.drawing.parts import (
    best_parameters,
    box_aspect,
    house_panel,
    line,
    line_numbers,
    one_feature,
    rectangles,
)
from linreg_course.drawing.points import point_handles
from linreg_course.drawing.scene import Frame, Handle, Mark, Reading, Scene, Values
from linreg_course.drawing.valley import contour_heights, map_panel, parameter_sizes, shading, with_ones
from linreg_helpers.inputs import Array
from linreg_helpers.metrics import mae, mse
from linreg_helpers.surface import CostSurface

# By whether w is too low, and whether b is.
ALONG_THE_FLOOR = {
    (True, True): "Near the valley floor. To follow it to the star, raise w and raise b.",
    (True, False): "Near the valley floor. To follow it to the star, raise w and lower b.",
    (False, True): "Near the valley floor. To follow it to the star, lower w and raise b.",
    (False, False): "Near the valley floor. To follow it to the star, lower w and lower b.",
}


def _place_in_valley(
    x: Array, y: Array, surface: CostSurface, theta: Array, best: Array, step: float
) -> Reading:
    """`step` is the finest change of the line's height that the sliders allow."""
    cost, lowest = surface.cost(np.array([theta, best]))
    numbers = f"MSE = {number(2 * cost)} (the average square), J = {number(cost)}"
    if cost - lowest < max(0.02 * lowest, step**2):
        return Reading(numbers, f"At the bottom: no line has a cost below J = {number(lowest)}.", GREEN)
    # What a walk straight across the valley, to its floor, would take off the cost.
    wall = (surface.directions[0] @ surface.gradient(theta)) ** 2 / (2 * surface.curvatures[0])
    if wall < 0.1 * cost:
        w_is_low, b_is_low = (theta < best).tolist()
        return Reading(numbers, ALONG_THE_FLOOR[w_is_low, b_is_low])
    advice = too_high_or_low(x, theta[0] * x + theta[1] - y, max(np.sqrt(lowest) / 4, step))
    return Reading(numbers, f"On the valley wall. {advice}")


def squares(x: ArrayLike, y: ArrayLike) -> Scene:
    """Squared residuals as real squares, beside the line's place on the cost."""
    x, y = houses = one_feature(x, y)
    best, reach = best_parameters(x, y), parameter_sizes(x, y)
    fit = house_panel(x, y, "Each residual, squared", None)
    aspect = box_aspect(fit.x, fit.y, 0.56)
    fit = replace(fit, aspect=aspect, width=1.6)
    chart = map_panel("Its place on the cost J", [best - reach, best + reach], margin=0.05)
    heights = contour_heights(chart, with_ones(x), best)
    w_start, b_start = (rounded(value, 1) for value in best - reach * [0.13, 0.42])
    w_slider = Slider.across("weight w", w_start, chart.x.limits, np.ptp(chart.x.limits) / 250)
    b_slider = Slider.across("bias b", b_start, chart.y.limits, np.ptp(chart.y.limits) / 150)

    def to_line(w: float, b: float) -> Values:
        return {"w": w_slider.nearest(w), "b": b_slider.nearest(b)}

    @lru_cache(1)  # none of this changes while only the line moves
    def from_houses(points: bytes, chosen: int) -> tuple[CostSurface, Array, Mark, list[Mark], list[Handle]]:
        x, y = np.frombuffer(points).reshape(2, -1)
        best, dots = best_parameters(x, y), Mark(x, y, TRAINING, "houses")
        valley = shading(with_ones(x), best, heights)
        return CostSurface(x, y), best, dots, valley, point_handles(fit, x, y, chosen, "House")

    def draw(w: float, b: float, x: Array, y: Array, chosen: int) -> Frame:
        surface, best, dots, valley, handles = from_houses(np.array([x, y]).tobytes(), chosen)
        y_pred = w * x + b
        far = x + np.where(x < np.mean(fit.x.limits), 1, -1) * np.abs(y_pred - y) * aspect
        left = [
            Mark(*rectangles(x, y, far, y_pred), SQUARES),
            dots,
            line(fit, (w, b), FIT, "your line"),
        ]
        reading = _place_in_valley(x, y, surface, np.array([w, b]), best, b_slider.step)
        moved = not np.array_equal((x, y), houses)
        if moved:
            if chart.shows(*best):
                star = f"The star is now at {line_numbers(best, 2)}"
            else:
                star = f"The star is now off the map, at {line_numbers(best, 2)}"
            reading = replace(reading, numbers=f"{reading.numbers}. {star}")
        dot = Handle(1, w, b, "Your line, as w and b", to_line, (w_slider.step, b_slider.step))
        return Frame(
            [left, [*valley, Mark(w, b, HERE)]],
            reading,
            [*handles, dot],
            {1: to_line},
            {"Put the houses back": {"x": houses[0], "y": houses[1]} if moved else {}},
        )

    return Scene(
        "Left: a line through the houses, with a square drawn on each residual. Right: the same line as "
        "one dot on the contours of the cost.",
        [fit, chart],
        draw,
        {"w": w_slider, "b": b_slider},
        {"x": x, "y": y, "chosen": int(np.argmax(y))},
        "Drag the dot over the map, or drag any house.",
        height=3.5,
    )


def outlier(x: ArrayLike, y: ArrayLike) -> Scene:
    """The largest house moves up and down, under the lowest-MSE and the lowest-MAE line."""
    x, y = one_feature(x, y)
    stray, before = int(np.argmax(x)), best_parameters(x, y)
    y_pred, reach = before[0] * x + before[1], rounded(1.4 * np.ptp(y) or 1, 1)
    slider = Slider.across("move one price by", reach / 2, (-reach, reach), reach / 20)
    panel = house_panel(np.delete(x, stray), np.delete(y, stray))
    panel = replace(
        panel,
        x=replace(panel.x, limits=padded(x, 0.04)),
        y=replace(panel.y, limits=padded([*y, y[stray] - reach, y[stray] + reach], 0.05)),
    )
    panel = replace(panel, marks=[*panel.marks, line(panel, before, BEST, "lowest MSE before")])

    def move(_: float, to: float) -> Values:
        return {"shift": slider.nearest(to - y[stray])}

    def draw(shift: float) -> Frame:
        moved = y.copy()
        moved[stray] += shift
        by_mse, by_mae = best_parameters(x, moved), least_absolute_line(x, moved)
        marks = [
            line(panel, by_mse, FIT, "lowest MSE"),
            line(panel, by_mae, RIVAL, "lowest MAE"),
            Mark(x[stray], moved[stray], but(HERE, color=AMBER, marker="D"), "moved house"),
        ]
        reading = Reading(
            f"Lowest-MSE line: w = {number(by_mse[0])}. Lowest-MAE line: w = {number(by_mae[0])}.",
            f"For the original best line, this one house takes the MSE from {number(mse(y, y_pred))} to "
            f"{number(mse(moved, y_pred))}, and the MAE from {number(mae(y, y_pred))} to {number(mae(moved, y_pred))}.",
        )
        return Frame(
            [marks], reading, [Handle(0, x[stray], moved[stray], "Moved house", move, (0, slider.step))]
        )

    return Scene(
        "One house far above the rest, with the lowest-MSE line, which it tilts, and the lowest-MAE line.",
        [panel],
        draw,
        {"shift": slider},
        invitation="Drag the diamond up and down.",
        height=3.6,
    )
