"""Chapter 16's still figures."""

from collections.abc import Mapping, Sequence

import numpy as np

from linreg_course.drawing.looks import BLUE, GREY, GUIDE, HERE, RED
from linreg_course.drawing.numbers import padded, plain
from linreg_course.drawing.still.picture import Picture
from linreg_course.drawing.still.style import on_a_phone, panels, styled
from linreg_helpers.errors import InputError

# Where the other boxes go, in turn. The cause stands at (−1, 0), and the effect at (1, 0).
PLACES = [(0, 1), (0, -1), (0, 2), (0, -2)]


@styled
def causes(arrows: Sequence[tuple[str, str]], cause: str, effect: str) -> Picture:
    """A causal diagram. Each arrow is (from, to)."""
    names = dict.fromkeys(name for arrow in arrows for name in arrow)
    others = [name for name in names if name not in (cause, effect)]
    if len(others) > len(PLACES):
        raise InputError(f"The diagram has room for {len(PLACES)} boxes besides the cause and the effect.")
    places = {cause: (-1, 0), effect: (1, 0)} | dict(zip(others, PLACES, strict=False))
    heights = [y for _, y in places.values()]
    figure, (ax,) = panels(height=0.7 + 0.95 * (max(heights) - min(heights)))
    boxes = {}
    for name, place in places.items():
        edge = GREY if name in others else BLUE
        frame = {"boxstyle": "round,pad=0.5", "facecolor": "white", "edgecolor": edge, "linewidth": 2}
        boxes[name] = ax.text(*place, name, ha="center", va="center", size=12, bbox=frame).get_bbox_patch()
    for start, end in arrows:
        look = {"arrowstyle": "-|>", "mutation_scale": 18, "color": GREY, "linewidth": 1.6}
        if (start, end) == (cause, effect):
            look |= {"color": RED, "linewidth": 3}
        ends = {"patchA": boxes[start], "patchB": boxes[end], "shrinkA": 4, "shrinkB": 4}
        ax.annotate("", places[end], places[start], arrowprops=look | ends)
    ax.set(xlim=(-1.6, 1.6), ylim=(min(heights) - 0.3, max(heights) + 0.3))
    ax.set_axis_off()
    sentences = [f"An arrow leads from {start} to {end}." for start, end in arrows]
    return Picture(figure, " ".join(["A causal diagram.", *sentences]))


@styled
def estimates(results: Mapping[str, tuple[float, float, float]], axis: str) -> Picture:
    """A row for each name's (estimate, low, high)."""
    figure, (ax,) = panels(height=0.9 + 0.48 * len(results))
    if on_a_phone():
        ax.locator_params("x", nbins=4)
    ax.axvline(0, **GUIDE)
    sentences = ["Estimates, each with its interval."]
    for row, (name, (value, low, high)) in enumerate(results.items()):
        ax.plot([low, high], [row, row], color=RED, linewidth=2)
        ax.plot(value, row, **HERE)
        ax.annotate(plain(value), (value, row), (0, 7), textcoords="offset points", ha="center")
        sentences.append(f"{name}: {plain(value)}, from {plain(low)} to {plain(high)}.")
    ax.set_yticks(range(len(results)), list(results))
    ax.set(xlabel=axis, xlim=padded(np.append(list(results.values()), 0)), ylim=(len(results) - 0.5, -0.7))
    return Picture(figure, " ".join(sentences))
