"""Every exercise, found in the chapter files beside this one."""

import pkgutil
from difflib import get_close_matches
from importlib import import_module

from ..inputs.errors import InputError
from . import chapters
from .kinds import Exercise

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


for module in pkgutil.iter_modules(chapters.__path__):
    if module.name.startswith("ch"):
        project = module.name.partition("_then_")[2].replace("_", " ")
        for declared in import_module(f"{chapters.__name__}.{module.name}").EXERCISES:
            add(project or int(module.name[2:4]), declared)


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
