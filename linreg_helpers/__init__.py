"""The course's mathematics, in NumPy alone. Type `lh.ridge??` in a notebook to read any of it."""

from .descent import gradient_descent, minibatch_descent
from .exact import least_squares
from .features import one_hot, polynomial_features
from .inference import uncertainty
from .metrics import mae, mse, r2, rmse
from .model import Model
from .penalties import lasso, ridge
from .run import Run
from .scaling import Standardizer
from .splits import group_split, k_fold, random_split, time_split
from .surface import max_stable_rate

__all__ = [
    "Model",  # not words
    "Run",  # not words
    "Standardizer",  # not words
    "gradient_descent",
    "group_split",
    "k_fold",
    "lasso",
    "least_squares",
    "mae",
    "max_stable_rate",
    "minibatch_descent",
    "mse",
    "one_hot",
    "polynomial_features",
    "r2",
    "random_split",
    "ridge",
    "rmse",
    "time_split",
    "uncertainty",
]
