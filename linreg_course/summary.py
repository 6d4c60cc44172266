"""What `progress` says, about one chapter or the whole course."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from .assignment import assignment_in, chapter_of
from .catalogue import BY_CHAPTER, OPTIONAL, Chapter, title
from .checker.feedback import GREEN, GREY, Note
from .checker.kinds import Exercise
from .checker.verdicts import Verdicts, read_verdicts

MARKS = {True: "✓", False: "✗", None: "○"}
STATES = {
    True: "✓ `{name}`: solved",
    False: "✗ `{name}`: not right yet",
    None: "○ `{name}`: not attempted yet",
}
Course = Mapping[Chapter, Sequence[Exercise]]


def course_of(chapter: Chapter | None) -> Course:
    return OPTIONAL if chapter in OPTIONAL else BY_CHAPTER


def summarise_folder(chapter: Chapter | None, in_this_kernel: Verdicts) -> Note:
    """From the notebooks saved in this folder, and from the checks that this kernel has made."""
    verdicts, damaged = read_verdicts(sorted(Path().glob("[!.]*.ipynb")))
    # JupyterLab names a kernel's notebook here. The first notebook's check is only a demonstration.
    if not Path(os.environ.get("JPY_SESSION_NAME", "")).name.startswith("00_"):
        for name, passed in in_this_kernel.items():
            verdicts[name] = passed or verdicts.get(name, False)
    course = course_of(chapter)
    assigned = [number for number in map(chapter_of, assignment_in(Path()) or ()) if number in course]
    if assigned and chapter is None:
        course = {number: course[number] for number in course if number in assigned}
        note = summarise(None, verdicts, course, whole="Your assignment")
    else:
        note = summarise(chapter, verdicts, course)
    note.listing = "\n".join(f"Not counted, because it cannot be read: {path}" for path in damaged)
    return note


def summarise(
    chapter: Chapter | None, verdicts: Verdicts, course: Course, whole: str = "The whole course"
) -> Note:
    names = [exercise.name for number in ([chapter] if chapter else course) for exercise in course[number]]
    if chapter:
        lines = [STATES[verdicts.get(name)].format(name=name) for name in names]
    else:
        lines = [*(_chapter_line(*each, verdicts) for each in course.items()), _next_step(verdicts, course)]
    solved = sum(verdicts.get(name, False) for name in names)
    return Note(
        f"{title(chapter).capitalize() if chapter else whole}: {solved} of {len(names)} solved.",
        "\n".join(["", *lines]),
        colour=GREEN if solved == len(names) else GREY,
    )


def marks(exercises: Sequence[Exercise], verdicts: Verdicts) -> str:
    return "".join(MARKS[verdicts.get(exercise.name)] for exercise in exercises)


def _chapter_line(chapter: Chapter, exercises: Sequence[Exercise], verdicts: Verdicts) -> str:
    solved = sum(verdicts.get(exercise.name, False) for exercise in exercises)
    return f"{title(chapter).capitalize()}: {solved} of {len(exercises)}  {marks(exercises, verdicts)}"


def _next_step(verdicts: Verdicts, course: Course) -> str:
    """Go on from the furthest chapter begun. What was skipped earlier comes last."""
    order = list(course)
    exercises = [(i, exercise.name) for i, chapter in enumerate(order) for exercise in course[chapter]]
    furthest = max((i for i, name in exercises if name in verdicts), default=0)
    unsolved = [(i, name) for i, name in exercises if not verdicts.get(name)]
    if not unsolved:
        return "You have solved every exercise."
    i, name = min(unsolved, key=lambda exercise: exercise[0] < furthest)
    return f"Next: `{name}`, in {title(order[i])}."
