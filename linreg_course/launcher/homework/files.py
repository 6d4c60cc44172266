"""What was handed in, as a tree of folders and files. A zip is read in memory, and counts as a folder."""

import io
import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath
from typing import IO

from linreg_course.checker.verdicts import MAX_BYTES

from ..course import pages
from ..files import BACKUPS
from ..hand_out import NOTE
from .notebooks import NotCounted, Work, read_work

MOST_ZIP_BYTES, MOST_ZIP_ENTRIES = 5_000_000_000, 100_000  # for a zip, with all the zips inside it
MOST_DEPTH = 40  # of folders and zips inside each other
SYSTEM_FILE = re.compile(r"(?i)\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
MAY_BE_A_NOTEBOOK = (".ipynb", ".json", ".txt", "")  # mail and browsers change the ending
ZIP_TROUBLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)

UNREADABLE = NotCounted("It is damaged, or cannot be opened.", may_hold_work=True)
TOO_LARGE = NotCounted(f"It is larger than {MAX_BYTES // 10**6} MB.", may_hold_work=True)
ZIP_TOO_LARGE = NotCounted(
    f"It unpacks to more than {MOST_ZIP_BYTES // 10**9} GB or {MOST_ZIP_ENTRIES:,} files.", may_hold_work=True
)
TOO_DEEP = NotCounted(f"It lies more than {MOST_DEPTH} folders deep.", may_hold_work=True)
LOCKED = NotCounted("It has a password, or an unusual compression. Unpack the zip first.", may_hold_work=True)
OTHER_ARCHIVE = NotCounted("Only zip archives are opened. Unpack it first.", may_hold_work=True)
OTHER_FILE = NotCounted("It is not a notebook.")
LINK = NotCounted("It is a link to a folder, and those are not followed.")
SYSTEM = NotCounted("It is a hidden or system file.", routine=True)
BACKUP = NotCounted("It holds the course's backups.", routine=True)
COURSE_PAGE = NotCounted("It is a page of the course.", routine=True)


@dataclass
class Item:
    """A file has a `content`. A folder or a zip has `items`."""

    name: str
    path: str  # to show the teacher
    content: Work | NotCounted | None = None
    items: list["Item"] = field(default_factory=list)

    def files(self) -> Iterator["Item"]:
        if self.content:
            yield self
        for item in self.items:
            yield from item.files()


@dataclass
class Room:
    """What a zip may still unpack to."""

    size: int = MOST_ZIP_BYTES
    entries: int = MOST_ZIP_ENTRIES


def gather(place: Path, depth: int = 0) -> Item:
    name, path = Path(os.path.abspath(place)).name, str(place)
    try:
        if not place.is_dir():
            if not place.is_file():  # such as a broken link, or a pipe that would never end
                return Item(name, path, UNREADABLE)
            return _file(name, path, place.stat().st_size, lambda: place.open("rb"), depth, Room())
        reason = _why_not_entered(name, depth)
        if depth and place.is_symlink():
            reason = LINK
        if reason:
            return Item(name, path, reason)
        return Item(name, path, items=[gather(entry, depth + 1) for entry in sorted(place.iterdir())])
    except OSError:
        return Item(name, path, UNREADABLE)


def _why_not_entered(folder: str, depth: int) -> NotCounted | None:
    if depth == 0:  # the teacher named it
        return None
    if SYSTEM_FILE.fullmatch(folder):
        return SYSTEM
    if folder == BACKUPS:
        return BACKUP
    return TOO_DEEP if depth > MOST_DEPTH else None


def _file(name: str, path: str, size: int, opened: Callable[[], IO[bytes]], depth: int, room: Room) -> Item:
    suffix = PurePosixPath(name).suffix.lower()
    if depth and SYSTEM_FILE.fullmatch(name):
        return Item(name, path, SYSTEM)
    if suffix == ".zip":
        return _zip(name, path, size, opened, depth, room)
    if suffix in (".rar", ".7z", ".tar", ".gz", ".tgz"):
        return Item(name, path, OTHER_ARCHIVE)
    if suffix not in MAY_BE_A_NOTEBOOK:
        return Item(name, path, COURSE_PAGE if name in page_names() else OTHER_FILE)
    if size > MAX_BYTES:
        return Item(name, path, TOO_LARGE)
    with opened() as file:
        content = read_work(file.read(MAX_BYTES))
    return Item(name, path, content or (UNREADABLE if suffix == ".ipynb" else OTHER_FILE))


def _zip(name: str, path: str, size: int, opened: Callable[[], IO[bytes]], depth: int, room: Room) -> Item:
    if depth > MOST_DEPTH:
        return Item(name, path, TOO_DEEP)
    try:
        with opened() as file:
            if isinstance(file, zipfile.ZipExtFile):  # it cannot jump back without unpacking again
                if size > MAX_BYTES:
                    return Item(name, path, TOO_LARGE)
                file = io.BytesIO(file.read())
            with zipfile.ZipFile(file) as archive:
                members = archive.infolist()
                room.size -= sum(member.file_size for member in members)
                room.entries -= len(members)
                if room.size < 0 or room.entries < 0:
                    return Item(name, path, ZIP_TOO_LARGE)
                places = [
                    (PurePosixPath(member.filename.replace("\\", "/").lstrip("/")).parts, member)
                    for member in members
                ]
                return Item(name, path, items=_members(archive, places, path, depth + 1, room))
    except ZIP_TROUBLE:
        return Item(name, path, UNREADABLE)


Place = tuple[tuple[str, ...], zipfile.ZipInfo]  # the rest of a member's path, and the member


def _members(archive: zipfile.ZipFile, places: list[Place], path: str, depth: int, room: Room) -> list[Item]:
    items, folders = [], defaultdict(list)
    for parts, member in places:
        if len(parts) > 1 or (parts and member.is_dir()):
            folders[parts[0]].append((parts[1:], member))
        elif parts:
            items.append(_member(archive, member, parts[0], f"{path}/{parts[0]}", depth, room))
    for name, inside in folders.items():
        item = Item(name, f"{path}/{name}", _why_not_entered(name, depth))
        if not item.content:
            item.items = _members(archive, inside, item.path, depth + 1, room)
        items.append(item)
    return sorted(items, key=lambda item: item.name)


def _member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, path: str, depth: int, room: Room
) -> Item:
    has_password = member.flag_bits & 1
    # Python stops at a member's stated size only with these two methods.
    if has_password or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Item(name, path, LOCKED)
    try:
        return _file(name, path, member.file_size, lambda: archive.open(member), depth, room)
    except ZIP_TROUBLE:
        return Item(name, path, UNREADABLE)


@cache
def page_names() -> set[str]:
    return {NOTE, *(PurePosixPath(name).name for name in pages())}
