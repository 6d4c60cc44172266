"""Chapter 8: flexible models, and penalties that tame them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing import numbers
from linreg_course.drawing.looks import (
    BEST,
    FIT,
    GUIDE,
    HERE,
    RIVAL,
    TRAINING_CURVE,
    VALIDATION_CURVE,
    but,
)
from linreg_course.drawing.numbers import padded
from linreg_course.drawing.parts import Pair, one_feature
from linreg_course.drawing.still.backdrop import draw_panel
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, log_scale, new_figure, on_a_phone, panels, styled
from linreg_helpers.inputs import Array, as_results, as_setting
from linreg_helpers.metrics import rmse
from linreg_helpers.model import Model
from linreg_helpers.penalties import soft_threshold

from .explorers import wave_panel

PANELS_A_ROW, MOST_PANELS = 5, 20


@styled
def polynomial_fits(
    x: ArrayLike, y: ArrayLike, fit: Callable[[int], Callable[[Array], Array]] | None = None
) -> Picture:
    """Least-squares fits, unless `fit(degree)` gives another function that predicts."""
    x, y = one_feature(x, y)
    panel, sentences = wave_panel("", x, y), []
    fine = np.linspace(*padded(panel.x.limits, -0.024), 200)
    figure, axes = panels(3, height=3, sharey=True)
    for ax, degree in zip(axes, (1, 3, 12), strict=True):
        predict = (
            fit(degree) if fit else np.polynomial.Polynomial.fit(x, y, min(degree, len(np.unique(x)) - 1))
        )
        draw_panel(ax, panel)
        curve, miss = predict(fine), rmse(y, predict(x))
        ax.plot(fine, curve, label="fit", zorder=1.9, **FIT)
        if np.abs(panel.y.share(curve) - 0.5).max() > 0.5:
            sentences.append(
                f"Degree {degree} misses the points by about {miss:.2g}, but swings off the chart."
            )
        else:
            sentences.append(f"Degree {degree} misses the points by about {miss:.2g}.")
        ax.set_title(f"Degree {degree}")
        ax.label_outer()
    legend(figure)
    return Picture(figure, f"Three polynomials through the same noisy points. {' '.join(sentences)}")


@styled
def error_by_degree(
    degrees: Sequence[int], training: Sequence[float], validation: Sequence[float]
) -> Picture:
    figure, (ax,) = panels()
    ax.plot(degrees, training, marker="o", label="training", **TRAINING_CURVE)
    ax.plot(degrees, validation, marker="^", label="validation", **VALIDATION_CURVE)
    log_scale(ax.yaxis)
    ax.set(xlabel="degree", ylabel="MSE (log scale)", xticks=degrees)
    legend(figure)
    sentences = []
    for sentence, errors in [
        ("Training MSE goes from {first} to {last}, and is lowest at degree {best}.", list(training)),
        ("Validation MSE goes from {first} to {last}, and is lowest at degree {best}.", list(validation)),
    ]:
        first, last = numbers.plain(errors[0]), numbers.plain(errors[-1])
        sentences.append(sentence.format(first=first, last=last, best=degrees[int(np.argmin(errors))]))
    return Picture(figure, " ".join(sentences))


@styled
def shrinkage(penalty: float) -> Picture:
    """What each penalty makes of the least-squares weight of one standardised feature."""
    penalty = as_setting(penalty, "penalty", zero_allowed=True)
    plain = np.linspace(-3, 3, 121) * (penalty or 1)
    figure, (ax,) = panels()
    ax.axhline(0, **GUIDE)
    ax.plot(plain, plain, label="no penalty", **BEST)
    ax.plot(plain, plain / (1 + penalty), label="ridge", **FIT)
    ax.plot(plain, soft_threshold(plain, penalty), label="lasso", **RIVAL)
    ax.set(xlabel="least-squares weight", ylabel=f"weight with λ = {penalty:g}")
    legend(figure)
    if not penalty:
        return Picture(
            figure, "With no penalty, ridge and lasso leave every weight as it is: the lines coincide."
        )
    return Picture(
        figure, "Ridge scales every weight down. Lasso has a flat stretch where weights become zero."
    )


@styled
def validation_curves(penalties: ArrayLike, errors: Mapping[str, Sequence[float]], plain: float) -> Picture:
    figure, (ax,) = panels()
    ax.axhline(plain, label="no penalty", **BEST)
    for (name, values), look in zip(errors.items(), (FIT, RIVAL), strict=False):
        ax.plot(penalties, values, label=name, **look)
        ax.plot(
            np.asarray(penalties)[np.argmin(values)],
            min(values),
            **but(HERE, color=look["color"]),
        )
    log_scale(ax.xaxis)
    lows = [min(values) for values in errors.values()]
    starts = [values[0] for values in errors.values()]
    ax.set(xlabel="penalty λ (log scale)", ylabel="validation MSE")
    if plain > 5 * min(lows):  # a straight axis would flatten the dips
        log_scale(ax.yaxis)
        ax.set_ylabel("validation MSE (log scale)")
    else:
        ax.set_ylim(0.9 * min(*lows, plain), 1.5 * max(*lows, *starts, plain))
    legend(figure)
    sentences = [f"The validation MSE as the penalty grows. It is {plain:,.4g} with none."]
    for name, low in zip(errors, lows, strict=True):
        sentences.append(f"With {name}, it gets down to {low:,.4g}.")
    return Picture(figure, " ".join(sentences))


@styled
def weight_paths(
    penalties: ArrayLike, models: Mapping[str, Sequence[Model]], names: Sequence[str]
) -> Picture:
    """A small panel for each feature. Those that the last method keeps longest come first."""
    paths = {method: np.array([model.w for model in fits]) for method, fits in models.items()}
    order = np.argsort(-np.count_nonzero([*paths.values()][-1], axis=0), kind="stable")[:MOST_PANELS]
    across = 2 if on_a_phone() else PANELS_A_ROW
    rows = -(-len(order) // across)
    figure = new_figure(9, 0.9 + 1.6 * rows)
    axes = figure.subplots(rows, across, sharex=True, sharey=True, squeeze=False).ravel()
    for ax, j in zip(axes, order, strict=False):
        ax.axhline(0, **GUIDE)
        for (method, weights), look in zip(paths.items(), cycle([FIT, RIVAL])):
            ax.plot(penalties, weights[:, j], label=method, **look)
        log_scale(ax.xaxis)
        ax.set_title(names[j], size=10)
    for ax in axes[len(order) :]:
        ax.set_axis_off()
    for ax in axes[-across:]:
        ax.set_xlabel("λ (log scale)")
    figure.supylabel("weight", size=10.5)  # words
    legend(figure)
    sentences = [f"The weights of {len(order)} features against the penalty, each in a panel of its own."]
    for method, weights in paths.items():
        zeros = np.sum(weights == 0, axis=1)
        sentences.append(
            f"With {method}, {zeros[0]} of {weights.shape[1]} are exactly zero at the first penalty, "
            f"and {zeros[-1]} at the last."
        )
    return Picture(figure, " ".join(sentences))


@styled
def learning_curves(sizes: Sequence[int], errors: Mapping[str, Pair]) -> Picture:
    """A panel for each title's (training MSEs, validation MSEs), against the number of training points."""
    figure, axes = panels(len(errors), sharey=True)
    sentences = [f"The MSE against the number of training points, from {sizes[0]} to {sizes[-1]}."]
    for ax, (title, pair) in zip(axes, errors.items(), strict=True):
        training, validation = as_results(pair[0], "training"), as_results(pair[1], "validation")
        ax.plot(sizes, training, marker="o", label="training", **TRAINING_CURVE)
        ax.plot(sizes, validation, marker="^", label="validation", **VALIDATION_CURVE)
        log_scale(ax.xaxis)
        log_scale(ax.yaxis)
        ax.set(title=title, xlabel="training points (log scale)", xticks=sizes)
        sentences.append(
            f"{title}: training goes from {training[0]:.2g} to {training[-1]:.2g}, "
            f"and validation from {validation[0]:.2g} to {validation[-1]:.2g}."
        )
    axes[0].set_ylabel("MSE (log scale)")
    legend(figure)
    return Picture(figure, " ".join(sentences))
