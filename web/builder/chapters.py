"""A notebook as a page."""

import ast
import re
from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from bs4 import Tag

from linreg_course.launcher.course import WAY_TO_DOCS, cell_digest, in_every_language

from . import layout
from .lessons import PROGRESS, Prepared
from .live import Data
from .notes import NOTES
from .pages import MARKDOWN, Page, body_of, highlighted, parsed
from .parts import parts_of

LIBRARY_NAMES = {"sklearn": "scikit-learn", "scipy": "SciPy", "torch": "PyTorch"}
PHONE = "(max-width: 30rem)"  # not words


def chapter_page(path: Path, prepared: Prepared, root: Path) -> Page:
    notebook: Any = nbformat.read(path, 4)
    source = Path("notebooks", path.name)
    body = body_of(_as_markdown(notebook), _as_markdown(nbformat.read(root / source, 4)))
    page = Page(source, body, problems=prepared.problems, template="chapter.html", file=path)
    page.data = {
        "notebook": path.name,
        "ids": [cell.id for cell in notebook.cells],
        "originals": sorted(
            {cell_digest(cell) for each in in_every_language(path.name) for cell in each.cells}
        ),
        "lessons": prepared.lessons,
        "exercises": prepared.exercises,
        "explorers": prepared.explorers,
    }
    for cell in notebook.cells:
        for place in body.select(f'div[id="{cell.id}"]'):
            _fill(place, cell, prepared, page)

    for first in page.body.select(".needs")[:1]:
        first.append(". A browser has only Python and NumPy, so a cell like this shows its saved output.")
    note = next(note for start, note in NOTES.items() if path.name.startswith(start))
    layout.arrange(page.body, parsed(f'<div class="note">{MARKDOWN.render(note)}</div>'))
    return page


def _as_markdown(notebook: Any) -> str:
    """One text, so that no two headings get the same anchor. It has an empty place for each code cell."""
    texts = []
    for cell in notebook.cells:
        if "not-on-the-site" in cell.metadata.get("tags", ()):
            continue
        if cell.cell_type == "markdown":
            texts.append(_prose(cell))
        elif cell.cell_type == "code" and re.search(r"(?m)^[^#\n]", cell.source):  # not only a comment
            texts.append(f'<div id="{cell.id}"></div>')
    return "\n\n".join(texts)


def _prose(cell: Any) -> str:
    text = WAY_TO_DOCS.sub("../docs/", cell.metadata.get("on_the_site", cell.source))
    for name, picture in cell.get("attachments", {}).items():
        text = text.replace(f"attachment:{name}", f"data:image/png;base64,{picture['image/png']}")
    return text


def _listing(code: str) -> str:
    return f'<pre class="code"><code>{highlighted(code)}</code></pre>'


def _folded(label: str, code: str) -> str:
    if not code.strip():
        return ""
    return f'<details class="folded"><summary>{label}</summary>{_listing(code.strip())}</details>'


def _fill(place: Tag, cell: Any, prepared: Prepared, page: Page) -> None:
    progress = PROGRESS.search(cell.source)
    if cell.id in prepared.exercises:
        place["class"] = "exercise"
        place.append(parsed(_exercise(place, prepared.exercises[cell.id], page)))
    elif progress:
        place["class"] = "progress"
        chapter = ast.literal_eval(progress[1] or "None")  # not words
        if chapter is None or any(each["counts"] for each in prepared.exercises.values()):
            page.data["progress"] = {"cell": cell.id, "chapter": chapter}
    else:
        place["class"] = "lesson"
        place.append(parsed(_lesson(cell, prepared)))


def _exercise(place: Tag, exercise: Data, page: Page) -> str:
    if exercise["kind"] == "choice":
        return _choices(place, exercise)
    if exercise["isStep"]:
        worked = f'<a href="{page.source.stem.replace("project", "solution")}.html">the worked solution</a>'
        step = f"Open {worked}, and read only the step with <code>{exercise['name']}</code>."
        exercise["solution"] = f'<div class="feedback"><b>Solution.</b> {step}</div>'
    if exercise["needs"]:
        why = f"It needs {exercise['needs']}, so only the installed course can check it."
        return f'{_listing(exercise["starter"])}<p class="status">{why}</p>'
    return _listing(exercise["starter"])


def _lesson(cell: Any, prepared: Prepared) -> str:
    parts = parts_of(cell.source)
    if cell.id in prepared.explorers:
        still = cell.outputs[-1].data["text/html"].partition("<div>")[0]
        outputs = f'<div class="linreg-explorer"><noscript>{still}</noscript></div>'
    else:
        outputs = "".join(_output(each, cell, prepared.phone_pictures.get(cell.id)) for each in cell.outputs)
    if not parts.has_a_lesson:
        return outputs + _folded("The code that draws this" if parts.tail else "Imports", cell.source)

    library = prepared.lacks.get(cell.id)
    if library:
        foot = f'<p class="needs">Needs {LIBRARY_NAMES.get(library, library)}</p>'
    else:
        foot, prepared.lessons[cell.id]["runs"] = "", True
    source = f'<div class="source">{_listing(parts.code)}{foot}</div>'
    return _folded("Imports", parts.head) + source + outputs + _folded("The code that draws this", parts.tail)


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
    name = "Your answer"
    return f'<div class="choices" role="group" aria-label="{name}">{buttons}</div>'


def _output(output: Any, cell: Any, for_a_phone: bytes | None) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        alt = escape(cell.metadata.get("alt", "The picture that the code above draws."))
        html = data.get("text/html", f'<img alt="{alt}" src="data:image/png;base64,{data["image/png"]}">')
        if for_a_phone:
            source = (
                f'<source media="{PHONE}" srcset="data:image/png;base64,{b64encode(for_a_phone).decode()}">'
            )
            html = f"<picture>{source}{html}</picture>"
        return f'<div class="output picture">{html}</div>'
    html = data.get("text/html", f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>")
    return f'<div class="output printed">{html}</div>'
