"""Chapter 13: intervals that catch or miss the truth, and the two bands around a line."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linreg_course.drawing.controls import ChoiceSlider, Slider
from linreg_course.drawing.looks import AREA, BLUE, CROWD, FIT, GREY, INDIGO, PRICE, RED, TRAINING, TRUTH, but
from linreg_course.drawing.parts import best_parameters, level, line, segments
from linreg_course.drawing.scene import Axis, Frame, Handle, Mark, Panel, Reading, Scene, Values
from linreg_helpers.datasets.generated import TRUE_B, TRUE_W, toy_houses
from linreg_helpers.inputs import Array, seeded

REPEATS = 100


def t_multiple(confidence: float, degrees_of_freedom: int) -> float:
    """Student's t, without SciPy: with t = √ν·tan(a), the density of the angle a is a power of its cosine."""
    angles = np.linspace(0, np.pi / 2, 4001)
    density = np.cos(angles) ** (degrees_of_freedom - 1)
    area = np.cumsum(np.append(0, density[1:] + density[:-1]))
    return float(np.sqrt(degrees_of_freedom) * np.tan(np.interp(confidence, area / area[-1], angles)))


def intervals() -> Scene:
    """A confidence interval for the slope, from each of 100 fresh data sets."""
    which = Axis("which data set", (0, REPEATS + 1))
    panel = Panel("", which, Axis("weight w", (0.9, 4.1)), [level(which, TRUE_W, TRUTH, "the true weight")])

    def draw(confidence: int, n: int, seed: int) -> Frame:
        x, k = np.linspace(0, 10, n), np.arange(1, REPEATS + 1)
        Y = (TRUE_W * x + TRUE_B)[:, None] + 3 * seeded(seed).randn(n, REPEATS)
        w, b = np.polyfit(x, Y, 1)
        noise = np.sqrt(np.sum((np.outer(x, w) + b - Y) ** 2, axis=0) / (n - 2))
        reach = t_multiple(confidence / 100, n - 2) * noise / np.sqrt(n * x.var())
        hit = np.abs(w - TRUE_W) <= reach

        def bars(rows: NDArray[np.bool_]) -> tuple[Array, Array]:
            return segments(k[rows], (w - reach)[rows], k[rows], (w + reach)[rows])

        marks = [
            Mark(*bars(hit), {"color": BLUE, "linewidth": 1.2, "alpha": 0.7}, "catches it"),
            Mark(*bars(~hit), {"color": RED, "linewidth": 3.2}, "misses it (thick)"),
        ]
        reading = Reading(
            f"{hit.sum()} of {REPEATS} intervals catch the truth. They reach about {reach.mean():.2f} to each side.",
            f"In the long run, {confidence} of 100 do. From inside one data set, you cannot tell which kind you have.",
        )
        return Frame([marks], reading, buttons={"Another 100": {"seed": seed + 1}})

    return Scene(
        "A hundred vertical intervals stand side by side. Most cross the level of the true weight, and a few miss it.",
        [panel],
        draw,
        {
            "confidence": ChoiceSlider("level (%)", 95, [50, 80, 90, 95, 99]),
            "n": ChoiceSlider("houses n", 50, [10, 20, 50, 200, 800]),
        },
        state={"seed": 0},
    )


def bands() -> Scene:
    """The textbook 95% intervals for the mean price and for one house, on the toy houses."""
    panel = Panel("", Axis(AREA, (-0.5, 16.5)), Axis(PRICE, (-12, 62)))
    panel = replace(panel, marks=[line(panel, (TRUE_W, TRUE_B), TRUTH, "true line")])
    area, fine = Slider("area x", 7, 0, 16, 0.5), np.linspace(*panel.x.limits, 35)

    def move(to: float, _: float) -> Values:
        return {"at": area.nearest(to)}

    def draw(n: int, noise: float, at: float) -> Frame:
        x, y = toy_houses(n, noise)
        w, b = best_parameters(x, y)
        unit = t_multiple(0.95, n - 2) * np.sqrt(np.sum((w * x + b - y) ** 2) / (n - 2))
        places, y_pred = np.append(fine, at), w * at + b
        leverage = (1 + (places - x.mean()) ** 2 / x.var()) / n
        mean, one = unit * np.sqrt(leverage), unit * np.sqrt(1 + leverage)

        def band(reach: Array) -> tuple[Array, Array]:
            centre = w * fine + b
            edge = np.concatenate([centre - reach[:-1], (centre + reach[:-1])[::-1]])
            return np.append(fine, fine[::-1]), edge

        marks = [
            Mark(
                *band(one),
                {"color": INDIGO, "linewidth": 1, "linestyle": ":", "facecolor": f"{INDIGO}14"},
                "for one house",
            ),
            Mark(x, y, TRAINING | CROWD if n > 100 else TRAINING, "houses"),
            Mark(*band(mean), {"color": RED, "linewidth": 0.8, "facecolor": f"{RED}55"}, "for the mean"),
            line(panel, (w, b), but(FIT, linewidth=1.2), "fitted line"),
            Mark([at, at], y_pred + one[-1] * np.array([-1, 1]), {"color": GREY, "linewidth": 1.5}),
        ]
        numbers = (
            f"ŷ = {y_pred:.2f}. The mean: {y_pred - mean[-1]:.2f} to {y_pred + mean[-1]:.2f}. "
            f"One house: {y_pred - one[-1]:.2f} to {y_pred + one[-1]:.2f}."
        )
        sentence = (
            f"The interval for one house is {one[-1] / mean[-1]:.1f} times as wide as that for the mean."
        )
        if at > x.max():
            sentence += " Beyond the data, both are right only if the truth goes on in a straight line."
        return Frame(
            [marks],
            Reading(numbers, sentence),
            [Handle(0, at, y_pred, "Area", move, (0.5, 0))],
            {0: move},
        )

    return Scene(
        "A narrow band around the fitted line shows where the mean price may be. "
        "A much wider one holds nearly all the houses.",
        [panel],
        draw,
        {
            "n": ChoiceSlider("houses n", 50, [5, 10, 20, 50, 200, 800]),
            "noise": Slider("noise", 3, 0.5, 6, 0.5),
            "at": area,
        },
        invitation="Drag the ring along the line.",
        height=4,
    )
