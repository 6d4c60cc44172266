"""Chapter 9's still figures."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import (
    CROWD,
    FIT,
    GREY,
    GUIDE,
    INK,
    PALE,
    RIVAL,
    TRAINING,
    VALIDATION,
    Look,
    but,
)
from linreg_course.drawing.numbers import padded
from linreg_course.drawing.parts import Pair, best_parameters, line_numbers, one_feature, sample_rows
from linreg_course.drawing.still.axes import house_axes, residual_axes
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, panels, styled
from linreg_helpers import datasets
from linreg_helpers.features import polynomial_features
from linreg_helpers.inputs import Array, as_labels, as_results, as_setting, seeded
from linreg_helpers.model import Model

MOST_DOTS = 3000
REWEIGHTINGS = 2000


@styled
def residuals(fits: Mapping[str, Pair], units: Sequence[str] = (), held_out: Sequence[str] = ()) -> Picture:
    """One residual plot for each title's (y, ŷ), with the mean residual in up to ten slices.

    The titles in `held_out` get the validation markers.
    """
    figure, axes = panels(len(fits), sharey=len(set(units)) <= 1)
    reach, sentences = 0.0, ["Residuals against predictions, around a line at zero."]
    for i, (ax, (title, pair)) in enumerate(zip(axes, fits.items(), strict=True)):
        y, y_pred = as_labels(pair[0]), as_results(pair[1], "y_pred")
        e, rows = y_pred - y, sample_rows(len(y), MOST_DOTS)
        look = VALIDATION if title in held_out else TRAINING
        ax.plot(y_pred[rows], e[rows], **(look | CROWD if len(y) > 200 else look))
        slices = np.array_split(np.argsort(y_pred), int(np.clip(len(y) // 15, 1, 10)))
        means = np.array([(y_pred[part].mean(), e[part].mean()) for part in slices])
        if len(means) > 2:
            ax.plot(*means.T, marker="D", markersize=4, label="average of nearby residuals", **FIT)
        residual_axes(ax, f" ({units[i]})" if units and units[i] else "")
        ax.set(title=title if len(rows) == len(y) else f"{title} (a sample of {len(rows):,})")
        reach = max(np.abs(e).max(), reach if len(set(units)) <= 1 else 0)
        ax.set_ylim(padded([-reach, reach]))
        ax.locator_params(axis="x", nbins=5)
        thirds = np.array_split(e[np.argsort(y_pred, kind="stable")], min(len(e), 3))
        middles = ", ".join(f"{part.mean():.2g}" for part in thirds)
        spreads = ", ".join(f"{part.std():.2g}" for part in thirds)
        sentences.append(
            f"{title}: from left to right, their means are {middles}, and their spreads {spreads}."
        )
    legend(figure)
    return Picture(figure, " ".join(sentences))


@styled
def mystery_residuals() -> Picture:
    random = seeded(3)
    x, noise = random.uniform(0, 10, 120), random.randn(3, 120)
    patterns = {"A": 0.35 * x * noise[0], "B": 1.8 * noise[1], "C": 0.3 * (x - 5) ** 2 + noise[2]}
    figure, axes = panels(3, height=2.5, sharey=True)
    for ax, (title, pattern) in zip(axes, patterns.items(), strict=True):
        y = 2 * x + pattern
        w, b = best_parameters(x, y)
        ax.plot(w * x + b, w * x + b - y, **but(TRAINING, markersize=3.5))
        residual_axes(ax)
        ax.set_title(title)
        ax.label_outer()
    return Picture(
        figure, "Three residual plots. A widens to the right, B is an even band, and C is an arch."
    )


@styled
def anscombe(table: pd.DataFrame) -> Picture:
    figure, axes = panels(4, height=2.6, sharex=True, sharey=True)
    ends = np.array([2, 20])
    for k, ax in enumerate(axes, 1):
        w, b = best_parameters(table[f"x{k}"], table[f"y{k}"])
        ax.plot(ends, w * ends + b, **FIT)
        ax.plot(table[f"x{k}"], table[f"y{k}"], **but(TRAINING, markersize=6))
        ax.set(title=f"Set {k}", xlabel="x")
    axes[0].set_ylabel("y")
    if not table.equals(datasets.anscombe()):
        return Picture(figure, "Four sets of points, each with its fitted line.")
    return Picture(
        figure,
        "One line through four sets: an ordinary scatter, a smooth arch, a perfect line with one outlier, "
        "and a vertical stack with one faraway point.",
    )


@styled
def penguins(table: pd.DataFrame) -> Picture:
    figure, (pooled, apart) = panels(2, sharey=True)
    pooled.set(title="All penguins together", ylabel="bill depth (mm)")
    apart.set_title("One species at a time")
    looks: list[Look] = [
        {},
        {"marker": "x", "color": INK, "markeredgewidth": 1.2},
        {"marker": "D", "markerfacecolor": "white", "markeredgewidth": 1},
    ]
    groups = [(pooled, table, but({}, color=GREY), "")] + [
        (apart, rows, look, str(species))
        for (species, rows), look in zip(table.groupby("species"), looks, strict=True)
    ]
    slopes = []
    for ax, rows, look, name in groups:
        x, y = one_feature(rows["bill_length_mm"], rows["bill_depth_mm"])
        ax.plot(x, y, label=name, alpha=0.7, **(TRAINING | look))
        w, b = best_parameters(x, y)
        ends = np.array([x.min(), x.max()])
        ax.plot(ends, w * ends + b, zorder=3, **FIT)
        ax.set_xlabel("bill length (mm)")
        slopes.append(f"{w:+.2f}")
    legend(figure)
    return Picture(
        figure,
        f"Pooled, the line's slope is {slopes[0]}. Within each species, it is {', '.join(slopes[1:])}.",
    )


@styled
def car_curves(horsepower: ArrayLike, mpg: ArrayLike, models: Sequence[Model], up_to: float = 0) -> Picture:
    """Polynomials through the cars, continued to `up_to` horsepower. A model's columns must be x, x², …"""
    x, y = one_feature(horsepower, mpg)
    figure, (ax,) = panels()
    ax.plot(x, y, label="cars", **but(TRAINING | CROWD, markersize=4))
    fine = np.linspace(x.min(), max(up_to, x.max()), 200)
    sentences = ["Fuel economy against horsepower."]
    for model, look in zip(models, cycle([RIVAL, FIT])):
        degree = len(model.w)
        curve = model.predict(polynomial_features(fine, degree))
        ax.plot(fine, curve, label=f"degree {degree}", **look)
        sentences.append(
            f"Degree {degree} starts at {curve[0]:.0f} miles per gallon, is lowest at {fine[curve.argmin()]:.0f} "
            f"horsepower, and ends at {curve[-1]:.0f}."
        )
    ax.set(xlabel="horsepower", ylabel="miles per gallon")
    if up_to > x.max():
        ax.axhline(0, **GUIDE)
        ax.axvspan(x.max(), up_to, color=PALE, alpha=0.3, linewidth=0, label="no data here")
        sentences.append(f"There are no cars beyond {x.max():.0f} horsepower.")
    legend(figure)
    return Picture(figure, " ".join(sentences))


