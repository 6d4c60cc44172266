"""Plain charts, of numbers that a lesson has computed itself."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import BEST, BLUE, CROWD, FIT, GREY, RED, RIVAL, TRAINING, TRUTH, but
from linreg_course.drawing.numbers import padded, plain
from linreg_course.drawing.parts import Pair
from linreg_helpers.errors import InputError
from linreg_helpers.inputs import Array, as_labels, as_results

from .picture import Picture
from .style import legend, log_scale, panels, styled

LOOKS = [FIT, RIVAL, but(FIT, color=GREY, linestyle="--"), BEST]


def _course(name: str, x: Array, y: Array) -> str:
    """A curve in words. x is sorted."""
    if np.ptp(y) == 0:
        return f"{name}: level at {_short(y[0])}."
    sentences = [f"{name}: from {_short(y[0])} to {_short(y[-1])}."]
    ends = {_short(y[0]), _short(y[-1])}
    if _short(y.max()) not in ends:
        sentences.append(f"Its highest value is {_short(y.max())}, at {x[y.argmax()]:.4g}.")
    if _short(y.min()) not in ends:
        sentences.append(f"Its lowest value is {_short(y.min())}, at {x[y.argmin()]:.4g}.")
    return " ".join(sentences)


def _short(value: float) -> str:
    return plain(value + 0.0)


@styled
def curves(
    x: ArrayLike,
    lines: Mapping[str, ArrayLike],
    axes: tuple[str, str],
    points: Pair | None = None,
    log: str = "",
) -> Picture:
    """`log` names the axes that are logarithmic: "x", "y" or "xy"."""
    figure, (ax,) = panels()
    if points:
        look = TRAINING | CROWD if np.size(points[0]) > 100 else but(TRAINING, zorder=3)
        ax.plot(*points, label="data", **look)
    x = as_labels(x, "x")
    order, sentences = np.argsort(x, kind="stable"), [f"A chart of {axes[1]} against {axes[0]}."]
    for (name, values), look in zip(lines.items(), cycle(LOOKS)):
        y = as_results(values, name)
        if len(y) != len(x):
            raise InputError(
                f"x has {len(x)} numbers, and {name!r} has {len(y)}. A curve needs one for each x."
            )
        ax.plot(x[order], y[order], label=name, **look)
        sentences.append(_course(name, x[order], y[order]))
    if np.array_equal(x, np.round(x)):  # such as years or months
        ax.locator_params(axis="x", integer=True)
    for name, axis, label in zip("xy", (ax.xaxis, ax.yaxis), axes, strict=True):
        axis.set_label_text(f"{label} (log scale)" if name in log else label)
        if name in log:
            log_scale(axis)
    legend(figure, 2 if len("".join(lines)) > 35 else 5)
    return Picture(figure, " ".join(sentences))


@styled
def histograms(
    samples: Mapping[str, ArrayLike], axis: str, mark: tuple[str, float], mirror: bool = False
) -> Picture:
    """A panel for each set of numbers, on one scale, with a named vertical line.

    With `mirror`, the line has a twin on the other side of 0, and the bars beyond the two are shaded.
    """
    values = {title: as_results(numbers, title) for title, numbers in samples.items()}
    edges = np.linspace(*padded(np.concatenate([*values.values(), [mark[1]]]), 0.02), 41)
    if mirror and edges[1] - edges[0] < abs(mark[1]):  # so that no bar is cut by either line
        width = abs(mark[1]) / round(abs(mark[1]) / (edges[1] - edges[0]))
        edges = width * np.arange(np.floor(edges[0] / width), np.ceil(edges[-1] / width) + 1)
    figure, axes = panels(len(values), height=3, sharey=True)
    for ax, (title, numbers) in zip(axes, values.items(), strict=True):
        ax.hist(numbers, edges.tolist(), color=BLUE, alpha=0.6)
        ax.axvline(mark[1], label=mark[0], **TRUTH)
        if mirror:
            ax.axvline(-mark[1], label="equally far on the other side", **BEST)
            tails = numbers[np.abs(numbers) >= abs(mark[1])]
            ax.hist(tails, edges.tolist(), color=RED, hatch="///", label="at least that far from 0")
        ax.set(title=title, xlabel=axis)
    axes[0].set_ylabel("how many")
    legend(figure, 2 if mirror else 6)
    said = [
        f"{title}: around {round(v.mean(), 1) + 0:g}, with spread {v.std():.2g}."
        for title, v in values.items()
    ]
    return Picture(
        figure, f"Bars count the values of {axis}. {' '.join(said)} A line marks {mark[0]}, {mark[1]:.3g}."
    )
