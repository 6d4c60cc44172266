"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_4_1",
        answer="c",
        hints=["Look again at “Take a step”, in chapter 3."],
        why="Descent moves against the slope, and so goes downhill.",
        mistakes={
            "a": "A parameter stays still only where its slope is 0.",
            "b": "Descent subtracts the slope. Subtracting a negative number raises w.",
        },
    ),
    Question(
        name="warm_up_4_2",
        answer="a",
        hints=["Look again at “A formula for the slope”, in chapter 3."],
        why="Raising b by 1 raises every residual by 1.",
        mistakes={
            "b": "That is the slope along w, which moves each prediction by its x.",
            "c": "That is the MSE itself, and not a slope.",
        },
    ),
    Question(
        name="warm_up_4_3",
        answer="b",
        hints=["Look again at “Loss, cost, and a half”, in chapter 2."],
        why="The half cancels the 2 that comes from the square.",
        mistakes={
            "a": "An outlier's square is halved like all the others, so it dominates just as before.",
            "c": "Halving every score cannot change which line wins.",
        },
    ),
]
