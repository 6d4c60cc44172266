"""One run of gradient descent, prepared for drawing and put into words."""

from dataclasses import dataclass

import numpy as np

from linreg_helpers.inputs import Array
from linreg_helpers.surface import CostSurface

from .controls import LAST_STEP, STEP_CHOICES
from .looks import AMBER, FIT, GREEN, GREY, HERE, RED, Look, but
from .parts import line, segments
from .scene import Mark, Panel

HEADROOM = 6  # how far above its starting value the MSE may climb before it leaves the chart
# Every early step, then pairs of neighbours: a zig-zag keeps both its edges, and a frame stays small.
_SPARSE = np.geomspace(60, LAST_STEP, 45).astype(int)
DRAWN_STEPS = np.union1d(np.arange(60), [*_SPARSE, *(_SPARSE + 1)])


def steps_up_to(last: int) -> np.ndarray:
    return np.append(DRAWN_STEPS[last > DRAWN_STEPS], last)


def on_the_chart(mse: Array, ceiling: float) -> int:
    """How many steps to draw: up to the first whose MSE has gone through the ceiling."""
    return min(len(mse), 1 + int(np.argmax(np.append(mse > ceiling, True))))


def curve_tip(k: np.ndarray, mse: Array, ceiling: float, look: Look = HERE) -> Mark:
    """A dot at the end of a loss curve, or an arrowhead where it leaves the chart."""
    if mse[-1] <= ceiling:
        return Mark(k[-1], mse[-1], look)
    leaves_at = np.interp(np.log(ceiling), np.log(np.maximum(mse[-2:], 1e-300)), k[-2:])
    return Mark(leaves_at, ceiling, but(look, marker="^", clip_on=False))


def swinging_line(panel: Panel, k: np.ndarray, theta: Array, steps: int) -> list[Mark]:
    """The current line, with faint copies of earlier ones: they show a diverging line swinging away."""
    (left, right), (w, b) = panel.x.limits, theta[np.isin(k, STEP_CHOICES)].T
    faint = {"color": RED, "linewidth": 0.8, "alpha": 0.35 if k[-1] == steps else 0.8}
    earlier = Mark(*segments(left, w * left + b, right, w * right + b), faint, "earlier steps")
    return [earlier, line(panel, theta[-1], FIT, "now")] if k[-1] == steps else [earlier]  # words


@dataclass
class Convergence:
    """Descent from one start at one rate, as the error left along each direction of the valley, steepest first."""

    surface: CostSurface
    rate: float
    start: Array

    def __post_init__(self) -> None:
        curved = self.surface.curvatures > 1e-20 * self.surface.curvatures[0]
        self.curvatures = self.surface.curvatures[curved]
        self.errors = (self.surface.directions @ self.surface.gradient(self.start))[curved] / self.curvatures
        self.kept = 1 - self.rate * self.curvatures  # what one step leaves of each error

    def steps_to_arrive(self) -> float:
        """Until at most 1% of the error is left in every direction. The rate must be below the limit."""
        slowest = np.clip(np.abs(self.kept).max(), 1e-9, 1 - 1e-16)
        return float(np.ceil(np.log(0.01) / np.log(slowest)))

    def verdict(self, steps: int) -> tuple[str, str]:
        """One sentence on what this run is doing and why, and its colour."""
        rate, limit = self.rate, self.surface.stable_limit
        if not self.errors.any():
            return "It starts at the minimum, where both slopes are zero, so it never moves.", GREEN
        if rate >= limit:
            digits = 3 if f"{rate:.3g}" != f"{limit:.3g}" else 6
            if steps == 0:
                return (
                    f"About to diverge: {rate:.{digits}g} is above this data's limit of {limit:.{digits}g}, "
                    "so every jump across the valley is longer than the last."
                ), RED
            return (
                f"Diverging: {rate:.{digits}g} is above this data's limit of {limit:.{digits}g}, "
                "so every jump across the valley is longer than the last."
            ), RED
        if steps == 0 and self.start.any():
            return "At the start: no steps taken yet.", GREY
        if steps == 0:
            return "At the start: no steps taken yet, so the model predicts 0 for everything.", GREY
        needed = self.steps_to_arrive()
        if needed == 1:
            return "Arrived, or at least 99% of the way there. This rate needed about 1 step.", GREEN
        unit = 10 ** max(int(np.log10(needed)) - 1, 0)  # two digits, rounded up so that this many are enough
        count = f"{np.ceil(needed / unit) * unit:,.0f}"
        bouncing = self.kept[0] < -0.5 and abs(self.errors[0]) > 0.02 * np.linalg.norm(self.errors)
        if steps >= needed and bouncing:
            return (
                "Arrived, or at least 99% of the way there. "
                f"It zig-zagged, but this rate needed about {count} steps."
            ), GREEN
        if steps >= needed:
            return f"Arrived, or at least 99% of the way there. This rate needed about {count} steps.", GREEN
        left = self.errors * self.kept**steps
        if np.linalg.norm(left) < 0.01 * np.linalg.norm(self.errors):
            return f"Nearly there. To settle in every direction, this rate needs about {count} steps.", GREY
        if bouncing:
            return (
                f"Zig-zag: close to the limit of {limit:.3g}, each step jumps across the valley, but each "
                f"bounce is {np.floor(-100 * self.kept[0]):.0f}% of the last, so it will arrive, "
                f"in about {count} steps."
            ), AMBER
        if rate < limit / 20:
            return (
                f"Too slow: the steps are safe but so short that arriving takes about {count} steps.",
                AMBER,
            )
        heights = self.curvatures * left**2
        if self.curvatures[0] < 20 * self.curvatures[-1]:
            doing = "About right: it is closing in on the minimum."
        elif heights[0] > heights[1:].sum():
            doing = "About right: it is dropping down the steep wall."
        else:
            doing = "About right: it is down the wall, and now crawling along the nearly flat valley floor."
        return f"{doing} Arriving takes about {count} steps.", GREY
