"""Numbers and tables as a spreadsheet's owner reads them: no exponent, and no digit that means nothing."""

from collections.abc import Sequence

import numpy as np
from wcwidth import wcswidth


def shown(value: float, within: float | None = None, sign: str = "") -> str:
    """To the second digit of its uncertainty `within`, or else to its own fourth."""
    size = abs(within) / 10 if within and np.isfinite(within) else abs(value) / 1000
    size = max(size, abs(value) * 1e-12)
    if not 0 < size < np.inf:
        return f"{value:g}"
    decimals = -int(np.floor(np.log10(size)))
    if abs(decimals) > 15:
        return f"{value:{sign}.3g}"
    return f"{round(value, decimals) + 0.0:{sign},.{max(decimals, 0)}f}"


def shown_with_a_digit(value: float, within: float, sign: str = "") -> str:
    """Never rounded to 0, which would hide on which side of 0 an interval ends."""
    return shown(value, min(within, 10 * abs(value)), sign)


def aligned(rows: Sequence[Sequence[str]], words: Sequence[int] = (0,)) -> str:
    """The columns in `words` start at the left. The others hold numbers."""
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]

    def padded(j: int, text: str) -> str:
        gap = " " * (widths[j] - wcswidth(text))
        return text + gap if j in words else gap + text

    return "\n".join("   ".join(padded(j, text) for j, text in enumerate(row)).rstrip() for row in rows)


class Report(str):
    """Text that a notebook shows as it is."""

    def __repr__(self) -> str:
        return str(self)
