"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_13_1",
        answer="b",
        hints=["Look again at “Cross-validation”, in chapter 10."],
        why="With folds, every row gets a turn.",
        mistakes={
            "a": "It replaces the validation set. The test set must still stay untouched.",
            "c": "It needs one fit for each fold, so it is slower.",
        },
    ),
    Question(
        name="warm_up_13_2",
        answer="a",
        hints=["Look again at “Leverage: the outlier that hides”, in chapter 9."],
        why="Leverage depends only on the features.",
        mistakes={
            "b": "A point with high leverage often has a small residual, since it pulls the line to itself.",
            "c": "There is no y in the formula for leverage.",
        },
    ),
    Question(
        name="warm_up_13_3",
        answer="b",
        hints=["Look again at “Three lines, two gaps”, in chapter 4."],
        why="The scatter shrinks like 1 / √n.",
        mistakes={
            "a": "More data does bring the line closer. It is more steps that do not.",
            "c": "That would take sixteen times as many.",
        },
    ),
]
