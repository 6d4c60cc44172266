"""A scene's panels in matplotlib: a backdrop for each, and one still picture of the whole."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.ticker import NullLocator

from linreg_course.drawing.looks import Look
from linreg_course.drawing.numbers import plain
from linreg_course.drawing.scene import FIRST_STEP_WIDTH, Axis, Mark, Panel, Scene
from linreg_course.drawing.svg import Box

from .names import label_axis
from .picture import Picture, as_png, drawn
from .style import in_house_style, log_scale, panels

POINTS_PER_INCH = 72
MARGIN = 8  # pixels


def _patch_look(look: Look) -> Look:
    return {"edgecolor" if key == "color" else key: value for key, value in look.items()}


def draw_mark(ax: Axes, mark: Mark) -> Artist:
    """Marks lie on top of each other in the order in which they are drawn."""
    if "facecolor" not in mark.look:
        return ax.plot(mark.x, mark.y, label=mark.label, in_layout=False, **mark.look)[0]
    outline = Path(np.column_stack([mark.x, mark.y]))
    return ax.add_artist(PathPatch(outline, zorder=2, in_layout=False, **_patch_look(mark.look)))


def draw_axis(drawn_axis: Any, axis: Axis) -> None:
    ax, name = drawn_axis.axes, drawn_axis.axis_name
    label_axis(drawn_axis, axis.label, "feature" if name == "x" else "target")  # words
    if axis.scale == "log":
        log_scale(drawn_axis)
    elif axis.scale == "steps":
        ax.set_xscale("symlog", linthresh=1, linscale=FIRST_STEP_WIDTH)
        drawn_axis.set_minor_locator(NullLocator())
    elif not 0.1 < np.abs(axis.limits).max() < 1000:  # long numbers need more room
        ax.locator_params(name, nbins=4)
    if axis.ticks:
        drawn_axis.set_ticks(axis.ticks, [plain(tick) for tick in axis.ticks])
    ax.set(**{f"{name}lim": axis.limits})


def draw_panel(ax: Axes, panel: Panel) -> None:
    draw_axis(ax.xaxis, panel.x)
    draw_axis(ax.yaxis, panel.y)
    ax.set(title=panel.title, aspect=panel.aspect or "auto")
    for mark in panel.marks:
        draw_mark(ax, mark)
    for x, y, text in panel.words:
        ax.text(x, y, text, ha="center", va="center")
        ax.set_axis_off()


def scene_figure(scene: Scene) -> tuple[Figure, list[Axes]]:
    """All that never moves."""
    figure, axes = panels(len(scene.panels), scene.height, width_ratios=[p.width for p in scene.panels])
    for ax, panel in zip(axes, scene.panels, strict=True):
        draw_panel(ax, panel)
    legend = scene.legend()
    if legend:
        samples = [
            Patch(**_patch_look(k)) if "facecolor" in k else Line2D([], [], **k) for k in legend.values()
        ]
        figure.legend(
            samples, legend, loc="outside lower center", ncols=3 if len(axes) == 1 else 6, columnspacing=1.5
        )
    return figure, axes


@in_house_style
def draw_scene(scene: Scene, inches: float | None = None) -> tuple[Picture, list[bytes], list[Box]]:
    """The still picture of its first frame, each panel's backdrop as a PNG, and where the axes lie in those."""
    figure, axes = scene_figure(scene)
    figure.set_figwidth(inches or figure.get_figwidth())
    canvas = drawn(figure)

    pixels, backdrops, boxes = np.asarray(canvas.buffer_rgba()), [], []
    # Each panel is cut out with its labels, so that a narrow page can stack them. All get the same height.
    outlines = np.array([ax.get_tightbbox().padded(MARGIN).extents for ax in axes])  # type: ignore[union-attr]
    outlines = np.clip(outlines, 0, 2 * [*figure.bbox.size]).astype(int)
    bottom, top = outlines[:, 1].min(), outlines[:, 3].max()
    for ax, (left, _, right, _) in zip(axes, outlines, strict=True):
        backdrops.append(as_png(pixels[len(pixels) - top : len(pixels) - bottom, left:right]))
        lengths = [right - left, top - bottom, ax.bbox.x0 - left, top - ax.bbox.y1, *ax.bbox.size]
        width, height, *place = (np.array(lengths) * POINTS_PER_INCH / figure.dpi).tolist()
        boxes.append(Box((width, height), *place))

    for ax, marks in zip(axes, scene.frame({}).marks, strict=True):
        for mark in marks:
            ax.draw_artist(draw_mark(ax, mark))
    return Picture(canvas, scene.description), backdrops, boxes
