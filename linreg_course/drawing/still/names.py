"""Column names in any script, drawn without empty boxes."""

from functools import cache

from matplotlib import font_manager
from matplotlib.axis import Axis
from matplotlib.ft2font import FT2Font

from .fonts import house_fonts


def label_axis(axis: Axis, name: str, stand_in: str) -> None:
    """Write the name in a font that has its letters. With no such font installed, write the stand-in."""
    name = " ".join(name.split())
    name = name if len(name) <= 30 else f"{name[:29]}…"
    font = font_for(name)
    axis.set_label_text(name if font else stand_in, fontfamily=font or house_fonts())


def font_for(text: str) -> list[str] | None:
    """Fonts that between them have every letter of the text."""
    missing = text
    for font in house_fonts():
        missing = _missing_from(font_manager.findfont(font), missing)
    if not missing:
        return house_fonts()
    extra = _font_with(missing)
    return [*house_fonts(), extra] if extra else None


def _missing_from(font_file: str, letters: str) -> str:
    font = FT2Font(font_file)
    return "".join(letter for letter in letters if not font.get_char_index(ord(letter)))


@cache
def _font_with(letters: str) -> str | None:
    for font in sorted(
        font_manager.fontManager.ttflist, key=lambda font: ("Sans" not in font.name, font.name)
    ):
        upright = font.style == "normal" and font.weight == 400
        # The "Last Resort" font claims every letter, and draws each as a box.
        if upright and "last" not in font.name.lower() and not _missing_from(font.fname, letters):
            return font.name
    return None
