"""Sliders and tick boxes, as data."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

import numpy as np

from .numbers import Limits, round_step, snapped

LAST_STEP = 2000
# Single steps at first, where each one shows, and ever larger strides after.
STEP_CHOICES = [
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
    2000,
]


@dataclass(frozen=True)
class Slider:
    label: str
    value: float
    low: float
    high: float
    step: float

    @classmethod
    def across(cls, label: str, value: float, limits: Limits, step: float) -> Self:
        """Within the limits, in round steps of about this size."""
        step = round_step(step)
        low, high = snapped(limits[0] + 0.499 * step, step), snapped(limits[1] - 0.499 * step, step)
        return cls(label, min(max(snapped(value, step), low), high), low, high, step)

    @property
    def decimals(self) -> int:
        return max(-Decimal(f"{self.step:g}").adjusted(), 0)

    def nearest(self, value: float) -> float:
        return min(max(snapped(value, self.step), self.low), self.high)


@dataclass(frozen=True)
class LogSlider:
    """Its ends and its step are powers of ten."""

    label: str
    value: float
    low: float
    high: float
    step: float


@dataclass(frozen=True)
class ChoiceSlider:
    """A slider that stops only at its choices."""

    label: str
    value: float
    choices: Sequence[float]


@dataclass(frozen=True)
class TickBox:
    label: str
    value: bool


Control = Slider | LogSlider | ChoiceSlider | TickBox


def safe_rate(limit: float) -> float:
    """A power of ten, well below the stable limit."""
    return float(10.0 ** round(np.log10(limit / 5)))


def rate_slider(limit: float, value: float) -> LogSlider:
    """Three decades of learning rate, ending well past the stable limit."""
    top = float(np.ceil(10 * np.log10(1.5 * limit)) / 10)
    return LogSlider("learning rate", value, top - 3, top, 0.02)


def steps_slider(value: int, first: int = 0, last: int = LAST_STEP) -> ChoiceSlider:
    return ChoiceSlider("steps", value, [k for k in STEP_CHOICES if first <= k <= last])
