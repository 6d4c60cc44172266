"""How a notebook looks as slides, and how to measure them in the browser."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from lab import CURRENT, Lab

WIDTH, HEIGHT = 1280, 720
MARGIN = 10  # JupyterLab's own, above and below the cells

# jupyterlab-fonts, which comes with jupyterlab-slideshow, turns this notebook metadata into CSS.
# `&` is the notebook's panel, and it has the class jp-Deck only while presenting.
STYLE_KEY = "@deathbeds/jupyterlab-fonts"
# These fonts have the same letter widths, so lines break alike on Linux, macOS and Windows.
PROSE_FONT = "Arial, 'Liberation Sans', sans-serif"
RULES = {
    "&.jp-Deck": {
        "--jp-content-font-family": PROSE_FONT,
        "--jp-content-font-size1": "22px",
        "--jp-content-font-size2": "24px",
        "--jp-content-font-size3": "28px",
        "--jp-content-font-size4": "34px",
        "--jp-content-font-size5": "42px",
        "--jp-content-line-height": "1.35",
        "--jp-content-heading-margin-top": "0.4em",
        "--jp-content-heading-margin-bottom": "0.4em",
        "--jp-code-font-size": "18px",
        "--jp-code-line-height": "1.25",
        "--jp-widgets-font-size": "20px",
        "--jp-widgets-inline-height": "32px",
    },
    "&.jp-Deck .jp-deck-mod-onscreen": {"padding": "5px 0"},
    "&.jp-Deck :is(.jp-Collapser, .jp-collapseHeadingButton)": {"display": "none"},
    "&.jp-Deck .jp-RenderedMarkdown :is(p, ul, ol, table)": {"margin-bottom": "0.5em"},
    "&.jp-Deck .jp-RenderedMarkdown table": {"font-size": "20px"},
    "&.jp-Deck .jp-OutputArea table": {"font-size": "18px"},
    "&.jp-Deck mjx-container[display]": {"margin": "0.5em 0"},
    # At 19px to the em, the widest picture just spans the slide.
    "&.jp-Deck :is(.jp-OutputArea img, .linreg-explorer)": {"font-size": "19px"},
    "&.jp-Deck .linreg-explorer": {"font-family": PROSE_FONT},
    "&.jp-Deck .reading": {"font-size": "22px", "line-height": "1.3 !important"},
    "&.jp-Deck .widget-readout": {"min-width": "4.5em", "margin-right": "1em"},
    "&.jp-Deck .cm-content": {"white-space": "pre-wrap", "flex-shrink": "1"},
    # At full size the arrows would cover the end of a slide's last lines.
    "body:has(&.jp-Deck) .jp-Deck-Remote": {"scale": "0.6", "transform-origin": "bottom right"},
}
STYLE = {"styles": {":root": RULES}}

OUTPUTS = f"{CURRENT}.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])"
ERRORS = f"{OUTPUTS}.filter(output => output.ename).map(output => output.ename + ': ' + output.evalue)"
WIDGETS_DRAWN = f"""document.querySelectorAll('.jp-OutputArea-output > .jupyter-widgets').length
    >= {OUTPUTS}.filter(output => output.data?.['application/vnd.jupyter.widget-view+json']).length"""
MEASURE = """cells => cells.map(cell => {
    cell.querySelectorAll('details').forEach(details => details.open = true);
    const {top, bottom} = cell.getBoundingClientRect();
    const clipped = [cell, ...cell.querySelectorAll('div, pre, mjx-container')].some(part =>
        part.clientWidth > 1 && getComputedStyle(part).overflowX !== 'visible'
        && (part.scrollWidth > part.clientWidth + 2 || part.scrollHeight > part.clientHeight + 8));
    return {index: Number(cell.dataset.windowedListIndex), top, bottom, clipped};
})"""


@dataclass(frozen=True)
class Box:
    """Where a cell is on the screen. `clipped` means that part of it is hidden or behind a scroll bar."""

    index: int
    top: float
    bottom: float
    clipped: bool


@contextmanager
def presenting(lab: Lab, name: str) -> Iterator[None]:
    """Open a notebook, run it and show its first slide."""
    lab.open(name)
    lab.run_all()
    if errors := lab.page.evaluate(ERRORS):
        raise RuntimeError(f"{name} does not run: {errors[0]}")
    lab.page.wait_for_function(WIDGETS_DRAWN)
    go_to(lab, 0)
    lab.command("deck:start")
    lab.page.wait_for_timeout(1200)  # the extension closes the side bars once more after a second
    try:
        yield
    finally:
        # JupyterLab would remember the mode, and open the next notebook in it.
        with lab.page.expect_response(lambda r: r.request.method == "PUT" and "slideshow" in r.url):
            lab.command("deck:stop")
        lab.page.evaluate(f"{CURRENT}.sessionContext.shutdown()")


def go_to(lab: Lab, cell: int) -> None:
    lab.page.evaluate(f"{CURRENT}.content.activeCellIndex = {cell}")


def on_screen(lab: Lab) -> list[Box]:
    """The cells of the current slide, with folded answers open, once they have stopped moving."""
    cells, earlier = lab.page.locator(".jp-deck-mod-onscreen"), None
    while (boxes := cells.evaluate_all(MEASURE)) != earlier:
        earlier = boxes
        lab.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return [Box(**box) for box in boxes]
