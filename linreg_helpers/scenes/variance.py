"""Chapter 8: the same model, fitted to many fresh data sets."""

import numpy as np

from ..datasets.generated import WAVE_NOISE, true_wave
from ..inputs import Array, seeded
from ..metrics import mse
from .controls import Ladder
from .looks import AMBER, FIT, GREEN, GUIDE, PALE, RIVAL, TRUTH, but
from .parts import segments
from .scene import Axis, Frame, Mark, Panel, Reading, Scene

DEGREES, SIZES, SHOWN = range(1, 13), (15, 30, 100), 12


def bias_and_variance() -> Scene:
    """Evenly spaced points on the wave, with new noise for each fit."""
    fine, noise = np.linspace(-1, 1, 81), WAVE_NOISE * seeded(1).randn(max(SIZES), SHOWN)
    truth = true_wave(fine)

    def fit(degree: int, n: int) -> tuple[Array, Array, float, float]:
        """A fit is linear in the labels, so its average and its variance over all noise are known exactly."""
        x = np.linspace(-1, 1, n)
        labels_to_curve = np.vander(fine, degree + 1) @ np.linalg.pinv(np.vander(x, degree + 1))
        average = labels_to_curve @ true_wave(x)
        variance = WAVE_NOISE**2 * np.sum(labels_to_curve**2) / len(fine)
        return average + (labels_to_curve @ noise[:n]).T, average, mse(truth, average), variance

    fits = {(degree, n): fit(degree, n) for degree in DEGREES for n in SIZES}
    panels = [
        Panel(f"{SHOWN} fits to fresh data sets", Axis("x", (-1, 1)), Axis("y", (-2, 2)), width=1.3),
        Panel(
            "Their errors",
            Axis("degree", (0.5, 12.5), ticks=[1, 3, 6, 9, 12]),
            Axis("MSE from the truth", (-0.005, 0.26)),
        ),
    ]

    def draw(degree: int, n: int) -> Frame:
        curves, average, squared_bias, variance = fits[degree, n]
        errors = np.array([fits[d, n][2:] for d in DEGREES])
        apart = np.column_stack([curves, np.full(SHOWN, np.nan)]).ravel()
        left = [
            Mark(np.tile(np.append(fine, np.nan), SHOWN), apart, but(FIT, linewidth=0.8, alpha=0.55), "fits"),
            Mark(fine, average, but(RIVAL, linestyle="-", linewidth=3), "average fit"),
            Mark(fine, truth, TRUTH, "truth"),
        ]
        right = [
            Mark(*segments(degree, -1, degree, 1), GUIDE),
            Mark(DEGREES, errors.sum(axis=1), {"color": PALE, "linewidth": 6}, "sum"),
            Mark(DEGREES, errors[:, 0], RIVAL, "bias²"),
            Mark(DEGREES, errors[:, 1], but(FIT, linestyle=":"), "variance"),
        ]
        total = squared_bias + variance
        numbers = f"Bias² {squared_bias:.3f} + variance {variance:.3f} = {total:.3f}"
        if total < errors.sum(axis=1).min() + 0.01:
            verdict = f"A good balance: with {n} points, no degree does much better.", GREEN
        elif squared_bias > variance:
            verdict = "Mostly bias: the fits agree with each other, and are all wrong in the same way.", AMBER
        else:
            verdict = "Mostly variance: the average fit is good, but each fit follows its own noise.", AMBER
        return Frame([left, right], Reading(numbers, *verdict))

    return Scene(
        "Left: many fitted curves, their average, and the true wave. Right: as the degree rises, the bias falls "
        "and the variance grows, so that their sum is lowest in between.",
        panels,
        draw,
        {"degree": Ladder("degree", 1, DEGREES), "n": Ladder("points", SIZES[0], SIZES)},
    )
