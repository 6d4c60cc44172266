import numpy as np

import linreg_helpers as lh
from linreg_course.checker.kinds import ByHand, Coding, Function, OnData, Question, Scalar, varied
from linreg_helpers import datasets
from linreg_helpers.inputs import Array


def with_a_collider(x: Array, y: Array, noise: Array) -> tuple[Scalar, Scalar]:
    collider = x + y + noise
    alone = lh.least_squares(x, y).w[0]
    controlled = lh.least_squares(np.column_stack([x, collider]), y).w[0]
    return alone, controlled


def _controlling_for(third: Function, position: int = 0) -> Function:
    return lambda x, y, noise: (
        lh.least_squares(x, y).w[0],
        lh.least_squares(np.column_stack([x, third(x, y, noise)]), y).w[position],
    )


def before_the_training() -> tuple[Scalar, Scalar]:
    group, y = datasets.arrays("job_training", "group", "earnings_1975")
    trained = y[group == "trained"].mean()
    return trained - y[group == "control"].mean(), trained - y[group == "survey"].mean()


def _differences(label: str) -> list[Scalar]:
    group, y = datasets.arrays("job_training", "group", label)
    return [y[group == "trained"].mean() - y[group == other].mean() for other in ("control", "survey")]


def _against_all_untrained() -> list[Scalar]:
    group, y = datasets.arrays("job_training", "group", "earnings_1975")
    return [before_the_training()[0], y[group == "trained"].mean() - y[group != "trained"].mean()]


def _means_in_1975() -> list[Scalar]:
    group, y = datasets.arrays("job_training", "group", "earnings_1975")
    return [y[group == other].mean() for other in ("control", "survey")]


EXERCISES = [
    ByHand(
        name="confounded_weight",
        answer=4 + 2 * 1.5,
        hints=[
            "Take two pupils who differ by one hour. How much more skill has the second, and what is that worth?",
            "The weight adds up both routes: the effect itself, and the route through the skill.",
        ],
        why="The effect is 4, and the route through the skill adds 2 × 1.5. The lessons look better than they are.",
        mistakes={
            "That is the true effect. The regression also picks up the route through the skill.": 4,
            "That is the route through the skill alone. Add the true effect.": 2 * 1.5,
            "Here the pupils with more hours are the stronger ones, so the skill's route adds.": 4 - 2 * 1.5,
            "Each point of skill is worth 1.5 points of mark. Multiply along that route.": 4 + 2,
            "One more hour goes with 2 points of skill, and not 1. Multiply along that route.": 4 + 1.5,
            "Along one route, multiply. Only then add the two routes.": 4 + 2 + 1.5,
        },
    ),
    Coding(
        name="with_a_collider",
        reference=with_a_collider,
        results=("alone", "controlled"),
        inputs=lambda random, n: (
            varied(random, n, n + 1),
            varied(random, n, n + 1),
            varied(random, n, n + 1),
        ),
        hints=[
            "The collider is `x + y + noise`. `np.column_stack` puts it beside x.",
            "Fit `lh.least_squares` twice, and take the first weight each time: `.w[0]`.",
        ],
        why="Try it on three arrays of pure noise. The first weight is then near 0, and the second near −0.5.",
        mistakes={
            "Your second number is the collider's weight. You need the weight of x.": (
                _controlling_for(lambda x, y, noise: x + y + noise, position=1)
            ),
            "Your column leaves out the noise. It then gives y away exactly.": (
                _controlling_for(lambda x, y, noise: x + y)
            ),
            "Your column does not depend on y. A collider is caused by both x and y.": [
                _controlling_for(lambda x, y, noise: x + noise),
                _controlling_for(lambda x, y, noise: noise),
            ],
            "Your column does not depend on x. A collider is caused by both x and y.": (
                _controlling_for(lambda x, y, noise: y + noise)
            ),
        },
    ),
    Question(
        name="which_columns",
        answer="b",
        hints=[
            "For each of the three boxes, look at which way its two arrows point.",
            "One is a confounder, one a mediator, and one a collider.",
        ],
        why="Age is a confounder. Body weight is a mediator, and the badge is a collider, so both stay out.",
        mistakes={
            "a": "Age affects both the exercise and the blood pressure. Left out, it is mixed into the weight.",
            "c": "Exercise works partly by changing the body weight. Holding that fixed hides part of the effect.",
            "d": "Both arrows point into the badge. Holding a collider fixed creates a false connection.",
            "e": "That may predict best. But two of the three come after the exercise, and spoil its weight.",
        },
    ),
    OnData(
        name="before_the_training",
        reference=before_the_training,
        results=("control", "survey"),
        hints=[
            "With no controls, the weight is the trained men's mean minus the other group's mean.",
            'Pick each group with a mask, as in `y[group == "trained"]`. Or give `training_weight` another `label`, '
            "and take the first of its three results with `[0]`.",
        ],
        why="The experiment's 265 dollars are well within luck. The survey finds a huge effect on the past, "
        "which shows that its groups cannot be compared as they are.",
        mistakes={
            "Those are for 1978, after the training. Use the earnings of 1975.": lambda: _differences(
                "earnings_1978"
            ),
            "Those are for 1974. Use the earnings of 1975.": lambda: _differences("earnings_1974"),
            "Those are the other groups' means. Subtract each from the trained men's mean.": _means_in_1975,
            "Your second comparison includes the control group. Use only the survey's men.": _against_all_untrained,
        },
    ),
    Question(
        name="honest_words",
        answer="b",
        hints=[
            "Who decided which people walk?",
            "Which sentence describes only the comparison that was made?",
        ],
        why="It says who was compared with whom, and it leaves the cause open.",
        mistakes={
            "a": "“Makes” claims a cause. People chose whether to walk, and walkers may also eat differently.",
            "c": "Two controls remove two confounders. The interval allows for luck, and not for all the others.",
            "d": "Without an experiment we cannot be sure of an effect. That does not show that there is none.",
        },
    ),
]
