"""A teacher's table of who has solved what, from handed-in folders and notebooks."""

import csv
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wcwidth import wcswidth

from linreg_course.catalogue import BY_CHAPTER, BY_NAME
from linreg_course.checker.verdicts import Verdicts, read_verdicts
from linreg_course.saving import no_formula
from linreg_course.summary import marks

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
    own_name = re.compile("|".join(rf"{path.stem}(_fresh(_\d+)?)?\.ipynb" for path in course.chapter_files()))

    def rows_in(place: Path, above: tuple[str, ...] = ()) -> list[Row]:
        """A folder's chapters are one learner's. A notebook with any other name could be anyone's."""
        given, real = not above, os.path.realpath(place)
        if os.path.isfile(place):
            return [_row(place, [place])] if given or place.suffix.lower() == ".ipynb" else []
        if not os.path.isdir(place) or real in above:  # a link can lead back up
            return []
        if place.name == BACKUPS and not given:
            return []
        entries = sorted(place.glob("[!.]*"))
        chapters = [path for path in entries if own_name.fullmatch(path.name)]
        others = {path: rows_in(path, (*above, real)) for path in entries if path not in chapters}
        if chapters:  # beside a learner's chapters, a scratch notebook needs no row
            extra = [row for rows in others.values() for row in rows if row.verdicts or row.problems]
            return [_row(place, chapters), *extra]
        if given:
            return [row for path, rows in others.items() for row in rows or [_nothing_in(path)]]
        return [row for rows in others.values() for row in rows]

    return [row for place in dict.fromkeys(places) for row in rows_in(place) or [_nothing_in(place)]]


def _row(name: Path, notebooks: list[Path]) -> Row:
    verdicts, damaged = read_verdicts(notebooks)
    return Row(
        _printable(name), verdicts, [f"{_printable(path)} cannot be read as a notebook" for path in damaged]
    )


def _nothing_in(place: Path) -> Row:
    name = _printable(place)
    if os.path.isdir(place):
        return Row(name, {}, [f"{name} holds no notebooks"])
    if os.path.exists(place):
        return Row(name, {}, [f"{name} is not a notebook"])
    return Row(name, {}, [f"{name} does not exist"])


def _printable(path: Path) -> str:
    """A file's name must not be able to send commands to the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(path))


def as_text(rows: Sequence[Row]) -> str:
    table = [["Chapter", *(str(chapter).replace("project ", "P") for chapter in BY_CHAPTER), "Solved"]]
    for row in rows:
        table.append(
            [
                row.name,
                *(marks(each, row.verdicts) for each in BY_CHAPTER.values()),
                f"{row.solved}/{len(BY_NAME)}",
            ]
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
    with path.open("x", encoding="utf-8-sig", newline="") as file:  # Excel needs a byte-order mark
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(["learner", "solved", *exercises, "problems"])
        for row in rows:
            states = [WORDS[row.verdicts.get(name)] for name in BY_NAME]
            writer.writerow([no_formula(row.name), row.solved, *states, no_formula("; ".join(row.problems))])
