"""The record in a learner's folder. It holds none of their work, so a damaged one counts as empty."""

import json
from contextlib import suppress
from pathlib import Path

from linreg_course.assignment import RECORD
from linreg_course.checker.verdicts import DAMAGE
from linreg_course.languages import ENGLISH, translations

from .course import LANGUAGE_KEY, RELEASE, chapters_in, is_later
from .files import write_whole

FORMAT = 1
HAND_OUT_FORMAT = 2  # so that a release without hand-outs stops, and does not add the solutions


class Record:
    def __init__(self, folder: Path) -> None:
        self._path, later = folder / RECORD, False
        self.editions: dict[str, str] = {}  # the digest of each page as it was handed out
        self.undelivered: dict[str, str] = {}  # backups with work for another chapter, and their chapters
        self.assignment: list[str] = []  # a hand-out's notebooks
        self.language = ENGLISH
        self.release = RELEASE  # the latest that has written the pages
        with suppress(FileNotFoundError, *DAMAGE):
            stored = json.loads(self._path.read_bytes())
            later = stored["format"] > HAND_OUT_FORMAT
            self.editions, self.undelivered = dict(stored["editions"]), dict(stored.get("undelivered", {}))
            self.assignment = list(stored.get("assignment", ()))
            self.language = stored.get("language", ENGLISH)
            if is_later(stored.get("release", RELEASE)):
                self.release = stored["release"]
        if later:
            raise ValueError(
                f"{self._path} was written by a later release of the course. Upgrade, or choose another folder."
            )

    def save(self, **changes: dict[str, str] | list[str] | str) -> None:
        if any(getattr(self, name) != value for name, value in changes.items()):
            vars(self).update(changes)
            stored: dict[str, object] = {
                "format": FORMAT,
                "release": self.release,
                "editions": self.editions,
                "undelivered": self.undelivered,
            }
            if self.language != ENGLISH:
                stored["language"] = self.language
            if self.assignment:
                stored |= {"format": HAND_OUT_FORMAT, "assignment": self.assignment}
            write_whole(self._path, f"{json.dumps(stored, indent=1, sort_keys=True)}\n".encode())


def language_of(folder: Path) -> str:
    """The record is a hidden file, which a zip or an upload often loses. Then the notebooks tell."""
    language = ENGLISH
    try:
        language = json.loads((folder / RECORD).read_bytes()).get("language", ENGLISH)
    except (OSError, *DAMAGE):
        with suppress(OSError, *DAMAGE):
            language = json.loads(chapters_in(folder)[0].read_bytes())["metadata"][LANGUAGE_KEY]["name"]
    return language if language in translations() else ENGLISH
