"""Build the site from the stored notebooks, the README and docs/. docs/site.md describes it."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from linreg_course.languages import ENGLISH, translations

from . import assets
from .assets import ROOT
from .edition import build_edition, speaking


def build(site: Path, root: Path = ROOT) -> dict[str, list[str]]:
    """Gives the problems of each page, by its source. The old site stays until the new one is whole."""
    assets.install()
    others = [language for language in translations() if (root / "notebooks" / language).is_dir()]
    with TemporaryDirectory() as scratch:
        folder, editions = Path(scratch) / "site", [ENGLISH, *others]
        problems = build_edition(root, folder, editions)
        for language in others:
            with speaking(language, 1) as process:
                problems = (
                    process.submit(build_edition, root, folder / language, editions).result() | problems
                )
        if site.exists():
            shutil.rmtree(site)
        shutil.move(folder, site)
    return problems
