"""Move one slider with the keyboard or the mouse, and time the picture."""

import random
import time
from dataclasses import dataclass

import numpy as np
from lab import handle
from playwright.sync_api import Locator

FRAME_SECONDS = 1 / 60
DRAG_SECONDS = 6


@dataclass(frozen=True)
class Response:
    milliseconds: tuple[float, ...] = ()
    received: int = 0

    def __add__(self, other: "Response") -> "Response":
        return Response(self.milliseconds + other.milliseconds, self.received + other.received)

    @property
    def median(self) -> float:
        return float(np.median(self.milliseconds))

    def cells(self) -> list[str]:
        """The median, the 95th percentile and the size of a frame."""
        size = self.received / len(self.milliseconds) / 1000
        return [f"{self.median:.0f} ms", f"{np.percentile(self.milliseconds, 95):.0f} ms", f"{size:.1f} kB"]


class Slider:
    def __init__(self, output: Locator, label: str) -> None:
        self.output, self.page, self.knob = output, output.page, handle(output, label)
        self.knob.focus()
        output.evaluate("output => stopwatch.watch(output)")

    def press(self, key: str) -> float:
        # A random pause spreads the presses evenly over the screen's refresh.
        time.sleep(random.uniform(0, FRAME_SECONDS))
        # Held as long as a finger would, which also keeps Playwright off the processor during a quick move.
        self.page.keyboard.press(key, delay=70)
        return self.page.evaluate("stopwatch.response()")

    def there_and_back(self) -> list[str]:
        at_start = self.knob.get_attribute("aria-valuenow") == self.knob.get_attribute("aria-valuemin")
        return ["ArrowRight", "ArrowLeft"] if at_start else ["ArrowLeft", "ArrowRight"]

    def response(self, moves: int) -> Response:
        """Step one notch away and back again, waiting for each picture. The first two only warm up."""
        keys = self.there_and_back()
        for key in keys:
            self.press(key)
        self.page.evaluate("stopwatch.bytes = 0")
        times = tuple(self.press(key) for key in keys * (moves // 2))
        return Response(times, self.page.evaluate("stopwatch.bytes"))

    def _grab(self) -> tuple[float, float, float]:
        """Press the mouse on the knob. Returns the left end, the width and the height on screen of its track."""
        self.knob.hover()
        self.page.mouse.down()
        track = self.knob.locator("../..").bounding_box()
        assert track
        return track["x"], track["width"], track["y"] + track["height"] / 2

    def frames_per_second(self) -> float:
        """While the knob is dragged to and fro, fast enough to take a new value on every screen refresh."""
        left, width, y = self._grab()
        self.page.evaluate("stopwatch.pictures.clear()")
        start = time.perf_counter()
        while (elapsed := time.perf_counter() - start) < DRAG_SECONDS:
            self.page.mouse.move(left + width * (0.05 + 0.6 * abs(elapsed % 2 - 1)), y)
        refreshes = self.page.evaluate("[...stopwatch.pictures]")
        self.page.mouse.up()
        self._catch_up()
        return 1000 * (len(refreshes) - 1) / (refreshes[-1] - refreshes[0])

    def ends_on_final_value(self) -> bool:
        """Does a fast drag leave the same picture and words as stepping slowly to that value?"""
        left, width, y = self._grab()
        for share in (1, 0, 1, 0.4):
            self.page.mouse.move(left + width * share, y, steps=5)
        self.page.mouse.up()
        self._catch_up()
        after_drag = self._shown()
        self.knob.focus()
        for key in self.there_and_back():
            self.press(key)
        return after_drag == self._shown()

    def _catch_up(self) -> None:
        self.output.evaluate("output => stopwatch.quiet(output, 1000)")

    def _shown(self) -> list[str]:
        return self.output.evaluate(
            """output => [output.innerText, ...[...output.querySelectorAll("path, use, polyline")].map(
                shape => ["d", "x", "y", "points"].map(name => shape.getAttribute(name)).join())]"""
        )
