"""Chapter 10: skill that is only a leak."""

import numpy as np

from linreg_course.drawing.controls import ChoiceSlider
from linreg_course.drawing.looks import AMBER, BEST, GREEN, GUIDE, HERE, INK, TEST, but
from linreg_course.drawing.numbers import padded
from linreg_course.drawing.parts import level
from linreg_course.drawing.scene import Axis, Frame, Mark, Panel, Reading, Scene
from linreg_helpers.exact import least_squares
from linreg_helpers.inputs import Array, seeded
from linreg_helpers.metrics import r2

COUNTS, PICKED, REPEATS = [15, 30, 60, 125, 250, 500, 1000, 2000], 15, 30
FRESH = but(TEST, color=INK, marker="x", markeredgewidth=1.2)


def _leaky_predictions(seed: int) -> Array:
    """(ŷ, y) on 30 test rows and on 30 fresh ones, after picking columns with the test rows in view."""
    random = seeded(seed)
    X, y = random.randn(130, max(COUNTS)), random.randn(130)
    known = X[:100] - X[:100].mean(axis=0)
    likeness = np.abs(y[:100] @ known) / known.std(axis=0)
    results = []
    for count in COUNTS:
        picked = X[:, np.argsort(-likeness[:count])[:PICKED]]
        y_pred = least_squares(picked[:70], y[:70]).predict(picked)
        results.append([[y_pred[70:100], y[70:100]], [y_pred[100:], y[100:]]])
    return np.array(results)


def noise_features() -> Scene:
    """Claimed against true skill, when the best 15 of many noise features are picked before the split."""
    trials = np.array([_leaky_predictions(seed) for seed in range(REPEATS)])
    scores = np.array([[[r2(y, y_pred) for y_pred, y in sets] for sets in trial] for trial in trials])
    average = scores.mean(axis=0)
    typical = trials[np.abs(scores[:, -1] - average[-1]).sum(axis=1).argmin()]

    across = Axis("noise features (log scale)", (12, 2500), scale="log", ticks=[15, 100, 2000])
    curves = [
        level(across, 0, GUIDE),
        Mark(COUNTS, average[:, 0], but(TEST, linestyle="-", linewidth=1.5), "claimed, on the test rows"),
        Mark(COUNTS, average[:, 1], but(FRESH, linestyle="-", linewidth=1.5), "true, on fresh rows"),
    ]
    limits = padded(typical)
    scatter = (
        Axis("prediction ŷ", limits),
        Axis("label y", limits),
        [Mark(limits, limits, BEST, "perfect prediction")],
    )
    panels = [
        Panel(f"Average of {REPEATS} tries", across, Axis("R²", padded(average)), curves, width=1.5),
        Panel("Test rows", *scatter),
        Panel("Fresh rows", *scatter),
    ]

    def draw(count: int) -> Frame:
        i = COUNTS.index(count)
        marks = [
            [Mark([count, count], average[i], HERE)],
            [Mark.at(typical[i, 0].T, TEST)],
            [Mark.at(typical[i, 1].T, FRESH)],
        ]
        claimed, true = average[i]
        numbers = f"Claimed R² = {claimed:.2f}, true R² = {true:.2f}"
        if count == PICKED:
            return Frame(
                marks, Reading(numbers, "With 15 to pick from, there is no choice, and so no leak.", GREEN)
            )
        sentence = f"The 15 that best match these labels by luck, out of {count:,}. The luck does not reach fresh rows."
        return Frame(marks, Reading(numbers, sentence, AMBER))

    return Scene(
        "With more noise features to choose from, the claimed R² climbs above zero. The true R² stays below.",
        panels,
        draw,
        {"count": ChoiceSlider("noise features", 2000, COUNTS)},
    )
