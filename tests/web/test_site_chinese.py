"""The site's Chinese edition."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from chapters import NOTEBOOKS, NUMBERED
from lab import compose
from playwright.sync_api import expect
from site_reader import ROOT, checked, code_in, enter, press, visit

pytestmark = pytest.mark.only_with_all

PARTS = (
    ".slide, .task, .kind, .predict, .answer, .lead, .onward a, .lesson, .needs, .choices, #contents a, img"
)
MSE = "def mse(y, y_pred):\n    return np.mean((y_pred - y) ** 2)"


def press_link(page, name):
    """As a reader does. Playwright's own click would first scroll toward the header."""
    box = page.locator("header").get_by_role("link", name=name).bounding_box()
    with page.expect_navigation():
        page.mouse.click(box["x"] + 5, box["y"] + 5)


def test_each_page_has_the_english_pages_parts_and_anchors(site):
    def outline(folder, notebook):
        page = BeautifulSoup((folder / f"notebooks/{notebook.stem}.html").read_text("utf-8"), "html.parser")
        lessons = json.loads(page.select_one("#chapter").text)["lessons"]
        parts = [(part.name, part.get("class"), part.get("href")) for part in page.select(PARTS)]
        runs = [cell for cell in lessons if lessons[cell].get("runs")]
        return parts, runs, [part["id"] for part in page.select("main [id]")]

    for notebook in NOTEBOOKS:
        assert outline(site / "zh", notebook) == outline(site, notebook), notebook.name


def test_the_switch_keeps_the_place_and_the_answers_and_python_is_not_downloaded_again(reader):
    addresses = set()
    reader.context.on("request", lambda request: addresses.add(request.url))
    exercise = visit(reader, 2).locator(".task:has(#exercise-mse) .exercise")
    expect(checked(exercise, MSE)).to_contain_text("Correct")
    exercise.evaluate("exercise => exercise.scrollIntoView({block: 'center'})")
    press_link(reader, "中文")
    expect(reader.locator("html")).to_have_attribute("lang", "zh")
    expect(exercise).to_be_in_viewport()
    assert code_in(exercise) == MSE
    expect(reader.locator("#menu [aria-current=page]")).to_have_text(re.compile(r"2\. 代价曲面 1/\d"))

    enter(exercise, MSE.replace("mean", "sum"))
    press(exercise, "检查")
    expect(exercise.locator(".feedback")).to_contain_text("还不对")
    expect(reader.locator(".progress")).to_contain_text("已完成 1 题")
    assert len([address for address in addresses if "libraries.bin" in address]) == 1
    press_link(reader, "English")
    expect(exercise).to_be_in_viewport()
    assert "np.sum" in code_in(exercise)


def test_an_input_method_types_once_and_its_punctuation_is_named(reader):
    reader.goto(f"zh/notebooks/{NUMBERED[2].stem}.html")
    exercise = reader.locator(".task:has(#exercise-mse) .exercise")
    enter(exercise, "# ")
    compose(reader, "junfangwucha", "均方误差")
    reader.keyboard.type("\nprint")
    compose(reader, "(", "（")
    reader.keyboard.type("1)")
    reader.keyboard.press("Shift+Enter")
    expect(exercise.locator(".feedback")).to_contain_text(re.compile("（.*全角"))
    reader.reload()
    assert code_in(exercise) == "# 均方误差\nprint（1)"


@pytest.mark.parametrize(
    ("query", "chapter"),
    [
        ("学习率", 3),
        ("梯度下降法", 3),
        ("什么是过拟合", 1),
        ("岭回归", 8),
        ("正规方程", 4),
        ("p值", 13),
        ("对撞变量", 16),
        ("overfitting", 1),
    ],
)
def test_search_finds_chinese_words(reader, query, chapter):
    reader.goto(f"zh/search.html?q={query}")
    best = [link.get_attribute("href") for link in reader.locator("#results a").all()[:5]]
    assert any(NUMBERED[chapter].stem in address for address in best), best
    expect(reader.locator("#results mark").first).to_be_visible()
    assert max(map(len, reader.locator("#results p").all_text_contents())) < 320


@pytest.mark.parametrize("name", ["index.html", "README.html", f"notebooks/{NUMBERED[3].stem}.html"])
def test_a_page_fits_a_small_phone_with_its_switch(new_reader, name):
    page = new_reader(viewport={"width": 360, "height": 640}, is_mobile=True)
    for folder, other in [("", "中文"), ("zh/", "English")]:
        page.goto(folder + name)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        expect(page.locator("header").get_by_role("link", name=other)).to_be_in_viewport(ratio=1)
        expect(page.locator("#theme")).to_be_in_viewport(ratio=1)


def test_an_untouched_notebook_of_the_other_language_holds_no_work(reader):
    visit(reader, 2).locator("input[type=file]").set_input_files(ROOT / "notebooks/zh" / NUMBERED[2].name)
    expect(reader.locator("#warnings")).to_contain_text("No work was loaded")
