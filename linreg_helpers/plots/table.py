"""Chapter 12: a first look at a learner's own columns."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from ..inputs import Array, seeded
from ..scenes.looks import (
    CROWD,
    TRAINING,
    Look,
)
from ..scenes.parts import (
    sample_rows,
)
from .names import font_for, label_axis
from .picture import Picture
from .style import styled

MOST_PANELS, MOST_DOTS, MOST_NAMED_CATEGORIES = 8, 2000, 12


@styled
def overview(table: pd.DataFrame, features: Sequence[str], target: str) -> Picture:
    """The target against each feature."""
    rows, shown = table.iloc[sample_rows(len(table), MOST_DOTS)], features[:MOST_PANELS]
    down = 1 if len(shown) <= 3 else 2
    across = -(-len(shown) // down)
    figure = Figure(figsize=(6.4 if across == 1 else 9, 2.1 + 1.1 * down), layout="constrained")
    axes = figure.subplots(down, across, sharey=True, squeeze=False)
    for number, (ax, name) in enumerate(zip(axes.flat, shown, strict=False), 1):
        values, labels = rows[name].to_numpy(), rows[target].to_numpy()
        if is_datetime64_any_dtype(rows[name]):
            ax.xaxis.set_major_locator(dates := AutoDateLocator(minticks=2, maxticks=5))
            ax.xaxis.set_major_formatter(ConciseDateFormatter(dates))
        elif is_numeric_dtype(rows[name]):
            ax.locator_params(axis="x", nbins=3)
        else:
            values = _category_places(ax, rows[name])
        ax.plot(values, labels, **(TRAINING | CROWD if len(rows) > 200 else TRAINING))
        label_axis(ax.xaxis, name, f"feature {number}")
    for ax in axes[:, 0]:
        label_axis(ax.yaxis, target, "target")
    for ax in axes.flat[len(shown) :]:
        ax.set_axis_off()
    remarks = [f"a sample of {len(rows):,} rows"] * (len(rows) < len(table))
    remarks += [f"the first {len(shown)} features"] * (len(shown) < len(features))
    if remarks:
        figure.suptitle(f"Showing {' and '.join(remarks)}", size="medium")
    return Picture(figure, f"Scatter plots of {target} against {', '.join(shown)}.")


def _category_places(ax: Axes, column: pd.Series) -> Array:
    """Name the commonest categories along the axis, and give each row a jittered place above its own."""
    counts = column.value_counts()
    named = counts.index[:MOST_NAMED_CATEGORIES]
    labels = [name if len(name) <= 12 else f"{name[:11]}…" for name in named]
    font = font_for("".join(labels))
    labels = labels if font else [f"no. {k}" for k in range(1, len(named) + 1)]
    labels += ["others"] * (len(counts) > len(named))
    crowded = len(labels) * max(map(len, labels)) > 18
    tilt: Look = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    ax.set_xticks(range(len(labels)), labels, fontfamily=font, **tilt)
    places = named.get_indexer(pd.Index(column))
    return np.where(places < 0, len(named), places) + seeded(0).uniform(-0.25, 0.25, len(column))
