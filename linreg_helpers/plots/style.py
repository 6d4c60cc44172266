"""The house style. A colour keeps its meaning through the course, and always has a shape or dash too."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

from ..inputs.errors import Arguments, Result, explained

BLUE, GREEN, PURPLE, RED, AMBER, INDIGO = "#0072b2", "#009e73", "#aa3377", "#d55e00", "#e69f00", "#332288"
INK, GREY, CONTOUR, PALE = "#222222", "#666666", "#8492a0", "#b8c2cc"

Look = dict[str, Any]
_DOTS: Look = {"linestyle": "none", "markersize": 4.5, "markeredgewidth": 0}
TRAINING: Look = _DOTS | {"color": BLUE, "marker": "o"}
VALIDATION: Look = _DOTS | {"color": GREEN, "marker": "^", "markersize": 6}
TEST: Look = _DOTS | {"color": PURPLE, "marker": "s", "markersize": 5}
CROWD: Look = {"markersize": 3, "alpha": 0.4}
TRAINING_CURVE: Look = {"color": BLUE, "linewidth": 2}
VALIDATION_CURVE: Look = {"color": GREEN, "linewidth": 2, "linestyle": (0, (4, 1.5))}
FIT: Look = {"color": RED, "linewidth": 2.2}
RIVAL: Look = {"color": INDIGO, "linewidth": 2, "linestyle": "-."}
TRUTH: Look = {"color": INK, "linewidth": 1.4, "linestyle": "--"}
BEST: Look = {"color": INK, "linewidth": 1.5, "linestyle": ":"}
RESIDUAL: Look = {"color": AMBER, "linewidth": 1.3}
GUIDE: Look = {"color": GREY, "linewidth": 0.8}
MINIMUM: Look = _DOTS | {"color": INK, "marker": "*", "markersize": 13}
TRUE_POINT: Look = _DOTS | {"color": INK, "marker": "+", "markersize": 16, "markeredgewidth": 1.6}
HERE: Look = _DOTS | {
    "color": RED,
    "marker": "o",
    "markersize": 8,
    "markeredgewidth": 1,
    "markeredgecolor": "w",
}

AREA, PRICE = "area x (10 m²)", "price y ($10,000)"

_SETTINGS: dict[Any, Any] = {
    "figure.dpi": 192,  # twice a screen's density
    "figure.facecolor": "white",  # opaque, so that it reads the same in the dark theme
    "font.size": 10.5,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "xtick.labelsize": 9.5,
    "ytick.labelsize": 9.5,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "text.parse_math": False,  # a $ in a column name is a dollar sign
}


def but(look: Look, **changes: Any) -> Look:
    return look | changes


def styled(draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Draw in the house style, whatever the learner's matplotlib settings, and leave those alone."""

    @wraps(draw)
    def draw_in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with matplotlib.style.context(["default", _SETTINGS]):
            return draw(*args, **kwargs)

    return explained(draw_in_style)


def panels(count: int = 1, height: float = 3.3, **options: Any) -> tuple[Figure, list[Axes]]:
    """A row of axes. The figure is unknown to pyplot, so nothing keeps it alive."""
    figure = Figure(figsize=(6.4 if count == 1 else 9, height), layout="constrained")
    return figure, list(figure.subplots(1, count, squeeze=False, **options)[0])


def legend(figure: Figure, columns: int = 6) -> None:
    """One legend below all panels, where it can hide nothing."""
    entries = {
        name: mark for ax in figure.axes for mark, name in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    if entries:
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns, columnspacing=1.5)


def log_scale(axis: Axis, ticks: Sequence[float] | None = None) -> None:
    """A logarithmic axis, labelled with plain numbers."""
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})  # type: ignore[attr-defined]
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: plain(value)))
    if ticks:
        axis.set_ticks(ticks)


def step_axis(ax: Axes, last: int, name: str = "steps") -> None:
    """Logarithmic but starting at 0: a linear axis would squeeze the early drop against the edge."""
    ax.set_xscale("symlog", linthresh=1, linscale=0.35)
    ticks = [0, *10 ** np.arange(int(np.log10(max(last, 1))) + 1)]
    ax.set_xticks(ticks, [plain(tick) for tick in ticks])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set(xlim=(-0.15, max(last, 1) * 1.3), xlabel=f"{name} (log scale)")


def plain(value: float) -> str:
    return (
        f"{value:,.0f}"
        if 1000 <= abs(value) < 1e7
        else f"{value:.3g}".replace("e-0", "e-").replace("e+0", "e+")
    )


def padded(values: Any, share: float = 0.08) -> tuple[float, float]:
    """Axis limits with a margin around the values."""
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) or abs(high) or 1.0
    return low - margin, high + margin
