"""A learner at work on the site: slips, endless loops, reloads, tabs, downloads and slides."""

import json
import re

import pytest
from chapters import NUMBERED, exercise_cells, printed, read, run
from playwright.sync_api import expect
from site_reader import checked, code_in, downloaded, enter, press, visit

from linreg_course.catalogue import BY_NAME
from linreg_course.checker.verdicts import read_verdicts
from linreg_course.launcher.course import chapters
from linreg_course.launcher.homework.notebooks import read_work
from linreg_course.launcher.merge import find_work

pytestmark = pytest.mark.only_with_all

GRADIENT = "def gradient(x, y, w, b):\n    e = w * x + b - y\n    return np.mean(e * x), np.mean(e)"
STEP = """def step(x, y, w, b, learning_rate):
    dw, db = gradient(x, y, w, b)
    return w - learning_rate * dw, b - learning_rate * db"""
# As the first version of the site stored it. Every later one must show it.
FORMAT_1 = {
    "notebook": "03_gradient_descent.ipynb",
    "name": "step_by_hand",
    "code": "answer = 1.3, 0.15",
    "checked": {
        "code": "answer = 1.3, 0.15",
        "outputs": [
            {
                "output_type": "display_data",
                "data": {"text/html": "<b>✓ Correct.</b>", "text/plain": "✓ Correct."},
                "metadata": {
                    "linreg_course": {
                        "format": 1,
                        "exercise": "step_by_hand",
                        "attempted": True,
                        "passed": True,
                    }
                },
            }
        ],
    },
}


def cells(page, *numbers):
    return [page.locator(f"#c03-{number}") for number in numbers]


def test_the_keyboard_alone_reaches_an_exercise_solves_it_and_leaves(reader):
    visit(reader, 1)
    exercise, starters = reader.locator("#c01-16"), reader.locator(".cm-content").all_text_contents()
    for _ in range(300):  # through the whole page, and round again
        reader.keyboard.press("Tab")
        if reader.evaluate("document.activeElement === [...document.querySelectorAll('main a')].at(-1)"):
            break
    else:
        pytest.fail("Tab is trapped")
    assert reader.locator(".cm-content").all_text_contents() == starters

    exercise.get_by_role("textbox").press("ControlOrMeta+a")
    reader.keyboard.type("def predict(x, w, b):\nreturn w * x + b")
    reader.keyboard.press("Shift+Tab")
    reader.keyboard.press("Shift+Enter")
    expect(exercise).to_contain_text("IndentationError")
    for key in ["Tab", "Shift+Enter", "Escape", "Tab"]:
        reader.keyboard.press(key)
    expect(exercise).to_contain_text("✓ Correct.")
    expect(exercise.get_by_role("button", name="Check")).to_be_focused()


def test_slips_are_explained_and_the_learners_text_stays_text(reader):
    (exercise,) = cells(visit(reader, 3), 15)
    tag = "<img src=x onerror=alert(1)>"
    for code, said in {
        "x = 1\ndef gradient(x, y, w, b)\n    return 1": "line 2:",
        "import pandas": "needs pandas, which is not on this page",
        "plots.slopes(x, y)": "needs matplotlib, which is not on this page",
        "lh.mse([1], [1, 2])": "line 1: lh.mse",
        "def gradeint(x, y, w, b):\n    return 1, 2": "looks for the name gradient",
        "answer = −3": "only looks like Python's",
        "progress(3)": "in the menu",
        "input()": "cannot ask a question",
        "%time 1": "a command of Jupyter's",
        "exit()": "line 1: exit()",
        "def f():\n    f()\nf()": "RecursionError",
        "for i in range(10**5):\n    print(i)": "… and more",
        f"print({tag!r})": tag,
        f"raise ValueError({tag!r})": tag,
        f"def gradient(x, y, w, b):\n    print({tag!r})\n    return {tag!r}, 0": tag,
        "print(f'{cost_at(x, y, 0, 0):.3f}')": "168.693",
        f'{GRADIENT}\ncheck("gradient", gradient)': "✓ Correct.",
    }.items():
        expect(checked(exercise, code)).to_contain_text(said, timeout=5000)
        expect(exercise.locator(".result img")).to_have_count(0)
    expect(exercise.locator(".feedback")).to_have_count(1)
    checked(exercise, "answer = 1.3, 0.15")
    expect(checked(cells(reader, 18)[0], "1, 2")).to_contain_text("looks for the name answer")


