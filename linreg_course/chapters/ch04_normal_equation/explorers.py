"""Chapter 4: the formula's two sums, and the gaps between descent, the exact line and the truth."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing import looks
from linreg_course.drawing.controls import ChoiceSlider, Slider, safe_rate
from linreg_course.drawing.descent_run import steps_up_to
from linreg_course.drawing.looks import (
    AMBER,
    BEST,
    BLUE,
    FIT,
    GUIDE,
    HERE,
    RED,
    SQUARES,
    TRAINING,
    TRUE_POINT,
    but,
)
from linreg_course.drawing.numbers import number, padded, plain
from linreg_course.drawing.parts import (
    best_parameters,
    box_aspect,
    from_true_line,
    house_panel,
    line,
    line_numbers,
    notch,
    one_feature,
    rectangles,
    segments,
)
from linreg_course.drawing.points import on_grid, point_handles
from linreg_course.drawing.scene import Axis, Frame, Mark, Panel, Reading, Scene, Values
from linreg_course.drawing.valley import map_panel
from linreg_helpers.datasets.generated import TRUE_B, TRUE_W, toy_houses
from linreg_helpers.errors import InputError
from linreg_helpers.inputs import Array, seeded
from linreg_helpers.surface import CostSurface

MOST_POINTS = 50
ADDS = {"color": BLUE, "linewidth": 0.8, "facecolor": f"{BLUE}30"}
SUBTRACTS = but(SQUARES, linewidth=1.2, linestyle="--")


def _sums_in_words(x: Array, y: Array, products: Array) -> Reading:
    if np.ptp(x) == 0:
        if len(x) == 1:
            why = "One point cannot fix a line, so there is no slope."
        else:
            why = "All the points have the same x, so there is no slope."
        return Reading("The bottom is 0, and we cannot divide by 0.", why, AMBER)
    adds, subtracts = products[products > 0].sum(), np.abs(products[products < 0].sum())
    top = 0.0 if np.isclose(adds, subtracts, rtol=1e-9, atol=0) else adds - subtracts
    bottom = np.sum((x - x.mean()) ** 2)
    w = top / bottom
    b = y.mean() - w * x.mean()
    if top > 0:
        slope = (
            f"The solid rectangles add {number(adds)} to the top, "
            f"and the dashed ones subtract {number(subtracts)}, so the line rises."
        )
    elif top < 0:
        slope = (
            f"The solid rectangles add {number(adds)} to the top, "
            f"and the dashed ones subtract {number(subtracts)}, so the line falls."
        )
    else:
        slope = (
            f"The solid rectangles add {number(adds)} to the top, "
            f"and the dashed ones subtract {number(subtracts)}, so the line is flat."
        )
    return Reading(
        f"w = top ÷ bottom = {number(top)} ÷ {number(bottom)} = {number(w)}, "
        f"and b = {number(0 if abs(b) < 1e-9 * np.abs(y).max() else b)}",
        f"{slope} It passes through the mean point ({plain(x.mean())}, {plain(y.mean())}).",
    )


def normal_equation(x: ArrayLike, y: ArrayLike) -> Scene:
    """The two sums in the formula for w, as areas. Points can be dragged, added and removed."""
    x, y = first = one_feature(x, y)
    if len(x) > MOST_POINTS:
        raise InputError(
            f"This picture has room for {MOST_POINTS} points, not {len(x):,}. Try x[:10], y[:10]."
        )
    small = len(x) < 10  # few points leave room for more
    axes = Axis("x", padded(x, 1.6 if small else 0.2)), Axis("y", padded(y, 0.55 if small else 0.2))
    aspect = box_aspect(*axes, 0.68)
    top = Panel("Top of the formula: rectangles", *axes, aspect=aspect)
    grid = notch(top, 16)

    def draw(x: Array, y: Array, chosen: int) -> Frame:
        def add(*place: float) -> Values:
            across, up = on_grid(top, place, grid)
            more = {"x": np.append(x, across), "y": np.append(y, up), "chosen": len(x)}
            return more if len(x) < MOST_POINTS else {}

        def without(i: int) -> Values:
            fewer = {"x": np.delete(x, i), "y": np.delete(y, i), "chosen": max(i - 1, 0)}
            return fewer if len(x) > 1 else {}

        x_mean, y_mean = x.mean(), y.mean()
        products = (x - x_mean) * (y - y_mean)
        (left, right), (low, high) = top.x.limits, top.y.limits
        shared = [
            Mark(
                *segments([left, x_mean], [y_mean, low], [right, x_mean], [y_mean, high]),
                GUIDE,
                "the two means",
            ),
            Mark(x, y, but(TRAINING, markersize=7), "points"),
        ]
        side = np.where(y > y_mean, -1, 1) * np.abs(x - x_mean) / aspect
        # One mark for each shape, so that they are darker where they overlap.
        tops, bottoms = [Mark([], [], ADDS, "adds"), Mark([], [], SUBTRACTS, "subtracts")], []
        for i, product in enumerate(products):
            tops.append(Mark(*rectangles(x_mean, y_mean, x[i], y[i]), SUBTRACTS if product < 0 else ADDS))
            bottoms.append(Mark(*rectangles(x_mean, y[i], x[i], y[i] + side[i]), ADDS))
        if np.ptp(x):
            tops.append(line(top, best_parameters(x, y), FIT, "least-squares line"))
        handles = [
            replace(h, remove=without(i))
            for i, h in enumerate(point_handles(top, x, y, chosen, "Point", grid))
        ]
        # A point added by its button goes where there is most room.
        places = seeded(0).uniform(0.15, 0.85, (30, 2))
        room = np.hypot(places[:, :1] - top.x.share(x), places[:, 1:] - top.y.share(y)).min(axis=1)
        buttons = {
            "Add a point": add(*[left, low] + places[room.argmax()] * [right - left, high - low]),
            "Remove the ringed point": without(chosen),
            "Start again": {} if np.array_equal((x, y), first) else start,
        }
        return Frame(
            [tops + shared, bottoms + shared], _sums_in_words(x, y, products), handles, {0: add}, buttons
        )

    start = {"x": x, "y": y, "chosen": len(x) - 1}
    return Scene(
        "Left: a rectangle from the mean point to each point, and the least-squares line. Right: a square on "
        "each point's distance from the mean x.",
        [top, replace(top, title="Bottom of the formula: squares")],
        draw,
        state=start,
        invitation="In the first panel, drag a point, or click to add one.",
        height=3.8,
    )


def closing_in(x: ArrayLike, y: ArrayLike) -> Scene:
    """Descent, with its distance from the exact solution and, for toy houses, from the truth."""
    x, y = one_feature(x, y)
    surface, exact, truth = CostSurface(x, y), best_parameters(x, y), np.array([TRUE_W, TRUE_B])
    rate = safe_rate(surface.stable_limit)
    choices = [*range(400, 1000, 50), *range(1000, 2000, 100), *range(2000, 5001, 500)]
    fit = house_panel(x, y, "As lines")
    known = from_true_line(x, y)
    lines, points = [line(fit, exact, BEST, "exact line")], [Mark.at(exact, looks.MINIMUM, "exact (w, b)")]
    places = [*surface.path(rate, choices), exact]
    description = (
        "Descent's line approaches the exact line. Seen as points, descent heads for the exact solution."
    )
    if known:
        lines.append(line(fit, truth, looks.TRUTH, "true line"))
        points.append(Mark.at(truth, TRUE_POINT, "true (w, b)"))
        places.append(truth)
        description += " A cross marks the truth."
    fit = replace(fit, marks=[*fit.marks, *lines])
    reach = np.ptp(places, axis=0).max()
    if reach < 1e-6 * np.abs(exact).max():  # it arrived before the slider's fewest steps
        places.append(0.9 * exact)
    chart = replace(map_panel("The same lines as points", places, shape=0.72, margin=0.12), marks=points)

    def draw(steps: int) -> Frame:
        theta = surface.path(rate, steps_up_to(steps))
        first, second = np.linalg.norm([theta[-1] - exact, exact - truth], axis=1)
        sentence = f"Distance from descent to the star: {first:.2g}."
        if known:
            sentence += f" From the star to the truth: {second:.2g}."
        return Frame(
            [
                [line(fit, theta[-1], but(FIT, alpha=0.75), "descent")],  # words
                [Mark.at(theta, looks.PATH), Mark.at(theta[-1], HERE)],
            ],
            Reading(f"Step {steps:,}: {line_numbers(theta[-1])}", sentence),
        )

    return Scene(
        description,
        [fit, chart],
        draw,
        {"steps": ChoiceSlider("steps", 500, choices)},
        play="steps",
    )


def fresh_samples() -> Scene:
    """The exact fits to many fresh sets of toy houses."""
    repeats, sizes, noise = 40, [5, 10, 25, 50, 100, 200, 400, 800], Slider("noise", 3, 0, 6, 0.5)
    draws, truth = seeded(0).randn(1000, repeats), (TRUE_W, TRUE_B)

    def fits(n: int, noise: float) -> tuple[Array, Array]:
        x = np.linspace(0, 10, n)
        y = (TRUE_W * x + TRUE_B)[:, None] + noise * draws[:n]
        w = (x - x.mean()) @ y / np.sum((x - x.mean()) ** 2)
        return w, y.mean(axis=0) - w * x.mean()

    fit = house_panel(*toy_houses(), f"{repeats} data sets, {repeats} lines", None)
    widest = np.hstack([fits(n, noise.high) for n in sizes])
    axes = Axis("weight w", padded(widest[0], 0.03)), Axis("bias b", padded(widest[1], 0.03))

    def draw(n: int, noise: float) -> Frame:
        (w, b), (left, right) = fits(n, noise), fit.x.limits
        faint = {"color": RED, "linewidth": 1, "alpha": 0.5}
        lines = Mark(*segments(left, w * left + b, right, w * right + b), faint, "exact fit to one data set")
        dots = Mark(w, b, but(TRAINING, color=RED, alpha=0.7))
        why = (
            "They differ only because of the noise."
            if noise
            else "With no noise, every one is the true line."
        )
        reading = Reading(
            f"Typical distance from the truth: {np.sqrt(np.mean((w - TRUE_W) ** 2)):.2f} in w, "
            f"{np.sqrt(np.mean((b - TRUE_B) ** 2)):.2f} in b",
            f"Each line is the exact fit to its own {n:,} houses. {why}",
        )
        true_line = line(fit, truth, looks.TRUTH, "truth")  # words
        return Frame([[lines, true_line], [dots, Mark.at(truth, TRUE_POINT)]], reading)

    return Scene(
        "Forty fitted lines form a band around the true line. Their (w, b) form a tilted cloud.",
        [fit, Panel("The same lines as points", *axes)],
        draw,
        {"n": ChoiceSlider("houses n", 50, sizes), "noise": noise},
    )
