"""The class as a table, on the screen and as a CSV file."""

import csv
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wcwidth import wcswidth

from linreg_course.assignment import chapter_of
from linreg_course.catalogue import BY_CHAPTER, Chapter
from linreg_course.saving import no_formula

from .files import Item
from .learners import Collection, Learner, State
from .names import printable
from .notebooks import NotCounted, Work

MARKS: dict[State, str] = {
    "solved": "✓",
    "tried": "✗",
    "not checked": "~",
    "not attempted": "○",
    "not handed in": "·",
    "unreadable": "?",
}
CAUTION = "This is a record of self-study, and no secure grading."


@dataclass
class Row:
    learner: Learner
    states: dict[Chapter, list[State]]

    @property
    def all_states(self) -> list[State]:
        return [state for some in self.states.values() for state in some]

    @property
    def solved(self) -> int | None:
        """None without a notebook to count, since 0 might be false."""
        if not self.learner.works:
            return None
        return self.all_states.count("solved")

    @property
    def score(self) -> str:
        if self.solved is None:
            return "unreadable" if "unreadable" in self.all_states else "no notebook"
        score = f"{self.solved}/{len(self.all_states)}"
        return f"{score} or more" if "unreadable" in self.all_states else score


@dataclass
class Table:
    chapters: list[Chapter]
    rows: list[Row]
    not_counted: list[tuple[Item, NotCounted]]
    notes: list[str]


def make_table(collection: Collection, only: Sequence[str] = ()) -> Table:
    """`only` has file names. Without it, the table is for the hand-outs that came back, or else the whole course."""
    assignments = [work.assignment for learner in collection.learners for work in learner.works]
    names = only or [name for assignment in assignments for name in assignment or ()]
    wanted = set(map(chapter_of, names))
    chapters = [chapter for chapter in BY_CHAPTER if chapter in wanted or not names]
    if not chapters:
        raise ValueError(f"There are no exercises that count in: {', '.join(names)}")

    exercises = {chapter: [exercise.name for exercise in BY_CHAPTER[chapter]] for chapter in chapters}
    rows = [
        Row(learner, {chapter: learner.states(chapter, exercises[chapter]) for chapter in chapters})
        for learner in collection.learners
    ]
    not_counted = []
    for file in collection.files:
        if isinstance(file.content, NotCounted):
            not_counted.append((file, file.content))
        elif isinstance(file.content, Work) and file.content.chapter not in chapters:
            has_answers = bool(file.content.verdicts or file.content.answered)
            not_counted.append(
                (file, NotCounted("It is not part of this assignment.", routine=not has_answers))
            )
    notes = dict.fromkeys(note for learner in collection.learners for note in learner.notes)
    return Table(chapters, rows, not_counted, list(notes))


def short_title(chapter: Chapter) -> str:
    return str(chapter).replace("project ", "P")


def as_text(table: Table) -> str:
    cells = [["Learner", *map(short_title, table.chapters), "Solved"]]
    for row in table.rows:
        marks = ["".join(MARKS[state] for state in states) for states in row.states.values()]
        cells.append([printable(row.learner.name), *marks, row.score])
    widths = [max(map(wcswidth, column)) for column in zip(*cells, strict=True)]
    lines = []
    for line in cells:
        padded = []
        for text, width in zip(line, widths, strict=True):
            gap = " " * (width - wcswidth(text))
            padded.append(text + gap)
        lines.append("  ".join(padded).rstrip())
    lines += ["", "   ".join(f"{mark} {state}" for state, mark in MARKS.items()), CAUTION]
    if table.notes:
        lines += ["", *map(printable, table.notes)]
    if table.not_counted:
        lines += ["", "Not counted:"]
        lines += [
            f"  {printable(file.path)}: {why.reason}" for file, why in table.not_counted if not why.routine
        ]
        routine = Counter(why.reason for _, why in table.not_counted if why.routine)
        lines += [f"  {count} listed on the page: {reason}" for reason, count in routine.items()]
    return "\n".join(lines)


def write_csv(table: Table, path: Path) -> None:
    exercises = [
        f"{chapter}: {exercise.name}" for chapter in table.chapters for exercise in BY_CHAPTER[chapter]
    ]
    reasons = {file.path: why.reason for file, why in table.not_counted if not why.routine}
    with path.open("x", encoding="utf-8-sig", newline="") as output:  # Excel needs a byte-order mark
        writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(["learner", "solved", *exercises, "problems"])
        for row in table.rows:
            words = ["" if state == "not attempted" else state for state in row.all_states]
            problems = [
                f"{file.path}: {reasons[file.path]}" for file in row.learner.files if file.path in reasons
            ]
            name, said = (
                no_formula(printable(text))
                for text in (row.learner.name, " ".join(problems + row.learner.notes))
            )
            writer.writerow([name, row.solved, *words, said])
