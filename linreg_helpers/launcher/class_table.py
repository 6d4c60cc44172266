"""A teacher's table of who has solved what, from handed-in folders and notebooks."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from wcwidth import wcswidth

from ..exercises.catalogue import BY_CHAPTER, BY_NAME
from ..exercises.summary import marks
from ..exercises.verdicts import Verdicts, read_verdicts
from . import course
from .files import BACKUPS

WORDS = {True: "solved", False: "tried", None: ""}
KEY_TO_MARKS = (
    "✓ solved   ✗ tried   ○ not attempted.   This is a record of self-study, and no secure grading."
)


@dataclass
class Row:
    name: str
    verdicts: Verdicts
    problems: list[str]

    @property
    def solved(self) -> int:
        return sum(self.verdicts.get(name, False) for name in BY_NAME)


def read_class(places: Sequence[Path]) -> list[Row]:
    chapter_names = {path.name for path in course.chapter_files()}
    rows = []
    for place in dict.fromkeys(places):
        learners = list(_learners(place, chapter_names))
        for name, notebooks in learners:
            verdicts, damaged = read_verdicts(notebooks)
            problems = [f"{_printable(path)} cannot be read as a notebook" for path in damaged]
            rows.append(Row(_printable(name), verdicts, problems))
        if not learners:
            problem = "holds no notebooks" if place.is_dir() else "does not exist"
            rows.append(Row(_printable(place), {}, [f"{_printable(place)} {problem}"]))
    return rows


def _learners(place: Path, chapter_names: set[str]) -> Iterator[tuple[Path, list[Path]]]:
    """A folder that holds a chapter under its own name is one learner's. Any other notebook is a row by itself."""
    if place.is_file():
        yield place, [place]
        return
    entries = sorted(place.glob("[!.]*"))
    notebooks = [path for path in entries if path.suffix.lower() == ".ipynb" and not path.is_dir()]
    if chapter_names & {path.name for path in notebooks}:
        yield place, notebooks
        return
    for path in entries:
        if path in notebooks or (path.is_dir() and not path.is_symlink() and path.name != BACKUPS):
            yield from _learners(path, chapter_names)


def _printable(path: Path) -> str:
    """A file's name must not be able to send commands to the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(path))


def as_text(rows: Sequence[Row]) -> str:
    table = [["Chapter", *map(str, BY_CHAPTER), "Solved"]]
    for row in rows:
        table.append(
            [row.name, *(marks(n, row.verdicts) for n in BY_CHAPTER), f"{row.solved}/{len(BY_NAME)}"]
        )
    widths = [max(map(wcswidth, column)) for column in zip(*table, strict=True)]
    lines = [
        " ".join(
            text + " " * (width - wcswidth(text)) for text, width in zip(line, widths, strict=True)
        ).rstrip()
        for line in table
    ]
    return "\n".join([*lines, "", KEY_TO_MARKS, *(problem for row in rows for problem in row.problems)])


def write_csv(rows: Sequence[Row], path: Path) -> None:
    exercises = [f"{number}: {exercise.name}" for number in BY_CHAPTER for exercise in BY_CHAPTER[number]]
    with path.open("x", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to see UTF-8
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(["learner", "solved", *exercises, "problems"])
        for row in rows:
            states = [WORDS[row.verdicts.get(name)] for name in BY_NAME]
            writer.writerow(
                [_no_formula(row.name), row.solved, *states, _no_formula("; ".join(row.problems))]
            )


def _no_formula(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
