"""The site's pages as they are read: their text, pictures, menu and search, on a phone and on paper."""

import json
import os
import re
import subprocess
import sys

import nbformat
import pytest
from chapters import IN_ORDER, NOTEBOOKS, NUMBERED
from playwright.sync_api import expect
from site_reader import ROOT, checked, press, visit

pytestmark = pytest.mark.only_with_all

SOURCES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *NOTEBOOKS, *sorted(ROOT.glob("docs/*.md"))]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
IMPOSSIBLE = re.compile(
    r"(?i)\brun (the|this|that|its|all|each) (\w+ )?cells?\b|\brun (it|this|them) (again|once|from)|new cell"
    r"|in a cell|jupyterlab|kernel|\?\?|\b(hint|solution)\(|double-click|change the last cell|file list"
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
    links = [link.get_attribute("href") for link in reader.locator("#menu li a").all()]
    assert links[: len(IN_ORDER)] == [page_of(NUMBERED[number]) for number in IN_ORDER]
    assert set(map(page_of, SOURCES[1:])) <= set(links)
    reader.get_by_role("link", name="Start the course").click()
    expect(reader.locator("#menu [aria-current]")).to_have_text("0. Start here")


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.name)
def test_a_page_is_whole_and_accessible_on_a_phone(new_reader, source):
    page = new_reader(**PHONE, color_scheme=["light", "dark"][SOURCES.index(source) % 2])
    page.goto(page_of(source))
    expect(page.locator("fieldset:disabled")).to_have_count(0)
    assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [390, 390]
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    expect(page.locator(":is(.formula, .symbols):not(:has(.katex))")).to_have_count(0)
    page.wait_for_function(
        """[...document.querySelectorAll('.wide:not(details *)')].every(part =>
            part.scrollWidth <= part.clientWidth + 2 || /scrolls/.test(getComputedStyle(part, '::after').content))"""
    )
    assert accessibility_faults(page) == []
    for panel in page.locator(".linreg-stage .panel").all():
        assert panel.bounding_box()["height"] > 200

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


def test_a_finger_drags_a_ring_in_a_stacked_panel(new_reader):
    page = visit(new_reader(**PHONE), 3)
    explorer = page.locator("#c03-29")
    assert len({panel.bounding_box()["y"] for panel in explorer.locator(".panel").all()}) == 3
    ring = explorer.locator(".handle")
    ring.scroll_into_view_if_needed()
    box, before, top = (
        ring.bounding_box(),
        explorer.locator(".reading").inner_text(),
        page.evaluate("scrollY"),
    )
    finger = page.context.new_cdp_session(page)
    for kind, way in [("touchStart", 0), ("touchMove", 30), ("touchMove", 60)]:
        place = {"x": box["x"] + 12 + way, "y": box["y"] + 12 - way}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [place]})
    expect(explorer.locator(".reading")).not_to_have_text(before, use_inner_text=True)
    assert page.evaluate("scrollY") == top


def test_search_finds_a_section_and_shows_only_prose(reader, site):
    reader.goto("index.html")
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
