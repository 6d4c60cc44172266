"""Present every chapter in Chromium. After editing a notebook, run tools/fit_slides.py on it."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
import pytest
from playwright.sync_api import expect

sys.path.insert(0, str(Path(__file__).parents[1] / "tools"))

from lab import CHROMIUM, NOTEBOOKS, Lab, handle, running_lab
from slideshow import HEIGHT, MARGIN, STYLE, STYLE_KEY, WIDTH, go_to, on_screen, presenting

CHAPTERS = sorted(path.name for path in NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
DESCENT = "03_gradient_descent.ipynb"

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs chromium on PATH")


@pytest.fixture(scope="module")
def lab() -> Iterator[Lab]:
    with running_lab(WIDTH, HEIGHT) as running:
        yield running


def fitted_cells(lab: Lab, name: str) -> list[Any]:
    notebook: Any = nbformat.read(lab.folder / name, as_version=4)
    fitted = notebook.metadata.get(STYLE_KEY) == STYLE and all(
        "slideshow" in c.metadata for c in notebook.cells
    )
    assert fitted, f"run: python tools/fit_slides.py notebooks/{name}"
    return notebook.cells


def font_size(lab: Lab, selector: str) -> float:
    return lab.page.locator(selector).first.evaluate("part => parseFloat(getComputedStyle(part).fontSize)")


@pytest.mark.parametrize("name", CHAPTERS, ids=lambda name: "11_pytorch" if name.startswith("11") else name)
def test_every_slide_fits(lab: Lab, name: str) -> None:
    cells = fitted_cells(lab, name)
    starts = [index for index, cell in enumerate(cells) if cell.metadata.slideshow.slide_type == "slide"]
    faults = []
    with presenting(lab, name):
        for start, end in zip(starts, [*starts[1:], len(cells)], strict=True):
            go_to(lab, end - 1)
            boxes = on_screen(lab)
            assert [box.index for box in boxes] == list(range(start, end))
            if boxes[0].top < MARGIN - 1 or boxes[-1].bottom > HEIGHT - MARGIN + 1:
                faults.append(f"the slide from {cells[start].id} runs off the screen")
            faults += [f"{cells[box.index].id} is clipped" for box in boxes if box.clipped]
    assert not faults


def test_arrow_keys_move_a_slider_and_space_moves_on(lab: Lab) -> None:
    index = next(i for i, cell in enumerate(fitted_cells(lab, DESCENT)) if "explore.descent(" in cell.source)
    with presenting(lab, DESCENT):
        go_to(lab, index - 1)
        lab.page.keyboard.press("ArrowRight")
        explorer = lab.explorer()
        path = explorer.locator("svg").inner_html()
        handle(explorer, "steps").click()
        for key, step in [("ArrowRight", 150), ("ArrowRight", 200), ("ArrowLeft", 150)]:
            lab.page.keyboard.press(key)
            expect(explorer.locator(".reading")).to_contain_text(f"Step {step}:")
            expect(explorer).to_be_in_viewport(ratio=0.99)
        assert explorer.locator("svg").inner_html() != path
        lab.page.keyboard.press("Space")
        expect(explorer).to_be_hidden()


def test_type_is_large_only_while_presenting(lab: Lab) -> None:
    fitted_cells(lab, DESCENT)
    smallest = {".jp-RenderedMarkdown p": 22, ".jp-CodeCell .cm-line": 18, ".reading": 22, ".feedback": 22}
    with presenting(lab, DESCENT):
        assert all(font_size(lab, part) >= size for part, size in smallest.items())
    assert all(font_size(lab, part) <= 14 for part in smallest if part != ".reading")
