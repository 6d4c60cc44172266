"""A learner runs and changes the lessons' code on the site, and carries that work to another browser."""

import json

import nbformat
import pytest
from chapters import NUMBERED, printed, read, run
from playwright.sync_api import expect
from site_reader import checked, code_in, downloaded, enter, press, ran, scratch_of, visit

from linreg_course.launcher.course import chapters, text_digest

pytestmark = pytest.mark.only_with_all

RUN_EACH = """async (cells) => {
  const results = {};
  for (const cell of cells) {
    const saved = [...cell.querySelectorAll(".printed")].map((part) => part.textContent);
    cell.querySelector(".run").click();
    while (cell.querySelector(".waiting")) await new Promise((done) => setTimeout(done, 10));
    results[cell.id] = [saved.join(""), cell.querySelector(".result > div").textContent];
  }
  return results;
}"""
GRADIENT = "def gradient(x, y, w, b):\n    e = w * x + b - y\n    return np.mean(e * x), np.mean(e)"


def source_of(number, cell):
    return next(each.source for each in read(number).cells if each.id == cell)


def load(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load", exact=True).click()
    chooser.value.set_files(path)
    return page.locator("#warnings")


@pytest.mark.parametrize("number", [*range(1, 11), 13, 15, 16, 17, "primer"])
def test_a_cell_prints_in_the_browser_what_the_notebook_has_stored(reader, number):
    visit(reader, number)
    results = reader.locator("main .lesson:has(.run)").evaluate_all(RUN_EACH)
    assert {cell: live.split() for cell, (_, live) in results.items()} == {
        cell: saved.split() for cell, (saved, _) in results.items()
    }
    if number != 13:  # which needs SciPy
        assert reader.locator(".lesson:has(.needs):has(.printed)").count() < len(results) / 2
    assert reader.get_by_text("A browser has only Python").count() == min(1, reader.locator(".needs").count())


def test_an_edit_reaches_the_cells_below_as_in_a_notebook_and_no_old_output_passes_for_new(reader, tmp_path):
    visit(reader, 10)
    reader.on("dialog", lambda dialog: dialog.accept())
    first, second, unrelated = (reader.locator(f"#c10-{number}") for number in ["04", "05", "10"])
    saved = second.locator(".printed").text_content()
    ran(first, source_of(10, "c10-04").replace("n = 60", "n = 25"))
    expect(second).to_contain_text("from before your edit")
    expect(unrelated.locator(".outdated:visible")).to_have_count(0)
    visit(reader, 10)
    live = ran(second).text_content()
    expect(second.locator(":is(.printed, .outdated):visible")).to_have_count(0)

    _, notebook = downloaded(reader, tmp_path)
    cells = {cell.id: cell for cell in notebook.cells}
    assert cells["c10-05"].outputs == [] and cells["c10-10"].outputs
    notebook.cells = notebook.cells[: notebook.cells.index(cells["c10-05"]) + 1]
    assert printed(run(notebook, tmp_path).cells[-1]).split() == live.split() != saved.split()

    press(first, "Reset")
    expect(second.locator(".printed")).to_be_visible()
    assert ran(second).text_content() == saved
    assert reader.evaluate("Object.keys(localStorage).filter((key) => key.includes('/1/'))") == []


def test_a_picture_says_that_it_is_not_the_result_of_an_edit(reader, tmp_path):
    cell = visit(reader, 17).locator("#c17-05")
    expect(ran(cell)).to_contain_text("probability 0.50")
    expect(cell.locator(".outdated:visible")).to_have_count(0)
    press(cell, "Edit")
    reader.keyboard.type("# mine\n")
    expect(cell).to_contain_text("This picture is of the original code")
    expect(cell.locator("img")).to_have_css("opacity", "0.4")
    (kept,) = [each for each in downloaded(reader, tmp_path)[1].cells if each.id == "c17-05"]
    assert kept.source == f"# mine\n{source_of(17, 'c17-05')}" and kept.outputs == []


def test_an_edit_that_changes_no_result_puts_no_sign_on_other_cells(reader):
    visit(reader, 3)
    for cell in ["c03-02", "c03-12"]:
        press(reader.locator(f"#{cell}"), "Edit")
        reader.keyboard.type("print('mine')  # and a comment\n")
        expect(ran(reader.locator(f"#{cell}"))).to_contain_text("mine")
    expect(reader.locator(".outdated:visible")).to_have_count(0)
    ran(reader.locator("#c03-02"), "def cost_at(x, y, w, b): return 0")
    expect(reader.locator("#c03-04 .outdated:visible")).to_have_count(1)
    expect(reader.locator(".outdated:visible + .linreg-explorer")).to_have_count(0)


def test_numbers_drawn_without_a_seed_stay_until_their_cell_is_run_again(reader):
    exercise, scratch = visit(reader, 3).locator("#c03-18"), scratch_of(reader)
    generators = [
        "random",
        "np.random",
        "np.random.default_rng()",
        "np.random.default_rng()",
        "np.random.RandomState()",
    ]
    code = f"import random\ndrawn = [each.random() for each in [{', '.join(generators)}]]\nprint(*drawn)"
    first = ran(exercise, code).text_content().split()
    enter(exercise, f"{code} ")
    assert ran(scratch, "print(*drawn)").text_content().split() == first
    assert len({*first, *ran(exercise).text_content().split()}) == 2 * len(generators)


def test_a_broken_or_endless_edit_holds_up_no_other_cell(reader):
    visit(reader, 3)
    descend, table = reader.locator("#c03-20"), reader.locator("#c03-21")
    expect(ran(descend, "def descend(:")).to_contain_text("SyntaxError")
    expect(ran(table)).to_contain_text("7.4265")
    expect(table).to_contain_text("so it used that cell's earlier version")
    enter(descend, "while True: pass")
    press(descend, "Run")
    press(descend, "Stop")
    expect(ran(table)).to_contain_text("7.4265")
    ran(descend, "def descend(x, y, learning_rate, steps): return []")
    expect(ran(table)).to_contain_text("IndexError")
    ran(descend, "def descend(:")
    expect(ran(table)).to_contain_text("IndexError")  # the last version that worked
    expect(ran(scratch_of(reader), "1 + 1")).to_contain_text("A cell above could not follow your edits")


def test_the_scratch_cell_shows_values_and_source_and_has_the_usual_modules(reader):
    exercise = visit(reader, 3).locator("#c03-15")
    expect(ran(exercise, f"{GRADIENT}\ngradient(np.ones(2), np.zeros(2), 1, 2)[0] + 0.5")).to_contain_text(
        "3.5"
    )
    expect(exercise.locator(".feedback")).to_have_count(0)
    scratch = scratch_of(reader)
    modules = (
        "argparse, array, bisect, calendar, cmath, collections, copy, csv, dataclasses, datetime, decimal, doctest, "
        "enum, fractions, functools, heapq, io, itertools, json, logging, math, operator, os, pathlib, "
        "pickle, pprint, random, re, statistics, string, sys, textwrap, time, timeit, typing, unittest, "
        "numpy.fft, numpy.testing"
    )
    for code, said in {
        "x[:2]": "array([0.        , 0.20408163])",
        "x[:2];": "printed nothing",
        "'<b>'": "'<b>'",
        "gradient(x, y, 0, 0)[0].round(2)": "-104.29",
        "lh.ridge??": "def ridge(",
        "??lh.Model": "class Model",
        "descend??": "history.append((w, b))",
        "np.mean?": "arithmetic mean",
        "help(lh.mse)": "mse(",
        "lh.rigde??": "has no attribute 'rigde'",
        "datasets.ames()": "needs pandas",
        f"import {modules}\nstatistics.NormalDist().cdf(0)": "0.5",
    }.items():
        expect(ran(scratch, code)).to_contain_text(said, timeout=5000)


def test_work_goes_to_another_browser_and_overwrites_nothing_unasked(new_reader, tmp_path):
    home, school = visit(new_reader(), 3), visit(new_reader(), 3)
    checked(home.locator("#c03-15"), GRADIENT)
    home.locator("#c03-38").get_by_role("button", name="smaller").click()
    enter(home.locator("#c03-18"), "answer = 'home'")
    ran(home.locator("#c03-02"), "def cost_at(x, y, w, b): return 0")
    ran(scratch_of(home), "notes = 1")
    path, _ = downloaded(home, tmp_path)

    by_hand = school.locator("#c03-18")
    enter(by_hand, "answer = 'school'")
    for choice, kept, solved in [
        ("Cancel", "school", 0),
        ("Keep this", "school", 2),
        ("Use the file", "home", 2),
    ]:
        load(school, path)
        expect(school.get_by_role("dialog").locator("summary")).to_have_text(["step_by_hand"])
        school.get_by_role("button", name=choice).click()
        expect(school.locator("main")).to_contain_text(f"Chapter 3: {solved} of 5")
        expect(by_hand).to_contain_text(f"answer = '{kept}'")
    assert code_in(school.locator("#c03-02")) == "def cost_at(x, y, w, b): return 0"
    (tmp_path / "again").mkdir()
    sources = [
        [cell.source for cell in nbformat.read(file, 4).cells]
        for file in (path, downloaded(school, tmp_path / "again")[0])
    ]
    assert sources[0] == sources[1]


def test_a_loaded_file_gives_only_the_learners_code_and_says_what_it_cannot_take(reader, tmp_path):
    visit(reader, 3)
    notebook, path = chapters()[NUMBERED[3].name], tmp_path / "mine (1).ipynb"
    cells = {cell.id: cell for cell in notebook.cells}
    cells["c03-04"].source = "print('as an older edition had it')"
    notebook.metadata.linreg_course["cells"]["c03-04"] = text_digest("code", cells["c03-04"].source)
    cells["c03-15"].source = f'{GRADIENT}\n\ncheck("gradient", gradient)'
    cells["c03-15"].outputs = [
        nbformat.v4.new_output("display_data", {"text/html": "<img src=x onerror=x()>"})
    ]
    notebook.cells.append(nbformat.v4.new_code_cell("my_own = 1"))
    nbformat.write(notebook, path)
    expect(load(reader, path)).to_contain_text("only in the file: 1.")
    assert reader.evaluate("Object.keys(localStorage).filter((key) => key.includes('/1/'))") == [
        "linreg-course/1/c03-15"
    ]
    assert code_in(reader.locator("#c03-15")) == GRADIENT and "onerror" not in reader.evaluate(
        "JSON.stringify(localStorage)"
    )

    expect(load(reader, NUMBERED[4])).to_contain_text("is not this chapter")
    for content in ["not JSON", "null", json.dumps({"cells": [7]})[:-3], " " * 21_000_000]:
        path.write_text(content)
        expect(load(reader, path)).to_contain_text("over 20 MB" if len(content) > 99 else "could not be read")
