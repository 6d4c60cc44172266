"""The course's live figures. Each returns an explorer: sliders, a picture, and a sentence on what it shows."""

from .descent import closing_in, descent, update_order
from .features import batches, feature_scale, lookalikes
from .judging import diagnostics, noise_features
from .line import fit_by_hand, fresh_samples, outlier, split, squares
from .penalties import degree_and_penalty, ridge_and_lasso
from .training import training

__all__ = [
    "batches",
    "closing_in",
    "degree_and_penalty",
    "descent",
    "diagnostics",
    "feature_scale",
    "fit_by_hand",
    "fresh_samples",
    "lookalikes",
    "noise_features",
    "outlier",
    "ridge_and_lasso",
    "split",
    "squares",
    "training",
    "update_order",
]
