"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_9_1",
        answer="c",
        hints=["Look again at sitting 2 of chapter 8."],
        why="Least squares already had the lowest training MSE.",
        mistakes={
            "a": "That is what the validation MSE often does.",
            "b": "No weights beat least squares on its own rows. It is the validation MSE that can fall.",
        },
    ),
    Question(
        name="warm_up_9_2",
        answer="c",
        hints=["Look again at “What a weight means”, in chapter 6."],
        why="It now holds the new feature fixed too.",
        mistakes={
            "a": "It happens with any number of rows, if the two features are related.",
            "b": "Both can be right, as they were for the bedrooms.",
        },
    ),
    Question(
        name="warm_up_9_3",
        answer="a",
        hints=["Look again at sitting 2 of chapter 5."],
        why="The root undoes the square.",
        mistakes={
            "b": "That is the unit of the MSE, before the root.",
            "c": "The RMSE is the size of a miss, and has the label's unit.",
        },
    ),
]
