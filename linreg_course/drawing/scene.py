"""What a scene is made of. Every position is in the coordinates of the data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from linreg_helpers.inputs import Array

from .controls import Control
from .looks import GREY, Look
from .numbers import Limits

Values = dict[str, Any]
Move = Callable[[float, float], Values]  # from a place on a panel to the values that change
FIRST_STEP_WIDTH = 0.35  # on a "steps" axis, 0 to 1 takes about this share of a decade


@dataclass(frozen=True)
class Axis:
    """A "steps" axis is logarithmic, but starts at 0: a linear one would squeeze the early drop against the edge."""

    label: str
    limits: Limits
    scale: Literal["linear", "log", "steps"] = "linear"
    ticks: Sequence[float] = ()

    def share(self, values: ArrayLike) -> Array:
        """How far along the axis each value lies, from 0 to 1."""
        low, high = self._stretched(np.array(self.limits))
        return (self._stretched(np.asarray(values, dtype=float)) - low) / (high - low)

    def _stretched(self, values: Array) -> Array:
        if self.scale == "linear":
            return values
        logarithm = np.log10(np.maximum(values, 1e-300))
        first = FIRST_STEP_WIDTH / 0.9  # as in matplotlib's "symlog"
        return logarithm if self.scale == "log" else np.where(values < 1, first * values, first + logarithm)


@dataclass(frozen=True, eq=False)
class Mark:
    """Dots, lines or filled shapes. A NaN lifts the pen. A label puts the mark in the legend."""

    x: ArrayLike
    y: ArrayLike
    look: Look
    label: str = ""

    @classmethod
    def at(cls, places: ArrayLike, look: Look, label: str = "") -> Self:
        """From one (x, y), or from a row for each."""
        x, y = np.transpose(places)
        return cls(x, y, look, label)


@dataclass(frozen=True, eq=False)
class Panel:
    """Axes, and the marks on them that never move."""

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark] = ()
    aspect: float | None = None  # the drawn length of one unit of y, if one unit of x has length 1
    width: float = 1  # relative to the other panels
    words: Sequence[tuple[float, float, str]] = ()  # fixed text, in place of the axes, for a drawing in 3-D

    def shows(self, x: float, y: float) -> bool:
        return bool(0 <= self.x.share(x) <= 1 and 0 <= self.y.share(y) <= 1)


@dataclass(frozen=True, eq=False)
class Handle:
    """A place that can be dragged, or moved with the arrow keys. Its panel's axes must be linear."""

    panel: int
    x: float
    y: float
    name: str
    move: Move
    notch: tuple[float, float]  # how far an arrow key moves it
    ring: bool = True  # without a ring it can still be dragged, but Tab passes it by
    remove: Values | None = None  # what the Delete key changes


@dataclass(frozen=True)
class Reading:
    """The words under the picture. Both parts are plain text."""

    numbers: str
    sentence: str
    colour: str = GREY


@dataclass(frozen=True)
class Frame:
    """Everything that changes: a list of marks for each panel, the words, and what can be grabbed."""

    marks: Sequence[Sequence[Mark]]
    reading: Reading
    handles: Sequence[Handle] = ()
    clicks: Mapping[int, Move] = field(default_factory=dict)  # by panel: a click away from any handle
    buttons: Mapping[str, Values] = field(default_factory=dict)  # the same labels in every frame


@dataclass(frozen=True)
class Scene:
    """`draw` takes one keyword for each control and for each entry of `state`, which only the pointer changes."""

    description: str
    panels: Sequence[Panel]
    draw: Callable[..., Frame]
    controls: Mapping[str, Control] = field(default_factory=dict)
    state: Values = field(default_factory=dict)
    invitation: str = ""  # what the reader can do with the pointer
    play: str = ""  # the ChoiceSlider that a Play button climbs
    height: float = 3.3  # inches

    @property
    def start(self) -> Values:
        return {name: control.value for name, control in self.controls.items()} | self.state

    def frame(self, values: Values) -> Frame:
        """Values that are left out stay as at the start."""
        with np.errstate(over="ignore", invalid="ignore"):  # a diverging run is drawn, and put into words
            return self.draw(**self.start | values)

    def legend(self) -> dict[str, Look]:
        layers = [*(panel.marks for panel in self.panels), *self.frame({}).marks]
        return {mark.label: mark.look for marks in layers for mark in marks if mark.label}
