"""Sliders with room for their labels."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets
import numpy as np

from ..plots.style import plain

LAST_STEP = 2000
# Single steps at first, where each one shows, and ever larger strides after.
STEP_LADDER = [
    *range(11),
    12,
    15,
    20,
    25,
    30,
    40,
    50,
    70,
    100,
    150,
    200,
    300,
    400,
    500,
    700,
    1000,
    1500,
    LAST_STEP,
]


def _look(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "initial"},
        "layout": {"flex": "1 1 24em", "width": "auto", "max_width": "40em", "margin": "0 1.5em 0 0"},
    }


def slider(label: str, value: float, low: float, high: float, step: float) -> Any:
    digits = len(f"{step:g}".partition(".")[2])
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, readout_format=f".{digits}f", **_look(label)
    )


def log_slider(label: str, value: float, low_power: float, high_power: float, step: float = 0.1) -> Any:
    return widgets.FloatLogSlider(
        value, min=low_power, max=high_power, step=step, readout_format=".3g", **_look(label)
    )


def ladder(label: str, value: float, rungs: Iterable[float]) -> Any:
    return widgets.SelectionSlider(
        options=[(plain(rung), rung) for rung in rungs], value=value, **_look(label)
    )


def tick_box(label: str, value: bool) -> Any:
    return widgets.Checkbox(value, indent=False, **_look(label))


def rate_slider(limit: float, value: float | None = None) -> Any:
    """Three decades of learning rate, ending well past the stable limit."""
    top = np.ceil(10 * np.log10(1.5 * limit)) / 10
    return log_slider("learning rate", value or 10.0 ** round(np.log10(limit / 5)), top - 3, top, step=0.02)


def steps_slider(value: int) -> Any:
    return ladder("steps", value, STEP_LADDER)


def shown_value(control: Any) -> str:
    return ("no", "yes")[control.value] if isinstance(control.value, bool) else plain(control.value)
