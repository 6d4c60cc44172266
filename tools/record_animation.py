"""Record the README's animation, from chapter 2's explorer on the built site."""

from io import BytesIO

import numpy as np
from lab import CHROMIUM, NOTEBOOKS
from PIL import Image, ImageDraw
from playwright.sync_api import expect, sync_playwright
from served import serving

# For each ring that is dragged: its panel, and the places that it passes, in pixels from where it starts.
DRAGS = [(1, [(0, 0), (-45, -30), (-20, 40), (30, 5), (0, 0)]), (0, [(0, 0), (0, 110), (0, 0)])]
FRAMES_PER_LEG = 7
POINTER = np.array([(0, 0), (0, 21), (5, 16), (9, 24), (12, 22), (9, 15), (15, 15)])

if __name__ == "__main__":
    frames = []
    with serving() as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.goto(f"{address}notebooks/02_cost_surface.html")
        expect(page.locator("fieldset:disabled")).to_have_count(0, timeout=60_000)
        stage = page.locator(".linreg-stage").first
        stage.evaluate("stage => stage.scrollIntoView({block: 'center'})")
        for panel, places in DRAGS:
            ring, corner = (
                stage.locator(".panel").nth(panel).locator('[tabindex="0"]').bounding_box(),
                stage.bounding_box(),
            )
            assert ring and corner
            start = np.array([ring["x"], ring["y"]]) + ring["width"] / 2
            page.mouse.move(*start)
            page.mouse.down()
            for place in start + np.linspace(places[:-1], places[1:], FRAMES_PER_LEG, axis=1).reshape(-1, 2):
                page.mouse.move(*place)
                page.wait_for_timeout(100)
                frame = Image.open(BytesIO(stage.screenshot())).convert("RGB")
                frames.append(frame)
                outline = (POINTER + place - (corner["x"], corner["y"])).ravel().tolist()
                ImageDraw.Draw(frame).polygon(outline, "black", "white")  # a screenshot has no pointer
            page.mouse.up()
    palette = frames[0].quantize(
        64, Image.Quantize.FASTOCTREE
    )  # one for all, so that only changes are stored
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    file = NOTEBOOKS.parent / "docs" / "dragging.gif"
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=130, loop=0)
