"""A scene in use: it takes the reader's actions, and gives back what a page should show."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

import numpy as np

from .controls import ChoiceSlider
from .looks import RED
from .numbers import padded, plain
from .scene import Handle, Panel, Reading, Scene, Values
from .svg import Box, panel_svg, swatch

View = dict[str, Any]  # plain enough for JSON
EDGE = 0.02  # a dragged dot stops this far inside its axes, where it is still whole


@lru_cache(256)
def _shown(panel: Panel, handle: Handle) -> list[Any]:
    """A handle that has left the axes waits at their edge."""
    spots = [(handle.x, *panel.x.limits), (handle.y, *panel.y.limits)]
    place = [round(min(max(float((at - low) / (high - low)), 0), 1), 4) for at, low, high in spots]
    label = f"{handle.name}, at {plain(handle.x)}, {plain(handle.y)}" if handle.ring else handle.name
    return [handle.panel, *place, handle.ring, label]


class Stage:
    """Places on the page are shares of the axes: (0, 0) is the bottom left corner, and (1, 1) the top right."""

    def __init__(self, scene: Scene, boxes: Sequence[Box]) -> None:
        self.scene, self._boxes = scene, boxes
        self.values, self.frame = scene.start, scene.frame({})
        self._held: Handle | None = None

    def layout(self) -> View:
        """What never changes."""
        return {
            "description": self.scene.description,
            "invitation": self.scene.invitation,
            "panels": [
                asdict(box) | {"clickable": i in self.frame.clicks} for i, box in enumerate(self._boxes)
            ],
            "legend": [[label, swatch(look)] for label, look in self.scene.legend().items()],
            "buttons": list(self.frame.buttons),
            "playable": bool(self.scene.play),
        }

    def view(self) -> View:
        """Picture and words travel together, so that they can never disagree."""
        layers = zip(self.scene.panels, self._boxes, self.frame.marks, strict=True)
        return {
            "marks": [panel_svg(*layer) for layer in layers],
            "reading": asdict(self.frame.reading),
            "handles": [_shown(self.scene.panels[h.panel], h) for h in self.frame.handles],
            "usable": [bool(changes) for changes in self.frame.buttons.values()],
            "ended": not self._choices_left(),
        }

    def change(self, changes: Values) -> None:
        self.values = self.values | changes
        try:
            self.frame = self.scene.frame(self.values)
        except Exception as error:  # a widget's error would be hidden in the log console
            reading = Reading("This picture could not be drawn.", f"{type(error).__name__}: {error}", RED)
            self.frame = replace(self.frame, marks=[[] for _ in self.scene.panels], reading=reading)

    def act(self, action: View) -> None:
        handles = dict(enumerate(self.frame.handles))
        match action:
            case {"grab": index} if index in handles:
                # A drag works from the frame in which it began, so that rounding cannot add up along the way.
                self._held = held = handles[index]
                self._nudge(held, 0, 0)
            case {"drag": place} if self._held:
                self.change(self._held.move(*self._point(self._held.panel, place)))
            case {"click": place, "panel": panel}:
                self.change(self.frame.clicks[panel](*self._point(panel, place)))
                near = [
                    h
                    for h in self.frame.handles
                    if np.allclose(_shown(self.scene.panels[h.panel], h)[1:3], place, atol=0.06)
                ]
                self._held = near[-1] if near else None
            case {"key": index, "by": [across, up]} if index in handles:
                self._nudge(handles[index], across, up)
            case {"remove": index} if index in handles:
                self.change(handles[index].remove or {})
            case {"button": label}:
                self.change(self.frame.buttons[label])
            case {"play": "again"}:
                self.change({self.scene.play: self._choices()[0]})
            case {"play": "on"} if self._choices_left():
                self.change({self.scene.play: self._choices_left()[0]})

    def _nudge(self, handle: Handle, across: int, up: int) -> None:
        panel = self.scene.panels[handle.panel]
        x = np.clip(handle.x + across * handle.notch[0], *padded(panel.x.limits, -EDGE))
        y = np.clip(handle.y + up * handle.notch[1], *padded(panel.y.limits, -EDGE))
        self.change(handle.move(float(x), float(y)))

    def _point(self, index: int, place: Sequence[float]) -> list[float]:
        axes = self.scene.panels[index].x, self.scene.panels[index].y
        shares = np.clip(place, EDGE, 1 - EDGE)
        return [
            float(np.interp(share, (0, 1), axis.limits)) for share, axis in zip(shares, axes, strict=True)
        ]

    def _choices(self) -> Sequence[float]:
        slider = self.scene.controls.get(self.scene.play)
        return slider.choices if isinstance(slider, ChoiceSlider) else ()

    def _choices_left(self) -> list[float]:
        return [choice for choice in self._choices() if choice > self.values[self.scene.play]]
