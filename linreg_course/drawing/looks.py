"""A colour keeps its meaning through the course, and always has a shape or dash too.

A look is written in matplotlib's keywords, with sizes in points. One that has a `facecolor` is filled.
"""

from typing import Any

BLUE, GREEN, PURPLE, RED, AMBER, INDIGO = "#0072b2", "#009e73", "#aa3377", "#d55e00", "#e69f00", "#332288"
INK, GREY, CONTOUR, PALE = "#222222", "#666666", "#8492a0", "#b8c2cc"
# Low ground is darker. Each shade is far enough from the next to survive a picture's 256-colour palette.
VALLEY_SHADES = ["#98a8ba", "#a8b8c8", "#b8c6d6", "#c8d4df", "#d8dfe9", "#e6ebef", "#eff3f8"]

Look = dict[str, Any]
_DOTS: Look = {"linestyle": "none", "markersize": 4.5, "markeredgewidth": 0}
TRAINING: Look = _DOTS | {"color": BLUE, "marker": "o"}
VALIDATION: Look = _DOTS | {"color": GREEN, "marker": "^", "markersize": 6}
TEST: Look = _DOTS | {"color": PURPLE, "marker": "s", "markersize": 5}
CROWD: Look = {"markersize": 3, "alpha": 0.4}
TRAINING_CURVE: Look = {"color": BLUE, "linewidth": 2}
VALIDATION_CURVE: Look = {"color": GREEN, "linewidth": 2, "linestyle": (0, (4, 1.5))}
FIT: Look = {"color": RED, "linewidth": 2.2}
RIVAL: Look = {"color": INDIGO, "linewidth": 2, "linestyle": "-."}
TRUTH: Look = {"color": INK, "linewidth": 1.4, "linestyle": "--"}
BEST: Look = {"color": INK, "linewidth": 1.5, "linestyle": ":"}
RESIDUAL: Look = {"color": AMBER, "linewidth": 1.3}
PATH: Look = {"color": RED, "linewidth": 1.2}
SQUARES: Look = {"color": AMBER, "linewidth": 0.7, "facecolor": f"{AMBER}38"}
GUIDE: Look = {"color": GREY, "linewidth": 0.8}
MINIMUM: Look = _DOTS | {"color": INK, "marker": "*", "markersize": 13}
TRUE_POINT: Look = _DOTS | {"color": INK, "marker": "+", "markersize": 16, "markeredgewidth": 1.6}
HERE: Look = _DOTS | {
    "color": RED,
    "marker": "o",
    "markersize": 8,
    "markeredgewidth": 1,
    "markeredgecolor": "white",
}

AREA, PRICE = "area x (10 m²)", "price y ($10,000)"


def but(look: Look, **changes: Any) -> Look:
    return look | changes
