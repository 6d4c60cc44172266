"""Numbers as a reader wants them: short, round, and with room around them on an axis."""

from typing import Any, SupportsFloat

import numpy as np

Limits = tuple[float, float]


def plain(value: float) -> str:
    return (
        f"{value:,.0f}"
        if 1000 <= abs(value) < 1e7
        else f"{value:.3g}".replace("e-0", "e-").replace("e+0", "e+")
    )


def number(quantity: SupportsFloat, decimals: int = 2) -> str:
    """With this many decimals, unless they would hide a small value or drag out a huge one."""
    value = float(quantity) + 0.0  # not −0
    if not np.isfinite(value):
        return "too large to store"
    if 1e6 <= abs(value) < 1e15:
        return f"{rounded(value, 3):,.0f}"
    ordinary = value == 0 or max(0.01, 10.0 ** (1 - decimals)) <= abs(value) < 1e6
    return f"{value:,.{decimals}f}" if ordinary else f"{value:.3g}"


def rounded(value: SupportsFloat, digits: int) -> float:
    return float(f"{float(value):.{digits}g}")


def round_step(size: float) -> float:
    """The nearest of …, 0.5, 1, 2, 5, 10, …"""
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(size))
    return rounded(steps[np.abs(np.log(steps / size)).argmin()], 1)


def snapped(value: float, step: float) -> float:
    return rounded(round(value / step) * step, 12)


def padded(values: Any, share: float = 0.08) -> Limits:
    """Axis limits with a margin around the values."""
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) or abs(high) or 1.0
    return low - margin, high + margin


def log_padded(values: Any, factor: float = 1.6) -> Limits:
    """The same for a logarithmic axis, which cannot reach zero and shows twelve decades at most."""
    high = factor * float(np.max(values)) or 1.0
    return max(float(np.min(values)) / factor, high * 1e-12), high
