"""Chapters 5 and 12: descent watched on training and validation rows."""

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import as_samples
from ..plots import style
from ..plots.names import label_axis
from ..plots.parts import best_parameters, error_axes, sample_rows
from ..plots.style import TRAINING, VALIDATION, legend, padded, panels, styled
from ..surface import CostSurface
from .controls import LAST_STEP, rate_slider, steps_slider
from .descent import HEADROOM, MovingLine
from .live import Explorer, Reading
from .overlay import moving
from .story import number, verdict, visible_part

MOST_FIXED_DOTS, MOST_MOVING_DOTS = 1000, 90


@styled
def training(
    X_train: ArrayLike,
    y_train: ArrayLike,
    X_valid: ArrayLike,
    y_valid: ArrayLike,
    feature: str = style.AREA,
    target: str = style.PRICE,
) -> Explorer:
    """Training and validation loss beside the fit: a line for one feature, otherwise ŷ against y."""
    X_train, y_train = as_samples(X_train, y_train)
    X_valid, y_valid = as_samples(X_valid, y_valid)
    surfaces = CostSurface(X_train, y_train), CostSurface(X_valid, y_valid)
    best = best_parameters(X_train, y_train)
    start, lowest = 2 * np.array([s.cost(np.array([0 * best, best])) for s in surfaces]).T
    ceiling = HEADROOM * start.max()

    figure, (curve_ax, fit_ax) = panels(2)
    error_axes(curve_ax, LAST_STEP, (max(lowest.min() / 2, ceiling * 1e-12), ceiling))
    curve_ax.set_title("Loss curves")
    looks = {"training MSE": style.TRAINING_CURVE, "validation MSE": style.VALIDATION_CURVE}
    curves = [moving(curve_ax, label=name, **look) for name, look in looks.items()]

    tips = [moving(curve_ax, **look) for look in (TRAINING, VALIDATION)]

    single = X_train.shape[1] == 1
    rows = sample_rows(len(y_valid), MOST_FIXED_DOTS if single else MOST_MOVING_DOTS)
    X_shown, y_shown = X_valid[rows], y_valid[rows]
    sampled = len(rows) < len(y_valid)
    limits = padded(np.append(y_train, y_valid), 0.2)
    if single:
        rows = sample_rows(len(y_train), MOST_FIXED_DOTS)
        sampled |= len(rows) < len(y_train)
        fit_ax.plot(X_train[rows], y_train[rows], label="training", **TRAINING)
        fit_ax.plot(X_shown, y_shown, label="validation", **VALIDATION)
        ends = np.array(padded(np.append(X_train, X_valid), 0.04))
        line = MovingLine(fit_ax, ends)
        fit_ax.set(xlim=ends, ylim=limits)
        label_axis(fit_ax.xaxis, feature, "feature")
    else:
        fit_ax.plot(limits, limits, label="perfect prediction", **style.BEST)
        dots = moving(fit_ax, label="validation", **VALIDATION)
        fit_ax.set(xlim=limits, ylim=limits, xlabel="prediction ŷ")
        fit_ax.locator_params(axis="x", nbins=4)
    label_axis(fit_ax.yaxis, target, "target")
    fit_ax.set_title("Fit (a sample of the rows)" if sampled else "Fit")
    legend(figure)

    def update(learning_rate: float, steps: int) -> Reading:
        k, theta = visible_part(surfaces[0], learning_rate, steps, ceiling)
        for curve, tip, surface in zip(curves, tips, surfaces, strict=True):
            curve.set_data(k, mse := 2 * surface.cost(theta))
            tip.set_data(k[-1:], mse[-1:])
        if single:
            line.show(k, theta, steps)
        else:
            dots.set_data(np.clip(X_shown @ theta[-1, :-1] + theta[-1, -1], *padded(limits, -0.01)), y_shown)
        train, valid = (number(2 * s.cost(surfaces[0].path(learning_rate, steps)), 2) for s in surfaces)
        numbers = (
            f"Training MSE = {train}, validation MSE = {valid}. Stable limit: {surfaces[0].stable_limit:.3g}"
        )
        return Reading(numbers, *verdict(surfaces[0], learning_rate, steps))

    description = (
        "Left: the training and the validation MSE, step by step. Right: the model's fit at the last step."
    )
    limit = surfaces[0].stable_limit
    rate = rate_slider(limit, 10.0 ** np.floor(np.log10(limit / 2.5)))
    return Explorer(figure, description, update, learning_rate=rate, steps=steps_slider(200))
