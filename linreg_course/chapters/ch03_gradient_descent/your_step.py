"""Chapter 3: descent driven by the learner's own step function, beside the right one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.checker.host import current_host
from linreg_course.checker.trial import Endless, attempt, is_placeholder
from linreg_course.drawing.controls import ChoiceSlider, steps_slider
from linreg_course.drawing.descent_run import curve_tip, on_the_chart
from linreg_course.drawing.looks import AMBER, BLUE, GREEN, GREY, HERE, PATH, RED, but
from linreg_course.drawing.numbers import number, rounded
from linreg_course.drawing.parts import line_numbers, one_feature
from linreg_course.drawing.scene import Frame, Mark, Reading, Scene
from linreg_course.drawing.valley import landmarks, map_panel, shaded
from linreg_helpers.inputs import Array
from linreg_helpers.surface import CostSurface

from .explorers import EARLY_STEPS, descent_chart

MOST_STEPS = 100
RIGHT = {"color": BLUE, "linewidth": 5, "alpha": 0.4}
SEE_THE_CHECK = "The check under its cell says more."
Step = Callable[..., Any]


@dataclass
class Walk:
    theta: Array  # after 0, 1, 2, … steps, for as long as there is something to draw
    trouble: str = ""  # why it ended early, unless it only left the chart


def walk(step: Step, x: Array, y: Array, rate: float, highest_cost: float) -> Walk:
    surface, history = CostSurface(x, y), [np.zeros(2)]
    if not callable(step):
        return Walk(np.array(history), "Hand in the function itself: its name, with no brackets after it.")

    def descend() -> Any:
        while len(history) <= MOST_STEPS and surface.cost(history[-1]) <= highest_cost:
            result = step(x.copy(), y.copy(), *history[-1], rate)
            theta = _two_numbers(result)
            if theta is None:
                return (result,)
            history.append(theta)
        return ()

    trial = attempt(step, (), descend)
    trouble = ""
    if isinstance(trial.error, Endless):
        trouble = (
            "Your step function was stopped, because it did not finish. Look for a loop that never ends."
        )
    elif trial.error:
        trouble = f"Your step function stopped with {type(trial.error).__name__}. {SEE_THE_CHECK}"
    elif trial.result and is_placeholder(trial.result[0]):
        trouble = current_host().write_step_first
    elif trial.result:
        trouble = f"Your step function must return two single numbers, w and b. {SEE_THE_CHECK}"
    return Walk(np.array(history), trouble)


def _two_numbers(result: Any) -> Array | None:
    try:
        theta = np.array([np.asarray(part).item() for part in result])
    except (TypeError, ValueError):
        return None
    usable = theta.shape == (2,) and theta.dtype.kind in "iuf" and np.isfinite(theta).all()
    return theta.astype(float) if usable else None


def compare(mine: Array, right: Array, surface: CostSurface) -> tuple[str, str]:
    """A sentence on two paths of the same length, and its colour."""
    apart = np.abs(mine - right).max(axis=1) > 1e-7 * np.abs(right).max(axis=1)
    if len(mine) == 1:
        return "Both start from w = 0, b = 0. Press Play.", GREY
    if not apart.any():
        if surface.cost(right[-1]) > surface.cost(right[0]):
            return (
                "Your path is the correct one, but at this rate descent diverges. The next section shows why.",
                AMBER,
            )
        return "Your path lies exactly on the correct one. This is your own code, learning.", GREEN
    k = int(apart.argmax())
    move, right_move = mine[k] - mine[k - 1], right[k] - right[k - 1]
    if not move.any():
        return f"At step {k}, your step function does not move at all.", AMBER
    if move @ surface.gradient(mine[k - 1]) > 0:
        return f"At step {k}, your step function walks uphill, with the slope instead of against it.", RED
    if np.allclose(move / np.linalg.norm(move), right_move / np.linalg.norm(right_move)):
        length = np.linalg.norm(move) / np.linalg.norm(right_move)
        return (
            f"At step {k}, your function goes in the correct direction, but {length:.3g} times as far as it should.",
            AMBER,
        )
    return (
        f"At step {k}, yours goes to {line_numbers(mine[k])}, but should go to {line_numbers(right[k])}.",
        AMBER,
    )


def your_step(x: ArrayLike, y: ArrayLike, step: Step) -> Scene:
    """Call step(x, y, w, b, learning_rate) again and again, and draw where it leads."""
    x, y = one_feature(x, y)
    surface, places = CostSurface(x, y), landmarks(x, y)
    chart = descent_chart(x, y, MOST_STEPS, 2 * float(surface.cost(np.zeros(2))))
    # As much room behind the start as in front of it, for a walk that sets off the wrong way.
    valley = map_panel("Path on the cost J", [*places, -places[2]], shape=0.62, margin=0.1)
    ceiling, limit = chart.y.limits[1], surface.stable_limit
    rates = [rounded(share * limit, 1) for share in (1 / 60, 1 / 18, 1 / 6, 1 / 3, 1 / 2, 0.7, 1.35)]
    # All the learner's code runs now, so the picture shows the function as it was when the cell ran.
    usual = walk(step, x, y, rates[2], ceiling)
    stuck = Walk(usual.theta[:1], usual.trouble)  # an endless function must not be waited for again
    walks = {rates[2]: usual}
    for rate in rates:
        if rate not in walks:
            walks[rate] = stuck if usual.trouble else walk(step, x, y, rate, ceiling)

    def draw(learning_rate: float, steps: int) -> Frame:
        k, mine = np.arange(steps + 1), walks[learning_rate].theta[: steps + 1]
        right = surface.path(learning_rate, k)
        curves, paths = [], []
        for theta, look, label in [
            (right, RIGHT, "a correct step"),
            (mine, but(PATH, linewidth=1.6), "your step"),
        ]:
            mse = 2 * surface.cost(theta)
            shown = on_the_chart(mse, ceiling)
            curves.append(Mark(k[:shown], mse[:shown], look, label))
            paths.append(Mark.at(theta[:shown], look))
        curves.append(curve_tip(k[:shown], mse[:shown], ceiling))
        paths += [Mark.at(mine[:8], EARLY_STEPS), Mark.at(mine[-1], HERE)]

        last = len(mine) - 1
        yours, wanted = (number(2 * cost, 4) for cost in surface.cost(np.array([mine[last], right[last]])))
        numbers = f"Step {last}. Yours: MSE = {yours}. Correct: MSE = {wanted}"
        if last < steps:
            numbers = (
                f"Step {last}. Yours: MSE = {yours}. Correct: MSE = {wanted}. Your path has left the chart"
            )
        reading = Reading(numbers, *compare(mine, right[: last + 1], surface))
        if walks[learning_rate].trouble and (last < steps or not last):
            title = (
                f"Your path ends at step {last}." if last else "Only the correct path can be drawn so far."
            )
            reading = Reading(title, walks[learning_rate].trouble, GREY)
        return Frame([curves, paths], reading)

    return Scene(
        "The loss curve and the path that your own step function makes, drawn over the correct ones.",
        [chart, replace(shaded(valley, x, y), width=1.3)],
        draw,
        {
            "learning_rate": ChoiceSlider("learning rate", rates[2], rates),
            "steps": steps_slider(20, 0, MOST_STEPS),
        },
        play="steps",
    )
