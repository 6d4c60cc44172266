"""Collecting homework, as people really hand it in."""

import csv
import io
import json
import os
import zipfile
from base64 import b64encode
from functools import cache
from pathlib import Path

import pytest
from benchmarks.homework import make_class
from bs4 import BeautifulSoup
from chapters import NUMBERED
from history import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from linreg_course.catalogue import BY_NAME
from linreg_course.checker.verdicts import label
from linreg_course.launcher import cli, course
from linreg_course.launcher.homework import files
from linreg_course.launcher.homework.names import name_in
from linreg_course.launcher.homework.notebooks import read_work

DESCENT, PROJECT = NUMBERED[3].name, NUMBERED["project 1"].name


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def blank(number):
    return course.serialise(course.as_handed_out(NUMBERED[number]))


def done(number=3, extra=(), **answers):
    """The notebook, with each named exercise solved (True), wrong (False or a mistake), or only typed (None)."""
    notebook = json.loads(blank(number))
    for cell in notebook["cells"]:
        for name, answer in answers.items():
            if f'check("{name}"' in "".join(cell["source"]) and cell["cell_type"] == "code":
                cell["source"], cell["outputs"] = ["open('ran', 'w')\n", *cell["source"]], []
                facts = {"mistake": answer} if isinstance(answer, str) else {}
                if answer is not None:
                    metadata = label(exercise=name, attempted=True, passed=answer is True, **facts)
                    cell["outputs"] = [{"output_type": "display_data", "data": {}, "metadata": metadata}]
    notebook["cells"] += extra
    return json.dumps(notebook).encode()


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", compression) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def lay_out(tree):
    for name, content in tree.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


def table(*arguments):
    cli.main(["--progress", *arguments])
    assert not Path("ran").exists() and not Path("my-course").exists()
    with max(Path().glob("progress*.csv")).open(encoding="utf-8-sig", newline="") as file:
        return {row["learner"]: row for row in csv.DictReader(file)}


def scores(*arguments):
    return {name: row["solved"] for name, row in table(*arguments).items()}


def page():
    return BeautifulSoup(Path("progress.html").read_text(encoding="utf-8"), "html.parser")


ONE, TWO = done(step=True), done(step=True, gradient=True)
CLASS = {
    f"Ann Lee/my-course/{DESCENT}": ONE,
    f"Ann Lee/my-course/backups/then/{DESCENT}": TWO,
    f"Ann Lee/my-course/.ipynb_checkpoints/{DESCENT}": TWO,
    "Ann Lee/my-course/solution_1_penguins.ipynb": blank("solution 1"),
    "Ann Lee/my-course/00_start_here.ipynb": blank(0),
    "Bo.zip": zipped({f"week 2/{DESCENT}": TWO, f"__MACOSX/week 2/._{DESCENT}": b"\0"}),
    "Cy/upload/inner.zip": zipped({"again.zip": zipped({f"a\\b\\{DESCENT}": ONE})}),
    "Di/my answers FINAL.ipynb": ONE,
    "Di/project.ipynb.txt": done("project 1", penguin_split=True),
    f"Ed/{DESCENT}": ONE,
    "Ed/03_gradient_descent (1).ipynb": done(gradient=True),
    "chapter_3_李明.IPYNB": ONE,
    "project_1_李明 (1).ipynb": done("project 1", penguin_split=True),
    "Fay-Marie_03_gradient_descent.ipynb": TWO,
    "Gil/week 1/first.ipynb": ONE,
    "Gil/week 2/second.ipynb": done("project 1", penguin_split=True),
    "__MACOSX/Bo/x.ipynb": b"\0",
    "Thumbs.db": b"\0",
    "notes.pdf": b"%PDF",
}
SCORES = {
    "Ann Lee": "1",
    "Bo": "2",
    "Cy": "1",
    "Di": "2",
    "Ed": "2",
    "Fay-Marie": "2",
    "Gil": "2",
    "李明": "2",
}


@pytest.mark.parametrize("packing", ["a folder", "a zip", "a zip in a folder", "a zipped folder in a folder"])
def test_one_row_for_each_learner_under_their_name(packing):
    inside = {f"submissions/{name}": content for name, content in CLASS.items()}
    tree = {
        "a folder": {f"in/{name}": content for name, content in CLASS.items()},
        "a zip": {"in.zip": zipped(CLASS)},
        "a zip in a folder": {"in/all.zip": zipped(CLASS)},
        "a zipped folder in a folder": {"in/all.zip": zipped(inside), "in/.DS_Store": b""},
    }[packing]
    lay_out(tree)
    assert scores(next(iter(tree)).partition("/")[0]) == SCORES


