"""Chapter 5's still figures."""

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import (
    CROWD,
    FIT,
    TEST,
    TRAINING,
    TRAINING_CURVE,
    TRUTH,
)
from linreg_course.drawing.numbers import log_padded, plain
from linreg_course.drawing.parts import Pair, from_true_line, one_feature
from linreg_course.drawing.still.axes import error_axes, house_axes
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, panels, styled
from linreg_helpers.datasets.generated import TRUE_B, TRUE_W
from linreg_helpers.inputs import as_results


@styled
def training_report(history: ArrayLike, train: Pair, test: Pair, w: float, b: float) -> Picture:
    """The loss curve beside the fit. history[k] is the training MSE after k epochs."""
    history = as_results(history, "history")
    figure, (curve, fit) = panels(2)
    error_axes(
        curve,
        len(history) - 1,
        log_padded([history.min(), min(history.max(), 1e6 * history[0])], 2),
        "epochs",  # words
    )
    curve.plot(history, **TRAINING_CURVE)
    curve.set(title="Loss curve", ylabel="training MSE (log scale)")
    x, y = np.append(train[0], test[0]), np.append(train[1], test[1])
    ends = house_axes(fit, x, y, None)
    fit.plot(*train, label="training", **TRAINING)
    fit.plot(*test, label="test", **TEST)
    fit.plot(ends, w * ends + b, label="fitted line", **FIT)
    equation = f"ŷ = {w:.3g}x + {b:.3g}"
    left = f"Left: the training MSE goes from {plain(history[0])} to {plain(history[-1])}."
    right = f"Right: training and test houses, with the fitted line {equation}."
    if from_true_line(x, y):
        right = f"Right: training and test houses, with the fitted line {equation} and the true line."
        fit.plot(ends, TRUE_W * ends + TRUE_B, label="true line", **TRUTH)
    fit.set_title("Fit")
    legend(figure)
    return Picture(figure, f"{left} {right}")


@styled
def ames_line(area: ArrayLike, price: ArrayLike, w: float, b: float) -> Picture:
    area, price = one_feature(area, price)
    figure, (ax,) = panels()
    ax.plot(area, price / 1000, label=f"{len(area):,} houses", **(TRAINING | CROWD))
    ends = np.array([area.min(), area.max()])
    ax.plot(ends, (w * ends + b) / 1000, label="fitted line", **FIT)
    ax.set(xlabel="living area (square feet)", ylabel="price ($1,000)")
    legend(figure)
    worst = np.abs(w * area + b - price).argmax()
    return Picture(
        figure,
        f"Price against living area for {len(area):,} houses, with a line of slope {w:,.0f}. The furthest from it "
        f"has {area[worst]:,.0f} square feet, and sold for {price[worst]:,.0f} where the line says "
        f"{w * area[worst] + b:,.0f}.",
    )
