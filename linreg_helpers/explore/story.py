"""One run of gradient descent, prepared for drawing and put into words."""

from typing import SupportsFloat

import numpy as np

from ..inputs import Array
from ..plots.style import AMBER, GREEN, GREY, RED
from ..surface import CostSurface
from .controls import LAST_STEP

# Every early step, then pairs of neighbours: a zig-zag keeps both its edges, and a frame stays small.
_SPARSE = np.geomspace(60, LAST_STEP, 45).astype(int)
DRAWN_STEPS = np.union1d(np.arange(60), [*_SPARSE, *(_SPARSE + 1)])


def number(quantity: SupportsFloat, decimals: int = 4) -> str:
    value = float(quantity)
    if not np.isfinite(value):
        return "too large to store"
    return f"{value:,.{decimals}f}" if value == 0 or 0.01 <= abs(value) < 1e6 else f"{value:.3g}"


def line_numbers(theta: Array) -> str:
    return f"w = {number(theta[0])}, b = {number(theta[1])}"


def steps_up_to(last: int) -> np.ndarray:
    return np.append(DRAWN_STEPS[last > DRAWN_STEPS], last)


def visible_part(surface: CostSurface, rate: float, steps: int, ceiling: float) -> tuple[np.ndarray, Array]:
    """The steps to draw and θ at each, stopping once the MSE has gone through the ceiling."""
    k = steps_up_to(steps)
    theta = surface.path(rate, k)
    count = 1 + np.argmax(np.append(2 * surface.cost(theta) > ceiling, True))
    return k[:count], theta[:count]


def _kept(surface: CostSurface, rate: float) -> Array:
    """What one step leaves of the error in each direction that has any curvature, steepest first."""
    return 1 - rate * surface.curvatures[surface.curvatures > 1e-20 * surface.curvatures[0]]


def steps_to_arrive(surface: CostSurface, rate: float) -> float:
    """Until at most 1% of the error is left in every direction. The rate must be below the limit."""
    slowest = np.clip(np.abs(_kept(surface, rate)).max(), 1e-9, 1 - 1e-16)
    return float(np.ceil(np.log(0.01) / np.log(slowest)))


def verdict(surface: CostSurface, rate: float, steps: int) -> tuple[str, str]:
    """One sentence on what this run is doing and why, and its colour."""
    limit = surface.stable_limit
    if rate >= limit:
        digits = 3 if f"{rate:.3g}" != f"{limit:.3g}" else 6
        return (
            f"{'Diverging' if steps else 'About to diverge'}: {rate:.{digits}g} is above this data's limit of "
            f"{limit:.{digits}g}, so every jump across the valley is longer than the last."
        ), RED
    if steps == 0:
        return "At the start: no steps taken yet, so the model predicts 0 for everything.", GREY

    kept, needed = _kept(surface, rate), steps_to_arrive(surface, rate)
    unit = 10 ** max(int(np.log10(needed)) - 1, 0)  # two digits, rounded up so that the promise holds
    journey = f"about {np.ceil(needed / unit) * unit:,.0f} step{'s' * int(needed > 1)}"
    if steps >= needed:
        how = "It zig-zagged, but this" if kept[0] < -0.5 else "This"
        return f"Arrived, or at least 99% of the way there. {how} rate needed {journey}.", GREEN
    if kept[0] < -0.5:
        return (
            f"Zig-zag: close to the limit of {limit:.3g}, each step jumps across the valley, but each "
            f"bounce is {-kept[0]:.0%} of the last, so it will arrive, in {journey}."
        ), AMBER
    if rate < limit / 20:
        return f"Too slow: the steps are safe but so short that arriving takes {journey}.", AMBER
    if abs(kept[0]) ** steps > 0.05:
        return f"About right: it is dropping down the steep wall. Arriving takes {journey}.", GREY
    narrow = 1 - kept[-1] < (1 - kept[0]) / 20
    doing = "crawling along the nearly flat valley floor" if narrow else "closing in"
    return f"About right: it is down the wall, and now {doing}. Arriving takes {journey}.", GREY
