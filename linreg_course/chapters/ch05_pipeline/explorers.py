"""Chapters 5 and 12: descent watched on training and validation rows."""

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing import looks
from linreg_course.drawing.controls import LAST_STEP, rate_slider, steps_slider
from linreg_course.drawing.descent_run import (
    HEADROOM,
    Convergence,
    curve_tip,
    on_the_chart,
    steps_up_to,
    swinging_line,
)
from linreg_course.drawing.looks import TRAINING, VALIDATION
from linreg_course.drawing.numbers import log_padded, number, padded
from linreg_course.drawing.parts import best_parameters, loss_panel, sample_rows
from linreg_course.drawing.scene import Axis, Frame, Mark, Panel, Reading, Scene
from linreg_helpers.inputs import as_new_features, as_samples
from linreg_helpers.surface import CostSurface

MOST_FIXED_DOTS, MOST_MOVING_DOTS = 1000, 90
CURVES = [
    ("training MSE", looks.TRAINING_CURVE, TRAINING),
    ("validation MSE", looks.VALIDATION_CURVE, VALIDATION),
]


def training(
    X_train: ArrayLike,
    y_train: ArrayLike,
    X_valid: ArrayLike,
    y_valid: ArrayLike,
    feature: str = looks.AREA,
    target: str = looks.PRICE,
) -> Scene:
    """Training and validation loss beside the fit: a line for one feature, otherwise ŷ against y."""
    X_train, y_train = as_samples(X_train, y_train)
    X_valid, y_valid = as_samples(X_valid, y_valid)
    X_valid = as_new_features(X_valid, X_train.shape[1], None)
    surfaces = CostSurface(X_train, y_train), CostSurface(X_valid, y_valid)
    best, limit = best_parameters(X_train, y_train), surfaces[0].stable_limit
    # On its way, descent may pass lines that suit the validation rows better than its goal does.
    passed = np.array([0 * best, best, *surfaces[0].path(limit / 20, steps_up_to(20 * LAST_STEP))])
    errors = 2 * np.array([surface.cost(passed) for surface in surfaces])
    chart = loss_panel("Loss curves", LAST_STEP, log_padded([errors.min(), errors.max() * HEADROOM / 2], 2))
    ceiling = chart.y.limits[1]

    single = X_train.shape[1] == 1
    rows = sample_rows(len(y_valid), MOST_FIXED_DOTS if single else MOST_MOVING_DOTS)
    X_shown, y_shown, sampled = X_valid[rows], y_valid[rows], len(rows) < len(y_valid)
    up = Axis(target, padded(np.append(y_train, y_valid), 0.2))
    if single:
        rows = sample_rows(len(y_train), MOST_FIXED_DOTS)
        sampled |= len(rows) < len(y_train)
        across = Axis(feature, padded(np.append(X_train, X_valid), 0.04))
        marks = [
            Mark(X_train[rows, 0], y_train[rows], TRAINING, "training"),
            Mark(X_shown[:, 0], y_shown, VALIDATION, "validation"),
        ]
    else:
        across = Axis("prediction ŷ", up.limits)
        marks = [Mark(up.limits, up.limits, looks.BEST, "perfect prediction")]
    fit = Panel("Fit (a sample of the rows)" if sampled else "Fit", across, up, marks)

    def draw(learning_rate: float, steps: int) -> Frame:
        k = steps_up_to(steps)
        theta = surfaces[0].path(learning_rate, k)
        errors, curves = [2 * surface.cost(theta) for surface in surfaces], []
        for mse, (name, curve, dot) in zip(errors, CURVES, strict=True):
            shown = slice(on_the_chart(mse, ceiling))
            curves += [Mark(k[shown], mse[shown], curve, name), curve_tip(k[shown], mse[shown], ceiling, dot)]
        shown = slice(on_the_chart(errors[0], ceiling))
        if single:
            model = swinging_line(fit, k[shown], theta[shown], steps)
        else:
            *w, b = theta[shown][-1]
            model = [
                Mark(np.clip(X_shown @ w + b, *padded(up.limits, -0.01)), y_shown, VALIDATION, "validation")
            ]
        train, valid = (number(mse[-1]) for mse in errors)
        numbers = f"Training MSE = {train}, validation MSE = {valid}. Stable limit: {limit:.3g}"
        return Frame(
            [curves, model],
            Reading(numbers, *Convergence(surfaces[0], learning_rate, 0 * best).verdict(steps)),
        )

    rate = rate_slider(limit, float(10.0 ** np.floor(np.log10(limit / 2.5))))
    return Scene(
        "Left: the training and the validation MSE, step by step. Right: the model's fit at the last step.",
        [chart, fit],
        draw,
        {"learning_rate": rate, "steps": steps_slider(200)},
        play="steps",
    )
