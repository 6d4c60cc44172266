"""The course's still figures. Each returns a picture that shows itself in a notebook."""

from .chart import curves, histograms
from .complexity import error_by_degree, polynomial_fits, shrinkage, validation_curves, weight_paths
from .cost import cost_landscape, cost_slices, four_rates, loss_shapes, parameter_history, slopes
from .diagnostics import anscombe, co2_splits, folds, loss_curves, mystery_residuals, penguins, residuals
from .diagrams import broadcasting, learning_loop, network, projection, row_times_vector
from .line import ames_line, houses, memoriser, residual_gaps, slope_and_intercept, training_report
from .meaning import bedrooms, two_slopes
from .sealed import Sealed
from .shapes import car_curves, eigen_directions, noise_bells, step_factors
from .solver import lasso_paths, many_weights, shadow
from .table import overview, residuals_by_feature, residuals_by_prediction

__all__ = [
    "Sealed",
    "ames_line",
    "anscombe",
    "bedrooms",
    "broadcasting",
    "car_curves",
    "co2_splits",
    "cost_landscape",
    "cost_slices",
    "curves",
    "eigen_directions",
    "error_by_degree",
    "folds",
    "four_rates",
    "histograms",
    "houses",
    "lasso_paths",
    "learning_loop",
    "loss_curves",
    "loss_shapes",
    "many_weights",
    "memoriser",
    "mystery_residuals",
    "network",
    "noise_bells",
    "overview",
    "parameter_history",
    "penguins",
    "polynomial_fits",
    "projection",
    "residual_gaps",
    "residuals",
    "residuals_by_feature",
    "residuals_by_prediction",
    "row_times_vector",
    "shadow",
    "shrinkage",
    "slope_and_intercept",
    "slopes",
    "step_factors",
    "training_report",
    "two_slopes",
    "validation_curves",
    "weight_paths",
]
