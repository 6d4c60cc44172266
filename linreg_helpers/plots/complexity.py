"""Chapter 8: flexible models, and penalties that tame them."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..datasets.generated import true_wave
from ..inputs import Array
from ..model import Model
from ..penalties import soft_threshold
from . import style
from .picture import Picture
from .style import FIT, GUIDE, RIVAL, TRAINING, TRUTH, legend, log_scale, panels, styled

FINE_X = np.linspace(-1, 1, 200)


def wave_axes(ax: Axes, x: ArrayLike, y: ArrayLike) -> None:
    ax.plot(x, y, label="training", zorder=3, **style.but(TRAINING, markersize=6))
    ax.plot(FINE_X, true_wave(FINE_X), label="truth", **TRUTH)
    ax.set(xlabel="x", ylabel="y", xlim=(-1.05, 1.05), ylim=(-2.4, 2.4), xticks=[-1, 0, 1])


@styled
def polynomial_fits(x: ArrayLike, y: ArrayLike, fit: Callable[[int], Callable[[Array], Array]]) -> Picture:
    figure, axes = panels(3, height=3, sharey=True)
    for ax, degree in zip(axes, (1, 3, 12), strict=True):
        wave_axes(ax, x, y)
        ax.plot(FINE_X, fit(degree)(FINE_X), label="fit", **FIT)
        ax.set_title(f"Degree {degree}")
        ax.label_outer()
    legend(figure)
    return Picture(
        figure,
        "Three fits to a noisy wave. Degree 1 misses the wave, degree 3 follows it, and degree 12 passes "
        "close to every point but swings off the chart between them.",
    )


@styled
def error_by_degree(
    degrees: Sequence[int], training: Sequence[float], validation: Sequence[float]
) -> Picture:
    figure, (ax,) = panels()
    ax.plot(degrees, training, marker="o", label="training", **style.TRAINING_CURVE)
    ax.plot(degrees, validation, marker="^", label="validation", **style.VALIDATION_CURVE)
    log_scale(ax.yaxis)
    ax.set(xlabel="degree", ylabel="MSE (log scale)", xticks=degrees)
    legend(figure)
    best = degrees[int(np.argmin(validation))]
    return Picture(
        figure, f"Training MSE only falls. Validation MSE is lowest at degree {best}, then climbs."
    )


@styled
def shrinkage(penalty: float) -> Picture:
    """What each penalty makes of the least-squares weight of one standardised feature."""
    plain = np.linspace(-3, 3, 121) * penalty
    figure, (ax,) = panels()
    ax.axhline(0, **GUIDE)
    ax.plot(plain, plain, label="no penalty", **style.BEST)
    ax.plot(plain, plain / (1 + penalty), label="ridge", **FIT)
    ax.plot(plain, [soft_threshold(value, penalty) for value in plain], label="lasso", **RIVAL)
    ax.set(xlabel="least-squares weight", ylabel=f"weight with λ = {penalty:g}")
    legend(figure)
    return Picture(
        figure, "Ridge scales every weight down. Lasso has a flat stretch where weights become zero."
    )


@styled
def validation_curves(penalties: ArrayLike, errors: Mapping[str, Sequence[float]], plain: float) -> Picture:
    figure, (ax,) = panels()
    ax.axhline(plain, label="no penalty", **style.BEST)
    for (name, values), look in zip(errors.items(), (FIT, RIVAL), strict=True):
        ax.plot(penalties, values, label=name, **look)
        ax.plot(
            np.asarray(penalties)[np.argmin(values)],
            min(values),
            **style.but(style.HERE, color=look["color"]),
        )
    log_scale(ax.xaxis)
    ax.set(xlabel="penalty λ (log scale)", ylabel="validation MSE", ylim=(0.6 * plain, 1.6 * plain))
    legend(figure)
    return Picture(
        figure, "For ridge and lasso alike, the validation MSE dips as the penalty grows, then climbs."
    )


@styled
def weight_paths(
    penalties: ArrayLike, models: Mapping[str, Sequence[Model]], names: Sequence[str]
) -> Picture:
    """One line per weight. The four that the last method keeps longest are named; the others are grey."""
    paths = {method: np.array([model.w for model in fits]) for method, fits in models.items()}
    named = np.argsort(-np.count_nonzero([*paths.values()][-1], axis=0), kind="stable")[:4]
    dashes = dict(zip(named, ["-", "--", "-.", ":"], strict=False))
    figure, axes = panels(2, sharey=True)
    for ax, (method, weights) in zip(axes, paths.items(), strict=True):
        ax.axhline(0, **GUIDE)
        ax.plot(penalties, np.delete(weights, named, axis=1), color=style.PALE, linewidth=1.2)
        for j, dash in dashes.items():
            ax.plot(penalties, weights[:, j], color=style.INK, linestyle=dash, linewidth=1.7, label=names[j])
        ax.plot([], [], color=style.PALE, label="the others")
        log_scale(ax.xaxis)
        ax.set(title=method.capitalize(), xlabel="penalty λ (log scale)")
    axes[0].set_ylabel("weight ($1,000 per spread)")
    legend(figure)
    return Picture(
        figure,
        "As the penalty grows, ridge's weights even out and fade toward zero, while the lasso's reach "
        "exactly zero one after another.",
    )
