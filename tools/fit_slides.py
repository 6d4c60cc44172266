"""Divide notebooks into slides that fit: `python tools/fit_slides.py [NOTEBOOK ...]` (default: all).

Each notebook is run and measured in Chromium. Only its slide metadata is written.
Exits with 1 if a notebook does not run, or a cell cannot fit on any slide.
"""

import re
import sys
from pathlib import Path
from typing import Any

import nbformat
from lab import NOTEBOOKS, Lab, running_lab
from slideshow import HEIGHT, MARGIN, STYLE, STYLE_KEY, WIDTH, Box, go_to, on_screen, presenting

LIMIT = HEIGHT - 2 * MARGIN
ROOM = LIMIT - 15  # another browser may round differently
HEADING = re.compile(r"#{1,6} ")


def headings(cell: Any) -> list[bool]:
    """For each line of a cell's prose, whether it is a heading."""
    prose = re.sub(r"(?s)```.*?```", "code", cell.source) if cell.cell_type == "markdown" else ""
    return [bool(HEADING.match(line)) for line in prose.strip().splitlines()] or [False]


def break_cost(before: Any, after: Any) -> float:
    """How much it hurts to end a slide between these two cells."""
    if headings(before)[-1]:
        return 1000
    if "exercise" in after.metadata.get("tags", ()):
        return 100
    if "exercise" in before.metadata.get("tags", ()) or any(headings(after)):
        return -3  # an answer needs room to grow, and a new section is a natural start
    if before.cell_type == "markdown":
        return 10 if after.cell_type == "code" else 0  # code and its lead-in
    return 6 if before.get("outputs") or after.cell_type == "code" else 1  # a result and its meaning


def may_follow(slide: list[Any], cell: Any) -> bool:
    if headings(cell)[0] and not headings(slide[-1])[-1]:
        return False
    return not ("<details" in cell.source and any("Predict first" in other.source for other in slide))


def slide_starts(cells: list[Any], heights: list[int]) -> list[int]:
    """The cheapest division. best[end] holds the cost and the slides' first cells for cells[:end]."""
    best: dict[int, tuple[float, list[int]]] = {0: (0, [])}
    for start in range(len(cells)):
        cost, starts = best[start]
        cost += break_cost(cells[start - 1], cells[start]) if start else 0
        for end in range(start + 1, len(cells) + 1):
            filled = sum(heights[start:end]) / ROOM
            if end > start + 1 and (filled > 1 or not may_follow(cells[start : end - 1], cells[end - 1])):
                break
            # Squaring prefers two half-full slides to a full one and a stray line.
            option = cost + 1 + 10 * (1 - filled) ** 2, [*starts, start]
            best[end] = min(best.get(end, option), option)
    return best[len(cells)][1]


def write(notebook: Any, starts: list[int], path: Path) -> None:
    notebook.metadata[STYLE_KEY] = STYLE
    for index, cell in enumerate(notebook.cells):
        # The arrow keys stop at every cell. Unless it is a fragment, that key press would show nothing new.
        cell.metadata.slideshow = {"slide_type": "slide" if index in starts else "fragment"}
    nbformat.write(notebook, path)


def measure(lab: Lab, notebook: Any, name: str) -> list[Box]:
    """Show each cell alone on a slide, in a scratch copy."""
    every_cell = list(range(len(notebook.cells)))
    write(notebook, every_cell, lab.folder / name)
    boxes = []
    with presenting(lab, name):
        for index in every_cell:
            go_to(lab, index)
            boxes += on_screen(lab)
    return boxes


def fit(lab: Lab, path: Path) -> bool:
    notebook: Any = nbformat.read(path, as_version=4)
    try:
        boxes = measure(lab, notebook, path.name)
    except RuntimeError as error:
        print(error)
        return False
    heights = [round(box.bottom - box.top) for box in boxes]
    starts = slide_starts(notebook.cells, heights)
    write(notebook, starts, path)

    print(f"{path.name}: {len(starts)} slides", flush=True)
    for cell, box, height in zip(notebook.cells, boxes, heights, strict=True):
        findings = {
            f"TOO TALL by {height - LIMIT} px": height > LIMIT,
            "CLIPPED": box.clipped,
            "parted from its statement": box.index in starts and "exercise" in cell.metadata.get("tags", ()),
            "split it, so that its heading can start a slide": any(headings(cell)) and not headings(cell)[0],
        }
        for finding in filter(findings.get, findings):
            print(f"  {cell.id} {cell.source[:40]!r}: {finding}")
    return max(heights) <= LIMIT and not any(box.clipped for box in boxes)


if __name__ == "__main__":
    paths = [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb"))
    with running_lab(WIDTH, HEIGHT) as private_lab:
        fitted = [fit(private_lab, path) for path in paths]
    sys.exit(not all(fitted))
