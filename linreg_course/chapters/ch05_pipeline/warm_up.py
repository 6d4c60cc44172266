"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_5_1",
        answer="c",
        hints=["Look again at “Solve the first for b”, in chapter 4."],
        why="That is what mean(e) = 0 says.",
        mistakes={
            "a": "Only if the bias happens to be 0.",
            "b": "It can miss them all, as it did with the three points.",
        },
    ),
    Question(
        name="warm_up_5_2",
        answer="a",
        hints=["Look again at “Four kinds of run”, in chapter 3."],
        why="Each step overshoots, and lands higher on the opposite wall.",
        mistakes={
            "b": "A run that diverges only gets worse with more steps.",
            "c": "More rows do not shorten the steps, since the gradient is a mean.",
        },
    ),
    Question(
        name="warm_up_5_3",
        answer="b",
        hints=["Look again at “Three sets, three jobs”, in chapter 1."],
        why="Fit on the training set, choose on the validation set, and test once.",
        mistakes={
            "a": "The training rows favour whatever memorises them best.",
            "c": "Its score would then be too good, because it took part in the choice.",
        },
    ),
]
