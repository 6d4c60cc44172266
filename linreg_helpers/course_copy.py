"""A learner's own copy of the course. Files are only ever added to it, never replaced or removed.

JupyterLab rewrites a notebook whenever it saves, so the learner's file cannot say which edition it began as.
A record in the folder does; docs/install.md gives its format.
"""

import hashlib
import itertools
import json
import os
from dataclasses import dataclass, field
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries notebooks/ and docs/ inside the package; a checkout has them beside it.
SOURCE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent
RECORD = ".linreg-course.json"
FORMAT = 1


@dataclass
class Report:
    """File names, relative to the learner's folder."""

    added: list[str] = field(default_factory=list)
    fresh: list[str] = field(default_factory=list)
    newer: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)


def course_files() -> dict[str, bytes]:
    """The course as a learner gets it: chapters at the top, docs/ below, and the links mended to suit."""
    files = {
        path.name: path.read_bytes().replace(b"../docs/", b"docs/")
        for path in sorted(SOURCE.glob("notebooks/[0-9][0-9]_*.ipynb"))
    }
    if not files:
        raise ValueError(f"There are no chapters in {SOURCE / 'notebooks'}. Install the course again.")
    for path in sorted(SOURCE.glob("docs/**/*")):
        name = path.relative_to(SOURCE).as_posix()
        if path.is_file() and "/." not in name:
            content = path.read_bytes()
            files[name] = content.replace(b"](../notebooks/", b"](../") if path.suffix == ".md" else content
    return files


def edition(name: str, content: bytes) -> str:
    """A digest of what a file teaches. New outputs or metadata alone are no reason to start over."""
    if name.endswith(".ipynb"):
        cells = json.loads(content)["cells"]
        content = "".join(f"{cell['cell_type']}\0{''.join(cell['source'])}\0" for cell in cells).encode()
    return hashlib.sha256(content).hexdigest()


def holds_edition(path: Path, wanted: str) -> bool:
    try:
        return edition(path.name, path.read_bytes()) == wanted
    except (OSError, ValueError, KeyError, TypeError):  # a learner's file may hold anything
        return False


def read_record(folder: Path) -> dict[str, str]:
    path = folder / RECORD
    if not path.exists():
        return {}
    try:
        record = json.loads(path.read_bytes())
        if record["format"] == FORMAT:
            return dict(record["editions"])
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path} is damaged. Delete it and try again; it holds none of your work.") from None
    raise ValueError(
        f"{path} was written by a later release of the course. Upgrade, or choose another folder."
    )


def write_record(folder: Path, editions: dict[str, str]) -> None:
    text = json.dumps({"format": FORMAT, "editions": editions}, indent=1, sort_keys=True)
    write_whole(folder / RECORD, f"{text}\n".encode())


def write_whole(path: Path, content: bytes) -> None:
    """Write under a hidden name and then rename, so that an interruption leaves all of the file or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def find(request: str, names: list[str]) -> str:
    """The file meant by a chapter's number ("3") or by a name ("formulas", "docs/formulas.md")."""
    for name in names:
        numbered = request.isdecimal() and name.startswith(f"{int(request):02}_")
        if numbered or request in (name, Path(name).name, Path(name).stem):
            return name
    raise ValueError(f"The course has no chapter or page {request!r}. Choose from: {', '.join(names)}")


def free_name_beside(path: Path) -> Path:
    endings = itertools.chain(["fresh"], (f"fresh_{number}" for number in itertools.count(2)))
    candidates = (path.with_stem(f"{path.stem}_{ending}") for ending in endings)
    return next(candidate for candidate in candidates if not os.path.lexists(candidate))


def update(folder: Path, fresh: list[str]) -> Report:
    """Add what `folder` lacks, and put a new copy of each file asked for in `fresh` beside the learner's."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Choose a folder for the course.")
    if folder.resolve() in (SOURCE, SOURCE / "notebooks", SOURCE / "docs"):
        raise ValueError(
            f"{folder.resolve()} holds the course's originals. Choose another folder for your copy."
        )
    files = course_files()
    requested = {find(request, list(files)) for request in fresh}
    editions = read_record(folder)
    report = Report()
    for name, content in files.items():
        path, current = folder / name, edition(name, content)
        if not os.path.lexists(path):
            # The record goes first, so that an interruption never leaves a file of unknown edition.
            editions[name] = current
            write_record(folder, editions)
            write_whole(path, content)
            report.added.append(name)
        elif name in requested:
            beside = free_name_beside(path)
            write_whole(beside, content)
            editions[name] = current
            write_record(folder, editions)
            report.fresh.append(beside.relative_to(folder).as_posix())
        elif editions.get(name) == current:
            continue
        elif holds_edition(path, current):
            editions[name] = current
            write_record(folder, editions)
        else:
            (report.newer if name in editions else report.unknown).append(name)
    return report
