"""Chapter 8: what a penalty does to a curve, and to two weights."""

import numpy as np
from numpy.typing import ArrayLike

from ..features import polynomial_features
from ..inputs import seeded
from ..metrics import mse
from ..penalties import lasso, ridge
from ..plots import style
from ..plots.complexity import FINE_X, wave_axes
from ..plots.parts import Pair, best_parameters, grid, one_feature, segments, shade_valley
from ..plots.style import AMBER, FIT, GREEN, GREY, HERE, RIVAL, legend, log_scale, panels, styled
from ..scaling import Standardizer
from ..surface import CostSurface
from .controls import ladder, log_slider
from .live import Explorer, Reading
from .overlay import moving
from .story import number

TOP_DEGREE = 12


@styled
def degree_and_penalty(x: ArrayLike, y: ArrayLike, validation: Pair) -> Explorer:
    """Ridge on standardised powers of x."""
    (x, y), (x_valid, y_valid) = one_feature(x, y), one_feature(*validation)
    scaler = Standardizer.fit(polynomial_features(x, TOP_DEGREE))
    Z, Z_valid, Z_fine = (scaler.transform(polynomial_features(v, TOP_DEGREE)) for v in (x, x_valid, FINE_X))
    figure, (fit_ax, weight_ax) = panels(2, width_ratios=[1.5, 1])
    fit_ax.plot(x_valid, y_valid, label="validation", **style.but(style.VALIDATION, alpha=0.3, markersize=4))
    wave_axes(fit_ax, x, y)
    curve = moving(fit_ax, label="fit", **FIT)
    log_scale(weight_ax.yaxis)
    weight_ax.set(
        title="Weights (standardised)", xlabel="power of x", ylabel="|w| (log scale)", ylim=(1e-3, 1e5)
    )
    weight_ax.set(xlim=(0.3, TOP_DEGREE + 0.7), xticks=[1, 3, 6, 9, 12])
    fit_ax.set_title("The curve")
    bars = moving(weight_ax, color=style.RED, linewidth=8, solid_capstyle="butt")
    legend(figure)
    fits = [ridge(Z[:, :degree], y, 0) for degree in range(1, TOP_DEGREE + 1)]
    record = min(mse(y_valid, model.predict(Z_valid[:, : len(model.w)])) for model in fits)

    def update(degree: int, penalty: float) -> Reading:
        model = ridge(Z[:, :degree], y, penalty)
        curve.set_data(FINE_X, np.clip(model.predict(Z_fine[:, :degree]), -50, 50))
        powers = np.arange(1, degree + 1)
        bars.set_data(*segments(powers, 1e-3, powers, np.maximum(np.abs(model.w), 1e-3)))
        train, valid = mse(y, model.predict(Z[:, :degree])), mse(y_valid, model.predict(Z_valid[:, :degree]))
        numbers = f"Training MSE = {number(train, 3)}, validation MSE = {number(valid, 3)}"
        if valid < 1.5 * record:
            return Reading(
                numbers, "A good balance: it follows the wave and ignores most of the noise.", GREEN
            )
        if train > 0.7 * record:
            return Reading(numbers, "Underfitting: too stiff to follow even the training points.", AMBER)
        return Reading(
            numbers, "Overfitting: close to the training points, but much worse on new ones.", AMBER
        )

    description = "A polynomial through noisy points, and its weights. Wild curves go with enormous weights."
    penalties = [0, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]
    degree = ladder("degree", TOP_DEGREE, range(1, TOP_DEGREE + 1))
    return Explorer(figure, description, update, degree=degree, penalty=ladder("penalty λ", 0, penalties))


@styled
def ridge_and_lasso() -> Explorer:
    """Two weights under each penalty, with the set of weights that would pay the same penalty."""
    first, second, noise = seeded(0).randn(3, 200)
    X = np.column_stack([first, 0.3 * first + second])
    X = Standardizer.fit(X).transform(X)
    y = X @ [2.5, 0.8] + 0.5 * noise
    surface, best, window = CostSurface(X, y), best_parameters(X, y), ((-3.5, 5.0), (-3.0, 3.2))
    weights = grid(window)
    cost = surface.cost(np.dstack([weights, np.full(weights.shape[:2], best[2])]))

    figure, axes = panels(2, height=3.6, sharey=True)
    angle = np.linspace(0, 2 * np.pi, 81)
    circle = np.c_[np.cos(angle), np.sin(angle)]
    H = X.T @ X / len(X)
    unit_contour = circle @ np.linalg.inv(np.linalg.cholesky(H))
    parts = []
    for ax, (solver, norm, look) in zip(axes, [(ridge, 2, FIT), (lasso, 1, RIVAL)], strict=True):
        shade_valley(ax, weights, cost, surface.cost(best))
        ax.axhline(0, **style.GUIDE)
        ax.axvline(0, **style.GUIDE)
        ax.plot(*best[:2], label="least squares", **style.MINIMUM)
        ax.set(title=solver.__name__.capitalize(), xlabel="w₁", aspect="equal")
        fence = moving(ax, label=f"same {solver.__name__} penalty", **style.but(look, linewidth=1.5))
        level = moving(ax, label="same cost J", **style.BEST)
        parts.append(
            (solver, norm, fence, level, moving(ax, **style.but(HERE, color=look["color"], markersize=10)))
        )
    axes[0].set_ylabel("w₂")
    legend(figure)

    def update(penalty: float) -> Reading:
        found = []
        for solver, norm, fence, level, dot in parts:
            found.append(w := solver(X, y, penalty).w)
            fence.set_data(
                *(circle / np.linalg.norm(circle, norm, axis=1)[:, None] * np.linalg.norm(w, norm)).T
            )
            level.set_data(*(best[:2] + unit_contour * np.sqrt((w - best[:2]) @ H @ (w - best[:2]))).T)
            dot.set_data(*w[:, None])
        numbers = "Ridge: w = ({:.2f}, {:.2f}).   Lasso: w = ({:.2f}, {:.2f}).".format(*found[0], *found[1])
        sentence = [
            "The lasso has dropped both features. Ridge's weights are small, but still not zero.",
            "The lasso sits on a corner of its diamond: w₂ is exactly zero. Ridge keeps both weights.",
            "Both penalties pull the weights from the star toward zero.",
        ][np.count_nonzero(found[1])]
        return Reading(numbers, sentence, GREY)

    description = (
        "Contours of J over two weights. Ridge's answer lies on a circle, and the lasso's on a diamond."
    )
    return Explorer(figure, description, update, penalty=log_slider("penalty λ", 10**-0.2, -2, 0.7, 0.05))
