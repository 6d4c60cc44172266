"""A hand-out holds only its assignment, at every later start too, and offers no solution."""

import json
import posixpath
import re

import nbformat
import pytest
from chapters import NUMBERED
from stand_in import contents, edit, sources

from linreg_course.assignment import RECORD
from linreg_course.launcher import cli, course
from linreg_helpers.exercises import hint, progress, solution

DESCENT, PROJECT = NUMBERED[3].name, NUMBERED["project 1"].name


@pytest.fixture
def week(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli.main(["--hand-out", "week 2", "project_1", "3", "03"])
    return tmp_path / "week 2"


def notebooks_in(folder):
    return sorted(path.name for path in folder.glob("*.ipynb"))


def test_it_has_the_assignment_and_every_link_leads_to_a_file_of_its_own(week):
    assert notebooks_in(week) == [DESCENT, PROJECT] and (week / "docs" / "data.md").is_file()
    assert cli.last_worked_in(week) == "READ_ME_FIRST.md"
    texts = {path.relative_to(week): path.read_text(encoding="utf-8") for path in week.rglob("*.md")}
    texts |= {path.relative_to(week): "\n".join(sources(path)) for path in week.glob("*.ipynb")}
    links = [(path, link) for path, text in texts.items() for link in re.findall(r"\]\(([^):#]+)[)#]", text)]
    assert len(links) > 5
    assert [
        link for path, link in links if not (week / posixpath.normpath(path.parent / link)).is_file()
    ] == []
    assert "worked solution" not in "\n".join(sources(week / PROJECT))


@pytest.mark.parametrize("hidden_files_lost", [False, True])
def test_later_starts_update_it_and_add_nothing(week, hidden_files_lost, monkeypatch):
    edit(week / DESCENT, **{"c03-15": 'check("gradient", mine)'})
    before = set(contents(week))
    if hidden_files_lost:
        (week / RECORD).unlink()
    (week / PROJECT).unlink()
    cli.main([str(week), "--copy-only"])
    assert set(contents(week)) == before

    def revised(path, original=course.as_handed_out):
        notebook = original(path)
        notebook.cells[0].source += " Revised."
        notebook.metadata.linreg_course.edition = "next"
        return notebook

    monkeypatch.setattr(course, "as_handed_out", revised)
    cli.main([str(week), "--copy-only"])
    assert notebooks_in(week) == [DESCENT, PROJECT]
    assert 'check("gradient", mine)' in sources(week / DESCENT) and "Revised." in "".join(
        sources(week / DESCENT)
    )
    with pytest.raises(SystemExit, match="no chapter or page 'solution_1'"):
        cli.main([str(week), "--copy-only", "--fresh", "solution_1"])


def test_the_folder_around_it_does_not_become_a_whole_copy(week):
    with pytest.raises(SystemExit, match="one folder further down"):
        cli.main([str(week.parent), "--copy-only"])
    assert notebooks_in(week.parent) == []


def test_a_release_that_knows_no_hand_outs_would_stop(week):
    assert json.loads((week / RECORD).read_text())["format"] == 2


@pytest.mark.parametrize("hidden_files_lost", [False, True])
def test_solutions_are_withheld_there_and_only_there(week, hidden_files_lost, monkeypatch):
    assert "def gradient" in solution("gradient").listing
    if hidden_files_lost:
        (week / RECORD).unlink()
    monkeypatch.chdir(week)
    for name in ("gradient", "penguin_split"):
        assert "withheld" in solution(name).text and not solution(name).listing
        assert "solution" not in [hint(name) for _ in range(4)][-1].text
    assert re.fullmatch(r"Your assignment: \d+ of 10 solved.", progress().title)


def test_a_handed_out_notebook_does_not_shrink_a_whole_copy(week, tmp_path):
    cli.main(["mine", "--copy-only"])
    nbformat.write(nbformat.read(week / DESCENT, 4), tmp_path / "mine" / DESCENT)
    (tmp_path / "mine" / NUMBERED[5].name).unlink()
    cli.main(["mine", "--copy-only"])
    assert len(notebooks_in(tmp_path / "mine")) == len(NUMBERED)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["week 2", "4"], "is not empty"), (["new", "44"], "no chapter"), (["3", "4"], "2"), (["new"], "2")],
)
def test_a_slip_changes_nothing(week, arguments, words):
    before = contents(week.parent)
    with pytest.raises(SystemExit, match=words):
        cli.main(["--hand-out", *arguments])
    assert contents(week.parent) == before
