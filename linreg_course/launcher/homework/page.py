"""The class at a glance, as one HTML file. The template escapes all that it is given."""

import re
from base64 import b64encode
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from linreg_course.catalogue import BY_CHAPTER, BY_NAME, WARM_UPS, Chapter, title
from linreg_course.checker.kinds import Question

from .learners import Learner, State
from .names import printable
from .table import CAUTION, MARKS, Table, short_title

MOST_MISTAKES = 3  # for each exercise
MOST_COMMONEST = 5  # for the whole class
MOST_PICTURES, MOST_LETTERS = 12, 20_000  # for each learner's project
NUMBER = re.compile(r"\d+([.,]\d+)*")


@dataclass
class Result:
    """How the class did on one exercise."""

    name: str
    chapter: Chapter
    counts: Counter[State]
    mistakes: list[tuple[str, int]]  # each with the number of learners who made it, at any time


@dataclass
class Project:
    """One learner's."""

    learner: str
    marks: list[State]
    writing: str
    is_cut: bool
    pictures: list[str]  # as data addresses
    pictures_left_out: int


def _result(name: str, chapter: Chapter, learners: list[Learner]) -> Result:
    counts = Counter(learner.states(chapter, [name])[0] for learner in learners)
    # A project's sentences quote the learner's own numbers. Without those, they are the same mistake.
    made_by: dict[str, set[int]] = defaultdict(set)
    wordings: dict[str, set[str]] = defaultdict(set)
    for number, learner in enumerate(learners):
        for sentence in sorted({made for work in learner.works for made in work.mistakes.get(name, ())}):
            pattern = NUMBER.sub("…", sentence)
            made_by[pattern].add(number)
            wordings[pattern].add(sentence)
    mistakes = []
    for pattern in sorted(made_by, key=lambda pattern: -len(made_by[pattern]))[:MOST_MISTAKES]:
        shown = min(wordings[pattern]) if len(wordings[pattern]) == 1 else pattern
        mistakes.append((_with_its_letter(name, shown), len(made_by[pattern])))
    return Result(name, chapter, counts, mistakes)


def _with_its_letter(name: str, sentence: str) -> str:
    """The reply to a choice means little without the choice."""
    exercise = BY_NAME[name]
    if isinstance(exercise, Question):
        for letter, reply in exercise.mistakes.items():
            if reply == sentence:
                return f"They chose {letter}. {sentence}"
    return sentence


def _project(learner: Learner, chapter: Chapter, marks: list[State]) -> Project:
    works = [work for work in learner.works if work.chapter == chapter]
    writing = "\n\n".join(dict.fromkeys(part for work in works for part in work.writing))
    pictures = list(dict.fromkeys(picture for work in works for picture in work.pictures))
    shown = [
        f"data:{kind};base64,{b64encode(content).decode()}" for kind, content in pictures[:MOST_PICTURES]
    ]
    left_out = len(pictures) - len(shown) + sum(work.pictures_refused for work in works)
    return Project(learner.name, marks, writing[:MOST_LETTERS], len(writing) > MOST_LETTERS, shown, left_out)


def write_page(table: Table, path: Path) -> None:
    learners = [row.learner for row in table.rows]
    begun = [
        chapter for chapter in table.chapters if any(chapter in learner.chapters for learner in learners)
    ]
    results, warm_ups = (
        {
            chapter: [_result(each.name, chapter, learners) for each in group.get(chapter, ())]
            for chapter in begun
        }
        for group in (BY_CHAPTER, WARM_UPS)
    )
    every_result = [result for chapter in begun for result in warm_ups[chapter] + results[chapter]]
    shared = [
        (count, result, text) for result in every_result for text, count in result.mistakes if count > 1
    ]
    projects = {
        chapter: [
            _project(row.learner, chapter, row.states[chapter])
            for row in table.rows
            if chapter in row.learner.chapters
        ]
        for chapter in begun
        if isinstance(chapter, str)
    }

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
    )
    templates.filters |= {
        "chapter": lambda chapter: title(chapter).capitalize(),
        "short": short_title,
        "printable": printable,
    }
    html = templates.get_template("page.html").render(
        table=table,
        results=results,
        warm_ups=warm_ups,
        commonest=sorted(shared, key=lambda entry: -entry[0])[:MOST_COMMONEST],
        projects=projects,
        marks=MARKS,
        caution=CAUTION,
    )
    with path.open("x", encoding="utf-8", errors="replace") as file:  # JSON can hold half a character
        file.write(html)
