"""Chapter 10's still figures."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from linreg_course.drawing.looks import (
    FIT,
    TEST,
    TRAINING,
    VALIDATION,
    but,
)
from linreg_course.drawing.numbers import padded
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, panels, styled
from linreg_helpers.inputs import Array
from linreg_helpers.metrics import rmse
from linreg_helpers.splits import Rows


@styled
def co2_splits(
    year: Array,
    ppm: Array,
    splits: Mapping[str, Sequence[Rows]],
    forecast: Callable[[Rows], Array],
    name: str = "fit",
) -> Picture:
    figure, axes = panels(2, sharey=True)
    misses = []
    for ax, (title, (train, test)) in zip(axes, splits.items(), strict=True):
        ax.plot(year[train], ppm[train], label="training", **but(TRAINING, markersize=3))
        ax.plot(year[test], ppm[test], label="test", **but(TEST, markersize=4))
        y_pred = forecast(train)
        ax.plot(year, y_pred, label=name, **FIT)
        misses.append(f"{title}: the curve misses the test months by {rmse(ppm[test], y_pred[test]):.1f}.")
        ax.set(title=title, xlabel="year", ylim=padded(ppm, 0.2))
    axes[0].set_ylabel("CO₂ (parts per million)")
    legend(figure)
    return Picture(figure, f"Training and test months, with the {name}. {' '.join(misses)}")


@styled
def folds(pairs: Sequence[tuple[Rows, Rows]]) -> Picture:
    figure, (ax,) = panels(height=2.5)
    for k, (train, held_out) in enumerate(pairs, 1):
        ax.plot(train, np.full(len(train), k), label="fit on these", **but(TRAINING, markersize=6))
        ax.plot(
            held_out,
            np.full(len(held_out), k),
            label="score on these",
            **but(VALIDATION, markersize=10),
        )
    ax.set(xlabel="row number", ylabel="round", yticks=range(1, len(pairs) + 1), ylim=(len(pairs) + 0.6, 0.4))
    ax.locator_params(axis="x", integer=True)
    legend(figure)
    description = f"{len(pairs)} rounds over the same rows."
    rows = np.unique(np.concatenate([part for pair in pairs for part in pair]))
    if np.array_equal(np.sort(np.concatenate([held_out for _, held_out in pairs])), rows):
        description += " Each row is held out in exactly one round."
    return Picture(figure, description)
