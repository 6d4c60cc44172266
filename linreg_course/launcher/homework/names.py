"""A learner's name, from the name of their file, folder or zip."""

import re
import unicodedata
from functools import cache

from .notebooks import originals

ENDING = re.compile(r"(?i)(\.(ipynb|zip|json|txt|rar|7z|tar|gz|tgz))+$")
# What a second download or a copy adds, as in "name (1)", "name - Copy" and "name_v2".
COPY_MARK = re.compile(
    r"(?i)^copy of |(\s*\(\d+\)|[\s_-]+(copy\s*\d*|fresh(_\d+)?|v\d+|final|draft|resubmission))+$"
)
# In each learning platform's downloads, the part that is the same for all of one learner's files.
PLATFORMS = [
    re.compile(r"(.+_\d+)_assignsubmission_.*"),  # Moodle
    re.compile(r"(.+?)(?:_LATE)?(_\d{3,})_\d{3,}_.*"),  # Canvas
    re.compile(r".+_([^_]+)_attempt_\d{4}-.*"),  # Blackboard
]
CHAPTER_NUMBER = r"(project|chapter|ch)[\s_-]?\d\d?"
NO_NAME = re.compile(
    r"(?i)((my|linreg|your)[ -])?(course|notebooks?|name|answers?|work|homework|hw|assignment|week|attempt|part"
    r"|archive|submissions?|uploads?|downloads?|late|old|new|final|draft|v)?[ -]?\d{0,2}"
)


@cache
def _course_words() -> re.Pattern[str]:
    """Any chapter's own file name, or its number, as a whole word."""
    stems = {re.sub("_", r"[\\s_-]", name.removesuffix(".ipynb")) for name in originals().homes.values()}
    return re.compile(
        rf"(?i)(?<![^\W_])({'|'.join(sorted(stems))}|{CHAPTER_NUMBER}|^0\d(?=[\s_-]))(?![^\W_])"
    )


def name_in(file_name: str) -> str:
    """It is Ann Lee for project_1_Ann_Lee (1).ipynb, and empty for a name that could be anyone's, such as week-2."""
    bare = ENDING.sub("", unicodedata.normalize("NFC", file_name))
    for platform in PLATFORMS:
        found = platform.fullmatch(bare)
        if found:
            return "".join(found.groups()).replace("_", " ")
    words = _course_words().sub(" ", COPY_MARK.sub("", bare)).replace("_", " ").split()
    name = COPY_MARK.sub("", " ".join(words)).strip(" ,-")
    return "" if NO_NAME.fullmatch(name) else name


def is_labelled(file_name: str) -> bool:
    """Was a name added to the course's own, by the learner or by a platform? Other names say nothing of the owner."""
    bare = ENDING.sub("", file_name)
    return bool(_course_words().search(bare)) or any(platform.fullmatch(bare) for platform in PLATFORMS)


def words_of(name: str) -> frozenset[str]:
    """So that Ann Lee is also LEE, Ann."""
    return frozenset(name.casefold().replace(",", " ").split())


def chapter_named(file_name: str) -> str | None:
    """The course's notebook that this name suggests, for a file whose contents cannot tell."""
    words = re.sub(r"[\s-]", "_", file_name.casefold())
    for name in set(originals().homes.values()):
        project = re.match(r"project_\d", name)
        if name.removesuffix(".ipynb") in words or (project and project[0] in words):
            return name
    return None


def printable(text: str) -> str:
    """A file's name must not be able to send commands to the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
