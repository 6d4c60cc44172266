"""Bring a learner's copy up to the course's edition. docs/updates.md has the rules and the formats."""

import os
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from linreg_course import languages
from linreg_course.assignment import assignment_in
from linreg_course.checker.verdicts import DAMAGE, KEY

from . import course, hand_out
from .course import RELEASE, Cell, Notebook, digest, is_later, parse, serialise, stamp_of
from .files import Backups, free_name, write_whole
from .merge import Work, find_work, merge, put_notice
from .notice import damage_notice, lost_names, update_notice
from .record import Record
from .server import drop_live_outputs

LOCK = ".linreg-course.lock"
ADDED, UPDATED, FRESH = "Added:", "Updated, with any work of yours:", "A fresh copy is beside yours:"
DAMAGED = "Could not be read, and so replaced:"
LEFT = "Left as they are, since you changed them (--fresh NAME gets the new edition):"
LATER = (
    f"Left as they are, since they come from a later release than this one, {RELEASE} (upgrade the course):"
)


@dataclass
class Chapter:
    """A learner's file. A damaged one has content, but no notebook."""

    content: bytes | None
    notebook: Notebook | None
    work: list[Work]
    handed_out: Mapping[str, str]
    edition: str | None = None
    is_later: bool = False

    @property
    def cells(self) -> list[Cell]:
        return self.notebook.cells if self.notebook else []


class Step(NamedTuple):
    name: str
    old: bytes | None
    new: bytes
    event: str
    gives_from: str | None  # the old file's backup, if some of its work goes to another chapter


def update(
    folder: Path, fresh: Sequence[str] = (), assignment: Sequence[str] = ()
) -> Iterator[tuple[str, str]]:
    """Update the folder, and yield what happened to each file as it happens.

    With an assignment, the folder becomes a hand-out of those notebooks, and stays one.
    """
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Choose a folder for the course.")
    originals = [course.SOURCE / part for part in ("", "notebooks", "docs")]
    originals += [each / language for each in originals[1:] for language in languages.translations()]
    if Path(os.path.realpath(folder)) in originals:
        raise ValueError(f"{folder} holds the course's originals. Choose another folder for your copy.")
    assignment = assignment or assignment_in(folder) or ()
    if not assignment and not course.chapters_in(folder):  # unpacking a zip often adds a folder around it
        for note in folder.glob(f"*/{hand_out.NOTE}"):
            raise ValueError(f"The assignment is one folder further down. Give that folder: {note.parent}")
    chapters, pages = hand_out.contents(assignment) if assignment else (course.chapters(), course.pages())
    requested = dict.fromkeys(course.find(request, [*chapters, *pages]) for request in fresh)

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / LOCK):
        record, backups = Record(folder), Backups(folder)
        record.save(assignment=list(assignment), language=languages.current())
        existing = [name for name in requested if os.path.lexists(folder / name)]
        theirs = {name: _open(folder / name, name, chapters) for name in chapters}
        yield from ((LATER, name) for name, chapter in theirs.items() if chapter.is_later)
        plan = _plan_chapters(folder, chapters, theirs, backups, record.undelivered)
        # Work that changes chapter is delivered before it is taken out. Where two chapters swap work, no order
        # can do that, so the record says which backups to take it from if this update is cut short.
        record.save(
            undelivered=record.undelivered | {step.gives_from: step.name for step in plan if step.gives_from}
        )
        for step in sorted(plan, key=lambda step: bool(step.gives_from)):
            yield step.event, _replace(folder, step.name, step.old, step.new, backups)
        record.save(undelivered={})

        if is_later(record.release):
            yield LATER, "docs/"
        else:
            yield from _update_pages(folder, pages, requested, record, backups)
        for name in existing:
            beside = free_name((folder / name).with_stem(f"{Path(name).stem}_fresh"))
            write_whole(beside, pages[name] if name in pages else serialise(chapters[name]))
            yield FRESH, beside.relative_to(folder).as_posix()


def _update_pages(
    folder: Path, pages: Mapping[str, bytes], requested: Container[str], record: Record, backups: Backups
) -> Iterator[tuple[str, str]]:
    for name, new in pages.items():
        old, edition = _read(folder / name), digest(new)
        if old is not None and old != new and digest(old) != record.editions.get(name):
            if record.editions.get(name) != edition and name not in requested:
                yield LEFT, name
                continue
        elif old != new:
            yield ADDED if old is None else UPDATED, _replace(folder, name, old, new, backups)
        record.save(editions=record.editions | {name: edition})


def _plan_chapters(
    folder: Path,
    chapters: Mapping[str, Notebook],
    theirs: Mapping[str, Chapter],
    backups: Backups,
    undelivered: Mapping[str, str],
) -> list[Step]:
    """A step for each chapter that is out of date."""
    stale = [
        name
        for name, new in chapters.items()
        if not theirs[name].is_later and theirs[name].edition != new.metadata[KEY]["edition"]
    ]
    homes = {cell.id: name for name, notebook in chapters.items() for cell in notebook.cells}

    found = [(name, piece) for name, chapter in theirs.items() for piece in chapter.work]
    for path, name in undelivered.items():
        for piece in _open(folder / path, name, chapters).work:
            if not any(piece.place in chapter.handed_out for chapter in theirs.values()):
                found.append((name, piece))
    arriving: dict[str, list[Work]] = defaultdict(list)
    cells_before: dict[str, list[Cell]] = {name: list(chapter.cells) for name, chapter in theirs.items()}
    for name, piece in found:
        home = homes.get(piece.place, name)
        if home != name and home in stale and piece.place not in theirs[home].handed_out:
            arriving[home].append(piece)
            cells_before[home] += theirs[name].cells

    plan = []
    for name in stale:
        old, staying, moved = theirs[name], [], defaultdict(list)
        for piece in old.work:
            home = homes.get(piece.place, name)
            if home != name and (piece in arriving[home] or _holds(theirs[home], piece)):
                moved[home].append(piece)
            else:
                staying.append(piece)
        work = staying + arriving[name]
        backup = None if old.content is None else backups.place_for(name, old.content)
        merged = merge(chapters[name], old.notebook, work)
        if backup and old.notebook is None:
            event, notice = DAMAGED, damage_notice(backup)
        else:
            event = UPDATED if backup else ADDED
            notice = update_notice(work, moved, lost_names(merged, cells_before[name]), backup)
        if notice:
            put_notice(merged, notice)
        drop_live_outputs(merged)
        plan.append(Step(name, old.content, serialise(merged), event, backup if moved else None))
    return plan


def _open(path: Path, name: str, chapters: Mapping[str, Notebook]) -> Chapter:
    content = _read(path)
    with suppress(*DAMAGE):
        notebook = parse(content or b"")
        stamp = stamp_of(name, notebook, chapters[name])
        if stamp["format"] > course.FORMAT or is_later(stamp.get("release", RELEASE)):
            return Chapter(content, None, [], {}, is_later=True)
        drop_live_outputs(notebook)
        work = find_work(name, notebook, chapters)
        return Chapter(content, notebook, work, stamp["cells"], stamp["edition"])
    return Chapter(content, None, [], {})


def _holds(chapter: Chapter, piece: Work) -> bool:
    sources = {cell.source for cell in chapter.cells}
    return all(cell.source in sources for cell in piece.cells)


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if os.path.isfile(path) else None


def _replace(folder: Path, name: str, old: bytes | None, new: bytes, backups: Backups) -> str:
    kept = "" if old is None else f"  (the old file is {backups.keep(name, old)})"
    write_whole(folder / name, new, replacing=old)
    return name + kept
