"""A finished figure, with its description."""

from base64 import b64encode
from html import escape
from io import BytesIO

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from PIL import Image

EMS_PER_INCH = 96 / 14  # sized in em, a picture grows with the text in Presentation Mode


def drawn(figure: Figure) -> FigureCanvasAgg:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return canvas


def as_png(rgba: ArrayLike) -> bytes:
    """With a 256-colour palette, which keeps notebooks a third of the size."""
    pixels = Image.fromarray(np.asarray(rgba)).convert("RGB")
    image = pixels.quantize(256, Image.Quantize.FASTOCTREE)
    palette = np.reshape(image.getpalette() or [], (-1, 3))
    palette[palette.min(axis=1) >= 250] = 255  # averaging greys the white background
    image.putpalette(palette.ravel().tolist())
    file = BytesIO()
    image.save(file, "png")
    return file.getvalue()


class Picture:
    """Shows itself as an HTML image, the one form in which JupyterLab keeps the description."""

    def __init__(self, figure: Figure | FigureCanvasAgg, description: str) -> None:
        canvas = drawn(figure) if isinstance(figure, Figure) else figure
        self.png, self.description = as_png(canvas.buffer_rgba()), description
        self.inches = canvas.figure.get_figwidth()
        self.width = f"{self.inches * EMS_PER_INCH:.0f}em"

    def _repr_html_(self) -> str:
        return (
            f'<img alt="{escape(self.description)}" style="width:{self.width};max-width:100%" '
            f'src="data:image/png;base64,{self._repr_png_()}">'
        )

    def _repr_png_(self) -> str:
        """For exports that ignore HTML, such as LaTeX."""
        return b64encode(self.png).decode()

    def __repr__(self) -> str:
        return f"Picture: {self.description}"