def test_endless_code_is_stopped_and_all_goes_on_from_where_it_was(reader):
    reader.clock.install()
    gradient, by_hand, explorer = cells(visit(reader, 3), 15, 18, 29)
    explorer.locator(".handle").press("ArrowUp")
    explorer.get_by_role("slider", name="steps").press("Home")
    expect(explorer.locator(".reading")).to_contain_text("Step 0: w = 0.0000, b = 0.")
    before = explorer.locator(".reading b").text_content()

    expect(checked(gradient, "def gradient(x, y, w, b):\n    while True:\n        pass")).to_contain_text(
        "not finish"
    )
    enter(gradient, "while True:\n    print('again')")
    press(gradient, "Check")
    press(gradient, "Stop")
    expect(gradient).to_contain_text("You stopped your code")
    expect(checked(by_hand, "answer = 1.3, 0.15")).to_contain_text("✓ Correct.")  # below the endless cell

    enter(gradient, "import time\ntime.sleep(1000)")
    press(gradient, "Check")
    press(gradient, "Stop")
    expect(checked(by_hand)).to_contain_text("✓ Correct.")

    enter(gradient, "import itertools\nsum(itertools.count())")  # with no line of Python at which to stop it
    press(gradient, "Check")
    expect(gradient.get_by_role("button", name="Stop")).to_be_visible()
    reader.clock.fast_forward(20_000)
    expect(gradient).to_contain_text("still running after 20 seconds")
    explorer.get_by_role("slider", name="learning rate").press("ArrowLeft")
    expect(explorer.locator(".readout").first).to_have_text("0.00955")
    expect(explorer.locator(".reading b")).to_have_text(before)
    visit(reader, 3)  # nor does the saved loop hold up the next visit


def test_a_search_that_has_to_be_stopped_leaves_the_verdict(reader):
    (exercise,) = cells(visit(reader, 3), 71)
    # With a plus in place of its minus, that sum would never end.
    enter(exercise, "def braking_slope(x, y, w):\n    return w + sum(range(10**18 - 10**18))")
    press(exercise, "Check")
    press(exercise, "Stop")
    expect(exercise).to_contain_text("✗ Not yet.")


def test_answers_last_across_tabs_and_reloads_and_work_in_a_notebook(reader, tmp_path):
    other = visit(reader.context.new_page(), 3)
    gradient, step, own, choice, last = cells(visit(reader, 3), 15, 27, 51, 38, 71)
    enter(gradient, GRADIENT)  # and never checked
    cells(other, 38)[0].get_by_role("button", name="smaller").click()
    enter(cells(other, 71)[0], "half a thought")
    expect(last).to_contain_text("half a thought")
    expect(checked(step, STEP)).to_contain_text("✓ Correct.")
    expect(own).to_contain_text("This is your own code, learning.")
    expect(cells(other, 27)[0]).to_contain_text("✓ Correct.")

    visit(reader, 0)
    expect(reader.locator("main")).to_contain_text("Chapter 3: 2 of 5")
    visit(reader, 3)
    assert [code_in(each) for each in (gradient, step, last)] == [GRADIENT, STEP, "half a thought"]
    expect(choice.get_by_role("button", pressed=True)).to_contain_text("smaller")
    expect(own).to_contain_text("This is your own code, learning.")

    reader.once("dialog", lambda dialog: dialog.accept())
    press(last, "Reset")
    path, notebook = downloaded(reader, tmp_path)
    assert path.name == NUMBERED[3].name
    assert read_verdicts([path]) == ({"step": True, "rising_loss": True}, [])
    assert [cell.id for cell in notebook.cells] == [cell.id for cell in read(3).cells]
    # In a learner's copy, a later update must take the answers for their work, and nothing else.
    assert notebook.metadata == chapters()[path.name].metadata
    work = find_work(path.name, notebook, chapters())
    assert [piece.place for piece in work] == ["c03-15", "c03-27", "c03-38"]
    marks = [printed(cell)[0] for cell in exercise_cells(run(notebook, tmp_path)).values()]
    assert marks == ["○", "○", "○", "✓", "○", "✓", "✓", "○"]  # three warm-ups come first


def test_solved_stays_solved_until_reset_and_no_tick_stands_under_other_code(reader, tmp_path):
    gradient, choice = cells(visit(reader, 3), 15, 38)
    reader.on("dialog", lambda dialog: dialog.accept())

    def handed_in():
        path, notebook = downloaded(reader, tmp_path)
        exercises = exercise_cells(notebook).values()
        return read_verdicts([path])[0], json.dumps(list(exercises), ensure_ascii=False).count("✓ Correct")

    expect(checked(gradient, GRADIENT)).to_contain_text("✓ Correct.")
    enter(gradient, "def gradient(x, y, w, b):\n    return 42")
    expect(gradient).not_to_contain_text("✓ Correct.")
    assert handed_in() == ({"gradient": True}, 0)

    expect(checked(gradient, f"{GRADIENT}\ngradient(1)")).to_contain_text("still counts")
    for option in ["smaller", "larger"]:
        choice.get_by_role("button", name=option).click()
    visit(reader, 3)
    expect(reader.locator("main")).to_contain_text("Chapter 3: 2 of 5")
    assert handed_in() == ({"gradient": True, "rising_loss": True}, 0)

    checked(gradient, GRADIENT)
    press(gradient, "Reset"), press(choice, "Reset")
    expect(reader.locator("main")).to_contain_text("Chapter 3: 0 of 5")
    assert handed_in() == ({}, 0)


