"""What scenes draw, and how they answer the pointer."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from scene_cases import HOUSES, NO_DATA, X2, Z2, make, on_stage, positions, settings, x, y, y2

import linreg_helpers as lh
from linreg_course import scenes
from linreg_course.drawing.looks import BEST

CASES = [(name, data) for name in scenes.__all__ for data in (["toy"] if name in NO_DATA else HOUSES)]
GRABBED = ["arrow", "bands", "descent", "fit_by_hand", "leverage", "normal_equation", "outlier", "squares"]


def assert_sound(stage):
    view = stage.view()
    assert "could not be drawn" not in view["reading"]["numbers"], view["reading"]
    text = json.dumps(view, allow_nan=False)
    assert not re.search(r"\b(nan|inf)\b| id=|<style", text) and len(text) < 25_000
    assert sum(len(ElementTree.fromstring(svg).findall(".//path")) for svg in view["marks"])


def on_axes(panel, mark):
    shares = np.column_stack([panel.x.share(mark.x), panel.y.share(mark.y)])
    return np.all(np.abs(shares - 0.5) <= 0.5 + 1e-9)


@pytest.mark.parametrize(("name", "data"), CASES)
def test_every_control_from_end_to_end_keeps_the_subject_on_the_axes(name, data):
    stage = on_stage(scene := make(name, *HOUSES[data]))
    for values in settings(scene):
        stage.change(scene.start | values)
        assert_sound(stage)
        for panel, marks in zip(scene.panels, stage.frame.marks, strict=True):
            # Only the dot at the end of a diverging run may leave. It has a white edge.
            dots = [m for m in [*panel.marks, *marks] if m.look.get("linestyle") == "none" and m.label]
            assert all(on_axes(panel, m) for m in dots if "markeredgecolor" not in m.look), (
                values,
                panel.title,
            )


@pytest.mark.parametrize("name", scenes.__all__)
def test_every_control_moves_the_picture(name):
    stage = on_stage(scene := make(name))
    for key, control in scene.controls.items():
        seen = set()
        for value in positions(control):
            stage.change(scene.start | {key: value})
            seen.add(str(stage.view()["marks"]))
        assert len(seen) > 1, key
    assert scene.controls or stage.frame.handles


@pytest.mark.parametrize("data", HOUSES)
def test_feature_scale_shows_the_whole_path_and_the_lowest_cost(data):
    scene = scenes.feature_scale(*HOUSES[data])
    for values in settings(scene):
        (*_, star, path), _ = scene.frame(values).marks
        assert on_axes(scene.panels[0], star) and on_axes(scene.panels[0], path)
    if data != "no noise":
        (lowest,) = [mark for mark in scene.panels[1].marks if mark.look is BEST]
        assert on_axes(scene.panels[1], lowest)


@pytest.mark.parametrize(
    "scene", [scenes.training(Z2[:300], y2[:300], Z2[300:], y2[300:]), scenes.batches(X2, y2)]
)
def test_several_features(scene):
    stage = on_stage(scene)
    for values in settings(scene):
        stage.change(scene.start | values)
        assert_sound(stage)


PLACE = st.lists(st.floats(-0.5, 1.5), min_size=2, max_size=2)
INDEX = st.integers(0, 52) | st.integers(0, 3)
ACTIONS = st.one_of(
    st.fixed_dictionaries({"grab": INDEX}),
    st.fixed_dictionaries({"drag": PLACE}),
    st.fixed_dictionaries({"click": PLACE}),
    st.fixed_dictionaries({"key": INDEX, "by": st.sampled_from([[1, 0], [-5, 0], [0, 5], [0, -1]])}),
    st.fixed_dictionaries({"remove": INDEX}),
    st.fixed_dictionaries({"button": st.integers(0, 2)}),
)


@pytest.mark.parametrize("name", GRABBED)
@hypothesis_settings(derandomize=True, deadline=None, max_examples=40)
@given(
    actions=st.lists(ACTIONS, max_size=15), data=st.sampled_from(["toy", "few", "square feet and dollars"])
)
def test_no_run_of_actions_breaks_a_scene_or_its_data(name, actions, data):
    given_x, given_y = (values.copy() for values in HOUSES[data])
    stage = on_stage(scene := make(name, given_x, given_y))
    for action in actions:
        buttons, clicks = list(stage.frame.buttons), list(stage.frame.clicks)
        if "button" in action:
            action = {"button": buttons[action["button"] % len(buttons)]} if buttons else {}
        if "click" in action:
            action = action | {"panel": clicks[0]} if clicks else {}
        stage.act(action)
        assert_sound(stage)
        for key, control in scene.controls.items():
            assert min(positions(control)) <= stage.values[key] <= max(positions(control))
    assert np.array_equal((given_x, given_y), HOUSES[data])


def share(scene, panel, *point):
    return [
        float(axis.share(at))
        for axis, at in zip((scene.panels[panel].x, scene.panels[panel].y), point, strict=True)
    ]


@pytest.mark.parametrize("data", HOUSES)
@pytest.mark.parametrize("end", [0, 1])
def test_a_dragged_end_follows_the_pointer_and_the_other_stays(data, end):
    x, y = HOUSES[data]
    stage = on_stage(scene := scenes.fit_by_hand(x, y))
    ends = np.array([x.min(), x.max()])

    def heights():
        return scene.panels[0].y.share(stage.values["w"] * ends + stage.values["b"])

    before = heights()
    stage.act({"grab": end})
    for height in np.linspace(0.05, 0.95, 200):
        stage.act({"drag": [0.5, height]})
        assert heights()[end] == pytest.approx(height, abs=0.015)
        assert heights()[1 - end] == pytest.approx(before[1 - end], abs=0.003)


def test_the_squares_are_square_and_the_map_follows_a_dragged_house():
    stage = on_stage(scene := scenes.squares(x, y))
    stage.act({"grab": 0})
    stage.act({"drag": share(scene, 0, 0, 33)})
    stage.act({"click": share(scene, 1, 2.8, 2), "panel": 1})
    moved = np.append(33, y[1:])
    assert (stage.values["w"], stage.values["b"]) == (2.8, 2) and stage.values["y"] == pytest.approx(moved)

    (boxes, *_), (*rings, star, _) = stage.frame.marks
    wide, tall = (np.ptp(np.reshape(values, (-1, 6))[:, :5], axis=1) for values in (boxes.x, boxes.y))
    assert tall == pytest.approx(np.abs(2.8 * x + 2 - moved)) and wide == pytest.approx(
        tall * scene.panels[0].aspect
    )
    assert [star.x, star.y] == pytest.approx(np.polyfit(x, moved, 1))
    assert star.x < 2.326 and star.y > 5.1933, "chapter 2 says which way it moves"
    for ring, earlier in zip(rings, scene.frame({}).marks[1], strict=False):
        costs = [lh.mse(moved, w * x + b) for w, b in zip(ring.x, ring.y, strict=True)]
        assert costs == pytest.approx([costs[0]] * len(costs))
        assert np.ptp(ring.x - earlier.x) < 1e-9, "and that the valley keeps its shape"


def test_descent_starts_where_the_map_is_clicked_and_plays_to_the_end():
    stage = on_stage(scene := scenes.descent(x, y))
    stage.act({"click": share(scene, 2, 6, 5), "panel": 2})
    stage.act({"play": "again"})
    steps = [stage.values["steps"]]
    while not stage.view()["ended"]:
        stage.act({"play": "on"})
        steps.append(stage.values["steps"])
    assert steps == list(scene.controls["steps"].choices)
    path = stage.frame.marks[2][0]
    assert (path.x[0], path.y[0]) == (6, 5) and (path.x[-1], path.y[-1]) == pytest.approx(
        (2.326, 5.193), abs=0.01
    )
    stage.act({"button": "Start from (0, 0)"})
    assert "w = 2.3306, b = 5.1628" in stage.frame.reading.numbers


def test_points_are_added_and_removed_down_to_one():
    stage = on_stage(scene := scenes.normal_equation([1, 2, 3], [2, 3, 5]))
    assert "3.00 ÷ 2.00 = 1.50, and b = 0.33" in stage.frame.reading.numbers
    stage.act({"key": 1, "by": [0, 5]})
    assert "= 1.50, and b = 1.17" in stage.frame.reading.numbers, "the middle point moves only b"
    stage.act({"click": share(scene, 0, 5.1, 0.9), "panel": 0})
    stage.act({"drag": share(scene, 0, 6, 1)})
    assert (stage.values["x"][-1], stage.values["y"][-1]) == (6, 1)
    for _ in range(5):
        stage.act({"button": "Remove the ringed point"})
    assert "One point cannot fix a line" in stage.frame.reading.sentence
    stage.act({"button": "Start again"})
    assert stage.frame.reading == scene.frame({}).reading


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: scenes.descent([2, 2, 2], [1, 2, 3]), "Every x is the same"),
        (lambda: scenes.split([1, 2, 3], [1, 2, 3]), "at least 4 houses"),
        (lambda: scenes.normal_equation(np.arange(999), np.arange(999)), "room for 50 points"),
        (lambda: scenes.training(Z2, y2, x, y), "2 feature"),
    ],
)
def test_unusable_data_gets_a_sentence(call, words):
    with pytest.raises(ValueError, match=words):
        call()
