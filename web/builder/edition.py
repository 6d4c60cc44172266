"""The site in one language. A translation is built in a process that speaks it, from the same code."""

import gzip
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from linreg_course import languages
from linreg_course.launcher.course import chapters_in

from . import assets, lessons
from .chapters import chapter_page
from .pages import document_page, render_maths
from .writing import write_site


def speaking(language: str, processes: int | None = None) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(processes, get_context("spawn"), languages.speak, (language,))


def build_edition(root: Path, folder: Path, editions: list[str]) -> dict[str, list[str]]:
    """Gives the problems of each page, by its source."""
    language = languages.current()
    notebooks = chapters_in(root / "notebooks" / ("" if language == languages.ENGLISH else language))
    documents = [path for pattern in ["[!.]*.md", "docs/[!.]*.md"] for path in sorted(root.glob(pattern))]
    assets.pack_scripts(folder / "assets")
    with speaking(language) as pool:
        prepared = dict(zip(notebooks, pool.map(lessons.prepare, notebooks), strict=True))
    _pack_python(prepared, folder / "assets")
    pages = [chapter_page(path, chapter, root) for path, chapter in prepared.items()]
    pages += [document_page(path, root) for path in documents if path.is_file()]
    render_maths(pages)
    write_site(pages, root, folder, editions)
    return {page.file.relative_to(root).as_posix(): page.problems for page in pages}


def _pack_python(chapters: dict[Path, lessons.Prepared], folder: Path) -> None:
    """A cell gets a Run button if it has run in the browser's own Python."""
    cells = {}
    for path, prepared in chapters.items():
        (folder / f"{path.stem}.lessons").write_bytes(gzip.compress(prepared.for_the_worker(), mtime=0))
        cells[f"{path.stem}.lessons"] = {
            cell: prepared.lessons.get(cell, {}).get("code", "") for cell in prepared.saved
        }
    results = assets.pack_python(folder, cells)
    for prepared in chapters.values():
        for cell in prepared.lessons.keys() & results.keys() - prepared.lacks.keys():
            errors = [
                output["evalue"] for output in results[cell]["outputs"] if output["output_type"] == "error"
            ]
            if results[cell]["lacks"]:
                prepared.lacks[cell] = results[cell]["lacks"]
            elif errors:
                prepared.problems.append(f"{cell} fails in a browser: {errors[0]}")
