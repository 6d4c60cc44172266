"""What each explorer shows, as data, in NumPy alone. `explore` puts these scenes on a page."""

from .arrow import arrow
from .batches import batches
from .cost import outlier, squares
from .descent import descent, update_order
from .exact import closing_in, fresh_samples, normal_equation
from .features import feature_scale, lookalikes
from .judging import diagnostics, leverage
from .leaks import noise_features
from .line import fit_by_hand, split
from .penalties import degree_and_penalty, ridge_and_lasso
from .plane import plane
from .sureness import bands, intervals
from .training import training
from .variance import bias_and_variance
from .your_step import your_step

__all__ = [
    "arrow",
    "bands",
    "batches",
    "bias_and_variance",
    "closing_in",
    "degree_and_penalty",
    "descent",
    "diagnostics",
    "feature_scale",
    "fit_by_hand",
    "fresh_samples",
    "intervals",
    "leverage",
    "lookalikes",
    "noise_features",
    "normal_equation",
    "outlier",
    "plane",
    "ridge_and_lasso",
    "split",
    "squares",
    "training",
    "update_order",
    "your_step",
]
