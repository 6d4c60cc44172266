"""The site's explorers and checks give what the installed package gives."""

import json
import re
import shutil
import subprocess
from contextlib import chdir
from itertools import count
from unittest.mock import Mock

import numpy as np
import pytest
import websocket
from chapters import NUMBERED, WITH_A_COUNT, code_cells, exercise_cells, read
from playwright.sync_api import expect
from scene_cases import right_step
from site_reader import checked, press, visit
from test_repair import checked as installed_feedback

from linreg_course.catalogue import BY_NAME, title
from linreg_course.checker.kinds import Coding, Question
from linreg_helpers.exercises import check, solution

pytestmark = pytest.mark.only_with_all

CHAPTERS = [number for number in NUMBERED if isinstance(number, int) or number == "primer"]
WITH_EXPLORERS = [number for number in CHAPTERS if "explore." in NUMBERED[number].read_text(encoding="utf-8")]
# Keeps what the page asks of its worker, and counts what is still unanswered.
LISTEN = """
Object.assign(window, { actions: [], waiting: 0 });
window.Worker = class extends Worker {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", ({ data }) => data.share || waiting--);
  }
  postMessage(message) {
    waiting++;
    if (typeof message === "string") actions.push(JSON.parse(message)[1].action ?? {});
    super.postMessage(message);
  }
};
"""


def installed_explorers(number, folder):
    """Each explorer's cell id, and the widget that JupyterLab would show."""
    cells, namespace = code_cells(read(number)), {"step": right_step}
    last = max(i for i, cell in enumerate(cells) if "explore." in cell.source)
    for cell in cells[: last + 1]:
        before, found, call = cell.source.partition("explore.")
        if "check(" not in cell.source:
            with chdir(folder):
                exec(before.replace("plt.show()", "plt.close()"), namespace)
            namespace["plots"] = Mock()
        if found:
            yield cell.id, eval(found + call, namespace)


def numbers_in(svg):
    outlines = " ".join(re.findall(r' d="([^"]*)"', svg))
    return np.array(re.findall(r"-?[\d.]+", outlines), dtype=float)


def assert_same(shown, widget):
    shown.page.wait_for_function("waiting === 0")
    expect(shown.locator(".reading > *")).to_have_text(
        [widget.reading.numbers, widget.reading.sentence], timeout=5000
    )
    marks = shown.locator(".marks").evaluate_all("all => all.map(marks => marks.shadowRoot.innerHTML).join()")
    np.testing.assert_allclose(
        numbers_in(marks), numbers_in("".join(widget.stage.view()["marks"])), atol=0.11, rtol=1e-6
    )


@pytest.mark.parametrize("number", WITH_EXPLORERS)
def test_every_explorer_has_the_numbers_and_marks_of_the_package(reader, number, tmp_path):
    reader.add_init_script(LISTEN)
    visit(reader, number)
    if number == 3:
        checked(reader.locator("#c03-27"), solution("step").listing)
    for cell, widget in installed_explorers(number, tmp_path):
        shown = reader.locator(f"#{cell}")
        assert_same(shown, widget)
        for knob, control in zip(shown.locator("input").all(), widget.controls.values(), strict=True):
            if isinstance(control.value, bool):
                knob.click()
                control.value = not control.value
                assert_same(shown, widget)
                continue
            for key in ["Home", "End", "ArrowLeft"]:
                knob.press(key)
                if hasattr(control, "options"):
                    control.index = {"Home": 0, "End": -1, "ArrowLeft": -2}[key] % len(control.options)
                else:
                    place = {"Home": control.min, "End": control.max}.get(
                        key, round(control.max - control.step, 9)
                    )
                    control.value = 10**place if hasattr(control, "base") else place
                assert_same(shown, widget)

        reader.evaluate("actions = []")
        for ring in shown.locator('.handle[tabindex="0"]').all():
            ring.hover(force=True)  # another point may lie on top of it
            box = ring.bounding_box()
            reader.mouse.down()
            reader.mouse.move(box["x"] - 13, box["y"] + 31, steps=3)
            reader.mouse.up()
            reader.keyboard.press("ArrowUp")
            reader.wait_for_function("actions.some(action => action.drag) && actions.at(-1).by && !waiting")
        for button in shown.locator(".bar button[aria-disabled=false]").all()[:1]:
            button.click()
        for action in reader.evaluate("actions"):
            widget.stage.act(action)
        assert_same(shown, widget)
        widget.close()


