"""Chapter 4's still figures, on correlation."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.looks import BEST, BLUE, FIT, TRAINING, but
from linreg_course.drawing.numbers import padded
from linreg_course.drawing.parts import Pair, best_parameters, one_feature
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import legend, panels, styled


@styled
def correlations(sets: Mapping[str, Pair]) -> Picture:
    """A panel for each title's (x, y), with their correlation."""
    figure, axes = panels(len(sets), height=2.4)
    sentences = ["Small pictures of y against x."]
    for ax, (title, pair) in zip(axes, sets.items(), strict=True):
        x, y = one_feature(*pair)
        r = np.corrcoef(x, y)[0, 1]
        ax.plot(x, y, **but(TRAINING, markersize=3))
        ax.set(title=f"{title}\nr = {r:z.2f}", xlabel="x", xticks=[], yticks=[])
        sentences.append(f"{title}: r = {r:z.2f}.")
    axes[0].set_ylabel("y")
    return Picture(figure, " ".join(sentences))


@styled
def toward_the_mean(x: ArrayLike, y: ArrayLike, axes: tuple[str, str]) -> Picture:
    """The least-squares line beside the line y = x. A dot's area shows how many samples share its place."""
    x, y = one_feature(x, y)
    places, counts = np.unique(np.column_stack([x, y]), axis=0, return_counts=True)
    (w, b), ends = best_parameters(x, y), np.array(padded([*x, *y], 0.05))
    figure, (ax,) = panels(height=4.2)
    ax.scatter(places[:, 0], places[:, 1], s=5 * counts, color=BLUE, alpha=0.55, linewidths=0)
    ax.plot(ends, ends, label="equal values", **BEST)
    ax.plot(ends, w * ends + b, label=f"least squares, slope {w:.2f}", **FIT)
    ax.set(xlabel=axes[0], ylabel=axes[1], xlim=ends, ylim=ends, aspect="equal")
    legend(figure)
    return Picture(
        figure,
        f"A chart of {axes[1]} against {axes[0]}. The fitted line has the slope {w:.2f}, and the line of "
        "equal values has the slope 1.",
    )
