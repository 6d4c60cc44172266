"""Set the course up in .venv and open it.

python start.py [ARGS]         open your copy of the course in JupyterLab (--help lists the arguments)
python start.py test [ARGS]    run the tests, passing ARGS to pytest
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this file is run before anything has checked the version)
    sys.exit(f"The course needs Python 3.11 or later, and this is Python {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "linreg-course.stamp"


def fingerprint() -> str:
    """What an install depends on. The folder counts because the package is installed by its path."""
    files = (ROOT / "requirements.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    return hashlib.sha256(os.fsencode(ROOT) + files).hexdigest()


def set_up() -> None:
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text() == fingerprint():
        return
    print(f"Installing the course's packages into {VENV}. This can take a few minutes.", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    STAMP.unlink(missing_ok=True)
    # pip writes INSTALLER after a package's files, yet takes a package without one for complete.
    for record in list(VENV.glob("**/site-packages/*.dist-info")):
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)
    if subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit("This Python cannot set up pip. On Debian or Ubuntu: sudo apt install python3-venv")
    if subprocess.call(
        [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-r", "requirements.txt"]
    ):
        sys.exit("The install failed; pip's reason is above. Run this command again to carry on from here.")
    STAMP.write_text(fingerprint())


def main(args: list[str]) -> None:
    os.chdir(ROOT)
    try:
        set_up()
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Run this command again to carry on from here.")
    module = ["pytest", *args[1:]] if args[:1] == ["test"] else ["linreg_helpers.cli", *args]
    command = [str(PYTHON), "-m", *module]
    # So that `!pip` in a notebook, and JupyterLab's terminal, use this environment too.
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    if os.name == "nt":  # Windows cannot replace a process, so wait, and leave Ctrl+C to the child.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
