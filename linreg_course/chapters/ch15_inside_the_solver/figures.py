"""Chapter 15's still figures."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import (
    AMBER,
    BEST,
    BLUE,
    CONTOUR,
    FIT,
    GREY,
    GUIDE,
    HERE,
    INK,
    MINIMUM,
    PALE,
    RED,
    RESIDUAL,
    RIVAL,
    TRAINING,
    but,
)
from linreg_course.drawing.numbers import padded
from linreg_course.drawing.parts import best_parameters, one_feature
from linreg_course.drawing.still.axes import house_axes
from linreg_course.drawing.still.diagrams import draw_arrow
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, panels, styled
from linreg_course.drawing.valley import CIRCLE
from linreg_helpers.errors import InputError
from linreg_helpers.inputs import as_numbers, as_samples
from linreg_helpers.penalties import lasso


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
    sentences = [
        f"Paths over the contours of the lasso's cost, which is lowest at ({best[0]:.3g}, {best[1]:.3g})."
    ]
    for name, path in steps.items():
        along_axes = np.all(np.count_nonzero(np.diff(path, axis=0), axis=1) <= 1)
        if along_axes:
            sentences.append(f"{name} moves along one axis at a time.")
        else:
            sentences.append(f"{name} takes slanted steps.")
    return Picture(figure, " ".join(sentences))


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


@styled
def projection() -> Picture:
    figure, (ax,) = panels(height=2.8)
    ax.fill([0, 7.5, 10, 2.5], [0, 0, 2.2, 2.2], color=PALE, alpha=0.45, linewidth=0)
    origin, shadow, tip = (2.0, 0.8), (6.6, 1.3), (6.6, 4.4)
    draw_arrow(ax, origin, tip, BLUE)
    draw_arrow(ax, origin, shadow, RED)
    draw_arrow(ax, tip, shadow, AMBER)
    ax.plot([6.3, 6.3, 6.6], [1.27, 1.62, 1.65], color=INK, linewidth=1)
    ax.text(4.2, 2.9, "labels y", ha="right")
    ax.text(6.8, 3.1, "residuals e = ŷ − y")
    ax.text(6.8, 1.2, "best ŷ")
    ax.text(1.0, 0.17, "every prediction that the columns can make", style="italic")
    ax.set(xlim=(0, 10), ylim=(0, 4.6))
    ax.set_axis_off()
    return Picture(
        figure,
        "The arrow y points out of a flat sheet of possible predictions. The best prediction lies straight "
        "below its tip, and the residual arrow meets the sheet at a right angle.",
    )


@styled
def noise_bells(x: ArrayLike, y: ArrayLike, spread: float) -> Picture:
    x, y = one_feature(x, y)
    w, b = best_parameters(x, y)
    figure, (ax,) = panels()
    ends = house_axes(ax, x, y)
    ax.plot(ends, w * ends + b, label="line", **FIT)
    e = np.linspace(-3, 3, 60) * spread
    for at in np.quantile(x, [0.12, 0.47, 0.82]):
        bell = at + 0.12 * np.ptp(x) * np.exp(-(e**2) / (2 * spread**2))
        ax.fill_betweenx(w * at + b + e, at, bell, color=AMBER, alpha=0.45, label="how likely each price is")
        ax.plot([at, bell.max()], [w * at + b] * 2, marker="o", markevery=[0], markersize=4, **GUIDE)
    legend(figure)
    return Picture(
        figure, "Three sideways bell curves centred on the line: prices near it are the most likely."
    )


@styled
def stretches(X: ArrayLike) -> Picture:
    """A 2 × 2 matrix turns a circle of arrows into an oval, whose half-axes are its singular values."""
    X = as_numbers(X, "X")
    if X.shape != (2, 2):
        raise InputError(f"A page has two directions, so X needs the shape (2, 2), and not {X.shape}.")
    _, sizes, directions = np.linalg.svd(X)
    directions = directions * np.where(directions[:, :1] < 0, -1, 1)  # libraries differ in these signs
    figure, axes = panels(2, height=3.6, sharex=True, sharey=True)
    views = [("Weights w of length 1", np.eye(2)), ("Their predictions Xw", X)]
    for ax, (title, matrix) in zip(axes, views, strict=True):
        ax.axhline(0, **GUIDE)
        ax.axvline(0, **GUIDE)
        ax.plot(*(CIRCLE @ matrix.T).T, color=BLUE)
        for direction, size, look in zip(directions, sizes, (FIT, RIVAL), strict=True):
            tip = matrix @ direction
            ax.plot(
                [0, tip[0]], [0, tip[1]], marker="o", markevery=[1], label=f"stretched by {size:.3g}", **look
            )
        ax.set(title=title, aspect="equal")
    axes[0].set(xlabel="w₁", ylabel="w₂")
    axes[1].set(xlabel="sample 1", ylabel="sample 2")
    legend(figure)
    return Picture(
        figure,
        "A circle with two arrows at right angles becomes an oval, with the arrows along its axes. "
        f"One is stretched by {sizes[0]:.3g}, and the other by {sizes[1]:.3g}.",
    )
