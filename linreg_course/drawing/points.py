"""Data that the reader can move. A scene keeps it in its state as `x`, `y` and `chosen`, the point last touched."""

import numpy as np

from linreg_helpers.inputs import Array

from .numbers import snapped
from .parts import notch, sample_rows
from .scene import Handle, Panel, Values

MOST_HANDLES = 200


def point_handles(
    panel: Panel, x: Array, y: Array, chosen: int, noun: str, grid: tuple[float, float] | None = None
) -> list[Handle]:
    """A handle for each point of the first panel. With a grid, a point that is moved lands on it."""
    steps = grid or notch(panel)

    def handle(i: int) -> Handle:
        def move(*to: float) -> Values:
            points = np.array([x, y])
            if to != (x[i], y[i]):
                points[:, i] = on_grid(panel, to, grid) if grid else to
            return {"x": points[0], "y": points[1], "chosen": i}

        return Handle(0, x[i], y[i], f"{noun} {i + 1}", move, steps, ring=i == chosen)

    return [handle(i) for i in sorted({*sample_rows(len(x), MOST_HANDLES), chosen})]


def on_grid(panel: Panel, place: tuple[float, ...], grid: tuple[float, float]) -> list[float]:
    """The nearest crossing of the grid that is on the panel."""
    return [
        snapped(np.clip(at, axis.limits[0] + step / 2, axis.limits[1] - step / 2), step)
        for at, axis, step in zip(place, (panel.x, panel.y), grid, strict=True)
    ]
