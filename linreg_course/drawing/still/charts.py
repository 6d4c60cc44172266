"""Plain charts, of numbers that a lesson has computed itself."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import BEST, BLUE, CROWD, FIT, GREY, RIVAL, TRAINING, TRUTH, but
from linreg_course.drawing.numbers import padded
from linreg_course.drawing.parts import Pair
from linreg_helpers.inputs import Array, as_results

from .picture import Picture
from .style import legend, log_scale, panels, styled

LOOKS = [FIT, RIVAL, but(FIT, color=GREY, linestyle="--"), BEST]


def _trend(y: Array) -> str:
    ends, clearly = y[[0, -1]], 0.3 * np.ptp(y)
    if not clearly:
        return "is level"
    if y.max() - ends.max() > clearly or ends.min() - y.min() > clearly:
        return "goes up and down"
    return "rises" if ends[1] > ends[0] else "falls"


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
        ax.plot(*points, label="data", **(TRAINING | CROWD if np.size(points[0]) > 50 else TRAINING))
    values = {name: as_results(y, name) for name, y in lines.items()}
    for (name, y), look in zip(values.items(), cycle(LOOKS)):
        ax.plot(x, y, label=name, **look)
    for name, axis, label in zip("xy", (ax.xaxis, ax.yaxis), axes, strict=True):
        axis.set_label_text(f"{label} (log scale)" if name in log else label)
        if name in log:
            log_scale(axis)
    legend(figure, 2 if len("".join(lines)) > 35 else 5)
    courses = "; ".join(f"{name} {_trend(y)}" for name, y in values.items())
    return Picture(figure, f"A chart of {axes[1]} against {axes[0]}: {courses}.")


@styled
def histograms(
    samples: Mapping[str, ArrayLike], axis: str, mark: tuple[str, float], mirror: bool = False
) -> Picture:
    """A panel for each set of numbers, on one scale, with a named vertical line, and perhaps its mirror image."""
    values = {title: as_results(numbers, title) for title, numbers in samples.items()}
    edges = np.linspace(*padded(np.concatenate([*values.values(), [mark[1]]]), 0.02), 41)
    figure, axes = panels(len(values), height=3, sharey=True)
    for ax, (title, numbers) in zip(axes, values.items(), strict=True):
        ax.hist(numbers, edges.tolist(), color=BLUE, alpha=0.6)
        ax.axvline(mark[1], label=mark[0], **TRUTH)
        if mirror:
            ax.axvline(-mark[1], label="equally far on the other side", **BEST)
        ax.set(title=title, xlabel=axis)
    axes[0].set_ylabel("how many")
    legend(figure)
    said = [
        f"{title}: around {round(v.mean(), 1) + 0:g}, with spread {v.std():.2g}."
        for title, v in values.items()
    ]
    return Picture(
        figure, f"Bars count the values of {axis}. {' '.join(said)} A line marks {mark[0]}, {mark[1]:.3g}."
    )
