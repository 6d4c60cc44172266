"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_17_1",
        answer="b",
        hints=["Look again at “The cure: standardise”, in chapter 7."],
        why="The weights were learned in those units.",
        mistakes={
            "a": "The same row would then get different numbers, depending on its company.",
            "c": "The model knows only standardised units, so every row needs them.",
        },
    ),
    Question(
        name="warm_up_17_2",
        answer="a",
        hints=["Look again at “A formula for the slope”, in chapter 3."],
        why="Each residual counts in proportion to its x.",
        mistakes={
            "b": "The square is gone: the slope of ½e² is e.",
            "c": "That is the slope along b.",
        },
    ),
    Question(
        name="warm_up_17_3",
        answer="b",
        hints=["Look again at “Then why learn descent?”, in chapter 4."],
        why="It needs only slopes. This chapter's cost is such a one.",
        mistakes={
            "a": "At best, it arrives at the formula's line.",
            "c": "It needs a learning rate and a number of steps.",
        },
    ),
]
