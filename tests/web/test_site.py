"""The site's pages as they are read: their text, pictures, menu and search, on a phone and on paper."""

import json
import os
import re
import subprocess
import sys
from urllib.parse import urlencode

import nbformat
import pytest
from chapters import IN_ORDER, NOTEBOOKS, NUMBERED
from playwright.sync_api import expect
from site_reader import ROOT, checked, press, ran, scratch_of, visit

pytestmark = pytest.mark.only_with_all

SOURCES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *NOTEBOOKS, *sorted(ROOT.glob("docs/*.md"))]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
IMPOSSIBLE = re.compile(
    r"(?i)\brun (the|this|that|its|all|each) (\w+ )?cells?\b|\brun (it|this|them) (again|once|from)|new cell"
    r"|in a cell|jupyterlab|kernel|\b(hint|solution)\(|double-click|change the last cell|file list"
)


def page_of(source):
    return source.relative_to(ROOT).with_suffix(".html").as_posix()


def accessibility_faults(page):
    page.add_script_tag(path=ROOT / "web/node_modules/axe-core/axe.min.js")
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(results => results.violations)")
    return [(fault["id"], node["html"][:150]) for fault in found for node in fault["nodes"]]


def test_only_a_stray_file_has_problems_and_it_is_still_a_page(site, reader):
    problems = json.loads((site.parent / "problems.json").read_text())
    assert {name: len(found) for name, found in problems.items() if found} == {"my notes #1.md": 3}
    reader.goto("index.html")
    expect(reader.locator("h1")).to_have_text("Linear regression, from the ground up")
    reader.get_by_role("button", name="Menu").click()
    reader.get_by_role("link", name="my notes #1").click()
    expect(reader.locator("main")).to_contain_text("No title, a lost link")


def test_without_npm_the_build_says_what_to_install(tmp_path):
    build = [sys.executable, ROOT / "tools" / "build_site.py"]
    result = subprocess.run(
        build, env=os.environ | {"PATH": str(tmp_path)}, capture_output=True, text=True, cwd=tmp_path
    )
    assert result.returncode == 1 and "Install Node.js" in result.stderr


def test_the_menu_has_every_page_with_the_chapters_in_order(reader):
    reader.goto("index.html")
    links = [link.get_attribute("href") for link in reader.locator("#menu > ul > li > a").all()]
    assert links[: len(IN_ORDER)] == [page_of(NUMBERED[number]) for number in IN_ORDER]
    assert set(map(page_of, SOURCES)) <= set(links)
    reader.get_by_role("link", name="Start the course").click()
    expect(reader.locator("#menu [aria-current=page]")).to_have_text("0. Start here")


def test_the_menu_shows_the_readers_place_and_the_front_page_goes_back_to_it(reader):
    visit(reader, 17)
    expect(reader.locator("#menu [aria-current=page]")).to_be_in_viewport()
    section = reader.locator("#contents a").nth(3)
    title, anchor = section.text_content(), section.get_attribute("href")
    section.click()
    expect(reader.locator("#contents [aria-current]")).to_have_text(title)
    reader.goto("index.html")
    expect(reader.locator(".map a[href*='17_']")).to_contain_text("Solved: 0 of 6")
    reader.get_by_role("link", name="Continue").click()
    expect(reader.locator(anchor)).to_be_in_viewport()
    reader.locator("#c17-07 [role=textbox]").fill("def sigmoid(z): return 1 / (1 + np.exp(-z))")
    checked(reader.locator("#c17-07"))
    reader.goto("index.html")
    expect(reader.locator(".map a[href*='17_'] progress")).to_have_attribute("value", "1")


def test_the_front_page_plays_before_python_has_arrived_and_then_goes_on_live(reader):
    held = []
    reader.context.route(re.compile("libraries.bin"), lambda route: held.append(route))
    reader.goto("index.html")
    reading, rate = reader.locator(".reading b"), reader.get_by_role("slider", name="learning rate")
    expect(reading).to_contain_text(re.compile("Step [2-9]:"))
    reader.get_by_role("button", name="Pause").click()
    reader.wait_for_function("document.querySelector('.controls progress').value > 0.5")
    expect(rate).to_be_disabled()
    step = reading.text_content()
    while not held:
        reader.wait_for_timeout(50)
    held[0].continue_()
    expect(rate).to_be_enabled()
    expect(reading).to_have_text(step)
    rate.press("ArrowRight")
    expect(reading).not_to_have_text(step)
    expect(reading).to_contain_text(step.partition(":")[0])
    assert accessibility_faults(reader) == []


