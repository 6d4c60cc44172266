"""The kernel's part when a chapter's cell fails. test_plugin.py has the browser's."""

import subprocess
import sys

import pytest
from chapters import read
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from linreg_course.launcher import kernel

CELLS = {cell.id: cell.source for cell in read(12).cells}
FILE, STUDY, RESULTS, QUESTION = (CELLS[f"c12-{number}"] for number in ("03", "05", "10", "08"))


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a cell as the plugin does, after the chapter has run on its example, and gives what it shows."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(kernel, "_forgotten", set())
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))

    def run(code):
        capsys.readouterr()
        kernel.watch_next_cell(one_of_many=False)
        shell.run_cell(code, store_history=True)
        return capsys.readouterr().out

    for code in (CELLS["c12-01"], FILE, STUDY):
        run(code)
    assert "rows to train" in run(RESULTS)
    yield run
    InteractiveShell.clear_instance()


def with_file(typed):
    return FILE.replace("datasets.example_file()", typed)


def with_target(typed):
    return STUDY.replace('target="Price ($)"', f"target={typed}")


@pytest.mark.parametrize(
    ("code", "example"),
    [
        *(
            (with_file(typed), 'path = "my_file.csv"')
            for typed in [
                "lab.csv",
                "data.csv",
                "my lab.csv",
                "2024.csv",
                "“lab.csv”",
                '"lab.csv',
                r'"C:\Users\a.csv"',
            ]
        ),
        ("\n\n# mine\npath=lab.csv", 'path = "my_file.csv"'),
        (FILE.replace("reading = {}", "reading = {sheet: Sales}"), '{"sheet": "Sales"}'),
        *((with_target(typed), 'target="Price"') for typed in ["Absorbance", "Price ($)", "living area"]),
        (with_file('"lab.csv"'), None),
        (with_target("7"), None),
    ],
)
def test_a_failed_choice_is_explained_and_the_earlier_one_is_not_used(run, code, example):
    shown = run(code)
    assert example in shown.partition("Tip.")[2] if example else "Tip." not in shown
    shown = run(RESULTS)
    assert "rows to train" not in shown and "has failed. Correct it" in shown
    run(FILE), run(STUDY)
    assert "rows to train" in run(RESULTS)


@pytest.mark.parametrize("code", ["study.traget", "print(path, nonsense)", "paths = lab.csv", "reading['x']"])
def test_other_failures_get_no_tip_and_cost_no_choice(run, code):
    assert "Tip." not in run(code)
    assert "rows to train" in run(RESULTS)


def test_a_chapter_that_has_not_been_run_is_not_told_about_quotes(run):
    run("del datasets, data")
    assert "quote" not in run(FILE) + run(STUDY) + run("new_rows = data.model.example_rows()")


def test_a_file_called_data_is_told_about_quotes_before_anything_has_that_name(run):
    run("del data")
    assert "quote" in run(with_file("data.csv"))


def test_a_bare_letter(run):
    assert 'answer = "c"' in run(QUESTION.replace("...", "c"))
    assert "Tip." not in run('answer = c\ncheck("step_by_hand", answer)')


IMPORTS = """
import os, sys, warnings
import anywidget, matplotlib.pyplot, numpy, pandas, scipy.stats, sklearn
from IPython.core.interactiveshell import InteractiveShell

shell = InteractiveShell.instance()
shell.kernel = None

def state():
    hooks = shell.events.callbacks, shell.custom_exceptions, shell.ast_transformers, sys.excepthook
    settings = matplotlib.rcParams, numpy.get_printoptions(), numpy.geterr(), warnings.filters, os.environ
    return repr([hooks, settings, numpy.random.get_state()])

state()  # reading matplotlib's settings makes it choose a backend
before = state()
import linreg_helpers
from linreg_helpers import datasets, exercises, explore, plots
from linreg_course.launcher import kernel
datasets.prepare
print(state() == before)
"""


def test_an_import_changes_nothing_global():
    assert subprocess.check_output([sys.executable, "-c", IMPORTS], text=True).strip() == "True"
