"""Where a translated notebook or page is stored, and its links from there."""

import posixpath
import re
from collections.abc import Callable

LINK_TO_A_FILE = re.compile(r"(?<=\]\()[^):#]+(?=[#)])")


def place_of(original: str, language: str) -> str:
    """notebooks/zh/… for a notebook, and docs/zh/… for a page, the README included."""
    folder, name = posixpath.split(original)
    return f"{folder or 'docs'}/{language}/{name}"


def relinked(markdown: str, old_place: str, new_place: str, moved: Callable[[str], str]) -> str:
    """For a file that has moved. `moved` gives the new place of each file that it links to."""

    def from_the_new_place(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(old_place), link[0]))
        return posixpath.relpath(moved(target), posixpath.dirname(new_place) or ".")

    return LINK_TO_A_FILE.sub(from_the_new_place, markdown)


def in_place_of_the_original(markdown: str, original: str, language: str) -> str:
    """A translation as it is in a learner's copy or on the site, where it stands in for the English."""

    def original_of(place: str) -> str:
        return (
            "README.md" if place == place_of("README.md", language) else place.replace(f"/{language}/", "/")
        )

    return relinked(markdown, place_of(original, language), original, original_of)
