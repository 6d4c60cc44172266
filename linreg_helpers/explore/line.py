"""Chapters 1, 2 and 4: lines, splits and costs on the toy houses."""

import numpy as np
from matplotlib.path import Path
from numpy.typing import ArrayLike

from ..datasets.generated import TRUE_B, TRUE_W, toy_houses
from ..inputs import Array, seeded
from ..metrics import mae, mse
from ..plots import style
from ..plots.parts import best_parameters, contour_axes, house_axes, one_feature, segments
from ..plots.style import AMBER, FIT, GREEN, GREY, HERE, RESIDUAL, TRAINING, legend, panels, styled
from ..splits import random_split
from .controls import ladder, slider, tick_box
from .live import Explorer, Reading
from .overlay import moving

SQUARE_CODES = [Path.MOVETO, Path.LINETO, Path.LINETO, Path.LINETO, Path.CLOSEPOLY]


@styled
def fit_by_hand(x: ArrayLike, y: ArrayLike) -> Explorer:
    x, y = one_feature(x, y)
    figure, (ax,) = panels()
    ends = house_axes(ax, x, y)
    gaps, line = moving(ax, label="residuals", **RESIDUAL), moving(ax, label="your line", **FIT)
    legend(figure)
    best = least_absolute_line(x, y)
    record = mae(y, best[0] * x + best[1])

    def update(w: float, b: float) -> Reading:
        y_pred = w * x + b
        gaps.set_data(*segments(x, y, x, y_pred))
        line.set_data(ends, w * ends + b)
        miss = mae(y, y_pred)
        numbers = f"ŷ = {w:.2f}x + {b:.1f} misses by {miss:.2f} on average".replace("+ -", "− ")
        if miss < 1.03 * record:
            return Reading(numbers, f"Excellent. No line does better than {record:.2f}.", GREEN)
        return Reading(numbers, _diagnosis(x, y_pred - y))

    description = "The houses and an adjustable line, with a vertical gap from each house to the line."
    return Explorer(
        figure, description, update, w=slider("weight w", 1, 0, 5, 0.05), b=slider("bias b", 8, -2, 15, 0.1)
    )


def _diagnosis(x: Array, e: Array) -> str:
    small, large = (
        "about right" if abs(mean) < 0.5 else f"too {'high' if mean > 0 else 'low'}"
        for mean in (e[x < x.mean()].mean(), e[x >= x.mean()].mean())
    )
    if small == large:
        return f"The line is {small}."
    return f"The line is {small} for small houses, and {large} for large ones."


def least_absolute_line(x: Array, y: Array) -> Array:
    """The (w, b) with the smallest mean absolute error: some such line passes through two of the points."""
    i, j = np.nonzero(x[:, None] < x)
    w = (y[j] - y[i]) / (x[j] - x[i])
    b = y[i] - w * x[i]
    best = np.abs(np.outer(w, x) + b[:, None] - y).sum(axis=1).argmin()
    return np.array([w[best], b[best]])


@styled
def split(x: ArrayLike, y: ArrayLike) -> Explorer:
    x, y = one_feature(x, y)
    figure, (ax,) = panels()
    ends = house_axes(ax, x, y, None)
    train_dots, test_dots = moving(ax, label="training", **TRAINING), moving(ax, label="test", **style.TEST)
    line = moving(ax, label="line fitted to training", **FIT)
    legend(figure)

    def update(share: float, shuffled: bool) -> Reading:
        train, test = random_split(len(x), (share, 1 - share))
        if not shuffled:
            train, test = np.split(np.arange(len(x)), [len(train)])
        w, b = best_parameters(x[train], y[train])
        train_dots.set_data(x[train], y[train])
        test_dots.set_data(x[test], y[test])
        line.set_data(ends, w * ends + b)
        outside = np.sum((x[test] > x[train].max()) | (x[test] < x[train].min()))
        return Reading(
            f"{len(train)} to train, {len(test)} to test. Average test miss: {mae(y[test], w * x[test] + b):.2f}",
            f"Test houses outside the range of areas seen in training: {outside} of {len(test)}.",
            AMBER if outside > len(test) / 2 else GREY,
        )

    description = (
        "The houses divided into training circles and test squares. Unshuffled, all squares are on the right."
    )
    share = slider("training share", 0.8, 0.1, 0.9, 0.02)
    return Explorer(figure, description, update, share=share, shuffled=tick_box("shuffle first", False))


