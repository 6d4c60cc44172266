"""Chapter 8's explorers, as scenes."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.controls import ChoiceSlider, LogSlider
from linreg_course.drawing.looks import (
    AMBER,
    BEST,
    FIT,
    GREEN,
    GUIDE,
    HERE,
    PALE,
    RED,
    RIVAL,
    TRAINING,
    TRAINING_CURVE,
    TRUTH,
    VALIDATION,
    but,
)
from linreg_course.drawing.numbers import number, padded
from linreg_course.drawing.parts import Pair, best_parameters, one_feature, segments
from linreg_course.drawing.scene import Axis, Frame, Mark, Panel, Reading, Scene
from linreg_course.drawing.valley import CIRCLE, contour, contour_heights, shading
from linreg_helpers.datasets.generated import WAVE_NOISE, noisy_wave, true_wave
from linreg_helpers.features import polynomial_features
from linreg_helpers.inputs import Array, seeded
from linreg_helpers.metrics import mse
from linreg_helpers.penalties import lasso, ridge
from linreg_helpers.scaling import Standardizer

TOP_DEGREE = 12
PENALTIES = [0, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]

DEGREES, SIZES, SHOWN = range(1, 13), (15, 30, 100), 12
CHAPTERS_SEED = 4  # of the 15 points that the chapter begins with


def wave_panel(title: str, x: Array, y: Array, others: Pair = ([], [])) -> Panel:
    """The training points, on axes that hold the others too, with the true wave if that is where they come from."""
    every_x, every_y = np.append(x, others[0]), np.append(y, others[1])
    marks = [Mark(x, y, but(TRAINING, markersize=6), "training")]
    if np.abs(every_x).max() <= 1 and mse(every_y, true_wave(every_x)) < 0.3:
        fine = np.linspace(-1, 1, 200)
        marks.insert(0, Mark(fine, true_wave(fine), TRUTH, "truth"))
        every_x, every_y = np.append(every_x, fine), np.append(every_y, [-1.5, 1.5])
    return Panel(title, Axis("x", padded(every_x, 0.025)), Axis("y", padded(every_y, 0.2)), marks)


def _fit_verdict(train: float, valid: float, stiff: float, noise: float) -> tuple[str, str]:
    """`stiff` is the error that this degree and penalty would leave with plenty of data."""
    if valid < 2 * noise and stiff < 2 * noise:
        return "A good balance: on new points, most of the error that is left is noise.", GREEN
    if stiff > 1.5 * noise:
        return (
            "Underfitting: the curve is too stiff to follow the pattern, even with many more points.",
            AMBER,
        )
    if valid > 1.5 * train:
        return (
            "Overfitting: closer to the training points than to new ones. More points, or a penalty, would help.",
            AMBER,
        )
    return "The curve is flexible enough, but these few training points have pulled it the wrong way.", AMBER


def degree_and_penalty(x: ArrayLike, y: ArrayLike, validation: Pair) -> Scene:
    """Ridge on standardised powers of x."""
    (x, y), (x_valid, y_valid) = one_feature(x, y), one_feature(*validation)
    fit = wave_panel("The curve", x, y, (x_valid, y_valid))
    crowd = Mark(x_valid, y_valid, but(VALIDATION, alpha=0.3, markersize=4), "validation")
    fit, fine = replace(fit, marks=[crowd, *fit.marks], width=1.5), np.linspace(*fit.x.limits, 200)
    scaler = Standardizer.fit(polynomial_features(x, TOP_DEGREE))
    Z, Z_valid, Z_fine = (scaler.transform(polynomial_features(v, TOP_DEGREE)) for v in (x, x_valid, fine))
    Z_all, y_all = np.vstack([Z, Z_valid]), np.append(y, y_valid)

    def error_with_plenty(degree: int, penalty: float) -> float:
        """Fitted to all the points. Dividing by fewer than n makes up for scoring it on the same ones."""
        e = ridge(Z_all[:, :degree], y_all, penalty).predict(Z_all[:, :degree]) - y_all
        return float(e @ e) / max(len(e) - degree - 1, 1)

    degrees = range(1, TOP_DEGREE + 1)
    noise = min(error_with_plenty(degree, 0) for degree in degrees[: max(len(y_all) // 4, 1)])
    noise = max(noise, 1e-12 * float(np.var(y_all)))
    smallest = 10.0 ** np.floor(np.log10(np.std(y_all) or 1) - 2)
    largest = max(np.abs(ridge(Z[:, :degree], y, 0).w).max() for degree in degrees)
    powers = Axis("power of x", (0.3, TOP_DEGREE + 0.7), ticks=[1, 3, 6, 9, 12])
    sizes = Axis("|w| (log scale)", (smallest, max(3 * largest, 1000 * smallest)), scale="log")

    def draw(degree: int, penalty: float) -> Frame:
        model, k = ridge(Z[:, :degree], y, penalty), np.arange(1, degree + 1)
        curve = Mark(fine, np.clip(model.predict(Z_fine[:, :degree]), *padded(fit.y.limits, 10)), FIT, "fit")
        tops = np.maximum(np.abs(model.w), smallest)
        bars = Mark(*segments(k, smallest, k, tops), {"color": RED, "linewidth": 8, "solid_capstyle": "butt"})
        train, valid = mse(y, model.predict(Z[:, :degree])), mse(y_valid, model.predict(Z_valid[:, :degree]))
        numbers = (
            f"Training MSE = {number(train, 3)}, validation MSE = {number(valid, 3)}. "
            f"The noise alone gives about {noise:.2g}"
        )
        verdict = _fit_verdict(train, valid, error_with_plenty(degree, penalty), noise)
        return Frame([[curve], [bars]], Reading(numbers, *verdict))

    return Scene(
        "A polynomial through noisy points, and its weights. Wild curves go with enormous weights.",
        [fit, Panel("Weights (standardised)", powers, sizes)],
        draw,
        {
            "degree": ChoiceSlider("degree", TOP_DEGREE, degrees),
            "penalty": ChoiceSlider("penalty λ", 0, PENALTIES),
        },
    )


def ridge_and_lasso() -> Scene:
    """Two weights under each penalty, with the set of weights that would pay the same penalty."""
    first, second, noise = seeded(0).randn(3, 200)
    X = np.column_stack([first, 0.3 * first + second])
    X = Standardizer.fit(X).transform(X)
    y = X @ [2.5, 0.8] + 0.5 * noise
    best = best_parameters(X, y)[:2]

    reach = 1.05 * np.abs(best).sum()  # of the widest diamond
    panel = Panel("Ridge", Axis("w₁", (-reach, 1.5 * reach)), Axis("w₂", (-reach, reach)), aspect=1)
    cross = Mark(*segments([-reach, 0], [0, -reach], [1.5 * reach, 0], [0, reach]), GUIDE)
    *rings, star = shading(X, best, contour_heights(panel, X, best), "least squares")
    panel = replace(panel, marks=[*rings, cross, star])

    def draw(penalty: float) -> Frame:
        marks, found = [], []
        for solver, norm, look, label in [
            (ridge, 2, FIT, "same ridge penalty"),
            (lasso, 1, RIVAL, "same lasso penalty"),
        ]:
            w = solver(X, y, penalty).w
            found.append(w)
            fence = CIRCLE / np.linalg.norm(CIRCLE, norm, axis=1)[:, None] * np.linalg.norm(w, norm)
            marks.append(
                [
                    Mark.at(fence, but(look, linewidth=1.5), label),
                    Mark.at(contour(X, best, np.mean((X @ (w - best)) ** 2) / 2), BEST, "same cost J"),
                    Mark.at(w, but(HERE, color=look["color"], markersize=10)),
                ]
            )
        by_ridge, by_lasso = (f"({w[0]:.2f}, {w[1]:.2f})" for w in found)
        numbers = f"Ridge: w = {by_ridge}.   Lasso: w = {by_lasso}."
        sentence = [
            "The lasso has dropped both features. Ridge's weights are small, but still not zero.",
            "The lasso sits on a corner of its diamond: w₂ is exactly zero. Ridge keeps both weights.",
            "Both penalties pull the weights from the star toward zero.",
        ][np.count_nonzero(found[1])]
        return Frame(marks, Reading(numbers, sentence))

    return Scene(
        "Contours of J over two weights. Ridge's answer lies on a circle, and the lasso's on a diamond.",
        [panel, replace(panel, title="Lasso")],
        draw,
        {"penalty": LogSlider("penalty λ", 10**-0.2, -2, 0.7, 0.05)},
        height=3.6,
    )


def bias_and_variance() -> Scene:
    """The x of the chapter's own points, with new noise for each fit."""
    fine, noise = np.linspace(-1, 1, 81), WAVE_NOISE * seeded(1).randn(max(SIZES), SHOWN)
    truth = true_wave(fine)

    def fit(degree: int, n: int) -> tuple[Array, Array, float, float]:
        """A fit is linear in the labels, so its average and its variance over all noise are known exactly."""
        x, _ = noisy_wave(n, CHAPTERS_SEED)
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
            Axis("part of the MSE (log scale)", (3e-4, 2000), scale="log"),
        ),
    ]
    noise_variance = WAVE_NOISE**2

    def draw(degree: int, n: int) -> Frame:
        curves, average, squared_bias, variance = fits[degree, n]
        errors = np.array([fits[d, n][2:] for d in DEGREES])
        totals = errors.sum(axis=1) + noise_variance
        apart = np.column_stack([np.clip(curves, -20, 20), np.full(SHOWN, np.nan)]).ravel()
        x, _ = noisy_wave(n, CHAPTERS_SEED)
        left = [
            Mark(np.tile(np.append(fine, np.nan), SHOWN), apart, but(FIT, linewidth=0.8, alpha=0.55), "fits"),
            Mark(fine, average, but(RIVAL, linestyle="-", linewidth=3), "average fit"),
            Mark(fine, truth, TRUTH, "truth"),
            Mark(*segments(x, -2, x, -1.8), but(TRAINING_CURVE, linewidth=1.2), "the points' x"),
        ]
        right = [
            Mark(*segments(degree, 1e-4, degree, 1e4), GUIDE),
            Mark(DEGREES, totals, {"color": PALE, "linewidth": 6}, "MSE on new points"),
            Mark(DEGREES, np.full(len(DEGREES), noise_variance), but(GUIDE, linewidth=1.5), "noise"),
            Mark(DEGREES, errors[:, 0], RIVAL, "bias²"),
            Mark(DEGREES, errors[:, 1], but(FIT, linestyle=":"), "variance"),
        ]
        numbers = (
            f"Bias² {squared_bias:.3f} + variance {variance:.3f} + noise {noise_variance:.3f} = "
            f"MSE {totals[degree - 1]:.3f}"
        )
        if noise_variance >= max(squared_bias, variance):
            largest = "The largest part is the noise, which no model can remove."
        elif squared_bias > variance:
            largest = "The largest part is the bias: the fits are all wrong in the same way."
        else:
            largest = "The largest part is the variance: each fit follows its own noise."
        best = f"With {n} points, degree {totals.argmin() + 1} has the lowest MSE, {totals.min():.3f}."
        return Frame([left, right], Reading(numbers, f"{largest} {best}"))

    return Scene(
        "Left: many fitted curves, their average, and the true wave. Right: as the degree rises, the bias falls "
        "and the variance grows, so that the MSE on new points is lowest in between.",
        panels,
        draw,
        {"degree": ChoiceSlider("degree", 1, DEGREES), "n": ChoiceSlider("points", SIZES[0], SIZES)},
        height=3.6,
    )
