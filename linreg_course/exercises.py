"""Exercises that name your mistake: check(name, answer), hint(name), solution(name), progress()."""

from collections import Counter
from pathlib import Path
from typing import Any

from linreg_helpers.errors import InputError
from linreg_helpers.inputs import as_count

from .assignment import assignment_in
from .catalogue import BY_CHAPTER, OPTIONAL, Chapter, find
from .checker.answers import judge_choice, judge_numbers
from .checker.compare import describe
from .checker.diagnose import judge_function
from .checker.feedback import Feedback, Note
from .checker.host import current_host
from .checker.kinds import ByHand, Coding, Exercise, Milestone, OnData, Question
from .checker.milestones import judge_milestone
from .checker.source import as_cell, without_annotations
from .checker.verdicts import Verdicts, label
from .shell import running_shell
from .summary import summarise_folder

__all__ = ["check", "hint", "progress", "solution"]

_verdicts: Verdicts = {}  # of the checks that this kernel has made
_summaries_shown: set[Chapter | None] = set()
_hints_given: Counter[str] = Counter()


def check(name: str, answer: Any) -> Feedback:
    """Show whether the answer is right and, if it is not, what went wrong."""
    exercise = find(name)
    if isinstance(exercise, Coding):
        feedback = judge_function(exercise, answer)
    elif isinstance(exercise, ByHand):
        feedback = judge_numbers(exercise, answer)
    elif isinstance(exercise, OnData):
        feedback = judge_numbers(exercise.worked_out(), answer)
    elif isinstance(exercise, Milestone):
        feedback = judge_milestone(exercise, answer)
    else:
        assert isinstance(exercise, Question)
        feedback = judge_choice(exercise, answer)
    if feedback.afresh:
        _verdicts.pop(name, None)
    elif feedback.attempted:
        _verdicts[name] = feedback.passed or _verdicts.get(name, False)
    facts: dict[str, object] = {
        "attempted": feedback.attempted,
        "passed": feedback.passed,
        "afresh": feedback.afresh,
    }
    if feedback.mistake:  # for a teacher's page
        facts["mistake"] = feedback.mistake
    feedback.show(metadata=label(exercise=name, **facts))
    if running_shell():  # a summary on the page must not contradict this verdict
        for chapter in _summaries_shown:
            _show_summary(chapter, update=True)
    return feedback


def hint(name: str) -> Note:
    """Show a hint. Each call gives away a little more."""
    hints = find(name).hints
    count = _hints_given[name] = min(_hints_given[name] + 1, len(hints))
    if count < len(hints):
        after = current_host().ask_for_next_hint
    elif assignment_in(Path()):
        after = "Still stuck? Ask your teacher."
    else:
        after = current_host().ask_for_solution.format(name=name)
    steps = [f"{number}. {text}" for number, text in enumerate(hints[:count], 1)]
    return _shown(Note(f"Hint {count} of {len(hints)}.", "\n".join([after, *steps])))


def solution(name: str) -> Note:
    """Show the worked solution."""
    exercise = find(name)
    if assignment_in(Path()):
        return _shown(Note("No solution here.", f'Your teacher has withheld it. Try `hint("{name}")`.'))
    if isinstance(exercise, Milestone):
        (project,) = [str(chapter) for chapter in BY_CHAPTER if exercise in BY_CHAPTER[chapter]]
        start = project.replace("project ", "solution_")  # not words
        place = f"Open the notebook whose name starts with `{start}`, and find the heading with `{name}`."
        return _shown(Note("Solution.", f"{place} Read only that step, and then come back."))
    return _shown(Note("Solution.", exercise.why, _answer_as_code(exercise)))


def progress(chapter: Chapter | None = None) -> Note:
    """Show what you have solved in one chapter, in "project 1" or, with no argument, in the whole course."""
    if current_host().look_up_progress:
        return _shown(Note("Your progress.", current_host().look_up_progress))
    if chapter is not None:
        chapter = chapter.lower() if isinstance(chapter, str) else as_count(chapter, "chapter", 0, 99)
        known = [*BY_CHAPTER, *OPTIONAL]
        if chapter not in known:
            raise InputError(f"The chapters with exercises are {', '.join(map(repr, known))}.")
    _summaries_shown.add(chapter)
    return _show_summary(chapter)


def _show_summary(chapter: Chapter | None, update: bool = False) -> Note:
    note = summarise_folder(chapter, _verdicts)
    note.show(metadata=label(summary=True), display_id=f"linreg-progress-{chapter}", update=update)
    return note


def _answer_as_code(exercise: Exercise) -> str:
    if isinstance(exercise, Coding):
        return without_annotations(exercise.reference, exercise.reference.__name__)
    if isinstance(exercise, OnData):
        return as_cell(exercise.reference)
    assert isinstance(exercise, ByHand | Question)
    return "answer = " + (  # not words
        f'"{exercise.answer}"' if isinstance(exercise, Question) else describe(exercise.answer)
    )


def _shown(note: Note) -> Note:
    note.show()
    return note
