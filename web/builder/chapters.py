"""A notebook as a page."""

import ast
import pickle
import re
import tomllib
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from bs4 import BeautifulSoup, Tag

from .assets import WEB
from .lessons import Data, Prepared
from .pages import MARKDOWN, Page, highlighted, parsed

NOTES = tomllib.loads((WEB / "notes.toml").read_text(encoding="utf-8"))
PROGRESS = re.compile(r"(?m)^progress\((.*)\)$")


def chapter_page(path: Path, prepared: Prepared, root: Path) -> Page:
    notebook: Any = nbformat.read(path, 4)
    page = Page(path.relative_to(root), parsed(""))
    page.lessons = pickle.dumps([prepared.lessons, prepared.calls], 4)
    page.data = {"notebook": path.name, "exercises": prepared.exercises, "explorers": prepared.explorers}
    # The page is one Markdown text, so that no two headings get the same anchor. Code cells go in afterwards.
    texts, code = [], []
    for cell in notebook.cells:
        if "not-on-the-site" in cell.metadata.get("tags", ()):
            continue
        if cell.cell_type == "markdown":
            texts.append(cell.metadata.get("on_the_site", cell.source))
        elif cell.cell_type == "code" and re.search(r"(?m)^[^#\n]", cell.source):  # not only a comment
            texts.append(f'<div id="{cell.id}"></div>')
            code.append(cell)
    page.body = parsed(MARKDOWN.render("\n\n".join(texts)))
    for cell in code:
        _fill(page.body.select(f'[id="{cell.id}"]')[0], cell, prepared, page)

    note = next(note for start, note in NOTES.items() if path.name.startswith(start))
    page.body.insert(1, parsed(f'<div class="note">{MARKDOWN.render(note)}</div>'))
    for summary in page.body.select("details > summary"):
        if summary.parent and summary.get_text().startswith(("Answer", "Compare")):
            summary.parent["class"] = "answer"  # which a handout must not give away
    page.body.select("p")[-1]["class"] = "onward"  # the links to the next chapter
    _cut_into_slides(page.body)
    return page


def _listing(code: str) -> str:
    return f'<pre class="code"><code>{highlighted(code)}</code></pre>'


def _fill(place: Tag, cell: Any, prepared: Prepared, page: Page) -> None:
    exercise, call = prepared.exercises.get(cell.id), PROGRESS.search(cell.source)
    if exercise:
        place["class"] = "exercise"
        html = _choices(place, exercise) if exercise["kind"] == "choice" else _listing(exercise["starter"])
        if page.source.name.startswith("project_"):
            worked = (
                f'<a href="{page.source.stem.replace("project", "solution")}.html">the worked solution</a>'
            )
            step = f"Open {worked}, and read only the step with <code>{exercise['name']}</code>."
            exercise["solution"] = f'<div class="feedback"><b>Solution.</b> {step}</div>'
        elif exercise["needs"]:
            html += f'<p class="status">It needs {exercise["needs"]}, so only the installed course can check it.</p>'
    elif cell.id in prepared.explorers:
        place["class"] = "figure"
        still = cell.outputs[-1].data["text/html"].partition("<div>")[0]
        html = f'{_listing(cell.source)}<div class="linreg-explorer"><noscript>{still}</noscript></div>'
    elif call:
        place["class"] = "progress"
        chapter, html = ast.literal_eval(call[1] or "None"), ""
        if chapter is None or any(each["counts"] for each in prepared.exercises.values()):
            page.data["progress"] = {"cell": cell.id, "chapter": chapter}
    else:
        html = _listing(cell.source) + "".join(_output(output, cell) for output in cell.outputs)
        place["class"] = "figure" if "<img" in html else "lesson"
    place.append(parsed(html))


def _choices(place: Tag, exercise: Data) -> str:
    """The options that are listed above the cell become its buttons."""
    labels = [f"<strong>{letter}</strong>" for letter in exercise["verdicts"]]
    options = place.find_previous_sibling()
    if options and options.name == "ul":
        labels = [option.decode_contents() for option in options.extract().find_all("li")]
    buttons = "".join(
        f'<button type="button" value="{letter}">{label}</button>'
        for letter, label in zip(exercise["verdicts"], labels, strict=True)
    )
    return f'<div class="choices" role="group" aria-label="Your answer">{buttons}</div>'


def _output(output: Any, cell: Any) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        html = data["text/html"]
    elif "image/png" in data:
        alt = escape(cell.metadata.get("alt", "The picture that the code above draws."))
        html = f'<img alt="{alt}" src="data:image/png;base64,{data["image/png"]}">'
    else:
        html = f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"
    return f'<div class="output">{html}</div>'


def _cut_into_slides(body: BeautifulSoup) -> None:
    """A slide starts at a heading, unless nothing but another heading stands before it."""
    slides: list[Tag] = []
    for part in body.find_all(recursive=False):
        if not slides or (part.name in ("h1", "h2", "h3") and slides[-1].select(":scope > :not(h1, h2, h3)")):
            slides.append(body.new_tag("section", attrs={"class": "slide"}))
        slides[-1].append(part)
    body.clear()
    body.extend(slides)
