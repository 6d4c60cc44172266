"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_12_1",
        answer="b",
        hints=["Look again at “Time: test on the future”, in chapter 10."],
        why="Test in the way that the model will be used.",
        mistakes={
            "a": "Choosing by the label makes the test set unlike the future.",
            "c": "Each would lie between training rows, which tests only the filling of gaps.",
        },
    ),
    Question(
        name="warm_up_12_2",
        answer="a",
        hints=["Look again at “A funnel: Ames”, in chapter 9."],
        why="It turns equal percentages into equal distances.",
        mistakes={
            "b": "Those are ordinary rows. Spoiling the fit is no reason to delete them.",
            "c": "A penalty shrinks the weights, and does not even out the noise.",
        },
    ),
    Question(
        name="warm_up_12_3",
        answer="b",
        hints=["Look again at “Categories”, in chapter 6."],
        why="The fourth town is the reference.",
        mistakes={
            "a": "That would claim that town 2 lies halfway between towns 1 and 3.",
            "c": "Yes-or-no columns turn words into numbers.",
        },
    ),
]
