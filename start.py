"""Set the course up in .venv and open it.

python start.py [ARGS]         open your copy of the course in JupyterLab (--help lists the arguments)
python start.py test [ARGS]    run the tests, passing ARGS to pytest (--all adds the slow ones)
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
# An environment only works with the Python that made it, and in the folder where it was made.
ORIGIN = ascii([os.path.realpath(sys.base_prefix), sys.implementation.cache_tag, str(ROOT)])
PACKAGES = {"course": ["-r", "requirements.txt"], "test": ["-r", "requirements.txt", "-e", ".[test]"]}
# loadscope keeps all the cells of a notebook on one worker, and so in one kernel. Without
# reordering the notebooks come last, and being short, they let the workers finish together.
IN_PARALLEL = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadscope", "--no-loadscope-reorder"]


def set_up(purpose: str) -> None:
    # The stamp holds the origin, and then the last finished install. An environment made by hand has none.
    origin, _, installed = (STAMP.read_text() if STAMP.exists() else ORIGIN).partition("\n")
    if origin != ORIGIN or not PYTHON.exists():
        if VENV.exists():
            print(f"Rebuilding {VENV} for this Python and folder. If you added PyTorch, add it again.")
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
        installed = ""
    files = (ROOT / "requirements.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    edition = hashlib.sha256(files).hexdigest()
    if installed in (f"{purpose} {edition}", f"test {edition}"):
        return
    print(f"Installing the {purpose} packages into {VENV}. This can take a few minutes.", flush=True)
    STAMP.write_text(ORIGIN)
    install(PACKAGES[purpose])
    STAMP.write_text(f"{ORIGIN}\n{purpose} {edition}")


def install(packages: list[str]) -> None:
    # pip writes INSTALLER after a package's files, yet takes a package without one for complete.
    for record in list(VENV.glob("**/site-packages/*.dist-info")):
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)
    # Without --default-pip there is no `pip` command here, and typing one would reach the system's.
    if subprocess.call([PYTHON, "-m", "ensurepip", "--default-pip"], stdout=subprocess.DEVNULL):
        sys.exit("This Python cannot set up pip. On Debian or Ubuntu: sudo apt install python3-venv")
    # Python compiles a module when it is first imported, and most never are.
    options = ["--disable-pip-version-check", "--no-compile"]
    if subprocess.call([PYTHON, "-m", "pip", "install", *options, *packages]):
        sys.exit("The install failed; pip's reason is above. Run this command again to carry on from here.")


def main(args: list[str]) -> None:
    testing = args[:1] == ["test"]
    if not testing:  # the command takes its paths from there
        os.environ["LINREG_COURSE_TYPED_IN"] = os.getcwd()
    os.chdir(ROOT)
    try:
        set_up("test" if testing else "course")
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Run this command again to carry on from here.")
    module = ["pytest", *IN_PARALLEL, *args[1:]] if testing else ["linreg_course.launcher.cli", *args]
    command = [str(PYTHON), "-m", *module]
    # So that `!pip` in a notebook, and JupyterLab's terminal, use this environment too.
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    if testing and "PYTHONDONTWRITEBYTECODE" in os.environ:
        # The tests start dozens of kernels, and each would compile its libraries anew.
        del os.environ["PYTHONDONTWRITEBYTECODE"]
        os.environ["PYTHONPYCACHEPREFIX"] = str(VENV / "bytecode")
    if os.name == "nt":  # Windows cannot replace a process, so wait, and leave Ctrl+C to the child.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
