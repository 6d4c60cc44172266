"""The course's live figures. Each returns an explorer: sliders, a picture, and a sentence on what it shows."""

from .descent import closing_in, descent, update_order
from .line import fit_by_hand, fresh_samples, outlier, split, squares
from .training import training

__all__ = [
    "closing_in",
    "descent",
    "fit_by_hand",
    "fresh_samples",
    "outlier",
    "split",
    "squares",
    "training",
    "update_order",
]
