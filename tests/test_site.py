"""Build the real site, serve it on loopback and read it in Chromium."""

import functools
import os
import runpy
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[1]
CHAPTERS = sorted(ROOT.glob("notebooks/*.ipynb"))
SOURCES = [ROOT / "README.md", *CHAPTERS, *sorted(ROOT.glob("docs/*.md"))]
CHROMIUM = shutil.which("chromium")

pytestmark = pytest.mark.skipif(
    not (CHROMIUM and find_spec("myst_nb")) and not os.environ.get("CI"),
    reason='needs chromium on PATH, and pip install -e ".[site]"',
)


def page_of(source):
    return source.relative_to(ROOT).with_suffix(".html").as_posix()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    site = tmp_path_factory.mktemp("built") / "site"
    runpy.run_path(str(ROOT / "tools" / "build_site.py"))["build"](site)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def site_browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture
def reader(site_browser, address):
    """A page whose every request must go to the site and be answered."""
    page = site_browser.new_page(base_url=address)
    faults = []

    def block(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    page.route(lambda url: not url.startswith(address), block)
    page.on("response", lambda response: response.status >= 400 and faults.append(f"missing: {response.url}"))
    yield page
    page.close()
    assert faults == []


def test_the_front_page_leads_to_every_chapter_and_docs_page(reader):
    reader.goto("index.html")
    for source in SOURCES[1:]:
        expect(reader.locator(f'.bd-docs-nav a[href="{page_of(source)}"]')).to_have_count(1)


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.name)
def test_maths_and_pictures_show(reader, source):
    reader.goto(page_of(source))
    expect(reader.locator("article .math:not(:has(mjx-container))")).to_have_count(0, timeout=60_000)
    assert reader.locator("mjx-merror").all_text_contents() == []
    assert reader.evaluate("[...document.querySelectorAll('article img')].every(img => img.naturalWidth > 0)")
    if source in CHAPTERS:
        outputs = [output for cell in nbformat.read(source, 4).cells for output in cell.get("outputs", [])]
        stored = sum("image/png" in output.get("data", {}) for output in outputs)
        expect(reader.locator("article .cell_output img")).to_have_count(stored)


def test_search_finds_a_chapter(reader):
    reader.goto("search.html?q=gradient")
    expect(reader.locator("#search-results a[href*='03_gradient_descent']").first).to_be_visible(
        timeout=60_000
    )
