"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_3_1",
        answer="b",
        hints=["Look again at “The mean squared error”, in chapter 2."],
        why="The squares are 9 and 1, and their mean is 5.",
        mistakes={
            "a": "That is the mean of the residuals. Square each one first.",
            "c": "That is the sum of the squares. Divide by the number of samples.",
        },
    ),
    Question(
        name="warm_up_3_2",
        answer="a",
        hints=["Look again at “A change of view”, in chapter 2."],
        why="Its two coordinates are a weight and a bias.",
        mistakes={
            "b": "A point's height comes from all the residuals together.",
            "c": "The houses are not on that map. Its axes are w and b.",
        },
    ),
    Question(
        name="warm_up_3_3",
        answer="b",
        hints=["Look again at “The model”, in chapter 1."],
        why="They are the parameters. The data stays as it is.",
        mistakes={
            "a": "The areas are the features. They are given, and never change.",
            "c": "The labels are the real prices. Training changes the predictions, by changing the parameters.",
        },
    ),
]
