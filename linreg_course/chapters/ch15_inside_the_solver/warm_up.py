"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_15_1",
        answer="c",
        hints=["Look again at “Soft-thresholding”, in chapter 8."],
        why="Each moves toward zero by 1, and stops at zero.",
        mistakes={
            "a": "Large weights move toward zero too, by the same amount.",
            "b": "A weight stops at zero, and never crosses it.",
        },
    ),
    Question(
        name="warm_up_15_2",
        answer="c",
        hints=["Look again at “Two parameters”, in chapter 7."],
        why="The amount of stretch is its eigenvalue.",
        mistakes={
            "a": "That depends on the start. Eigenvectors belong to the valley alone.",
            "b": "The rows were (2, 1) and (1, 2), and the eigenvectors lay at 45° and 135°.",
        },
    ),
    Question(
        name="warm_up_15_3",
        answer="a",
        hints=["Look again at “At the bottom, the ground is flat”, in chapter 4."],
        why="That is true only at the bottom of the valley.",
        mistakes={
            "b": "They assume nothing about the noise.",
            "c": "The best line can miss every point.",
        },
    ),
]
