"""Marks as SVG. It has no ids and no <style>, so any number of pictures can share a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from linreg_helpers.inputs import Array

from .looks import Look
from .scene import Mark, Panel

DASHES = {"--": (3.7, 1.6), ":": (1, 1.65), "-.": (6.4, 1.6, 1, 1.6)}  # matplotlib's, in line widths
# Each marker's outline, drawn from its centre, in radii. An arc's flags are no lengths, and have commas.
MARKERS = {
    "o": "m -1 0 a 1 1 0,1,0 2 0 a 1 1 0,1,0 -2 0",
    "s": "m -1 -1 h 2 v 2 h -2 z",
    "^": "m 0 -1 l 1 2 h -2 z",
    "D": "m 0 -1.41 l 1.41 1.41 l -1.41 1.41 l -1.41 -1.41 z",
    "+": "m -1 0 h 2 m -1 -1 v 2",
    "x": "m -1 -1 l 2 2 m 0 -2 l -2 2",
    "*": "m 0 -1 l .22 .69 h .73 l -.59 .43 l .23 .69 l -.59 -.43 l -.59 .43 l .23 -.69 l -.59 -.43 h .73 z",
}
FAR_AWAY = 1e4  # in lengths of an axis; browsers draw nothing at all if given more


@dataclass(frozen=True)
class Box:
    """The size of a panel's picture, and where its axes lie within it. In points, from the top left."""

    size: tuple[float, float]
    left: float
    top: float
    width: float
    height: float


def panel_svg(panel: Panel, box: Box, marks: Sequence[Mark]) -> str:
    """To lie exactly over the panel's picture. The inner <svg> cuts the marks off at the axes."""
    layers = {True: "", False: ""}
    for mark in marks:
        layers[mark.look.get("clip_on", True)] += _mark_svg(panel, box, mark)
    place = f'x="{box.left:.2f}" y="{box.top:.2f}" width="{box.width:.2f}" height="{box.height:.2f}"'
    return (
        f'<svg viewBox="0 0 {box.size[0]:.2f} {box.size[1]:.2f}" stroke-linejoin="round" style="display:block">'
        f'<svg {place}>{layers[True]}</svg><svg {place} style="overflow:visible">{layers[False]}</svg></svg>'
    )


@lru_cache(64)  # a mark that a scene uses again is not written again
def _mark_svg(panel: Panel, box: Box, mark: Mark) -> str:
    shares = np.column_stack([panel.x.share(mark.x), 1 - panel.y.share(mark.y)])
    return _path(shares.clip(-FAR_AWAY, FAR_AWAY) * (box.width, box.height), mark.look)


def swatch(look: Look) -> str:
    """A sample of the look, for a legend."""
    x, y = [11], [7]
    if "facecolor" in look:
        x, y = [5, 17, 17, 5, 5], [2, 2, 12, 12, 2]
    elif look.get("linestyle") != "none":
        x, y = [1, 11, 21], [7, 7, 7]
    return f'<svg viewBox="0 0 22 14" aria-hidden="true">{_path(np.column_stack([x, y]), look)}</svg>'


def _path(places: Array, look: Look) -> str:
    known = ~np.isnan(places.sum(axis=1))
    numbers, colour, dash = tuple(places[known].ravel().tolist()), look["color"], look.get("linestyle", "-")
    start, text = f'<path opacity="{look["alpha"]}" d="' if "alpha" in look else '<path d="', ""
    if numbers and dash != "none":
        pen_down = np.append(False, known[:-1])[known].tolist()
        outline = "".join(["L%.1f %.1f" if down else "M%.1f %.1f" for down in pen_down]) % numbers
        lengths = DASHES.get(dash, ()) if isinstance(dash, str) else dash[1]
        dashes = " ".join(f"{length * look['linewidth']:g}" for length in lengths) or "none"
        text += (
            f'{start}{outline}" fill="{look.get("facecolor", "none")}" stroke="{colour}" '
            f'stroke-width="{look["linewidth"]}" stroke-dasharray="{dashes}"/>'
        )
    if numbers and "marker" in look:
        shape, edge = _marker(look["marker"], look["markersize"] / 2), look["markeredgewidth"]
        if look["marker"] == "o" and not edge:  # a stroke of no length, with round ends, is the cheapest dot
            shape, edge = "h0", look["markersize"]
        one_marker, count = f"M%.1f %.1f{shape}", len(numbers) // 2
        markers = (one_marker * count) % numbers
        text += (
            f'{start}{markers}" fill="{colour}" '
            f'stroke="{look.get("markeredgecolor", colour)}" stroke-width="{edge}" stroke-linecap="round"/>'
        )
    return text


def _marker(name: str, radius: float) -> str:
    parts = MARKERS[name].split()
    return " ".join(
        part if part.isalpha() or "," in part else f"{float(part) * radius:.3g}" for part in parts
    )