def test_every_file_is_counted_or_listed_with_its_reason(capsys):
    lay_out({f"in/{name}": content for name, content in CLASS.items()})
    table("in")
    listed = {item.code.text.replace(os.sep, "/"): item.text for item in page().select("#not-counted ~ * li")}
    assert {path.removeprefix("in/") for path in listed} == {
        "Ann Lee/my-course/backups",
        "Ann Lee/my-course/.ipynb_checkpoints",
        "Ann Lee/my-course/solution_1_penguins.ipynb",
        "Ann Lee/my-course/00_start_here.ipynb",
        "Bo.zip/__MACOSX",
        "__MACOSX",
        "Thumbs.db",
        "notes.pdf",
    }
    screen = capsys.readouterr().out
    assert "notes.pdf: It is not a notebook." in screen and "Ed has several copies" in screen


@pytest.mark.parametrize(
    ("tree", "places", "expected"),
    [
        ({f"home/ann/my-course/{DESCENT}": ONE}, ["home/ann/my-course"], {"ann": "1"}),
        ({f"ann/{DESCENT}": ONE, "ann/docs/data.md": b""}, ["ann"], {"ann": "1"}),
        ({f"project_1/{name}/{DESCENT}": ONE for name in "XY"}, ["project_1"], {"X": "1", "Y": "1"}),
        (
            {
                f"in/chapter {k}/{name}.ipynb": work
                for name in "XY"
                for k, work in [(3, ONE), (2, done(2, mse=True))]
            },
            ["in"],
            {"X": "2", "Y": "2"},
        ),
        ({f"in/ann/week/{DESCENT}": ONE}, ["in"], {"ann": "1"}),
        (
            {"ann/mine.ipynb": ONE, "bo.zip": zipped({"x/y.ipynb": TWO})},
            ["ann", "bo.zip", "ann"],
            {"ann": "1", "bo": "2"},
        ),
        ({"in/Ann/a.ipynb": ONE, "in/ann (1).zip": zipped({"b.ipynb": TWO})}, ["in"], {"Ann": "2"}),
        (
            {f"in/{part}/{name}/{DESCENT}": ONE for part, name in ["AW", "AX", "BY", "BZ"]},
            ["in"],
            dict.fromkeys("WXYZ", "1"),
        ),
        (
            {f"in/{part}/{name}/{DESCENT}": ONE for part, name in ["AW", "AX", "BW", "BZ"]},
            ["in"],
            dict.fromkeys([f"W (in{os.sep}A)", f"W (in{os.sep}B)", "X", "Z"], "1"),
        ),
        ({f"in/{DESCENT}": TWO, f"in/carol/{DESCENT}": ONE}, ["in"], {DESCENT: "2", "carol": "1"}),
        ({f"in/ann/notebooks/{DESCENT}": blank(3), f"in/ann/my-course/{DESCENT}": ONE}, ["in"], {"ann": "1"}),
    ],
)
def test_other_layouts(tree, places, expected):
    lay_out(tree)
    assert scores(*places) == expected


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["A/Ann/x.ipynb", "A/Bo/x.ipynb", "B/Cy/x.ipynb", "B/Di/x.ipynb"], "Ann Bo Cy Di"),
        (["A/03_gradient_descent_Ann.ipynb", "A/03_gradient_descent_Bo.ipynb", "Cy/x.ipynb"], "Ann Bo Cy"),
        (["Term/Class/Room/Ann/x.ipynb", "Term/Class/Room/Bo/x.ipynb"], "Ann Bo"),
        (["Bo/x.ipynb", "late/Bo/x.ipynb", "late/Cy/x.ipynb"], "Bo Cy"),
        (["week-2/Ann/x.ipynb", "week-2 (1)/Bo/x.ipynb", "Archive/03_Cy.ipynb"], "Ann Bo Cy"),
        (["Eve/old/x.ipynb", "Eve/new/x.ipynb", "Fay/attempt 1/x.ipynb", "Fay/attempt 2/y.ipynb"], "Eve Fay"),
        (["Gus/week-2/x.ipynb", "Gus/Gus Orr/x.ipynb", "Hal/mine.ipynb", "Hal/better.ipynb"], "Gus Hal"),
        (
            ["Ann/x.ipynb", "Ann_v2/x.ipynb", "Bo_project_1.ipynb", "Copy of Bo_project_1_final.ipynb"],
            "Ann Bo",
        ),
        (["Ann_Lee/x.ipynb", "03_Lee_Ann.ipynb", "Bo/x.ipynb"], "Bo Lee_Ann"),
        (
            ["lee_1001_55501_a.ipynb", "lee_LATE_1001_55502_b-1.ipynb", "lee_1002_55503_a.ipynb"],
            "lee_1001 lee_1002",
        ),
        (
            ["Ann_101_assignsubmission_file_/x.ipynb", "Ann_101_assignsubmission_onlinetext_/x.html"],
            "Ann_101",
        ),
        ([f"Week 2_alee_attempt_2027-01-0{day}-10-00-00_x.ipynb" for day in (1, 2)], "alee"),
    ],
)
def test_groups_second_tries_and_learning_platforms(paths, expected):
    lay_out({f"in/{path}": ONE for path in paths})
    assert list(table("in")) == [name.replace("_", " ") for name in expected.split()]