@styled
def squares(x: ArrayLike, y: ArrayLike) -> Explorer:
    """Squared residuals as real squares, beside the line's place on the cost."""
    x, y = one_feature(x, y)
    figure, (fit_ax, map_ax) = panels(2, height=3.5, width_ratios=[1.6, 1])
    ends = house_axes(fit_ax, x, y)
    fit_ax.set_title("Each residual, squared")
    (boxes,) = fit_ax.fill([0], [0], facecolor=(AMBER, 0.22), edgecolor=AMBER, linewidth=0.7, animated=True)
    line = moving(fit_ax, label="your line", **FIT)
    contour_axes(map_ax, x, y, ((-3, 8), (-1, 11)))
    map_ax.set_title("Its place on the cost J")
    here = moving(map_ax, **HERE)
    legend(figure)
    best = best_parameters(x, y)
    lowest = mse(y, best[0] * x + best[1]) / 2

    def update(w: float, b: float) -> Reading:
        y_pred = w * x + b
        # The axes have different scales, so a square's width is its height converted through the screen.
        pixels_across, pixels_up = fit_ax.transData.get_affine().get_matrix().diagonal()[:2]
        far = x + np.where(x < x.mean(), 1, -1) * np.abs(y_pred - y) * pixels_up / pixels_across
        low, high = np.minimum(y, y_pred), np.maximum(y, y_pred)
        corners = np.stack([[x, far, far, x, x], [low, low, high, high, low]]).T
        boxes.get_path().vertices = corners.reshape(-1, 2)
        boxes.get_path().codes = np.tile(SQUARE_CODES, len(x))
        line.set_data(ends, w * ends + b)
        here.set_data([w], [b])
        cost = mse(y, y_pred) / 2
        numbers = f"MSE = {2 * cost:.2f} (the average square), J = {cost:.2f}"
        if cost < 1.02 * lowest:
            return Reading(numbers, f"At the bottom: no line has a cost below J = {lowest:.2f}.", GREEN)
        if abs(np.mean((y_pred - y) * x)) < x.mean():
            return Reading(
                numbers, "Near the valley floor. To follow it, raise one slider and lower the other."
            )
        return Reading(numbers, f"On the valley wall. {_diagnosis(x, y_pred - y)}")

    description = (
        "Left: a line through the houses, with a square drawn on each residual. Right: the same line as "
        "one dot on the contours of the cost."
    )
    return Explorer(
        figure, description, update, w=slider("weight w", 2, 0, 5, 0.05), b=slider("bias b", 3, 0, 10, 0.1)
    )


@styled
def outlier(x: ArrayLike, y: ArrayLike) -> Explorer:
    """The last house moves up and down, under the lowest-MSE and the lowest-MAE line."""
    x, y = one_feature(x, y)
    figure, (ax,) = panels(height=3.6)
    ends = house_axes(ax, x[:-1], y[:-1])
    ends[1] = x[-1] + 0.4
    ax.set(xlim=ends, ylim=(y[-1] - 44, y[-1] + 44))
    squared, absolute = moving(ax, label="lowest MSE", **FIT), moving(ax, label="lowest MAE", **style.RIVAL)
    stray = moving(ax, label="moved house", **style.but(HERE, color=AMBER, marker="D"))
    before = best_parameters(x, y)
    ax.plot(ends, before[0] * ends + before[1], label="lowest MSE before", **style.BEST)
    legend(figure, columns=3)
    y_pred = before[0] * x + before[1]

    def update(shift: float) -> Reading:
        moved = np.append(y[:-1], y[-1] + shift)
        stray.set_data(x[-1:], moved[-1:])
        by_mse, by_mae = best_parameters(x, moved), least_absolute_line(x, moved)
        squared.set_data(ends, by_mse[0] * ends + by_mse[1])
        absolute.set_data(ends, by_mae[0] * ends + by_mae[1])
        return Reading(
            f"Lowest-MSE line: w = {by_mse[0]:.2f}. Lowest-MAE line: w = {by_mae[0]:.2f}.",
            f"Scoring the original best line, this one house multiplies the MSE by "
            f"{mse(moved, y_pred) / mse(y, y_pred):.1f} and the MAE by {mae(moved, y_pred) / mae(y, y_pred):.1f}.",
        )

    description = (
        "One house far above the rest tilts the lowest-MSE line toward it. The lowest-MAE line stays."
    )
    return Explorer(figure, description, update, shift=slider("move one price by", 40, -40, 40, 2))


@styled
def fresh_samples() -> Explorer:
    """The exact fits to many fresh sets of toy houses."""
    repeats = 40
    figure, (fit_ax, map_ax) = panels(2)
    ends = house_axes(fit_ax, *toy_houses(), None)
    lines = moving(fit_ax, label="exact fit to one data set", color=style.RED, linewidth=1, alpha=0.5)
    dots = moving(map_ax, **style.but(TRAINING, color=style.RED, alpha=0.7))
    moving(fit_ax, label="truth", **style.TRUTH).set_data(ends, TRUE_W * ends + TRUE_B)
    moving(map_ax, **style.TRUE_POINT).set_data([TRUE_W], [TRUE_B])
    fit_ax.set_title(f"{repeats} data sets, {repeats} lines")
    map_ax.set(
        title="The same lines as points", xlabel="weight w", ylabel="bias b", xlim=(1, 4), ylim=(-3, 13)
    )
    legend(figure)
    draws = seeded(0).randn(1000, repeats)

    def update(n: int, noise: float) -> Reading:
        x = np.linspace(0, 10, n)
        y = (TRUE_W * x + TRUE_B)[:, None] + noise * draws[:n]
        w = (x - x.mean()) @ y / np.sum((x - x.mean()) ** 2)
        b = y.mean(axis=0) - w * x.mean()
        lines.set_data(*segments(ends[0], w * ends[0] + b, ends[1], w * ends[1] + b))
        dots.set_data(w, b)
        return Reading(
            f"Typical distance from the truth: {np.sqrt(np.mean((w - TRUE_W) ** 2)):.2f} in w, "
            f"{np.sqrt(np.mean((b - TRUE_B) ** 2)):.2f} in b",
            f"Each line is the exact fit to its own {n:,} houses. "
            + (
                "They differ only because of the noise."
                if noise
                else "With no noise, every one is the true line."
            ),
        )

    description = "Forty fitted lines form a band around the true line. Their (w, b) form a tilted cloud."
    n = ladder("houses n", 50, [5, 10, 25, 50, 100, 200, 400, 800])
    return Explorer(figure, description, update, n=n, noise=slider("noise", 3, 0, 6, 0.5))
