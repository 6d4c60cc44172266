"""What installing the course adds to Jupyter, in a small window, however Jupyter is started."""

import re

import nbformat
import pytest
from chapters import NUMBERED, read
from lab import CURRENT, handle, running_lab
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from linreg_course.catalogue import BY_NAME
from linreg_course.checker.verdicts import read_verdicts
from linreg_course.launcher.homework.notebooks import read_work

pytestmark = pytest.mark.only_with_all
expect.set_options(timeout=30_000)
SPLIT = "train_rows, test_rows = lh.random_split(len(mass), (0.8, 0.2))"


@pytest.fixture(
    scope="module", params=["linreg-course", "notebook"]
)  # test_in_jupyterlab.py has a plain `jupyter lab`
def lab(request):
    no_news = {"@jupyterlab/apputils-extension/notification": {"fetchNews": "false"}}
    with running_lab(1024, 768, settings=no_news, way=request.param) as lab:
        yield lab


def cell(lab, index):
    return lab.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]:visible')


def run_line(lab, old, new):
    """Type a new first line into a cell, and run it."""
    index = lab.select(old)
    for key in ["ControlOrMeta+Home", "Shift+End"]:
        lab.page.keyboard.press(key)
    lab.page.keyboard.type(new)
    lab.command("notebook:run-cell")
    return index


def saved_verdicts(lab, number):
    lab.save()
    return read_verdicts([lab.folder / NUMBERED[number].name])[0]


@pytest.mark.parametrize(
    ("old", "slip", "words"),
    [
        ("path = ", "path = 'hoses.csv'; datasets.peek_table(path)", "There is no file 'hoses.csv'"),
        ("path = ", "path = lab.csv", "needs a straight quote"),
        ("import numpy", "improt numpy", "invalid syntax"),
        ("for name in data", "plots.overview(1 / 0)", "division by zero"),
    ],
)
def test_run_all_stops_at_a_mistake_and_shows_it(lab, old, slip, words):
    lab.open(NUMBERED[12].name)
    lab.run_all()
    index = lab.type_into(old, slip)
    lab.run_all()
    lab.page.wait_for_function(f"!{CURRENT}.node.textContent.includes('[*]')")
    lab.page.wait_for_timeout(1000)  # it must still be there when the page has settled
    expect(cell(lab, index).get_by_text(words).last).to_be_in_viewport()
    assert [each["source"] for each in lab.cells()[index + 1 :] if each.get("outputs")] == []
    lab.page.evaluate(f"{CURRENT}.context.revert()")


def test_shift_enter_low_in_the_window_shows_the_end_of_the_message(lab):
    lab.open(NUMBERED[12].name)
    lab.run_all()
    for old, slip in [
        ("study = ", "study = datasets.Study(target=Price,"),
        ("path = ", "path = houses.csv"),
    ] * 2:
        index = lab.select(old)
        for key in ["ControlOrMeta+Home", "Shift+End"]:
            lab.page.keyboard.press(key)
        lab.page.keyboard.insert_text(slip)
        cell(lab, index).locator(".cm-line").first.evaluate("line => line.scrollIntoView({block: 'center'})")
        lab.page.keyboard.press("Shift+Enter")
        expect(cell(lab, index)).to_contain_text("Tip.")
        lab.page.wait_for_timeout(1500)
        expect(cell(lab, index).locator(".feedback")).to_be_in_viewport(ratio=0.99, timeout=1)
    lab.page.evaluate(f"{CURRENT}.context.revert()")


def test_a_tick_goes_when_its_answer_changes_in_the_cell_above_or_while_it_waits(lab):
    lab.open(NUMBERED[2].name)
    lab.run_all()
    index = lab.type_into('check("mse_by_hand"', "answer = 14 / 3")
    lab.page.keyboard.press("Alt+Enter")
    lab.page.keyboard.type('check("mse_by_hand", answer)')
    lab.command("notebook:run-cell")
    expect(cell(lab, index + 1)).to_contain_text("✓ Correct.")
    lab.type_into("answer = 14", "answer = 1")
    expect(cell(lab, index + 1)).to_contain_text("Solved earlier.")

    index = lab.type_into('check("same_contour"', '__import__("time").sleep(4); check("same_contour", "c")')
    lab.page.keyboard.press("Control+Enter")
    lab.type_into('check("same_contour"', 'check("same_contour", "a")')
    lab.command("notebook:move-cell-down")
    expect(cell(lab, index + 1)).to_contain_text("Solved earlier.")
    lab.save()


def test_a_learner_who_is_typing_is_told_and_keeps_the_cursor(lab):
    lab.open(NUMBERED[4].name)
    index = lab.type_into("import numpy", "__import__('time').sleep(4) or 1 / 0")
    lab.page.keyboard.press("Control+Enter")
    other = lab.type_into("def closed_form", "dd")
    lab.page.get_by_text("A cell stopped with an error.").wait_for()
    lab.page.keyboard.type("dd")
    assert lab.cells()[other]["source"] == "dddd"
    lab.page.get_by_role("button", name="Show that cell").click()
    expect(cell(lab, index).get_by_text("division by zero")).to_be_in_viewport()
    lab.save()


