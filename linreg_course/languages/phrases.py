"""The places in a source text that hold words for a reader, and the same text with other words there."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

BLANK = re.compile(r"\{\w*(?:![rsa])?(?::[^{}]*)?\}")
TAG = re.compile(r"<[^<>]*>")


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    message: str  # as in the catalogue
    written: Callable[[str], str] = str  # gives a translation as it must stand in the source


def has_a_word(text: str) -> bool:
    return bool(re.search(r"[A-Za-z]{2}", TAG.sub("", BLANK.sub("", text))))


def reads_as_words(text: str) -> bool:
    """A phrase, or one word with a capital. A lone word in small letters is usually a name in the program."""
    text = TAG.sub("", text)
    return has_a_word(text) and bool(re.search(r"\s|^\W*[A-Z][a-z-]+\W*$", text))


def translated(source: str, phrases: Iterable[Phrase], catalogue: Mapping[str, str]) -> str:
    pieces, done = [], 0
    for phrase in sorted(phrases, key=lambda phrase: phrase.start):
        translation = catalogue.get(phrase.message, phrase.message)
        if translation != phrase.message:
            pieces += [source[done : phrase.start], phrase.written(translation)]
            done = phrase.end
    return "".join([*pieces, source[done:]])
