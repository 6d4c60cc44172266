"""Chapter 1: a line fitted by hand, and a split of the houses."""

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.controls import Slider, TickBox
from linreg_course.drawing.looks import AMBER, FIT, GREEN, GREY, RESIDUAL, TEST, TRAINING
from linreg_course.drawing.numbers import number, padded, rounded
from linreg_course.drawing.parts import best_parameters, house_panel, line, one_feature, segments
from linreg_course.drawing.scene import Frame, Handle, Mark, Reading, Scene, Values
from linreg_helpers.errors import InputError
from linreg_helpers.inputs import Array
from linreg_helpers.metrics import mae
from linreg_helpers.splits import random_split

# By where the line lies for the small houses, and for the large ones.
WHERE_THE_LINE_IS = {
    ("high", "high"): "On average, the line is too high.",
    ("high", "right"): "The line is too high for small houses, and about right for large ones.",
    ("high", "low"): "The line is too high for small houses, and too low for large ones.",
    ("right", "high"): "The line is about right for small houses, and too high for large ones.",
    ("right", "right"): "On average, the line is about right.",
    ("right", "low"): "The line is about right for small houses, and too low for large ones.",
    ("low", "high"): "The line is too low for small houses, and too high for large ones.",
    ("low", "right"): "The line is too low for small houses, and about right for large ones.",
    ("low", "low"): "On average, the line is too low.",
}


def least_absolute_line(x: Array, y: Array) -> Array:
    """The (w, b) with the smallest mean absolute error.

    For any w, the best b is the median of y − wx. What is left is convex in w, so we can zoom in on its bottom.
    """
    w, reach = 0.0, np.ptp(y) / np.diff(np.unique(x)).min()
    while reach > 1e-7 * np.ptp(y) / np.ptp(x):
        slopes = w + np.linspace(-reach, reach, 41)
        rest = np.sort(y - np.outer(slopes, x), axis=1)
        w, reach = slopes[np.abs(rest - rest[:, [len(x) // 2]]).sum(axis=1).argmin()], reach / 20
    return np.array([w, np.median(y - w * x)])


def too_high_or_low(x: Array, e: Array, tolerance: float) -> str:
    def place(mean_residual: float) -> str:
        if abs(mean_residual) < tolerance:
            return "right"
        return "high" if mean_residual > 0 else "low"

    small, large = place(e[x < x.mean()].mean()), place(e[x >= x.mean()].mean())
    return WHERE_THE_LINE_IS[small, large]


def fit_by_hand(x: ArrayLike, y: ArrayLike) -> Scene:
    """A line to drag by its ends, and how far it misses."""
    x, y = one_feature(x, y)
    panel, left, right = house_panel(x, y), x.min(), x.max()
    best = least_absolute_line(x, y)
    record, height = mae(y, best[0] * x + best[1]), np.ptp(panel.y.limits)

    # The sliders reach every line whose two ends are on the panel.
    steepest = height / (right - left)
    biases = [low - (high - low) * left / (right - left) for low in panel.y.limits for high in panel.y.limits]
    w_start = rounded(0.43 * best[0], 1) + 0.0
    b_start = y.mean() - w_start * x.mean() - 0.1 * height
    w_slider = Slider.across("weight w", w_start, (-steepest, steepest), steepest / 80)
    b_slider = Slider.across("bias b", b_start, padded(biases, 0.01), height / 400)
    notch = w_slider.step * (right - left)

    def draw(w: float, b: float) -> Frame:
        def end(name: str, at: float, pivot: float) -> Handle:
            def move(_: float, to: float) -> Values:
                slope = w_slider.nearest((to - w * pivot - b) / (at - pivot))
                return {"w": slope, "b": b_slider.nearest(b + (w - slope) * pivot)}

            return Handle(0, at, w * at + b, name, move, (0, notch))

        y_pred = w * x + b
        miss = mae(y, y_pred)
        numbers = f"ŷ = {w:g}x + {b:g} misses by {number(miss)} on average".replace("+ -", "− ")
        reading = Reading(numbers, too_high_or_low(x, y_pred - y, max(record / 4, b_slider.step)))
        if miss < max(1.03 * record, notch / 8):
            reading = Reading(numbers, f"Excellent. No line does better than {number(record)}.", GREEN)
        marks = [
            Mark(*segments(x, y, x, y_pred), RESIDUAL, "residuals"),
            line(panel, (w, b), FIT, "your line"),
        ]
        ends = [end("Left end of the line", left, right), end("Right end of the line", right, left)]
        return Frame([marks], reading, ends)

    return Scene(
        "The houses and an adjustable line, with a vertical gap from each house to the line.",
        [panel],
        draw,
        {"w": w_slider, "b": b_slider},
        invitation="Drag either end of the line.",
    )


def split(x: ArrayLike, y: ArrayLike) -> Scene:
    """A line fitted to the training houses, and scored on the others."""
    x, y = one_feature(x, y)
    if len(x) < 4:
        raise InputError(f"A split needs at least 4 houses, and there are {len(x)}.")
    panel = house_panel(x, y, label=None)

    def draw(share: float, shuffled: bool) -> Frame:
        train, test = random_split(len(x), (share, 1 - share))
        if not shuffled:
            train, test = np.split(np.arange(len(x)), [len(train)])
        w, b = best_parameters(x[train], y[train])
        outside = np.sum((x[test] > x[train].max()) | (x[test] < x[train].min()))
        marks = [
            Mark(x[train], y[train], TRAINING, "training"),
            Mark(x[test], y[test], TEST, "test"),
            line(panel, (w, b), FIT, "line fitted to training"),
        ]
        miss = number(mae(y[test], w * x[test] + b))
        reading = Reading(
            f"{len(train)} to train, {len(test)} to test. Average test miss: {miss}",
            f"Test houses outside the range of areas seen in training: {outside} of {len(test)}.",
            AMBER if outside > len(test) / 2 else GREY,
        )
        return Frame([marks], reading)

    shares = max(0.1, 2 / len(x)), min(0.9, 1 - 1 / len(x))
    return Scene(
        "The houses divided into training circles and test squares, with a line fitted to the circles.",
        [panel],
        draw,
        {
            "share": Slider.across("training share", 0.8, shares, 0.02),
            "shuffled": TickBox("shuffle first", False),
        },
    )
