"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_14_1",
        answer="c",
        hints=["Look again at “What a p-value does not say”, in chapter 13."],
        why="So these rows do not show an effect. There may still be one.",
        mistakes={
            "a": "A p-value assumes that there is no effect. It cannot give the chance of that.",
            "b": "There may just be too few rows to see it.",
        },
    ),
    Question(
        name="warm_up_14_2",
        answer="a",
        hints=["Look again at “Split first”, in chapter 10."],
        why="A step that learns anything from the data is part of the model.",
        mistakes={
            "b": "The test rows would then influence the model.",
            "c": "The test rows stand for the future, which you do not have yet.",
        },
    ),
    Question(
        name="warm_up_14_3",
        answer="c",
        hints=["Look again at “Standardise first”, in chapter 8."],
        why="In small units a weight is tiny, and the penalty hardly notices it.",
        mistakes={
            "a": "Shifting and scaling leave every correlation as it is.",
            "b": "An outlier is just as far out after standardising.",
        },
    ),
]
