"""Bring a learner's copy up to the course's edition. docs/updates.md has the rules and the formats."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from ..exercises.verdicts import KEY
from . import course
from .course import Notebook, digest, parse, serialise, stamp_of
from .files import Backups, free_name, write_whole
from .merge import Work, find_work, merge
from .notice import damage_notice, update_notice
from .server import drop_live_outputs

RECORD, LOCK = ".linreg-course.json", ".linreg-course.lock"
RECORD_FORMAT = 1
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
ADDED, UPDATED, FRESH = "Added:", "Updated, with any work of yours:", "A fresh copy is beside yours:"
DAMAGED = "Could not be read, and so replaced:"
LEFT = "Left as they are, since you changed them (--fresh NAME gets the new edition):"


@dataclass
class Chapter:
    """A learner's file. A damaged one has content, but no notebook."""

    content: bytes | None
    notebook: Notebook | None
    work: list[Work]
    handed_out: Mapping[str, str]
    edition: str | None = None
    backup: str | None = None


def update(folder: Path, fresh: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """Update the folder, and yield what happened to each file as it happens."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Choose a folder for the course.")
    if Path(os.path.realpath(folder)) in (course.SOURCE, course.SOURCE / "notebooks", course.SOURCE / "docs"):
        raise ValueError(f"{folder} holds the course's originals. Choose another folder for your copy.")
    chapters, pages = course.chapters(), course.pages()
    requested = dict.fromkeys(_find(request, [*chapters, *pages]) for request in fresh)

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / LOCK):
        record, backups = _read_record(folder), Backups(folder)
        existing = [name for name in requested if os.path.lexists(folder / name)]
        for name, old, new, event in _plan_chapters(folder, chapters, backups):
            yield event, _replace(folder, name, old, new, backups)
        for name, new in pages.items():
            old, edition = _read(folder / name), digest(new)
            if old is not None and old != new and digest(old) != record.get(name):
                if record.get(name) != edition and name not in requested:
                    yield LEFT, name
                    continue
            elif old != new:
                yield ADDED if old is None else UPDATED, _replace(folder, name, old, new, backups)
            if record.get(name) != edition:
                record[name] = edition
                text = json.dumps({"format": RECORD_FORMAT, "editions": record}, indent=1, sort_keys=True)
                write_whole(folder / RECORD, f"{text}\n".encode())
        for name in existing:
            beside = free_name((folder / name).with_stem(f"{Path(name).stem}_fresh"))
            write_whole(beside, pages[name] if name in pages else serialise(chapters[name]))
            yield FRESH, beside.relative_to(folder).as_posix()


def _plan_chapters(
    folder: Path, chapters: Mapping[str, Notebook], backups: Backups
) -> list[tuple[str, bytes | None, bytes, str]]:
    """For each chapter that is out of date: its name, old and new content, and what to call the change."""
    theirs = {name: _open(folder / name, name, chapters) for name in chapters}
    stale = [name for name, new in chapters.items() if theirs[name].edition != new.metadata[KEY]["edition"]]
    homes = {cell.id: name for name, notebook in chapters.items() for cell in notebook.cells}

    arriving: dict[str, list[Work]] = defaultdict(list)
    for name, chapter in theirs.items():
        # An update that was cut short may have taken work out of this chapter, and not yet delivered it.
        earlier = _open(folder / chapter.backup, name, chapters).work if stale and chapter.backup else []
        for piece in chapter.work + [piece for piece in earlier if piece.place not in chapter.handed_out]:
            home = homes.get(piece.place, name)
            if home != name and home in stale and piece.place not in theirs[home].handed_out:
                arriving[home].append(piece)

    plan = []
    for name in stale:
        old, staying, moved = theirs[name], [], defaultdict(list)
        for piece in old.work:
            home = homes.get(piece.place, name)
            if home != name and (piece in arriving[home] or _holds(theirs[home].notebook, piece)):
                moved[home].append(piece)
            else:
                staying.append(piece)
        work = staying + arriving[name]
        backup = None if old.content is None else backups.place_for(name, old.content)
        if backup and old.notebook is None:
            event, notice = DAMAGED, damage_notice(backup)
        else:
            event, notice = UPDATED if backup else ADDED, update_notice(work, moved, backup)
        merged = merge(chapters[name], old.notebook, work, notice)
        if moved:
            merged.metadata[KEY]["backup"] = backup
        drop_live_outputs(merged)
        plan.append((name, old.content, serialise(merged), event))
    return plan


def _open(path: Path, name: str, chapters: Mapping[str, Notebook]) -> Chapter:
    content, later = _read(path), False
    with suppress(*DAMAGE):
        notebook = parse(content or b"")
        stamp = stamp_of(name, notebook)
        if not (later := stamp["format"] > course.FORMAT):
            drop_live_outputs(notebook)
            work = find_work(name, notebook, chapters)
            return Chapter(content, notebook, work, stamp["cells"], stamp["edition"], stamp.get("backup"))
    if later:
        raise _from_a_later_release(path)
    return Chapter(content, None, [], {})


def _holds(notebook: Notebook | None, piece: Work) -> bool:
    sources = {cell.source for cell in notebook.cells} if notebook else set()
    return all(cell.source in sources for cell in piece.cells)


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if os.path.lexists(path) else None


def _replace(folder: Path, name: str, old: bytes | None, new: bytes, backups: Backups) -> str:
    kept = "" if old is None else f"  (the old file is {backups.keep(name, old)})"
    write_whole(folder / name, new, replacing=old)
    return name + kept


def _read_record(folder: Path) -> dict[str, str]:
    """The digest of each page as it was handed out. Without it, a page that differs counts as changed."""
    later = False
    with suppress(FileNotFoundError, *DAMAGE):
        record = json.loads((folder / RECORD).read_bytes())
        if not (later := record["format"] > RECORD_FORMAT):
            return dict(record["editions"])
    if later:
        raise _from_a_later_release(folder / RECORD)
    return {}


def _from_a_later_release(path: Path) -> ValueError:
    return ValueError(
        f"{path} was written by a later release of the course. Upgrade, or choose another folder."
    )


def _find(request: str, names: list[str]) -> str:
    """The file meant by a chapter's number ("3") or by a name ("formulas", "docs/formulas.md")."""
    for name in names:
        numbered = request.isdecimal() and name.startswith(f"{int(request):02}_")
        if numbered or request in (name, Path(name).name, Path(name).stem):
            return name
    raise ValueError(f"The course has no chapter or page {request!r}. Choose from: {', '.join(names)}")
