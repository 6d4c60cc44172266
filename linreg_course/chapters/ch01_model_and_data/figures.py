"""Chapters 1, 4 and 5: points, and lines through them."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..datasets.generated import TRUE_B, TRUE_W
from ..inputs import Array, as_results
from ..model import Model
from ..scenes.looks import (
    AREA,
    CROWD,
    FIT,
    HERE,
    INDIGO,
    INK,
    RESIDUAL,
    TEST,
    TRAINING,
    TRAINING_CURVE,
    TRUTH,
    VALIDATION,
)
from ..scenes.numbers import log_padded, padded, plain
from ..scenes.parts import (
    Pair,
    best_parameters,
    from_true_line,
    one_feature,
    segments,
)
from .parts import error_axes, house_axes
from .picture import Picture
from .style import legend, panels, styled


@styled
def houses(x: ArrayLike, y: ArrayLike) -> Picture:
    x, y = one_feature(x, y)
    figure, (ax,) = panels(height=3.1)
    house_axes(ax, x, y)
    trend = "rising" if best_parameters(x, y)[0] > 0 else "falling"
    return Picture(figure, f"Price against area for {len(x)} houses: a {trend} band of scattered points.")


@styled
def slope_and_intercept(w: float, b: float) -> Picture:
    figure, (ax,) = panels(height=3.1)
    x = np.array([0.0, 5.0])
    ax.plot(x, w * x + b, **FIT)
    ax.plot(0, b, clip_on=False, zorder=5, **HERE)
    ax.plot([2, 3, 3], [2 * w + b, 2 * w + b, 3 * w + b], color=INK, linewidth=1.3)
    for text, place, offset in [
        (f"at x = 0 the height is b = {b:g}", (0, b), (10, -14)),
        ("1 across", (2.5, 2 * w + b), (-22, -14)),
        (f"w = {w:g} up", (3, 2.5 * w + b), (6, -4)),
    ]:
        ax.annotate(text, place, offset, textcoords="offset points")
    ax.set(xlabel=AREA, ylabel="prediction ŷ ($10,000)", xlim=x, ylim=padded([0, b, 5 * w + b], 0.02))
    return Picture(figure, f"A line that starts at height {b:g} and climbs by {w:g} for each 1 across.")


@styled
def residual_gaps(x: ArrayLike, y: ArrayLike, w: float, b: float, axes: Sequence[str] = ()) -> Picture:
    x, y = one_feature(x, y)
    figure, (ax,) = panels()
    ax.plot(*segments(x, y, x, w * x + b), label="residuals", **RESIDUAL)
    ends = house_axes(ax, x, y, "samples" if axes else "houses")
    ax.plot(ends, w * ends + b, label=f"ŷ = {w:.3g}x + {b:.3g}", **FIT)
    ax.set_ylim(padded([*y, *(w * x + b), y[0] if axes else 0], 0.12))
    if axes:
        ax.set(xlabel=axes[0], ylabel=axes[1])
    legend(figure)
    above = np.sum(y > w * x + b)
    return Picture(
        figure, f"A line with a vertical gap to each point. {above} of {len(x)} points lie above it."
    )


@styled
def memoriser(train: Pair, new: Pair, memorise: Callable[[Array], Array], line: Model) -> Picture:
    x, y = one_feature(*train)
    figure, axes = panels(2, sharey=True)
    fine = np.linspace(x.min(), x.max(), 1500)
    for ax, title in zip(axes, ["On the houses it has seen", "On new houses"], strict=True):
        house_axes(ax, x, y, None)
        ax.plot(fine, memorise(fine), label="memoriser", color=INDIGO, linewidth=1.1)
        ax.plot(fine, line.predict(fine), label="line", **FIT)
        ax.set_title(title)
        ax.label_outer()
    axes[0].plot(x, y, label="training houses", **TRAINING)
    axes[1].plot(*new, label="new houses", zorder=1, alpha=0.45, **VALIDATION)
    legend(figure)
    return Picture(
        figure,
        "A jagged staircase passes through every training house, while a straight line runs between them. "
        "New houses scatter around the line and ignore the staircase's jumps.",
    )


@styled
def training_report(history: ArrayLike, train: Pair, test: Pair, w: float, b: float) -> Picture:
    """The loss curve beside the fit. history[k] is the training MSE after k epochs."""
    history = as_results(history, "history")
    figure, (curve, fit) = panels(2)
    error_axes(
        curve,
        len(history) - 1,
        log_padded([history.min(), min(history.max(), 1e6 * history[0])], 2),
        "epochs",
    )
    curve.plot(history, **TRAINING_CURVE)
    curve.set(title="Loss curve", ylabel="training MSE (log scale)")
    x, y = np.append(train[0], test[0]), np.append(train[1], test[1])
    ends = house_axes(fit, x, y, None)
    fit.plot(*train, label="training", **TRAINING)
    fit.plot(*test, label="test", **TEST)
    fit.plot(ends, w * ends + b, label="fitted line", **FIT)
    if known := from_true_line(x, y):
        fit.plot(ends, TRUE_W * ends + TRUE_B, label="true line", **TRUTH)
    fit.set_title("Fit")
    legend(figure)
    return Picture(
        figure,
        f"Left: the training MSE goes from {plain(history[0])} to {plain(history[-1])}. Right: training and test "
        f"houses, with the fitted line ŷ = {w:.3g}x + {b:.3g}{' and the true line' * known}.",
    )


@styled
def ames_line(area: ArrayLike, price: ArrayLike, w: float, b: float) -> Picture:
    area, price = one_feature(area, price)
    figure, (ax,) = panels()
    ax.plot(area, price / 1000, label=f"{len(area):,} houses", **(TRAINING | CROWD))
    ends = np.array([area.min(), area.max()])
    ax.plot(ends, (w * ends + b) / 1000, label="fitted line", **FIT)
    ax.set(xlabel="living area (square feet)", ylabel="price ($1,000)")
    legend(figure)
    return Picture(
        figure,
        "Price against living area in Ames, with a rising line. The points fan out as houses get larger, "
        "and three huge houses lie far below the line.",
    )
