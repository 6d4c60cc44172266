"""A learner's copy meets a new edition."""

import itertools
import json
import os
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell
from stand_in import (
    DESCENT,
    FEATURES,
    START,
    cells,
    contents,
    edit,
    exercise,
    lesson,
    make_course,
    sources,
    write,
)

from linreg_course.launcher import update as updating

ANSWER, POWERS = 'answer = 42\ncheck("step", answer)', 'answer = 7\ncheck("powers", answer)'


def update(folder):
    return list(updating.update(folder))


def without_backups(folder):
    """Notices name the backup's folder, which is the time of day."""
    files = {name: text for name, text in contents(folder).items() if not name.startswith("backups")}
    return {name: sources(folder / name)[1:] if name.endswith("ipynb") else files[name] for name in files}


def test_untouched_files_become_what_a_new_copy_would_hold(course, mine, tmp_path):
    edit(course / DESCENT, slope="corrected", limit=None)
    write(course / "07_new.ipynb", lesson("new"))
    (course.parent / "docs" / "formulas.md").write_text("corrected")
    update(mine)
    update(tmp_path / "new")
    assert contents(mine).items() >= contents(tmp_path / "new").items()


def test_all_kinds_of_work_arrive_in_the_new_edition(course, mine):
    notes = [(None, new_markdown_cell("my heading")), ("step", new_code_cell("my scratch"))]
    edit(mine / DESCENT, notes, title="Descent, my notes", slope="my slope", step=ANSWER, limit=None)
    before = (mine / DESCENT).read_bytes()
    edit(
        course / DESCENT,
        [("limit", lesson("recap"))],
        slope="corrected",
        step='# new stub\ncheck("step", answer)',
    )
    update(mine)

    notice, *rest = cells(mine / DESCENT)
    assert [(cell.cell_type, cell.source[:30]) for cell in rest] == [
        ("markdown", "my heading"),
        ("markdown", "Descent, my notes"),
        ("code", "corrected"),
        ("markdown", "**Your version of the cell abo"),
        ("raw", "my slope"),
        ("code", ANSWER[:30]),
        ("markdown", "**This exercise has changed.**"),
        ("raw", '# new stub\ncheck("step", answe'),
        ("code", "my scratch"),
        ("code", "print('limit')"),
        ("code", "print('recap')"),
    ]
    (backup,) = mine.glob(f"backups/*/{DESCENT}")
    assert backup.read_bytes() == before
    assert f"]({backup.relative_to(mine).as_posix()})" in notice.source
    assert "Answers: 1. Edited cells: 2. Added cells: 2." in notice.source

    settled = contents(mine)
    assert update(mine) == [] and contents(mine) == settled
    edit(course / DESCENT, limit="corrected again")
    update(mine)
    assert sources(mine / DESCENT)[1:] == [
        c.source.replace("print('limit')", "corrected again") for c in rest
    ]


def test_nothing_changes_without_a_new_edition(mine):
    edit(mine / DESCENT, step=ANSWER, limit=None)
    (mine / "docs" / "formulas.md").write_text("my notes")
    before = contents(mine)
    assert update(mine) == [] and contents(mine) == before


def test_a_page_with_the_learners_notes_is_left(course, mine):
    (mine / "docs" / "formulas.md").write_text("my notes")
    (course.parent / "docs" / "formulas.md").write_text("corrected")
    assert update(mine) == [(updating.LEFT, "docs/formulas.md")]
    assert (mine / "docs" / "formulas.md").read_text() == "my notes"


def test_the_examples_results_do_not_return_below_the_learners_own_file(course, mine):
    edit(mine / DESCENT, slope="path = 'mine.csv'")
    notebook = nbformat.read(mine / DESCENT, 4)
    notebook.cells[3].outputs[0].text = "from mine.csv"
    nbformat.write(notebook, mine / DESCENT)
    edit(course / DESCENT, [("limit", lesson("recap"))])
    update(mine)
    assert [[output.text for output in cell.outputs] for cell in cells(mine / DESCENT)[-2:]] == [
        ["from mine.csv"],
        [],
    ]


