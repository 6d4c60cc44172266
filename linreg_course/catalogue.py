"""Every exercise, found in the folders of chapters/."""

from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from linreg_helpers.errors import InputError

from .checker.kinds import Exercise

Chapter = int | str  # 3, or "project 1"
BY_CHAPTER: dict[Chapter, list[Exercise]] = {}  # in the course's order
BY_NAME: dict[str, Exercise] = {}


def title(chapter: Chapter) -> str:
    return f"chapter {chapter}" if isinstance(chapter, int) else chapter


def add(chapter: Chapter, exercise: Exercise) -> None:
    if exercise.name in BY_NAME:
        raise ValueError(
            f"There is an exercise in {title(chapter)} called {exercise.name!r}, and that name is taken."
        )
    BY_NAME[exercise.name] = exercise
    BY_CHAPTER.setdefault(chapter, []).append(exercise)


def _declared() -> list[tuple[float, Chapter, list[Exercise]]]:
    """Each folder's place in the course, its chapter, and its exercises."""
    found: list[tuple[float, Chapter, list[Exercise]]] = []
    for file in Path(__file__).with_name("chapters").glob("*/exercises.py"):
        folder = file.parent.name
        module = import_module(f"{__package__}.chapters.{folder}.exercises")
        if folder.startswith("project_"):
            found.append((module.AFTER_CHAPTER + 0.5, f"project {folder.split('_')[1]}", module.EXERCISES))
        else:
            number = int(folder[2:4])
            found.append((number, number, module.EXERCISES))
    return sorted(found, key=lambda entry: entry[0])


for _, chapter, exercises in _declared():
    for exercise in exercises:
        add(chapter, exercise)


def find(name: str) -> Exercise:
    if not isinstance(name, str):
        raise InputError('The exercise\'s name comes first, in quotes, as in check("mse", mse).')
    if name not in BY_NAME:
        near = get_close_matches(name.strip().lower(), BY_NAME)
        advice = (
            f"Did you mean {' or '.join(map(repr, near))}?" if near else f"There are: {', '.join(BY_NAME)}."
        )
        raise InputError(f"There is no exercise called {name!r}. {advice}")
    return BY_NAME[name]
