"""The linreg-course command, on a small stand-in course."""

import os
import re
from importlib.metadata import version

import nbformat
import pytest
from stand_in import DESCENT, FEATURES, START, contents, edit

from linreg_course.launcher import cli


@pytest.fixture
def copy(course, capsys):
    def run(*args):
        cli.main(["--copy-only", *args])
        return capsys.readouterr().out

    return run


def test_a_copy_holds_the_chapters_and_docs_with_their_links_adjusted(copy, tmp_path):
    assert f"Added:\n  {START}\n" in copy()
    files = contents(tmp_path / "my-course")
    assert set(files) == {START, DESCENT, FEATURES, "docs/formulas.md", ".linreg-course.json"}
    assert b"[sheet](docs/formulas.md)" in files[START]
    assert files["docs/formulas.md"] == f"[descent](../{DESCENT})".encode()
    assert copy() == f"Your copy of the course is in {tmp_path / 'my-course'}\n"


def test_links_in_a_copy_of_the_real_chapters_lead_to_files(tmp_path):
    cli.main(["--copy-only", str(tmp_path)])
    assert (tmp_path / cli.FIRST_NOTEBOOK).exists()
    for path in tmp_path.glob("*.ipynb"):
        prose = "\n".join(
            cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown"
        )
        for link in re.findall(r"\]\(([\w./-]+\.(?:md|ipynb))[#)]", prose):
            assert (tmp_path / link).exists(), f"{path.name} links to {link}"


@pytest.mark.parametrize("chapter", ["3", "03", "03_descent", DESCENT])
def test_a_fresh_copy_never_replaces_anything(copy, mine, chapter):
    edit(mine / DESCENT, step="my answer")
    (mine / "03_descent_fresh.ipynb").write_text("more answers")
    before = contents(mine)
    copy("--fresh", chapter, "--fresh", "formulas")
    after = contents(mine)
    assert after.items() >= before.items()
    assert after.keys() - before.keys() == {"03_descent_fresh_2.ipynb", "docs/formulas_fresh.md"}
    assert b"my answer" not in after["03_descent_fresh_2.ipynb"]


def test_fresh_takes_several_chapters_and_then_a_folder(copy, mine, tmp_path):
    copy("--fresh", "3", "6")
    assert len(list(mine.glob("*_fresh.ipynb"))) == 2 and not (tmp_path / "6").exists()
    copy("other")
    assert "03_descent_fresh.ipynb" in copy("--fresh", "3", "other")
    assert (tmp_path / "other" / "03_descent_fresh.ipynb").exists()


@pytest.mark.skipif(os.name == "nt", reason="links need special rights")
def test_a_loop_of_links_is_explained(copy, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(SystemExit, match="Could not copy"):
        copy("loop")


def test_it_opens_at_the_chapter_saved_last_even_after_an_update(copy, course, mine):
    assert f"--LabApp.default_url=/lab/tree/{START}" in cli.lab_arguments(mine, [])
    for second, name in enumerate([FEATURES, DESCENT]):
        notebook = nbformat.read(mine / name, 4)
        notebook.metadata.language_info = {"name": "python", "version": "3.11"}
        nbformat.write(notebook, mine / name)
        os.utime(mine / name, (1e9 + second, 1e9 + second))
    edit(course / FEATURES, matrix="new")
    assert "Updated" in copy()
    assert f"--LabApp.default_url=/lab/tree/{DESCENT}" in cli.lab_arguments(mine, [])


def test_a_full_disk_does_not_keep_the_learner_out(course, mine, monkeypatch, capsys):
    def full(_):
        raise OSError(28, "No space left on device")

    edit(course / DESCENT, slope="new")
    opened = []
    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setattr(cli, "open_lab", lambda *call: opened.append(call))
    cli.main([])
    assert opened and "No space left" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--fresh", "99"], "no chapter or page '99'"),
        (["source/docs/formulas.md"], "is a file"),
        (["source/docs/formulas.md/below"], "Could not copy"),
        (["source/notebooks"], "originals"),
        (["my", "course"], "quotes"),
        (["--fresh", "3", "99"], "no chapter or page '99'"),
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
def test_other_options_go_to_jupyterlab(course, tmp_path, monkeypatch, args, folder, options):
    opened = []
    monkeypatch.setattr(cli, "open_lab", lambda *call: opened.append(call))
    cli.main(args)
    assert opened == [(tmp_path / folder, options, False)]


def test_a_learners_setting_replaces_ours(tmp_path):
    assert "--ServerApp.ip=127.0.0.1" in cli.lab_arguments(tmp_path, [])
    arguments = cli.lab_arguments(tmp_path, ["--ip=localhost", "--allow-root"])
    assert not [argument for argument in arguments if re.match(r"--ServerApp\.(ip|allow_root)", argument)]


@pytest.mark.parametrize(
    ("option", "text"), [("--help", "--copy-only"), ("--version", version("linreg-course"))]
)
def test_help_and_version_copy_nothing(course, tmp_path, capsys, option, text):
    with pytest.raises(SystemExit) as stopped:
        cli.main([option])
    assert stopped.value.code == 0
    assert text in capsys.readouterr().out
    assert not (tmp_path / "my-course").exists()