@pytest.mark.parametrize("new_id", ["step", "another-id"])
def test_an_answer_follows_its_exercise_to_a_new_chapter(course, mine, new_id):
    edit(mine / DESCENT, [("step", new_code_cell("my scratch"))], step=ANSWER)
    edit(course / DESCENT, step=None)
    write(course / "15_deeper.ipynb", lesson("deep"), exercise("step", new_id))
    update(mine)
    assert sources(mine / "15_deeper.ipynb")[1:] == ["print('deep')", ANSWER, "my scratch"]
    notice, *rest = sources(mine / DESCENT)
    assert "has moved to [15_deeper.ipynb]" in notice and rest == sources(course / DESCENT)


def test_an_answer_that_has_moved_is_not_delivered_again(course, mine):
    edit(mine / DESCENT, step=ANSWER)
    edit(course / DESCENT, step=None)
    edit(course / FEATURES, [("matrix", exercise("step"))])
    assert [name.split()[0] for _, name in update(mine)] == [FEATURES, DESCENT], "the receiver goes first"

    edit(mine / FEATURES, step=(better := f"# better\n{ANSWER}"))
    edit(course / FEATURES, step=None)
    write(course / "15_deeper.ipynb", exercise("step"))
    update(mine)
    assert sources(mine / "15_deeper.ipynb")[1:] == [better]
    (mine / "15_deeper.ipynb").rename(mine / "my old one.ipynb")
    update(mine)
    assert sources(mine / "15_deeper.ipynb") == sources(course / "15_deeper.ipynb")


@pytest.mark.parametrize("how", ["retyped", "merged into the cell above"])
def test_an_answer_outside_its_cell_gets_no_blank_below_it(course, mine, how):
    if how == "retyped":
        edit(mine / DESCENT, [("step", new_code_cell(ANSWER))], step=None)
    else:
        edit(mine / DESCENT, slope=ANSWER, step=None)
    edit(course / DESCENT, limit="corrected")
    update(mine)
    assert sources(mine / DESCENT)[1:] == ["Descent", "print('slope')", ANSWER, "corrected"]


def test_work_whose_place_has_gone_is_kept_under_one_heading(course, mine):
    edit(mine / DESCENT, [("slope", new_code_cell("my scratch"))], step=ANSWER)
    for gone in ("slope", "step"):
        edit(course / DESCENT, **{gone: None})
        update(mine)
    assert "Your work is in it. Answers: 1. Added cells: 1." in sources(mine / DESCENT)[0]
    *_, last_lesson, heading, scratch, answer = sources(mine / DESCENT)
    assert (last_lesson, scratch, answer) == ("print('limit')", "my scratch", ANSWER)
    assert heading.startswith("## Your work on parts that are gone")


@pytest.mark.parametrize("ids", ["missing", "new", "all the same"])
def test_a_file_whose_editor_changed_the_ids(course, mine, ids):
    edit(mine / DESCENT, step=ANSWER)
    notebook = json.loads((mine / DESCENT).read_bytes())
    for number, cell in enumerate(notebook["cells"]):
        cell.pop("id") if ids == "missing" else cell.update(id=f"new-{number}" if ids == "new" else "x")
    (mine / DESCENT).write_bytes(
        b"\xef\xbb\xbf" + json.dumps(notebook, indent=2).replace("\n", "\r\n").encode()
    )
    edit(course / DESCENT, slope="corrected")
    update(mine)
    assert sources(mine / DESCENT)[1:] == ["Descent", "corrected", ANSWER, "print('limit')"]


@pytest.mark.parametrize(
    "text", [b"", b'{"cells": [{"source": "my ans', b"[]", b'{"cells": [1]}', b"\xff\xfe\x00"]
)
def test_a_damaged_chapter_is_kept_and_replaced(mine, text):
    (mine / DESCENT).write_bytes(text)
    update(mine)
    (backup,) = mine.glob(f"backups/*/{DESCENT}")
    assert backup.read_bytes() == text
    assert "could not be read" in sources(mine / DESCENT)[0] and update(mine) == []


@pytest.mark.parametrize("text", ["{", "[]", '{"format": 1}'])
def test_a_damaged_record_costs_nothing(mine, text):
    before = contents(mine)
    (mine / ".linreg-course.json").write_text(text)
    assert update(mine) == [] and contents(mine) == before


def test_a_record_in_a_later_format_stops_the_update(course, mine):
    record = mine / ".linreg-course.json"
    record.write_text(record.read_text().replace('"format": 1', '"format": 3'))
    edit(course / DESCENT, slope="corrected")
    before = contents(mine)
    with pytest.raises(ValueError, match="later release"):
        update(mine)
    assert contents(mine) == before


