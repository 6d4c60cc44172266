"""The course's still figures. Each returns a picture that shows itself in a notebook."""

from .cost import cost_landscape, cost_slices, four_rates, loss_shapes, parameter_history, slopes
from .diagrams import broadcasting, learning_loop, projection
from .line import ames_line, houses, memoriser, residual_gaps, slope_and_intercept, training_report

__all__ = [
    "ames_line",
    "broadcasting",
    "cost_landscape",
    "cost_slices",
    "four_rates",
    "houses",
    "learning_loop",
    "loss_shapes",
    "memoriser",
    "parameter_history",
    "projection",
    "residual_gaps",
    "slope_and_intercept",
    "slopes",
    "training_report",
]
