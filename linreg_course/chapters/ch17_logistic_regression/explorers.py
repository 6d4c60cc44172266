"""Chapter 17's explorers, as scenes."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from linreg_course.drawing.controls import Slider
from linreg_course.drawing.looks import AMBER, BEST, FIT, GUIDE, INK, RESIDUAL, RIVAL, TRAINING, but
from linreg_course.drawing.parts import segments
from linreg_course.drawing.scene import Axis, Frame, Handle, Mark, Panel, Reading, Scene, Values
from linreg_helpers import datasets
from linreg_helpers.inputs import Array

from .exercises import sigmoid, train_logistic

BILL = Axis("bill length (mm)", (31, 59))
CHANCE = Axis("probability of Chinstrap", (-0.08, 1.08))
FINE = np.linspace(*BILL.limits, 200)
BIRDS = but(TRAINING, alpha=0.45)
RING_SCORE = 2  # the second ring sits on the curve where the score is this


@cache
def _penguins() -> tuple[Array, Array, float, float]:
    """The bills, the labels, and the best curve's middle and steepness."""
    bills, species = datasets.arrays("penguins", "bill_length_mm", "species")
    x, y = bills[species != "Gentoo"], (species[species != "Gentoo"] == "Chinstrap").astype(float)
    w, b = train_logistic((x - x.mean()) / x.std(), y, 5, 600)
    return x, y, x.mean() - b / w * x.std(), w / x.std()


def _losses(x: Array, y: Array, middle: float, w: float) -> Array:
    """The log loss from the scores, since a very sure probability rounds to 1."""
    z = w * (x - middle)
    return np.logaddexp(0, z) - y * z


def s_curve() -> Scene:
    """A sigmoid to drag over the penguins, beside each bird's log loss."""
    x, y, best_middle, best_w = _penguins()
    lowest = _losses(x, y, best_middle, best_w).mean()
    middle_slider = Slider("middle (mm)", 40, 36, 50, 0.1)
    w_slider = Slider("steepness w", 0.3, 0.25, 3, 0.05)
    loss_axis = Axis("log loss", (-0.4, 12))
    panels = [
        Panel("The curve", BILL, CHANCE, width=1.4),
        Panel("Each bird's loss", BILL, loss_axis),
    ]

    def draw(middle: float, w: float) -> Frame:
        def move_middle(to: float, _: float) -> Values:
            return {"middle": middle_slider.nearest(to)}

        def move_ring(to: float, _: float) -> Values:
            return {"w": w_slider.nearest(RING_SCORE / max(to - middle, 0.01))}

        losses = _losses(x, y, middle, w)
        left = [
            Mark(*segments(x, y, x, sigmoid(w * (x - middle))), but(RESIDUAL, linewidth=0.6)),
            Mark(x, y, BIRDS, "Chinstraps at 1, Adélies at 0"),
            Mark(FINE, sigmoid(w * (FINE - middle)), FIT, "your curve"),
        ]
        shown = np.minimum(losses, loss_axis.limits[1])
        right = [Mark(*segments(x, 0, x, shown), but(RESIDUAL, linewidth=0.8)), Mark(x, shown, BIRDS)]
        worst = losses.argmax()
        reading = Reading(
            f"w = {w:.2f}, b = {-w * middle:.1f}: J = {losses.mean():.3f}. The lowest possible is {lowest:.3f}.",
            f"The most costly bird has a bill of {x[worst]:.1f} mm, and a loss of {losses[worst]:.1f}.",
        )
        handles = [
            Handle(0, middle, 0.5, "Middle of the curve", move_middle, (0.5, 0)),
            Handle(
                0,
                middle + RING_SCORE / w,
                sigmoid(np.array(RING_SCORE)).item(),
                "Steepness",
                move_ring,
                (0.5, 0),
            ),
        ]
        return Frame([left, right], reading, handles)

    return Scene(
        "Left: penguins at the heights 0 and 1, with an S-shaped curve between them. Right: each bird's log loss, "
        "which is large for birds on the wrong side of the curve's middle.",
        panels,
        draw,
        {"middle": middle_slider, "w": w_slider},
        invitation="Drag the two rings sideways: one moves the curve, and the other makes it steeper.",
    )


def threshold() -> Scene:
    """The fitted curve, with a threshold to drag, and the two kinds of mistake."""
    x, y, middle, w = _penguins()
    p = sigmoid(w * (x - middle))
    slider = Slider("threshold", 0.5, 0.02, 0.98, 0.02)

    def mistakes(threshold: float) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        return (y == 1) & (p < threshold), (y == 0) & (p >= threshold)

    tried = np.linspace(slider.low, slider.high, 49)
    counts = np.array([np.sum(mistakes(value), axis=1) for value in tried])
    panels = [
        Panel(
            "The decision",
            BILL,
            CHANCE,
            [Mark(x, y, BIRDS), Mark(FINE, sigmoid(w * (FINE - middle)), FIT)],
            width=1.4,
        ),
        Panel(
            "The mistakes",
            Axis("threshold", (0, 1)),
            Axis("birds", (-1, 1.05 * counts.max())),
            [
                Mark(tried, counts[:, 0], RIVAL, "misses"),
                Mark(tried, counts[:, 1], but(FIT, color=AMBER), "false alarms"),
            ],
        ),
    ]

    def move(_: float, to: float) -> Values:
        return {"threshold": slider.nearest(to)}

    def draw(threshold: float) -> Frame:
        missed, alarmed = mistakes(threshold)
        wrong = missed | alarmed
        boundary = middle + np.log(threshold / (1 - threshold)) / w
        left = [
            Mark([BILL.limits[0], boundary], [threshold, threshold], GUIDE),
            Mark([boundary, boundary], CHANCE.limits, BEST, "boundary"),
            Mark(
                x[wrong],
                y[wrong],
                but(TRAINING, color=INK, marker="x", markersize=8, markeredgewidth=1.4),
                "wrong",
            ),
        ]
        right = [Mark([threshold, threshold], panels[1].y.limits, BEST)]
        reading = Reading(
            f"Misses: {missed.sum()}. False alarms: {alarmed.sum()}. Accuracy: {1 - wrong.mean():.1%}.",
            f"Every bird with a bill of {boundary:.1f} mm or more is called a Chinstrap.",
        )
        return Frame(
            [left, right], reading, [Handle(0, boundary, threshold, "Threshold", move, (0, slider.step))]
        )

    return Scene(
        "Left: the fitted curve, with a vertical boundary where it reaches the threshold, and crosses on the birds "
        "that are then wrong. Right: a higher threshold gives more misses and fewer false alarms.",
        panels,
        draw,
        {"threshold": slider},
        invitation="Drag the ring up and down the curve.",
    )
