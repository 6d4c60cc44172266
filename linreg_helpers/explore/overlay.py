"""Draw only a figure's moving artists, as an SVG that lies exactly over the picture of its fixed parts."""

import re
from collections.abc import Sequence
from io import StringIO
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

SVG_DPI = 72
SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")
ROW_OF_DOTS = re.compile(r'(?:<use xlink:href="#(\w+)" x="[^"]+" y="[^"]+" (style="[^"]*")/> ){3,}')
PLACE = re.compile(r'x="([^"]+)" y="([^"]+)"')


def moving(ax: Axes, **look: Any) -> Line2D:
    """An empty line for an explorer's update function to fill. `animated` keeps it off the backdrop."""
    return ax.plot([], [], animated=True, in_layout=False, scalex=False, scaley=False, **look)[0]


def as_svg(figure: Figure, artists: Sequence[Artist]) -> str:
    """The figure must be at SVG_DPI."""
    width, height = figure.get_size_inches() * SVG_DPI
    renderer = RendererSVG(width, height, file := StringIO(), metadata={"Date": None})
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    # Drop the header: its <style> has a * rule that would restyle the whole page on every frame.
    # Clip-path ids are salted at random, so explorers on one page never share one.
    body = file.getvalue().partition("</defs>")[2]
    return (
        f'<svg viewBox="0 0 {width:g} {height:g}" stroke-linejoin="round" style="display:block;width:100%">'
        + ROW_OF_DOTS.sub(_as_one_element, " ".join(SPARE_DIGITS.sub("", body).split()))
    )


def _as_one_element(dots: re.Match[str]) -> str:
    """The browser styles and lays out each <use> separately. As marks on one unseen line, dots cost far less."""
    shape, style = dots.groups()
    name = f"{shape}-{dots.start()}"
    points = " ".join(map(",".join, PLACE.findall(dots[0])))
    return (
        f'<marker id="{name}" markerUnits="userSpaceOnUse" overflow="visible"><use href="#{shape}" {style}/>'
        f'</marker><polyline points="{points}" style="fill:none;marker:url(#{name})"/>'
    )
