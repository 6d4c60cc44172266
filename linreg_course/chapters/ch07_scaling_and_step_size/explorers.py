"""Chapter 7: descent in small batches."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from ..descent import minibatch_descent, overflow_allowed
from ..inputs import Array, as_samples
from ..inputs.errors import InputError
from ..surface import CostSurface
from .controls import Ladder
from .looks import AMBER, GREEN, GREY, HERE, MINIMUM, PATH, RED, TRAINING_CURVE, but
from .numbers import log_padded, padded, plain, rounded
from .parts import best_parameters, sample_rows
from .scene import Axis, Frame, Mark, Panel, Reading, Scene
from .story import curve_tip, on_the_chart

RATE, EPOCHS, DECAYS = 0.1, 6, [0, 0.25, 0.5, 1, 2, 5]
MOST_ROWS = 1000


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


def _story(run: Outcome, fixed: Outcome, limit: float) -> tuple[str, str]:
    """`fixed` is the same run without decay."""
    if run.diverged:
        why = (
            f"above this data's limit of {limit:.3g}" if limit <= RATE else "too large for batches this small"
        )
        return f"Diverging: the rate {RATE} is {why}. Are the features standardised?", RED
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
        times, why = plain(rounded(1 / gain, 2)), "" if run.jitters else " The steps became short too soon."
        return f"Decay hurts: J is {times} times as far from its lowest as at a fixed rate.{why}", AMBER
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
    stable = [run for size in sizes for decay in DECAYS if not (run := outcome(size, decay)).diverged]
    calm = [run.w for run in stable if run.left.max() < 3 * start]
    places = np.vstack([0 * best[:2], best[:2], *calm])
    lows = [run.left.min() for run in stable] or [start / 100]
    up = Axis("J − lowest J (log scale)", log_padded([min(lows), 3 * start]), "log")
    title = f"Above the lowest cost ({MOST_ROWS:,} of the rows)" if sampled else "Above the lowest cost"
    weights = Axis("w₁", padded(places[:, 0])), Axis("w₂" if Z.shape[1] > 1 else "b", padded(places[:, 1]))
    star = Mark.at(best[:2], but(MINIMUM, markersize=20), "lowest cost")

    def draw(batch_size: int, decay: float) -> Frame:
        run = outcome(batch_size, decay)
        shown = slice(on_the_chart(run.left, up.limits[1]) if run.diverged else None)
        curve = [Mark(run.epochs[shown], run.left[shown], but(TRAINING_CURVE, linewidth=1.2))]
        curve.append(curve_tip(run.epochs[shown], run.left[shown], up.limits[1]))
        path = [Mark.at(run.w[shown], PATH, "path"), Mark.at(run.w[-1], HERE, "end")]
        numbers = f"Steps per epoch: {-(-len(y) // batch_size)}."
        if not run.diverged:
            numbers += f" Over the last epoch, J averages {plain(rounded(run.typical, 2))} above its lowest."
        return Frame(
            [curve, path], Reading(numbers, *_story(run, outcome(batch_size, 0), surface.stable_limit))
        )

    return Scene(
        "Left: how far the cost is above its lowest value, through six epochs. Right: the path of the weights.",
        [
            Panel(title, Axis("epochs", (0, EPOCHS * 1.02)), up),
            Panel("Path of the weights", *weights, [star]),
        ],
        draw,
        {"batch_size": Ladder("batch size", min(4, len(y)), sizes), "decay": Ladder("decay", 0, DECAYS)},
    )
