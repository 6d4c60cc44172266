"""start.py with real venv and pip, offline, in a project whose only requirement is a stand-in for pytest."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

WHEEL = "echo-1-py3-none-any.whl"
ECHO = "import sys; print(sys.prefix, sys.argv[1:]); sys.exit(7)"


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "a folder with spaces"
    (project / "linreg_helpers").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "start.py", project)
    (project / "linreg_helpers" / "cli.py").write_text("import sys; print('cli', sys.argv[1:])")
    (project / "pyproject.toml").touch()
    (project / "requirements.txt").write_text(f"./{WHEEL}\n")
    with zipfile.ZipFile(project / WHEEL, "w") as wheel:
        wheel.writestr("pytest.py", ECHO)
        wheel.writestr("echo-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: echo\nVersion: 1\n")
        wheel.writestr(
            "echo-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr("echo-1.dist-info/RECORD", "")
    return project


def start(project, *args):
    command = [sys.executable, project / "start.py", *args]
    environment = os.environ | {"PIP_NO_INDEX": "1"}
    return subprocess.run(command, cwd=project.parent, env=environment, capture_output=True, text=True)


def test_it_installs_when_needed_and_hands_over_the_arguments(project):
    first = start(project, "test", "-k", "two words")
    assert "Successfully installed echo" in first.stdout
    assert first.stdout.endswith(f"{project / '.venv'} ['-k', 'two words']\n")
    assert first.returncode == 7

    assert start(project, "--port", "8890").stdout == "cli ['--port', '8890']\n"

    (project / "requirements.txt").write_text(f"./{WHEEL}\n./missing-1-py3-none-any.whl\n")
    for _ in range(2):  # a failed install must not count as done
        failed = start(project)
        assert failed.returncode == 1
        assert "The install failed" in failed.stderr


def test_it_mends_an_interrupted_install(project):
    start(project)
    (record,) = project.glob(".venv/**/echo-1.dist-info")
    (project / ".venv" / "linreg-course.stamp").unlink()
    (record / "INSTALLER").unlink()
    (record.parent / "pytest.py").write_text(ECHO[:20])
    (record.parent / "added_by_the_learner.py").touch()

    assert start(project, "test").returncode == 7
    assert (record.parent / "added_by_the_learner.py").exists()
