"""Earlier releases, from this repository's history."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def checked_out(commit, folder):
    command = ["git", "-C", ROOT, "archive", "--format=zip", commit]
    if not shutil.which("git") or (archive := subprocess.run(command, capture_output=True)).returncode:
        pytest.skip("this checkout lacks the history")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder
