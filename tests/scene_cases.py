"""Arguments for every scene, and data as a learner might change it."""

import itertools

import numpy as np

import linreg_helpers as lh
from linreg_course import scenes
from linreg_course.drawing.controls import ChoiceSlider, LogSlider, TickBox
from linreg_course.drawing.stage import Stage
from linreg_course.drawing.svg import Box
from linreg_helpers import datasets

x, y = datasets.toy_houses()
X2, y2 = datasets.two_scales()
Z2 = lh.Standardizer.fit(X2).transform(X2)
HOUSES = {
    "toy": (x, y),
    "seed 2": datasets.toy_houses(seed=2),
    "few": datasets.toy_houses(n=6, seed=5),
    "no noise": datasets.toy_houses(noise=0),
    "ten times the price": (x, 10 * y),
    "tiny prices": (x, y / 1e4),
    "square feet and dollars": (500 + 300 * x, 1e4 * y),
    "falling, and unsorted": (-x[::-1] - 3, y[::-1] - 60),
    "centred": (x - 5, y - y.mean()),
}
NO_DATA = [
    "arrow",
    "bands",
    "confounder",
    "s_curve",
    "threshold",
    "intervals",
    "bias_and_variance",
    "plane",
    "diagnostics",
    "fresh_samples",
    "leverage",
    "lookalikes",
    "noise_features",
    "ridge_and_lasso",
]


def right_step(x, y, w, b, learning_rate):
    e = w * x + b - y
    return w - learning_rate * np.mean(e * x), b - learning_rate * np.mean(e)


def arguments(name, x=x, y=y):
    halves = x[::2], y[::2], x[1::2], y[1::2]
    special = {
        "batches": (np.column_stack([x - x.mean(), np.cos(np.arange(len(x)))]) / [x.std(), 1], y),
        "degree_and_penalty": (*halves[:2], halves[2:]),
        "training": halves,
        "your_step": (x, y, right_step),
    }
    return () if name in NO_DATA else special.get(name, (x, y))


def make(name, x=x, y=y):
    return getattr(scenes, name)(*arguments(name, x, y))


def on_stage(scene):
    return Stage(scene, [Box((300, 200), 40, 20, 250, 150)] * len(scene.panels))


def positions(control):
    if isinstance(control, TickBox):
        return [False, True]
    if isinstance(control, ChoiceSlider):
        return list(control.choices)
    values = np.linspace(control.low, control.high, 9)
    return (10**values if isinstance(control, LogSlider) else values).tolist()


def settings(scene):
    """Each control from end to end, and then every corner."""
    stops = {name: positions(control) for name, control in scene.controls.items()}
    for name, values in stops.items():
        yield from ({name: value} for value in values)
    for corner in itertools.product(*[(values[0], values[-1]) for values in stops.values()]):
        yield dict(zip(stops, corner, strict=True))
