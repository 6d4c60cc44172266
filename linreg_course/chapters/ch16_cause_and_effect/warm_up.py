"""The questions that open the chapter. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="warm_up_16_1",
        answer="c",
        hints=["Look again at “What a p-value does not say”, in chapter 13."],
        why="It says nothing about why the feature and the label go together.",
        mistakes={
            "a": "Significant does not mean a cause.",
            "b": "With enough rows, even a tiny weight has such an interval.",
        },
    ),
    Question(
        name="warm_up_16_2",
        answer="a",
        hints=["Look again at “Prediction is not explanation”, in chapter 9."],
        why="It affects both the feature and the label.",
        mistakes={
            "b": "A leak gives a model information that it will not have in use.",
            "c": "An outlier is one unusual row. The species is a whole column.",
        },
    ),
    Question(
        name="warm_up_16_3",
        answer="b",
        hints=["Look again at “Categories”, in chapter 6."],
        why="The bias is the reference group's mean.",
        mistakes={
            "a": "That is the weight plus the bias.",
            "c": "The weight is in the label's units.",
        },
    ),
]
