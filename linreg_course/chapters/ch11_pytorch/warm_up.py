"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_11_1",
        answer="a",
        hints=["Look again at “A large leak: choosing features before the split”, in chapter 10."],
        why="Split first, and choose on the training rows alone.",
        mistakes={
            "b": "The choice is part of the model, and it has seen the test labels.",
            "c": "The fault is in the order of the steps, whatever the number.",
        },
    ),
    Question(
        name="warm_up_11_2",
        answer="b",
        hints=["Look again at “A trap: (n, 1) is not (n,)”, in chapter 6."],
        why="Broadcasting compares every prediction with every label, with no error message.",
        mistakes={
            "a": "That is what we want, but it needs a flat `y_pred`.",
            "c": "The flat array acts as a row, and NumPy repeats both.",
        },
    ),
    Question(
        name="warm_up_11_3",
        answer="b",
        hints=["Look again at “A formula for the slope”, in chapter 3."],
        why="Rates along a chain multiply. That is the chain rule.",
        mistakes={
            "a": "Both links speed the change up, so multiply them.",
            "c": "Rates along a chain multiply, and do not add.",
        },
    ),
]
