"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_6_1",
        answer="b",
        hints=["Look again at “Do it properly”, in chapter 5."],
        why="A score means something only beside a baseline's.",
        mistakes={
            "a": "That is the model's own score. A baseline is what you compare it with.",
            "c": "A baseline is a rival model, and not a line in a picture.",
        },
    ),
    Question(
        name="warm_up_6_2",
        answer="c",
        hints=["Look again at “How closely do the points follow a line?”, in chapter 4."],
        why="The slope is r times the ratio of the spreads.",
        mistakes={
            "a": "A perfect U has the correlation 0 too.",
            "b": "y can vary a great deal, without rising or falling with x.",
        },
    ),
    Question(
        name="warm_up_6_3",
        answer="b",
        hints=["Look again at “The price of squaring”, in chapter 2."],
        why="Squaring makes one huge miss count for far more than many small ones.",
        mistakes={
            "a": "The MSE squares the miss, and the MAE does not.",
            "c": "In the MAE, a miss counts only in proportion to its size.",
        },
    ),
]