def test_what_stays_in_doubt_is_said_on_the_screen_and_in_the_file(capsys):
    lay_out(
        {
            f"in/{path}": ONE
            for path in ["Ann/x.ipynb", "Ann Lee/x.ipynb", "Room B/Di/x.ipynb", "Archive/x.ipynb"]
        }
    )
    rows, screen = table("in"), capsys.readouterr().out
    for name, words in [
        ("Ann", "may be the same person"),
        ("Room B", "the name Di"),
        ("Archive", "no name on it"),
    ]:
        assert words in rows[name]["problems"] and words in screen


def test_unreadable_and_unchecked_differ_from_not_attempted(capsys):
    locked = bytearray(zipped({DESCENT: ONE}))
    locked[locked.rindex(b"PK\x01\x02") + 8] |= 1
    lay_out(
        {
            f"in/Ann/{DESCENT}": done(step=True, gradient=False, step_by_hand=None),
            f"in/Ann/{PROJECT}": b'{"cells": [{"meta',
            "in/Bo.zip": b"PK broken",
            "in/Cy.zip": bytes(locked),
            "in/Di/essay.docx": b"",
            "in/Ed.rar": b"Rar!",
        }
    )
    rows = table("in", "--only", "3", "project_1")
    assert list(rows["Ann"].values())[1:8] == ["1", "tried", "not checked", "solved", "", "", "unreadable"]
    for name in ("Bo", "Cy", "Ed"):
        assert (rows[name]["solved"], rows[name]["3: step"]) == ("", "unreadable")
    assert "password" in rows["Cy"]["problems"] and rows["Di"]["3: step"] == "not handed in"
    assert "✗~✓○○  ?????  1/10 or more" in capsys.readouterr().out


def test_the_table_is_limited_to_the_assignment(capsys):
    steps = ["penguin_split", "penguin_scaling", "penguin_descent", "penguin_score", "penguin_formula"]
    lay_out({f"in/Ann/{PROJECT}": done("project 1", **dict.fromkeys(steps, True)), f"in/Ann/{DESCENT}": ONE})
    table("in", "--only", "project_1")
    screen = capsys.readouterr().out
    assert "✓✓✓✓✓  5/5" in screen and f"{DESCENT}: It is not part of this assignment." in screen
    make_class(Path("handed out"), 2)
    assert {column.partition(":")[0] for column in table("handed out")["Learner 002"]} == {
        *["learner", "solved", "problems"],
        *["3", "4", "project 1"],
    }


def test_a_missing_path_is_an_error_and_paths_start_where_the_command_was_typed(tmp_path, monkeypatch):
    lay_out({f"in/Ann/{DESCENT}": ONE})
    with pytest.raises(SystemExit, match="Nothing was counted.*: absent"):
        table("in", "absent")
    assert not Path("progress.csv").exists()
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv(cli.TYPED_IN, str(tmp_path))
    assert scores("in") == {"Ann": "1"} and (tmp_path / "progress.html").exists()
    assert cli.TYPED_IN in (ROOT / "start.py").read_text()


def test_earlier_results_are_never_overwritten():
    lay_out({"Ann.ipynb": ONE, "progress.html": b"the teacher's notes"})
    assert scores("Ann.ipynb") == {"Ann": "1"}
    assert Path("progress.html").read_bytes() == b"the teacher's notes" and Path("progress_2.html").exists()


