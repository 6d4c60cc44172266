"""The course's own files, as a learner gets them."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any, TypeAlias

import nbformat
from packaging.version import Version

from linreg_course import languages
from linreg_course.checker.verdicts import KEY
from linreg_course.languages.places import in_place_of_the_original, place_of

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries notebooks/ and docs/ inside the package; a checkout has them beside it.
SOURCE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent
CHAPTER_FILE = re.compile(r"(\d\d|primer|project_\d|solution_\d)_.*\.ipynb")
WAY_TO_DOCS = re.compile(r"(?:\.\./)+docs/(?:\w+/)?")  # in a clone, from a notebook of any language
EDITIONS = Path(__file__).with_name("editions")
FORMAT = 2
LANGUAGE_KEY = "linreg_language"  # in a translated notebook's metadata
RELEASE = "0.3.0"  # not the installed metadata's, which falls behind after `git pull`
Notebook: TypeAlias = Any  # nbformat's nodes have no useful types
Cell: TypeAlias = Any


def chapters_in(folder: Path) -> list[Path]:
    """The projects and their solutions are handed out and updated like any chapter."""
    return sorted(path for path in folder.glob("*") if CHAPTER_FILE.fullmatch(path.name) and path.is_file())


def chapter_files() -> list[Path]:
    """In the language that is being spoken."""
    folder = SOURCE / "notebooks"
    if languages.current() != languages.ENGLISH:
        folder /= languages.current()
    found = chapters_in(folder)
    if not found:
        raise ValueError(f"There are no chapters in {folder}. Install the course again.")
    return found


def chapters() -> dict[str, Notebook]:
    return {path.name: as_handed_out(path) for path in chapter_files()}


def in_every_language(name: str) -> list[Notebook]:
    places = [
        f"notebooks/{name}",
        *(place_of(f"notebooks/{name}", each) for each in languages.translations()),
    ]
    return [as_handed_out(SOURCE / place) for place in places if (SOURCE / place).is_file()]


def as_handed_out(path: Path) -> Notebook:
    """Stamped with its edition and its cells' digests, by which an update tells the learner's work."""
    content = WAY_TO_DOCS.sub("docs/", path.read_bytes().decode()).encode()
    notebook = parse(content)
    cells = {cell.id: cell_digest(cell) for cell in notebook.cells}
    notebook.metadata[KEY] = {
        "format": FORMAT,
        "release": RELEASE,
        "edition": digest(content),
        "cells": cells,
    }
    if LANGUAGE_KEY in notebook.metadata:
        english = parse((path.parents[1] / path.name).read_bytes()).cells
        notebook.metadata[KEY]["english"] = {cell.id: cell_digest(cell) for cell in english}
    return notebook


def pages() -> dict[str, bytes]:
    """docs/, with its links adjusted: in a learner's copy the chapters are at the top."""
    found, language = {}, languages.current()
    for path in sorted(SOURCE.glob("docs/[!.]*.*")):
        name = path.relative_to(SOURCE).as_posix()
        content, translation = path.read_bytes(), SOURCE / place_of(name, language)
        if translation.is_file():
            content = in_place_of_the_original(translation.read_bytes().decode(), name, language).encode()
        found[name] = content.replace(b"](../notebooks/", b"](../") if path.suffix == ".md" else content
    return found


def earlier_editions() -> list[dict[str, dict[str, str]]]:
    """For each release: the digest of each cell of each notebook."""
    return [json.loads(path.read_bytes()) for path in sorted(EDITIONS.glob("*.json"))]


def find(request: str, names: list[str]) -> str:
    """The file meant by a chapter's number ("3", "project_1") or by a name ("formulas", "docs/formulas.md")."""
    for name in names:
        number = re.match(r"\D*\d+|primer", name)
        if (number and request.zfill(2) == number[0]) or request in (name, Path(name).name, Path(name).stem):
            return name
    raise ValueError(f"The course has no chapter or page {request!r}. Choose from: {', '.join(names)}")


def chapters_meant(requests: list[str]) -> list[str]:
    """In the order of the files, each once."""
    names = [path.name for path in chapter_files()]
    return sorted({find(request, names) for request in requests})


def stamp_of(name: str, notebook: Notebook, today: Notebook) -> dict[str, Any]:
    """Release 0.1.0 stamped nothing, and some editors drop the stamp. The cells' text then tells the edition."""
    if KEY in notebook.metadata:
        return notebook.metadata[KEY]
    stamps = [each.metadata[KEY] for each in [today, *in_every_language(name)]]
    stamps += [{"cells": edition.get(name, {})} for edition in earlier_editions()]
    theirs = {cell_digest(cell) for cell in notebook.cells}
    nearest = max(
        stamps, key=lambda stamp: (len(theirs & set(stamp["cells"].values())), -len(stamp["cells"]))
    )
    return {
        "format": FORMAT,
        "edition": None,
        "cells": nearest["cells"],
        "english": nearest.get("english", {}),
    }


def is_later(release: str) -> bool:
    return Version(release) > Version(RELEASE)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def cell_digest(cell: Cell) -> str:
    """Outputs do not count: running a cell is not changing it."""
    return text_digest(cell.cell_type, cell.source)


def text_digest(cell_type: str, source: str) -> str:
    """The way to docs/ does not count, since it differs between a clone and a copy."""
    text = f"{cell_type}\0{WAY_TO_DOCS.sub('docs/', source)}"
    return digest(text.encode(errors="surrogatepass"))[:16]


def parse(content: bytes) -> Notebook:
    """Without validation, since JupyterLab opens much that the schema forbids."""
    return nbformat.v4.to_notebook_json(json.loads(content))


def serialise(notebook: Notebook) -> bytes:
    return f"{nbformat.v4.writes(notebook)}\n".encode(errors="backslashreplace")
