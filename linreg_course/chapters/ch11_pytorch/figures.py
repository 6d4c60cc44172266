"""Chapter 11's still figures."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.descent_run import curve_tip, on_the_chart
from linreg_course.drawing.looks import (
    AMBER,
    BLUE,
    GREY,
    PALE,
    RED,
    TRAINING_CURVE,
    Look,
    but,
)
from linreg_course.drawing.numbers import log_padded, plain, rounded
from linreg_course.drawing.parts import segments
from linreg_course.drawing.still.axes import error_axes
from linreg_course.drawing.still.backdrop import draw_mark
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import panels, styled
from linreg_helpers.inputs import as_count, as_results


@styled
def loss_curves(histories: Mapping[str, ArrayLike]) -> Picture:
    """Up to four training runs; the first is the correct one."""
    # A run that has overflowed is drawn like any other that leaves the chart.
    curves = {name: as_results(np.fmin(history, 1e100), repr(name)) for name, history in histories.items()}
    every, start = np.concatenate(list(curves.values())), max(mse[0] for mse in curves.values())
    low, ceiling = log_padded([every.min(), min(every.max(), 1e4 * start)], 3)
    figure, axes = panels(len(curves), height=2.8, sharey=True)
    for ax, (name, mse) in zip(axes, curves.items(), strict=True):
        error_axes(ax, len(mse) - 1, (low, ceiling))
        ax.plot(next(iter(curves.values())), color=PALE, linewidth=3)
        ax.plot(mse, **but(TRAINING_CURVE, linewidth=1.3))
        shown = on_the_chart(mse, ceiling)
        if mse[shown - 1] > ceiling:
            draw_mark(ax, curve_tip(np.arange(shown), mse[:shown], ceiling))
        ax.set_title(name)
        ax.label_outer()
    sentences = ["Training MSE by step."]
    for name, mse in curves.items():
        if mse.max() > ceiling:
            sentences.append(f"{name} leaves the chart.")
        else:
            sentences.append(f"{name} ends at {plain(rounded(mse[-1], 2))}.")
    return Picture(figure, " ".join(sentences))


@styled
def network(neurons: int) -> Picture:
    """One input, a hidden layer, and one output."""
    heights = np.linspace(-1, 1, as_count(neurons, "neurons", 2, 100))
    figure, (ax,) = panels(height=3.2)
    for end in (0, 2):
        ax.plot(*segments(end, 0, 1, heights), color=GREY, linewidth=0.9)
    circles: Look = {"linestyle": "none", "marker": "o", "markerfacecolor": "white", "markeredgewidth": 1.8}
    ax.plot(np.ones(neurons), heights, color=AMBER, markersize=min(150 / neurons, 26), **circles)
    for at, name, colour in [(0, "x", BLUE), (2, "ŷ", RED)]:
        ax.plot(at, 0, color=colour, markersize=28, **circles)
        ax.text(at, 0, name, ha="center", va="center", size=12)
    for at, title in enumerate(
        ["input", f"{neurons} neurons, each\nh = tanh(wx + b)", "output\nŷ = w·h + b"]  # words
    ):
        ax.text(at, 1.25, title, ha="center", va="bottom")
    ax.set(xlim=(-0.4, 2.4), ylim=(-1.15, 1.75))
    ax.set_axis_off()
    return Picture(
        figure,
        f"One input is joined to each of {neurons} neurons, and each of those is joined to one output.",
    )