@pytest.mark.parametrize("later", [{"format": 3}, {"release": "0.10.0"}])
def test_a_chapter_from_a_later_release_is_left_and_the_others_are_updated(course, mine, later):
    notebook = nbformat.read(mine / DESCENT, 4)
    notebook.metadata.linreg_course.update(later)
    nbformat.write(notebook, mine / DESCENT)
    before = (mine / DESCENT).read_bytes()
    edit(course / DESCENT, slope="older")
    edit(course / FEATURES, matrix="corrected")
    assert (updating.LATER, DESCENT) in update(mine)
    assert (mine / DESCENT).read_bytes() == before and "corrected" in sources(mine / FEATURES)


def test_the_pages_of_a_later_release_are_left(course, mine):
    record = mine / ".linreg-course.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"release": "0.10.0"}))
    (course.parent / "docs" / "formulas.md").write_text("older")
    before = contents(mine)
    assert update(mine) == [(updating.LATER, "docs/")] and contents(mine) == before


@pytest.mark.parametrize("above", [None, "title"])
@pytest.mark.parametrize("own", ["path = 'mine.csv'", "path = my file.csv"])
def test_a_deleted_lesson_returns_above_the_cell_that_replaced_it(course, mine, above, own):
    edit(
        course / DESCENT, [("title", new_markdown_cell("Your turn", id="turn"))], slope="path = 'example.csv'"
    )
    update(mine)
    edit(mine / DESCENT, [(above, new_code_cell(own))], slope=None)
    edit(course / DESCENT, [("limit", lesson("recap"))])
    update(mine)
    assert sources(mine / DESCENT)[1:5] == [
        "Descent",
        "Your turn",
        "path = 'example.csv'",
        own,
    ]
    assert cells(mine / DESCENT)[-1].outputs == [], "the stored results are the example's"


def test_the_learners_file_still_wins_when_the_examples_cell_changes(course, mine):
    edit(mine / DESCENT, slope="path = 'mine.csv'")
    edit(course / DESCENT, slope="path = 'example.csv'\nreading = {}")
    update(mine)
    variables = {}
    for cell in cells(mine / DESCENT):
        if cell.cell_type == "code" and "check" not in cell.source:
            exec(cell.source, variables)
    assert (variables["path"], variables["reading"]) == ("mine.csv", {})


def test_the_notice_names_what_the_learners_code_has_lost(course, mine):
    edit(course / DESCENT, slope="import math\ndef J(w): return w\nrate = kept = unused = own = 1")
    update(mine)
    code = "%time own = 2\nown = 3\ndef f(unused): return J(unused) * rate + kept + own + typo + math.pi"
    edit(mine / DESCENT, [("slope", new_code_cell(code)), ("slope", new_code_cell("half a ( thought"))])
    edit(course / DESCENT, slope="import math\nkept = 1")
    update(mine)
    assert "uses `J`, `rate`, which this chapter no longer defines" in sources(mine / DESCENT)[0]


def test_so_does_the_notice_of_a_chapter_that_their_code_has_moved_to(course, mine):
    edit(course / DESCENT, slope="rate = 1")
    update(mine)
    edit(mine / DESCENT, step=f"rate\n{ANSWER}")
    edit(course / DESCENT, step=None)
    edit(course / FEATURES, [("matrix", exercise("step"))])
    update(mine)
    assert "uses `rate`" in sources(mine / FEATURES)[0] and "uses" not in sources(mine / DESCENT)[0]


@pytest.mark.parametrize("left_behind", [False, True])
def test_a_read_only_chapter_is_updated_under_windows_rules(course, mine, monkeypatch, left_behind):
    def is_read_only(path):
        return path.exists() and not path.stat().st_mode & stat.S_IWUSR

    def refuse(method, when):
        original = getattr(Path, method)

        def guarded(*args, **options):
            if when(*args):
                raise PermissionError(13, "Access is denied")
            return original(*args, **options)

        monkeypatch.setattr(Path, method, guarded)

    edit(mine / DESCENT, step=ANSWER)
    edit(course / DESCENT, slope="corrected")
    (mine / DESCENT).chmod(0o444)
    if left_behind:
        (mine / f".{DESCENT}.partial").touch(0o444)
    refuse("replace", lambda _, target: is_read_only(target))
    refuse("unlink", is_read_only)
    refuse("open", lambda path, mode="r", *_: "w" in mode and is_read_only(path))
    update(mine)
    assert {ANSWER, "corrected"} <= set(sources(mine / DESCENT))
    assert is_read_only(mine / DESCENT) and list(mine.glob(".*.partial")) == []


