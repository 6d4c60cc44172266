"""A hand-out: some of the notebooks, the pages that they link to, and a note, with no way to a solution."""

import posixpath
import re
from collections.abc import Container, Mapping, Sequence

from linreg_course.checker.verdicts import KEY

from . import course
from .course import Notebook, cell_digest, digest

NOTE = "READ_ME_FIRST.md"
ALWAYS = ["docs/install.md", "docs/troubleshooting.md", "docs/formulas.md"]
LINK = re.compile(r"!?\[([^\]]*)\]\(([^):#]+)(?:#[^)]*)?\)")  # to a file, and not to a site or a heading
TEMPLATE = """# Your assignment

{notebooks}

## To start

1. [Install the course](docs/install.md), if you have not yet. Start it only as step 2 says.
2. In a terminal, run `linreg-course` followed by the path of this folder, in quotes. With a clone of the course,
   run `python start.py` followed by that path. On a class's server, put this folder there, and open it.
3. Open a notebook, and run its cells from the top with **Shift + Enter**.

When you are stuck, `hint("name")` helps in small steps. Your teacher has withheld the solutions.
The [formula sheet](docs/formulas.md) and the [troubleshooting page](docs/troubleshooting.md) are here too.

## To hand in

1. Choose *Run → Run All Cells*. An answer counts only once its check has run.
2. Save with **Ctrl + S**, or **⌘ + S** on a Mac.
3. Give this folder your own name, and hand it in, zipped if you like. For a single notebook, add your name to
   the file's name instead, as in `{example}`.
"""


def contents(assignment: Sequence[str]) -> tuple[dict[str, Notebook], dict[str, bytes]]:
    """Its notebooks and its pages, by name."""
    every_page = course.pages()
    notebooks = {
        path.name: course.as_handed_out(path) for path in course.chapter_files() if path.name in assignment
    }
    prose = [cell.source for notebook in notebooks.values() for cell in notebook.cells]
    linked = {link[2] for text in prose for link in LINK.finditer(text)}
    pages = {name: page for name, page in every_page.items() if name in linked or name in ALWAYS}

    present = {*notebooks, *pages}
    for notebook in notebooks.values():
        _confine(notebook, present, list(assignment))
    pages = {name: _with_links_to(present, page.decode(), "docs").encode() for name, page in pages.items()}
    return notebooks, pages | {NOTE: _note(notebooks).encode()}


def _confine(notebook: Notebook, present: Container[str], assignment: list[str]) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            kept = [part for part in cell.source.split("\n\n") if not _leads_nowhere(part, present)]
            cell.source = _with_links_to(present, "\n\n".join(kept), "")
    stamp = notebook.metadata[KEY]
    stamp["assignment"] = assignment
    stamp["edition"] = digest(" ".join([stamp["edition"], *assignment]).encode())
    stamp["cells"] = {cell.id: cell_digest(cell) for cell in notebook.cells}


def _leads_nowhere(paragraph: str, present: Container[str]) -> bool:
    """Is it about a worked solution that is not here, or the line of links to other chapters?"""
    missing = [link[2] for link in LINK.finditer(paragraph) if link[2] not in present]
    is_signpost = paragraph.startswith("←")
    return any(is_signpost or name.startswith("solution_") for name in missing)


def _with_links_to(present: Container[str], text: str, folder: str) -> str:
    """A link to any other file becomes plain words."""

    def kept(link: re.Match[str]) -> str:
        return link[0] if posixpath.normpath(posixpath.join(folder, link[2])) in present else link[1]

    return LINK.sub(kept, text)


def _note(notebooks: Mapping[str, Notebook]) -> str:
    titles = {
        name: notebook.cells[0].source.partition("\n")[0].lstrip("# ") for name, notebook in notebooks.items()
    }
    example = next(iter(titles), "chapter.ipynb").replace(".ipynb", "_Your_Name.ipynb")
    return TEMPLATE.format(
        notebooks="\n".join(f"- [{title}]({name})" for name, title in titles.items()), example=example
    )
