"""Build the static site into site/ from the stored notebooks, the README and docs/. Any warning fails it."""

import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def build(site: Path) -> None:
    # Sphinx and myst-nb leave working files beside their output, and never remove a page that has gone.
    with tempfile.TemporaryDirectory() as scratch:
        html = Path(scratch) / "html"
        options = ["--quiet", "--fail-on-warning", "--conf-dir", str(ROOT / "tools" / "site")]
        subprocess.check_call(
            [sys.executable, "-m", "sphinx", *options, "-d", f"{scratch}/cache", ROOT, html]
        )
        shutil.copy(html / "README.html", html / "index.html")
        if site.exists():
            shutil.rmtree(site)
        shutil.move(html, site)


if __name__ == "__main__":
    if find_spec("myst_nb") is None:
        sys.exit('The site needs more packages: pip install -e ".[site]"')
    try:
        build(ROOT / "site")
    except subprocess.CalledProcessError:
        sys.exit("The site was not built: see the warnings above.")
    print(f"Open {ROOT / 'site' / 'index.html'}")
