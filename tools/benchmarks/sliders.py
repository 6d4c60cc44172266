"""Time from a key press to the new picture: chapter 3 in several designs, then every explorer."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from lab import CURRENT, Lab

from . import notebook, report
from .moves import Response, Slider

ROUNDS, MOVES, INLINE_MOVES = 3, 20, 8
RATE = "learning rate"


class Case(NamedTuple):
    chapter: int
    name: str
    slider: str
    setting: dict[str, float]


DESCENT = Case(3, "descent", RATE, {"learning_rate": 0.01, "steps": 2000})
# Each at the setting with the most arithmetic and the most to draw. With none given, all cost the same.
OTHERS = [
    Case(1, "fit_by_hand", "weight w", {}),
    Case(1, "split", "training share", {"shuffled": True}),
    Case(2, "squares", "weight w", {"w": 0, "b": 0}),
    Case(2, "outlier", "move one price by", {}),
    Case(3, "update_order", RATE, {"learning_rate": 0.059, "steps": 200}),
    Case(4, "closing_in", "steps", {"steps": 5000}),
    Case(4, "fresh_samples", "noise", {"n": 800, "noise": 6}),
    Case(5, "training", RATE, {"steps": 2000}),
    Case(6, "lookalikes", "correlation", {"correlation": 0.999}),
    Case(7, "feature_scale", "divide x by", {"divisor": 2, "centred": True}),
    Case(7, "batches", "decay", {"batch_size": 2}),
    Case(8, "degree_and_penalty", "penalty λ", {"degree": 12, "penalty": 1e-8}),
    Case(8, "ridge_and_lasso", "penalty λ", {"penalty": 0.01}),
    Case(9, "diagnostics", "curve", {"curve": 1, "funnel": 1, "outlier": 20}),
    Case(10, "noise_features", "noise features", {"count": 2000}),
    Case(12, "training", RATE, {"steps": 2000}),
]


def prepared(lab: Lab, case: Case) -> Slider:
    """The case's slider, on screen and at its setting. The kernel then knows its explorer as `measured`."""
    index = notebook.cell_with(lab, f"explore.{case.name}(")
    count = lab.page.evaluate(f"{CURRENT}.model.cells.get({index}).executionCount")
    notebook.ask(lab, "0", f"measured = Out[{count}]")
    adjust(lab, case)
    return Slider(notebook.output(lab, index), case.slider)


def adjust(lab: Lab, case: Case) -> None:
    for name, value in case.setting.items():
        notebook.ask(lab, "0", f"measured.controls[{name!r}].value = {value}")


def side_by_side(lab: Lab) -> float:
    """Returns the median of `interact`. The designs take turns, so that a busy moment hits them all."""
    responses: dict[str, Response] = defaultdict(Response)
    rates = {}

    def measure(design: str, slider: Slider, moves: int, last: bool) -> None:
        responses[design] += slider.response(moves)
        if last:
            rates[design] = slider.frames_per_second()

    with notebook.opened(lab, notebook.chapter(lab, DESCENT.chapter)):
        notebook.run_all(lab)
        below = notebook.cell_with(lab, "explore.descent(") + 1
        for left in reversed(range(ROUNDS)):
            measure("explorer", prepared(lab, DESCENT), MOVES, not left)
            for design, moves in [("floor", MOVES), ("bqplot", MOVES), ("interact", INLINE_MOVES)]:
                with notebook.baseline(lab, below, f"{design}()") as output:
                    measure(design, Slider(output, RATE), moves, not left)

    slowest, floor = responses["interact"].median, responses["floor"].median
    report.header("Design", "Median", "p95", "Per frame", "Frames/s in a drag", "Speed-up", "÷ floor")
    for design, response in responses.items():
        ratios = f"{slowest / response.median:.1f}×", f"{response.median / floor:.2f}"
        report.row(design, *response.cells(), f"{rates[design]:.1f}", *ratios)
    return slowest


def each_explorer(lab: Lab, interact: float) -> None:
    names = "Median", "p95", "Per frame", "Speed-up", "Own figure, kept", "Right after a fast drag"
    report.header("Chapter", "Explorer", *names)
    ordered = sorted([DESCENT, *OTHERS], key=lambda case: case.chapter)
    for number, cases in groupby(ordered, lambda case: case.chapter):
        with notebook.opened(lab, notebook.chapter(lab, number)):
            notebook.run_all(lab)
            for case in cases:
                slider = prepared(lab, case)
                response, right = slider.response(MOVES), slider.ends_on_final_value()
                adjust(lab, case)
                below = notebook.cell_with(lab, f"explore.{case.name}(") + 1
                with notebook.baseline(lab, below, "interact_keeping_figure(measured)") as output:
                    kept = Slider(output, case.slider).response(INLINE_MOVES // 2)
                ratios = (f"{other / response.median:.1f}×" for other in (interact, kept.median))
                report.row(
                    str(number), f"`{case.name}`", *response.cells(), *ratios, "yes" if right else "NO"
                )


def main() -> None:
    with notebook.measuring_lab() as lab:
        each_explorer(lab, side_by_side(lab))
