"""The linreg-course command, on a small stand-in course whose editions the tests can change."""

import hashlib
import json
import os
import re
from importlib.metadata import version

import nbformat
import pytest

from linreg_helpers import cli, course_copy

CHAPTER = "03_descent.ipynb"


def write_notebook(path, text, **metadata):
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)], metadata=metadata), path
    )


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture
def source(tmp_path, monkeypatch):
    source = tmp_path / "source"
    (source / "notebooks").mkdir(parents=True)
    (source / "docs" / ".ipynb_checkpoints").mkdir(parents=True)
    write_notebook(source / "notebooks" / "00_start_here.ipynb", "[sheet](../docs/formulas.md)")
    write_notebook(source / "notebooks" / CHAPTER, "first edition")
    write_notebook(source / "notebooks" / "Untitled.ipynb", "scratch")
    (source / "docs" / "formulas.md").write_text(f"[descent](../notebooks/{CHAPTER})")
    (source / "docs" / ".ipynb_checkpoints" / "formulas-checkpoint.md").write_text("stale")
    monkeypatch.setattr(course_copy, "SOURCE", source)
    monkeypatch.chdir(tmp_path)
    return source


@pytest.fixture
def copy(source, capsys):
    def run(*args):
        cli.main(["--copy-only", *args])
        return capsys.readouterr().out

    return run


@pytest.fixture
def mine(copy, tmp_path):
    """A learner's folder, with answers written into one chapter."""
    copy()
    write_notebook(tmp_path / "my-course" / CHAPTER, "my answers")
    return tmp_path / "my-course"


def test_copy_holds_the_chapters_and_docs_with_their_links_mended(mine):
    files = contents(mine)
    assert set(files) == {"00_start_here.ipynb", CHAPTER, "docs/formulas.md", ".linreg-course.json"}
    assert b"[sheet](docs/formulas.md)" in files["00_start_here.ipynb"]
    assert files["docs/formulas.md"] == f"[descent](../{CHAPTER})".encode()


def test_links_in_a_copy_of_the_real_chapters_lead_to_files(tmp_path):
    course_copy.update(tmp_path, [])
    assert (tmp_path / cli.FIRST_NOTEBOOK).exists()
    for path in tmp_path.glob("*.ipynb"):
        prose = "\n".join(
            cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown"
        )
        for link in re.findall(r"\]\(([\w./-]+\.(?:md|ipynb))[#)]", prose):
            assert (tmp_path / link).exists(), f"{path.name} links to {link}"


def test_a_learners_edits_are_kept_and_are_no_new_edition(copy, mine):
    before = contents(mine)
    assert copy() == f"Your copy of the course is in {mine}\n"
    assert contents(mine) == before


def test_only_missing_files_are_added(copy, mine, source):
    before = contents(mine)
    (mine / "00_start_here.ipynb").unlink()
    write_notebook(source / "notebooks" / "04_new.ipynb", "a new chapter")
    assert copy().endswith("Added:\n  00_start_here.ipynb\n  04_new.ipynb\n")
    assert (mine / CHAPTER).read_bytes() == before[CHAPTER]


def test_a_newer_edition_is_announced_until_it_is_fetched(copy, mine, source):
    before = contents(mine)
    write_notebook(source / "notebooks" / CHAPTER, "second edition")
    for _ in range(2):
        assert f"newer edition:\n  {CHAPTER}\nYours are untouched" in copy()
    assert contents(mine) == before

    assert "03_descent_fresh.ipynb" in copy("--fresh", "3")
    assert b"second edition" in (mine / "03_descent_fresh.ipynb").read_bytes()
    assert (mine / CHAPTER).read_bytes() == before[CHAPTER]
    assert "newer edition" not in copy()


def test_new_metadata_and_cell_ids_are_no_new_edition(copy, mine, source):
    write_notebook(source / "notebooks" / CHAPTER, "first edition", title="changed")
    assert "newer edition" not in copy()


@pytest.mark.parametrize("chapter", ["3", "03", "03_descent", CHAPTER])
def test_a_fresh_copy_never_replaces_an_earlier_one(copy, mine, chapter):
    (mine / "03_descent_fresh.ipynb").write_text("more answers")
    copy("--fresh", chapter, "--fresh", "formulas")
    assert (mine / "03_descent_fresh.ipynb").read_text() == "more answers"
    assert b"first edition" in (mine / "03_descent_fresh_2.ipynb").read_bytes()
    assert (mine / "docs" / "formulas_fresh.md").exists()


