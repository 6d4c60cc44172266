"""The house style in matplotlib. What each colour means is in ../looks.py."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

from linreg_course.drawing.looks import GREY
from linreg_course.drawing.numbers import plain
from linreg_course.explained import Arguments, Result, explained

from .fonts import house_fonts

PHONE_INCHES = 5
_on_a_phone = ContextVar("on_a_phone", default=False)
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


def in_house_style(draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Sets aside the learner's own matplotlib settings during the call."""

    @wraps(draw)
    def draw_in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with matplotlib.style.context(["default", _SETTINGS, {"font.family": house_fonts()}]):
            return draw(*args, **kwargs)

    return draw_in_style


def styled(draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a figure that learners call."""
    return explained(in_house_style(draw))


@contextmanager
def for_a_phone() -> Iterator[None]:
    """The site draws each figure a second time within this, narrow and with its panels stacked."""
    token = _on_a_phone.set(True)
    try:
        yield
    finally:
        _on_a_phone.reset(token)


def on_a_phone() -> bool:
    return _on_a_phone.get()


def new_figure(width: float, height: float) -> Figure:
    """It is unknown to pyplot, so nothing keeps it alive."""
    return Figure(figsize=(PHONE_INCHES if on_a_phone() else width, height), layout="constrained")


def panels(count: int = 1, height: float = 3.3, **options: Any) -> tuple[Figure, list[Axes]]:
    """A row of axes. On a phone they are a column, or two columns if there are four."""
    if count > 1 and on_a_phone():
        rows, columns = (2, 2) if count == 4 else (count, 1)
        figure = new_figure(PHONE_INCHES, 0.75 * height * rows + 0.3)
        return figure, list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    figure = new_figure(6.4 if count == 1 else 9, height)
    return figure, list(figure.subplots(1, count, squeeze=False, **options)[0])


def legend(figure: Figure, columns: int = 6) -> None:
    """One legend below all panels, where it can hide nothing."""
    entries = {
        name: mark for ax in figure.axes for mark, name in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    if on_a_phone():
        columns = min(columns, 2)
    if entries:
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns, columnspacing=1.5)


def log_scale(axis: Axis) -> None:
    """A logarithmic axis, labelled with plain numbers."""
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})  # type: ignore[attr-defined]
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: plain(value)))
