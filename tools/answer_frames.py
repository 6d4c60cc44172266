"""Draw, into a folded answer, the frame of the explorer that the answer speaks of.

The Markdown cell has `<img src="attachment:frame.png">`, and its metadata has `"frame": {"control": value}`.
The explorer is the one in the nearest code cell above.
"""

import re
from base64 import b64encode
from dataclasses import replace
from html import escape
from typing import Any

from linreg_course import scenes
from linreg_course.drawing.controls import ChoiceSlider
from linreg_course.drawing.scene import Scene
from linreg_course.drawing.still.backdrop import draw_scene
from linreg_helpers import datasets

FILE = "frame.png"
PIXELS_PER_INCH = 84


def scene_of(code: str, values: dict[str, Any]) -> Scene:
    """The cell's scene, starting at these values. A slider with choices stops at the nearest."""
    before, _, call = code.rpartition("explore.")
    names: dict[str, Any] = {"datasets": datasets, "scenes": scenes}
    exec(f"{before}scene = scenes.{call}", names)  # not words
    scene: Scene = names["scene"]
    start = dict(values)
    for name, value in values.items():
        control = scene.controls.get(name)
        if isinstance(control, ChoiceSlider):
            distances = [abs(choice - value) for choice in control.choices]
            start[name] = control.choices[distances.index(min(distances))]
    return replace(scene, state=scene.state | start)


def attach_frames(notebook: Any) -> None:
    code = ""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            code = cell.source
        elif "frame" in cell.metadata:
            scene = scene_of(code, cell.metadata.frame)
            picture, _, _ = draw_scene(scene)
            cell.attachments = {FILE: {"image/png": b64encode(picture.png).decode()}}
            reading = scene.frame({}).reading
            said = escape(
                f"The picture above, after the move. {reading.numbers.rstrip('.。')}. {reading.sentence}"
            )
            width = round(PIXELS_PER_INCH * picture.inches)
            tag = f'<img src="attachment:{FILE}" width="{width}" alt="{said}">'
            before, after = re.split(f'<img src="attachment:{FILE}"[^>]*>', cell.source)
            cell.source = before + tag + after
