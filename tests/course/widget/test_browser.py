"""Chapter 3 in real JupyterLab, in headless Chromium."""

import re

import numpy as np
import pytest
from lab import handle, running_lab
from playwright.sync_api import expect

import linreg_helpers as lh
from linreg_helpers import datasets

pytestmark = pytest.mark.only_with_all
x, y = datasets.toy_houses()


@pytest.fixture(scope="module")
def lab():
    with running_lab() as lab:
        lab.open("03_gradient_descent.ipynb")
        lab.run_all()
        yield lab


def wait_for(explorer, words):
    expect(explorer.locator(".reading")).to_contain_text(words, timeout=60_000)


def points(explorer, look):
    """The corners of the first moving line with this look, in the picture's own coordinates."""
    outline = explorer.locator(f".marks path[{look}]").first.get_attribute("d")
    return np.array(re.findall(r"-?[\d.]+", outline), dtype=float).reshape(-1, 2)


def test_both_sliders_move_the_numbers_the_curve_and_the_line(lab):
    explorer = lab.explorer(1)
    wait_for(explorer, "Step 100: w = 2.8770, b = 1.5108, MSE = 10.9197")
    height = explorer.bounding_box()["height"]

    def rise_and_drop():
        line, curve = points(explorer, 'stroke-width="2.2"'), points(explorer, 'stroke="#0072b2"')
        return (line[0, 1] - line[-1, 1]) / (line[-1, 0] - line[0, 0]), curve[-1, 1] - curve[0, 1]

    # The first picture gives the scale of the axes, and the loop then says what the next must show.
    first = lh.gradient_descent(x, y, 0.01, 100)
    scale = np.divide(rise_and_drop(), [first.w[-1, 0], np.log(first.cost[0] / first.cost[-1])])
    for label, keys, rate, steps in [
        ("steps", ["Home", "ArrowRight"], 0.01, 1),
        ("learning rate", ["ArrowRight"] * 10, 10**-1.8, 1),
    ]:
        for key in keys:
            handle(explorer, label).press(key)
        run = lh.gradient_descent(x, y, rate, steps)
        wait_for(explorer, f"w = {run.w[-1, 0]:.4f}, b = {run.b[-1]:.4f}, MSE = {2 * run.cost[-1]:.4f}")
        expected = scale * [run.w[-1, 0], np.log(run.cost[0] / run.cost[-1])]
        assert rise_and_drop() == pytest.approx(expected, rel=0.01)

    knob = handle(explorer, "learning rate").bounding_box()
    lab.page.mouse.move(knob["x"] + 5, knob["y"] + 5)
    lab.page.mouse.down()
    lab.page.mouse.move(knob["x"] + 300, knob["y"] + 5, steps=40)
    lab.page.mouse.up()
    wait_for(explorer, "Diverging: 0.1 is above this data's limit of 0.0581")
    assert explorer.bounding_box()["height"] == height


@pytest.mark.parametrize(("width", "rows"), [(420, 3), (1280, 1)])
def test_marks_lie_exactly_on_their_backdrops_and_panels_stack(lab, width, rows):
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    lab.page.set_viewport_size({"width": width, "height": 720})
    lab.page.wait_for_function(
        """rows => {
            const panels = document.querySelectorAll(".linreg-explorer")[1].querySelectorAll(".panel");
            return new Set([...panels].map((panel) => panel.offsetTop)).size === rows;
        }""",
        arg=rows,
    )
    for panel in lab.explorer(1).locator(".panel").all():
        backdrop, marks = (panel.locator(part).first.bounding_box() for part in ("img", "svg"))
        assert marks == pytest.approx(backdrop, abs=1)
        assert backdrop["x"] + backdrop["width"] < width and backdrop["height"] > 200


def test_sliders_have_names_and_speak_their_real_values(lab):
    explorer = lab.explorer(1)
    rate, steps = (explorer.get_by_role("slider", name=name) for name in ("learning rate", "steps"))
    rate.press("Home")
    steps.press("End")
    expect(rate).to_have_attribute("aria-valuetext", "0.000100")
    expect(steps).to_have_attribute("aria-valuetext", "2,000")


def test_a_click_chooses_the_start_and_play_steps_from_it(lab):
    explorer = lab.explorer(1)
    chart = explorer.locator(".axes").last
    chart.click(position={"x": chart.bounding_box()["width"] * 0.9, "y": 10})
    expect(explorer.locator(".handle")).to_have_attribute("aria-label", re.compile(r"at 6\.\d, 6\.\d"))
    explorer.get_by_role("button", name="Play").click()
    wait_for(explorer, re.compile(r"Step [1-9]:"))
    wait_for(explorer, "Step 2,000:")
    expect(explorer.get_by_role("button", name="Play")).to_be_visible()


def test_a_wrong_sign_typed_into_the_exercise_climbs(lab):
    wait_for(lab.explorer(), "not written yet")
    code = "def step(x, y, w, b, r): e = w * x + b - y; return w + r * np.mean(e * x), b + r * np.mean(e)"
    lab.type_into("def step(", code)
    lab.command("notebook:run-cell")
    lab.select("explore.your_step(")
    lab.command("notebook:run-cell")
    wait_for(lab.explorer(), "walks uphill")


def test_no_error_and_no_raw_latex(lab):
    lab.page.locator("mjx-container").first.wait_for(state="attached")
    assert lab.page.locator('[data-mime-type="application/vnd.jupyter.stderr"], mjx-merror').count() == 0
    assert "\\" not in "".join(lab.page.locator(".jp-RenderedMarkdown").all_inner_texts())
