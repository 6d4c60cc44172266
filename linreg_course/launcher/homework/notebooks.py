"""What one handed-in notebook says. It is known by its cells, whatever its name, and none of its code runs."""

import json
from base64 import b64decode
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from typing import Any

from PIL import Image

from linreg_course.assignment import chapter_of
from linreg_course.catalogue import BY_CHAPTER, Chapter
from linreg_course.checker.verdicts import DAMAGE, KEY, Verdicts, checked_names, mistakes_of, verdicts_of

from .. import course

MOST_PICTURE_BYTES, MOST_PIXELS = 3_000_000, 25_000_000


@dataclass(frozen=True)
class NotCounted:
    reason: str
    routine: bool = False  # every copy of the course has such files
    may_hold_work: bool = False


@dataclass
class Work:
    file_name: str  # the course's own name for this notebook
    assignment: list[str] | None
    verdicts: Verdicts = field(default_factory=dict)
    answered: set[str] = field(default_factory=set)  # the exercises whose starting code has been changed
    mistakes: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    writing: list[str] = field(default_factory=list)  # in a project: the learner's own paragraphs
    pictures: list[tuple[str, bytes]] = field(default_factory=list)  # and pictures, each with its media type
    pictures_refused: int = 0

    @property
    def chapter(self) -> Chapter:
        return chapter_of(self.file_name) or ""


@dataclass
class Originals:
    homes: dict[str, str] = field(default_factory=dict)  # the file of each cell id, and of each exercise
    digests: set[str] = field(default_factory=set)  # of the cells of every release
    paragraphs: set[str] = field(default_factory=set)


@cache
def originals() -> Originals:
    found = Originals()
    for name in (path.name for path in course.chapter_files()):
        for cell in [cell for notebook in course.in_every_language(name) for cell in notebook.cells]:
            found.homes[cell.id] = name
            found.digests.add(course.cell_digest(cell))
            found.paragraphs.update(_paragraphs(cell.source))
            if "exercise" in cell.metadata.get("tags", ()):
                found.homes |= dict.fromkeys(checked_names(cell.source), name)
    for edition in course.earlier_editions():
        found.digests.update(digest for cells in edition.values() for digest in cells.values())
    return found


def read_work(content: bytes) -> Work | NotCounted | None:
    """None if it is no notebook at all."""
    with suppress(*DAMAGE):
        notebook = json.loads(content)
        name = _original_of(notebook["cells"])
        if name is None:
            return NotCounted("It is a notebook, but not one of the course's.")
        if chapter_of(name) is None:
            return NotCounted("It is one of the course's worked solutions.", routine=True)
        if chapter_of(name) not in BY_CHAPTER:
            return NotCounted("It has no exercises that count.", routine=True)
        return _work_in(notebook, name)
    return None


def _original_of(cells: list[Any]) -> str | None:
    """The notebook with which it shares most cell ids and exercises."""
    signs = [cell.get("id") for cell in cells]
    signs += [name for cell in cells for name in checked_names("".join(cell["source"]))]
    votes = Counter(originals().homes[sign] for sign in signs if sign in originals().homes)
    return votes.most_common(1)[0][0] if votes else None


def _work_in(notebook: Any, name: str) -> Work:
    stamp = notebook.get("metadata", {}).get(KEY, {})
    handed_out = set(stamp.get("cells", {}).values())
    work = Work(name, [str(each) for each in stamp.get("assignment", ())] or None)
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        digest = course.text_digest(cell["cell_type"], source)
        is_own = digest not in originals().digests and digest not in handed_out
        for exercise, passed in verdicts_of(cell):
            work.verdicts[exercise] = passed or work.verdicts.get(exercise, False)
        for exercise, mistake in mistakes_of(cell):
            work.mistakes[exercise].add(mistake)
        if is_own and cell["cell_type"] == "code":
            work.answered.update(checked_names(source))
        if is_own and name.startswith("project_"):
            _keep_for_marking(cell, source, work)
    return work


def _paragraphs(text: str) -> list[str]:
    return [part.strip() for part in course.WAY_TO_DOCS.sub("docs/", text).split("\n\n") if part.strip()]


def _keep_for_marking(cell: Any, source: str, work: Work) -> None:
    if cell["cell_type"] != "code":
        work.writing += [part for part in _paragraphs(source) if part not in originals().paragraphs]
    shown = [output.get("data", {}) for output in cell.get("outputs", ())]
    for data in [*shown, *cell.get("attachments", {}).values()]:
        encoded = data.get("image/png") or data.get("image/jpeg")
        picture = _as_picture(encoded) if encoded else None
        if picture:
            work.pictures.append(picture)
        elif any(kind.startswith("image/") for kind in data):
            work.pictures_refused += 1


def _as_picture(encoded: Any) -> tuple[str, bytes] | None:
    """Only what really is a PNG or a JPEG. An SVG can hold a script."""
    with suppress(OSError, Image.DecompressionBombError, *DAMAGE):
        content = b64decode("".join(encoded))
        image = Image.open(BytesIO(content), formats=["PNG", "JPEG"])
        if len(content) <= MOST_PICTURE_BYTES and image.width * image.height <= MOST_PIXELS:
            return "image/png" if image.format == "PNG" else "image/jpeg", content
    return None
