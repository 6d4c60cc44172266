"""Chapters 9 and 10: what goes wrong with a fit, and with its score."""

import numpy as np

from ..exact import least_squares
from ..inputs import Array, seeded
from ..metrics import mae, mse, r2, rmse
from ..plots import style
from ..plots.parts import best_parameters, residual_axes
from ..plots.style import AMBER, FIT, GREEN, HERE, TEST, TRAINING, legend, log_scale, panels, styled
from .controls import ladder, slider
from .live import Explorer, Reading
from .overlay import moving


@styled
def diagnostics() -> Explorer:
    """A line fitted to data with adjustable faults, beside its residual plot."""
    x, noise, stray = np.linspace(0, 10, 60), seeded(1).randn(60), 30
    figure, (fit_ax, residual_ax) = panels(2)
    fit_ax.set(title="The fit", xlabel="x", ylabel="y", xlim=(-0.4, 10.4), ylim=(-8, 52))
    residual_axes(residual_ax)
    residual_ax.set(title="Its residual plot", xlim=(2, 34), ylim=(-24, 24))
    points, line, gaps = moving(fit_ax, **TRAINING), moving(fit_ax, **FIT), moving(residual_ax, **TRAINING)

    def update(curve: float, funnel: float, outlier: float) -> Reading:
        y = 2.5 * x + 5 + curve * 0.5 * ((x - 5) ** 2 - 8) + 1.5 * noise * (1 + funnel * (0.45 * x - 0.9))
        y[stray] += outlier
        w, b = best_parameters(x, y)
        y_pred = w * x + b
        points.set_data(x, y)
        line.set_data(x[[0, -1]], y_pred[[0, -1]])
        gaps.set_data(y_pred, y_pred - y)
        scores = {"MSE": mse, "RMSE": rmse, "MAE": mae, "R²": r2}
        numbers = ", ".join(f"{name} = {score(y, y_pred):.2f}" for name, score in scores.items())
        signs = {
            "An arch: the line is missing a curve.": curve >= 0.3,
            "A funnel: some predictions are far less certain than others.": funnel >= 0.4,
            "A lone point: an outlier.": outlier >= 8,
        }
        seen = " ".join(sign for sign, present in signs.items() if present)
        return Reading(
            numbers,
            seen or "An even band with no clear shape: this is what you hope to see.",
            AMBER if seen else GREEN,
        )

    description = (
        "Left: points and their fitted line. Right: the residuals, where any fault shows as a shape."
    )
    return Explorer(
        figure,
        description,
        update,
        curve=slider("curve", 0, 0, 1, 0.05),
        funnel=slider("uneven noise", 0, 0, 1, 0.05),
        outlier=slider("outlier", 0, 0, 20, 1),
    )


def _leaky_predictions(seed: int, counts: list[int]) -> Array:
    """(ŷ, y) on 30 test rows and on 30 fresh ones, after picking 15 columns with the test rows in view."""
    random = seeded(seed)
    X, y = random.randn(130, max(counts)), random.randn(130)
    known = X[:100] - X[:100].mean(axis=0)
    likeness = np.abs(y[:100] @ known) / known.std(axis=0)
    results = []
    for count in counts:
        picked = X[:, np.argsort(-likeness[:count])[:15]]
        y_pred = least_squares(picked[:70], y[:70]).predict(picked)
        results.append([[y_pred[70:100], y[70:100]], [y_pred[100:], y[100:]]])
    return np.array(results)


@styled
def noise_features() -> Explorer:
    """Claimed against true skill, when the best 15 of many noise features are picked before the split."""
    counts, repeats = [15, 30, 60, 125, 250, 500, 1000, 2000], 30
    trials = np.array([_leaky_predictions(seed, counts) for seed in range(repeats)])
    scores = np.array([[[r2(y, y_pred) for y_pred, y in sets] for sets in trial] for trial in trials])
    average = scores.mean(axis=0)
    typical = np.abs(scores[:, -1] - average[-1]).sum(axis=1).argmin()

    figure, (curve_ax, test_ax, fresh_ax) = panels(3, width_ratios=[1.5, 1, 1])
    fresh_look = style.but(TEST, color=style.INK, marker="x", markeredgewidth=1.2)
    curve_ax.axhline(0, **style.GUIDE)
    dots = []
    sets = [
        (test_ax, "Test rows", "claimed, on the test rows", TEST),
        (fresh_ax, "Fresh rows", "true, on fresh rows", fresh_look),
    ]
    for (ax, title, name, look), curve in zip(sets, average.T, strict=True):
        curve_ax.plot(counts, curve, label=name, **style.but(look, linestyle="-"))
        ax.plot([-3, 3], [-3, 3], label="perfect prediction", **style.BEST)
        ax.set(title=title, xlabel="prediction ŷ", ylabel="label y", xlim=(-3, 3), ylim=(-3, 3))
        dots.append(moving(ax, **look))
    log_scale(curve_ax.xaxis, [15, 100, 2000])
    curve_ax.set(title=f"Average of {repeats} tries", xlabel="noise features (log scale)", ylabel="R²")
    here = moving(curve_ax, **HERE)
    legend(figure)

    def update(count: int) -> Reading:
        i = counts.index(count)
        here.set_data([count, count], average[i])
        for dot, pair in zip(dots, trials[typical, i], strict=True):
            dot.set_data(*pair)
        numbers = "Claimed R² = {:.2f}, true R² = {:.2f}".format(*average[i])
        if count == min(counts):
            return Reading(numbers, "With 15 to pick from, there is no choice, and so no leak.", GREEN)
        sentence = f"The 15 that best match these labels by luck, out of {count:,}. The luck does not reach fresh rows."
        return Reading(numbers, sentence, AMBER)

    description = (
        "With more noise features to choose from, the claimed R² climbs above zero. The true R² stays below."
    )
    return Explorer(figure, description, update, count=ladder("noise features", 2000, counts))
