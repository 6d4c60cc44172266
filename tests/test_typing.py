"""Working in JupyterLab as a learner does: with the course's own settings, a small window, and the keys."""

import pytest
from chapters import read
from lab import CURRENT, running_lab
from playwright.sync_api import expect
from test_browser import pytestmark  # noqa: F401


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


@pytest.mark.parametrize("slip", ["path = 'hoses.csv'; datasets.peek_table(path)", "path = houses.csv"])
def test_run_all_stops_at_a_mistake(lab, slip):
    lab.open("12_your_own_data.ipynb")
    lab.run_all()
    index = lab.type_into("path = ", slip)
    lab.page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells').catch(() => {})")
    lab.page.wait_for_function(f"!{CURRENT}.node.textContent.includes('[*]')")
    assert lab.cells()[index]["outputs"][0]["output_type"] == "error"
    assert [cell["source"] for cell in lab.cells()[index + 1 :] if cell.get("outputs")] == []
    lab.page.evaluate(f"{CURRENT}.context.revert()")


def test_no_code_is_cut_off_in_a_narrow_window(lab):
    lab.page.set_viewport_size({"width": 1024, "height": 768})
    lab.open("05_pipeline.ipynb")
    lab.select("train_rows, valid_rows")
    editor = lab.page.locator(".jp-Cell.jp-mod-active .cm-scroller")
    assert editor.evaluate("editor => editor.scrollWidth - editor.clientWidth") <= 1
    assert editor.locator(".cm-lineWrapping").count() == 1
