"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_10_1",
        answer="a",
        hints=["Look again at “R² is a comparison”, in chapter 9."],
        why="R² compares the model's MSE with that of the mean.",
        mistakes={
            "b": "R² does not show the direction of a line.",
            "c": "Despite its name, R² is 1 minus a ratio, and can be negative.",
        },
    ),
    Question(
        name="warm_up_10_2",
        answer="a",
        hints=["Look again at sitting 3 of chapter 8."],
        why="Its pull toward 0 keeps its full strength all the way.",
        mistakes={
            "b": "Neither does that.",
            "c": "Both do that.",
        },
    ),
    Question(
        name="warm_up_10_3",
        answer="a",
        hints=["Look again at “It needs no cause”, in chapter 4."],
        why="Part of the best marks was luck. That is regression to the mean.",
        mistakes={
            "b": "Their skill comes back, but their good luck does not.",
            "c": "Their luck is gone, but their skill is still there.",
        },
    ),
]
