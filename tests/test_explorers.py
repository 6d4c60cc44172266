import gc
import itertools
import re
import weakref
from types import SimpleNamespace
from xml.etree import ElementTree

import ipywidgets
import numpy as np
import pytest

import linreg_helpers as lh
from linreg_helpers import datasets, explore
from linreg_helpers.explore import live

x, y = datasets.toy_houses()
X2, y2 = datasets.two_scales()
Z2 = lh.Standardizer.fit(X2).transform(X2)
ARGUMENTS = {
    "batches": (Z2[:400], y2[:400]),
    "degree_and_penalty": (*datasets.noisy_wave(15, 4), datasets.noisy_wave(200, 100)),
    "training": (x[::2], y[::2], x[1::2], y[1::2]),
    "training:many": (Z2[:300], y2[:300], Z2[300:], y2[300:]),
    **dict.fromkeys(["diagnostics", "fresh_samples", "lookalikes", "noise_features", "ridge_and_lasso"], ()),
}


def positions(control):
    if isinstance(control, ipywidgets.Checkbox):
        return [False, True]
    if isinstance(control, ipywidgets.SelectionSlider):
        return [value for _, value in control.options]
    values = np.linspace(control.min, control.max, 9)
    return (10**values if isinstance(control, ipywidgets.FloatLogSlider) else values).tolist()


def set_to(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    return explorer.reading


def drawing(explorer):
    return re.sub(r"\b[pm][0-9a-f]{10}\b", "", re.search("<svg.*</svg>", explorer.overlay.value)[0])


@pytest.mark.parametrize("name", [*explore.__all__, "training:many"])
def test_every_control_from_end_to_end(name):
    explorer = getattr(explore, name.partition(":")[0])(*ARGUMENTS.get(name, (x, y)))
    start = explorer.values

    def assert_sound():
        assert "could not be drawn" not in explorer.reading.numbers, explorer.reading
        assert not re.search(r"\b(nan|inf)\b", explorer.overlay.value)
        assert "<path" in drawing(explorer) and "<style" not in explorer.overlay.value
        assert len(explorer.overlay.value.encode()) < 20_000
        ElementTree.fromstring(drawing(explorer).replace("xlink:", ""))

    for key, control in explorer.controls.items():
        seen = set()
        for value in positions(control):
            set_to(explorer, **{key: value})
            assert_sound()
            seen.add(drawing(explorer))
        assert len(seen) > 1, f"{key} moves nothing"
        set_to(explorer, **start)
    ends = [(positions(control)[0], positions(control)[-1]) for control in explorer.controls.values()]
    for corner in itertools.product(*ends):
        set_to(explorer, **dict(zip(explorer.controls, corner, strict=True)))
        assert_sound()


@pytest.mark.parametrize(
    ("rate", "steps", "words"),
    [
        (0.01, 0, "At the start"),
        (0.0005, 100, "Too slow"),
        (0.01, 2, "About right: it is dropping"),
        (0.01, 100, "About right: it is down the wall, and now crawling"),
        (0.01, 2000, "Arrived"),
        (0.055, 20, "Zig-zag"),
        (0.07, 20, "Diverging: 0.07 is above this data's limit of 0.0581"),
    ],
)
def test_the_descent_explorer_tells_what_the_loop_does(rate, steps, words):
    reading = set_to(explore.descent(x, y), learning_rate=rate, steps=steps)
    run = lh.gradient_descent(x, y, rate, steps)
    assert reading.sentence.startswith(words)
    assert f"w = {run.w[-1, 0]:,.4f}, b = {run.b[-1]:,.4f}" in reading.numbers


def test_w_first_converges_where_descent_explodes():
    explorer = explore.update_order(x, y)
    assert "w first: b = 0.1161" in set_to(explorer, learning_rate=0.01, steps=1).numbers
    assert "diverges while w-first converges" in set_to(explorer, learning_rate=0.06, steps=200).sentence
    assert "both diverge" in set_to(explorer, learning_rate=0.07).sentence


def test_an_error_while_sliding_shows_in_the_cell_as_text():
    explorer = explore.fit_by_hand(x, y)
    explorer._update = lambda **values: float("<b>")
    set_to(explorer, w=2)
    assert "ValueError" in explorer.overlay.value and "&lt;b&gt;" in explorer.overlay.value


def test_explorers_share_no_state_and_no_clip_ids():
    first, second = explore.descent(x, y), explore.descent(x, y)
    ids = [set(re.findall(r'clipPath id="(\w+)"', explorer.overlay.value)) for explorer in (first, second)]
    assert ids[0] and not ids[0] & ids[1]
    assert set_to(first, steps=1) != second.reading


def test_running_a_cell_again_frees_its_earlier_explorers(monkeypatch):
    def run_cell(run):
        request = {"metadata": {"cellId": "cell"}, "header": {"msg_id": run}}
        monkeypatch.setattr(live, "get_ipython", lambda: SimpleNamespace(parent_header=request))
        return explore.fit_by_hand(x, y), explore.outlier(x, y)

    kept_in_out = run_cell("first")
    parts = [weakref.ref(part) for e in kept_in_out for part in (e._figure, e.widget, e.overlay.layout)]
    assert all(explorer.widget.comm for explorer in kept_in_out)
    run_cell("second")
    gc.collect()
    assert [part() for part in parts] == [None] * 6
