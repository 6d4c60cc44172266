"""Every exercise, found in the folders of chapters/."""

from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from types import ModuleType

from linreg_helpers.errors import InputError

from .checker.kinds import Exercise

Chapter = int | str  # 3, "project 1" or "primer"
PRIMER = "primer"
BY_NAME: dict[str, Exercise] = {}  # all that can be checked
BY_CHAPTER: dict[Chapter, list[Exercise]] = {}  # what counts toward the course, in its order
OPTIONAL: dict[Chapter, list[Exercise]] = {}  # the primer's drills, which have a count of their own
WARM_UPS: dict[Chapter, list[Exercise]] = {}  # the questions that open a chapter, which count nowhere


def title(chapter: Chapter) -> str:
    if isinstance(chapter, int):
        return f"chapter {chapter}"
    if chapter == PRIMER:
        return "primer"  # words
    return f"project {chapter.split()[1]}"


def add(chapter: Chapter, exercise: Exercise, group: dict[Chapter, list[Exercise]] = BY_CHAPTER) -> None:
    if exercise.name in BY_NAME:
        raise ValueError(
            f"There is an exercise in {title(chapter)} called {exercise.name!r}, and that name is taken."
        )
    BY_NAME[exercise.name] = exercise
    group.setdefault(chapter, []).append(exercise)


def _modules(pattern: str) -> list[tuple[Chapter, ModuleType]]:
    """The files of chapters/ that match, each with its chapter, in the course's order."""
    found: list[tuple[float, Chapter, ModuleType]] = []
    for file in Path(__file__).with_name("chapters").glob(pattern):
        folder = file.parent.name
        module = import_module(f"{__package__}.chapters.{folder}.{file.stem}")
        if folder.startswith("project_"):
            project = f"project {folder.split('_')[1]}"  # not words
            found.append((module.AFTER_CHAPTER + 0.5, project, module))
        elif folder.startswith(PRIMER):
            found.append((0, PRIMER, module))
        else:
            number = int(folder[2:4])
            found.append((number, number, module))
    return [(chapter, module) for _, chapter, module in sorted(found, key=lambda entry: entry[0])]


for chapter, module in _modules("*/exercises.py"):
    for exercise in module.EXERCISES:
        add(chapter, exercise, OPTIONAL if chapter == PRIMER else BY_CHAPTER)
for chapter, module in _modules("*/warm_up.py"):
    for exercise in module.QUESTIONS:
        add(chapter, exercise, WARM_UPS)
COUNTED = [exercise.name for exercises in BY_CHAPTER.values() for exercise in exercises]


def find(name: str) -> Exercise:
    if not isinstance(name, str):
        raise InputError('The exercise\'s name comes first, in quotes, as in check("mse", mse).')
    if name not in BY_NAME:
        near = get_close_matches(name.strip().lower(), BY_NAME)
        if near:
            raise InputError(f"There is no exercise called {name!r}. Did you mean {near[0]!r}?")
        raise InputError(f"There is no exercise called {name!r}. There are: {', '.join(COUNTED)}.")
    return BY_NAME[name]
