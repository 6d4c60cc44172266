"""A page, and Markdown as its HTML."""

import json
import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from linreg_course import languages
from linreg_course.languages.places import in_place_of_the_original, place_of

from .assets import node


@dataclass(eq=False)
class Page:
    source: Path  # of the English, within the checkout
    body: BeautifulSoup
    data: dict[str, Any] = field(default_factory=dict)  # for a chapter's script
    problems: list[str] = field(default_factory=list)
    template: str = "page.html"
    file: Path = Path()  # that it is made from, which may be a translation

    @property
    def address(self) -> str:
        return self.source.with_suffix(".html").as_posix()

    @property
    def title(self) -> str:
        return self.body.h1.get_text() if self.body.h1 else self.source.stem

    @property
    def sections(self) -> list[Tag]:
        """The headings for its list of contents. A short chapter has no sittings, so its sections are a level up."""
        has_sittings = any("Sitting" in heading.get_text() for heading in self.body.find_all("h2"))
        headings = self.body.select("h2[id], h3[id]" if has_sittings else "h2[id]")
        return [heading for heading in headings if not str(heading["id"]).startswith("exercise-")]


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def highlighted(code: str, language: str = "python", _options: str = "") -> str:
    return (
        highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)) if language == "python" else escape(code)
    )


def _formula(latex: str, options: dict[str, Any]) -> str:
    if not options["display_mode"]:
        return f'<span class="symbols">{escape(latex)}</span>'
    # Formulas that stand side by side can then stack on a narrow screen.
    parts = [latex] if "\\begin" in latex else re.split(r"(?:\\qquad\s*)+", latex)
    formulas = "".join(f'<span class="formula">{escape(part)}</span>' for part in parts)
    return f'<span class="formulas">{formulas}</span>'


MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": highlighted, "typographer": True})
    .enable(["table", "strikethrough", "smartquotes"])
    .use(dollarmath_plugin, double_inline=True, renderer=_formula)  # as in JupyterLab, $$ needs no blank line
    .use(amsmath_plugin, renderer=lambda latex: _formula(latex, {"display_mode": True}))
    .use(anchors_plugin, max_level=4)
)


def body_of(markdown: str, english: str) -> BeautifulSoup:
    """A translation's headings get the English anchors, so that a link or a reader's place suits every language."""
    body = parsed(MARKDOWN.render(markdown))
    if markdown != english:
        headings = [
            each.select(":is(h1, h2, h3, h4)[id]") for each in (body, parsed(MARKDOWN.render(english)))
        ]
        for heading, original in zip(*headings, strict=True):
            heading["id"] = original["id"]
    return body


def document_page(path: Path, root: Path) -> Page:
    source, language = path.relative_to(root), languages.current()
    english = path.read_text(encoding="utf-8-sig", errors="replace")
    translation = root / place_of(source.as_posix(), language)
    if translation.is_file():
        text = in_place_of_the_original(translation.read_text(encoding="utf-8"), source.as_posix(), language)
        return Page(source, body_of(text, english), file=translation)
    body = body_of(english, english)
    if language != languages.ENGLISH:
        for part in body.find_all(recursive=False):
            part["lang"] = languages.ENGLISH
        body.insert(1, parsed('<div class="note"><p>This page of the manual is only in English.</p></div>'))
    return Page(source, body, file=path)


def render_maths(pages: list[Page]) -> None:
    """Now, and not in the browser, so that a page can be read as soon as it arrives."""
    places = [(page, place) for page in pages for place in page.body.select(".formula, .symbols")]
    wanted = [[place.get_text(), place["class"] == ["formula"]] for _, place in places]
    rendered = json.loads(node("maths.js", given=json.dumps(wanted)))
    for (page, place), (html, error) in zip(places, rendered, strict=True):
        if error:
            page.problems.append(error)
        else:
            place.clear()
            place.append(parsed(html))
