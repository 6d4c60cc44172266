"""Pieces that several figures and explorers share."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..exact import least_squares
from ..inputs import Array, as_labels, as_samples
from ..surface import CostSurface
from .style import AREA, CONTOUR, GUIDE, MINIMUM, PRICE, TRAINING, log_scale, padded, step_axis

Pair = tuple[ArrayLike, ArrayLike]
# Low ground is darker. Each shade is far enough from the next to survive a picture's 256-colour palette.
VALLEY_SHADES = ["#98a8ba", "#a8b8c8", "#b8c6d6", "#c8d4df", "#d8dfe9", "#e6ebef", "#eff3f8", "#ffffff"]
Window = tuple[tuple[float, float], tuple[float, float]]


def one_feature(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    X, y = as_samples(as_labels(x, "x"), y)
    return X[:, 0], y


def best_parameters(X: ArrayLike, y: ArrayLike) -> Array:
    best = least_squares(X, y)
    return np.append(best.w, best.b)


def house_axes(ax: Axes, x: Array, y: Array, label: str | None = "houses") -> Array:
    """Fixed axes of price against area, with the points unless label is None. Returns the two ends of x."""
    if label:
        ax.plot(x, y, label=label, **TRAINING)
    ends = np.array(padded(x, 0.04))
    ax.set(xlabel=AREA, ylabel=PRICE, xlim=ends, ylim=padded(np.append(y, 0), 0.12))
    return ends


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> tuple[Array, Array]:
    """Many separate strokes as one line with gaps, which draws far faster than many lines."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    return np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel()


def grid(window: Window, points: int = 120) -> Array:
    return np.stack(np.meshgrid(*(np.linspace(*limits, points) for limits in window)), axis=-1)


def shade_valley(ax: Axes, places: Array, cost: Array, lowest: Array, numbered: bool = False) -> None:
    levels = lowest + (cost.max() - lowest) * np.array([0.0004, 0.002, 0.008, 0.03, 0.1, 0.25, 0.55])
    ax.contourf(*places.T, cost.T, [0, *levels, np.inf], colors=VALLEY_SHADES)
    lines = ax.contour(*places.T, cost.T, levels, colors=CONTOUR, linewidths=0.5)
    if numbered:
        ax.clabel(lines, levels[3:].tolist(), fmt="%.0f", fontsize=9, colors="0.1")


def contour_axes(ax: Axes, x: Array, y: Array, window: Window | None = None, numbered: bool = False) -> None:
    """The cost J from above. Both axes share one scale, so that right angles look right."""
    surface, best = CostSurface(x, y), best_parameters(x, y)
    if window is None:
        reach = 0.85 * np.abs(best).max() or 1.0
        w, b = np.where(np.abs(best) > reach / 0.9, 0.6 * best, best)
        window = (w - reach, w + reach), (b - reach, b + reach)
    theta = grid(window, 200)
    shade_valley(ax, theta, surface.cost(theta), surface.cost(best), numbered)
    ax.plot(*best, label="lowest cost", **MINIMUM)
    ax.set(xlabel="weight w", ylabel="bias b", xlim=window[0], ylim=window[1], aspect="equal")


def error_axes(ax: Axes, last_step: int, limits: Sequence[float], steps: str = "steps") -> None:
    step_axis(ax, last_step, steps)
    log_scale(ax.yaxis)
    ax.set(ylabel="MSE (log scale)", ylim=limits)


def residual_axes(ax: Axes, units: str = "") -> None:
    ax.axhline(0, **GUIDE)
    ax.set(xlabel=f"prediction ŷ{units}", ylabel=f"residual ŷ − y{units}")


def sample_rows(n: int, most: int) -> list[int]:
    """All the rows, or a seeded random sample where drawing them all would be slow and no clearer."""
    return list(range(n)) if n <= most else np.random.RandomState(0).choice(n, most, replace=False).tolist()
