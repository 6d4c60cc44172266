"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_7_1",
        answer="a",
        hints=["Look again at “Many houses at once”, in chapter 6."],
        why="Each row gives one prediction.",
        mistakes={
            "b": "That is `X * w`. The sign `@` also adds up each row.",
            "c": "That would be one number for each feature, as in the gradient.",
        },
    ),
    Question(
        name="warm_up_7_2",
        answer="a",
        hints=["Look again at sitting 2 of chapter 5."],
        why="Larger numbers make the valley's walls steeper.",
        mistakes={
            "b": "With larger areas, a small change in w moves the predictions more, so steps must be shorter.",
            "c": "The same code exploded on Ames only because of the units.",
        },
    ),
    Question(
        name="warm_up_7_3",
        answer="a",
        hints=["Look again at “Why the bias is so slow”, in chapter 3."],
        why="A gentle slope means short steps, and the steep walls forbid a larger rate.",
        mistakes={
            "b": "Both parameters had the same rate.",
            "c": "This cost has only one dip.",
        },
    ),
]
