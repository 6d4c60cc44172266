"""A copy made by release 0.2.0, and that release meeting a copy made today."""

import json
import re
import shutil
import subprocess
import sys
import tomllib

import nbformat
import pytest
from chapters import NOTEBOOKS, NUMBERED, exercise_cells
from history import ROOT, checked_out
from nbformat.v4 import new_output
from stand_in import contents, sources

from linreg_course.checker.verdicts import read_verdicts
from linreg_course.launcher.course import EDITIONS, RELEASE
from linreg_course.launcher.update import update

LABEL = {"linreg_course": {"format": 1, "exercise": "step", "attempted": True, "passed": True}}


def start(release, folder):
    command = [sys.executable, "-m", "linreg_helpers.launcher.cli", "--copy-only", folder]
    return subprocess.run(command, cwd=release, capture_output=True, text=True)


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = checked_out("d34b527", tmp_path_factory.mktemp("release"))
    assert start(folder, "my-course").returncode == 0
    return folder


def test_its_answers_and_verdicts_last(release, tmp_path):
    mine = shutil.copytree(release / "my-course", tmp_path / "mine")
    notebook = nbformat.read(path := mine / NUMBERED[3].name, 4)
    notebook.metadata.linreg_course.edition = "out of date"
    cell = exercise_cells(notebook)["step"]
    cell.source = answer = f"# mine\n{cell.source}"
    cell.outputs = [new_output("display_data", {"text/plain": "✓ Correct."}, metadata=LABEL)]
    nbformat.write(notebook, path)
    list(update(mine))
    assert answer in sources(path) and "Your work is in it. Answers: 1." in sources(path)[0]
    assert read_verdicts(mine.glob("*.ipynb")) == ({"step": True}, [])


@pytest.mark.parametrize("made_by", ["0.2.0", "today's release"])
def test_chapters_that_lost_their_ids_and_all_metadata_update_as_whole_ones_do(release, tmp_path, made_by):
    whole, bare = tmp_path / "whole", tmp_path / "bare"
    if made_by == "0.2.0":
        shutil.copytree(release / "my-course", whole)
    else:
        list(update(whole))
    bare.mkdir()
    for path in whole.glob("*.ipynb"):
        notebook = nbformat.read(path, 4)
        notebook.metadata.linreg_course.edition = "out of date"
        for cell in exercise_cells(notebook).values():
            cell.source = f"# mine\n{cell.source}"
        nbformat.write(notebook, path)
        notebook.metadata, notebook.nbformat_minor = {}, 4
        for cell in notebook.cells:
            cell.metadata = {}
            del cell["id"]
        (bare / path.name).write_text(json.dumps(notebook))
    list(update(whole)), list(update(bare))
    for path in NOTEBOOKS:  # the notice at the top names the time of day
        assert sources(bare / path.name)[1:] == sources(whole / path.name)[1:]


def test_it_leaves_todays_chapters_alone_and_says_why(release, tmp_path):
    list(update(tmp_path))
    before = contents(tmp_path)
    assert "written by a later release" in start(release, tmp_path).stderr
    assert contents(tmp_path) == before


def test_every_earlier_release_has_its_digests():
    latest, *earlier = re.findall(r"(?m)^## ([\d.]+)$", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert latest == project["version"] == RELEASE
    assert {path.stem for path in EDITIONS.glob("*.json")} == set(earlier), "run tools/record_edition.py"
