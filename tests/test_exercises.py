"""Every declared exercise: its solution passes, and each declared mistake gets its own sentence."""

import pytest

from linreg_helpers.exercises import check, hint, solution
from linreg_helpers.exercises.catalogue import BY_CHAPTER, BY_NAME
from linreg_helpers.exercises.kinds import ByHand, Coding


def named(exercise):
    return f"{exercise.name}-pytorch" if exercise in BY_CHAPTER[11] else exercise.name


every_exercise = pytest.mark.parametrize("exercise", BY_NAME.values(), ids=named)


def wrong_answers(exercise):
    if isinstance(exercise, Coding):
        return exercise.wrong_versions()
    if isinstance(exercise, ByHand):
        return list(exercise.mistakes.items())
    return [(sentence, letter) for letter, sentence in exercise.mistakes.items()]


@every_exercise
def test_the_reference_passes(exercise):
    feedback = check(exercise.name, exercise.reference if isinstance(exercise, Coding) else exercise.answer)
    assert feedback.passed and feedback.mistake is None


@every_exercise
def test_each_mistake_is_named_and_none_is_taken_for_another(exercise):
    assert len(wrong_answers(exercise)) >= 2
    for sentence, answer in wrong_answers(exercise):
        feedback = check(exercise.name, answer)
        assert (feedback.passed, feedback.mistake) == (False, sentence)


@every_exercise
def test_hints_come_one_at_a_time_and_the_solution_gives_its_reason(exercise):
    assert len(exercise.hints) in (2, 3)
    last = [hint(exercise.name) for _ in exercise.hints][-1]
    assert all(text in last.text for text in exercise.hints)
    assert exercise.why in solution(exercise.name).text


def test_three_a_chapter_with_distinct_names():
    assert sorted(BY_CHAPTER) == list(range(1, 13))
    assert min(map(len, BY_CHAPTER.values())) >= 3
    assert len(BY_NAME) == sum(map(len, BY_CHAPTER.values()))
