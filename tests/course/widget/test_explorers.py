"""Scenes as widgets and as pictures."""

import gc
import json
import re
import weakref
from dataclasses import replace
from io import BytesIO
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from scene_cases import arguments, make, x, y

from linreg_course import scenes
from linreg_course.drawing.scene import Mark
from linreg_course.drawing.still.backdrop import draw_scene
from linreg_course.drawing.svg import panel_svg
from linreg_course.widget import explorer as explorer_module
from linreg_course.widget.explorer import Explorer
from linreg_helpers import explore


def shown(explorer):
    return json.loads(explorer.canvas.view)


@pytest.mark.parametrize("name", explore.__all__)
def test_every_widget_moves_its_scene(name):
    explorer = getattr(explore, name)(*arguments(name))
    for key, widget in explorer.controls.items():
        before = shown(explorer)
        if hasattr(widget, "options"):
            widget.index = 0 if widget.index else len(widget.options) - 1
        else:
            widget.value = True if isinstance(widget.value, bool) else 1e9 if widget.value < widget.max else 0
        assert explorer.stage.values[key] == widget.value
        assert shown(explorer)["marks"] != before["marks"]
    assert shown(explorer)["reading"]["sentence"] == explorer.reading.sentence


@pytest.mark.parametrize("name", scenes.__all__)
def test_the_writer_puts_a_mark_where_matplotlib_does_and_no_label_is_cut(name):
    scene, look = (
        make(name),
        {"color": "#00ff00", "marker": "s", "markersize": 6, "markeredgewidth": 0, "linestyle": "none"},
    )
    middle = {"linear": np.mean, "log": lambda limits: np.sqrt(np.prod(limits)), "steps": lambda _: 3}
    probes = [Mark(*(middle[axis.scale](axis.limits) for axis in (p.x, p.y)), look) for p in scene.panels]
    panels = [replace(panel, marks=[probe]) for panel, probe in zip(scene.panels, probes, strict=True)]
    _, backdrops, boxes = draw_scene(replace(scene, panels=panels))
    for panel, png, box in zip(panels, backdrops, boxes, strict=True):
        pixels = np.asarray(Image.open(BytesIO(png)).convert("RGB")).astype(int)
        down, across = np.argwhere(np.abs(pixels - [0, 255, 0]).sum(axis=2) < 60).mean(axis=0) + 0.5
        written = re.search(r'd="M([\d.]+) ([\d.]+)', panel_svg(panel, box, panel.marks)).groups()
        drawn = np.array([across, down]) * box.size[0] / pixels.shape[1]
        assert drawn == pytest.approx(np.array(written, dtype=float) + [box.left, box.top], abs=0.6)
        assert min(pixels[0].min(), pixels[-1].min(), pixels[:, 0].min(), pixels[:, -1].min()) > 200


def test_sliders_follow_the_pointer_and_every_action_is_answered():
    explorer = explore.fit_by_hand(x, y)
    for count, action in enumerate([{"key": 1, "by": [0, 5]}, {"key": 1, "by": [1, 0]}, {"key": 99}], 1):
        explorer.canvas._handle_custom_msg(action, [])
        assert shown(explorer)["answered"] == count
    assert explorer.controls["w"].value == 1.25 and "1.25x" in explorer.reading.numbers


def test_an_error_while_sliding_shows_in_the_cell_and_can_be_left():
    scene = make("fit_by_hand")
    explorer = Explorer(replace(scene, draw=lambda w, b: scene.draw(w, b) if w < 2 else float("<b>")))
    explorer.controls["w"].value = 2
    assert "ValueError" in shown(explorer)["reading"]["sentence"]
    explorer.controls["w"].value = 1
    assert "misses by" in explorer.reading.numbers


def test_explorers_share_no_state():
    first, second = explore.descent(x, y), explore.descent(x, y)
    first.controls["steps"].value = 1
    assert first.reading != second.reading


@pytest.fixture
def run_cell(monkeypatch):
    def run_cell(run, **metadata):
        request = {"metadata": metadata, "header": {"msg_id": run}, "content": {"code": "the same"}}
        monkeypatch.setattr(explorer_module, "running_shell", lambda: SimpleNamespace(parent_header=request))
        return explore.fit_by_hand(x, y), explore.outlier(x, y)

    return run_cell


def test_running_a_cell_again_frees_its_earlier_explorers(run_cell):
    kept_in_out = run_cell("first", cellId="cell")
    parts = [weakref.ref(part) for e in kept_in_out for part in (e.stage, e.widget, e.canvas)]
    assert all(explorer.widget.comm for explorer in kept_in_out)
    run_cell("second", cellId="cell")
    gc.collect()
    assert [part() for part in parts] == [None] * 6


def test_without_a_cell_id_an_identical_cell_leaves_the_first_alone(run_cell):
    first, _ = run_cell("first")
    run_cell("second")
    first.controls["w"].value = 2
    assert first.widget.comm and "2x" in first.reading.numbers
