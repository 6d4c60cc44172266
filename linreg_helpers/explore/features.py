"""Chapters 6 and 7: features that resemble each other, features on different scales, and small batches."""

import numpy as np
from numpy.typing import ArrayLike

from ..descent import minibatch_descent
from ..inputs import as_samples, seeded
from ..plots import style
from ..plots.parts import best_parameters, error_axes, one_feature
from ..plots.style import AMBER, GREEN, GREY, HERE, RED, TRAINING, legend, log_scale, panels, styled
from ..surface import CostSurface
from .controls import LAST_STEP, ladder, slider, tick_box
from .descent import PATH
from .live import Explorer, Reading
from .overlay import moving
from .story import steps_to_arrive, steps_up_to

FITS = style.but(TRAINING, color=RED, alpha=0.7)


@styled
def lookalikes() -> Explorer:
    """Fits of y = x₁ + x₂ + noise to many data sets, as the two features grow alike."""
    repeats, n = 30, 40
    shared, own, noise = seeded(0).randn(3, repeats, n)
    figure, (feature_ax, weight_ax, guess_ax) = panels(3)
    feature_ax.set(title="The two features", xlabel="x₁", ylabel="x₂", xlim=(-3, 3), ylim=(-3, 3))
    weight_ax.set(title="Fitted weights", xlabel="w₁", ylabel="w₂", xlim=(-7, 9), ylim=(-7, 9))
    guess_ax.set(
        title="ŷ for x = (1, 1)", xlabel="which data set", ylabel="ŷ", xlim=(0, repeats + 1), ylim=(-6, 10)
    )
    guess_ax.axhline(2, **style.TRUTH)
    points = moving(feature_ax, label="one data set", **TRAINING)
    weights, guesses = (
        moving(weight_ax, label=f"fits to {repeats} data sets", **FITS),
        moving(guess_ax, **FITS),
    )
    moving(weight_ax, label="truth", **style.TRUE_POINT).set_data([1], [1])
    legend(figure)

    def update(correlation: float) -> Reading:
        second = correlation * shared + np.sqrt(1 - correlation**2) * own
        X = np.stack([shared, second, np.ones_like(shared)], axis=-1)
        theta = (np.linalg.pinv(X) @ (shared + second + noise)[..., None])[..., 0]
        points.set_data(shared[0], second[0])
        weights.set_data(theta[:, 0], theta[:, 1])
        guesses.set_data(np.arange(1, repeats + 1), theta.sum(axis=1))
        numbers = f"Between data sets, w₁ varies by ±{theta[:, 0].std():.2f} and ŷ by ±{theta.sum(axis=1).std():.2f}"
        if correlation < 0.85:
            return Reading(numbers, "The features differ enough for the fit to tell their effects apart.")
        return Reading(
            numbers, "The data fixes the sum of the two weights, but not how to share it out.", AMBER
        )

    description = (
        "As two features fall onto one line, their fitted weights spread along a falling diagonal, "
        "while the predictions stay close to the truth."
    )
    rungs = [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999]
    return Explorer(figure, description, update, correlation=ladder("correlation", 0.5, rungs))


