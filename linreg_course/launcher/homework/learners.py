"""Whose work each file is. docs/teaching.md gives the rules."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from linreg_course.assignment import RECORD, chapter_of
from linreg_course.catalogue import Chapter

from .files import Item, gather
from .names import chapter_named, is_labelled, name_in, words_of
from .notebooks import NotCounted, Work

State = Literal["solved", "tried", "not checked", "unreadable", "not attempted", "not handed in"]


@dataclass
class Learner:
    name: str
    group: str  # the folder in which they were found
    files: list[Item]
    notes: list[str] = field(default_factory=list)  # on whatever had to be guessed

    @property
    def works(self) -> list[Work]:
        return [file.content for file in self.files if isinstance(file.content, Work)]

    @property
    def chapters(self) -> set[Chapter]:
        return {work.chapter for work in self.works}

    def states(self, chapter: Chapter, exercises: Iterable[str]) -> list[State]:
        """An exercise may have been answered in another chapter, before it moved."""
        works, blank = self.works, self._without_an_answer(chapter)
        states: list[State] = []
        for name in exercises:
            verdicts = [work.verdicts[name] for work in works if name in work.verdicts]
            if verdicts:
                states.append("solved" if any(verdicts) else "tried")
            elif any(name in work.answered for work in works):
                states.append("not checked")
            else:
                states.append(blank)
        return states

    def _without_an_answer(self, chapter: Chapter) -> State:
        for file in filter(_may_hold_work, self.files):
            suggested = chapter_named(file.name)
            if suggested and chapter_of(suggested) == chapter:
                return "unreadable"
            if not suggested and chapter not in self.chapters:
                return "unreadable"
        return "not attempted" if chapter in self.chapters else "not handed in"


@dataclass
class Collection:
    learners: list[Learner]
    files: list[Item]


def collect(places: Sequence[Path]) -> Collection:
    missing = [str(place) for place in places if not os.path.exists(place)]
    if missing:
        raise ValueError(f"Nothing was counted, because this is not in {Path.cwd()}: {', '.join(missing)}")
    learners: list[Learner] = []
    files: list[Item] = []
    for place in {os.path.realpath(place): place for place in places}.values():
        item = gather(place)
        files += item.files()
        # In /home/ann/my-course, the name is further up.
        name = next(filter(None, map(name_in, reversed(Path(os.path.abspath(place)).parts))), item.name)
        is_own_copy = item.name == "my-course" or any(part.name == RECORD for part in item.items)
        if len(places) > 1:
            is_group = len(_names_inside(item)) > 1
        else:
            is_group = bool(_names_inside(item, any_file=True)) or not _has_work(item)
        if is_group and not is_own_copy and not item.content:
            learners += _learners_in(item, item.path)
        elif _is_hand_in(item):
            learners.append(_learner(name, str(place.parent), item))
    learners = sorted(_joined(learners), key=lambda learner: learner.name.casefold())
    for learner in learners:
        learner.notes += _doubts(learner, learners)
    return Collection(learners, files)


def _may_hold_work(file: Item) -> bool:
    return isinstance(file.content, NotCounted) and file.content.may_hold_work


def _has_work(item: Item) -> bool:
    return any(isinstance(file.content, Work) or _may_hold_work(file) for file in item.files())


def _is_hand_in(item: Item) -> bool:
    """A folder is, even an empty one. A file is if it holds work, or may."""
    return item.content is None or _has_work(item)


def _names_inside(folder: Item, any_file: bool = False) -> list[str]:
    """The other names on the work in it, looking through groups, and folders that have no name.

    A learner's files may be called anything, so a notebook's name counts only if it is labelled, or with `any_file`.
    """
    own = words_of(name_in(folder.name))
    names: dict[frozenset[str], str] = {}
    for item in filter(_has_work, folder.items):
        name = name_in(item.name)
        deeper = _names_inside(item, any_file and not name)
        if not name or len(deeper) > 1:
            found = deeper
        elif any_file or not item.content or is_labelled(item.name):
            found = [name]
        else:
            found = []
        names |= {words_of(each): each for each in found if any_file or not words_of(each) & own}
    return list(names.values())


def _learners_in(folder: Item, group: str) -> list[Learner]:
    learners = []
    hand_ins = [item for item in folder.items if _is_hand_in(item)]
    names_lie_deeper = len(hand_ins) == 1 or not any(name_in(item.name) for item in hand_ins)
    for item in hand_ins:
        name, inside = name_in(item.name), _names_inside(item, any_file=names_lie_deeper)
        if inside and not name:
            learners += _learners_in(item, group)
        elif len(inside) > 1:
            members = _learners_in(item, item.path)
            if len(hand_ins) > 1:
                for member in members:
                    member.notes.append(
                        f"{item.path} has work under several names, so each is taken for a learner."
                    )
            learners += members
        elif name:
            learners.append(_learner(name, group, item))
        elif _has_work(item):
            note = f"{item.path} has no name on it, so it gets a row of its own."
            learners.append(Learner(item.name, folder.path, list(item.files()), [note]))
    return learners


def _learner(name: str, group: str, item: Item) -> Learner:
    notes = [
        f"{item.path} also has the name {other} in it, and all counts for {name}."
        for other in _names_inside(item)
    ]
    return Learner(name, group, list(item.files()), notes)


def _as_one(learners: list[Learner]) -> Learner:
    files = [file for learner in learners for file in learner.files]
    notes = [note for learner in learners for note in learner.notes]
    return Learner(learners[0].name, learners[0].group, files, notes)


def _joined(learners: Iterable[Learner]) -> list[Learner]:
    """One name is one learner, unless it has the same chapter in two groups."""
    by_name: dict[frozenset[str], dict[str, list[Learner]]] = defaultdict(lambda: defaultdict(list))
    for learner in learners:
        by_name[words_of(learner.name)][learner.group].append(learner)
    joined = []
    for groups in by_name.values():
        namesakes = [_as_one(some) for some in groups.values()]
        times = Counter(chapter for learner in namesakes for chapter in learner.chapters)
        if any(count > 1 for count in times.values()):
            joined += [replace(each, name=f"{each.name} ({each.group})") for each in namesakes]
        else:
            joined.append(_as_one(namesakes))
    return joined


def _doubts(learner: Learner, everyone: list[Learner]) -> list[str]:
    copies = defaultdict(list)
    for file in learner.files:
        if isinstance(file.content, Work):
            copies[file.content.chapter].append(file.path)
    repeated = [path for paths in copies.values() if len(paths) > 1 for path in paths]
    doubts = []
    if repeated:
        doubts.append(
            f"{learner.name} has several copies, and the best result in any counts: {', '.join(repeated)}"
        )
    words = words_of(learner.name)
    for other in everyone:
        if words < words_of(other.name):
            doubts.append(f"{learner.name} and {other.name} have a row each, but may be the same person.")
    return doubts
