"""What a translation may not change: formulas, numbers, links, code, blanks, and the shape of its Markdown."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from babel.messages import Catalog
from markdown_it import MarkdownIt

from linreg_course.languages.phrases import BLANK, TAG

from .messages import PROSE
from .prose import FORMULA, WORDS_IN_A_FORMULA

CODE = re.compile(r"```(?s:.*?)```|`[^`\n]+`")
LINK = re.compile(r"\]\(([^)]+)\)")
MULTIPLES = {"million": 10**6, "billion": 10**9, "万": 10**4, "亿": 10**8}
NUMBER = re.compile(rf"(−?\d+(?:,\d{{3}})*(?:\.\d+)?)(?:\s?({'|'.join(MULTIPLES)}))?", re.ASCII)
BARE_NAME = re.compile(r"\b[A-Za-z]\w*_\w+|\b(?:np|lh|pd|plt|datasets)\.\w+", re.ASCII)
MARKDOWN = MarkdownIt("commonmark").enable("table")


def _formulas(text: str) -> set[str]:
    formulas = FORMULA.findall(CODE.sub("", text))
    return {"".join(WORDS_IN_A_FORMULA.sub(r"\\text{}", formula).split()) for formula in formulas}


def _code(text: str) -> set[str]:
    return {re.sub(r" *# .*", "", code) for code in CODE.findall(text)}


def _numbers(text: str) -> set[str]:
    found = NUMBER.findall(BLANK.sub("", text))
    return {
        f"{(Decimal(digits.replace(',', '').replace('−', '-')) * MULTIPLES.get(word, 1)).normalize():f}"
        for digits, word in found
    }


def _shape(markdown: str) -> list[str]:
    """Its tags. Bold that ends in punctuation, with a letter straight after it, is not rendered as bold."""
    html = MARKDOWN.render(FORMULA.sub("x", CODE.sub("`x`", markdown)))
    tags = re.findall(r"<(\w+)|(\*\*)", html)
    return sorted(tag or stars for tag, stars in tags if tag not in ("code", "em"))


KEPT: dict[str, Callable[[str], set[str]]] = {
    "number": _numbers,
    "code": _code,
    "link": lambda text: set(LINK.findall(text)),
    "tag": lambda text: {
        tag for tag in TAG.findall(FORMULA.sub("", text)) if re.match(r"</?[a-z]+[ >]", tag)
    },
    "name": lambda text: set(BARE_NAME.findall(text)),
}
KEPT_IN_PROSE = KEPT | {"formula": _formulas}
KEPT_IN_CODE = KEPT | {
    "blank": lambda text: set(BLANK.findall(text) + re.findall(r"%\(\w+\)s|\{\{|\}\}", text))
}


def differences(english: str, translation: str, is_prose: bool) -> Iterator[str]:
    for kind, parts_of in (KEPT_IN_PROSE if is_prose else KEPT_IN_CODE).items():
        ours, theirs = parts_of(english), parts_of(translation)
        yield from (f"the {kind} {part} is missing" for part in sorted(ours - theirs))
        yield from (f"the {kind} {part} is not in the English" for part in sorted(theirs - ours))
    if is_prose and _shape(english) != _shape(translation):
        yield "its headings, lists, tables or bold words differ"
    is_comment = all(line.startswith("#") for line in english.split("\n"))
    if not is_prose and is_comment and not all(line.startswith("#") for line in translation.split("\n")):
        yield "each line of a comment starts with #"


def faults(catalog: Catalog) -> Iterator[tuple[str, str]]:
    """Each English message that is left to do, and why."""
    for message in catalog:
        english = str(message.id)
        if not english:  # the catalogue's header
            continue
        if not message.string:
            yield english, "not translated"
        elif message.fuzzy:
            yield english, "the English has changed"
        else:
            for difference in differences(english, str(message.string), PROSE in message.auto_comments):
                yield english, difference
