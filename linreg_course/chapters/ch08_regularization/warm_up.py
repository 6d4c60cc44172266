"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_8_1",
        answer="a",
        hints=["Look again at “The cure: standardise”, in chapter 7."],
        why="The weights were learned in those units.",
        mistakes={
            "b": "The test rows must take no part in building the model.",
            "c": "The same house would then get different numbers in the two sets.",
        },
    ),
    Question(
        name="warm_up_8_2",
        answer="c",
        hints=["Look again at “When features say the same thing”, in chapter 6."],
        why="Many ways to share the weight give almost the same predictions.",
        mistakes={
            "a": "The labels are data. They do not depend on which features we use.",
            "b": "Those stay good: the sum of the two weights is still well known.",
        },
    ),
    Question(
        name="warm_up_8_3",
        answer="c",
        hints=["Look again at “A perfect score that is worthless”, in chapter 1."],
        why="Noise does not repeat, so the model does worse on new rows.",
        mistakes={
            "a": "That makes descent diverge, and the model is then bad on its training rows too.",
            "b": "More samples make overfitting less likely.",
        },
    ),
]
