"""The cost J from above: its contours, and a window that holds what matters."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from linreg_helpers.inputs import Array
from linreg_helpers.surface import CostSurface

from .looks import CONTOUR, MINIMUM, VALLEY_SHADES
from .numbers import padded
from .parts import best_parameters
from .scene import Axis, Mark, Panel

# Each contour's height above the lowest cost, as a share of the highest corner's.
LEVELS = np.array([0.0004, 0.002, 0.008, 0.03, 0.1, 0.25, 0.55])
_ANGLES = np.linspace(0, 2 * np.pi, 49)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def contour(X: Array, best: Array, height: float) -> Array:
    """Where J is this far above its lowest value: an ellipse. X has the two columns that the parameters multiply."""
    _, sizes, directions = np.linalg.svd(X / np.sqrt(len(X)), full_matrices=False)
    return best + np.sqrt(2 * height) * CIRCLE / np.maximum(sizes, 1e-12 * sizes[0]) @ directions


def with_ones(x: Array) -> Array:
    return np.column_stack([x, np.ones(len(x))])


def contour_heights(panel: Panel, X: Array, best: Array) -> Array:
    corners = np.array([(w, b) for w in panel.x.limits for b in panel.y.limits])
    return LEVELS * np.mean(((corners - best) @ X.T) ** 2, axis=1).max() / 2


def shading(X: Array, best: Array, heights: Array, label: str = "lowest cost") -> list[Mark]:
    """Filled contours, from the highest down to a star at the bottom."""
    unit = contour(X, np.zeros(2), 1)
    rings = [
        Mark.at((best + np.sqrt(height) * unit), {"color": CONTOUR, "linewidth": 0.5, "facecolor": shade})
        for height, shade in zip(heights, VALLEY_SHADES, strict=True)
    ]
    return [*rings[::-1], Mark.at(best, MINIMUM, label)]


def map_panel(title: str, places: ArrayLike, shape: float = 1, margin: float = 0.2) -> Panel:
    """Axes of w and b around these places, `shape` times as tall as wide.

    Both share one scale, so that right angles look right, unless that would squeeze the places into a strip.
    """
    limits = np.array([padded(values, margin) for values in np.transpose(places)])
    middle, spans = limits.mean(axis=1), np.ptp(limits, axis=1) / [1, shape]
    if spans.max() < 12 * spans.min():
        spans[:] = spans.max()
    w, b = (middle + np.outer([-0.5, 0.5], spans * [1, shape])).T
    axes = Axis("weight w", (w[0], w[1])), Axis("bias b", (b[0], b[1]))
    return Panel(title, *axes, aspect=float(spans[0] / spans[1]))


def shaded(panel: Panel, x: Array, y: Array) -> Panel:
    X, best = with_ones(x), best_parameters(x, y)
    marks = shading(X, best, contour_heights(panel, X, best))
    return replace(panel, marks=marks)


def parameter_sizes(x: Array, y: Array) -> Array:
    """The sizes of the best w and b or, where those are near zero, the sizes that would suit this data."""
    spread = float(np.std(y)) or 1.0
    return np.maximum(np.abs(best_parameters(x, y)), [spread / float(np.std(x)), spread / 2])


def landmarks(x: Array, y: Array) -> Array:
    """Descent's start and its goal, and where its first step lands at the stable limit, across the valley."""
    surface = CostSurface(x, y)
    return np.array([[0, 0], best_parameters(x, y), surface.path(surface.stable_limit, 1)])
