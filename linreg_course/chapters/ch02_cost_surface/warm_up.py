"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_2_1",
        answer="c",
        hints=["Look again at “How far off is it?”, in chapter 1."],
        why="Prediction minus label: 12 − 15. A negative residual means that the line is too low.",
        mistakes={
            "a": "That is label minus prediction. In this course, the prediction comes first.",
            "b": "That is a ratio. A residual is a difference.",
        },
    ),
    Question(
        name="warm_up_2_2",
        answer="a",
        hints=["Look again at “The model”, in chapter 1."],
        why="The bias is added to every prediction alike.",
        mistakes={
            "b": "Every prediction changes by the same amount, so nothing turns.",
            "c": "The slope is the weight w, which you left alone.",
        },
    ),
    Question(
        name="warm_up_2_3",
        answer="b",
        hints=["Look again at “A perfect score that is worthless”, in chapter 1."],
        why="The memoriser was perfect too. Only houses that it has not seen can tell.",
        mistakes={
            "a": "The memoriser was perfect on its own houses, and worse than the line on new ones.",
            "c": "It may have learned only the noise, as the memoriser did.",
        },
    ),
]
