"""Chapter 6's explorers, as scenes."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from linreg_course.drawing.controls import ChoiceSlider, Slider
from linreg_course.drawing.looks import (
    AMBER,
    FIT,
    GREEN,
    GUIDE,
    PALE,
    RED,
    RESIDUAL,
    TRAINING,
    TRUE_POINT,
    TRUTH,
    but,
)
from linreg_course.drawing.numbers import padded
from linreg_course.drawing.parts import best_parameters, level, segments
from linreg_course.drawing.scene import Axis, Frame, Mark, Panel, Reading, Scene
from linreg_helpers.inputs import Array, seeded
from linreg_helpers.metrics import mse

GARDENS = {0: "-", 5: "--", 10: ":"}  # where the plane is cut, and each cut's dash

FITS = but(TRAINING, color=RED, alpha=0.7)


def _projected(x1: ArrayLike, x2: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """From above the corner where both features are 0."""
    x1, x2, y = np.broadcast_arrays(x1, x2, y)
    return 0.95 * x1 - 0.65 * x2, 0.16 * x1 + 0.24 * x2 + 0.22 * y


def plane() -> Scene:
    """Price from area and garden, for made-up houses."""
    random = seeded(5)
    X = random.uniform(0.3, 9.7, (25, 2))
    area, garden = X.T
    y = 2.5 * area + garden + 5 + 3 * random.randn(25)
    controls = {
        "w1": Slider("w₁ (area)", 0, 0, 3.5, 0.1),
        "w2": Slider("w₂ (garden)", 0, -0.5, 2, 0.1),
        "b": Slider("b", 0, 0, 10, 0.1),
    }
    best = {
        name: controls[name].nearest(at) for name, at in zip(controls, best_parameters(X, y), strict=True)
    }
    controls = {name: replace(slider, value=best[name]) for name, slider in controls.items()}

    grid = np.linspace(0, 10, 5)
    floor = [
        segments(*_projected(grid, 0, 0), *_projected(grid, 10, 0)),
        segments(*_projected(0, grid, 0), *_projected(10, grid, 0)),
    ]
    frame = [
        *(Mark(*lines, but(GUIDE, color=PALE)) for lines in floor),
        Mark(*_projected([10, 0, 0, 0], [0, 0, 10, 10], [0, 0, 0, 40]), but(GUIDE, linewidth=1.2)),
    ]
    words = [(6.3, -0.3, "area x₁ →"), (-5.3, 0.1, "← garden x₂"), (-6.5, 12, "price y")]
    space = Panel("The plane", Axis("", (-8.5, 10.5)), Axis("", (-1, 16.5)), frame, width=1.35, words=words)
    cuts = Panel("Three cuts through it", Axis("area x₁", (0, 10)), Axis("prediction ŷ", (-5, 66)))

    def draw(w1: float, w2: float, b: float) -> Frame:
        def on_plane(x1: ArrayLike, x2: ArrayLike) -> tuple[Array, Array]:
            return _projected(x1, x2, w1 * np.asarray(x1) + w2 * np.asarray(x2) + b)

        looks = {at: but(FIT, linestyle=dash, linewidth=1.8) for at, dash in GARDENS.items()}
        sheet = {"color": RED, "linewidth": 0.5, "facecolor": f"{RED}22"}
        left = [
            Mark(*on_plane([0, 10, 10, 0, 0], [0, 0, 10, 10, 0]), sheet),
            *(Mark(*on_plane([0, 10], at), look) for at, look in looks.items()),
            Mark(*segments(*_projected(area, garden, y), *on_plane(area, garden)), RESIDUAL, "residuals"),
            Mark(*_projected(area, garden, y), TRAINING, "houses"),
        ]
        right = [
            Mark([0, 10], np.array([0, 10]) * w1 + w2 * at + b, look, f"garden = {at}")
            for at, look in looks.items()
        ]
        equation = f"ŷ = {w1:.1f}·x₁ {'−' if w2 < 0 else '+'} {abs(w2):.1f}·x₂ + {b:.1f}"
        numbers = f"{equation}, with MSE = {mse(y, X @ [w1, w2] + b):.1f}"
        sentence = f"With the garden held fixed, one more unit of area adds {w1:.1f}, on every cut."
        reading = Reading(numbers, sentence)
        if np.allclose([w1, w2, b], list(best.values())):
            reading = replace(reading, sentence=f"This is the least-squares plane. {sentence}", colour=GREEN)
        return Frame([left, right], reading, buttons={"Best fit": best})

    return Scene(
        "Left: houses float above a floor of area and garden, and a tilted plane passes between them. "
        "Right: the plane, cut at three garden sizes, gives three parallel lines.",
        [space, cuts],
        draw,
        controls,
        height=3.7,
    )


def lookalikes() -> Scene:
    """Fits of y = x₁ + x₂ + noise to many data sets, as the two features grow alike."""
    repeats, n = 30, 40
    first, own, noise = seeded(0).randn(3, repeats, n)

    def fit(correlation: float) -> tuple[Array, Array]:
        second = correlation * first + np.sqrt(1 - correlation**2) * own
        X = np.stack([first, second, np.ones_like(first)], axis=-1)
        return second[0], (np.linalg.pinv(X) @ (first + second + noise)[..., None])[..., 0]

    fits = {c: fit(c) for c in [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998]}
    features = padded([first[0], *(second for second, _ in fits.values())])
    weights = padded([theta[:, :2] for _, theta in fits.values()], 0.04)
    which = Axis("which data set", (0, repeats + 1))
    panels = [
        Panel("The two features", Axis("x₁", features), Axis("x₂", features)),
        Panel("Fitted weights", Axis("w₁", weights), Axis("w₂", weights)),
        Panel(
            "ŷ for x = (1, 1)", which, Axis("ŷ", (weights[0] + 1, weights[1] + 1)), [level(which, 2, TRUTH)]
        ),
    ]

    def draw(correlation: float) -> Frame:
        second, theta = fits[correlation]
        guesses = theta.sum(axis=1)
        marks = [
            [Mark(first[0], second, TRAINING, "one data set")],
            [Mark.at(theta[:, :2], FITS, f"fits to {repeats} data sets"), Mark(1, 1, TRUE_POINT, "truth")],
            [Mark(np.arange(1, repeats + 1), guesses, FITS)],
        ]
        numbers = f"Between data sets, w₁ varies by ±{theta[:, 0].std():.2f} and ŷ by ±{guesses.std():.2f}"
        if theta[:, 0].std() > 1.5 * theta[:, :2].sum(axis=1).std():
            sentence = "The data fixes the sum of the two weights better than it fixes how to share it out."
            return Frame(marks, Reading(numbers, sentence, AMBER))
        return Frame(
            marks, Reading(numbers, "The features differ enough for the fit to tell their effects apart.")
        )

    return Scene(
        "As two features fall onto one line, their fitted weights spread along a falling diagonal, "
        "while the predictions stay close to the truth.",
        panels,
        draw,
        {"correlation": ChoiceSlider("correlation", 0.5, list(fits))},
    )