def test_solved_stays_solved_and_no_tick_stands_under_other_code(lab):
    lab.open(NUMBERED["project 1"].name)
    lab.run_all()
    lab.type_into("train_rows = ...", f'{SPLIT}\ncheck("penguin_split", (train_rows, test_rows))')
    lab.run_all()
    step = cell(lab, lab.select(SPLIT))
    expect(step).to_contain_text("✓ Correct.")

    lab.page.keyboard.press("End")
    lab.page.keyboard.type(" + 1")
    expect(step).to_contain_text("Solved earlier.")
    assert saved_verdicts(lab, "project 1") == {"penguin_split": True}
    assert "✓ Correct" not in (lab.folder / NUMBERED["project 1"].name).read_text(encoding="utf-8")
    for _ in range(3):
        lab.page.keyboard.press("ControlOrMeta+z")

    run_line(lab, "import matplotlib", "improt matplotlib.pyplot as plt")
    lab.run_all()
    expect(step.locator(".feedback")).to_have_count(0)
    assert saved_verdicts(lab, "project 1") == {"penguin_split": True}

    lab.open(NUMBERED["project 1"].name)
    run_line(lab, "improt", "import matplotlib.pyplot as plt")
    lab.type_into("penguin_split", 'check("penguin_split", ([0], [0]))')
    lab.run_all()
    expect(step).to_contain_text("✗ Not yet.")
    expect(lab.page.get_by_text("Project 1: 1 of 5 solved.")).to_be_attached()
    assert saved_verdicts(lab, "project 1") == {"penguin_split": True}

    lab.type_into("penguin_split", 'check("penguin_split", (..., ...))')
    lab.run_all()
    assert saved_verdicts(lab, "project 1") == {}


def test_explorers_in_a_small_window_and_on_the_next_day(lab):
    lab.open(NUMBERED[3].name)
    lab.run_all()
    explorer = lab.explorer(1)
    for key in ["Home", "ArrowRight"]:
        handle(explorer, "steps").press(key)
    expect(explorer.locator(".reading")).to_contain_text("Step 1:")
    for height in (768, 400):
        lab.page.set_viewport_size({"width": 1024, "height": height})
        explorer.evaluate("explorer => explorer.scrollIntoView()")
        expect(handle(explorer, "learning rate")).to_be_in_viewport()
        expect(explorer.locator(".reading")).to_be_in_viewport(ratio=0.95)
    lab.page.set_viewport_size({"width": 1024, "height": 768})

    for part in [
        explorer.locator(".handle"),
        handle(explorer, "steps"),
        explorer.get_by_role("button").first,
    ]:
        part.focus()
        lab.page.keyboard.type("ddxam")
    assert [each["cell_type"] for each in lab.cells()] == [each.cell_type for each in read(3).cells]

    before = (lab.folder / NUMBERED[3].name).read_bytes()
    with lab.page.expect_response(lambda reply: reply.request.method == "PUT" and "contents" in reply.url):
        handle(explorer, "steps").press("ControlOrMeta+s")
    assert (lab.folder / NUMBERED[3].name).read_bytes() != before

    for text in ["def descend(", "Ends where ours did"]:
        editor = cell(lab, lab.select(text)).locator(".cm-scroller")
        assert editor.evaluate("editor => editor.scrollWidth - editor.clientWidth") <= 1

    lab.page.evaluate(f"async () => {{ await {CURRENT}.sessionContext.restartKernel() }}")
    for index in range(3):
        expect(lab.explorer(index)).to_contain_text("To bring it back")
    lab.save()
    lab.open(NUMBERED[3].name)
    expect(lab.page.get_by_text("A saved picture")).to_have_count(3)
    assert "model not found" not in lab.page.content()
    lab.run_all()
    expect(lab.explorer(1)).to_contain_text("Step 100")
    lab.save()


def test_another_notebook_is_left_alone(lab):
    mine = read(3)  # for its kernel
    mine.cells = [new_code_cell("import linreg_helpers\npath = 1"), new_code_cell("path = lab.csv")]
    nbformat.write(mine, lab.folder / "mine.ipynb")
    lab.open("mine.ipynb")
    lab.run_all()
    lab.type_into(
        "import linreg", "print(path, 'linreg_course.launcher.kernel' in __import__('sys').modules)"
    )
    lab.command("notebook:run-cell")
    expect(cell(lab, 0)).to_contain_text("1 False")
    lab.save()


def test_a_mistake_stays_on_record_once_repaired_and_a_plain_picture_is_described(lab):
    lab.open(NUMBERED[5].name)
    lab.run_all()
    lab.select("plt.scatter(x_train, y_train)")
    expect(lab.page.locator(".jp-RenderedImage img").first).to_have_attribute(
        "alt", re.compile("training houses")
    )
    for letter, words in [("b", "Not yet"), ("a", "Correct")]:
        index = lab.type_into('check("new_units"', f'check("new_units", "{letter}")')
        lab.command("notebook:run-cell")
        expect(cell(lab, index)).to_contain_text(words)
    lab.save()
    work = read_work((lab.folder / NUMBERED[5].name).read_bytes())
    assert work.verdicts == {"new_units": True} and work.mistakes == {
        "new_units": {BY_NAME["new_units"].mistakes["b"]}
    }
