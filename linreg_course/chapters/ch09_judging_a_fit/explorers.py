"""Chapter 9: what goes wrong with a fit."""

from dataclasses import replace

import numpy as np

from linreg_course.drawing.controls import Slider
from linreg_course.drawing.looks import AMBER, BEST, FIT, GREEN, GUIDE, HERE, RESIDUAL, TRAINING, but
from linreg_course.drawing.numbers import padded, snapped
from linreg_course.drawing.parts import best_parameters, level, line, segments
from linreg_course.drawing.scene import Axis, Frame, Handle, Mark, Panel, Reading, Scene, Values
from linreg_helpers.inputs import Array, seeded
from linreg_helpers.metrics import mae, mse, r2, rmse


def _t_value(x: Array, y: Array) -> float:
    """The correlation of x with y, in units of what chance alone would give."""
    r = np.corrcoef(x, y)[0, 1]
    return float(r * np.sqrt((len(x) - 2) / max(1 - r**2, 1e-12)))


def shapes_in(y_pred: Array, e: Array) -> list[str]:
    """What a residual plot shows, judged from its points alone."""
    z = (y_pred - y_pred.mean()) / y_pred.std()
    rest = e - np.polyval(np.polyfit(z, e, 2), z)
    # A lone point is far out beside its own neighbours, which the wide end of a funnel is not.
    worst = np.abs(rest).argmax()
    neighbours = np.argsort(np.abs(z - z[worst]))[1:21]
    lone = abs(rest[worst]) > 3.5 * np.sqrt(np.mean(rest[neighbours] ** 2))
    if lone:
        z, e = np.delete(z, worst), np.delete(e, worst)
        rest = e - np.polyval(np.polyfit(z, e, 2), z)
    bend = _t_value(z**2, e)
    left, _, right = (np.sqrt(np.mean(third**2)) for third in np.array_split(rest[np.argsort(z)], 3))
    signs = {
        "A U: the line is missing a curve.": bend > 2.5,
        "An arch: the line is missing a curve.": bend < -2.5,
        "A funnel: some predictions are far less certain than others.": max(left / right, right / left) > 1.6,
        "A lone point: an outlier.": lone,
    }
    return [sign for sign, present in signs.items() if present]


def diagnostics() -> Scene:
    """A line fitted to data with adjustable faults, beside its residual plot."""
    x, noise = np.linspace(0, 10, 60), seeded(1).randn(60)
    controls = {
        "curve": Slider("curve", 0, 0, 1, 0.05),
        "funnel": Slider("uneven noise", 0, 0, 1, 0.05),
        "outlier": Slider("outlier", 0, 0, 20, 1),
    }

    def fit(curve: float, funnel: float, outlier: float) -> tuple[Array, Array]:
        y = 2.5 * x + 5 + curve * 0.5 * ((x - 5) ** 2 - 8) + 1.5 * noise * (1 + funnel * (0.45 * x - 0.9))
        y[30] += outlier
        w, b = best_parameters(x, y)
        return y, w * x + b

    y, y_pred = np.hstack(
        [fit(curve, funnel, outlier) for curve in (0, 1) for funnel in (0, 1) for outlier in (0, 20)]
    )
    across, reach = Axis("prediction ŷ", padded(y_pred, 0.04)), 1.1 * np.abs(y_pred - y).max()
    panels = [
        Panel("The fit", Axis("x", padded(x, 0.04)), Axis("y", padded(y))),
        Panel(
            "Its residual plot", across, Axis("residual ŷ − y", (-reach, reach)), [level(across, 0, GUIDE)]
        ),
    ]

    def draw(**faults: float) -> Frame:
        y, y_pred = fit(**faults)
        scores = {"MSE": mse, "RMSE": rmse, "MAE": mae, "R²": r2}
        numbers = ", ".join(f"{name} = {score(y, y_pred):.2f}" for name, score in scores.items())
        seen = " ".join(shapes_in(y_pred, y_pred - y))
        return Frame(
            [
                [Mark(x, y, TRAINING), Mark(x[[0, -1]], y_pred[[0, -1]], FIT)],
                [Mark(y_pred, y_pred - y, TRAINING)],
            ],
            Reading(
                numbers, seen or "No clear shape: this is what you hope to see.", AMBER if seen else GREEN
            ),
        )

    description = (
        "Left: points and their fitted line. Right: the residuals, where any fault shows as a shape."
    )
    return Scene(description, panels, draw, controls)


def leverage() -> Scene:
    """One point to drag, and how hard it pulls on the line."""
    others_x = np.linspace(0, 10, 15)
    others_y = others_x + 5 + 1.5 * seeded(3).randn(15)
    without, across = best_parameters(others_x, others_y), Axis("x", (-2, 42))
    fit = Panel("The fit", across, Axis("y", (-2, 52)), width=1.5)
    marks = [
        Mark(others_x, others_y, TRAINING, "other points"),
        line(fit, without, BEST, "line without your point"),
    ]
    fit = replace(fit, marks=marks)
    diamond = but(HERE, color=AMBER, marker="D")

    def move(x: float, y: float) -> Values:
        return {"point": (snapped(x, 0.1), snapped(y, 0.1))}

    def draw(point: tuple[float, float]) -> Frame:
        x, y = np.append(others_x, point[0]), np.append(others_y, point[1])
        w, b = best_parameters(x, y)
        pull = 1 / len(x) + (x - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)
        gap, miss = (abs(theta[0] * x[-1] + theta[1] - y[-1]) for theta in (without, (w, b)))
        reading = Reading(
            f"Leverage {pull[-1]:.2f}. Slope {w:.2f} with your point, and {without[0]:.2f} without.",
            f"Your point pulls the line {pull[-1]:.0%} of the way toward itself. "
            f"The dotted line misses it by {gap:.1f}, and the fitted line by {miss:.1f}.",
        )
        left = [
            Mark(x[[-1, -1]], [y[-1], w * x[-1] + b], RESIDUAL),
            line(fit, (w, b), FIT, "line with it"),
            Mark.at(point, diamond, "your point"),
        ]
        right = [
            Mark(*segments(x, 0, x, pull), GUIDE),
            Mark(x, pull, TRAINING),
            Mark(x[-1], pull[-1], diamond),
        ]
        return Frame([left, right], reading, [Handle(0, *point, "Your point", move, (1, 1))], {0: move})

    return Scene(
        "Left: fifteen points near a line, and one more that can be moved. Right: each point's leverage, which "
        "grows with its distance from the mean x.",
        [fit, Panel("Each point's leverage", across, Axis("leverage", (0, 1)))],
        draw,
        state=move(5, 25),
        invitation="Drag the diamond, or click where it should go.",
    )
