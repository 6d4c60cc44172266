"""A scene's controls as ipywidgets, with room for their labels."""

from typing import Any

import ipywidgets as widgets
from traitlets import CFloat, Int

from linreg_course.drawing.controls import ChoiceSlider, Control, LogSlider, Slider, TickBox
from linreg_course.drawing.numbers import plain


# ipywidgets echoes each move back, for any second window on the same kernel. That message would delay the picture.
class FloatSlider(widgets.FloatSlider):  # type: ignore[misc]
    value = CFloat().tag(sync=True, echo_update=False)


class FloatLogSlider(widgets.FloatLogSlider):  # type: ignore[misc]
    value = CFloat(1).tag(sync=True, echo_update=False)


class SelectionSlider(widgets.SelectionSlider):  # type: ignore[misc]
    index = Int().tag(sync=True, echo_update=False)


def as_widget(control: Control) -> Any:
    shared = {
        "value": control.value,
        "description": control.label,
        "style": {"description_width": "initial"},
        "layout": {"flex": "1 1 24em", "width": "auto", "max_width": "40em", "margin": "0 1.5em 0 0"},
    }
    match control:
        case Slider(low=low, high=high, step=step):
            return FloatSlider(min=low, max=high, step=step, readout_format=f".{control.decimals}f", **shared)
        case LogSlider(low=low, high=high, step=step):
            return FloatLogSlider(min=low, max=high, step=step, readout_format=".3g", **shared)
        case ChoiceSlider(choices=choices):
            options = [(plain(choice), choice) for choice in choices]
            return SelectionSlider(options=options, **shared).add_class("ladder")
        case TickBox():
            return widgets.Checkbox(indent=False, **shared)
