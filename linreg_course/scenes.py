"""Every explorer's scene, in NumPy alone. `explore` puts these in a notebook, and the site on a page."""

from .chapters.ch01_model_and_data.explorers import fit_by_hand, split
from .chapters.ch02_cost_surface.explorers import outlier, squares
from .chapters.ch03_gradient_descent.explorers import descent, update_order
from .chapters.ch03_gradient_descent.your_step import your_step
from .chapters.ch04_normal_equation.explorers import closing_in, fresh_samples, normal_equation
from .chapters.ch05_pipeline.explorers import training
from .chapters.ch06_many_features.explorers import lookalikes, plane
from .chapters.ch07_scaling_and_step_size.explorers import arrow, batches, feature_scale
from .chapters.ch08_regularization.explorers import bias_and_variance, degree_and_penalty, ridge_and_lasso
from .chapters.ch09_judging_a_fit.explorers import diagnostics, leverage
from .chapters.ch10_honest_splits.explorers import noise_features
from .chapters.ch13_how_sure.explorers import bands, intervals
from .chapters.ch16_cause_and_effect.explorers import confounder
from .chapters.ch17_logistic_regression.explorers import s_curve, threshold

__all__ = [
    "arrow",
    "bands",
    "batches",
    "bias_and_variance",
    "closing_in",
    "confounder",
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
    "s_curve",
    "split",
    "squares",
    "threshold",
    "training",
    "update_order",
    "your_step",
]