def _huber_line(x: Array, y: Array, delta: float) -> Array:
    """By reweighted least squares, which needs no learning rate."""
    line = best_parameters(x, y)
    for _ in range(REWEIGHTINGS):
        share_of_pull = delta / np.maximum(np.abs(line[0] * x + line[1] - y), delta)
        line, before = np.polyfit(x, y, 1, w=np.sqrt(share_of_pull)), line
        if np.allclose(line, before, rtol=1e-10, atol=0):
            break
    return line


@styled
def resistant_line(x: ArrayLike, y: ArrayLike, delta: float) -> Picture:
    """The line with the lowest Huber loss, beside least squares."""
    (x, y), delta = one_feature(x, y), as_setting(delta, "delta")
    squares = best_parameters(x, y)
    huber = _huber_line(x, y, delta)
    figure, (ax,) = panels()
    ends, sentences = house_axes(ax, x, y), ["Two lines through the houses."]
    for name, line, look in [("Least squares", squares, FIT), (f"Huber, δ = {delta:g}", huber, RIVAL)]:
        said = f"{name}: {line_numbers(line, 2)}"
        ax.plot(ends, line[0] * ends + line[1], label=said, **look)
        sentences.append(f"{said}.")
    legend(figure, 1)
    return Picture(figure, " ".join(sentences))