@pytest.mark.parametrize("text", ["not a notebook", "[]", '{"cells": []}'])
def test_without_a_record_only_changed_files_are_in_doubt(copy, mine, text):
    (mine / ".linreg-course.json").unlink()
    (mine / CHAPTER).write_text(text)
    assert f"no record of their edition:\n  {CHAPTER}\nYours" in copy()
    assert (mine / CHAPTER).read_text() == text


def test_record_format_1(mine):
    """Learners' folders hold this, so every later release must read it and compute the same digests."""
    record = json.loads((mine / ".linreg-course.json").read_text())
    assert record == {
        "format": 1,
        "editions": {
            "00_start_here.ipynb": hashlib.sha256(b"markdown\0[sheet](docs/formulas.md)\0").hexdigest(),
            CHAPTER: hashlib.sha256(b"markdown\0first edition\0").hexdigest(),
            "docs/formulas.md": hashlib.sha256(b"[descent](../03_descent.ipynb)").hexdigest(),
        },
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [("{", "damaged"), ("[]", "damaged"), ('{"format": 1}', "damaged"), ('{"format": 2}', "later release")],
)
def test_an_unreadable_record_stops_the_copy(copy, mine, text, message):
    (mine / ".linreg-course.json").write_text(text)
    before = contents(mine)
    with pytest.raises(SystemExit, match=message):
        copy()
    assert contents(mine) == before


@pytest.mark.parametrize("writes", range(6))
def test_an_interrupted_copy_leaves_whole_files_and_can_be_finished(copy, tmp_path, monkeypatch, writes):
    copy("whole")
    whole, allowed = contents(tmp_path / "whole"), iter(range(writes))

    def interrupt(descriptor):
        if next(allowed, None) is None:
            os.ftruncate(descriptor, 5)
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "fsync", interrupt)
        copy("cut short")
    left = contents(tmp_path / "cut short")
    assert all(left[name] == whole[name] for name in left.keys() - {".linreg-course.json"})
    copy("cut short")
    assert contents(tmp_path / "cut short") == whole


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--fresh", "99"], "no chapter or page '99'"),
        (["source/docs/formulas.md"], "is a file"),
        (["source/docs/formulas.md/below"], "Could not copy"),
        (["source/notebooks"], "originals"),
        (["my", "course"], "quotes"),
        (["--frehs=3"], "no use for: --frehs=3"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(copy, tmp_path, capsys, args, message):
    before = contents(tmp_path)
    with pytest.raises(SystemExit) as stopped:
        copy(*args)
    assert message in f"{stopped.value} {capsys.readouterr().err}"
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("args", "folder", "options"),
    [
        ([], "my-course", []),
        (["--port", "8890"], "my-course", ["--port", "8890"]),
        (["--no-browser", "my work"], "my work", ["--no-browser"]),
        (["--port=8890", "here", "--fresh", "3"], "here", ["--port=8890"]),
    ],
)
def test_other_options_go_to_jupyterlab(source, tmp_path, monkeypatch, args, folder, options):
    opened = []
    monkeypatch.setattr(cli, "open_lab", lambda *call: opened.append(call))
    cli.main(args)
    assert opened == [(tmp_path / folder, options)]


def test_a_learners_setting_replaces_ours(tmp_path):
    assert "--ServerApp.ip=127.0.0.1" in cli.lab_arguments(tmp_path, [])
    arguments = cli.lab_arguments(tmp_path, ["--ip=localhost", "--allow-root"])
    assert not [argument for argument in arguments if re.match(r"--ServerApp\.(ip|allow_root)", argument)]


@pytest.mark.parametrize(
    ("option", "text"), [("--help", "--copy-only"), ("--version", version("linreg-course"))]
)
def test_help_and_version_copy_nothing(source, tmp_path, capsys, option, text):
    with pytest.raises(SystemExit) as stopped:
        cli.main([option])
    assert stopped.value.code == 0
    assert text in capsys.readouterr().out
    assert not (tmp_path / "my-course").exists()
