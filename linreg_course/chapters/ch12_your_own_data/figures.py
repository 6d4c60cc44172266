"""Chapter 12: a learner's own columns, and their model's residuals."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from linreg_course.drawing.looks import CROWD, FIT, GUIDE, INK, TRAINING, VALIDATION, Look
from linreg_course.drawing.numbers import padded
from linreg_course.drawing.parts import Pair, sample_rows
from linreg_course.drawing.still.axes import residual_axes
from linreg_course.drawing.still.names import font_for, label_axis
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, new_figure, on_a_phone, panels, styled
from linreg_course.study.order import in_natural_order
from linreg_helpers.inputs import Array, as_labels, as_results, seeded

MOST_PANELS, MOST_DOTS, MOST_NAMED_CATEGORIES = 24, 2000, 12
BEYOND: Look = {"linestyle": "none", "marker": "x", "color": INK, "markersize": 4.5, "markeredgewidth": 1}


@styled
def overview(table: pd.DataFrame, features: Sequence[str], target: str) -> Picture:
    """The target against each feature."""
    rows = sample_rows(len(table), MOST_DOTS)
    figure, axes = _grid(len(features), len(table))
    for number, (ax, name) in enumerate(zip(axes, features, strict=False), 1):
        x = _jittered(_places(ax, table[name]), table[name])
        ax.plot(x[rows], table[target].to_numpy()[rows], **_dots(TRAINING, len(rows)))
        label_axis(ax.xaxis, name, f"feature {number}")
        if ax.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            label_axis(ax.yaxis, target, "target")  # words
    return Picture(figure, f"Scatter plots of {target} against {', '.join(features[:MOST_PANELS])}.")


@styled
def residuals_by_prediction(fits: Mapping[str, Pair], units: Sequence[str] = ()) -> Picture:
    """Like `residuals`, for held-out rows, on axes that a far point cannot stretch."""
    figure, axes = panels(len(fits))
    for i, (ax, (title, pair)) in enumerate(zip(axes, fits.items(), strict=True)):
        y, y_pred = as_labels(pair[0]), as_results(pair[1], "y_pred")
        _draw_residuals(ax, y_pred, y_pred - y, _inside_fences(y_pred))
        _draw_medians(ax, y_pred, y_pred - y)
        residual_axes(ax, f" ({units[i]})" if units and units[i] else "")
        ax.set_title(title)
        ax.locator_params(axis="x", nbins=5)
    _say_what_is_shown(figure, len(fits), len(y))
    legend(figure)
    return Picture(figure, f"Residuals against predictions, around a line at zero: {'; '.join(fits)}.")


@styled
def residuals_by_feature(features: pd.DataFrame, residuals: Array, units: Sequence[str] = ()) -> Picture:
    """Held-out residuals against each column, on axes that a far point cannot stretch. The last unit is theirs."""
    unit = f" ({units[-1]})" if units else ""
    figure, axes = _grid(features.shape[1], len(features))
    for number, (ax, (name, column)) in enumerate(zip(axes, features.items(), strict=False), 1):
        x = _places(ax, column)
        jittered = _jittered(x, column)
        if is_numeric_dtype(column):
            _draw_residuals(ax, x, residuals, _inside_fences(x))
        else:
            _draw_residuals(ax, jittered, residuals, (jittered.min(), jittered.max()))
        _draw_medians(ax, x, residuals, joined=not _is_category(column))
        ax.axhline(0, **GUIDE)
        label_axis(ax.xaxis, str(name), f"feature {number}")
    figure.supylabel(f"residual ŷ − y{unit}", size="medium")
    legend(figure)
    names = ", ".join(map(str, features.columns[:MOST_PANELS]))
    return Picture(figure, f"Residuals, around a line at zero, against {names}.")


def _grid(features: int, rows: int) -> tuple[Figure, list[Axes]]:
    count = min(features, MOST_PANELS)
    down = 1 if count <= 3 else max(int(np.ceil(count / 4)), 2)
    if on_a_phone():
        down = int(np.ceil(count / 2))
    across = int(np.ceil(count / down))
    figure = new_figure(6.4 if across == 1 else 9, max(3.3, 2.3 * down))
    axes = list(figure.subplots(down, across, sharey=True, squeeze=False).flat)
    for unused in axes[count:]:
        unused.set_axis_off()
    _say_what_is_shown(figure, features, rows)
    return figure, axes[:count]


def _say_what_is_shown(figure: Figure, features: int, rows: int) -> None:
    remarks = []
    if rows > MOST_DOTS:
        remarks.append(f"The dots are a sample of the {rows:,} rows.")
    if features > MOST_PANELS:
        remarks.append(f"These are the first {MOST_PANELS} features.")
    if remarks:
        figure.suptitle(" ".join(remarks), size="medium")


def _dots(look: Look, count: int) -> Look:
    return look | CROWD if count > 200 else look


def _is_category(column: pd.Series) -> bool:
    return not is_numeric_dtype(column) and not is_datetime64_any_dtype(column)


def _places(ax: Axes, column: pd.Series) -> Array:
    """Mark the horizontal axis for this column, and give each row's place along it."""
    if is_datetime64_any_dtype(column):
        locator = AutoDateLocator(minticks=2, maxticks=5)
        ax.xaxis.set_major_locator(locator)
        ax.xaxis.set_major_formatter(ConciseDateFormatter(locator))
        return np.asarray(date2num(column.to_numpy()))
    if is_numeric_dtype(column):
        ax.locator_params(axis="x", nbins=3)
        return column.to_numpy(dtype=float)

    values = in_natural_order(map(str, column.unique()))
    ticks = range(0, len(values), int(np.ceil(len(values) / MOST_NAMED_CATEGORIES)))
    labels = [values[k] if len(values[k]) <= 12 else f"{values[k][:11]}…" for k in ticks]
    font = font_for("".join(labels))
    if not font:
        labels = [f"no. {k + 1}" for k in ticks]
    crowded = len(labels) * max(map(len, labels)) > 18
    tilt: Look = {"rotation": 60, "ha": "right", "rotation_mode": "anchor", "size": 8.5} if crowded else {}
    ax.set_xticks(ticks, labels, fontfamily=font, **tilt)
    return pd.Index(values).get_indexer(pd.Index(column.map(str))).astype(float)


