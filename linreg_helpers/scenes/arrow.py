"""Chapter 7: a matrix turns and stretches an arrow."""

import numpy as np

from ..inputs import Array
from .controls import Slider
from .looks import BLUE, GREEN, GREY, RED, Look
from .numbers import snapped
from .scene import Axis, Frame, Handle, Mark, Panel, Reading, Scene, Values
from .valley import shading

H = np.array([[2.0, 1], [1, 2]])
DEGREES_A_NOTCH = 5


def _arrow(tip: Array, look: Look, label: str) -> Mark:
    along = 0.24 * tip / np.linalg.norm(tip)
    across = 0.45 * along[::-1] * [1, -1]
    return Mark.at([0 * tip, tip, tip - along + across, tip, tip - along - across], look, label)


def arrow() -> Scene:
    """The error u, of length 1, and the gradient H·u, over the valley that H describes."""
    columns = np.sqrt(2) * np.linalg.cholesky(H).T  # two samples whose Hessian is H
    *rings, _ = shading(columns, np.zeros(2), np.array([0.5, 1.5, 3, 5, 8, 12, 17]))
    panel = Panel("", Axis("error in w₁", (-4, 4)), Axis("error in w₂", (-2.8, 2.8)), rings, aspect=1)

    def move(x: float, y: float) -> Values:
        return {"angle": snapped(np.degrees(np.arctan2(y, x)), DEGREES_A_NOTCH) % 360}

    def draw(angle: float) -> Frame:
        u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        gradient = H @ u
        stretch = np.linalg.norm(gradient)
        turn = np.degrees(np.arccos(min(u @ gradient / stretch, 1)))
        numbers = f"H turns the arrow by {turn:.0f}°, and makes it {stretch:.2f} times as long."
        sentence, colour = (
            "The gradient is not in line with the error, so a step does not aim at the bottom.",
            GREY,
        )
        if turn < 0.5:
            way = "across" if stretch > np.trace(H) / 2 else "along"
            sentence = f"An eigenvector! It points {way} the valley, and its eigenvalue is {stretch:.0f}."
            colour = GREEN
        marks = [
            _arrow(gradient, {"color": RED, "linewidth": 4.5}, "gradient H·u (thick)"),
            _arrow(u, {"color": BLUE, "linewidth": 1.8}, "error u (thin)"),
        ]
        handle = Handle(0, u[0], u[1], "Tip of the error", move, (0.2, 0.2))
        return Frame([marks], Reading(numbers, sentence, colour), [handle], {0: move})

    return Scene(
        "Over the oval contours of a valley, a short arrow u leaves the bottom. A longer arrow, H times u, "
        "points in a different direction, nearer to the steep wall.",
        [panel],
        draw,
        {"angle": Slider("direction (°)", 0, 0, 360 - DEGREES_A_NOTCH, DEGREES_A_NOTCH)},
        invitation="Drag the tip of the thin arrow around.",
        height=4,
    )
