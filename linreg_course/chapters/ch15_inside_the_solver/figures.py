"""Chapter 15: what a solver sees, in two dimensions."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import as_samples
from ..penalties import lasso
from ..scenes.looks import BEST, CONTOUR, FIT, GREY, GUIDE, HERE, MINIMUM, RESIDUAL, RIVAL, TRAINING, but
from ..scenes.numbers import padded
from ..scenes.valley import CIRCLE
from .picture import Picture
from .style import legend, panels, styled


@styled
def many_weights(total: float) -> Picture:
    """All the weights with w₁ + w₂ = total, and the shortest of them."""
    figure, (ax,) = panels(height=3.6)
    w1, half = np.array([-0.5, 1.5]) * total, total / 2
    ax.axhline(0, **GUIDE)
    ax.axvline(0, **GUIDE)
    ax.plot(w1, total - w1, label=f"equally good: w₁ + w₂ = {total:g}", **FIT)
    ax.plot(*(CIRCLE * half * np.sqrt(2)).T, label="equally long", **BEST)
    ax.plot([0, half], [0, half], **but(GUIDE, linewidth=1.5))
    ax.plot(half, half, label="shortest", **MINIMUM)
    ax.set(xlabel="w₁", ylabel="w₂", aspect="equal")
    legend(figure)
    return Picture(
        figure,
        "The best weights form a whole line. A circle around zero just touches it, at the shortest pair.",
    )


@styled
def lasso_paths(
    Z: ArrayLike, y: ArrayLike, penalty: float, paths: Mapping[str, ArrayLike], names: Sequence[str]
) -> Picture:
    """Each solver's steps, over the contours of the lasso's cost for two standardised features."""
    Z, y = as_samples(Z, y)
    best, steps = lasso(Z, y, penalty).w, {name: np.asarray(path) for name, path in paths.items()}
    every = np.vstack([best, [0, 0], *steps.values()])
    w = np.stack(np.meshgrid(*(np.linspace(*padded(values, 0.3), 121) for values in every.T)), axis=-1)
    curvature, pull = Z.T @ Z / len(y), Z.T @ (y - y.mean()) / len(y)
    cost = np.sum((w @ curvature / 2 - pull) * w + penalty * np.abs(w), axis=-1)
    figure, axes = panels(len(steps), sharey=True)
    for ax, (name, path), look in zip(axes, steps.items(), (FIT, RIVAL), strict=False):
        ax.contour(*w.transpose(2, 0, 1), np.sqrt(cost - cost.min()), 14, colors=CONTOUR, linewidths=0.6)
        ax.axhline(0, **GUIDE)
        ax.axvline(0, **GUIDE)
        ax.plot(*path.T, marker="o", markersize=3.5, **but(look, linestyle="-", linewidth=1.4))
        ax.plot(*path[0], label="start", **but(HERE, color=GREY))
        ax.plot(*best, label="lowest cost", **MINIMUM)
        ax.set(title=name, xlabel=f"weight of {names[0]}")
    axes[0].set_ylabel(f"weight of {names[1]}")
    legend(figure)
    return Picture(
        figure,
        "Two paths over contours that have corners where a weight is zero. Coordinate descent moves along one axis "
        "at a time, and proximal descent takes slanted steps.",
    )


@styled
def shadow(x: ArrayLike, y: ArrayLike) -> Picture:
    """Two samples, with an axis for each: the labels, and their projection onto one column."""
    column, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    best = column * (column @ y) / (column @ column)
    figure, (ax,) = panels(height=3.6)
    reach = np.outer([-0.3, 1.3], column) * np.linalg.norm(y) / np.linalg.norm(column)
    ax.axhline(0, **GUIDE)
    ax.axvline(0, **GUIDE)
    ax.plot(*np.vstack([reach, best]).T, label="every possible ŷ = wx", **FIT)
    ax.plot(*np.transpose([y, best]), label="residuals", **but(RESIDUAL, linewidth=2))
    back, up = (0.06 * np.linalg.norm(y) * v / (np.linalg.norm(v) or 1) for v in (-column, y - best))
    ax.plot(*np.transpose([best + back, best + back + up, best + up]), **GUIDE)
    for point, name, look in [(y, "y", but(TRAINING, markersize=8)), (best, "best ŷ", HERE)]:
        ax.plot(*point, **look)
        ax.annotate(
            f"{name} = ({point[0]:.3g}, {point[1]:.3g})", tuple(point), (9, -10), textcoords="offset points"
        )
    ax.set(xlabel="sample 1", ylabel="sample 2", aspect="equal")
    legend(figure)
    return Picture(
        figure,
        "The labels are one point, and the possible predictions a line through zero. The shortest way from the "
        "point to the line meets it at a right angle.",
    )
