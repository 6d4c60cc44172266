"""The real site, built once for all the test workers, and a reader of it in Chromium."""

import json
import os
import shutil
from pathlib import Path

import nbformat
import pytest
from chapters import NUMBERED
from filelock import FileLock
from lab import CHROMIUM
from playwright.sync_api import expect, sync_playwright
from served import serving

ROOT = Path(__file__).parents[1]
PATIENCE_MS = 60_000
STRAYS = {
    "my notes #1.md": b"No title, a [lost link](gone.md), $\\nonsense$ and caf\xe9.\n\n### Deep\n![](gone.png)",
    "docs/empty.md": b"",
    "index.md": b"# Not the front page",
    "notebooks/Untitled.ipynb": b"",
}


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """From a copy of the course, with some stray files in it."""
    from web.builder import build

    shared = tmp_path_factory.getbasetemp()
    root = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "course"
    with FileLock(f"{root}.lock"):
        if not root.exists():
            for folder in ["notebooks", "docs"]:
                shutil.copytree(ROOT / folder, root / folder)
            for name in ["README.md", "CHANGELOG.md"]:
                shutil.copy(ROOT / name, root)
            for name, content in STRAYS.items():
                (root / name).write_bytes(content)
            problems = build(root / "site", root)
            (root / "problems.json").write_text(json.dumps(problems))
    return root / "site"


@pytest.fixture(scope="module")
def address(site):
    with serving(site) as address:
        yield address


@pytest.fixture(scope="module")
def site_browser(site):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture
def new_reader(site_browser, address):
    """Makes a page in a new browser profile. Its scripts must not fail, nor ask for anything but the site."""
    contexts, faults = [], []

    def block(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def make(**options):
        contexts.append(context := site_browser.new_context(base_url=address, **options))
        context.set_default_timeout(PATIENCE_MS)
        context.route(lambda url: url.startswith("http") and not url.startswith(address), block)
        context.on("response", lambda reply: reply.status >= 400 and faults.append(f"missing: {reply.url}"))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def reader(new_reader):
    return new_reader()


def visit(page, number, ending=""):
    """Open a chapter, and wait until its explorers are live."""
    page.goto(f"notebooks/{NUMBERED[number].stem}.html{ending}")
    expect(page.locator("fieldset:disabled")).to_have_count(0)
    return page


def enter(exercise, code):
    exercise.get_by_role("textbox").click()
    exercise.page.keyboard.press("ControlOrMeta+a")
    exercise.page.keyboard.insert_text(code)


def press(exercise, name):
    exercise.get_by_role("button", name=name, exact=True).click()


def checked(exercise, code=None):
    """Put in the code, press Check, and give back the result."""
    if code is not None:
        enter(exercise, code)
    press(exercise, "Check")
    expect(exercise.locator(".waiting")).to_have_count(0)
    return exercise.locator(".result")


def code_in(exercise):
    return "\n".join(exercise.locator(".cm-line").all_text_contents())


def ran(cell, code=None):
    """Put in the code, press Run, and give back the result."""
    if code is not None:
        if not cell.get_by_role("textbox").count():
            press(cell, "Edit")
        enter(cell, code)
    press(cell, "Run")
    expect(cell.locator(".waiting")).to_have_count(0)
    return cell.locator(".result")


def scratch_of(page):
    page.get_by_role("button", name="Scratch").click()
    return page.locator("#scratch")


def downloaded(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    nbformat.validate(notebook := nbformat.read(path, 4))
    return path, notebook
