"""Record the README's animation from chapter 3's explorer, in real JupyterLab."""

from io import BytesIO

from lab import NOTEBOOKS, handle, running_lab
from PIL import Image

# (slider, key, presses per frame, frames)
SCRIPT = [
    ("steps", "ArrowRight", 1, 6),
    ("steps", "ArrowRight", 2, 5),
    ("learning rate", "ArrowRight", 5, 6),
    ("learning rate", "ArrowRight", 1, 10),
]

if __name__ == "__main__":
    with running_lab() as lab:
        lab.open("03_gradient_descent.ipynb")
        lab.run_all()
        explorer, frames = lab.explorer(1), []
        handle(explorer, "steps").press("Home")
        for label, key, presses, count in SCRIPT:
            for _ in range(count):
                for _ in range(presses):
                    handle(explorer, label).press(key)
                lab.page.wait_for_timeout(700)
                frames.append(Image.open(BytesIO(explorer.screenshot())).convert("RGB"))
    pauses = [350] * (len(frames) - 1) + [2000]
    file = NOTEBOOKS.parent / "docs" / "descent.gif"
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=pauses, loop=0)
