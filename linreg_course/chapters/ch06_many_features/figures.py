"""Chapter 6: what a weight means, on the Ames houses."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..inputs import seeded
from ..scenes.looks import CROWD, FIT, INK, RIVAL, TRAINING, but
from ..scenes.parts import best_parameters, one_feature
from .picture import Picture
from .style import legend, panels, styled

AREAS, ALIKE = (1200, 1800, 2400), 100  # square feet


@styled
def bedrooms(ames: pd.DataFrame) -> Picture:
    groups = {"All houses": ames} | {
        f"About {area:,} sq ft": ames[(ames["living_sqft"] - area).abs() <= ALIKE] for area in AREAS
    }
    figure, axes = panels(len(groups), height=3.1, sharex=True, sharey=True)
    slopes = []
    for ax, (title, rows) in zip(axes, groups.items(), strict=True):
        x, y = one_feature(rows["bedrooms"], rows["price_usd"] / 1000)
        ax.plot(x + seeded(0).uniform(-0.25, 0.25, len(x)), y, **(TRAINING | CROWD))
        w, b = best_parameters(x, y)
        ends = np.array([x.min(), x.max()])
        ax.plot(ends, w * ends + b, **FIT)
        ax.set(title=f"{title}\nslope {w:+.0f}", xlabel="bedrooms", xticks=range(0, 9, 2))
        slopes.append(f"{title}: slope {w:+.0f}.")
    axes[0].set_ylabel("price ($1,000)")
    return Picture(figure, f"Price against bedrooms, with a fitted line. {' '.join(slopes)}")


@styled
def two_slopes(area: ArrayLike, price: ArrayLike, new: ArrayLike, fits: dict[str, ArrayLike]) -> Picture:
    """A panel for each model's predictions, with a line for the houses where `new` is true and one for the rest."""
    (area, price), new = one_feature(area, price), np.asarray(new, dtype=bool)
    figure, axes = panels(len(fits), sharey=True)
    crosses = but(TRAINING | CROWD, color=INK, marker="x", markeredgewidth=0.6)
    groups = [("older", ~new, TRAINING | CROWD, RIVAL), ("newer", new, crosses, FIT)]
    for ax, (title, y_pred) in zip(axes, fits.items(), strict=True):
        for name, rows, dots, look in groups:
            ax.plot(area[rows], price[rows] / 1000, label=f"{name} houses", **dots)
            ends = np.flatnonzero(rows)[[area[rows].argmin(), area[rows].argmax()]]
            ax.plot(area[ends], np.asarray(y_pred)[ends] / 1000, label=f"fit for {name}", zorder=3, **look)
        ax.set(title=title, xlabel="living area (square feet)")
    axes[0].set_ylabel("price ($1,000)")
    legend(figure)
    return Picture(
        figure,
        "Price against area, for older and newer houses. A dummy variable gives two parallel lines. "
        "With an interaction, each line has its own slope.",
    )
