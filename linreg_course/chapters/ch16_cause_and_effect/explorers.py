"""Chapter 16's explorer, as a scene."""

import numpy as np

from linreg_course.drawing.controls import Slider, TickBox
from linreg_course.drawing.looks import AMBER, FIT, GREEN, GUIDE, INK, RED, TRAINING, TRUTH, but
from linreg_course.drawing.parts import level, segments
from linreg_course.drawing.scene import Axis, Frame, Mark, Panel, Reading, Scene
from linreg_helpers.inputs import seeded

SCHOOLS, PUPILS = 40, 200
EFFECT, SKILL_SPREAD = 2, 10
WEAKER = but(TRAINING, color=INK, marker="x", markersize=4, markeredgewidth=0.8, alpha=0.7)
STRONGER = but(TRAINING, markersize=4, alpha=0.7)


def _sentence(link: float, controlled: bool, randomised: bool) -> tuple[str, str]:
    if randomised and controlled:
        return (
            "A coin decides, so there is no confounder. Controlling for the skill only removes noise.",
            GREEN,
        )
    if randomised:
        return "A coin decides, so weak and strong pupils get the same hours. The skill is only noise.", GREEN
    if controlled:
        return "Each line compares pupils of equal skill, so its slope is the effect, apart from luck.", GREEN
    if link == 0:
        return "The skill does not affect the hours, so it is no confounder.", GREEN
    if link < 0:
        return "Weak pupils get more hours, so the lessons look worse than they are.", AMBER
    return "Strong pupils get more hours, so the lessons look better than they are.", AMBER


def confounder() -> Scene:
    """The chapter's school, with another link from skill to hours, a control for skill, or a lottery."""
    skill_in_spreads, chance, coin, luck = seeded(0).randn(4, SCHOOLS, PUPILS)
    skill = SKILL_SPREAD * skill_in_spreads
    which = Axis("which school", (0, SCHOOLS + 1))
    panels = [
        Panel("One school", Axis("hours of extra lessons", (0, 16)), Axis("mark", (20, 115)), width=1.3),
        Panel(
            f"The weight, in {SCHOOLS} schools",
            which,
            Axis("weight of one hour", (-4.5, 8.5)),
            [level(which, 0, GUIDE), level(which, EFFECT, TRUTH, "true effect")],
        ),
    ]

    def draw(link: float, controlled: bool, randomised: bool) -> Frame:
        hours = 8 + link * skill_in_spreads + chance
        if randomised:  # the hours vary as much as the teachers' would
            hours = 8 + np.hypot(link, 1) * coin
        marks = 50 + EFFECT * hours + skill + 4 * luck
        columns = [hours, np.ones_like(hours)]
        if controlled:
            columns.append(skill)
        X = np.stack(columns, axis=-1)
        fits = np.linalg.solve(X.mT @ X, X.mT @ marks[..., None])[..., 0]

        starts = fits[0, 1:2]
        if controlled:  # a line for weak, for average and for strong pupils
            starts = starts + fits[0, 2] * SKILL_SPREAD * np.array([-1, 0, 1])
        weak = skill[0] < 0
        left = [
            Mark(hours[0, weak], marks[0, weak], WEAKER, "weaker pupils"),
            Mark(hours[0, ~weak], marks[0, ~weak], STRONGER, "stronger pupils"),
            Mark(*segments(0, starts, 16, starts + 16 * fits[0, 0]), FIT, "fit"),
        ]
        right = [Mark(np.arange(1, SCHOOLS + 1), fits[:, 0], but(TRAINING, color=RED))]
        numbers = (
            f"The weight averages {fits[:, 0].mean():+.1f}, and varies by ±{fits[:, 0].std():.2f}. "
            f"The true effect is +{EFFECT}."
        )
        return Frame([left, right], Reading(numbers, *_sentence(round(link, 6), controlled, randomised)))

    return Scene(
        "Left: marks against hours for weaker and stronger pupils, with the fitted line. Right: the weight that "
        "each of many schools finds, beside the true effect.",
        panels,
        draw,
        {
            "link": Slider("hours per 10 skill", -2, -2, 2, 0.25),
            "controlled": TickBox("control for the skill", False),
            "randomised": TickBox("a coin decides the hours", False),
        },
    )