def test_the_libraries_are_pinned_with_no_download_address():
    wanted, lock = (
        json.loads((ROOT / "web" / f"{name}.json").read_text()) for name in ["package", "package-lock"]
    )
    assert lock["packages"][""]["dependencies"] == wanted["dependencies"]
    assert [name for name, package in lock["packages"].items() if "resolved" in package] == []


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.name)
def test_a_page_is_whole_and_accessible_on_a_phone(new_reader, source):
    page = new_reader(**PHONE, color_scheme=["light", "dark"][SOURCES.index(source) % 2])
    page.context.route(
        re.compile("worker.js"), lambda route: route.fulfill(body="", content_type="text/javascript")
    )
    page.goto(page_of(source))  # with a Python that never arrives, which saves minutes
    assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [390, 390]
    page.evaluate(
        "Promise.all([...document.images].map((image) => ((image.loading = 'eager'), image.decode())))"
    )
    assert page.evaluate("[...document.images].every((image) => image.getBoundingClientRect().right <= 390)")
    expect(page.locator(":is(.formula, .symbols):not(:has(.katex))")).to_have_count(0)
    page.wait_for_function(
        """[...document.querySelectorAll('.wide:not(details *)')].every(part =>
            part.scrollWidth <= part.clientWidth + 2 || /scrolls/.test(getComputedStyle(part, '::after').content))"""
    )
    assert accessibility_faults(page) == []
    for stage in page.locator(".linreg-stage").all():  # whole on the screen, with its controls and its words
        assert (
            stage.bounding_box()["height"]
            < PHONE["viewport"]["height"] - page.locator("header").bounding_box()["height"]
        )
    for panel in page.locator(".linreg-stage .panel").all():
        assert panel.bounding_box()["width"] > 180

    if source in NOTEBOOKS:
        outputs = [output for cell in nbformat.read(source, 4).cells for output in cell.get("outputs", [])]
        stored = sum("image/png" in output.get("data", {}) for output in outputs)
        expect(page.locator(".output img[alt]:not([alt='']), .linreg-stage")).to_have_count(stored)
        expect(page.locator("main a[href$='install.html']")).to_have_count(1)
        said = page.locator("main :is(p, li, summary, .reading, .feedback)").all_text_contents()
        exercises = json.loads(page.locator("#chapter").text_content())["exercises"].values()
        said += [text for each in exercises for text in [*each["hints"], each["solution"]]]
        assert [text for text in said if IMPOSSIBLE.search(text)] == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_feedback_slides_and_search_are_accessible_in_each_theme(new_reader, theme):
    page = visit(new_reader(color_scheme=theme), 3)
    checked(page.locator("#c03-15"), "def gradient(x, y, w, b):\n    print('a', 1)  # b\n    return w, b")
    checked(page.locator("#c03-18"), "answer = (")
    press(page.locator("#c03-15"), "Solution")
    page.locator("#c03-38 .choices button").first.click()
    ran(page.locator("#c03-20"), "def descend(x, y, learning_rate, steps): pass")
    ran(scratch_of(page), "1 / 0")
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Present").click()
    assert accessibility_faults(page) == []
    page.goto("search.html?q=slope")
    assert accessibility_faults(page) == []


def test_the_chosen_theme_lasts(reader):
    reader.goto("index.html")
    background = "getComputedStyle(document.documentElement).backgroundColor"
    light = reader.evaluate(background)
    reader.get_by_role("button", name="Dark theme").click()
    dark = reader.evaluate(background)
    reader.goto("docs/install.html")
    assert reader.evaluate(background) == dark != light


def swipe(page, start, way):
    finger = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.6), ("touchMove", 1)]:
        place = {"x": start["x"] + 12 + share * way[0], "y": start["y"] + 12 + share * way[1]}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [place]})
    page.wait_for_timeout(200)  # so that the page does not glide on
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_drags_a_ring_scrolls_over_the_other_points_and_taps_to_choose_one(new_reader):
    page = visit(new_reader(**PHONE), 2)
    explorer = page.locator("#c02-30")
    reading, house = (
        explorer.locator(".reading b"),
        explorer.locator(".panel").first.locator(".handle").nth(2),
    )
    explorer.evaluate("part => part.scrollIntoView()")
    before, top = reading.text_content(), page.evaluate("scrollY")
    swipe(page, house.bounding_box(), (0, 80))
    assert page.evaluate("scrollY") < top and reading.text_content() == before

    house.tap()
    expect(house).to_have_attribute("tabindex", "0")
    top = page.evaluate("scrollY")
    swipe(page, house.bounding_box(), (0, -60))
    expect(reading).not_to_have_text(before)
    assert page.evaluate("scrollY") == top


@pytest.mark.parametrize(
    ("symbol", "spellings"),
    [("R²", ["R^2", "R squared", "r-squared", "r2", "R**2"]), ("λ", ["lambda", "Lambda"])],
)
def test_search_finds_a_symbol_however_it_is_typed(reader, symbol, spellings):
    found = []
    for query in [symbol, *spellings]:
        reader.goto(f"search.html?{urlencode({'q': query})}")
        found.append(reader.locator("#results a").all_text_contents())
    assert len(found[0]) > 5 and all(each == found[0] for each in found)


def test_search_finds_a_section_and_shows_only_prose(reader, site):
    reader.goto("README.html")
    reader.get_by_role("searchbox").fill("chain rule")
    reader.keyboard.press("Enter")
    expect(reader.locator("#results a").first).to_have_text("3. Gradient descent › A formula for the slope")
    reader.locator("#results a").first.click()
    expect(reader.locator("#a-formula-for-the-slope")).to_be_in_viewport()

    reader.goto("search.html?q=<img src=x> (")
    expect(reader.get_by_role("status")).to_have_text("No results for “<img src=x> (”.")
    entries = reader.evaluate("searchIndex.filter(entry => /^notebooks|formulas/.test(entry.id))")
    assert len(entries) > 200
    assert [
        e for e in entries if re.search(r"\\[a-z]|[_^]\{|Skip to|Licences of", e["title"] + e["text"])
    ] == []


def test_a_handout_has_the_lesson_and_no_controls(new_reader):
    page = visit(new_reader(color_scheme="dark"), 3, "?present")
    page.emulate_media(media="print")
    expect(page.locator(":is(button:not(.choices *), input, nav, summary):visible")).to_have_count(0)
    expect(page.locator(".slide:not(:visible), .panel:not(:visible)")).to_have_count(0)
    expect(page.locator("html")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_opened_as_a_file_it_can_be_read_and_says_why_it_is_not_live(reader, site):
    reader.goto((site / page_of(NUMBERED[3])).as_uri())
    expect(reader.locator("#c03-29 .marks path").first).to_be_attached()
    expect(reader.locator("#c03-29")).to_contain_text("only for a page from a web server")
    reader.goto(f"{(site / 'search.html').as_uri()}?q=gradient")
    expect(reader.locator("#results a").first).to_be_visible()
