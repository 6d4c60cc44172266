"""Keep the digests of a release's cells, for chapters that lose their stamp.

`python tools/record_edition.py COMMIT`
"""

import json
import subprocess
import sys
import tomllib

from linreg_course.launcher.course import EDITIONS, SOURCE, cell_digest, parse


def git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", "-C", SOURCE, *arguments])


def record(commit: str) -> None:
    release = tomllib.loads(git("show", f"{commit}:pyproject.toml").decode())["project"]["version"]
    digests = {}
    for name in git("ls-tree", "--name-only", f"{commit}:notebooks").decode().splitlines():
        if name.endswith(".ipynb"):
            cells = parse(git("show", f"{commit}:notebooks/{name}")).cells
            digests[name] = {cell.id: cell_digest(cell) for cell in cells}
    (EDITIONS / f"{release}.json").write_text(json.dumps(digests, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(sys.argv[1])
