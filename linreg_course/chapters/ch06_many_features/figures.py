"""Chapter 6's still figures."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import (
    AMBER,
    BLUE,
    CROWD,
    FIT,
    INK,
    RED,
    RIVAL,
    TRAINING,
    but,
)
from linreg_course.drawing.parts import best_parameters, one_feature
from linreg_course.drawing.still.diagrams import draw_table
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, panels, styled
from linreg_helpers.inputs import seeded

AREAS, ALIKE = (1200, 1800, 2400), 100  # square feet


@styled
def bedrooms(ames: pd.DataFrame) -> Picture:
    groups = {"All houses": ames} | {
        f"About {area:,} sq ft": ames[(ames["living_sqft"] - area).abs() <= ALIKE] for area in AREAS
    }
    figure, axes = panels(len(groups), height=3.1, sharex=True, sharey=True)
    slopes = []
    for ax, (title, rows) in zip(axes, groups.items(), strict=True):
        x, y = one_feature(rows["bedrooms"], rows["price_usd"] / 1000)
        ax.plot(x + seeded(0).uniform(-0.25, 0.25, len(x)), y, **(TRAINING | CROWD))
        w, b = best_parameters(x, y)
        ends = np.array([x.min(), x.max()])
        ax.plot(ends, w * ends + b, **FIT)
        ax.set(title=f"{title}\nslope {w:+.0f}", xlabel="bedrooms", xticks=range(0, 9, 2))
        slopes.append(f"{title}: slope {w:+.0f}.")
    axes[0].set_ylabel("price ($1,000)")
    return Picture(figure, f"Price against bedrooms, with a fitted line. {' '.join(slopes)}")


@styled
def two_slopes(area: ArrayLike, price: ArrayLike, new: ArrayLike, fits: dict[str, ArrayLike]) -> Picture:
    """A panel for each model's predictions, with a line for the houses where `new` is true and one for the rest."""
    (area, price), new = one_feature(area, price), np.asarray(new, dtype=bool)
    figure, axes = panels(len(fits), sharey=True)
    crosses = but(TRAINING | CROWD, color=INK, marker="x", markeredgewidth=0.6)
    groups = [("older", ~new, TRAINING | CROWD, RIVAL), ("newer", new, crosses, FIT)]  # words
    sentences = []
    for ax, (title, y_pred) in zip(axes, fits.items(), strict=True):
        slopes = []
        for name, rows, dots, look in groups:
            ax.plot(area[rows], price[rows] / 1000, label=f"{name} houses", **dots)
            ends = np.flatnonzero(rows)[[area[rows].argmin(), area[rows].argmax()]]
            ax.plot(area[ends], np.asarray(y_pred)[ends] / 1000, label=f"fit for {name}", zorder=3, **look)
            slopes.append(best_parameters(area[ends], np.asarray(y_pred)[ends])[0])
        ax.set(title=title, xlabel="living area (square feet)")
        sentences.append(
            f"{title}: the older houses' line has slope {slopes[0]:.0f}, and the newer ones' {slopes[1]:.0f}."
        )
    axes[0].set_ylabel("price ($1,000)")
    legend(figure)
    return Picture(
        figure,
        f"Price against area, for older and newer houses. {' '.join(sentences)}",
    )


@styled
def row_times_vector(X: ArrayLike, w: ArrayLike, row: int = 0) -> Picture:
    X, w = np.asarray(X, dtype=float), np.ravel(w)
    (n, d), products = X.shape, X @ w
    chosen = np.arange(n)[:, None] == range(n)[row]
    figure, (ax,) = panels(height=2.5)
    draw_table(ax, X, 0, 0, f"X: ({n}, {d})", BLUE, chosen)
    draw_table(ax, w[:, None], d + 1.2, (n - d) / 2, f"w: ({d},)", AMBER, True)
    draw_table(ax, products[:, None], d + 3.4, 0, f"X @ w: ({n},)", RED, chosen)
    for place, sign in [(d + 0.6, "@"), (d + 2.8, "=")]:
        ax.text(place, n / 2, sign, ha="center", va="center", size=16)
    terms = " + ".join(
        f"{x:g} × ({v:g})" if v < 0 else f"{x:g} × {v:g}" for x, v in zip(X[row], w, strict=True)
    )
    working = f"{terms} = {products[row]:g}"
    ax.text(d / 2 + 2.2, max(n, d) + 0.7, working, ha="center", size=12)
    ax.set(ylim=(max(n, d) + 1, -1), aspect="equal")
    ax.set_axis_off()
    return Picture(
        figure, f"One shaded row of X meets the vector w, and gives one entry of the result: {working}."
    )


@styled
def broadcasting(y_pred: ArrayLike, y: ArrayLike) -> Picture:
    """What NumPy makes of a column of predictions minus a flat array of labels."""
    y_pred, y = np.ravel(y_pred), np.ravel(y)
    n = len(y)
    figure, (ax,) = panels(height=2.5)
    draw_table(ax, y_pred[:, None], 0, 0, f"ŷ: ({n}, 1)", RED, True)
    draw_table(ax, y[None, :], 2, (n - 1) / 2, f"y: ({n},)", BLUE, True)
    draw_table(ax, y_pred[:, None] - y, n + 3, 0, f"ŷ − y: ({n}, {n})", AMBER, np.eye(n))
    for place, sign in [(1.5, "−"), (n + 2.5, "=")]:
        ax.text(place, n / 2, sign, ha="center", va="center", size=16)
    ax.set(ylim=(n + 0.1, -1), aspect="equal")
    ax.set_axis_off()
    return Picture(
        figure,
        f"A column of {n} predictions minus a row of {n} labels gives a {n} by {n} table. "
        "Only its shaded diagonal holds the real residuals.",
    )