def test_zips_past_the_limits_are_refused_unopened(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 2 * len(ONE))
    monkeypatch.setattr(files, "Room", lambda room=files.Room: room(5 * len(ONE), 50))
    deep = zipped({DESCENT: ONE})
    for _ in range(files.MOST_DEPTH + 1):
        deep = zipped({"a.zip": deep}, zipfile.ZIP_STORED)
    lay_out(
        {
            "in/large.zip": zipped({DESCENT: b" " * 3 * len(ONE)}),
            "in/swollen.zip": zipped({f"{k}.ipynb": ONE for k in range(6)}),
            "in/crowded.zip": zipped({f"{k}": b"" for k in range(51)}),
            "in/deep.zip": deep,
            "in/bzip.zip": zipped({DESCENT: ONE}, zipfile.ZIP_BZIP2),
            "in/outside.zip": zipped({f"../../{DESCENT}": ONE, f"/{DESCENT}": ONE}),
        }
    )
    assert scores("in") == dict.fromkeys(["large", "swollen", "crowded", "deep", "bzip"], "") | {
        "outside": "1"
    }
    assert sorted(path.name for path in Path().iterdir()) == ["in", "progress.csv", "progress.html"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such names, links or pipes")
def test_odd_names_links_and_pipes(capsys):
    lay_out({"in/\x1b[2J.ipynb": ONE, f"in/=1+1/{DESCENT}": ONE})
    Path("in/=1+1/up").symlink_to("..")
    os.mkfifo("in/=1+1/pipe.ipynb")
    assert scores("in") == {"\\x1b[2J": "1", "'=1+1": "1"} and "\x1b" not in capsys.readouterr().out


def test_the_page_counts_each_learner_once_for_a_mistake_even_one_that_they_repaired():
    repaired = json.loads(ONE)
    (cell,) = [cell for cell in repaired["cells"] if cell["id"] == "c03-27"]
    cell["metadata"]["linreg_course"] = {
        "format": 1,
        "verdicts": {},
        "mistakes": {"step": ["Uphill.", "Rare."]},
    }
    wrong = done(step="Uphill.")
    lay_out({"in/Ann.ipynb": json.dumps(repaired).encode(), "in/Bo/a.ipynb": wrong, "in/Bo/b.ipynb": wrong})
    table("in")
    assert page().select_one(".start").get_text(" ", strip=True).startswith("2 learners , in step")
    (row,) = [row for row in page().select(".exercises tr") if row.th.text == "step"]
    assert row.td.text == "1 of 2" and [each.text for each in row.select(".mistake")] == [
        "2Uphill.",
        "1Rare.",
    ]


def test_a_mistake_is_the_same_whatever_numbers_it_quotes_and_a_choice_has_its_letter():
    for name, rows in [("Ann", "3"), ("Bo", "1,250")]:
        lay_out({f"in/{name}/p.ipynb": done("project 1", penguin_split=f"Both sets have {rows} rows.")})
    lay_out({"in/Bo/q.ipynb": done(rising_loss=BY_NAME["rising_loss"].mistakes["c"])})
    table("in")
    choice, split = [each.text for each in page().select(".mistake")]
    assert choice.startswith("1They chose c. ") and split == "2Both sets have … rows."


def test_the_page_shows_a_projects_own_text_and_pictures_and_passes_on_no_html():
    attack = '<script>alert(1)</script><img src=x onerror="alert(2)">'
    Image.new("RGB", (3, 2)).save(png := io.BytesIO(), "png")
    shown = [
        {"image/png": b64encode(png.getvalue()).decode()},
        {"image/png": f'"><{attack}'},
        {"image/svg+xml": f"<svg>{attack}</svg>"},
        {"text/html": attack},
    ]
    outputs = [{"output_type": "display_data", "data": data, "metadata": {}} for data in shown]
    extra = [
        {"cell_type": "markdown", "metadata": {}, "source": f"About 50 grams. {attack} \ud800"},
        {"cell_type": "code", "metadata": {}, "source": "plt.show()", "outputs": outputs},
    ]
    notebook = done("project 1", extra, penguin_split=f"`{attack}` {attack}")
    lay_out({"in/all.zip": zipped({"<b onclick=x>Ann.ipynb": notebook, "Bo.ipynb": blank("project 1")})})
    table("in")
    ann, bo = page().select("article")
    assert ann.select_one(".writing").text == f"About 50 grams. {attack} ?"
    assert len(ann.select("img")) == 1 and "only in the notebook: 2" in ann.text
    assert "No written report" in bo.text and not bo.select("img")
    assert page().select("script, svg, [onerror], [onclick], [src]:not([src^='data:image/png'])") == []


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("project_1_Ann_Lee (1).ipynb", "Ann Lee"),
        ("Project 1 - Ann-Marie O'Neil.zip", "Ann-Marie O'Neil"),
        ("project_1_penguins_Zoe\u0308-Copy1.ipynb", "Zoë"),
        ("03_Chen.ipynb", "Chen"),
        ("Rich 2", "Rich 2"),
        ("s1234567", "s1234567"),
        ("03_gradient_descent_fresh_2.ipynb", ""),
    ],
)
def test_names(file, name):
    assert name_in(file) == name


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["step", "c03-27", "image/png", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["step", "data", "verdicts", "mistakes", "linreg_course", "exercise", "mistake"]),
            inner,
            max_size=3,
        )
    ),
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(["id", "source", "metadata", "outputs", "attachments", "cell_type"]), JSON)
def test_no_damage_to_a_cell_stops_the_count(key, value):
    cell = {"id": "p01-05", "cell_type": "code", "source": "x", "metadata": {}, "outputs": []}
    work = read_work(json.dumps({"cells": [cell, cell | {key: value}]}).encode())
    assert work is None or work.chapter == "project 1"
