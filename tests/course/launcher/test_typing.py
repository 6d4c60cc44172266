"""Working in JupyterLab as a learner does: with the course's own settings, a small window, and the keys."""

import pytest
from chapters import read
from lab import running_lab
from playwright.sync_api import expect

pytestmark = pytest.mark.only_with_all


@pytest.fixture(scope="module")
def lab():
    with running_lab(1366, 768, settings={}) as lab:
        yield lab


def test_shift_enter_leaves_the_first_sliders_in_view(lab):
    lab.open("00_start_here.ipynb")
    lab.select("explore.descent(")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.page.locator(".linreg-explorer .reading")).to_be_visible(timeout=60_000)
    lab.page.wait_for_function("document.querySelector('.linreg-explorer img').naturalHeight")
    expect(lab.page.locator(".linreg-explorer .noUi-handle").first).to_be_in_viewport()


def test_an_answer_typed_after_a_save_changes_its_own_cell_alone(lab):
    lab.open("03_gradient_descent.ipynb")
    lab.page.keyboard.press("ControlOrMeta+s")
    lab.type_into("def gradient(", typed := "dw, db = added * my_max, 0")
    before = [(cell.cell_type, cell.source) for cell in read(3).cells]
    assert [(cell["cell_type"], cell["source"]) for cell in lab.cells()] == [
        (kind, typed if source.startswith("def gradient(") else source) for kind, source in before
    ]
