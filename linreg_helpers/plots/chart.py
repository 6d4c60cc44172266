"""A few curves on one pair of axes, for a lesson that has computed them itself."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array, as_results
from ..scenes.looks import BEST, CROWD, FIT, GREY, RIVAL, TRAINING, but
from ..scenes.parts import Pair
from .picture import Picture
from .style import legend, log_scale, panels, styled

LOOKS = [FIT, RIVAL, but(FIT, color=GREY, linestyle="--"), BEST]


def _course(y: Array) -> str:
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
        axis.set_label_text(label + " (log scale)" * (name in log))
        if name in log:
            log_scale(axis)
    legend(figure, 2 if len("".join(lines)) > 35 else 5)
    courses = "; ".join(f"{name} {_course(y)}" for name, y in values.items())
    return Picture(figure, f"A chart of {axes[1]} against {axes[0]}: {courses}.")
