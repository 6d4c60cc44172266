"""Mouse, finger and keyboard on the pictures, in real JupyterLab."""

import pytest
from lab import CURRENT, running_lab
from playwright.sync_api import expect

pytestmark = pytest.mark.only_with_all
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lab():
    with running_lab() as lab:
        lab.page.on("dialog", lambda dialog: dialog.accept())
        yield lab


def first_explorer(lab, name):
    lab.open(name)
    lab.run_all()
    lab.page.evaluate("new Promise((done) => setTimeout(done, 1000))")  # Run All ends by scrolling
    return lab.explorer()


def centre(element):
    element.hover()  # waits until it has stopped moving
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *places):
    """Put a finger down, move it through the places, and lift it."""
    screen = page.context.new_cdp_session(page)
    for i, (x, y) in enumerate(places):
        kind = "touchMove" if i else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_line_follows_mouse_finger_and_keys_and_the_sliders_follow_the_line(lab):
    explorer, page = first_explorer(lab, "01_model_and_data.ipynb"), lab.page
    left, right = explorer.locator(".handle").all()
    (weight, bias), reading = explorer.locator(".widget-readout").all(), explorer.locator(".reading")
    pixels = explorer.locator(".axes").bounding_box()["height"] / (
        1.24 * 32.11
    )  # for a price of 1: the dearest is 32.11

    x, y = centre(right)
    page.mouse.down()
    page.mouse.move(x - 30, y - 15 * pixels, steps=50)
    page.mouse.up()
    expect(weight).to_have_text("2.50")
    expect(reading).to_contain_text("ŷ = 2.5x + 7.8")

    x, y = centre(left)
    touch(page, *[(x, y + 5 * pixels * k / 10) for k in range(11)])
    expect(reading).to_contain_text("ŷ = 3x + 2.8")
    expect(bias).to_have_text("2.8")

    cell = page.evaluate(f"{CURRENT}.content.activeCellIndex")
    for key in ["Tab", "ArrowDown", "ArrowDown", "Shift+ArrowDown"]:
        page.keyboard.press(key)
    expect(reading).to_contain_text("ŷ = 2.65x + 2.8")
    expect(right).to_be_focused()
    assert page.evaluate(f"{CURRENT}.content.activeCellIndex") == cell


def test_points_are_added_by_a_tap_and_removed_by_key_or_button(lab):
    explorer, page = first_explorer(lab, "04_normal_equation.ipynb"), lab.page
    points = explorer.locator(".handle")
    x, y = centre(explorer.locator(".axes").first)
    touch(page, (x + 120, y + 60))
    expect(points).to_have_count(4)
    explorer.get_by_role("button", name="Add a point").press("Enter")
    expect(points).to_have_count(5)
    explorer.get_by_role("button", name="Remove the ringed point").click()
    expect(points).to_have_count(4)
    points.last.press("Delete")
    expect(explorer.locator(".reading")).to_contain_text("3.00 ÷ 2.00 = 1.50")
    lab.select("explore.normal_equation(")
    source = [cell["source"] for cell in lab.cells()]
    explorer.locator(".axes").first.click(position={"x": 30, "y": 30})
    expect(points.nth(3)).to_be_focused()
    page.keyboard.press("Backspace")
    expect(points).to_have_count(3)
    for key in ["PageDown", "ArrowLeft", "ArrowLeft"]:
        page.keyboard.press(key)
    expect(points.first).to_have_attribute("aria-label", "Point 1, at 0, 2")
    assert [cell["source"] for cell in lab.cells()] == source
