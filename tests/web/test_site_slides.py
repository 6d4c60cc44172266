"""A teacher presents a chapter."""

import re
from itertools import pairwise

import pytest
from chapters import NUMBERED
from playwright.sync_api import expect
from site_reader import checked, code_in, enter, visit

pytestmark = pytest.mark.only_with_all

PROJECTOR = {"viewport": {"width": 1000, "height": 600}}
# The slide's number, and the part of its height that is on the screen.
SEEN = """() => {
  const box = (part) => document.querySelector(part).getBoundingClientRect();
  const [slide, screen] = [box(".slide.current"), box("main")];
  const number = parseInt(document.getElementById("place").textContent);
  return [number, screen.top - slide.top, screen.bottom - slide.top, slide.height];
}"""


def test_slides_turn_with_keys_that_nothing_else_wants(new_reader):
    page = visit(new_reader(**PROJECTOR), 3, "?present#exercise-gradient")
    gradient, explorer = page.locator("#c03-15"), page.locator("#c03-29")
    heading = page.locator(".slide:visible :is(h1, h2, h3)").first
    enter(gradient, "def gradient(x, y, w, b):\n    return w, b")
    for key in ["ArrowLeft", "ArrowRight", "Space", "Shift+Enter"]:
        page.keyboard.press(key)
    expect(gradient.locator(".feedback b")).to_be_in_viewport(ratio=1)
    expect(heading).to_contain_text("Both slopes at once")
    for _ in range(3):  # a clicker's key, with the cursor still in the code
        if "Take a step" not in heading.text_content():
            page.keyboard.press("PageDown")
    page.reload()
    expect(heading).to_have_text("Take a step")

    visit(page, 3, "?present#the-learning-rate")
    explorer.get_by_role("slider", name="steps").press("ArrowRight")
    explorer.locator(".handle").press("ArrowRight")
    explorer.get_by_role("slider", name="steps").focus()
    page.locator("main").evaluate("main => main.scrollTo(0, 0)")
    page.keyboard.press("PageDown")  # a clicker's key, which is not the slider's
    expect(heading).to_have_text("The learning rate")
    expect(explorer.locator(".reading")).to_contain_text("Step 150")
    for part in ["fieldset", ".reading"]:
        expect(explorer.locator(part)).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")
    expect(page.locator("#the-learning-rate")).to_be_in_viewport()
    expect(page.locator("header")).to_be_visible()


@pytest.mark.parametrize("number", NUMBERED)
def test_a_question_is_on_one_slide_with_its_picture_and_its_answer(site, number):
    from bs4 import BeautifulSoup

    page = BeautifulSoup((site / f"notebooks/{NUMBERED[number].stem}.html").read_bytes(), "html.parser")
    slides = page.select(".slide")
    assert len(slides) > 3
    for slide in slides:
        assert slide.select_one(":scope > :not(.task), :scope > .task > *").name in ("h1", "h2", "h3")
        if slide.find("strong", string=re.compile("Predict first")):
            assert slide.select(".linreg-explorer, .output, .exercise, details"), slide.find().text
        if explorer := slide.select_one(".linreg-explorer"):
            assert explorer.find_previous("p") in slide.select("p"), slide.find().text


@pytest.mark.parametrize("key", ["ArrowRight", "PageDown", "Space", "Next"])
def test_every_way_forward_shows_all_of_every_slide(new_reader, key):
    page = visit(new_reader(**PROJECTOR), 3, "?present")
    page.evaluate(
        "Promise.all([...document.images].map((image) => ((image.loading = 'eager'), image.decode())))"
    )
    views = [page.evaluate(SEEN)]
    while len(views) < 2 or views[-1] != views[-2]:
        if key == "Next":
            page.get_by_role("button", name="Next").click()
        else:
            page.keyboard.press(key)
        views.append(page.evaluate(SEEN))
    for (slide, _, bottom, height), (next_slide, next_top, _, _) in pairwise(views):
        assert next_top <= bottom if next_slide == slide else bottom >= height - 8 and next_slide == slide + 1
    assert views[-1][0] == page.locator(".slide").count() < len(views) - 5


def test_the_class_sees_none_of_the_teachers_work_and_that_work_survives(reader):
    gradient, mine = visit(reader, 3).locator("#c03-15"), "def gradient(x, y, w, b):\n    return 'mine'"
    starter = code_in(gradient)
    checked(gradient, mine)
    reader.get_by_role("button", name="Present").click()
    assert code_in(gradient) == starter
    visit(reader, 3, "?present#exercise-gradient")
    assert code_in(gradient) == starter
    expect(gradient.locator(".result")).to_have_text("")
    expect(checked(gradient, "shown = 1")).to_contain_text("It comes back when you leave")
    reader.get_by_role("button", name="Leave").click()
    assert code_in(gradient) == mine
    assert code_in(visit(reader, 3).locator("#c03-15")) == mine
