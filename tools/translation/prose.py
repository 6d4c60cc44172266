"""A notebook or a page of the manual in another language, made from the English one."""

import copy
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat

from linreg_course.languages import in_python
from linreg_course.languages.catalogues import catalogue, catalogue_name
from linreg_course.languages.phrases import Phrase, has_a_word, translated
from linreg_course.languages.places import place_of, relinked
from linreg_course.launcher.course import LANGUAGE_KEY

ROOT = Path(__file__).resolve().parents[2]
PAGES = ["README.md", "docs/install.md", "docs/troubleshooting.md"]  # the rest of the manual stays English
PARAGRAPH = re.compile(r"```(?s:.*?)```|\S.*(?:\n(?!```) *\S.*)*")
FORMULA = re.compile(r"(?<!\\)\$\$(?s:.+?)\$\$|(?<!\\)\$[^$]+?(?<!\\)\$")
WORDS_IN_A_FORMULA = re.compile(r"\\text\{([^{}]*)\}")
HEADING = re.compile(r"(?m)^## (.+)")
IMPORTS_THE_COURSE = re.compile(r"(?m)^(from|import) linreg_helpers")
WORDS_IN_METADATA = ["alt", "on_the_site"]


def originals() -> list[str]:
    return [*(f"notebooks/{path.name}" for path in sorted(ROOT.glob("notebooks/*.ipynb"))), *PAGES]


def paragraphs(markdown: str) -> Iterator[Phrase]:
    for found in PARAGRAPH.finditer(markdown):
        text = found[0]
        if text.startswith("```"):
            words = " ".join(re.findall("#.*", text))
        else:
            words = " ".join([FORMULA.sub("", text), *WORDS_IN_A_FORMULA.findall(text)])
        if has_a_word(words):
            yield Phrase(found.start(), found.end(), text)


def phrases_in_cell(cell: Any) -> list[Phrase]:
    if cell.cell_type == "markdown":
        return list(paragraphs(cell.source))
    lone_words = cell.metadata.get("words", ())
    return [*in_python.literals(cell.source, lone_words, docstrings=True), *in_python.comments(cell.source)]


def read_notebook(name: str) -> Any:
    return nbformat.read(ROOT / name, as_version=4)


def page_in(language: str, original: str) -> str:
    text = (ROOT / original).read_text(encoding="utf-8")
    words = catalogue(language, catalogue_name(Path(original)))
    # Links to a heading use its English anchor.
    anchors = ("-".join(heading.lower().split()) for heading in HEADING.findall(text))
    text = translated(text, paragraphs(text), words)
    text = HEADING.sub(lambda heading: f'<a name="{next(anchors)}"></a>\n\n{heading[0]}', text)
    return _relinked(text, original, language)


def notebook_in(language: str, original: str) -> Any:
    """With the English outputs, until it is run."""
    notebook, words = (
        copy.deepcopy(read_notebook(original)),
        catalogue(language, catalogue_name(Path(original))),
    )
    for cell in notebook.cells:
        cell.source = translated(cell.source, phrases_in_cell(cell), words)
        if cell.cell_type == "markdown":
            cell.source = _relinked(cell.source, original, language)
        for key in cell.metadata.keys() & WORDS_IN_METADATA:
            text = translated(cell.metadata[key], paragraphs(cell.metadata[key]), words)
            cell.metadata[key] = _relinked(text, original, language)
    first = next(cell for cell in notebook.cells if IMPORTS_THE_COURSE.search(cell.source))
    first.source = f"import linreg_course.languages.{language}\n{first.source}"
    # JupyterLab's plugin serves notebooks of every language at once, so each brings the plugin's few sentences.
    plugin_words = catalogue(language, "code/frontend")
    notebook.metadata[LANGUAGE_KEY] = {
        "format": 1,
        "name": language,
        "words": {english: words for english, words in plugin_words.items() if words != english},
    }
    return notebook


def _relinked(markdown: str, original: str, language: str) -> str:
    """A link leads to its file's translation, if there is one."""
    has_translation = originals()

    def moved(target: str) -> str:
        return place_of(target, language) if target in has_translation else target

    return relinked(markdown, original, place_of(original, language), moved)
