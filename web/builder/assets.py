"""What every page shares: the scripts, the styles and the browser's Python."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from linreg_course import languages

WEB = Path(__file__).resolve().parents[1]
ROOT = WEB.parent
DOWNLOADS = WEB / "node_modules" / ".wheels"
# This wheel must suit the Pyodide in package.json.
NUMPY, PYTHON, PLATFORM = "2.6.0", "3.14", "pyemscripten_2026_0_wasm32"


def node(script: str, *arguments: Path, given: str = "") -> str:
    return subprocess.check_output(
        ["node", WEB / "builder" / script, *arguments], input=given, encoding="utf-8"
    )


def _wheel() -> Path | None:
    return next(DOWNLOADS.glob(f"numpy-{NUMPY}-*{PLATFORM}.whl"), None)


def install() -> None:
    # The versions come from package-lock.json, which this leaves as it is.
    options = ["--no-save", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"]
    subprocess.check_output([shutil.which("npm") or "npm", "install", *options], cwd=WEB)
    if not _wheel():
        target = ["--only-binary", ":all:", "--platform", PLATFORM, "--python-version", PYTHON]
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        subprocess.check_call([*download, *target, "--dest", str(DOWNLOADS), f"numpy=={NUMPY}"])


def _translated(*patterns: str) -> dict[str, str] | None:
    """The files that differ from the checkout's in the language that is being spoken. None for English."""
    if languages.current() == languages.ENGLISH:
        return None
    files = {path: languages.code_of(path) for pattern in patterns for path in sorted(ROOT.glob(pattern))}
    return {
        path.relative_to(ROOT).as_posix(): code
        for path, code in files.items()
        if code != path.read_text(encoding="utf-8")
    }


def pack_scripts(folder: Path) -> None:
    node("bundle.js", folder, given=json.dumps(_translated("web/js/*.js", "linreg_course/**/*.js")))


def pack_python(folder: Path, cells: dict[str, dict[str, str]]) -> dict[str, Any]:
    """It first tries the cells, which are listed under their chapter's file in the folder, and gives the results."""
    wheel = _wheel()
    assert wheel
    given = {"cells": cells, "translated": _translated("linreg_*/**/*.py", "web/host/*.py")}
    return json.loads(node("runtime.js", folder, wheel, given=json.dumps(given)))