@pytest.fixture
def swapped(course, mine, tmp_path):
    """Two answers that change places, which no order of writing makes safe. Returns a finished update."""
    edit(mine / DESCENT, step=ANSWER)
    edit(mine / FEATURES, powers=POWERS)
    edit(course / DESCENT, [("slope", exercise("powers"))], step=None)
    edit(course / FEATURES, [("matrix", exercise("step"))], powers=None)
    (course.parent / "docs" / "formulas.md").write_text("corrected")
    update(finished := shutil.copytree(mine, tmp_path / "finished"))
    assert POWERS in sources(finished / DESCENT) and ANSWER in sources(finished / FEATURES)
    return finished


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError(28, "No space left on device")])
def test_an_update_stopped_at_any_write_loses_nothing_and_can_be_finished(swapped, mine, tmp_path, failure):
    before = contents(mine)
    for writes in itertools.count():
        folder = shutil.copytree(mine, tmp_path / f"stopped after {writes}")
        try:
            with patch("os.fsync", side_effect=[None] * writes + [failure]):
                update(folder)
            break
        except (KeyboardInterrupt, OSError):
            left = contents(folder).values()
            assert all(before[name] in left for name in (DESCENT, FEATURES))
        update(folder)
        assert without_backups(folder) == without_backups(swapped)
        assert len(list(folder.glob("backups/*/*.ipynb"))) == 2
    assert writes == 9


def test_several_starts_at_once_update_once(swapped, mine):
    with ThreadPoolExecutor(4) as pool:
        events = sorted(pool.map(update, [mine] * 4), key=len)
    assert events[:3] == [[], [], []] and without_backups(mine) == without_backups(swapped)


def test_a_save_during_the_update_is_not_overwritten(course, mine, monkeypatch):
    edit(course / DESCENT, slope="corrected")
    with monkeypatch.context() as during, pytest.raises(OSError, match="saved during the update"):
        during.setattr(os, "fsync", lambda _: edit(mine / DESCENT, step=ANSWER))
        update(mine)
    update(mine)
    assert {ANSWER, "corrected"} <= set(sources(mine / DESCENT))


CHAPTERS = st.sampled_from([START, DESCENT, FEATURES])
ACTS = st.tuples(st.sampled_from(["edit", "add", "delete", "move"]), CHAPTERS, st.integers(0, 9), CHAPTERS)


def act(folder, kind, name, position, other, text):
    """Returns the source that it overwrote or deleted."""
    there = cells(folder / name)
    if kind == "add" or not there:
        edit(folder / name, [(there[position % len(there)].id if there else None, new_code_cell(text))])
        return None
    cell = there[position % len(there)]
    edit(folder / name, **{cell.id: f"{text}\n{cell.source}" if kind == "edit" else None})
    if kind == "move":
        edit(folder / other, [(None, cell)] * (cell.id not in [c.id for c in cells(folder / other)]))
    return cell.source


@given(st.lists(st.tuples(st.lists(ACTS, max_size=4), st.lists(ACTS, max_size=4)), min_size=1, max_size=3))
def test_whatever_both_sides_do_all_work_stays_exactly_once(rounds):
    def everything(folder):
        return "\n".join(source for name in (START, DESCENT, FEATURES) for source in sources(folder / name))

    with (
        TemporaryDirectory() as scratch,
        patch("linreg_course.launcher.course.SOURCE", Path(scratch, "source")),
    ):
        course, mine, numbers = make_course(Path(scratch, "source")), Path(scratch, "mine"), itertools.count()
        update(mine)
        for learner, authors in rounds:
            for step in learner:
                act(mine, *step, f"<work {next(numbers)}>")
            for step in authors:
                act(course, *step, f"<lesson {next(numbers)}>")
            work = sorted(line for line in everything(mine).splitlines() if line.startswith("<work"))
            updated = {name.split()[0] for _, name in update(mine)}

            assert sorted(line for line in everything(mine).splitlines() if line.startswith("<work")) == work
            for name in updated:
                wanted = [cell.id for cell in cells(course / name)]
                assert [cell.id for cell in cells(mine / name) if cell.id in wanted] == wanted
                nbformat.validate(nbformat.read(mine / name, 4))
            assert update(mine) == []
