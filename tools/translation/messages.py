"""Collect the English messages, and bring a language's catalogues into line with them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from linreg_course.languages.catalogues import catalogue_file, catalogue_name
from linreg_course.languages.code import phrases_in

from .prose import PAGES, ROOT, WORDS_IN_METADATA, originals, paragraphs, phrases_in_cell, read_notebook

CODE = [
    "linreg_helpers/**/*.py",
    "linreg_course/**/*.py",
    "linreg_course/widget/*.js",
    "linreg_course/launcher/frontend/*.js",
    "web/builder/*.py",
    "web/host/*.py",
    "web/js/*.js",
    "web/templates/*.html",
    "tools/answer_frames.py",
]
# A teacher's table is in English, like its manual, and the command's options are read before the language is known.
ENGLISH_ONLY = ["launcher/homework/*", "launcher/options.py", "languages/*", "languages/*/*"]
HEADER = """msgid ""
msgstr ""
"Language: {language}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""
PROSE = "Markdown"  # a note on each message that is


def _found() -> Iterator[tuple[Path, str, str, bool]]:
    """Each message with its file, its place there, and whether it is Markdown."""
    for name in originals():
        if name in PAGES:
            for phrase in paragraphs((ROOT / name).read_text(encoding="utf-8")):
                yield Path(name), name, phrase.message, True
            continue
        for cell in read_notebook(name).cells:
            for phrase in sorted(phrases_in_cell(cell), key=lambda phrase: phrase.start):
                yield Path(name), cell.id, phrase.message, cell.cell_type == "markdown"
            for key in WORDS_IN_METADATA:
                for phrase in paragraphs(cell.metadata.get(key, "")):
                    yield Path(name), cell.id, phrase.message, True
    for path in sorted(path for pattern in CODE for path in ROOT.glob(pattern)):
        if not any(map(path.match, ENGLISH_ONLY)):
            phrases = phrases_in(path, path.read_text(encoding="utf-8"))
            for phrase in sorted(phrases, key=lambda phrase: phrase.start):
                yield path, path.name, phrase.message, False


@cache
def templates() -> dict[str, Catalog]:
    found: dict[str, Catalog] = defaultdict(Catalog)
    for path, place, message, is_prose in _found():
        found[catalogue_name(path)].add(
            message, locations=[(place, 0)], auto_comments=[PROSE] if is_prose else []
        )
    return dict(found)


def stored(language: str, name: str) -> Catalog:
    path = catalogue_file(language, name)
    if not path.exists():
        return Catalog(locale=language)
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def store(language: str, name: str, catalog: Catalog) -> None:
    path = catalogue_file(language, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:  # Babel's own header has dates, and blanks for people's names
        file.write(HEADER.format(language=language).encode())
        write_po(
            file,
            catalog,
            width=110,
            omit_header=True,
            ignore_obsolete=True,
            include_previous=True,
            include_lineno=False,
        )


def updated(language: str, name: str) -> Catalog:
    """A message whose English has changed keeps its old translation as a start, marked fuzzy."""
    catalog = stored(language, name)
    catalog.update(templates()[name], update_creation_date=False)
    return catalog
