"""The figures' fonts, which come with matplotlib and with the course, so that the machine needs none."""

from functools import cache
from pathlib import Path

from matplotlib import font_manager

FOLDER = Path(__file__).with_name("typefaces")
FAMILIES = ["DejaVu Sans", "Linreg Hans"]  # not words


@cache
def house_fonts() -> list[str]:
    """A letter is drawn in the first of these that has it."""
    for path in sorted(FOLDER.glob("*.otf")):
        font_manager.fontManager.addfont(path)
    return FAMILIES