def _jittered(places: Array, column: pd.Series) -> Array:
    """So that a category's dots do not hide each other."""
    return places + seeded(0).uniform(-0.25, 0.25, len(places)) if _is_category(column) else places


def _inside_fences(values: Array) -> tuple[float, float]:
    """The range of the values within Tukey's outer fences, three interquartile ranges beyond the quartiles."""
    lower, upper = np.quantile(values, [0.25, 0.75])
    if upper > lower:
        values = values[(values >= lower - 3 * (upper - lower)) & (values <= upper + 3 * (upper - lower))]
    return float(values.min()), float(values.max())


def _draw_residuals(ax: Axes, x: Array, e: Array, x_range: tuple[float, float]) -> None:
    """A point beyond the axes becomes a cross at their edge."""
    height = max(map(abs, _inside_fences(e)))
    x_edges, e_edges = padded(x_range, 0.03), padded([-height, height], 0.03)
    x_shown, e_shown = np.clip(x, *x_edges), np.clip(e, *e_edges)
    beyond = (x_shown != x) | (e_shown != e)

    dots = np.flatnonzero(~beyond)[sample_rows(int(np.sum(~beyond)), MOST_DOTS)]
    ax.plot(x[dots], e[dots], **_dots(VALIDATION, len(dots)))
    if beyond.any():
        crosses = np.flatnonzero(beyond)[sample_rows(int(beyond.sum()), MOST_DOTS)]
        ax.plot(x_shown[crosses], e_shown[crosses], label="beyond the edge", **BEYOND)
    ax.set(xlim=padded(x_edges, 0.03), ylim=padded(e_edges, 0.03))


def _draw_medians(ax: Axes, x: Array, e: Array, joined: bool = True) -> None:
    """In up to ten slices that keep equal values together, or for each category."""
    slices = x
    if joined and len(np.unique(x)) > 10:
        count = int(np.clip(len(x) // 15, 1, 10))
        slices = np.searchsorted(np.quantile(x, np.arange(1, count) / count), x).astype(float)
    medians = pd.DataFrame({"x": x, "e": e}).groupby(slices).median()
    if len(medians) > 1:
        look = FIT if joined else FIT | {"linestyle": "none"}
        ax.plot(
            medians["x"], medians["e"], marker="D", markersize=4, label="median of nearby residuals", **look
        )
