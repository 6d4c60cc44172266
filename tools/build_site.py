"""Build the course's site into site/. docs/site.md describes it."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main() -> None:
    if not (shutil.which("npm") and shutil.which("node")):
        sys.exit("The site needs npm. Install Node.js 20 or later, which includes it: https://nodejs.org")
    if not all(map(find_spec, ["mdit_py_plugins", "linreg_helpers"])):
        sys.exit('The site needs more packages: pip install -e ".[site]"')
    sys.path.insert(0, str(ROOT))
    from web.builder import build

    try:
        problems = build(ROOT / "site")
    except subprocess.CalledProcessError:
        sys.exit("The site was not built: see the messages above. The first build needs the network.")
    for source in problems:
        for problem in problems[source]:
            print(f"{source}: {problem}", file=sys.stderr)
    # A Markdown file may be only someone's notes, so its problems are told, and no more.
    if any(problems[source] for source in problems if source.endswith(".ipynb")):
        sys.exit("The site was built, but a chapter has problems: see above.")
    print("Built. To see it, run this, and open http://127.0.0.1:8000")
    print("  python -m http.server --bind 127.0.0.1 --directory site")


if __name__ == "__main__":
    main()
