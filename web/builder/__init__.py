"""Build the site from the stored notebooks, the README and docs/. docs/site.md describes it."""

import gzip
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from linreg_course.launcher.course import chapters_in

from . import assets, lessons
from .chapters import chapter_page
from .pages import ROOT, Page, document_page, render_maths
from .writing import write_site


def build(site: Path, root: Path = ROOT) -> list[Page]:
    """The pages, each with its problems. The old site stays until the new one is whole."""
    assets.install()
    notebooks = chapters_in(root / "notebooks")
    documents = [path for pattern in ["[!.]*.md", "docs/[!.]*.md"] for path in sorted(root.glob(pattern))]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch) / "site"
        assets.pack_scripts(folder / "assets")
        with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
            prepared = list(pool.map(lessons.prepare, notebooks))
        _pack_python(dict(zip(notebooks, prepared, strict=True)), folder / "assets")
        pages = [chapter_page(*each, root) for each in zip(notebooks, prepared, strict=True)]
        pages += [document_page(path, root) for path in documents if path.is_file()]
        render_maths(pages)
        write_site(pages, root, folder)
        if site.exists():
            shutil.rmtree(site)
        shutil.move(folder, site)
    return pages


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
