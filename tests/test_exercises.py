"""Every declared exercise: its solution passes, and each declared mistake gets its own sentence."""

import importlib.util
import re
from pathlib import Path

import pytest
from chapters import NUMBERED, exercise_cells, read

from linreg_helpers.exercises import check, hint, solution
from linreg_helpers.exercises.catalogue import BY_CHAPTER, BY_NAME, add
from linreg_helpers.exercises.diagnose import judge_function
from linreg_helpers.exercises.kinds import ByHand, Coding
from linreg_helpers.exercises.source import without_annotations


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


def test_every_fact_holds_for_the_reference():
    with_facts = [e for e in BY_NAME.values() if isinstance(e, Coding) and e.facts]
    held = [e.facts(e.reference(*inputs), *inputs) for e in with_facts for inputs in e.cases()]
    assert held and all(all(facts.values()) for facts in held)


def test_every_exercise_cell_is_declared_in_its_chapter():
    in_notebooks = {number: list(exercise_cells(read(number))) for number in NUMBERED}
    declared = {number: [exercise.name for exercise in BY_CHAPTER[number]] for number in BY_CHAPTER}
    assert {number: names for number, names in in_notebooks.items() if names} == declared


def test_the_released_chapters_keep_at_least_three_exercises():
    assert min(len(BY_CHAPTER[number]) for number in range(1, 13)) >= 3


def test_two_exercises_cannot_share_a_name():
    with pytest.raises(ValueError, match="'mse', and that name is taken"):
        add(3, BY_NAME["mse"])


def test_the_manuals_example_exercise_works(tmp_path):
    manual = (Path(__file__).parents[1] / "docs" / "extending.md").read_text(encoding="utf-8")
    (file := tmp_path / "example.py").write_text(
        re.search(r"```python\n(import .*?)```", manual, re.DOTALL)[1]
    )
    spec = importlib.util.spec_from_file_location("linreg_helpers.exercises.chapters.example", file)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    (exercise,) = module.EXERCISES
    assert [judge_function(exercise, wrong).mistake for _, wrong in exercise.wrong_versions()] == list(
        exercise.mistakes
    )
    assert (
        without_annotations(exercise.reference, "mae")
        == "def mae(y, y_pred):\n    return np.mean(np.abs(y_pred - y))"
    )