@styled
def feature_scale(x: ArrayLike, y: ArrayLike) -> Explorer:
    """The valley and descent's path, after shifting and dividing the feature."""
    x, y = one_feature(x, y)
    start, lowest = 2 * CostSurface(x, y).cost(np.array([[0, 0], best_parameters(x, y)]))
    figure, (map_ax, curve_ax) = panels(2)
    map_ax.set(title="Contours of J, and the path", xlabel="weight w", ylabel="bias b", aspect="equal")
    map_ax.set(xlim=(-12, 32), ylim=(-5, 25))
    rings = moving(map_ax, color=style.CONTOUR, linewidth=0.8)
    star = moving(map_ax, label="lowest cost", **style.MINIMUM)
    path = moving(map_ax, label="descent from (0, 0)", **style.but(PATH, linewidth=2))
    error_axes(curve_ax, LAST_STEP, (lowest / 1.6, start * 1.6))
    curve_ax.set_title("Loss curve")
    curve_ax.axhline(lowest, label="lowest possible MSE", **style.BEST)
    curve = moving(curve_ax, **style.TRAINING_CURVE)
    legend(figure)
    angle = np.append(np.linspace(0, 2 * np.pi, 80), np.nan)
    circles = np.concatenate([radius * np.c_[np.cos(angle), np.sin(angle)] for radius in (2, 5, 9, 14, 20)])

    def update(divisor: float, centred: bool) -> Reading:
        z = (x - centred * x.mean()) / divisor
        surface, best, k = CostSurface(z, y), best_parameters(z, y), steps_up_to(LAST_STEP)
        theta = surface.path(rate := surface.stable_limit / 2, k)
        rings.set_data(*(best + circles / np.sqrt(surface.curvatures) @ surface.directions).T)
        star.set_data(*best[:, None])
        path.set_data(*theta.T)
        curve.set_data(k, 2 * surface.cost(theta))
        ratio, needed = surface.curvatures[0] / surface.curvatures[1], steps_to_arrive(surface, rate)
        numbers = (
            f"Steepest / flattest curvature = {ratio:.1f}. Steps to arrive, at half the limit: {needed:,.0f}"
        )
        if ratio < 1.01:
            return Reading(numbers, "A round bowl: the gradient points straight at the minimum.", GREEN)
        if centred:
            return Reading(numbers, "Centring has removed the slant, but the valley is still stretched.")
        return Reading(numbers, "The valley is slanted: a change in w can be made up for by one in b.")

    description = (
        "Thin slanted contours with a bent path. Centred and divided by its spread, x gives circles."
    )
    divisor = ladder("divide x by", 1, sorted([1, 1.5, 2, 2.5, float(x.std()), 4, 5, 7, 10]))
    return Explorer(
        figure, description, update, divisor=divisor, centred=tick_box("subtract the mean first", False)
    )


@styled
def batches(Z: ArrayLike, y: ArrayLike) -> Explorer:
    """Mini-batch descent on two standardised features, for six epochs at learning rate 0.1."""
    Z, y = as_samples(Z, y)
    rate, epochs, best = 0.1, 6, best_parameters(Z, y)
    lowest = CostSurface(Z, y).cost(best)
    figure, (curve_ax, map_ax) = panels(2)
    log_scale(curve_ax.yaxis)
    curve_ax.set(title="Cost still to lose", xlabel="epochs", ylabel="J − lowest J (log scale)")
    curve_ax.set(xlim=(0, epochs), ylim=(1e-7, 3e3))
    curve = moving(curve_ax, **style.but(style.TRAINING_CURVE, linewidth=1.2))
    map_ax.plot(*best[:2], label="lowest cost", **style.but(style.MINIMUM, markersize=20))
    map_ax.set(
        title="Path of the weights",
        xlabel="w₁",
        ylabel="w₂",
        xlim=style.padded([0, best[0]], 0.15),
        ylim=(-17, 11),
    )
    path, here = moving(map_ax, label="path", **PATH), moving(map_ax, label="end", **HERE)
    legend(figure)

    def update(batch_size: int, decay: float) -> Reading:
        run = minibatch_descent(Z, y, rate, epochs, batch_size, decay)
        steps, left = len(run.cost) - 1, run.cost - lowest
        k = np.union1d(np.arange(min(steps, 80)), np.linspace(0, steps, 250).astype(int))
        curve.set_data(k * epochs / steps, np.maximum(left[k], 1e-12))
        path.set_data(*run.w[k, :2].T)
        here.set_data(*run.w[-1:, :2].T)
        typical = left[-steps // epochs :].mean()
        numbers = (
            f"Steps per epoch: {steps // epochs}. "
            f"Over the last epoch, J averages {style.plain(float(f'{typical:.2g}'))} above its lowest."
        )
        if typical > lowest:
            return Reading(
                numbers, "Still on its way: too few steps, or steps that have become too short.", AMBER
            )
        ending = (
            "The shrinking rate calms the jitter." if decay else "At a fixed rate, it never stops jittering."
        )
        return Reading(numbers, f"It is close to the minimum. {ending}", GREY)

    description = (
        "With small batches the cost drops within the first epoch and then jitters, and the path wanders."
    )
    size = ladder("batch size", 4, [2**power for power in range(1, 8)] + [len(y)])
    return Explorer(figure, description, update, batch_size=size, decay=slider("decay", 0, 0, 5, 0.25))