def test_stored_answers_outlive_the_page_that_wrote_them(reader, tmp_path):
    stored = {
        "linreg-course/1/c03-18": json.dumps(FORMAT_1),
        "linreg-course/1/c03-999": json.dumps(FORMAT_1 | {"name": "gone", "code": "kept = 1"}),
        "linreg-course/1/c03-15": "{damaged",
        "linreg-course/2/c03-18": "from a later site",
    }
    reader.goto("index.html")
    reader.evaluate("stored => Object.assign(localStorage, stored)", stored)
    (by_hand,) = cells(visit(reader, 3), 18)
    assert code_in(by_hand) == FORMAT_1["code"]
    expect(by_hand).to_contain_text("✓ Correct.")
    assert downloaded(reader, tmp_path)[1].cells[-1].source.endswith("kept = 1")
    assert reader.evaluate("({ ...localStorage })").items() >= stored.items()


@pytest.mark.parametrize(
    "refusal",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no', 'SecurityError') } })",
    ],
    ids=["full", "blocked"],
)
def test_refused_storage_is_told_and_the_download_still_has_the_answers(reader, refusal, tmp_path):
    reader.add_init_script(refusal)
    expect(checked(cells(visit(reader, 3), 15)[0], GRADIENT)).to_contain_text("✓ Correct.")
    expect(reader.get_by_text("will not save your answers")).to_be_in_viewport()
    assert read_verdicts([downloaded(reader, tmp_path)[0]])[0] == {"gradient": True}


@pytest.mark.parametrize("file", ["worker.js", "python.bin", "libraries.bin", ".lessons"])
def test_after_a_failed_download_one_more_try_revives_every_picture(reader, file):
    reader.context.route(re.compile(file), lambda route: route.abort())
    reader.goto(f"notebooks/{NUMBERED[3].stem}.html")
    explorer = reader.locator("#c03-29")
    expect(reader.get_by_text("Python could not be loaded")).to_have_count(3)
    expect(explorer.get_by_role("slider").first).to_be_disabled()
    expect(explorer.locator(".marks path").first).to_be_attached()
    reader.context.unroute(re.compile(file))
    press(explorer, "Try again")
    expect(reader.locator("fieldset:disabled")).to_have_count(0)
    expect(explorer.locator(".reading")).to_contain_text("Step 100")


def test_the_picture_of_your_step_never_shows_an_earlier_one(reader):
    step, own = cells(visit(reader, 3), 27, 51)
    checked(cells(reader, 15)[0], GRADIENT)
    checked(step, STEP)
    expect(own).to_contain_text("This is your own code, learning.")
    enter(step, "while True:\n    pass")
    press(step, "Check")
    press(step, "Stop")
    expect(own).to_contain_text("Your step function was stopped")
    checked(step, STEP.replace("):", ")"))
    expect(own).to_contain_text("stopped with SyntaxError")


def test_the_last_hint_stays_until_it_is_closed(reader):
    (exercise,) = cells(visit(reader, 3), 15)
    for _ in range(6):
        press(exercise, "Hint")
        expect(exercise.locator(".help")).to_contain_text(BY_NAME["gradient"].hints[0].replace("`", ""))
    press(exercise, "Close")
    expect(exercise.locator(".help")).to_be_empty()


def test_project_1_can_be_done_and_later_steps_say_what_they_wait_for(reader):
    visit(reader, "project 1")
    steps = [reader.locator(f"#p01-{number}") for number in ["05", "07", "09", "13", "15"]]
    answers = [
        "train_rows, test_rows = lh.random_split(len(mass))",
        "m = flipper[train_rows].mean()\n"
        "z_train, z_test = (flipper[train_rows] - m) / 10, (flipper[test_rows] - m) / 10",
        "run = lh.gradient_descent(z_train, mass[train_rows], 0.3, 500)\nhistory = 2 * run.cost",
        "y = mass[test_rows]\nline_miss = lh.rmse(y, run.model.predict(z_test))\n"
        "baseline_miss = np.sqrt(np.mean((y - mass[train_rows].mean()) ** 2))",
        "grams_per_mm, mass_at_210 = run.model.w[0] / 10, run.model.predict([(210 - m) / 10])",
    ]
    enter(steps[0], answers[0])
    expect(checked(steps[1], answers[1])).to_contain_text("train_rows is set in an exercise above")
    expect(checked(steps[0], "train_rows, test_rows = range(270), range(270, 342)")).to_contain_text(
        "Shuffle"
    )
    for step, answer in zip(steps, answers, strict=True):
        expect(checked(step, answer)).to_contain_text("✓ Correct.", timeout=5000)
    visit(reader, "project 1")
    expect(checked(steps[-1])).to_contain_text("✓ Correct.", timeout=5000)
    expect(reader.locator("main")).to_contain_text("Project 1: 5 of 5 solved.")


def test_a_download_keeps_a_repaired_mistake_for_the_teacher(reader, tmp_path):
    visit(reader, 3)
    for letter in "cb":
        reader.locator(f"#c03-38 button[value={letter}]").click()
    work = read_work(downloaded(reader, tmp_path)[0].read_bytes())
    assert work.verdicts == {"rising_loss": True} and work.answered == {"rising_loss"}
    assert work.mistakes == {"rising_loss": {BY_NAME["rising_loss"].mistakes["c"]}}
