"""Build the site from the stored notebooks, the README and docs/. docs/site.md describes it."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from linreg_course.launcher.course import chapters_in

from .. import host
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
        assets.pack(folder / "assets")
        with ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=host.settle_in) as pool:
            prepared = list(pool.map(lessons.prepare, notebooks))
        pages = [chapter_page(*each, root) for each in zip(notebooks, prepared, strict=True)]
        pages += [document_page(path, root) for path in documents if path.is_file()]
        render_maths(pages)
        write_site(pages, root, folder)
        if site.exists():
            shutil.rmtree(site)
        shutil.move(folder, site)
    return pages
