"""The readiness check, which offers the primer. Their words and choices stand in the notebook."""

from linreg_course.checker.kinds import Question

QUESTIONS = [
    Question(
        name="ready_1",
        answer="b",
        hints=["Look again at “Arrays”, in the primer."],
        why="Arithmetic on an array is done to each number.",
        mistakes={
            "a": "Nothing here adds the numbers up.",
            "c": "A plain list does that. An array multiplies each number.",
        },
    ),
    Question(
        name="ready_2",
        answer="c",
        hints=["Look again at “Positions and slices”, in the primer."],
        why="Counting starts at 0, and a slice stops before its second number.",
        mistakes={
            "a": "Counting starts at 0, so position 1 holds the 20.",
            "b": "A slice stops just before its second number.",
        },
    ),
    Question(
        name="ready_3",
        answer="a",
        hints=["Look again at “Masks”, in the primer."],
        why="The comparison makes a mask, which picks the places where it is True.",
        mistakes={
            "b": "Those are the positions. The brackets give the values there.",
            "c": "That is `a > 25` alone. In square brackets, it picks those places.",
        },
    ),
    Question(
        name="ready_4",
        answer="a",
        hints=["Look again at “The middle, and the spread”, in the primer."],
        why="Sorted, they are 1, 2 and 9, with the 2 in the middle.",
        mistakes={
            "b": "That is the mean. The median is the middle value.",
            "c": "Sort the numbers before you take the middle one.",
        },
    ),
    Question(
        name="ready_5",
        answer="b",
        hints=["Look again at “Along an axis”, in the primer."],
        why="`axis=0` works down the table, and gives a mean for each column.",
        mistakes={
            "a": "That would be `axis=1`, with a mean for each row.",
            "c": "That would be `X.mean()`, with no axis.",
        },
    ),
]
