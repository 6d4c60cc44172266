"""Chapters 6 and 7: features that resemble each other, and features on different scales."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array, seeded
from ..surface import CostSurface
from .controls import LAST_STEP, Ladder, TickBox
from .descent import descent_chart
from .looks import AMBER, CONTOUR, GREEN, MINIMUM, PATH, RED, TRAINING, TRAINING_CURVE, TRUE_POINT, TRUTH, but
from .numbers import padded, plain, rounded
from .parts import best_parameters, level, one_feature
from .scene import Axis, Frame, Mark, Panel, Reading, Scene
from .story import HEADROOM, Journey, steps_up_to
from .valley import contour, map_panel, with_ones

FITS = but(TRAINING, color=RED, alpha=0.7)


def lookalikes() -> Scene:
    """Fits of y = x₁ + x₂ + noise to many data sets, as the two features grow alike."""
    repeats, n = 30, 40
    first, own, noise = seeded(0).randn(3, repeats, n)

    def fit(correlation: float) -> tuple[Array, Array]:
        second = correlation * first + np.sqrt(1 - correlation**2) * own
        X = np.stack([first, second, np.ones_like(first)], axis=-1)
        return second[0], (np.linalg.pinv(X) @ (first + second + noise)[..., None])[..., 0]

    fits = {c: fit(c) for c in [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998]}
    features = padded([first[0], *(second for second, _ in fits.values())])
    weights = padded([theta[:, :2] for _, theta in fits.values()], 0.04)
    which = Axis("which data set", (0, repeats + 1))
    panels = [
        Panel("The two features", Axis("x₁", features), Axis("x₂", features)),
        Panel("Fitted weights", Axis("w₁", weights), Axis("w₂", weights)),
        Panel(
            "ŷ for x = (1, 1)", which, Axis("ŷ", (weights[0] + 1, weights[1] + 1)), [level(which, 2, TRUTH)]
        ),
    ]

    def draw(correlation: float) -> Frame:
        second, theta = fits[correlation]
        guesses = theta.sum(axis=1)
        marks = [
            [Mark(first[0], second, TRAINING, "one data set")],
            [Mark.at(theta[:, :2], FITS, f"fits to {repeats} data sets"), Mark(1, 1, TRUE_POINT, "truth")],
            [Mark(np.arange(1, repeats + 1), guesses, FITS)],
        ]
        numbers = f"Between data sets, w₁ varies by ±{theta[:, 0].std():.2f} and ŷ by ±{guesses.std():.2f}"
        if theta[:, 0].std() > 1.5 * theta[:, :2].sum(axis=1).std():
            sentence = "The data fixes the sum of the two weights better than it fixes how to share it out."
            return Frame(marks, Reading(numbers, sentence, AMBER))
        return Frame(
            marks, Reading(numbers, "The features differ enough for the fit to tell their effects apart.")
        )

    return Scene(
        "As two features fall onto one line, their fitted weights spread along a falling diagonal, "
        "while the predictions stay close to the truth.",
        panels,
        draw,
        {"correlation": Ladder("correlation", 0.5, list(fits))},
    )


def feature_scale(x: ArrayLike, y: ArrayLike) -> Scene:
    """The valley and descent's path, after shifting and dividing the feature."""
    x, y = one_feature(x, y)
    spread, start, k = float(x.std()), float(np.mean(y**2)), steps_up_to(LAST_STEP)
    multiples = (0.5, 0.68, 0.85, 1.35, 1.7, 2.37, 3.4)
    others = {1, *(rounded(multiple * spread, 2) for multiple in multiples)}
    divisors = sorted([spread, *(divisor for divisor in others if plain(divisor) != plain(spread))])

    def run(divisor: float, centred: bool) -> tuple[Array, CostSurface, Array, Array]:
        z = (x - centred * x.mean()) / divisor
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
        needed = Journey(surface, surface.stable_limit / 2, theta[0]).steps_to_arrive()
        numbers = (
            f"Steepest / flattest curvature = {ratio:,.1f}. Steps to arrive, at half the limit: {needed:,.0f}"
        )
        reading = Reading(numbers, "The valley is slanted: a change in w can be made up for by one in b.")
        if ratio < 1.01:
            reading = Reading(numbers, "A round bowl: the gradient points straight at the minimum.", GREEN)
        elif abs(z.mean()) < 0.1 * z.std():
            reading = replace(
                reading, sentence="With a mean near 0 there is no slant, but the valley is stretched."
            )
        return Frame([marks, [Mark(k, 2 * surface.cost(theta), TRAINING_CURVE)]], reading)

    divisor = Ladder("divide x by", min(divisors, key=lambda value: abs(value - 1)), divisors)
    return Scene(
        "The contours of the cost, with descent's path and its loss curve. Centred and divided by its spread, "
        "x gives circles.",
        [valley, descent_chart(x, y, LAST_STEP, 1.6 * start / HEADROOM)],
        draw,
        {"divisor": divisor, "centred": TickBox("subtract the mean first", False)},
    )
