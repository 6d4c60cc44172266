"""The record in a learner's folder. It holds none of their work, so a damaged one counts as empty."""

import json
from contextlib import suppress
from pathlib import Path

from linreg_course.checker.verdicts import DAMAGE

from .course import RELEASE, is_later
from .files import write_whole

NAME, FORMAT = ".linreg-course.json", 1


class Record:
    def __init__(self, folder: Path) -> None:
        self._path, later = folder / NAME, False
        self.editions: dict[str, str] = {}  # the digest of each page as it was handed out
        self.undelivered: dict[str, str] = {}  # backups with work for another chapter, and their chapters
        self.release = RELEASE  # the latest that has written the pages
        with suppress(FileNotFoundError, *DAMAGE):
            stored = json.loads(self._path.read_bytes())
            later = stored["format"] > FORMAT
            self.editions, self.undelivered = dict(stored["editions"]), dict(stored.get("undelivered", {}))
            if is_later(stored.get("release", RELEASE)):
                self.release = stored["release"]
        if later:
            raise ValueError(
                f"{self._path} was written by a later release of the course. Upgrade, or choose another folder."
            )

    def save(self, **changes: dict[str, str]) -> None:
        if any(getattr(self, name) != value for name, value in changes.items()):
            vars(self).update(changes)
            stored = {
                "format": FORMAT,
                "release": self.release,
                "editions": self.editions,
                "undelivered": self.undelivered,
            }
            write_whole(self._path, f"{json.dumps(stored, indent=1, sort_keys=True)}\n".encode())