def as_shown(note):
    return f"{note.title} {note.text.replace('`', '')} {note.listing}"


@pytest.mark.parametrize("number", CHAPTERS[1:])
def test_every_solution_passes_and_slips_get_the_feedback_of_the_package(reader, number):
    visit(reader, number)
    slipped = False  # once a chapter is enough: the checker's own tests try every exercise
    for name, cell in exercise_cells(read(number)).items():
        exercise, shown = BY_NAME[name], reader.locator(f"#{cell.id}")
        press(shown, "Hint")
        expect(shown.locator(".help")).to_contain_text(exercise.hints[0].replace("`", ""))
        press(shown, "Solution")
        worked = shown.locator(".help pre").text_content()
        if exercise.needs:
            expect(shown).to_contain_text(f"It needs {exercise.needs}")
        elif isinstance(exercise, Question):
            for letter in [min(exercise.mistakes), exercise.answer]:
                shown.locator(f"button[value={letter}]").click()
                expect(shown.locator(".result")).to_have_text(as_shown(check(name, letter)))
        else:
            slip = re.sub(r"(?<=[\w)\]]) [-+/] (?=[\w(])", " * ", worked, count=1)
            if isinstance(exercise, Coding) and slip != worked and not slipped:
                slipped = True
                expect(checked(shown)).to_contain_text("Not attempted yet")
                # The last digit of the example's numbers may be rounded the other way.
                wanted = as_shown(installed_feedback(slip)).partition("expected:")[0]
                expect(checked(shown, slip)).to_contain_text(wanted, use_inner_text=True, timeout=5000)
            expect(checked(shown, worked)).to_contain_text("✓ Correct.", timeout=5000)
    possible = sum(not exercise.needs for exercise in WITH_A_COUNT[number])
    expect(reader.locator("main")).to_contain_text(
        f"{title(number).capitalize()}: {possible} of {possible} solved."
    )
    expect(reader.locator("#menu [aria-current=page] small")).to_have_text(f"{possible}/{possible} ✓")


SMOKE = """(async () => {
  const until = async (test) => { while (!test()) await new Promise((done) => setTimeout(done, 100)); };
  const [explorer, exercise] = ["c00-04", "c00-08"].map((id) => document.getElementById(id));
  await until(() => !explorer.querySelector("fieldset").disabled);
  const steps = explorer.querySelectorAll("input")[1];
  steps.value = steps.max;
  steps.dispatchEvent(new Event("input"));
  exercise.querySelector("button.main").click();
  await until(() => exercise.querySelector(".feedback"));
  return explorer.querySelector(".reading").textContent + exercise.querySelector(".feedback").textContent;
})()"""


def test_firefox_moves_a_slider_and_checks_an_answer(address, tmp_path):
    """Over WebDriver BiDi, since Playwright drives only its own build of Firefox."""
    firefox = shutil.which("firefox") or shutil.which("firefox-esr")
    assert firefox, "needs firefox on PATH"
    command = [firefox, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            listening = next(line for line in process.stderr if "BiDi listening" in line).split()[-1]
            socket, ids = (
                websocket.create_connection(f"{listening}/session", 120, suppress_origin=True),
                count(),
            )

            def call(method, **params):
                socket.send(json.dumps({"id": next(ids), "method": method, "params": params}))
                return json.loads(socket.recv())["result"]

            call("session.new", capabilities={})
            tab = call("browsingContext.create", type="tab")
            call(
                "browsingContext.navigate",
                **tab,
                url=f"{address}notebooks/00_start_here.html",
                wait="complete",
            )
            said = call("script.evaluate", expression=SMOKE, target=tab, awaitPromise=True)["result"]["value"]
            socket.close()
        finally:
            process.terminate()
    assert "w = 2.3306, b = 5.1628" in said and "try moving the brackets" in said
