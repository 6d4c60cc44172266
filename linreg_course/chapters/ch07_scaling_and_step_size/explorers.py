"""Chapter 7's explorers, as scenes."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.chapters.ch03_gradient_descent.explorers import descent_chart
from linreg_course.drawing.controls import LAST_STEP, ChoiceSlider, Slider, TickBox
from linreg_course.drawing.descent_run import HEADROOM, Convergence, curve_tip, on_the_chart, steps_up_to
from linreg_course.drawing.looks import (
    AMBER,
    BEST,
    BLUE,
    CONTOUR,
    GREEN,
    GREY,
    HERE,
    MINIMUM,
    PATH,
    RED,
    TRAINING_CURVE,
    Look,
    but,
)
from linreg_course.drawing.numbers import log_padded, padded, plain, rounded, snapped
from linreg_course.drawing.parts import best_parameters, one_feature, sample_rows
from linreg_course.drawing.scene import Axis, Frame, Handle, Mark, Panel, Reading, Scene, Values
from linreg_course.drawing.valley import contour, map_panel, shading, with_ones
from linreg_helpers.descent import minibatch_descent, overflow_allowed
from linreg_helpers.errors import InputError
from linreg_helpers.inputs import Array, as_samples
from linreg_helpers.surface import CostSurface

RATE, EPOCHS, DECAYS = 0.1, 6, [0, 0.25, 0.5, 1, 2, 5]
MOST_ROWS = 1000

H = np.array([[2.0, 1], [1, 2]])
DEGREES_A_NOTCH = 5


@dataclass(frozen=True)
class Outcome:
    """A run, thinned for drawing. `left` is J above its lowest value."""

    epochs: Array
    left: Array
    w: Array
    diverged: bool
    typical: float  # the mean of `left` over the last epoch
    falling: bool  # is that less than half of the epoch before's?
    jitters: bool  # did J rise at any step of the last epoch?


def _batch_verdict(run: Outcome, fixed: Outcome, limit: float) -> tuple[str, str]:
    """`fixed` is the same run without decay."""
    if run.diverged:
        if limit <= RATE:
            why = f"Diverging: the rate {RATE} is above this data's limit of {limit:.3g}."
        else:
            why = f"Diverging: the rate {RATE} is too large for batches this small."
        return f"{why} Are the features standardised?", RED
    if run is fixed:
        if run.falling or not run.jitters:
            return "Still on its way down: it needs more steps.", GREY
        return (
            "It has stopped improving, and jitters. At a fixed rate, each batch keeps pulling its own way.",
            GREY,
        )
    if fixed.diverged:
        return "At a fixed rate this run diverges. The shrinking rate saves it.", GREEN
    gain = fixed.typical / run.typical
    if gain > 1.2:
        return (
            f"Decay helps: at a fixed rate, J would be {plain(rounded(gain, 2))} times as far from its lowest.",
            GREEN,
        )
    if gain < 1 / 1.2:
        verdict = f"Decay hurts: J is {plain(rounded(1 / gain, 2))} times as far from its lowest as at a fixed rate."
        if not run.jitters:
            verdict += " The steps became short too soon."
        return verdict, AMBER
    return "Decay makes little difference here.", GREY


def batches(Z: ArrayLike, y: ArrayLike) -> Scene:
    """Six epochs at learning rate 0.1, on standardised features. The map shows the first two weights."""
    Z, y = as_samples(Z, y)
    rows = sample_rows(len(y), MOST_ROWS)
    sampled, Z, y = len(rows) < len(y), Z[rows], y[rows]
    surface, best = CostSurface(Z, y), best_parameters(Z, y)
    lowest, start = surface.cost(np.array([best, 0 * best]))
    if start <= lowest:
        raise InputError("The best weights and bias for this data are all 0, so descent has nowhere to go.")
    smallest = 1e-14 * start  # anything less is round-off

    @cache
    @overflow_allowed
    def outcome(batch_size: int, decay: float) -> Outcome:
        run = minibatch_descent(Z, y, RATE, EPOCHS, batch_size, decay)
        steps, left = len(run.cost) - 1, np.maximum(run.cost - lowest, smallest)
        k = np.union1d(np.arange(min(steps, 80)), np.linspace(0, steps, 200).astype(int))
        *_, before, last = left[1:].reshape(EPOCHS, -1).mean(axis=1)
        rises = np.diff(left[-1 - steps // EPOCHS :]) > 0
        theta = np.column_stack([run.w, run.b])[k, :2]
        diverged = run.status == "diverged" or not last < 100 * start
        return Outcome(k * EPOCHS / steps, left[k], theta, diverged, last, last < before / 2, rises.any())

    # Running them all now keeps every move of a slider quick, and gives the axes.
    sizes = [*(2**power for power in range(8) if 2**power < len(y)), len(y)]
    runs = [outcome(size, decay) for size in sizes for decay in DECAYS]
    stable = [run for run in runs if not run.diverged]
    calm = [run.w for run in stable if run.left.max() < 3 * start]
    places = np.vstack([0 * best[:2], best[:2], *calm])
    lows = [run.left.min() for run in stable] or [start / 100]
    up = Axis("J − lowest J (log scale)", log_padded([min(lows), 3 * start]), scale="log")
    title = f"Above the lowest cost ({MOST_ROWS:,} of the rows)" if sampled else "Above the lowest cost"
    weights = Axis("w₁", padded(places[:, 0])), Axis("w₂" if Z.shape[1] > 1 else "b", padded(places[:, 1]))
    star = Mark.at(best[:2], but(MINIMUM, markersize=20), "lowest cost")

    def draw(batch_size: int, decay: float) -> Frame:
        run = outcome(batch_size, decay)
        shown = slice(on_the_chart(run.left, up.limits[1]) if run.diverged else None)
        curve = [Mark(run.epochs[shown], run.left[shown], but(TRAINING_CURVE, linewidth=1.2))]
        curve.append(curve_tip(run.epochs[shown], run.left[shown], up.limits[1]))
        path = [Mark.at(run.w[shown], PATH, "path"), Mark.at(run.w[-1], HERE, "end")]  # words
        numbers = f"Steps per epoch: {np.ceil(len(y) / batch_size):.0f}."
        if not run.diverged:
            numbers += f" Over the last epoch, J averages {plain(rounded(run.typical, 2))} above its lowest."
        return Frame(
            [curve, path],
            Reading(numbers, *_batch_verdict(run, outcome(batch_size, 0), surface.stable_limit)),
        )

    return Scene(
        "Left: how far the cost is above its lowest value, through six epochs. Right: the path of the weights.",
        [
            Panel(title, Axis("epochs", (0, EPOCHS * 1.02)), up),
            Panel("Path of the weights", *weights, [star]),
        ],
        draw,
        {
            "batch_size": ChoiceSlider("batch size", min(4, len(y)), sizes),
            "decay": ChoiceSlider("decay", 0, DECAYS),
        },
    )


def _arrow(start: Array, vector: Array, look: Look, label: str) -> Mark:
    tip, along = start + vector, 0.24 * vector / np.linalg.norm(vector)
    across = 0.45 * along[::-1] * [1, -1]
    return Mark.at([start, tip, tip - along + across, tip, tip - along - across], look, label)


def arrow() -> Scene:
    """The error u, of length 1, and the gradient H·u, over the valley that H describes."""
    columns = np.sqrt(2) * np.linalg.cholesky(H).T  # two samples whose Hessian is H
    *rings, _ = shading(columns, np.zeros(2), np.array([0.5, 1.5, 3, 6, 10, 16, 24]))
    panel = Panel("", Axis("error in w₁", (-4.6, 4.6)), Axis("error in w₂", (-3.4, 3.4)), rings, aspect=1)

    def move(x: float, y: float) -> Values:
        return {"angle": snapped(np.degrees(np.arctan2(y, x)), DEGREES_A_NOTCH) % 360}

    def draw(angle: float) -> Frame:
        u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        gradient = H @ u
        stretch = np.linalg.norm(gradient)
        turn = np.degrees(np.arccos(min(u @ gradient / stretch, 1)))
        numbers = f"H turns the arrow by {turn:.0f}°, and makes it {stretch:.2f} times as long."
        sentence, colour = (
            "The gradient is not in line with the error, so a step does not aim at the bottom.",
            GREY,
        )
        if turn < 0.5:
            if stretch > np.trace(H) / 2:
                sentence = (
                    f"An eigenvector! It points across the valley, and its eigenvalue is {stretch:.0f}."
                )
            else:
                sentence = f"An eigenvector! It points along the valley, and its eigenvalue is {stretch:.0f}."
            colour = GREEN
        marks = [
            Mark.at([u, 4.5 * u], BEST, "straight on"),
            _arrow(u, gradient, {"color": RED, "linewidth": 4}, "gradient H·u (thick)"),
            _arrow(np.zeros(2), u, {"color": BLUE, "linewidth": 1.8}, "error u (thin)"),
        ]
        handle = Handle(0, u[0], u[1], "Tip of the error", move, (0.2, 0.2))
        return Frame([marks], Reading(numbers, sentence, colour), [handle], {0: move})

    return Scene(
        "Over the oval contours of a valley, a short arrow u leads from the bottom to where we stand. "
        "From there a longer arrow, the gradient H times u, points straight up the wall.",
        [panel],
        draw,
        {"angle": Slider("direction (°)", 0, 0, 360 - DEGREES_A_NOTCH, DEGREES_A_NOTCH)},
        invitation="Drag the tip of the thin arrow around.",
        height=4.3,
    )


def feature_scale(x: ArrayLike, y: ArrayLike) -> Scene:
    """The valley and descent's path, after shifting and dividing the feature."""
    x, y = one_feature(x, y)
    spread, start, k = float(x.std()), float(np.mean(y**2)), steps_up_to(LAST_STEP)
    multiples = (0.5, 0.68, 0.85, 1.35, 1.7, 2.37, 3.4)
    others = {1, *(rounded(multiple * spread, 2) for multiple in multiples)}
    divisors = sorted([spread, *(divisor for divisor in others if plain(divisor) != plain(spread))])

    def run(divisor: float, centred: bool) -> tuple[Array, CostSurface, Array, Array]:
        z = (x - x.mean() if centred else x) / divisor
        surface = CostSurface(z, y)
        return z, surface, best_parameters(z, y), surface.path(surface.stable_limit / 2, k)

    runs = {(divisor, centred): run(divisor, centred) for divisor in divisors for centred in (False, True)}
    places = np.vstack([[*theta, best] for _, _, best, theta in runs.values()])
    valley = map_panel("Contours of J, and the path", places, shape=0.68, margin=0.3)
    heights = start / 2 * np.array([0.1, 0.27, 0.5, 0.75, 1.1]) ** 2

    def draw(divisor: float, centred: bool) -> Frame:
        z, surface, best, theta = runs[divisor, centred]
        marks = [
            *(Mark.at(contour(with_ones(z), best, h), {"color": CONTOUR, "linewidth": 0.8}) for h in heights),
            Mark.at(best, MINIMUM, "lowest cost"),
            Mark.at(theta, but(PATH, linewidth=2), "descent from (0, 0)"),
        ]
        ratio = surface.curvatures[0] / surface.curvatures[1]
        needed = Convergence(surface, surface.stable_limit / 2, theta[0]).steps_to_arrive()
        numbers = (
            f"Steepest / flattest curvature = {ratio:,.1f}. Steps to arrive, at half the limit: {needed:,.0f}"
        )
        reading = Reading(numbers, "The valley is slanted: a change in w can be made up for by one in b.")
        if ratio < 1.01:
            reading = Reading(numbers, "A round bowl: downhill leads straight to the minimum.", GREEN)
        elif abs(z.mean()) < 0.1 * z.std():
            reading = replace(
                reading, sentence="With a mean near 0 there is no slant, but the valley is stretched."
            )
        return Frame([marks, [Mark(k, 2 * surface.cost(theta), TRAINING_CURVE)]], reading)

    divisor = ChoiceSlider("divide x by", min(divisors, key=lambda value: abs(value - 1)), divisors)
    return Scene(
        "The contours of the cost, with descent's path and its loss curve. Centred and divided by its spread, "
        "x gives circles.",
        [valley, descent_chart(x, y, LAST_STEP, 1.6 * start / HEADROOM)],
        draw,
        {"divisor": divisor, "centred": TickBox("subtract the mean first", False)},
    )
