"""start.py with real venv and pip, offline, in a project whose packages are small stand-ins."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from history import ROOT

ECHO = "import sys; print(sys.prefix, sys.argv[-2:]); sys.exit(7)"
CLI = "import shutil, sys, library; print('cli', sys.argv[1:], shutil.which('pip'))"
BACKEND = """
import shutil

def build_editable(folder, *_, **__):
    shutil.copy("course-1-py3-none-any.whl", folder)
    return "course-1-py3-none-any.whl"
"""


def make_wheel(folder, name, code="", requires=""):
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", code)
        info = f"{name}-1.dist-info"
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{requires}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "a folder with spaces"
    (project / "linreg_course" / "launcher").mkdir(parents=True)
    shutil.copy(ROOT / "start.py", project)
    (project / "linreg_course" / "launcher" / "cli.py").write_text(CLI)
    (project / "backend.py").write_text(BACKEND)
    (project / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    (project / "requirements.txt").write_text("library\n-e .\n")
    make_wheel(project, "library", "ready = True")
    make_wheel(project, "pytest", ECHO)
    make_wheel(project, "course", requires='Provides-Extra: test\nRequires-Dist: pytest; extra == "test"\n')
    return project


def start(project, *args):
    command = [sys.executable, project / "start.py", *args]
    environment = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": ".", "PIP_CONSTRAINT": os.devnull}
    return subprocess.run(command, cwd=project.parent, env=environment, capture_output=True, text=True)


def installed(project, file):
    return list(project.glob(f".venv/**/site-packages/{file}"))


def test_it_installs_only_what_is_needed_and_hands_over_the_arguments(project):
    first = start(project, "--port", "8890").stdout.splitlines()[-1]
    assert first.startswith(f"cli ['--port', '8890'] {project / '.venv'}"), "`pip` must be this environment's"
    assert installed(project, "library.py") and not installed(project, "pytest.py")
    assert not installed(project, "__pycache__/course.*")

    tested = start(project, "test", "-k", "two words")
    assert tested.stdout.endswith(f"{project / '.venv'} ['-k', 'two words']\n")
    assert tested.returncode == 7
    assert "Installing" not in start(project).stdout + start(project, "test").stdout

    (project / "requirements.txt").write_text("library\nmissing\n")
    for _ in range(2):  # a failed install must not count as done
        failed = start(project)
        assert failed.returncode == 1
        assert "The install failed" in failed.stderr


def test_it_mends_an_interrupted_install(project):
    start(project)
    (record,) = installed(project, "library-1.dist-info")
    (project / ".venv" / "linreg-course.stamp").unlink()
    (record / "INSTALLER").unlink()
    (record.parent / "library.py").write_text("ready =")
    (record.parent / "added_by_the_learner.py").touch()

    assert start(project).returncode == 0
    assert installed(project, "added_by_the_learner.py")


def test_it_rebuilds_after_a_move_and_for_another_python(project):
    start(project)
    moved = project.rename(project.with_name("élsewhere"))
    assert "Rebuilding" in start(moved).stdout
    pip = subprocess.run([next(moved.glob(".venv/*/pip*")), "--version"], capture_output=True)
    assert pip.returncode == 0, "a script's first line still names the old folder"

    stamp = moved / ".venv" / "linreg-course.stamp"
    stamp.write_text(stamp.read_text().replace(sys.implementation.cache_tag, "cpython-310"))
    installed(moved, "library.py")[0].unlink()
    assert start(moved).returncode == 0
    assert "Installing" not in start(moved).stdout
