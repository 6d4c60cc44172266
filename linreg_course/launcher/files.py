"""Writing into a learner's folder, so that an interruption at any moment loses nothing."""

import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from linreg_course.saving import numbered_names

BACKUPS = "backups"


def write_whole(path: Path, content: bytes, replacing: bytes | None = None) -> None:
    """Write under a hidden name and then rename. `replacing` is what the file must still hold by then."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    _remove(partial)
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replacing is not None:
            before = path.stat()
            # The file's date goes on saying when the learner last worked in it.
            os.utime(partial, ns=(before.st_atime_ns, before.st_mtime_ns))
            partial.chmod(stat.S_IMODE(before.st_mode))
            if path.read_bytes() != replacing:
                raise OSError(f"{path.name} was saved during the update")
        try:
            partial.replace(path)
        except PermissionError:
            _make_writable(path)
            partial.replace(path)
    finally:
        _remove(partial)


def _make_writable(path: Path) -> None:
    """Windows can neither replace nor delete a read-only file."""
    with suppress(FileNotFoundError):
        path.chmod(path.stat().st_mode | stat.S_IWUSR)


def _remove(path: Path) -> None:
    _make_writable(path)
    path.unlink(missing_ok=True)


def free_name(path: Path) -> Path:
    """This name, or the first of name_2, name_3, … that is not taken."""
    return next(candidate for candidate in numbered_names(path) if not os.path.lexists(candidate))


class Backups:
    """One new folder for each update. Nothing in an earlier one is ever changed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._new = free_name(folder / BACKUPS / time.strftime("%Y-%m-%d_%H-%M-%S"))

    def place_for(self, name: str, content: bytes) -> str:
        """Relative to the learner's folder. An update that was cut short may have kept this file already."""
        earlier = (path for path in sorted(self._folder.glob(f"{BACKUPS}/*/{name}")) if path.is_file())
        path = next((path for path in earlier if path.read_bytes() == content), self._new / name)
        return path.relative_to(self._folder).as_posix()

    def keep(self, name: str, content: bytes) -> str:
        place = self.place_for(name, content)
        if not (self._folder / place).exists():
            write_whole(self._folder / place, content)
        return place
