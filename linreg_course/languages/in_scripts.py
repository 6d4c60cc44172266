"""Find the phrases in JavaScript, and in the site's templates."""

import json
import re
from collections.abc import Iterator
from functools import partial
from string import Formatter

from .phrases import Phrase, has_a_word, reads_as_words

COMMENT_OR_STRING = re.compile(r'//.*|"(?:[^"\\\n]|\\.)*"|\'[^\'\n]*\'|`[^`]*`')
SENTENCE = re.compile(r"\W*[A-Z][a-z ]|.*[a-z”}]\.$")
FIELD = re.compile(r"\$\{([^{}]*)\}")
ATTRIBUTE = r'(?:title|aria-label|placeholder)="([^"{]+)"'
TEXT = r'(?<=[>}])((?:[^<>{}\n="]|<b>[^<{]*</b>|<a href="[^"{]*">[^<{]*</a>)+)(?=<|\{%)'
KEYS = {"Tab", "Shift", "Escape", "Enter", "Delete", "Backspace"}  # as events name them


def in_javascript(source: str) -> Iterator[Phrase]:
    """Sentences and labels start with a capital, and selectors, classes and events do not."""
    for found in COMMENT_OR_STRING.finditer(source):
        literal = found[0]
        if literal.startswith('"') and "\\" not in literal:
            message, written = literal[1:-1], partial(json.dumps, ensure_ascii=False)
        elif literal.startswith("`"):
            message = FIELD.sub(lambda field: f"{{{_name_of(field[1])}}}", literal[1:-1])
            blanks = {_name_of(field[1]): field[0] for field in FIELD.finditer(literal)}
            written = partial(_as_template_literal, blanks)
        else:
            continue
        if reads_as_words(message) and SENTENCE.match(message) and message not in KEYS:
            yield Phrase(found.start(), found.end(), message, written)


def _name_of(code: str) -> str:
    return "_".join(re.findall(r"[A-Za-z]\w*", code)[:4])


def _as_template_literal(blanks: dict[str, str], translation: str) -> str:
    text = ""
    for words, name, _, _ in Formatter().parse(translation):
        text += re.sub(r"[`$\\]", r"\\\g<0>", words) + (blanks[name] if name else "")
    return f"`{text}`"


def in_template(source: str) -> Iterator[Phrase]:
    for found in re.finditer(f"{ATTRIBUTE}|{TEXT}", source):
        group = 1 if found[1] else 2
        if has_a_word(found[group]):
            yield Phrase(found.start(group), found.end(group), found[group])
